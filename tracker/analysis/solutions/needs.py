"""Splitting what a declaration rests on into the statements that it cites and everything else."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from tracker.analysis.solutions.match import Constants
from tracker.analysis.solutions.search import Basis
from tracker.analysis.status.declarations import Declarations
from tracker.graphs import gather
from tracker.lean.names import split_key
from tracker.model import Declaration, Doubt, Evidence, Status
from tracker.project import SORRY_AXIOM

_OWN_HOLE = ""  # stands among the keys of statements for a hole that is no statement


def basis_of(it: Declaration) -> Basis:
    return _basis(it.axioms, it.extra_axioms, it.reason, it.evidence, it.doubt)


@lru_cache
def _basis(
    axioms: tuple[str, ...], extra: tuple[str, ...], reason: str, evidence: Evidence, doubt: Doubt
) -> Basis:
    return Basis(frozenset(axioms), frozenset(extra), reason, evidence, doubt=doubt)


@lru_cache
def _without_hole(basis: Basis) -> Basis:
    return basis._replace(axioms=basis.axioms - {SORRY_AXIOM})


class Needs:
    def __init__(
        self,
        statements: set[str],
        imports: Mapping[str, Sequence[str]],
        declarations: Declarations,
        constants: Constants,
    ) -> None:
        """`imports` has, by solution, the statements that it is taken to cite until Lean has seen it."""
        self._statements = statements
        self._imports = imports
        self._declarations = declarations
        self._constants = constants
        self._below: dict[str, frozenset[str]] = {}  # by helper, the statements that it rests on
        self._splits: dict[str, tuple[Basis, tuple[str, ...]]] = {}

    def split(self, declaration: Declaration) -> tuple[Basis, tuple[str, ...]]:
        """Its basis as if the statements needed no proof, and those statements."""
        basis, key = basis_of(declaration), declaration.key
        if SORRY_AXIOM not in basis.axioms and not self.imported(declaration):
            return basis, ()
        if key not in self._splits:
            # Kept only for helpers, since a set for each of a large project's solutions takes much memory.
            helpers, below = self._step(key)
            if helpers:
                step = cache(self._step)
                below = gather([key], lambda it: step(it)[0], lambda it: step(it)[1], self._below).pop(key)
            # `sorryAx` goes only where it is accounted for. Other axioms and doubts all stay.
            accounted = below and _OWN_HOLE not in below
            self._splits[key] = (
                _without_hole(basis) if accounted else basis,
                tuple(sorted(below - {_OWN_HOLE})),
            )
        return self._splits[key]

    def imported(self, declaration: Declaration) -> Sequence[str]:
        return () if declaration.evidence == "kernel" else self._imports.get(declaration.key, ())

    def _step(self, key: str) -> tuple[frozenset[str], frozenset[str]]:
        """The helpers that it uses, and the statements."""
        uses, hole = self._uses(key)
        return uses - self._statements, (uses & self._statements).union([_OWN_HOLE] * hole)

    def _uses(self, key: str) -> tuple[frozenset[str], bool]:
        """What it uses, and whether it has a hole that no statement accounts for."""
        if self._constants.is_compiled(split_key(key)[0]):
            # All its uses, not only those that lead to a hole: a key also stands for its auxiliaries.
            constant = self._constants.get(key)
            if constant is None:
                return frozenset(), True
            return frozenset(constant.uses), constant.hole or bool(constant.reach.foreign_holes)
        declaration = self._declarations.verdict(key)
        if declaration is None:
            return frozenset(), True
        uses = frozenset(declaration.rests_on).union(self.imported(declaration))
        return uses, declaration.status in (Status.OPEN, Status.BROKEN)
