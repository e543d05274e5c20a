"""Making a counterexample short and round."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from tracker.witness.search.choices import Choice, Trial
from tracker.witness.search.trials import Care, Failure, Trials
from tracker.witness.search.values import as_value, simplest, smallest

_MAX_COUNT, _MAX_COUNTS = 32, 4  # which choices may be lengths, and how many of them are tried


def shrink(trials: Trials, failure: Failure) -> Failure:
    shrinker = _Shrinker(trials, failure)
    with trials.phase(1, at_least=10):
        before = None
        while before is not shrinker.best:
            before = shrinker.best
            shrinker.delete()
            shrinker.simplify()
            shrinker.delete_integers()
    return shrinker.best


class _Shrinker:
    def __init__(self, trials: Trials, failure: Failure) -> None:
        self.trials = trials
        self.best = failure

    @property
    def choices(self) -> list[Choice]:
        return self.best.choices

    def consider(self, plan: Sequence[Any]) -> bool:
        if tuple(plan) == self.best.trial.plan:
            return False
        try:
            self.trials.attempt(Trial(tuple(plan), self.best.trial.pin), Care.TIES)
        except Failure as found:
            alike = (found.kind, found.cause) == (self.best.kind, self.best.cause)
            if alike and _weight(found.choices) < _weight(self.choices):
                self.best = found
                return True
        return False

    def delete(self) -> None:
        """Drops entries. In a list each follows a true boolean; a vector's length is an earlier integer."""
        for position in reversed(range(len(self.choices))):
            plan = list(self.best.trial.plan)
            if position >= len(plan):
                continue
            if plan[position] is True:
                any(self.consider(plan[:position] + plan[position + length :]) for length in (2, 3, 4, 1))
                continue
            counts = [
                at
                for at, it in enumerate(self.choices[:position])
                if it.kind == "integer" and it.low < it.value
            ]
            for at in counts[-1:] if self.choices[position].kind == "float" else ():
                self.consider([*plan[:at], plan[at] - 1, *plan[at + 1 : position], *plan[position + 1 :]])

    def delete_integers(self) -> None:
        """Each alone, or as an entry that an earlier integer counts."""
        for position in reversed(range(len(self.choices))):
            plan = list(self.best.trial.plan)
            if position >= len(plan) or self.choices[position].kind != "integer":
                continue
            counts = [
                at
                for at, choice in enumerate(self.choices[:position])
                if choice.kind == "integer"
                and choice.high <= _MAX_COUNT
                and position <= at + 2 * choice.value
            ]
            shorter = plan[:position] + plan[position + 1 :]
            plans = ([*shorter[:at], plan[at] - 1, *shorter[at + 1 :]] for at in counts[:_MAX_COUNTS])
            if counts and not any(map(self.consider, plans)):
                self.consider(shorter)

    def simplify(self) -> None:
        position = 0
        while position < len(self.choices):
            choice = self.choices[position]
            twins = [at for at, it in enumerate(self.choices) if it[:2] == choice[:2]]
            for group in [twins, [position]] if twins[0] == position and len(twins) > 1 else [[position]]:
                if not any(self._set(group, value) for value in _simpler(choice)):
                    self._bisect(group, choice)
                if position >= len(self.choices) or self.choices[position] != choice:
                    break
            position += 1

    def _set(self, positions: list[int], value: Any) -> bool:
        return self.consider([value if at in positions else it for at, it in enumerate(self.best.trial.plan)])

    def _bisect(self, positions: list[int], choice: Choice) -> None:
        if (
            choice.kind == "boolean"
            or choice.value != int(choice.value)
            or (choice.kind == "float" and abs(choice.value) > 1e6)
        ):
            return
        good, bad = int(choice.value), int(simplest(choice.kind, choice.low, choice.high))
        while abs(good - bad) > 1:
            middle = (good + bad) // 2
            good, bad = (middle, bad) if self._set(positions, as_value(choice, middle)) else (good, middle)
        if choice.kind == "integer":
            # Bisection misses failures that occur only at every second, or every tenth, number.
            any(self._set(positions, good - step * (1 if good > bad else -1)) for step in range(2, 13))


def _simpler(choice: Choice) -> Iterator[Any]:
    """Simplest first."""
    value = choice.value
    candidates = [
        simplest(choice.kind, choice.low, choice.high),
        *smallest(choice, 3 if choice.kind == "float" else 24),
    ]
    if choice.kind == "float" and value:
        exponent = math.floor(math.log10(abs(value)))
        powers = (*range(1, 4), *(exponent * share // 8 for share in (1, 2, 4, 6, 7, 8)), -1, -2, -3)
        candidates += [0.5, -value, *(math.copysign(float(f"1e{power}"), value) for power in powers)]
        for digits in range(15):
            nearest, unit = float(f"{value:.{digits}e}"), float(f"1e{exponent - digits}")
            candidates += [nearest, *(float(f"{nearest + sign * unit:.{digits}e}") for sign in (-1, 1))]
    inside = {as_value(choice, it) for it in candidates if choice.low <= it <= choice.high}
    lighter = (choice._replace(value=it) for it in inside)
    return (
        it.value for it in sorted(lighter, key=_choice_weight) if _choice_weight(it) < _choice_weight(choice)
    )


def _choice_weight(choice: Choice) -> tuple[Any, ...]:
    value = choice.value
    if value == simplest(choice.kind, choice.low, choice.high):
        return (0,)
    if choice.kind != "float":
        return (1, 0, abs(value), value < 0)
    mantissa, _, exponent = f"{abs(value):.16e}".partition("e")
    digits = len(repr(abs(value)).partition("e")[0].replace(".", "").strip("0"))
    return (digits + (int(exponent) < 0), abs(int(exponent)), mantissa, value < 0)


def _weight(choices: list[Choice]) -> tuple[int, list[tuple[Any, ...]]]:
    return len(choices), [(choice.kind, *_choice_weight(choice)) for choice in choices]
