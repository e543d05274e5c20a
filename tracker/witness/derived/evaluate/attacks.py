"""Attacking the constant of `∃ C, ∀ n, …` after it is chosen.

Any constant that is large enough passes a fixed sample. So the `∀` is also tried at ever larger values, and
at values ever closer to the ends of its range. A constant counts only if it withstands inputs far beyond both
itself and those that defeated the constants before it. Sizes are in bits, of a number or of its inverse.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Any

from flint import fmpq

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.truth import FALSE, UNKNOWN
from tracker.witness.derived.evaluate.types import Range, Type
from tracker.witness.numbers.balls import ZERO, as_real, midpoint
from tracker.witness.numbers.meter import NO_VALUE, HalfTheFuel, OutOfFuel
from tracker.witness.numbers.normal_form import Ball
from tracker.witness.search.choices import Chooser, Rejected
from tracker.witness.search.values import Values

_SIZES = (4, 6, 8, 10, 12, 14, 17, 20, 30, 50, 100, 400, 4000)
_DRAWN = 12  # values of a type that is not one of numbers
_SIZE_OF_DRAWN = 3  # lists and the like are seldom drawn longer than 2³
_NARROWINGS, _NARROW = 8, 0.4  # at most so many halvings, down to a factor of 2 ^ 0.4
_GROWING_DEFEATS = 4  # so many, each by a larger input than the one before, look like no end


def is_number(value: Any) -> bool:
    return type(value) in (int, fmpq, Ball)


def _size(number: Any) -> float:
    middle = fmpq(number) if type(number) is int else midpoint(number)
    return abs(math.log2(abs(int(middle.p))) - math.log2(int(middle.q))) if middle else 0


class Attack:
    """On the constants that one `∃` tries in turn. `around` is that of an `∃` further out."""

    def __init__(self, context: Context, around: "Attack | None") -> None:
        self._context, self.around = context, around
        self.is_hopeless = False  # no larger constant could be attacked in earnest
        self._defeats: list[float] = []  # the sizes of the inputs that set a record
        self._size = 0.0  # of the constant
        self._limit = math.inf  # the least size at which an input could not be tried
        self._reached = 0.0  # that limit, for the first constant that fitted
        self._failing: list[fmpq] = []  # the positive constants that did not

    @property
    def has_outgrown(self) -> bool:
        return self.is_hopeless or len(self._defeats) >= _GROWING_DEFEATS

    def tried(self, of: Type, constant: Any, seems_to_fit: Callable[[Any], bool]) -> bool:
        """Whether the constant fits, and has withstood enough."""
        if not self._fits(constant, seems_to_fit):
            return False
        fitting = midpoint(as_real(constant))
        if self._defeats and fitting > 0:
            with suppress(OutOfFuel), HalfTheFuel(self._context):
                fitting = self._narrowed(of, fitting, seems_to_fit)
        size = max(_size(fitting), self.around._size if self.around else 0)
        self.is_hopeless = bool(self._defeats) and self._reached <= max(size, 2 * self._defeats[-1]) + 1
        if self.around and not self.is_hopeless:
            self.around._limit = min(self.around._limit, self._reached)
        return not self.is_hopeless

    def defeated_by(self, value: Any) -> None:
        self._record(_size(value) if is_number(value) else 0)

    def _narrowed(self, of: Type, fitting: fmpq, seems_to_fit: Callable[[Any], bool]) -> fmpq:
        """A constant that is far too large would hide how the one that is needed grows."""
        for _ in range(_NARROWINGS):
            failing = min(self._failing, key=lambda other: _size(other / fitting), default=fitting)
            if _size(failing / fitting) < _NARROW:
                break
            mean = Fraction(math.sqrt(float(failing * fitting))).limit_denominator(10**6)
            wanted = fmpq(mean.numerator, mean.denominator)
            middle = next(iter(of.samples_between(Range(wanted, wanted + 1), [], [], 2)), None)
            if middle is None or (exact := midpoint(as_real(middle))) in (fitting, failing):
                break
            if self._fits(middle, seems_to_fit):
                fitting = exact
        return fitting

    def _fits(self, constant: Any, seems_to_fit: Callable[[Any], bool]) -> bool:
        self._context.attack, self._limit = self, math.inf
        self._size = max(_size(constant), self.around._size if self.around else 0)
        try:
            fits = seems_to_fit(constant)
        finally:
            self._context.attack = self.around
        if fits:
            self._reached = self._reached or self._limit
        elif (number := midpoint(as_real(constant))) > 0:
            self._failing.append(number)
        return fits

    def defeats(self, of: Type, span: Range, holds: Callable[[Any], int]) -> bool:
        """Whether a `∀` that has passed its samples is certainly false at some further value."""
        context, size = self._context, 1.0
        context.nesting += 1
        try:
            with HalfTheFuel(context):
                for size, value in self._inputs(of, span):
                    if (known := holds(value)) == FALSE:
                        self._record(size if is_number(value) else 0)
                        return True
                    if known == UNKNOWN and is_number(value):
                        break
                else:
                    size = math.inf if size == 1 else size  # its range has no end to approach
        except OutOfFuel:
            context.starved = True
        except NO_VALUE:
            pass
        finally:
            context.nesting -= 1
        self._limit = min(self._limit, size)
        return False

    def _record(self, size: float) -> None:
        if not self._defeats or size > self._defeats[-1]:
            self._defeats.append(size)
        if self.around:
            self.around._record(size)

    def _inputs(self, of: Type, span: Range) -> Iterator[tuple[float, Any]]:
        """Each with its size. The type itself gives them, so that they are certainly its values."""
        first = next(iter(of.samples()), None)
        if not is_number(first):
            yield from ((_SIZE_OF_DRAWN, value) for value in self._drawn(of))
            return
        low, high = (ZERO if end is None else midpoint(end) for end in (span.low, span.high))
        for size in _SIZES:
            far = fmpq(2**size + 1)
            wanted = [low + far] * (span.high is None) + [high - far] * (
                span.low is None and not of.is_counting
            )
            wanted += [low + 1 / far, high - 1 / far] * (type(first) is not int)
            for number in wanted:
                given = islice(of.samples_between(Range(number, number), [], [], 2), 1)
                yield from ((size, value) for value in given if _size(value) > _size(number) - 2)

    def _drawn(self, of: Type) -> Iterator[Any]:
        values = Values((), 0)
        for _ in range(_DRAWN):
            try:
                yield of.draw(Source(Chooser((), values.filler()), self._context))
            except Rejected:
                continue
