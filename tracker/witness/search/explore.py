"""The order of a search: pinned cases, edges, random inputs, all of a small domain, borders, climbing."""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import islice, product, zip_longest
from typing import Any

from tracker.witness.search import borders, climb
from tracker.witness.search.choices import Choice, Trial
from tracker.witness.search.trials import Care, Failure, Trials, Tried
from tracker.witness.search.values import Values, as_value, ends, highest, lowest, simplest, size, smallest

_LISTING_BUDGETS = {True: 16, False: 4}  # by whether the witness gave only ranges and lists
_MAX_POSITIONS = 24
_SURE_EDGES = 16
_FEW_VALID = 20


def explore(trials: Trials, starts: Sequence[Tried] = ()) -> bool:
    """Raises `Failure`, or tells whether every input was tried. `starts` are tried first."""
    values = Values(trials.literals, seed=0 if trials.dropped is None else 1)
    _pinned(trials, values)
    if trials.only_pinned:
        return False
    with trials.phase(0.2, at_least=3):
        for start in starts:
            trials.attempt(start.trial)
    main = trials.dropped is None
    with trials.phase(math.inf):
        first = trials.attempt(Trial(), Care.PRECISE if main else Care.USUAL)
    with trials.phase(0.25, at_least=24 if main else 4):
        for turn, (plan, filler) in enumerate(_edges(first.choices, values)):
            care = Care.USUAL if not main else Care.EDGE if turn < _SURE_EDGES else Care.TIES
            trials.attempt(Trial(tuple(plan)), care, filler)
    with trials.phase(0.25, at_least=24 if main else 4):
        _at_random(trials, values)
    if _is_listable(trials) and _list_all(trials):
        climb.confirm_best(trials)
        return True
    if len(trials.valid) < _FEW_VALID:
        with trials.phase(0.3 if trials.valid else 0.8):
            borders.reach_premises(trials, values)
    if len(trials.valid) < len(trials.seen) / 10:
        with trials.phase(0.1):
            borders.search_near_valid(trials, values)
    with trials.phase(0.05):
        borders.seek_zero_divisors(trials, values)
    with trials.phase(0.15, at_least=12 if main else 0):
        borders.walk_borders(trials, values)
    with trials.phase(0.4):
        climb.climb_claims(trials, values)
    with trials.phase(1 - trials.work / trials.budget):
        _at_random(trials, values)
    with trials.phase(0.1, at_least=4 if main else 0):
        _go_far(trials, values)
    if 0 < len(first.choices) <= 5 and all(choice.kind == "integer" for choice in first.choices):
        with trials.phase(1):
            count_up(trials, first.choices)
    climb.confirm_best(trials)
    return False


def _pinned(trials: Trials, values: Values) -> None:
    for pin in range(trials.pins):
        if trials.attempt(Trial((), pin), Care.PRECISE).choices:
            with trials.phase(0.5 if trials.only_pinned else 0.05, at_least=2):
                _at_random(trials, values, pin)


def _edges(choices: list[Choice], values: Values) -> Iterator[tuple[Sequence[Any], Any]]:
    """Small inputs come before large ones, which may be slow."""
    small = [smallest(choice, 3) for choice in choices[:_MAX_POSITIONS]]
    for plan in islice(_by_size(small), 8):
        yield plan, simplest
    yield (), lowest
    yield (), highest
    corners = [ends(choice) or [None] for choice in choices[:_MAX_POSITIONS]]
    side = max(2, round(600 ** (1 / max(len(choices), 1))))
    boxes = [smallest(choice, side) for choice in choices[:_MAX_POSITIONS]]
    streams = (
        ((plan, values.filler()) for plan in _one_at_a_time(choices, values)),
        ((plan, simplest) for plan in islice(_by_size(boxes), 700)),
        ((plan, values.filler()) for plan in islice(product(*corners), 128)),
        (
            (plan, values.filler())
            for plan in islice(_by_size([values.edges(it) for it in choices[:6]]), 1000)
        ),
        ((plan, values.filler()) for plan in _diagonal(choices, values)),
    )
    for turn in zip_longest(*streams):
        yield from filter(None, turn)


