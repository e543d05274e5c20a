"""What a function between spaces does at a point: whether it is continuous or smooth, and its derivative.

It is first given a whole neighbourhood of the point, which succeeds where its formula is analytic. On a line,
each side is then looked at alone, which settles kinks, jumps and the ends of a set.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Function
from tracker.witness.derived.evaluate.truth import FALSE, LIKELY, TRUE, UNKNOWN, decide, every, truth
from tracker.witness.numbers.balls import ZERO, Number
from tracker.witness.numbers.germs import Neighbourhood, Side, is_continuous, is_infinite
from tracker.witness.numbers.meter import NoValue
from tracker.witness.theories.spaces import Line, Space

Columns = list[list[Number]]  # for each axis of the domain, the coordinates of the derivative along it

_COMPARED_DERIVATIVES = 6  # at a kink, where there should be infinitely many


def is_same(context: Context, x: Number, y: Number) -> int:
    """Algebra is tried at once, since two formulas for one limit nearly always tie."""
    return context.equal(x, y) if context.exact_sign(context.sub(x, y)) else TRUE


def surrounds(space: Space, members: Function, x: Any) -> int:
    """`TRUE` or `FALSE` only if the set holds all points close to this one, or none of them."""
    with suppress(NoValue), Neighbourhood(space.context, space.coordinates(x)) as around:
        return truth(decide(members(space.vector(around.point))))
    return UNKNOWN


def sides_within(space: Space, members: Function | None, x: Any) -> Iterator[Side]:
    """Those from which the set comes up to the point, on a line."""
    if space.dimension != 1:
        raise NoValue
    for direction in (-1, 1):
        side = Side(space.context, space.coordinates(x)[0], direction)
        with side:
            is_inside = members is None or decide(members(space.vector([side.point])))
        if is_inside:
            yield side


def is_approached(space: Space, members: Function, x: Any) -> int:
    """Whether the point is a limit of other points of the set."""
    if space.dimension == 1:
        return truth(list(sides_within(space, members, x)))
    return surrounds(space, members, x) if space.dimension else FALSE


@dataclass
class Local:
    domain: Space
    target: Space
    function: Function
    x: Any
    within: Function | None = None

    def _at(self, coordinates: list[Number]) -> list[Number]:
        return self.target.coordinates(self.function(self.domain.vector(coordinates)))

    @cached_property
    def _value(self) -> list[Number]:
        return self.target.coordinates(self.function(self.x))

    @cached_property
    def _formulas(self) -> tuple[Neighbourhood, list[Number]] | None:
        with suppress(NoValue), Neighbourhood(self.domain.context, self.domain.coordinates(self.x)) as around:
            return around, self._at(around.point)
        return None

    @cached_property
    def _sides(self) -> list[tuple[Side, list[Number]]]:
        found = []
        for side in sides_within(self.domain, self.within, self.x):
            with side:
                found.append((side, self._at([side.point])))
        return found

    @cached_property
    def is_interior(self) -> bool:
        return self.within is None or surrounds(self.domain, self.within, self.x) == TRUE

    def taylor(self, count: int, axis: int = 0) -> list[list[Number]] | None:
        """For each coordinate so many coefficients along the axis, if the function is analytic here."""
        if self._formulas:
            with suppress(NoValue):
                return self._formulas[0].taylor(self._formulas[1], axis, count)
        return None

    def _is_analytic(self) -> bool:
        return not self.domain.dimension or self.taylor(1) is not None

    def _along_axes(self) -> Iterator["Local"]:
        """Its restrictions to lines. What fails for one of them fails for the function."""
        domain, context = self.domain, self.domain.context
        for axis in map(domain.axis, range(domain.dimension)):

            def point(t: Number, axis: Any = axis) -> Any:
                return domain.add(self.x, domain.scaled(t, axis))

            yield Local(
                Line(context),
                self.target,
                self._after(self.function, point),
                ZERO,
                self.within and self._after(self.within, point),
            )

    @staticmethod
    def _after(outer: Function, inner: Function) -> Function:
        return lambda t: outer(inner(t))

    def is_continuous(self) -> int:
        if self._formulas and all(is_continuous(self._formulas[0], it) for it in self._formulas[1]):
            return TRUE
        if self.domain.dimension != 1:
            return min(UNKNOWN, every(it.is_continuous() for it in self._along_axes()))
        limits = (
            (side.limit(it), value)
            for side, formulas in self._sides
            for it, value in zip(formulas, self._value, strict=True)
        )
        return every(FALSE if is_infinite(limit) else self._same(limit, value) for limit, value in limits)

    def _same(self, x: Number, y: Number) -> int:
        return is_same(self.domain.context, x, y)

    def is_differentiable(self) -> int:
        return TRUE if self._is_analytic() else truth(self.derivative() is not None)

    def derivative(self) -> Columns | None:
        """None if there is certainly none. Where any would do, as at an isolated point, it is 0."""
        dimension, zero = self.domain.dimension, [ZERO] * self.target.dimension
        if self.is_interior:
            rows = [self.taylor(2, axis) for axis in range(dimension)]
            if None not in rows:
                return [[it[1] for it in row or ()] for row in rows]
        if dimension > 1:
            if any(it.derivative() is None for it in self._along_axes()):
                return None
            if self.within and is_approached(self.domain, self.within, self.x) == FALSE:
                return [zero] * dimension
            raise NoValue
        slopes = []
        for side, formulas in self._sides if dimension else ():
            slopes.append(list(map(side.slope, formulas, self._value)))
            if any(map(is_infinite, slopes[-1])):
                return None
        if len(slopes) == 2 and not decide(every(map(self._same, *slopes))):
            return None
        return slopes[:1] or [zero] * dimension

    def is_smooth(self, order: int | None) -> int:
        """`ContDiffWithinAt` over ℝ. There is no order for ∞ and ω."""
        if self._is_analytic():
            return TRUE
        if self.domain.dimension > 1:
            return min(UNKNOWN, every(it.is_smooth(order) for it in self._along_axes()))
        count = _COMPARED_DERIVATIVES if order is None else min(order + 1, _COMPARED_DERIVATIVES)
        sides = self._sides
        try:
            series = [[side.taylor(it, count) for it in formulas] for side, formulas in sides]
        except NoValue:
            return min(LIKELY, self.is_continuous()) if order == 0 else min(UNKNOWN, self.is_differentiable())
        known = every(
            self._same(it[0], value) for each in series for it, value in zip(each, self._value, strict=True)
        )
        if len(series) < 2:
            return known
        pairs = (pair for left, right in zip(*series, strict=True) for pair in zip(left, right, strict=True))
        known = min(known, every(self._same(*pair) for pair in pairs))
        return known if order is not None and order < count else min(known, LIKELY)


class ComplexLocal(Local):
    """Over ℂ, from ℂ to ℂ. The real derivative must meet the equations of Cauchy and Riemann."""

    def is_differentiable(self) -> int:
        if self._is_analytic() and replace(self, within=None).derivative() is not None:
            return TRUE
        return truth(self.derivative() is not None)

    def derivative(self) -> Columns | None:
        if (columns := super().derivative()) is None:
            return None
        (a, b), (c, d) = columns
        is_complex = min(self._same(a, d), self._same(b, self.domain.context.neg(c)))
        return columns if decide(is_complex) else None

    def is_smooth(self, order: int | None) -> int:
        if order == 0:
            return super().is_smooth(0)
        if (
            surrounds(self.domain, lambda z: replace(self, x=z, within=None).is_differentiable(), self.x)
            == TRUE
        ):
            return TRUE
        known = self.is_differentiable()
        return LIKELY if known == TRUE and self._is_analytic() else min(known, UNKNOWN)
