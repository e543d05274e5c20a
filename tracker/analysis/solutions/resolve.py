"""Gives a statement that is kept apart from its proofs the status of its best solution.

To Lean, whatever cites a statement reaches that statement's `sorry`. Here the `sorry` is replaced by what the
solution rests on, in the statement and in all that cites it.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import filterfalse

from msgspec.structs import replace

from tracker.analysis.solutions.match import Constants
from tracker.analysis.solutions.needs import Needs, basis_of
from tracker.analysis.solutions.negations import Negations, disproved_by_theorems
from tracker.analysis.solutions.offers import Offers
from tracker.analysis.solutions.search import Basis, Proof, Search, joined
from tracker.analysis.status.declarations import Declarations, Solved
from tracker.lean.kernel.store import KernelStore
from tracker.lean.source.index import SourceIndex
from tracker.model import Declaration, Problem, Status
from tracker.plans.statements.records import Catalogue
from tracker.project import SORRY_AXIOM

_HOLES = (Status.OPEN, Status.BROKEN)
_HOLE = Basis(frozenset([SORRY_AXIOM]), frozenset(), "", "kernel")


def resolve_solutions(
    catalogue: Catalogue, sources: SourceIndex, kernel: KernelStore, declarations: Declarations
) -> tuple[Solved, list[Problem]]:
    """`declarations` holds Lean's own verdicts, and stays so."""
    solved, problems = Solved({}, {}), list(catalogue.problems)
    if catalogue.statements:
        resolution = _Resolution(catalogue, sources, Constants(kernel), declarations)
        solved = resolution.solved()
        sources.forget_small_modules()
        problems += resolution.offers.problems
    disproved, contradictions = disproved_by_theorems(
        Negations(sources, kernel),
        lambda key: solved.declarations.get(key) or declarations.verdict(key),
        {solution.key for solution in catalogue.solutions},
    )
    solved.declarations.update(disproved)
    return solved, problems + contradictions


