"""Every declaration with its final status: Lean's own, or that of a statement's best solution."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from tracker.analysis.status import chains, verdicts
from tracker.analysis.status.module_tables import ModuleTables
from tracker.analysis.status.statements import Statements
from tracker.analysis.status.uses import Uses
from tracker.analysis.status.wording import with_words
from tracker.files import digest
from tracker.lean.elaborated.signatures import Signatures
from tracker.lean.kernel.records import Constant, Foreign, Reach
from tracker.lean.names import join, parts, split_key
from tracker.model import Declaration, Status, worst_first
from tracker.project import SORRY_AXIOM

_OF_A_TYPE = ("rec", "recOn", "casesOn", "noConfusion")
_GENERATED = {"inductive": _OF_A_TYPE, "structure": (*_OF_A_TYPE, "mk")}


class Solved(NamedTuple):
    """What proofs that are kept apart from their statements add to Lean's own verdicts, by key."""

    declarations: dict[str, Declaration]
    uses: dict[str, tuple[str, ...]]


class Declarations:
    """Modules load on demand. Only `get` and `find` fill in a declaration's texts."""

    def __init__(self, tables: ModuleTables, solved: Solved | None = None) -> None:
        self.inputs = tables.inputs
        self._tables = tables
        self._solved, solved_uses = solved or Solved({}, {})
        self._sources = tables.inputs.sources
        self._config = tables.inputs.project.config
        self._layout = tables.inputs.layout
        self.kernel = tables.kernel
        self._log = tables.log
        self._signatures = Signatures(tables.inputs.cache)
        self._with_texts: dict[str, Declaration] = {}
        self.uses, self.statements = Uses(self, solved_uses, tables.key_at), Statements(self)

    @cached_property
    def environment(self) -> str:
        """Kernel meanings can be compared only under the same toolchain and manifest."""
        return digest(self._layout.toolchain, self._layout.manifest_digest)

    def __iter__(self) -> Iterator[Declaration]:
        for module in self._sources.files:
            yield from self.in_module(module)

    def listed(self) -> Iterator[Declaration]:
        """Like iterating, but without the links into dependencies."""
        for module in self._sources.files:
            yield from self._listed(module)

    def in_module(self, module: str) -> list[Declaration]:
        return [self._solved.get(it.key) or self._linked(it) for it in self._tables.listed(module)]

    def verdict(self, key: str) -> Declaration | None:
        """Also a generated or auxiliary constant, or one of a dependency that is named or has a hole."""
        if solved := self._solved.get(key):
            return solved
        if found := self._scanned(key):
            return self._linked(found)
        module, name = split_key(key)
        if module not in self._sources.files:
            return self._foreign(module, name)
        if constant := self.constant(key):
            return self._linked(verdicts.from_kernel(constant, self._sources.files[module], self._config))
        if not self.kernel.facts(module) and (owner := self.owner(key)):
            member = replace(owner, name=name, position=None, span=None, kind="def", holes=())
            if owner.status in (Status.OPEN, Status.BROKEN):  # the hole is the owner's, and counts once
                member.status, member.rests_on = Status.CONDITIONAL, (owner.key,)
            return member
        return None

    def get(self, key: str) -> Declaration | None:
        """The `verdict`, with its texts."""
        if key not in self._with_texts:
            found = self.verdict(key)
            if found is None:
                return None
            lexed = None if found.position is None else self._sources.lexed(found.module)
            self._with_texts[key] = with_words(found, lexed, self._signatures)
        return self._with_texts[key]

    def find_verdicts(self, name: str) -> list[Declaration]:
        """Those called `name` or `Module:name`, in the project if it has any, else in its dependencies."""
        if known := self._solved.get(name):
            return [known]
        module, name = split_key(name)
        module = module and join(parts(module))
        if module in self._sources.files:
            modules = [module]
        else:
            own = (
                [] if module else [at for at, _ in self._sources.find(name)] + self._compiled_in.get(name, [])
            )
            own = own or ([] if module else [at for at, _ in self._sources.find(name.rpartition(".")[0])])
            if ours := [it for at in dict.fromkeys(own) if (it := self.verdict(f"{at}:{name}"))]:
                return ours
            modules = [it.module for it in self.kernel.lookups.get(name, ()) if module in ("", it.module)]
        return [found for module in modules if (found := self.verdict(f"{module}:{name}"))]

    def find(self, name: str) -> list[Declaration]:
        return [self.get(it.key) or it for it in self.find_verdicts(name)]

    def beneath(self, keys: Iterable[str]) -> dict[str, Declaration]:
        return chains.beneath(keys, self.verdict)

    def solutions(self) -> set[str]:
        """Keys of all that is offered as the proof of a statement kept apart."""
        return {key for it in self._solved.values() for key in it.solutions or ()}

    def is_absent(self, name: str) -> bool:
        """Whether it is certain that a name which `find` lacks does not exist."""
        is_all_read = not self._layout.requires and bool(
            self._layout.files or not self._layout.nested_packages
        )
        return is_all_read or self.was_looked_up(name)

    def was_looked_up(self, name: str) -> bool:
        return self._log.outcome.complete and split_key(name)[1] in self.kernel.lookups

    def is_listed(self, declaration: Declaration) -> bool:
        """False for what Lean generates and for what dependencies hold."""
        return self._scanned(declaration.key) is not None

    def totals(self) -> dict[Status, int]:
        """Of all declarations outside the test library."""
        counted = (module for module, source in self._sources.files.items() if not source.test)
        return worst_first(Counter(chain.from_iterable(map(self._statuses, counted))))

    def _statuses(self, module: str) -> tuple[Status, ...]:
        if not self._sources.files[module].test and self._tables.is_plain(module):
            return (Status.UNCHECKED,) * self._sources.summary(module).declarations
        return tuple([it.status for it in self._listed(module)])

    def unfinished(self) -> list[Declaration]:
        """Those outside tests that a build would not turn into `proved`."""
        return [
            declaration
            for module, source in self._sources.files.items()
            if not (source.test or self._tables.is_plain(module))
            for declaration in self._listed(module)
            if verdicts.is_unfinished(declaration)
        ]

    @cached_property
    def _compiled_in(self) -> dict[str, list[str]]:
        modules: dict[str, list[str]] = {}
        for module in self.kernel.headers:
            for name in self.kernel.constants(module):
                modules.setdefault(name, []).append(module)
        return modules

    def owner(self, key: str) -> Declaration | None:
        """The declaration that has this field, constructor or `where` helper, as the source shows."""
        outer, _, last = key.rpartition(".")
        owner = self._scanned(outer)
        if owner is None or owner.position is None:
            return None
        written = self._sources.declarations(owner.module)[owner.position]
        inherited = [f"to{it}" for it in written.parents if written.kind == "structure"]
        return owner if last in (*written.members, *inherited, *_GENERATED.get(written.kind, ())) else None

    def _listed(self, module: str) -> list[Declaration]:
        listed = self._tables.listed(module)
        return [self._solved.get(it.key, it) for it in listed] if self._solved else listed

    def _scanned(self, key: str) -> Declaration | None:
        """As its module's table lists it."""
        if key not in self._tables.by_key and (module := split_key(key)[0]) in self._sources.files:
            self._tables.listed(self._sources.files[module].module)  # the shared string, to save memory
        return self._tables.by_key.get(key)

    def position(self, key: str) -> int | None:
        return found.position if (found := self._scanned(key)) else None

    def _linked(self, declaration: Declaration) -> Declaration:
        """With the holes of dependencies among what it rests on, which are too slow to find for all."""
        constant = self.constant(declaration.key) if declaration.evidence == "kernel" else None
        holes = self.direct_foreign_holes(constant) if constant else ()
        return replace(declaration, rests_on=(*declaration.rests_on, *holes)) if holes else declaration

    def constant(self, key: str) -> Constant | None:
        module, name = split_key(key)
        return self.kernel.constants(module).get(name) if module in self.kernel.headers else None

    def direct_foreign_holes(self, constant: Constant) -> list[str]:
        if not constant.reach.foreign_holes:
            return []
        leads = filter(None, map(self.constant, constant.leads))
        inherited = {hole for lead in leads for hole in lead.reach.foreign_holes}
        return [hole for hole in constant.reach.foreign_holes if hole not in inherited]

    def _foreign(self, module: str, name: str) -> Declaration | None:
        key = f"{module}:{name}"
        foreign = next((it for it in self.kernel.lookups.get(name, ()) if it.module == module), None)
        if foreign is None and key in self._foreign_holes:
            foreign = Foreign(module, "theorem", Reach((SORRY_AXIOM,), (key,)))
        return verdicts.from_dependency(name, foreign, self._config) if foreign else None

    @cached_property
    def _foreign_holes(self) -> set[str]:
        compiled = (it for module in self.kernel.headers for it in self.kernel.constants(module).values())
        named = (it for found in self.kernel.lookups.values() for it in found)
        return {hole for some in (compiled, named) for it in some for hole in it.reach.foreign_holes}
