"""Every declaration with its status, on the best evidence that is current. Modules load on demand."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial
from sys import intern

from tracker.analysis.status import verdicts
from tracker.analysis.status.log_messages import land
from tracker.analysis.status.module_table import ModuleTable, Taint, kernel_table, source_table
from tracker.analysis.status.source_axioms import Landed, Spreading, Unsound
from tracker.files import digest
from tracker.graphs import reachable
from tracker.lean.inputs import Inputs
from tracker.lean.kernel.records import Constant, Foreign, Reach
from tracker.lean.kernel.store import KernelStore
from tracker.lean.lake.log_evidence import LogEvidence
from tracker.lean.names import split_key
from tracker.lean.source.index import SourceIndex
from tracker.model import Declaration, Evidence, Meaning, Status, Texts
from tracker.project import SORRY_AXIOM, STANDARD_AXIOMS


class Declarations:
    def __init__(self, inputs: Inputs, kernel: KernelStore, log: LogEvidence) -> None:
        self._sources = inputs.sources
        self._config = inputs.project.config
        self._layout = inputs.layout
        self._kernel = kernel
        self._log = log
        self._tables: dict[str, ModuleTable] = {}
        self._finished: dict[str, Declaration] = {}  # by key: with their texts, or overridden
        self._overridden_uses: dict[str, list[str]] = {}

    @cached_property
    def environment(self) -> str:
        """Kernel meanings can be compared only under the same toolchain and manifest."""
        return digest(self._layout.toolchain, self._layout.manifest_digest)

    def __iter__(self) -> Iterator[Declaration]:
        for module in self._sources.files:
            yield from self.in_module(module)

    def listed(self) -> Iterator[Declaration]:
        """Like iterating, but without texts and without the links into dependencies."""
        for module in self._sources.files:
            yield from self._table(module).listed.values()

    def in_module(self, module: str) -> list[Declaration]:
        return [self._finish(declaration) for declaration in self._table(module).listed.values()]

    def get(self, key: str) -> Declaration | None:
        """Also a generated or auxiliary constant, or one of a dependency that is named or has a hole."""
        if known := self._finished.get(key):
            return known
        module, name = split_key(key)
        if module not in self._sources.files:
            return self._foreign(module, name)
        declaration = self._table(module).listed.get(name)
        if declaration is None and (constant := self._kernel.constants(module).get(name)):
            declaration = verdicts.from_kernel(constant, None, self._sources.files[module], self._config)
        return self._finish(declaration) if declaration else None

    def find(self, name: str) -> list[Declaration]:
        """Those called `name` or `Module:name`, in the project if it has any, else in its dependencies."""
        module, name = split_key(name)
        if module in self._sources.files:
            modules = [module]
        else:
            own = (
                [] if module else [at for at, _ in self._sources.find(name)] + self._compiled_in.get(name, [])
            )
            if ours := [it for at in dict.fromkeys(own) if (it := self.get(f"{at}:{name}"))]:
                return ours
            modules = [it.module for it in self._kernel.lookups.get(name, ()) if module in ("", it.module)]
        return [found for module in modules if (found := self.get(f"{module}:{name}"))]

    def is_absent(self, name: str) -> bool:
        """Whether it is certain that a name which `find` lacks does not exist."""
        return not self._layout.requires or self.was_looked_up(name)

    def was_looked_up(self, name: str) -> bool:
        return self._log.outcome.complete and split_key(name)[1] in self._kernel.lookups

    def is_listed(self, declaration: Declaration) -> bool:
        """False for what Lean generates and for what dependencies hold."""
        return bool(declaration.file) and declaration.name in self._table(declaration.module).listed

    def uses(self, key: str) -> list[str]:
        """Keys of what it uses directly: in the project, or named by a plan, or with a hole."""
        if key in self._overridden_uses:
            return self._overridden_uses[key]
        module, name = split_key(key)
        if module not in self._sources.files:
            return []
        facts, constant = self._kernel.facts(module), self._kernel.constants(module).get(name)
        if facts and constant:
            lookups = self._kernel.lookups
            used = (facts.foreign_names[position] for position in constant.foreign_uses if lookups)
            foreign = [f"{it.module}:{name}" for name in used for it in lookups.get(name, ())]
            owner = [f"{module}:{constant.owner}"] if constant.owner and not constant.uses else []
            return [*constant.uses, *owner, *dict.fromkeys(foreign + self._direct_foreign_holes(constant))]
        position = self._table(module).positions.get(name)
        places = () if position is None else self._sources.references(module)[position]
        return [intern(f"{other}:{self._name_at(other, at)}") for other, at in places]

    def statement_uses(self, key: str) -> list[str]:
        """Without kernel evidence: those uses that are not theorems."""
        if constant := self._constant(key):
            return list(constant.statement_uses)
        return [used for used in self.uses(key) if (found := self.get(used)) and found.kind != "theorem"]

    def source_text(self, key: str) -> str:
        module, name = split_key(key)
        position = self._table(module).positions.get(name) if module in self._sources.files else None
        if position is not None:
            return self._sources.texts(module, position).whole
        declaration, constant = self.get(key), self._constant(key)
        if not (declaration and constant and constant.range):
            return ""
        return "\n".join(
            self._sources.text(module).split("\n")[constant.range.start_line - 1 : declaration.end_line]
        )

    def meaning(self, key: str, evidence: Evidence) -> Meaning | None:
        module, name = split_key(key)
        if module not in self._sources.files:
            return None
        if evidence != "kernel":
            position = self._table(module).positions.get(name)
            return None if position is None else self._sources.meaning(module, position)
        constant, declaration = self._constant(key), self.get(key)
        if not (constant and declaration and declaration.evidence == "kernel"):
            return None
        parts: dict[str, str] = {}
        for part in filter(None, map(self._constant, sorted(self._mentioned(constant)))):
            # Private definitions of two modules can share a name.
            parts[part.name] = digest(parts[part.name], part.digest) if part.name in parts else part.digest
        return Meaning(constant.digest, parts, constant.negates)

    def definitions(self, key: str) -> list[str]:
        """Keys of the project's definitions that the statement reaches, on kernel evidence."""
        constant = self._constant(key)
        parts = ((part, self._constant(part)) for part in (self._mentioned(constant) if constant else ()))
        return sorted({f"{split_key(part)[0]}:{it.owner or it.name}" for part, it in parts if it} - {key})

    def override(self, declaration: Declaration, uses: list[str] | None = None) -> None:
        """Replaces a verdict, for a statement whose proof is kept elsewhere."""
        self._finished[declaration.key] = declaration
        if self.is_listed(declaration):
            self._table(declaration.module).listed[declaration.name] = declaration
        if uses is not None:
            self._overridden_uses[declaration.key] = uses

    def totals(self) -> dict[Status, int]:
        """Of all declarations outside the test library."""
        counts: Counter[Status] = Counter()
        for module, source in self._sources.files.items():
            if source.test:
                continue
            if self._is_plain(module):
                counts[Status.UNCHECKED] += self._sources.summary(module).declarations
            else:
                counts.update(declaration.status for declaration in self._table(module).listed.values())
        return {status: counts[status] for status in Status if counts[status]}

    def unfinished(self) -> list[Declaration]:
        """Those outside tests that a build would not turn into `proved`."""
        return [
            self._finish(declaration)
            for module, source in self._sources.files.items()
            if not (source.test or self._is_plain(module))
            for declaration in self._table(module).listed.values()
            if verdicts.is_unfinished(declaration)
        ]

    @cached_property
    def landed(self) -> dict[str, Landed]:
        """The log's messages, for the modules where the kernel does not know better."""
        return {
            module: land(messages, self._sources.declarations(module))
            for module, messages in self._log.messages.items()
            if module not in self._kernel.headers
        }

    def _is_plain(self, module: str) -> bool:
        """Whether all its declarations are simply unchecked, which is known without loading them."""
        return not (module in self._tables or module in self._kernel.headers or module in self._taints)

    @cached_property
    def _taints(self) -> dict[str, dict[int, Taint]]:
        if len(self._kernel.headers) == len(self._sources.files) and all(
            map(self._kernel.facts, self._sources.files)
        ):
            return {}
        return self._spreading.through(it for it, source in self._sources.files.items() if not source.test)

    @cached_property
    def _spreading(self) -> Spreading:
        return Spreading(self._sources, self.landed, self._compiled_unsound)

    def _compiled_unsound(self, module: str) -> Unsound | None:
        if not self._kernel.facts(module):
            return None
        table = self._table(module)
        return {
            position: (declaration.key, axioms)
            for name, position in table.positions.items()
            if (declaration := table.listed.get(name))
            and declaration.evidence == "kernel"
            and (axioms := frozenset(declaration.axioms).difference(STANDARD_AXIOMS))
        }

    @cached_property
    def _compiled_in(self) -> dict[str, list[str]]:
        modules: dict[str, list[str]] = {}
        for module in self._kernel.headers:
            for name in self._kernel.constants(module):
                modules.setdefault(name, []).append(module)
        return modules

    def _table(self, module: str) -> ModuleTable:
        if module not in self._tables:
            source, written = self._sources.files[module], self._sources.declarations(module)
            if self._kernel.facts(module):
                table = kernel_table(source, written, self._kernel.constants(module), self._config)
            else:
                reason = verdicts.STALE if module in self._kernel.ever_read else verdicts.NOT_BUILT
                spread = self._spreading.through([module]) if source.test else self._taints
                messages, taints = self.landed.get(module, {}), spread.get(module, {})
                table = source_table(source, written, messages, taints, reason, self._config)
            self._tables[module] = table
        return self._tables[module]

    def _name_at(self, module: str, position: int) -> str:
        if module in self._kernel.headers:
            return self._table(module).names[position]
        return self._sources.declarations(module)[position].name

    def _finish(self, declaration: Declaration) -> Declaration:
        """Adds what is too dear to work out for every declaration of a module."""
        key = declaration.key
        if key not in self._finished:
            position = self._table(declaration.module).positions.get(declaration.name)
            if position is not None:
                declaration.texts = Texts(partial(_texts, self._sources, declaration.module, position))
            if declaration.evidence == "kernel" and (constant := self._constant(key)):
                declaration.rests_on += tuple(self._direct_foreign_holes(constant))
            self._finished[key] = declaration
        return self._finished[key]

    def _constant(self, key: str) -> Constant | None:
        module, name = split_key(key)
        return self._kernel.constants(module).get(name)

    def _mentioned(self, constant: Constant) -> list[str]:
        return reachable(
            constant.mentions, lambda key: found.mentions if (found := self._constant(key)) else ()
        )

    def _direct_foreign_holes(self, constant: Constant) -> list[str]:
        if not constant.reach.foreign_holes:
            return []
        leads = filter(None, map(self._constant, constant.leads))
        inherited = {hole for lead in leads for hole in lead.reach.foreign_holes}
        return [hole for hole in constant.reach.foreign_holes if hole not in inherited]

    def _foreign(self, module: str, name: str) -> Declaration | None:
        key = f"{module}:{name}"
        foreign = next((it for it in self._kernel.lookups.get(name, ()) if it.module == module), None)
        if foreign is None and key in self._foreign_holes:
            foreign = Foreign(module, "theorem", Reach((SORRY_AXIOM,), (key,)))
        return verdicts.from_dependency(name, foreign, self._config) if foreign else None

    @cached_property
    def _foreign_holes(self) -> set[str]:
        compiled = (it for module in self._kernel.headers for it in self._kernel.constants(module).values())
        named = (it for found in self._kernel.lookups.values() for it in found)
        return {hole for some in (compiled, named) for it in some for hole in it.reach.foreign_holes}


def _texts(sources: SourceIndex, module: str, position: int) -> tuple[str, str]:
    texts = sources.texts(module, position)
    return texts.doc, texts.statement
