"""Why a task is not done. No reason means that it is."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from tracker.commands.proving.references import FormerMeanings, Meant, meant_in
from tracker.commands.proving.targets import ProofTarget
from tracker.commands.proving.views import Refused, View
from tracker.gate.project_state import axiom_name
from tracker.gate.statements import compare
from tracker.model import Declaration, Doubt, Status
from tracker.project import SORRY_AXIOM


class Reason(NamedTuple):
    code: str
    message: str


@dataclass(frozen=True)
class Judge:
    target: ProofTarget
    references: FormerMeanings
    now: View
    tree: View | None  # the untouched project, where the work is in a file apart
    compile_text: Callable[[str], View]

    def reasons(self, declaration: Declaration) -> Iterator[Reason]:
        name = declaration.name
        if declaration.status == Status.BROKEN:
            yield Reason("does-not-compile", declaration.reason)
        elif declaration.evidence != "kernel":
            yield Reason("unchecked", f"`{name}`: {declaration.reason}")
        else:
            yield from self._statement(declaration)
            yield from self._soundness(declaration)
            yield from changed_declarations(self.tree, self.now, declaration) if self.tree else ()

    def _statement(self, declaration: Declaration) -> Iterator[Reason]:
        references = self.references.of(self.target.declaration)
        if (authority := next(references, None)) is None:
            remedy = "run `obligations problem` before the work, or lock or commit the statement"
            yield Reason("no-reference", f"nothing says what `{declaration.name}` meant; {remedy}")
            return
        cause = self._change(authority, declaration)
        if (
            not authority.statement.kernel
            or authority.basis.environment != self.now.fingerprints.basis.environment
        ):
            cause = self._by_kernel(authority, references, declaration, cause)
        if cause:
            if declaration.kind != "theorem":
                cause += "; to fill in data is to change a definition, which a maintainer must review"
            yield Reason(
                "statement-changed", f"`{declaration.name}` is not as in {authority.origin}: {cause}"
            )

    def _by_kernel(
        self, authority: Meant, others: Iterator[Meant], declaration: Declaration, cause: str
    ) -> str:
        """Sources can both miss a change and imagine one, so a text that says the same is compiled."""
        tree = [meant_in(self.tree, self.target.declaration, "the project")] if self.tree else []
        for meant in chain(tree, [authority], others):
            if meant.statement.source != authority.statement.source:
                continue
            if meant.statement.kernel and meant.basis.environment == self.now.fingerprints.basis.environment:
                return self._change(meant, declaration)
            if meant.text:
                try:
                    old = self.compile_text(meant.text)
                except Refused:
                    continue
                found = old.find(declaration)
                # It is compiled over today's imports, so only the sources can see a change in those.
                if found and (not cause or meant.imports == self.now.imports_digest(declaration.module)):
                    return self._change(meant_in(old, found, meant.origin), declaration)
        return cause

    def _change(self, meant: Meant, declaration: Declaration) -> str:
        fingerprints = self.now.fingerprints.under(meant.basis)
        kind, cause = compare(meant.statement, fingerprints.of(declaration), meant.basis, fingerprints.basis)
        return "" if kind == "same" else cause or "the two cannot be compared"

    def _soundness(self, declaration: Declaration) -> Iterator[Reason]:
        name = declaration.name
        if declaration.status in (Status.OPEN, Status.DISPROVED):
            yield Reason("has-hole", f"`{name}` still has a hole")
        if declaration.doubt != Doubt.NONE:
            yield Reason("unchecked", f"`{name}`: {declaration.reason}")
        beneath = self.now.declarations.beneath([declaration.key])
        del beneath[declaration.key]
        holes = [it for it in beneath.values() if it.status in (Status.OPEN, Status.BROKEN)]
        if SORRY_AXIOM in declaration.axioms and declaration.status != Status.OPEN and not holes:
            yield Reason("new-hole", f"`{name}` rests on a hole that no declaration owns")
        permitted = self._permitted() if beneath else set()
        for hole in holes:
            if hole.file and not self._existed(hole, Status.OPEN):
                yield Reason("new-hole", f"it rests on `{hole.name}`, which is a new or changed hole")
            elif hole.key not in permitted and (fault := self._why_not_usable(hole, declaration)):
                yield Reason("hole-not-allowed", f"it rests on `{hole.name}`, which is open and {fault}")
        yield from self._axioms(declaration, beneath, permitted)

    def _axioms(
        self, declaration: Declaration, beneath: dict[str, Declaration], permitted: set[str]
    ) -> Iterator[Reason]:
        changed = [
            it
            for it in beneath.values()
            if it.kind == "axiom" and it.file and not self._existed(it, Status.AXIOMATIC)
        ]
        new = {it.name for it in changed} | set(map(axiom_name, declaration.extra_axioms))
        if new:
            old = {axiom for it in self.references.of(self.target.declaration) for axiom in it.axioms}
            old.update(
                axiom_name(axiom) for key in permitted & beneath.keys() for axiom in beneath[key].extra_axioms
            )
            new -= old.difference(it.name for it in changed)
        return (
            Reason("new-axiom", f"it rests on the axiom `{name}`, which is new to it") for name in sorted(new)
        )

    def _permitted(self) -> set[str]:
        original = self.target.declaration
        before = (
            self.tree.declarations.beneath([original.key])
            if self.tree
            else self.references.rested_on(original)
        )
        return set(before) | (self.target.planned or set())

    def _why_not_usable(self, hole: Declaration, declaration: Declaration) -> str:
        if self.target.planned is not None:
            return "not among the uses that the plan gives it"
        if hole.key in self.target.users:
            return "planned to rest on it"
        if not hole.file:
            return "in a dependency"
        ours, theirs = (self.now.fingerprints.of(it).kernel for it in (declaration, hole))
        return "says the same" if ours == theirs else ""

    def _existed(self, declaration: Declaration, status: Status) -> bool:
        """Whether it had that status and the same statement before the work."""
        if self.tree:  # `changed_declarations` compares the statements
            found = self.tree.declarations.verdict(declaration.key)
            return bool(
                found and (found.kind == "axiom" if status == Status.AXIOMATIC else found.status == status)
            )
        references = self.references.of(declaration)
        first = next(references, None)
        if first is None or self._change(first, declaration):
            return False
        return status == Status.AXIOMATIC or any(it.status == status for it in chain([first], references))


def changed_declarations(
    before: View, after: View, up_to: Declaration | None, module: str = ""
) -> Iterator[Reason]:
    """The rest of a module must say what it said, and gain no hole. With `up_to`, only as far as that."""
    module = up_to.module if up_to else module
    old = {it.name: it for it in before.declarations.in_module(module) if it.kind != "example"}
    new = {it.name: it for it in after.declarations.in_module(module) if it.kind != "example"}
    last = old[up_to.name].line if up_to and up_to.name in old else None
    target = up_to.name if up_to else ""
    digests = [
        {name: it.digest for name, it in side.kernel.constants(module).items()} for side in (before, after)
    ]
    for name, was in old.items():
        is_cut_off = last is not None and was.line >= last and name not in new
        if name == target or is_cut_off or was.doubt in (Doubt.NOT_PRODUCED, Doubt.AFTER_EXIT):
            continue
        if was.evidence == "kernel":
            is_same = digests[0].get(name) == digests[1].get(name)
        else:
            is_same = before.declarations.source_text(was.key) in after.inputs.sources.text(module)
        if not is_same:
            yield Reason("other-changed", f"`{name}`, in the same file, is gone or says something else")
    for name, it in new.items():
        earlier = old[name].status if name in old else None
        if name == target:
            continue
        if it.status == Status.OPEN and earlier not in (Status.OPEN, Status.BROKEN):
            yield Reason("new-hole", f"`{name}`, in the same file, has a new hole")
        elif earlier == Status.PROVED and it.status != Status.PROVED:
            yield Reason("other-changed", f"`{name}`, in the same file, is now {it.status}")
        elif it.kind == "axiom" and not (name in old and old[name].kind == "axiom"):
            yield Reason("new-axiom", f"`{name}`, in the same file, is a new axiom")
