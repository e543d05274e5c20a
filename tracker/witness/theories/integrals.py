"""Integrals over intervals of ℝ.

An integral is exact where the integrand is piecewise polynomial, and a rigorous ball where it is piecewise
analytic and bounded. Any other is an estimate.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial, reduce
from typing import Any

from flint import fmpq

from tracker.witness.derived.evaluate.at_once import known_at
from tracker.witness.derived.evaluate.functions import Function
from tracker.witness.derived.evaluate.truth import FALSE, LIKELY, TRUE, UNKNOWN, every
from tracker.witness.numbers.balls import ZERO, Number, enclosure, unknown
from tracker.witness.numbers.cells import Cell, pieces, value_at
from tracker.witness.numbers.germs import Side, is_continuous, is_infinite
from tracker.witness.numbers.meter import NoValue
from tracker.witness.numbers.quadrature import enclosed_integral, estimated_integral
from tracker.witness.theories.spaces import Space

End = Number | None

_HALVINGS = 3
_WIDEST = 1e-6  # a rigorous ball that is relatively wider says less than an estimate does


def integral(target: Space, function: Function, low: End, high: End) -> Any:
    """Of a function into that space, over the numbers between the ends. A missing end is infinite.

    As in Lean, it is 0 if the function is not integrable. The function may be an indicator.
    """
    integrand = _Integrand(target, function, low, high)
    if integrand.is_integrable() == FALSE:
        return target.zero()
    return target.vector(integrand.integrals())


def is_integrable(target: Space, function: Function, low: End, high: End) -> int:
    integrand = _Integrand(target, function, low, high)
    if (known := integrand.is_integrable()) != UNKNOWN:
        return known
    integrand.integrals()
    return LIKELY


class _Integrand:
    def __init__(self, target: Space, function: Function, low: End, high: End) -> None:
        self._context, self._target, self._function = target.context, target, function
        self._pieces: list[tuple[Cell, list[Number] | None]] = []  # each with its formulas, if it has any
        if low is None or high is None or self._context.compare(low, high) < 0:
            try:
                self._pieces += list(pieces(self._context, self._formulas, low, high, _HALVINGS))
            except NoValue:
                self._pieces += list(pieces(self._context, self._formulas_if_any, low, high))

    def _at(self, x: Number) -> list[Number]:
        return self._target.coordinates(self._function(x))

    def _formulas(self, cell: Cell) -> list[Number]:
        return self._at(cell.point)

    def _formulas_if_any(self, cell: Cell) -> list[Number] | None:
        with suppress(NoValue):
            return self._formulas(cell)
        return None

    def is_integrable(self) -> int:
        return every(known for piece in self._pieces for known in self._verdicts(*piece))

    def _verdicts(self, cell: Cell, formulas: list[Number] | None) -> Iterator[int]:
        """What is continuous on a cell can fail to be integrable only at its ends."""
        if formulas is None or not all(is_continuous(cell, it) for it in formulas):
            yield UNKNOWN
        elif not (cell.is_bounded and all(self._is_bounded(cell, it) for it in formulas)):
            yield known_at(partial(self._is_integrable_near, cell.low), -1 if cell.low is None else 1)
            yield known_at(partial(self._is_integrable_near, cell.high), 1 if cell.high is None else -1)

    def _is_bounded(self, cell: Cell, formula: Number) -> bool:
        return enclosure(formula).is_finite() or _polynomial(cell, formula) is not None

    def _is_integrable_near(self, end: End, direction: int) -> int:
        with Side(self._context, end, direction) as side:
            formulas = self._at(side.point)
        return every(known_at(partial(is_small_enough, side, is_far=end is None), it) for it in formulas)

    def integrals(self) -> list[Number]:
        totals = [ZERO] * self._target.dimension
        for cell, formulas in self._pieces:
            found = None
            with suppress(NoValue):
                found = formulas and [self._certain(cell, it) for it in formulas]
            if found is None:
                found = self._estimates(cell.low, cell.high)
            totals = list(map(self._context.add, totals, found))
        return totals

    def _certain(self, cell: Cell, formula: Number) -> Number:
        context = self._context
        if not cell.is_bounded:
            if cell.moves(formula) or context.sign(formula):
                raise NoValue
            return ZERO
        if (polynomial := _polynomial(cell, formula)) is not None:
            primitive = [ZERO, *(context.mul(it, fmpq(1, k + 1)) for k, it in enumerate(polynomial))]
            return reduce(context.sub, (value_at(context, primitive, end) for end in (cell.high, cell.low)))
        if context.variables:
            raise NoValue
        found = enclosed_integral(cell, formula)
        if not (width := float(found.rad() / (1 + found.abs_lower()))) < _WIDEST:
            context.starved = True
            raise NoValue
        context.roughness = max(context.roughness, 1000 * width, 2.0**-80)
        return unknown(found)

    def _estimates(self, low: End, high: End) -> list[Number]:
        if self._context.variables:  # an estimate at some of its numbers says nothing of a formula
            raise NoValue
        self._context.estimated = True
        found = estimated_integral(self._context, self._at, low, high)
        return [ZERO if it.is_zero() else unknown(it) for it in found]


def _polynomial(cell: Cell, formula: Number) -> list[Number] | None:
    with suppress(NoValue):
        top, bottom = cell.fraction(formula)
        if len(bottom) == 1:
            return [cell.numbers.quotient(it, bottom[0]) for it in top]
    return None


def is_small_enough(side: Side, formula: Number, *, is_far: bool) -> int:
    """To have a finite integral on that side, or far out also a finite sum."""
    with suppress(NoValue):
        exponent, is_attained = side.growth(formula)
        if exponent > (1 if is_far else -1):
            return TRUE
        if is_attained:
            return FALSE
    if is_far and (is_infinite(limit := side.limit(formula)) or side.numbers.order(limit, ZERO) in (1, -1)):
        return FALSE
    return UNKNOWN
