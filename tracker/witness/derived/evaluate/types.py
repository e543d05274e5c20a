"""Lean's types at run time: how their values are compared, listed, sampled, drawn and shown."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.showing import ABOUT
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, decide, equivalent
from tracker.witness.numbers.balls import Number
from tracker.witness.numbers.meter import NoValue

MAX_LISTED = 100_000


class Range(NamedTuple):
    """Where a value must lie. Only a type of numbers has ends, and both count as inside."""

    low: Number | None = None
    high: Number | None = None
    points: tuple[Any, ...] | None = None  # perhaps with repeats


EVERYWHERE, NOWHERE = Range(), Range(points=())


class Type:
    """A theory subclasses it, and overrides what it can do. Only a library's type has a `name`."""

    is_plain = False  # Python's `==` and `hash` are Lean's equality
    is_infinite = False  # false also where that is not known
    is_counting = False  # its values are 0, 1, 2 and so on, so that a function on it is a sequence

    def __init__(self, context: Context, name: str) -> None:
        self.context, self.name = context, name

    def refusal(self) -> NoValue:
        """To be raised where nothing is known of its values."""
        return self.context.blocked(self.name)

    def equal(self, a: Any, b: Any) -> int:
        if not self.is_plain:
            raise self.refusal()
        return TRUE if a == b else FALSE

    def distinct(self, values: Sequence[Any]) -> list[Any]:
        return [
            value
            for at, value in enumerate(values)
            if not any(decide(self.equal(value, earlier)) for earlier in values[:at])
        ]

    def show(self, value: Any) -> str:
        return f"{ABOUT}…"

    # For quantifiers

    def elements(self) -> Sequence[Any] | None:
        """All of them, each once, if they are few enough."""
        return None

    def elements_between(self, span: Range) -> Sequence[Any] | None:
        """At least those between the ends of the range."""
        return self.elements()

    def listed(self) -> Sequence[Any]:
        if (found := self.elements()) is None:
            raise NoValue
        return found

    def guessed_members(self, holds: Callable[[Any], int]) -> Sequence[Any]:
        """The values that seem to be all of which something holds, where no bound on them is known."""
        raise NoValue

    def samples(self) -> Sequence[Any]:
        """Some of them, the simplest first."""
        if (found := self.elements()) is None:
            raise self.refusal()
        return found

    def samples_between(
        self, span: Range, nearby: list[Any], literals: list[int], count: int
    ) -> Iterable[Any]:
        """About so many. The numbers in the environment and in the quantifier's body suggest some."""
        return self.samples()[:count]

    def sample_functions(self, domain: "Type") -> list[Any]:
        """Some functions into this type that are not constant."""
        return []

    # For inputs

    def draw(self, source: Source, span: Range = EVERYWHERE, nesting: int = 0) -> Any:
        """The range is for the numbers in the value. The search shrinks a value by shrinking its choices."""
        self.context.spend(4)
        return self._draw(source, span, nesting)

    def _draw(self, source: Source, span: Range, nesting: int) -> Any:
        raise self.refusal()

    def draw_function(self, domain: "Type", source: Source) -> Any:
        """A function into this type that is given by a formula, or None for a table."""
        return None


class Unknown(Type):
    """A type whose values cannot be drawn or compared, because of the constant `blocker`."""

    def __init__(self, context: Context, blocker: str) -> None:
        super().__init__(context, "")
        self.blocker = blocker

    def refusal(self) -> NoValue:
        return self.context.blocked(self.blocker)


class Propositions(Type):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Prop")

    def equal(self, a: Any, b: Any) -> int:
        return equivalent(a, b)

    def elements(self) -> list[Any]:
        return [FALSE, TRUE]

    def show(self, value: Any) -> str:
        return {FALSE: "False", TRUE: "True"}.get(value, f"{ABOUT}…")

    def _draw(self, source: Source, span: Range, nesting: int) -> Any:
        return self.elements()[source.count(0, 1)]
