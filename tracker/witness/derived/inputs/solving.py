"""Moving the drawn numbers until the equations among the premises hold, which chance never makes them do.

The premises are checked afterwards like any others, so nothing here needs to be right, except `is_root`.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from flint import arb, fmpq

from tracker.witness.derived.evaluate.truth import NO_VALUE
from tracker.witness.derived.inputs.drawing import named_constant
from tracker.witness.numbers import balls
from tracker.witness.numbers.balls import ONE, TIE, ZERO, Number
from tracker.witness.search.choices import Rejected

Drawn = list[Any]
Gaps = Callable[[Drawn], list[Number]]  # the left side less the right, of each equation

_MAX_UNKNOWNS = 10
_MAX_STEPS = 30
_RADIUS = fmpq(1, 2**120)
_FAILURES = (*NO_VALUE, Rejected)


class Solution(NamedTuple):
    drawn: Drawn
    is_root: bool = False  # there is one equation, and a ball in `drawn` certainly holds a root of it


def solve(gaps: Gaps, drawn: Drawn, positions: list[int]) -> Solution:
    """Tries an exact linear step first, then Newton's method. Gives `drawn` back if neither works."""
    try:
        start = gaps(drawn)
    except _FAILURES:
        return Solution(drawn)
    if _vanish(start):
        return Solution(drawn)
    reals = [it for it in positions if type(drawn[it]) is not int]
    positions = (reals or positions)[::-1][:_MAX_UNKNOWNS]
    # Which number is solved for varies between inputs. A hash chooses it, so that runs are repeatable.
    variety = hash(tuple(it if type(it) is int else balls.to_float(it) % 997 // 0.001 for it in drawn)) // 7
    turn = variety % len(positions)
    positions = positions[turn:] + positions[:turn]
    orders = [[it] for it in positions[:3]] if len(start) == 1 else [positions, positions[::-1]]
    if len(start) == 1 and len(reals) > 1 and variety % 3:
        with suppress(*_FAILURES):
            if _vanish(gaps(scaled := _scaled(gaps, drawn, reals, start[0]))):
                return Solution(scaled)
    for order in orders:
        with suppress(*_FAILURES):
            if _vanish(gaps(moved := _linear_step(gaps, drawn, start, order))):
                return Solution(moved)
    with suppress(*_FAILURES):
        return _newton(gaps, drawn, positions) or Solution(drawn)
    return Solution(drawn)


def _vanish(gaps: list[Number]) -> bool:
    return all(balls.order(it, ZERO) in (0, TIE) for it in gaps)


def _with(drawn: Drawn, values: dict[int, Any]) -> Drawn:
    return [values.get(at, it) for at, it in enumerate(drawn)]


def _plus(value: Any, step: Number) -> Any:
    if type(value) is int:
        return value + int((balls.midpoint(step) + balls.HALF).floor())
    return balls.add(value, step)


def _scaled(gaps: Gaps, drawn: Drawn, positions: list[int], gap: Number) -> Drawn:
    """Meets `∑ p = 1` and keeps every sign."""

    def times(factor: Number) -> Drawn:
        return _with(drawn, {at: balls.mul(drawn[at], factor) for at in positions})

    factor = balls.sub(ONE, balls.div(gap, balls.sub(gaps(times(fmpq(2)))[0], gap)))
    return times(factor) if balls.sign(factor) > 0 else drawn


def _linear_step(gaps: Gaps, drawn: Drawn, start: list[Number], positions: list[int]) -> Drawn:
    columns = (
        list(map(balls.sub, gaps(_with(drawn, {at: _plus(drawn[at], ONE)})), start)) for at in positions
    )
    steps = _eliminate(columns, start, lambda it: balls.order(it, ZERO) in (1, -1))
    return _with(drawn, {positions[at]: _plus(drawn[positions[at]], step) for at, step in steps.items()})


def _eliminate(
    columns: Iterator[list[Number]], gaps: list[Number], is_pivot: Callable[[Number], bool]
) -> dict[int, Number]:
    """By column, the steps that cancel the gaps. It takes only as many columns as it needs."""
    pivots: dict[int, tuple[int, list[Number]]] = {}  # by row: the column's number, and the column

    def reduced(column: list[Number]) -> list[Number]:
        for row, (_, pivot) in pivots.items():
            factor = balls.div(column[row], pivot[row])
            column = [
                factor if at == row else balls.sub(it, balls.mul(factor, pivot[at]))
                for at, it in enumerate(column)
            ]
        return column

    for number, column in enumerate(map(reduced, columns)):
        rows = [at for at, it in enumerate(column) if at not in pivots and is_pivot(it)]
        if rows:
            pivots[max(rows, key=lambda at: abs(balls.to_float(column[at])))] = number, column
        if len(pivots) == len(gaps):
            break
    solved = reduced(gaps)
    return {number: balls.neg(solved[row]) for row, (number, _) in pivots.items()}


def _rounded(number: Number) -> fmpq:
    return fmpq(*balls.to_float(number).as_integer_ratio())


def _size(gaps: list[Number]) -> float:
    return math.hypot(*map(balls.to_float, gaps))


def _newton(gaps: Gaps, drawn: Drawn, positions: list[int]) -> Solution | None:
    is_whole = type(drawn[positions[0]]) is int
    current, moved, slow = gaps(drawn), set[int](), 0

    def column(at: int) -> list[Number]:
        step = ONE if is_whole else _rounded((abs(_rounded(drawn[at])) + fmpq(1, 1000)) / 2**40)
        after = gaps(_with(drawn, {at: _plus(drawn[at], step)}))
        return [_rounded(balls.sub(new, old)) / step for new, old in zip(after, current, strict=True)]

    def stepped(steps: dict[int, Number], share: fmpq) -> Drawn:
        return _with(drawn, {at: _plus(drawn[at], _rounded(step * share)) for at, step in steps.items()})

    for _ in range(_MAX_STEPS):
        found = _eliminate(
            map(column, positions), list(map(_rounded, current)), lambda it: abs(it) > fmpq(1, 10**9)
        )
        steps = {positions[at]: step for at, step in found.items()}
        if not steps:
            return None
        drawn = _with(drawn, {at: balls.midpoint(drawn[at]) for at in steps if not is_whole})
        moved |= set(steps)
        change = max(abs(float(step)) / (abs(float(drawn[at])) + 1e-6) for at, step in steps.items())
        if change < 1e-9 and is_whole:
            return None
        if change < 1e-9 and (exact := _recognised(gaps, stepped(steps, ONE), moved)):
            return Solution(exact)
        if change < 1e-39:
            return _enclosed(gaps, drawn, list(steps))
        for share in (ONE, fmpq(1, 3), fmpq(1, 20)):
            with suppress(*_FAILURES):
                if _size(after := gaps(candidate := stepped(steps, share))) < _size(current):
                    break
        else:
            return None
        if _vanish(after) and is_whole:
            return Solution(candidate)
        if (slow := slow + (_size(after) > 0.7 * _size(current))) > 4:
            return None
        drawn, current = candidate, after
    exact = _recognised(gaps, drawn, moved)  # at a double root the steps only halve
    return Solution(exact) if exact else None


def _recognised(gaps: Gaps, drawn: Drawn, positions: set[int]) -> Drawn | None:
    values = {at: closed_form(balls.to_float(balls.as_real(drawn[at]))) for at in positions}
    if any(it is None for it in values.values()):
        return None
    with suppress(*_FAILURES):
        return exact if _vanish(gaps(exact := _with(drawn, values))) else None
    return None


def closed_form(value: float) -> Number | None:
    """A short fraction, the root of one, `e` or a multiple of π/12 that the float is close to."""

    def fraction(number: float) -> fmpq | None:
        near = Fraction(number).limit_denominator(1000)
        return fmpq(near.numerator, near.denominator) if abs(near - number) < 1e-9 else None

    if (near := fraction(value)) is not None:
        return near
    if (square := fraction(value * value)) is not None:
        return balls.sqrt(square) if value > 0 else balls.neg(balls.sqrt(square))
    return named_constant(value)


def _enclosed(gaps: Gaps, drawn: Drawn, positions: Sequence[int]) -> Solution:
    """A gap that has a value on the whole ball is continuous there, so a change of sign shows a root."""
    radii = {at: _RADIUS * (1 + abs(drawn[at]).floor()) for at in positions}
    ends = [_with(drawn, {at: drawn[at] + sign * radius for at, radius in radii.items()}) for sign in (-1, 1)]
    enclosing = _with(
        drawn, {at: balls.unknown(arb(ends[0][at]).union(arb(ends[1][at]))) for at in positions}
    )
    inside = gaps(enclosing)
    if len(inside) > 1 or len(positions) > 1 or not balls.enclosure(inside[0]).is_finite():
        return Solution(enclosing)
    return Solution(enclosing, {balls.order(gaps(end)[0], ZERO) for end in ends} == {-1, 1})
