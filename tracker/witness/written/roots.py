"""Putting an input exactly on a border, which chance never does.

`a * b * c == 1` needs this to be met at all, `x >= e` to be tried where it is tight,
and `div(1, x * x - 2)` to be tried where it is 0.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from flint import arb

from tracker.witness import arith
from tracker.witness.numbers.real import MOST_DIGITS, Real, Undecided, exactly, lift, make, precision
from tracker.witness.search.choices import Choice
from tracker.witness.written.claims import Run
from tracker.witness.written.measures import to_float
from tracker.witness.written.subject import Call

Sides = Callable[[Run], tuple[Any, Any]]  # of one border, which is where they are equal

_MAX_STEPS = 20
_MAX_TRIES = 3
_MAX_GUARDS = 50
_NEAR = 1e-14  # relative: as near as floats come to a border
_RESIDUE = 1e-18  # a smaller divisor is no rounded 0, but simply small
# Ways to turn a number into one that may be a small fraction, and back.
_FORMS: list[tuple[Callable[[float], float], Callable[[Any], Any]]] = [
    (lambda x: x, lambda q: q),
    (lambda x: x * abs(x), lambda q: arith.sign(q) * arith.sqrt(abs(q))),
    (lambda x: x / math.pi, lambda q: q * arith.pi),
    (lambda x: math.exp(min(x, 9)), arith.log),
    (lambda x: math.log(abs(x)), arith.exp),
]


def guard(position: int) -> Sides:
    return lambda run: run.guards[position] if position < len(run.guards) else (math.nan, 0)


def divisor(position: int) -> Sides:
    return lambda run: (run.divisors[position] if position < len(run.divisors) else math.nan, 0)


def plan_on_border(call: Call, sides: Sides, run_plan: Callable[[list[Any]], Call]) -> list[Any] | None:
    """Moves one real choice as near to the border as floats can, by the secant method."""
    for position in [] if _is_near(call, sides) else _reals(call):
        plan, choice = list(call.trial.plan), call.choices[position]
        before, gap_before = choice.value, _gap(call, sides)
        step = min(max(abs(before), 1), choice.high - choice.low) / 16
        value = before + step if before + step <= choice.high else before - step
        for _ in range(_MAX_STEPS):
            plan[position] = value
            moved = run_plan(plan)
            if _is_near(moved, sides):
                return plan
            gap = _gap(moved, sides)
            root = value - gap * (value - before) / (gap - gap_before) if gap != gap_before else math.nan
            if not math.isfinite(root):
                break
            before, gap_before, value = value, gap, min(max(root, choice.low), choice.high)
    return None


def exact_border(call: Call, run_with: Callable[[dict[int, Real]], Call]) -> dict[int, Real] | None:
    """For a precise call that is a rounding away from a border: the value of a choice that puts it there."""
    borders = [guard(at) for at in range(min(len(call.run.guards), _MAX_GUARDS))]
    borders += [divisor(at) for at, it in enumerate(call.run.divisors) if abs(to_float(it)) > _RESIDUE]

    def gap_at(sides: Sides, position: int, value: Real) -> Any:
        return _precise_gap(run_with({position: value}), sides)

    with precision(MOST_DIGITS), suppress(Undecided):
        sides = next((it for it in borders if _is_near(call, it) and _precise_gap(call, it)), None)
        for position in _reals(call):
            if sides and (root := _precise_root(call.choices[position], partial(gap_at, sides, position))):
                return {position: root}
    return None


def closed_forms(call: Call) -> dict[int, Real] | None:
    """A climb only nears the 1/3 or e at which a strict inequality may be an equality."""
    found = {}
    with precision(MOST_DIGITS):
        for position, choice in enumerate(call.choices):
            if (
                choice.kind == "float"
                and choice.low < choice.value < choice.high
                and 1e-3 < abs(choice.value) < 1e3
            ):
                value = _closed_form(choice.value)
                if value is None:
                    return None
                if value != exactly(choice.value) and exactly(choice.low) < value < exactly(choice.high):
                    found[position] = value
    return found or None


def _closed_form(value: float) -> Any:
    for forward, back in _FORMS:
        fraction = Fraction(forward(value)).limit_denominator(100)
        if (
            abs(fraction - forward(value)) < 1e-6
            and abs(to_float(exact := back(lift(fraction))) / value - 1) < 1e-6
        ):
            return exact
    return None


def _precise_root(choice: Choice, gap_at: Callable[[Real], Any]) -> Real | None:
    """The secant method. It is exact in one step for a border that is linear in the choice."""
    if not (choice.value and choice.low < choice.value < choice.high):
        return None
    start = exactly(choice.value)
    before, value = start, start * (1 + lift(10) ** -20)
    gap_before = gap_at(before)
    for step in range(_MAX_STEPS):
        gap = gap_at(value)
        if gap is None or gap_before is None:
            return None
        if not gap:
            return value  # type: ignore[no-any-return]
        if not abs(gap - gap_before) > abs(gap) * lift(10) ** -9:
            return None
        root = value - gap * (value - before) / (gap - gap_before)
        if not (
            abs(root - start) < abs(start) * lift(10) ** -11
            and exactly(choice.low) < root < exactly(choice.high)
        ):
            return None
        if step:
            # With this radius, the premise is a tie once the root is closer than the precision can show.
            root = make(arb(root.value).mid() * arb(1, arb(10) ** (100 - MOST_DIGITS)))
        before, gap_before, value = value, gap, root
    return None


def _reals(call: Call) -> list[int]:
    """The last ones first, as one would solve by hand."""
    positions = [at for at, it in enumerate(call.choices) if it.kind == "float" and it.low < it.high]
    return positions[::-1][:_MAX_TRIES]


def _gap(call: Call, sides: Sides) -> float:
    lhs, rhs = sides(call.run)
    return to_float(lhs) - to_float(rhs)


def _is_near(call: Call, sides: Sides) -> bool:
    gap = abs(_gap(call, sides))
    return gap < math.inf and gap <= _NEAR * (min(abs(to_float(side)) for side in sides(call.run)) or 1)


def _precise_gap(call: Call, sides: Sides) -> Any:
    lhs, rhs = sides(call.run)
    gap = lift(lhs) - rhs if isinstance(lhs, Real) or isinstance(rhs, Real) else None
    return gap if isinstance(gap, Real) else None