def _by_size(options: list[list[Any]]) -> Iterator[tuple[Any, ...]]:
    """Their product, the first of each list before the later ones of any."""
    options = [some or [None] for some in options]
    for last in range(max(map(len, options), default=0)):
        for position, some in enumerate(options):
            if last < len(some):
                before = (it[:last] for it in options[:position])
                yield from product(*before, [some[last]], *(it[: last + 1] for it in options[position + 1 :]))


def _one_at_a_time(choices: list[Choice], values: Values) -> Iterator[list[Any]]:
    columns = [
        list(dict.fromkeys([*values.edges(choice)[:8], *smallest(choice, 8), *values.edges(choice)]))
        + (smallest(choice, 300) if choice.kind == "integer" and len(choices) > 1 else [])
        for choice in choices[:_MAX_POSITIONS]
    ]
    for row in zip_longest(*columns):
        yield from ([*[None] * position, value] for position, value in enumerate(row) if value is not None)


def _diagonal(choices: list[Choice], values: Values) -> Iterator[list[Any]]:
    for kind in ("float", "integer"):
        alike = [choice for choice in choices if choice.kind == kind]
        for value in values.edges(alike[0]) if len(alike) > 1 else ():
            yield [value if choice.kind == kind else None for choice in choices]


def _at_random(trials: Trials, values: Values, pin: int | None = None) -> None:
    repeats = 0
    while repeats < 30:
        known = len(trials.seen)
        trials.attempt(Trial((), pin), Care.USUAL, values.filler())
        repeats = repeats + 1 if len(trials.seen) == known else 0


def _is_listable(trials: Trials) -> bool:
    drawn = [tried for tried in trials.seen.values() if tried.trial.pin is None]
    most = max(math.prod(float(size(choice)) for choice in tried.choices) for tried in drawn)
    if trials.dropped is not None:
        return most * trials.work / len(trials.seen) <= 4 * trials.budget
    budgets = _LISTING_BUDGETS[trials.listed]
    return most <= trials.always_listed or most * trials.input_cost <= budgets * trials.budget


def _list_all(trials: Trials) -> bool:
    """Counts through the choices like an odometer. Later choices may depend on earlier ones."""
    plan: list[Any] = []
    with trials.phase(
        4 if trials.dropped is not None else 40, at_least=0 if trials.dropped else trials.always_listed
    ):
        while True:
            choices = trials.attempt(Trial(tuple(plan)), Care.LISTING, lowest).choices
            if any(size(choice) == math.inf for choice in choices):
                return False
            turning = [position for position, choice in enumerate(choices) if choice.value < choice.high]
            if not turning:
                return True
            plan = [choice.value for choice in choices[: turning[-1] + 1]]
            plan[-1] = True if plan[-1] is False else plan[-1] + 1
    return False


def among_simplest(trials: Trials) -> None:
    """Random inputs of only 0, ±1 and a half, for when there are too many choices to list these."""
    pick = random.Random(len(trials.seen)).choice

    def fill(kind: Any, low: Any, high: Any, odds: float) -> Any:
        choice = Choice(kind, None, low, high)
        return as_value(choice, pick((0, 0, 0, 1, 1, -1, -1, 0.5)) + simplest(kind, low, high))

    for _ in range(200):
        trials.attempt(Trial(), Care.USUAL, fill)


def count_up(trials: Trials, choices: list[Choice]) -> None:
    side = round((trials.budget / 10) ** (1 / len(choices)))
    for plan in _by_size([smallest(choice, min(side, 10**6)) for choice in choices]):
        trials.attempt(Trial(plan), Care.LISTING)


def _go_far(trials: Trials, values: Values) -> None:
    """An endless range of integers is followed for as long as the witness stays quick and does not raise."""
    for base in trials.valid[-1:]:
        for position, choice in enumerate(base.choices[:_MAX_POSITIONS]):
            for sign in (sign for sign, end in ((1, choice.high), (-1, choice.low)) if abs(end) == math.inf):
                plan, distance = list(base.trial.plan), values.reach
                while distance < 1e30:
                    plan[position], work = sign * distance, trials.work
                    try:
                        tried = trials.attempt(Trial(tuple(plan), base.trial.pin), Care.CLIMBING)
                    except Failure as failure:
                        if failure.kind == "failed":
                            raise
                        break
                    if trials.work - work > 3000 or not trials.is_light(tried.trial):
                        break
                    distance *= 10
