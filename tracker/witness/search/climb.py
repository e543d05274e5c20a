"""Climbing toward the inputs where an inequality is tightest, and past them if it is false."""

import math
from collections.abc import Callable, Iterator
from itertools import cycle, zip_longest
from typing import Any

from tracker.witness.search.choices import Choice, Trial
from tracker.witness.search.trials import Care, ClaimId, Trials, Tried
from tracker.witness.search.values import Values, as_value

Attempt = Callable[[Trial], Tried]
Score = Callable[[Tried], float]

_MAX_SIMPLEX = 8


def climb_claims(trials: Trials, values: Values) -> None:
    sites = [site for site, relation in trials.relations.items() if relation != "="]
    valid = trials.valid
    streams = [_starts(valid, values, site, measure) for measure in (0, 1) for site in sites[:20]]
    for start, score in filter(None, (it for turn in zip_longest(*streams) for it in turn)):
        with trials.phase(0.12):
            best = ascend(lambda trial: trials.attempt(trial, Care.CLIMBING), values, start, score)
            trials.attempt(best.trial, Care.EDGE)


def confirm_best(trials: Trials) -> None:
    """Rounding can make an input look tighter than it is, so only a precise run sets a record."""
    if trials.dropped is not None:
        return
    valid = trials.valid
    with trials.phase(0.1, at_least=2 * min(len(trials.relations), 10)):
        ranked = [_ranked(valid, _score(site, 0))[:4] for site in trials.relations]
        for tried in filter(None, (it for turn in zip_longest(*ranked) for it in turn)):
            trials.attempt(tried.trial, Care.PRECISE)


def ascend(attempt: Attempt, values: Values, start: Tried, score: Score) -> Tried:
    """Stops at a tie, whose score is 0."""
    best = _by_coordinates(attempt, values, start, score)
    reals = [
        at for at, choice in enumerate(best.choices) if choice.kind == "float" and choice.low < choice.high
    ]
    if 2 <= len(reals) <= _MAX_SIMPLEX and score(best) not in (0, math.inf):
        best = _by_simplex(attempt, best, score, reals)
    return best


def _score(site: ClaimId, measure: int) -> Score:
    """The relative gap says nothing where a side is 0, and the absolute one drifts to where both are."""
    return lambda tried: tried.scores[site][measure] if site in tried.scores else -math.inf


def _ranked(valid: list[Tried], score: Score) -> list[Tried]:
    return sorted((tried for tried in valid if score(tried) > -math.inf), key=score, reverse=True)


def _starts(valid: list[Tried], values: Values, site: ClaimId, measure: int) -> Iterator[tuple[Tried, Score]]:
    """The best inputs often crowd around one harmless tie, so two starts in three lie further down."""
    score = _score(site, measure)
    ranked = [tried for tried in _ranked(valid, score) if score(tried) < 0]
    if not ranked or score(ranked[0]) == score(ranked[-1]):
        return
    for share in cycle((0, 0.1, 1)):
        if not ranked:
            return
        yield ranked.pop(int(len(ranked) * share * values.random.random())), score


def _first_step(choice: Choice) -> float:
    step = min((choice.high - choice.low) / 8, max(abs(choice.value), 1) / 4)
    return float(step if choice.kind == "float" else max(step, 1))


def _moved(attempt: Attempt, tried: Tried, moves: dict[int, Any]) -> Tried:
    plan = list(tried.trial.plan)
    for position, value in moves.items():
        plan[position] = as_value(tried.choices[position], value)
    return attempt(Trial(tuple(plan), tried.trial.pin))


def _by_coordinates(attempt: Attempt, values: Values, best: Tried, score: Score) -> Tried:
    """Each choice has its own step, which grows with success. A round is then repeated as one move."""
    steps = {
        at: _first_step(it) for at, it in enumerate(best.choices) if it.kind != "boolean" and it.low < it.high
    }
    reach = {at: max(values.reach, abs(best.choices[at].value)) for at in steps}
    for _ in range(24 if len(steps) > 1 else 80):
        before = best
        for position in values.random.sample(list(steps), len(steps)):
            if score(best) in (0, math.inf):
                return best
            if position >= len(best.choices) or best.choices[position].kind != before.choices[position].kind:
                continue
            choice, step = best.choices[position], steps[position]
            for signed in (step, -step):
                value = choice.value + (signed if choice.kind == "float" else round(signed))
                if (
                    choice.high - choice.low == math.inf
                    and choice.kind == "integer"
                    and abs(value) > reach[position]
                ):
                    continue
                if score(tried := _moved(attempt, best, {position: value})) > score(best):
                    best, steps[position] = tried, min(2 * abs(signed), 1e300) * math.copysign(1, signed)
                    break
            else:
                steps[position] = step / 4
                if abs(step) <= (math.ulp(choice.value) if choice.kind == "float" else 1):
                    del steps[position]
                elif choice.kind == "integer" and abs(step) < 4:
                    steps[position] = 1
        if not steps or len(best.choices) != len(before.choices):
            steps = {at: step for at, step in steps.items() if at < len(best.choices)}
            continue
        pairs = enumerate(zip(before.choices, best.choices, strict=True))
        moves = {
            at: 2 * new.value - old.value for at, (old, new) in pairs if new.kind == "float" and old != new
        }
        if len(moves) > 1 and score(tried := _moved(attempt, best, moves)) > score(best):
            best = tried
    return best


def _by_simplex(attempt: Attempt, start: Tried, score: Score, positions: list[int]) -> Tried:
    """Nelder and Mead's method, which follows a narrow valley that runs along no axis."""

    def vertex(point: list[float]) -> tuple[float, list[float], Tried]:
        point = [
            as_value(start.choices[at], x if x == x else 0) for at, x in zip(positions, point, strict=True)
        ]
        tried = _moved(attempt, start, dict(zip(positions, point, strict=True)))
        return score(tried), point, tried

    def toward(origin: list[float], target: list[float], share: float) -> tuple[float, list[float], Tried]:
        return vertex([a + share * (b - a) for a, b in zip(origin, target, strict=True)])

    origin = [start.choices[at].value for at in positions]
    simplex = [vertex(origin)]
    for index, at in enumerate(positions):
        choice, point = start.choices[at], list(origin)
        step = _first_step(choice) / 4
        point[index] += step if choice.value + step <= choice.high else -step
        simplex.append(vertex(point))
    for _ in range(120 * len(positions)):
        simplex.sort(key=lambda it: -it[0])
        best, second_worst, worst = simplex[0], simplex[-2], simplex[-1]
        if best[0] in (0, math.inf) or best[0] - worst[0] <= 1e-6 * abs(best[0]):
            break
        centre = [
            sum(column) / len(positions) for column in zip(*(it[1] for it in simplex[:-1]), strict=True)
        ]
        reflected = toward(centre, worst[1], -1)
        if reflected[0] > best[0]:
            simplex[-1] = max(reflected, toward(centre, worst[1], -2), key=lambda it: it[0])
        elif reflected[0] > second_worst[0]:
            simplex[-1] = reflected
        elif (contracted := toward(centre, worst[1], 0.5))[0] > worst[0]:
            simplex[-1] = contracted
        else:
            simplex[1:] = [toward(best[1], it[1], 0.5) for it in simplex[1:]]
    return max(simplex, key=lambda it: it[0])[2]
