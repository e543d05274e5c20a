"""Why a declaration's proof does not count. No reason means that it does."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import chain

from tracker.gate.project_state import axiom_name
from tracker.gate.statements import compare
from tracker.model import Declaration, Doubt, Status
from tracker.project import SORRY_AXIOM
from tracker.proving.records import Reason, Refused, Verification
from tracker.proving.references import FormerMeanings, Meant, PresentMeanings, meant_in
from tracker.proving.targets import ProofTarget
from tracker.proving.views import View

_HOLES = (Status.OPEN, Status.BROKEN, Status.DISPROVED)


@dataclass(frozen=True)
class Judge:
    target: ProofTarget
    references: FormerMeanings | PresentMeanings
    now: View
    refuted_among: Callable[[Collection[str]], set[str]]  # of keys
    compile_text: Callable[[str], View]
    allows_sketch: bool = False  # the steps of one are judged apart
    unfilled: View | None = None  # the work tree with the holes back in the definitions that were filled

    def verification(self, declaration: Declaration) -> Verification:
        beneath = self.now.declarations.beneath([declaration.key]).values()
        holes = [it.name for it in beneath if it.status == Status.OPEN and it.key != declaration.key]
        return Verification(declaration.status, list(dict.fromkeys(self._reasons(declaration))), holes)

    def new_lemmas(self, declaration: Declaration) -> list[Declaration]:
        """The open declarations that it rests on, and that the project did not have in any form."""
        beneath = self.now.declarations.beneath([declaration.key]).values()
        found = (hole for hole in beneath if hole.key != declaration.key and self._is_new_lemma(hole))
        return sorted(found, key=lambda hole: (hole.module, hole.line))

    def _is_new_lemma(self, hole: Declaration) -> bool:
        if hole.status != Status.OPEN or not hole.file:
            return False
        if self._untouched:
            return self._untouched.declarations.verdict(hole.key) is None
        return next(self.references.of(hole), None) is None

    @property
    def _stated(self) -> View:
        """Where the statements are as the references should have them."""
        return self.unfilled or self.now

    @property
    def _untouched(self) -> View | None:
        """The project without the work, where that is an answer."""
        return self.references.untouched if isinstance(self.references, PresentMeanings) else None

    def _reasons(self, declaration: Declaration) -> Iterator[Reason]:
        name = declaration.name
        if declaration.status == Status.BROKEN:
            yield Reason("does-not-compile", declaration.reason)
        elif declaration.evidence != "kernel":
            yield Reason("unchecked", f"`{name}`: {declaration.reason}")
        else:
            yield from self.statement_faults(declaration)
            yield from self._soundness(declaration)

    def statement_faults(self, declaration: Declaration) -> Iterator[Reason]:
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
        earlier = self._untouched or self.unfilled  # the lock may be behind, and a fill may change more
        if not cause and earlier and (today := earlier.find(self.target.declaration)):
            authority = meant_in(earlier, today, "the project" if self._untouched else authority.origin)
            cause = _change(authority, self.now, declaration)
        if cause:
            yield Reason(
                "statement-changed", f"`{declaration.name}` is not as in {authority.origin}: {cause}"
            )

    def _by_kernel(
        self, authority: Meant, others: Iterator[Meant], declaration: Declaration, cause: str
    ) -> str:
        """Sources can both miss a change and imagine one, so a text that says the same is compiled."""
        for meant in chain([authority], others):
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
                if found and (not cause or meant.imports == self._stated.imports_digest(declaration.module)):
                    return self._change(meant_in(old, found, meant.origin), declaration)
        return cause

    def _change(self, meant: Meant, declaration: Declaration) -> str:
        stated = self.unfilled.find(declaration) if self.unfilled else declaration
        return _change(meant, self._stated, stated) if stated else "it needs the definition to be filled"

    def _soundness(self, declaration: Declaration) -> Iterator[Reason]:
        name = declaration.name
        if declaration.status == Status.DISPROVED:
            yield Reason("has-hole", f"`{name}` is disproved, so repair its statement")
        elif declaration.status == Status.OPEN and not self.allows_sketch:
            yield Reason("has-hole", f"`{name}` still has a hole")
        if declaration.doubt != Doubt.NONE:
            yield Reason("unchecked", f"`{name}`: {declaration.reason}")
        beneath = self.now.declarations.beneath([declaration.key])
        del beneath[declaration.key]
        holes = [it for it in beneath.values() if it.status in _HOLES]
        if SORRY_AXIOM in declaration.axioms and declaration.status not in _HOLES and not holes:
            yield Reason("new-hole", f"`{name}` rests on a hole that no declaration owns")
        permitted = self._permitted() if beneath else set()
        refuted = self.refuted_among(beneath.keys()) if beneath else set()
        for key in sorted(refuted):
            yield Reason("hole-not-allowed", f"it rests on `{beneath[key].name}`, which is refuted")
        for hole in (hole for hole in holes if hole.key not in refuted):
            if self._is_new_lemma(hole):
                if not self.allows_sketch:
                    yield Reason("new-hole", f"it rests on `{hole.name}`, a new hole, as only a --sketch may")
            elif hole.file and not self._existed(hole, Status.OPEN):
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
        return self.references.rested_on(self.target.declaration) | (self.target.planned or set())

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
        if self._untouched:  # the statements are compared with the rest of their modules
            found = self._untouched.declarations.verdict(declaration.key)
            return bool(
                found and (found.kind == "axiom" if status == Status.AXIOMATIC else found.status == status)
            )
        references = self.references.of(declaration)
        first = next(references, None)
        if first is None or self._change(first, declaration):
            return False
        return status == Status.AXIOMATIC or any(it.status == status for it in chain([first], references))


def _change(meant: Meant, view: View, declaration: Declaration) -> str:
    """In words; empty if it says the same."""
    fingerprints = view.fingerprints.under(meant.basis)
    kind, cause = compare(meant.statement, fingerprints.of(declaration), meant.basis, fingerprints.basis)
    return "" if kind == "same" else cause or "the two cannot be compared"
