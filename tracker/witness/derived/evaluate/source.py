"""Where the drawing of an input gets its numbers: from the search's choices, or from an earlier drawing."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from flint import fmpq

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.truth import FALSE, TRUE
from tracker.witness.numbers import balls
from tracker.witness.numbers.balls import Number
from tracker.witness.search.choices import LARGEST, Chooser, Rejected

SAMPLED_INPUTS = "inputs sampled"  # the bound of a search that tried only some of what it could draw

_FAR = 1e7  # larger floats are pulled back, since little can be computed there
_HUGE = 1e300  # the search measures choices in floats, so it draws the distance from an end beyond this


class Source:
    """Records what is drawn, so that the same input can be built again with some of its numbers moved."""

    def __init__(self, chooser: Chooser, context: Context) -> None:
        self.chooser, self._context = chooser, context
        self.drawn: list[Any] = []
        self.numbers: list[tuple[int, int]] = []  # the position in `drawn` and the input of each number
        self.sequences: list[Any] = []  # the lists so far, with their types, for later ones to resemble
        self.slot = 0  # of the input that is being drawn
        self.bounds: set[str] = set()  # in words, why no draw could have given some of the types' values

    def count(self, low: int, high: int) -> int:
        """A length or a position, which is never moved."""
        self.drawn.append(self.chooser.draw_integer(low, high) if low < high else low)
        return self.drawn[-1]  # type: ignore[no-any-return]

    def integer(self, low: Any, high: Any) -> int:
        """The range is only a wish, and its ends may be infinite."""
        if _HUGE < abs(low) < math.inf or _HUGE < abs(high) < math.inf:
            start, sign = (low, 1) if low > 0 or high == math.inf else (high, -1)
            value = (start if start * sign > 0 else 0) + sign * self.chooser.draw_integer(0)
        else:
            value = self.chooser.draw_integer(low, high if high > low else low)
        self._record(value)
        return value  # type: ignore[no-any-return]

    def real(self, low: Number | None = None, high: Number | None = None, *, exact: bool = False) -> Number:
        self.bounds.add(SAMPLED_INPUTS)
        self._record(value := self._real(low, high, exact=exact))
        return value

    def require(self, known: int) -> None:
        """Rejects a value unless it certainly meets a condition of its type."""
        if known not in (TRUE, FALSE):
            self.bounds.add("only values that are certainly of their type")
        if known != TRUE:
            raise Rejected

    def _record(self, number: Any) -> None:
        self.numbers.append((len(self.drawn), self.slot))
        self.drawn.append(number)

    def _real(self, least: Number | None, most: Number | None, *, exact: bool) -> Number:
        low = -LARGEST if least is None else min(max(balls.to_float(least), -LARGEST), 1e300)
        high = LARGEST if most is None else min(max(balls.to_float(most), -1e300), LARGEST)
        if not low <= high:
            raise Rejected
        value = self.chooser.draw_float(low, high)
        for end, rounded in ((least, low), (most, high)):
            if end is not None and value == rounded and not (exact and type(end) is not fmpq):
                return end
        if abs(value) > (far := _FAR * max(1, *(abs(it) for it in (low, high, 0) if abs(it) < LARGEST))):
            value = math.copysign(far * math.log10(abs(value) / far * 10), value)
        if not exact and (named := self._named_constant(value)) is not None:
            return named
        return _simple_fraction(value)

    def _named_constant(self, value: float) -> Number | None:
        """The float stands for `e`, or for a multiple of π/12."""
        if value == math.e:
            return self._context.exp(balls.ONE)
        parts = value * 12 / math.pi
        if 0.5 < abs(parts) < 100 and abs(parts - round(parts)) < 1e-12:
            return balls.pi() if round(parts) == 12 else self._context.half_turns(fmpq(round(parts), 12))
        return None


class Replay(Source):
    """Gives recorded values. Whatever it lets through is a draw that could have been made."""

    def __init__(self, values: Sequence[Any]) -> None:
        self._values, self.bounds, self.sequences = iter(values), set(), []

    def count(self, low: int, high: int) -> int:
        if type(value := next(self._values, None)) is not int or not low <= value <= high:
            raise Rejected
        return value

    def integer(self, low: Any, high: Any) -> int:
        if type(value := next(self._values, None)) is not int:
            raise Rejected
        return value

    def real(self, low: Number | None = None, high: Number | None = None, *, exact: bool = False) -> Number:
        value = next(self._values, None)
        if value is None or (type(value) is not fmpq if exact else type(value) is int):
            raise Rejected
        return value


@lru_cache(4096)
def _simple_fraction(value: float) -> fmpq:
    if not value.is_integer() and abs(value * 5040 - (parts := round(value * 5040))) < 1e-11 * abs(value):
        return fmpq(parts, 5040)
    exact = Fraction(f"{value if abs(value) > 1e-40 else 0:.10g}")
    return fmpq(exact.numerator, exact.denominator)
