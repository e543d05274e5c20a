"""Splitting what a declaration rests on into the statements that it cites and everything else."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from tracker.analysis.solutions.match import Constants
from tracker.analysis.solutions.search import Basis, joined
from tracker.analysis.status.declarations import Declarations
from tracker.graphs import components
from tracker.lean.names import split_key
from tracker.model import Declaration, Status
from tracker.project import SORRY_AXIOM


class _Below(NamedTuple):
    statements: tuple[str, ...]
    hole: bool  # one that is no statement


def basis_of(declaration: Declaration) -> Basis:
    axioms, extra = frozenset(declaration.axioms), frozenset(declaration.extra_axioms)
    return joined(Basis(axioms, extra, declaration.reason, declaration.evidence))


class Needs:
    def __init__(
        self,
        statements: Collection[str],
        imports: Mapping[str, Sequence[str]],
        declarations: Declarations,
        constants: Constants,
    ) -> None:
        """`imports` has, by solution, the statements that it is taken to cite until Lean has seen it."""
        self._statements = statements
        self._imports = imports
        self._declarations = declarations
        self._constants = constants
        self._below: dict[str, _Below] = {}
        self._steps: dict[str, tuple[Sequence[str], bool]] = {}

    def split(self, declaration: Declaration) -> tuple[Basis, tuple[str, ...]]:
        """Its basis as if the statements needed no proof, and those statements."""
        basis, key = basis_of(declaration), declaration.key
        if SORRY_AXIOM not in basis.axioms and not self.imported(declaration):
            return basis, ()
        if key not in self._below:
            for component in components([key], self._unexplored):
                self._below.update(dict.fromkeys(component, self._join(component)))
        statements, hole = self._below[key]
        # `sorryAx` goes only where it is accounted for. Other axioms and doubts all stay.
        if statements and not hole:
            basis = joined(basis._replace(axioms=basis.axioms - {SORRY_AXIOM}))
        return basis, statements

    def imported(self, declaration: Declaration) -> Sequence[str]:
        return () if declaration.evidence == "kernel" else self._imports.get(declaration.key, ())

    def _unexplored(self, key: str) -> list[str]:
        self._steps[key] = step = self._step(key)
        return [used for used in step[0] if used not in self._statements and used not in self._below]

    def _step(self, key: str) -> tuple[Sequence[str], bool]:
        """What it uses, and whether it has a hole that no statement accounts for."""
        if self._constants.is_compiled(split_key(key)[0]):
            # All its uses, not only those that lead to a hole: a key also stands for its auxiliaries.
            constant = self._constants.get(key)
            return (
                (constant.uses, constant.hole or bool(constant.reach.foreign_holes))
                if constant
                else ((), True)
            )
        declaration = self._declarations.get(key)
        if declaration is None:
            return (), True
        uses = (*declaration.rests_on, *self.imported(declaration))
        return uses, declaration.status in (Status.OPEN, Status.BROKEN)

    def _join(self, component: Iterable[str]) -> _Below:
        statements: set[str] = set()
        hole = False
        for key in component:
            uses, own_hole = self._steps.pop(key)
            hole |= own_hole
            for used in uses:
                if used in self._statements:
                    statements.add(used)
                elif below := self._below.get(used):
                    statements.update(below.statements)
                    hole |= below.hole
        return _Below(tuple(sorted(statements)), hole)
