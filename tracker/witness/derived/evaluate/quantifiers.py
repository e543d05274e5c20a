"""Deciding `∀` and `∃` over a finite range, and sampling them over any other."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import chain, islice, zip_longest
from typing import Any

from flint import arb, fmpq

from tracker.witness.derived.evaluate.ranges import EVERYWHERE, Code, Environment, Finder, Range
from tracker.witness.derived.evaluate.representatives import Representatives
from tracker.witness.derived.evaluate.truth import FALSE, LIKELY, NO_VALUE, TRUE, UNKNOWN, decide
from tracker.witness.derived.evaluate.types import Integers, Reals, Table, Type, distinct
from tracker.witness.numbers import balls
from tracker.witness.numbers.meter import HalfTheFuel, NoValue, OutOfFuel, meter, spend
from tracker.witness.numbers.normal_form import Ball

_SAMPLES = (40, 14, 6, 3)  # by how many sampled quantifiers are around this one
_MAX_SCAN = 20_000


class Quantifier:
    """Both are read as `∀`, an `∃` over the negation of its body."""

    def __init__(
        self,
        of: Code,
        body: Code,
        finder: Finder | None,
        *,
        exists: bool,
        cost: int,
        hints: list[int],
        representatives: Representatives | None,
    ) -> None:
        self.of, self.body, self.finder, self.exists = of, body, finder, exists
        self.cost = cost  # of trying one value
        self.hints = hints  # the numbers in the body
        self.representatives = representatives
        self.decisive: Any = None  # the last value that settled it

    def evaluate(self, environment: Environment) -> int:
        of, span = self.of(environment), self.finder(environment) if self.finder else EVERYWHERE
        values = self._all_values(of, span, environment)
        if values is None:
            known = self._sampled(of, span, environment)
        else:
            known = TRUE
            for value in values:
                if not (known := min(known, self._at(environment, value))):
                    break
        return TRUE - known if self.exists else known

    def members(self, environment: Environment) -> list[Any] | None:
        """Of an `∃`: every value at which its body is true."""
        of, span = self.of(environment), self.finder(environment) if self.finder else EVERYWHERE
        if (values := _finite(of, span)) is None:
            return None
        meter.fuel -= len(values) * (self.cost - 3)
        found = [it for it in values if decide(self.body((*environment, it)))]
        if span.points is None:
            return found
        if of.is_plain:
            return list(dict.fromkeys(found))
        spend(len(found) ** 2 >> 2)
        return distinct(of, found)

    def _at(self, environment: Environment, value: Any) -> int:
        spend(self.cost)
        try:
            known: int = self.body((*environment, value))
        except NO_VALUE:
            return UNKNOWN
        if (known := TRUE - known if self.exists else known) == FALSE:
            self.decisive = value
        return known

    def _all_values(self, of: Type, span: Range, environment: Environment) -> Sequence[Any] | None:
        try:
            found = self.representatives and self.representatives(environment)
            if found is not None and span.points is None:
                return found
            return _finite(of, span)
        except (*NO_VALUE, OutOfFuel):
            return None

    def _sampled(self, of: Type, span: Range, environment: Environment) -> int:
        count = _SAMPLES[min(meter.nesting, len(_SAMPLES) - 1)]
        nesting = meter.nesting
        meter.nesting, meter.sampled = nesting + 1, True
        seen = []
        try:
            with HalfTheFuel():
                for value in self._samples(of, span, environment, count):
                    seen.append(self._at(environment, value))
                    if seen[-1] == FALSE:
                        return FALSE
                # Algebra may show it for a real number of which nothing is known.
                is_promising = meter.careful and of.name == "Real" and all(it >= UNKNOWN for it in seen)
                if is_promising and self._at(environment, balls.unknown(arb.nan())) == TRUE:
                    return TRUE
        except OutOfFuel:
            pass
        finally:
            meter.nesting = nesting
        if seen and min(seen) < UNKNOWN:
            return min(seen)
        return LIKELY if len(seen) > 2 * seen.count(UNKNOWN) and len(seen) >= 3 * (not nesting) else UNKNOWN

    def _samples(self, of: Type, span: Range, environment: Environment, count: int) -> Iterable[Any]:
        nearby = [it for it in reversed(environment) if type(it) in (int, fmpq, Ball)][:4]
        tables = (it for it in environment if type(it) is Table and it.of.domain.name == of.name)
        nearby += [key for table in tables for key in table.keys[-3:] if type(key) in (int, fmpq, Ball)][:6]
        if isinstance(of, Integers):
            low, high = _whole_ends(of, span)
            near = [it + step for it in (*nearby, *self.hints) if type(it) is int for step in (0, 1, -1)]
            origin = low if low > 0 else high if high < 0 else 0
            scan = max(count, min(meter.fuel // (50 if meter.nesting == 1 else 2000), _MAX_SCAN))
            outward = (origin + sign * step for step in range(scan) for sign in (1, -1)[: 1 + (step > 0)])
            inside = (it for it in outward if low <= it <= high)
            special = [it for it in dict.fromkeys([*near, origin + 100, origin + 1000]) if low <= it <= high]
            return chain(
                islice(inside, count // 2), special[: count // 2 + 1], islice(inside, scan - count // 2)
            )
        if not isinstance(of, Reals):
            return of.samples()[:count]
        span = span if of.low is None else Range(low=of.low)
        return _real_samples(of, span, list(map(balls.as_real, (*nearby, *self.hints[:4]))), count)


def pairs(first: tuple[Code, Finder | None], second: tuple[Code, Finder | None]) -> Finder:
    """From the type and the range of each component. The second has the first in its environment."""

    def values(of: Code, finder: Finder | None, environment: Environment) -> Sequence[Any]:
        if (found := _finite(of(environment), finder(environment) if finder else EVERYWHERE)) is None:
            raise NoValue
        spend(3 + len(found))
        return found

    def find(environment: Environment) -> Range:
        # The other half is for sampling, should the pairs be too many.
        with HalfTheFuel(), suppress(*NO_VALUE, OutOfFuel):
            found = ((a, b) for a in values(*first, environment) for b in values(*second, (*environment, a)))
            return Range(points=tuple((0, *pair) for pair in found))
        return EVERYWHERE

    return find


def _real_samples(of: Reals, span: Range, nearby: list[Any], count: int) -> Iterable[Any]:
    low, high, usual = span.low, span.high, of.samples()
    if low is not None and high is not None:
        shares = [fmpq(1, 2), balls.ZERO, balls.ONE, fmpq(1, 1000), fmpq(999, 1000), fmpq(1, 3), fmpq(4, 5)]
        spread = [balls.add(low, balls.mul(it, balls.sub(high, low))) for it in shares]
    elif low is not None or high is not None:
        move: Callable[[Any], Any] = (
            (lambda it: balls.sub(high, it)) if low is None else (lambda it: balls.add(low, it))
        )
        spread = [move(it) for it in usual if it >= 0]
    else:
        spread = []
    changes: tuple[Callable[[Any], Any], ...] = (
        lambda x: x,
        balls.neg,
        lambda x: balls.mul(x, balls.HALF),
        lambda x: balls.add(x, balls.ONE),
    )
    related = (change(it) for change in (*changes, balls.sqrt) for it in nearby)
    mixed = (it for turn in zip_longest(spread, related, usual) for it in turn if it is not None)
    inside = (
        it
        for it in mixed
        if (of.name != "Rat" or type(it) is fmpq)
        and (of.low is None or balls.order(of.low, it) <= 0)
        and (low is None or balls.order(low, it) != 1)
        and (high is None or balls.order(it, high) != 1)
    )
    return islice(inside, count)


def _whole_ends(of: Integers, span: Range) -> tuple[Any, Any]:
    """Rounded outward where a ball leaves a doubt."""

    def whole(number: Any, upper: bool) -> Any:
        if type(number) is fmpq:
            return int(number.floor() if upper else number.ceil())
        ball = balls.enclosure(number)
        if not abs(ball) < 10**30:
            return math.inf if upper else -math.inf
        return int(balls.midpoint(balls.unknown(ball.upper() if upper else ball.lower())).floor()) + upper

    low = of.low if span.low is None else max(of.low, whole(span.low, False))
    return low, of.high if span.high is None else min(of.high, whole(span.high, True))


def _finite(of: Type, span: Range) -> Sequence[Any] | None:
    if span.points is not None:
        return span.points
    if isinstance(of, Integers):
        low, high = _whole_ends(of, span)
        if low == -math.inf or high == math.inf:
            return None
        if high - low > meter.fuel // 6:
            meter.starved = True
            return None
        return range(low, high + 1)
    if (
        span.low is not None
        and span.high is not None
        and (side := balls.order(span.low, span.high)) in (0, 1)
    ):
        return () if side else (span.low,) if of.name == "Real" else None
    return of.elements()
