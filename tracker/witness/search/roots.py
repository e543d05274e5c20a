"""Putting an input exactly on the border of a premise, which chance never does.

`a * b * c == 1` needs this to be met at all, and `x >= e` to be tried at the one point where it is tight.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from flint import arb

from tracker.witness.precise.real import MOST_DIGITS, Real, Undecided, exactly, lift, make, precision
from tracker.witness.search.measures import to_float
from tracker.witness.search.strategies import Choice
from tracker.witness.search.subject import Call

_MAX_STEPS = 20
_MAX_TRIES = 3
_NEAR = 1e-14  # relative: as near as floats come to a border


def plan_on_equality(call: Call, run_plan: Callable[[list[Any]], Call]) -> list[Any] | None:
    """Moves one real choice so that the equality which excluded the call holds, as nearly as floats can."""
    guard = len(call.run.guards) - 1
    if not (call.excluded and call.run.ended_on_equality and guard >= 0) or _is_near(call, guard):
        return None
    for position in _reals(call):
        plan, choice = list(call.trial.plan), call.choices[position]
        before, gap_before = choice.value, _gap(call, guard)
        step = min(max(abs(before), 1), choice.high - choice.low) / 16
        value = before + step if before + step <= choice.high else before - step
        for _ in range(_MAX_STEPS):
            plan[position] = value
            moved = run_plan(plan)
            if _is_near(moved, guard):
                return plan
            gap = _gap(moved, guard)
            root = value - gap * (value - before) / (gap - gap_before) if gap != gap_before else math.nan
            if not math.isfinite(root):
                break
            before, gap_before, value = value, gap, min(max(root, choice.low), choice.high)
    return None


def exact_border(call: Call, run_with: Callable[[dict[int, Real]], Call]) -> dict[int, Real] | None:
    """For a precise call that is a rounding away from a border: the value of a choice that puts it there."""
    with precision(MOST_DIGITS):
        try:
            guards = range(len(call.run.guards))[:50]
            guard = next((it for it in guards if _is_near(call, it) and _precise_gap(call, it)), None)
            if guard is None:
                return None

            def gap_at(position: int, value: Real) -> Any:
                return _precise_gap(run_with({position: value}), guard)

            for position in _reals(call):
                if root := _precise_root(call.choices[position], partial(gap_at, position)):
                    return {position: root}
        except Undecided:
            pass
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
            # A ball, so that the premise ends in a tie once the rest of the way is too short to see.
            root = make(arb(root.value).mid() * arb(1, arb(10) ** (100 - MOST_DIGITS)))
        before, gap_before, value = value, gap, root
    return None


def _reals(call: Call) -> list[int]:
    """The last ones first, as one would solve by hand."""
    positions = [at for at, it in enumerate(call.choices) if it.kind == "float" and it.low < it.high]
    return positions[::-1][:_MAX_TRIES]


def _gap(call: Call, guard: int) -> float:
    lhs, rhs = call.run.guards[guard] if guard < len(call.run.guards) else (math.nan, 0)
    return to_float(lhs) - to_float(rhs)


def _is_near(call: Call, guard: int) -> bool:
    gap = abs(_gap(call, guard))
    return gap < math.inf and gap <= _NEAR * (
        min(abs(to_float(side)) for side in call.run.guards[guard]) or 1
    )


def _precise_gap(call: Call, guard: int) -> Any:
    sides = call.run.guards[guard] if guard < len(call.run.guards) else (None, None)
    return lift(sides[0]) - sides[1] if any(isinstance(side, Real) for side in sides) else None
