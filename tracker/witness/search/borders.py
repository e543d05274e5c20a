"""Finding inputs that meet the premises, and the first ones that do."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from tracker.witness.search.choices import Choice, Trial
from tracker.witness.search.climb import ascend
from tracker.witness.search.trials import Care, Trials, Tried
from tracker.witness.search.values import Values, as_value, ends, simplest


def reach_premises(trials: Trials, values: Values) -> None:
    """Where chance seldom meets the premises, follows the distance to them."""
    starts = sorted(trials.seen.values(), key=lambda tried: -tried.progress)
    starts = [tried for tried in starts if not tried.valid and tried.guards]
    others = values.random.sample(starts, min(len(starts), 100))
    for start in (start for pair in zip(starts, others, strict=False) for start in pair):
        if not _solve(trials, values, start):
            with trials.phase(0.05):
                near = ascend(
                    trials.approach,
                    values,
                    trials.approach(start.trial),
                    lambda it: math.inf if it.valid else it.progress,
                )
                _solve(trials, values, trials.attempt(near.trial))


def search_near_valid(trials: Trials, values: Values) -> None:
    """Where valid inputs are rare, the best place to look for more is near those that are known."""
    valid = trials.valid
    while valid:
        tried, known = values.random.choice(valid), len(trials.seen)
        tried = trials.attempt(Trial(values.near(tried.choices), tried.trial.pin))
        if tried.valid and len(trials.seen) > known:
            valid.append(tried)


def seek_zero_divisors(trials: Trials, values: Values) -> None:
    """`x / 0 = 0` makes many a statement false."""
    valid = trials.valid
    for turn, tried in enumerate(values.random.sample(valid, min(len(valid), 12))):
        if not trials.attempt_zero_divisors(tried.trial) and turn > 1:
            return


def walk_borders(trials: Trials, values: Values) -> None:
    """Moves one choice at a time from a valid input toward an end, as far as the premises allow."""
    valid = trials.valid
    if not valid or len(valid) == len(trials.seen):
        return
    for turn in range(min(len(valid), 60)):
        tried = values.random.choice(valid) if turn else valid[0]
        positions = [at for at, choice in enumerate(tried.choices) if choice.kind != "boolean"]
        for position in values.random.sample(positions, min(len(positions), 6)):
            if position >= len(tried.choices):
                continue
            choice = tried.choices[position]
            goals = dict.fromkeys([simplest(choice.kind, choice.low, choice.high), *ends(choice)])
            found = [_last_valid(trials, tried, position, goal) for goal in goals]
            # Going on from a border leads to the corners, where several premises are tight at once.
            tried = values.random.choice(found) if turn % 2 else found[0] if not turn else tried


def _last_valid(trials: Trials, inside: Tried, position: int, goal: Any) -> Tried:
    choice, start = inside.choices[position], inside

    def at(value: Any) -> Tried:
        return _with(trials, start, position, value)

    if (outside := at(goal)).valid:
        return trials.attempt(outside.trial, Care.EDGE)
    near, far = choice.value, goal
    suggested = _suggestions(outside, choice.kind, far)
    for _ in range(80):
        suggested = [value for value in suggested if min(near, far) < value < max(near, far)]
        middle = as_value(choice, suggested.pop(0) if suggested else _between(near, far))
        if middle in (near, far):
            break
        if (tried := at(middle)).valid:
            near, inside = middle, tried
        else:
            far = middle
    if choice.kind == "float":
        nearby = [far, *(round(near, digits) for digits in (12, 6)), near + (near - goal) * 1e-6]
    else:
        nearby = [near + step * (1 if near > goal else -1) for step in range(1, 9)]
    for value in nearby:
        at(as_value(choice, value))
    return trials.attempt(inside.trial, Care.EDGE)


def _suggestions(outside: Tried, kind: str, value: Any) -> list[Any]:
    """What a premise compared that value with, and its neighbours."""
    sides = (sides for guard in outside.guards for sides in (guard, guard[::-1]))
    bounds = [other for side, other in sides if side == value and math.isfinite(other)]
    if kind == "integer":
        return [round(bound) + step for bound in bounds for step in (0, 1, -1)]
    return [bound + step * math.ulp(bound) for bound in bounds for step in (0, 1, -1)]


def _between(near: Any, far: Any) -> Any:
    """Halves the exponent while the two are of different sizes."""
    small, large = sorted((abs(near), abs(far)))
    if large > 1e4 * max(small, 1) and large < 1e309:
        return math.copysign(math.sqrt(max(small, 1)) * math.sqrt(large), max(near, far, key=abs))
    return (near + far) // 2 if isinstance(near, int) else near / 2 + far / 2


def along_secant(choice: Choice, gap: float, gap_at: Callable[[Any], float | None], steps: int) -> bool:
    """Moves one choice towards a 0 of the gap, in floats. Tells whether `gap_at` ended that with None."""
    before = choice.value
    step = min(max(abs(before), 1), choice.high - choice.low) / 16 if choice.kind == "float" else 1
    value = as_value(choice, before + step if before + step <= choice.high else before - step)
    for _ in range(steps):
        if (latest := gap_at(value)) is None:
            return True
        root = value - latest * (value - before) / (latest - gap) if latest != gap else math.nan
        if not math.isfinite(root):
            break
        before, gap, value = value, latest, as_value(choice, root)
    return False


def _solve(trials: Trials, values: Values, tried: Tried) -> bool:
    """Makes the sides of the failing comparison equal, by moving one choice."""
    if tried.valid or not tried.guards:
        return tried.valid

    def gap_at(position: int, value: Any) -> float | None:
        # A root such as 0.3 is met only if the rounding errors of the steps are dropped.
        moved = _with(trials, tried, position, float(f"{value:.12g}") if type(value) is float else value)
        return None if moved.valid else _shortfall(moved)

    positions = [at for at, choice in enumerate(tried.choices) if choice.kind != "boolean"]
    return any(
        along_secant(tried.choices[at], _shortfall(tried), partial(gap_at, at), 8)
        for at in values.random.sample(positions, min(len(positions), 3))
    )


def _shortfall(tried: Tried) -> float:
    return tried.guards[-1][0] - tried.guards[-1][1] if tried.guards else math.nan


def _with(trials: Trials, tried: Tried, position: int, value: Any) -> Tried:
    plan = tried.trial.plan
    return trials.attempt(Trial((*plan[:position], value, *plan[position + 1 :]), tried.trial.pin), Care.TIES)
