"""The premises, split at each `∧` into conditions of the form `∀ x, guard → … → core`."""

from collections.abc import Iterator
from dataclasses import dataclass

from tracker.lean.elaborated.records import Term


@dataclass(frozen=True, eq=False)
class Condition:
    premise: int  # its position among the premises
    prefix: tuple[tuple[str, Term], ...]  # ("all", type) and ("implies", guard), outermost first
    core: Term
    start: int  # the slot of its first bound variable, which is the number of inputs

    @property
    def bound(self) -> list[Term]:
        """The types of its bound variables."""
        return [part for kind, part in self.prefix if kind == "all"]

    def type_of(self, slot: int) -> Term:
        """Of one of its bound variables."""
        return self.bound[slot - self.start]

    @property
    def depth(self) -> int:
        return self.start + len(self.bound)

    @property
    def guards(self) -> Iterator[tuple[Term, int]]:
        """Each with the depth of its environment."""
        depth = self.start
        for kind, part in self.prefix:
            depth += kind == "all"
            if kind == "implies":
                yield part, depth

    @property
    def term(self) -> Term:
        term = self.core
        for kind, part in reversed(self.prefix):
            term = kind, part, term
        return term


def split(
    premise: int, term: Term, start: int, prefix: tuple[tuple[str, Term], ...] = ()
) -> Iterator[Condition]:
    match term:
        case ("and", left, right):
            yield from split(premise, left, start, prefix)
            yield from split(premise, right, start, prefix)
        case ("all" | "implies" as kind, part, body):
            yield from split(premise, body, start, (*prefix, (kind, part)))
        case ("true",):
            pass
        case _:
            yield Condition(premise, prefix, term, start)
