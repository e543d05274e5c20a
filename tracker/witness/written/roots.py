"""Putting an input exactly on a border, which chance never does.

`a * b * c == 1` needs this to be met at all, `x >= e` to be tried where it is tight,
and `div(1, x * x - 2)` to be tried where it is 0.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from tracker.witness.numbers.balls import Number
from tracker.witness.numbers.meter import NoValue
from tracker.witness.numbers.real import MOST_DIGITS, Real, Undecided, exactly, lift, make, precision, state
from tracker.witness.search.borders import along_secant
from tracker.witness.search.choices import Choice
from tracker.witness.search.solving import Solver, closed_form
from tracker.witness.written.claims import Run
from tracker.witness.written.measures import to_float
from tracker.witness.written.subject import Call

Sides = Callable[[Run], tuple[Any, Any]]  # of one border, which is where they are equal

_MAX_STEPS = 20
_MAX_TRIES = 3
_MAX_GUARDS = 50
_NEAR = 1e-14  # relative: as near as floats come to a border
_RESIDUE = 1e-18  # a smaller divisor is no rounded 0, but simply small
# A root that is enclosed so tightly makes its premise a tie at the last precision.
_ROOT_BITS = 2700


def guard(position: int) -> Sides:
    return lambda run: run.guards[position] if position < len(run.guards) else (math.nan, 0)


def divisor(position: int) -> Sides:
    return lambda run: (run.divisors[position] if position < len(run.divisors) else math.nan, 0)


def plan_on_border(call: Call, sides: Sides, run_plan: Callable[[list[Any]], Call]) -> list[Any] | None:
    """Moves one real choice as near to the border as floats can."""

    def gap_at(plan: list[Any], position: int, value: float) -> float | None:
        plan[position] = value
        return None if _is_near(moved := run_plan(plan), sides) else _gap(moved, sides)

    for position in [] if _is_near(call, sides) else _reals(call):
        plan = list(call.trial.plan)
        if along_secant(
            call.choices[position], _gap(call, sides), partial(gap_at, plan, position), _MAX_STEPS
        ):
            return plan
    return None


def exact_border(call: Call, run_with: Callable[[dict[int, Real]], Call]) -> dict[int, Real] | None:
    """For a precise call that is a rounding away from a border: the value of a choice that puts it there."""
    borders = [guard(at) for at in range(min(len(call.run.guards), _MAX_GUARDS))]
    borders += [divisor(at) for at, it in enumerate(call.run.divisors) if abs(to_float(it)) > _RESIDUE]

    def gaps(sides: Sides, position: int, values: list[Number]) -> list[Number]:
        if (gap := _precise_gap(run_with({position: make(values[0])}), sides)) is None:
            raise NoValue
        return [gap.value]

    with precision(MOST_DIGITS), suppress(Undecided, NoValue):
        sides = next((it for it in borders if _is_near(call, it) and _precise_gap(call, it)), None)
        for position in _reals(call):
            if sides and (root := _precise_root(call.choices[position], partial(gaps, sides, position))):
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
                if (form := closed_form(state, choice.value, 1e-6)) is None:
                    return None
                value = make(form)
                if value != exactly(choice.value) and exactly(choice.low) < value < exactly(choice.high):
                    found[position] = value
    return found or None


def _precise_root(choice: Choice, gaps: Callable[[list[Number]], list[Number]]) -> Real | None:
    """One that differs from the choice by no more than rounding could."""
    if not (choice.value and choice.low < choice.value < choice.high):
        return None
    start = exactly(choice.value)
    root = make(Solver(state, gaps, _ROOT_BITS).refine([start.value], 0).values[0])
    is_near = 0 < abs(root - start) < abs(start) * lift(10) ** -11
    return root if is_near and exactly(choice.low) < root < exactly(choice.high) else None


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
