"""The definitions that a statement reaches, each resolved when it is first needed."""

from collections.abc import Iterator, Mapping

from tracker.lean.elaborated.records import Definition, Term
from tracker.witness.derived.evaluate.theory import Theories


class Definitions:
    def __init__(self, lowered: Mapping[int, Definition], theories: Theories) -> None:
        self._lowered, self.theories = lowered, theories
        self._bodies: dict[int, Term] = {}
        self.has_predicates = any(it.body[0] == "least" for it in lowered.values())  # recursive ones

    def body(self, number: int) -> Term:
        if number not in self._bodies:
            self._bodies[number] = self.theories.resolved(self._lowered[number].body)
        return self._bodies[number]

    def bodies(self) -> Iterator[Term]:
        return map(self.body, self._lowered)

    def own_bodies(self) -> Iterator[Term]:
        """Those that are no library's."""
        return (self.body(number) for number in self._lowered if not self.is_library(number))

    def name(self, number: int) -> str:
        return self._lowered[number].name

    def is_library(self, number: int) -> bool:
        return self._lowered[number].library

    def fold(self, number: int) -> str:
        """Python's name for it, if it is a sum or the like of a function over a finite set."""
        return self.theories.folds.get(self.name(number), "") if self.is_library(number) else ""
