"""Quotients, such as `G ⧸ H`. A class is held as any of its members."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.showing import argument
from tracker.witness.derived.evaluate.source import SAMPLED_INPUTS, Source
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.truth import TRUE, decide, truth
from tracker.witness.derived.evaluate.types import EVERYWHERE, Range, Type
from tracker.witness.theories.partial_tables import Numbering

_MAX_MEMBERS = 64

theory = Theory()


class Quotients(Type):
    """The relation need not be an equivalence, so only on a finite type can two classes be told apart."""

    def __init__(self, context: Context, base: Type, related: Callable[[Any], Callable[[Any], int]]) -> None:
        super().__init__(context, "Quot")
        self.base, self.related = base, related

    @cached_property
    def _members(self) -> Numbering | None:
        found = self.base.elements()
        return None if found is None or len(found) > _MAX_MEMBERS else Numbering(self.base, found)

    @cached_property
    def _classes(self) -> list[int]:
        """For each member, the position of the first in its class."""
        members = self._members.values if self._members else ()
        first = list(range(len(members)))
        for i, a in enumerate(members):
            self.context.spend(len(members))
            for j, b in enumerate(members):
                if first[i] != first[j] and decide(self.related(a)(b)):
                    kept, dropped = sorted((first[i], first[j]))
                    first = [kept if at == dropped else at for at in first]
        return first

    def equal(self, a: Any, b: Any) -> int:
        if a is b or self.related(a)(b) == TRUE:
            return TRUE
        if self._members is None:
            raise self.refusal()
        return truth(self._classes[self._members.position(a)] == self._classes[self._members.position(b)])

    def elements(self) -> list[Any] | None:
        if self._members is None:
            return None
        return [self._members.values[at] for at in sorted(set(self._classes))]

    def samples(self) -> Sequence[Any]:
        return self.base.samples()

    def show(self, value: Any) -> str:
        return f"Quot.mk _ {argument(self.base.show(value))}"

    def _draw(self, source: Source, span: Range, nesting: int) -> Any:
        source.bounds.add(SAMPLED_INPUTS)  # several draws give one value, so their count is not the type's
        return self.base.draw(source, EVERYWHERE, nesting)


theory.type("Quot", "Quot", Quotients)