class _Resolution:
    def __init__(
        self, catalogue: Catalogue, sources: SourceIndex, constants: Constants, declarations: Declarations
    ) -> None:
        self._sources = sources
        self._declarations = declarations
        self._statements = {
            key: found for key in catalogue.statements if (found := declarations.verdict(key))
        }
        tainted = {key: part for key in self._statements if (part := constants.unsound_part(key))}
        imports = {solution.key: solution.imports for solution in catalogue.solutions}
        self._needs = Needs(self._statements.keys() - tainted.keys(), imports, declarations, constants)
        self.offers = Offers(self._statements, sources, declarations, constants, self._needs)
        for key, part in tainted.items():
            message = f"`{part.name}` is unfinished, and holds back all that cites this statement; remove it"
            self.offers.report("statement-has-hole", self._statements[key], message, "kernel")
        for solution in catalogue.solutions:
            self.offers.add(solution)
        unproved = {key: joined(basis_of(statement), _HOLE) for key, statement in self._statements.items()}
        proofs = self.offers.proofs
        self._search = Search(unproved, proofs)
        self._refutations = {proof.target: proof for proof in self.offers.disproofs if self._refutes(proof)}
        if self._refutations:
            unproved |= {key: unproved[key]._replace(refuted=key) for key in self._refutations}
            self._search = Search(unproved, [it for it in proofs if it.target not in self._refutations])
        for circle in self._search.circles:
            path = " → ".join(self._statements[proof.target].name for proof in [*circle, circle[0]])
            self._report(
                "sketch-circle", circle[0], f"these sketches rest on each other and prove nothing: {path}"
            )

    def solved(self) -> Solved:
        resolved = {declaration.key: declaration for declaration in self._citing()}
        uses: dict[str, tuple[str, ...]] = {}
        for key, statement in self._statements.items():
            proof = self._refutations.get(key) or self._search.chosen.get(key)
            solutions = sorted(self.offers.offered.get(key, ()), key=lambda it: not proof or it != proof.key)
            resolved[key] = replace(self._by_proof(statement, proof), solutions=tuple(solutions))
            if proof and proof.key != key:
                used = *self._declarations.uses.of(key), *self._declarations.uses.of(proof.key)
                uses[key] = _extended(self._leads(self._get(proof.key)), used)
        # One pass is enough, since `_is_unsound` does not read `rests_on`.
        if sound := {key for key, declaration in resolved.items() if not _is_unsound(declaration)}:
            for declaration in resolved.values():
                if not sound.isdisjoint(declaration.rests_on):
                    declaration.rests_on = tuple(filterfalse(sound.__contains__, declaration.rests_on))
        return Solved(resolved, uses)

    def _citing(self) -> Iterator[Declaration]:
        """The declarations, other than statements, that rest on a statement."""
        modules = {statement.module for statement in self._statements.values()}
        for module in self._sources.order:
            if module in modules or not modules.isdisjoint(self._sources.summary(module).imports):
                modules.add(module)
                for declaration in self._declarations.in_module(module):
                    if declaration.key not in self._statements:
                        own, cited = self._needs.split(declaration)
                        if cited:
                            basis = Proof(declaration.key, "", own, cited).basis(self._search.settled)
                            status = declaration.status if declaration.status in _HOLES else basis.status
                            yield _restated(declaration, status, basis, self._leads(declaration))

    def _by_proof(self, statement: Declaration, proof: Proof | None) -> Declaration:
        if proof is None:
            return statement
        if statement.key in self._refutations:
            axioms = tuple(sorted(proof.basis(self._search.settled).axioms))
            return replace(statement, status=Status.DISPROVED, axioms=axioms, holes=(), rests_on=())
        basis, solution = self._search.settled[statement.key], self._get(proof.key)
        if basis.refuted in proof.statements:
            message = f"this sketch can never close, as `{self._get(basis.refuted).name}` is disproved"
            self.offers.report("sketch-refuted", solution, message, solution.evidence)
        return replace(_restated(statement, basis.status, basis, self._leads(solution)), holes=())

    def _refutes(self, proof: Proof) -> bool:
        settled, name = self._search.settled, self._statements[proof.target].name
        basis = proof.basis(settled)
        if basis.status != Status.PROVED:
            message = f"this seems to disprove `{name}`, but counts for nothing while it is {basis.status}"
            self.offers.report("disproof-unconfirmed", self._get(proof.key), message, basis.evidence)
        elif settled[proof.target].status == Status.PROVED:
            self._report(
                "contradiction", proof, f"`{name}` has a proof and a disproof; check `allowed_axioms`"
            )
        return basis.status == Status.PROVED

    def _leads(self, declaration: Declaration) -> tuple[str, ...]:
        return _extended(declaration.rests_on, self._needs.imported(declaration))

    def _get(self, key: str) -> Declaration:
        declaration = self._declarations.verdict(key)
        assert declaration
        return declaration

    def _report(self, code: str, proof: Proof, message: str) -> None:
        self.offers.report(code, self._get(proof.key), message, proof.own.evidence)


def _restated(declaration: Declaration, status: Status, basis: Basis, leads: tuple[str, ...]) -> Declaration:
    return replace(
        declaration,
        status=status,
        evidence=declaration.evidence if status in _HOLES else basis.evidence,
        axioms=_ordered(basis.axioms),
        extra_axioms=_ordered(basis.extra_axioms - {SORRY_AXIOM}),
        reason=basis.reason,
        doubt=basis.doubt,
        rests_on=leads,
    )


def _extended(keys: tuple[str, ...], more: Iterable[str]) -> tuple[str, ...]:
    """The same tuple where nothing is new, which saves memory."""
    extended = tuple(dict.fromkeys((*keys, *more)))
    return keys if extended == keys else extended


@lru_cache
def _ordered(axioms: frozenset[str]) -> tuple[str, ...]:
    return tuple(sorted(axioms))


def _is_unsound(declaration: Declaration) -> bool:
    doubted = declaration.evidence == "kernel" and declaration.reason
    unfinished = declaration.status == Status.DISPROVED or SORRY_AXIOM in declaration.axioms
    return bool(unfinished or doubted or declaration.extra_axioms)
