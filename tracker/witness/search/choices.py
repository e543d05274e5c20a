"""An input as a sequence of choices, each an integer, a float or a boolean.

Owning that sequence lets the search put each choice at an end of its range, change one at a time, and
build the same input again.
"""

import math
import sys
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

LARGEST = sys.float_info.max
_MAX_CHOICES = 10_000


class Choice(NamedTuple):
    kind: Literal["integer", "float", "boolean"]
    value: Any
    low: Any  # an integer's range may have an infinite end; a float's never has
    high: Any


# Makes a choice that no plan has made, from its kind, its range and a boolean's odds.
Filler = Callable[[str, Any, Any, float], Any]


class Rejected(BaseException):
    """These choices lead to no value, as when a filter refuses them."""


class Trial(NamedTuple):
    """Stands for one input, at any precision."""

    plan: tuple[Any, ...] = ()  # the choices; `None` and the end leave them to a filler
    pin: int | None = None  # the pinned case that gives some or all of the inputs


class Chooser:
    """Follows a plan, and records the choices that were really made."""

    def __init__(self, plan: Sequence[Any], filler: Filler, *, retries: bool = True) -> None:
        self.retries = retries  # whether a filter may draw again after refusing a value
        self.plan = plan
        self.filler = filler
        self.choices: list[Choice] = []
        self._discarded_from: int | None = None

    @property
    def position(self) -> int:
        """Of the next choice."""
        return len(self.choices) if self._discarded_from is None else self._discarded_from

    def discard(self, start: int) -> None:
        """The next choice takes the place of those since `start`, so that one input has one plan."""
        if not self.retries:
            raise Rejected
        self._discarded_from = start

    def draw_integer(self, min_value: Any = None, max_value: Any = None) -> Any:
        low, high = (
            -math.inf if min_value is None else min_value,
            math.inf if max_value is None else max_value,
        )
        return self._choose("integer", int, low, high)

    def draw_float(self, min_value: float = -LARGEST, max_value: float = LARGEST) -> Any:
        if min_value > LARGEST or max_value < -LARGEST:
            raise Rejected
        return self._choose("float", float, max(min_value, -LARGEST), min(max_value, LARGEST)) + 0.0

    def draw_boolean(self, p: float = 0.5) -> bool:
        return p >= 1 or (p > 0 and bool(self._choose("boolean", bool, False, True, p)))

    def _choose(self, kind: Any, of: type, low: Any, high: Any, odds: float = 0.5) -> Any:
        if (start := self._discarded_from) is not None:
            end, self._discarded_from = len(self.choices), None
            self.plan = [*self.plan[:start], *[None] * (end - start), *self.plan[end:]]
            del self.choices[start:]
        position = len(self.choices)
        if position > _MAX_CHOICES:
            raise Rejected
        value = self.plan[position] if position < len(self.plan) else None
        if type(value) is not of:
            value = self.filler(kind, low, high, odds)
        value = low if value < low else high if value > high else value
        self.choices.append(Choice(kind, value, low, high))
        return value
