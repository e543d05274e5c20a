"""What a function does close to a point or far out: its limits, and its Taylor coefficients."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from flint import arb, ctx, fmpq

from tracker.witness.numbers.balls import ONE, TIE, UNCLEAR, ZERO, Arithmetic, Number, Variable
from tracker.witness.numbers.meter import NoValue
from tracker.witness.numbers.normal_form import Ball
from tracker.witness.numbers.series import COMPLEX_PARTS, Expansion, Series

Limit = Any  # a number, or `math.inf` with a sign

_REACHES = (2, 5)  # a series is expanded further only where the shorter one says nothing
_ELEMENTARY = ("add", "mul", "power", "exp", "log", "sin", "cos", "atan", "asin")
_CONTINUOUS = {*_ELEMENTARY, "gamma", "max", "sqrt", "length", *COMPLEX_PARTS}


def is_infinite(limit: Limit) -> bool:
    return type(limit) is float


def is_continuous(variable: Variable, x: Number) -> bool:
    """Certainly, as a function of the variable: nothing of unknown origin is in its formula."""
    pending, seen = [x], set(variable.balls)
    while pending:
        if variable.moves(x := pending.pop()) and x not in seen:
            if x.operation not in _CONTINUOUS:
                return False
            seen.add(x)
            pending += x.arguments
    return True


def sign_by_parts(numbers: Arithmetic, x: Ball) -> int:
    """From the signs of what it was computed from."""
    match x.operation, x.arguments:
        case "exp", _:
            return 1
        case "log", (inner,):
            sides = [numbers.order(inner, ONE)]
        case "atan" | "asin", (inner,):
            sides = [numbers.order(inner, ZERO)]
        case "power", (base, exponent):
            sides = [numbers.order(base, ZERO)] * (1 if exponent.p % 2 else 2)
        case "mul", factors:
            sides = [numbers.order(it, ZERO) for it in factors]
        case "add", terms:
            sides = list({numbers.order(it, ZERO) for it in terms} - {0}) or [0]
            if len(sides) > 1:
                return UNCLEAR
        case _:
            return UNCLEAR
    return UNCLEAR if max(sides) > 1 else math.prod(sides)


def _tiny() -> arb:
    return arb(0, arb((1, -ctx.prec)))


class Neighbourhood(Variable):
    """All points that are close enough to this one, itself included."""

    def __init__(self, numbers: Arithmetic, centre: Sequence[Number]) -> None:
        numbers.spend(10 + 5 * len(centre))
        super().__init__(numbers, *(_tiny() for _ in centre))
        self.point = [numbers.add(x, step) for x, step in zip(centre, self.balls, strict=True)]

    def sign(self, x: Ball) -> int:
        with suppress(NoValue):
            if (side := self.numbers.order(self.taylor([x], 0, 1)[0][0], ZERO)) in (1, -1):
                return side
        return UNCLEAR

    def taylor(self, values: Sequence[Number], axis: int, count: int) -> list[list[Number]]:
        """So many coefficients of each, along that axis. There are none unless all are analytic."""
        expansion = Expansion(self, {self.balls[axis]: ONE} if count > 1 else {}, count)
        return [_coefficients(expansion, it, count) for it in values]


class Side(Variable):
    """All numbers close enough on one side of `end`, or without one, far enough in that direction."""

    def __init__(self, numbers: Arithmetic, end: Number | None, direction: int) -> None:
        numbers.spend(15)
        super().__init__(numbers, _tiny())
        self.step, self._direction = self.balls[0], direction  # the step is positive
        self._expansions: dict[int, Expansion] = {}
        if end is None:
            self.point = numbers.mul(
                fmpq(direction), numbers.ball(arb(0, math.inf), "power", self.step, -ONE)
            )
        else:
            self.point = numbers.add(end, self.step if direction > 0 else numbers.neg(self.step))

    def expansions(self, x: Number) -> Iterator[tuple[Expansion, Series]]:
        """Ever longer ones, less those that cannot be had."""
        for reach in _REACHES:
            if reach not in self._expansions:
                self._expansions[reach] = Expansion(self, {self.step: ONE}, reach)
            try:
                series = self._expansions[reach].of(x)
            except NoValue:
                continue
            yield self._expansions[reach], series

    def sign(self, x: Ball) -> int:
        is_tie = False
        for _, series in self.expansions(x):
            sides = [self.numbers.exact_sign(series.terms[at]) for at in sorted(series.terms)]
            if (first := next(filter(None, sides), 0)) in (1, -1) or (not first and series.rest == math.inf):
                return first
            is_tie = series.rest >= _REACHES[-1] - 1 and set(sides) <= {0, TIE}
        if (side := sign_by_parts(self.numbers, x)) <= 1:
            return side
        if is_tie:
            self.numbers.tied = True
            return TIE
        with suppress(NoValue):
            limit = self.limit(x)
            if (side := _sign_of_limit(self.numbers, limit)) in (1, -1):
                return side
        return UNCLEAR

    def limit(self, x: Number) -> Limit:
        for expansion, series in self.expansions(x):
            with suppress(NoValue):
                side = expansion.divergence(series)
                return side * math.inf if side else series.terms.get(0, ZERO)
        return self._limit_by_parts(x)

    def slope(self, x: Number, base: Number) -> Limit:
        """The limit of the difference quotient, of a function that is `base` at the end."""
        numbers = self.numbers
        inverse = numbers.ball(arb(0, math.inf), "power", self.step, -ONE)
        return self.limit(numbers.mul(numbers.sub(x, base), numbers.mul(fmpq(self._direction), inverse)))

    def taylor(self, x: Number, count: int) -> list[Number]:
        """So many coefficients of the analytic function that it agrees with on this side, if there is one."""
        found = _coefficients(Expansion(self, {self.step: ONE}, count), x, count)
        return [self.numbers.neg(it) if self._direction < 0 and k % 2 else it for k, it in enumerate(found)]

    def growth(self, x: Number) -> tuple[Any, bool]:
        """A power of the step of which it is at most a multiple, and whether it is also at least one."""
        bound = None
        for expansion, series in self.expansions(x):
            with suppress(NoValue):
                if first := expansion.leading(series):
                    return first[0], True
                bound = series.rest
        if bound is None:
            raise NoValue
        return bound, False

    def _limit_by_parts(self, x: Ball) -> Limit:
        """Where no series describes it, as for `log x` and `exp x` at infinity."""
        numbers = self.numbers
        if x.operation not in ("add", "mul", "power", "exp", "log"):
            raise NoValue
        numbers.spend(10)
        limits = [self.limit(it) for it in x.arguments]
        sides, infinite = (
            [_sign_of_limit(numbers, it) for it in limits],
            [it for it in limits if is_infinite(it)],
        )
        match x.operation:
            case "add" if not infinite:
                return numbers.add(*limits)
            case "add" if len(set(infinite)) == 1:
                return infinite[0]
            case "mul" if not infinite:
                return numbers.mul(*limits)
            case "mul" if set(sides) <= {1, -1}:
                return math.prod(sides) * math.inf
            case "exp":
                return (math.inf if sides[0] > 0 else ZERO) if infinite else numbers.exp(limits[0])
            case "log" if sides[0] in (0, 1):
                return math.inf if infinite else numbers.log(limits[0]) if sides[0] else -math.inf
            case "power" if infinite or not sides[0]:
                if bool(infinite) != (limits[1] > 0):
                    return ZERO
                if (side := sign_by_parts(numbers, x)) in (1, -1):
                    return side * math.inf
            case "power" if sides[0] in (1, -1):
                return numbers.rpow(*limits)
        raise NoValue


def _sign_of_limit(numbers: Arithmetic, limit: Limit) -> int:
    return (1 if limit > 0 else -1) if is_infinite(limit) else numbers.exact_sign(limit)


def _coefficients(expansion: Expansion, x: Number, count: int) -> list[Number]:
    series = expansion.of(x)
    if not expansion.is_analytic or series.rest < count:
        raise NoValue
    return [series.terms.get(k, ZERO) for k in range(count)]
