"""Which values of one choice are worth trying: the simplest, those at the edges, and random ones."""

import math
import random
from collections.abc import Sequence
from typing import Any

from tracker.witness.search.choices import LARGEST, Choice, Filler

_ROUND = (0, 1, -1, 2, 0.5, -2, 3, -0.5, 10, math.e, math.pi, 0.1, 4, 0.25, -10)
_REACH = 10_000  # how far integers go in an endless range, unless the source names a larger number


def simplest(kind: str, low: Any, high: Any, odds: float = 0.5) -> Any:
    """The value nearest 0."""
    value = low if low > 0 else high if high < 0 else 0
    return value if kind == "integer" else float(value) if kind == "float" else False


def lowest(kind: str, low: Any, high: Any, odds: float = 0.5) -> Any:
    return low if low > -math.inf else simplest(kind, low, high)


def highest(kind: str, low: Any, high: Any, odds: float = 0.5) -> Any:
    """Booleans stay false: a list grows for as long as they are true, and would never end."""
    return high if high < math.inf and kind != "boolean" else simplest(kind, low, high)


def size(choice: Choice) -> float:
    if choice.kind == "float" and choice.low < choice.high:
        return math.inf
    return choice.high - choice.low + 1 if choice.high - choice.low < LARGEST else math.inf


def as_value(choice: Choice, number: Any) -> Any:
    """The nearest value of the choice's type and range."""
    number = min(max(number, choice.low, -LARGEST), choice.high, LARGEST)
    return (
        float(number)
        if choice.kind == "float"
        else round(number)
        if choice.kind == "integer"
        else number > 0.5
    )


def smallest(choice: Choice, count: int) -> list[Any]:
    """Whole numbers, outward from the simplest."""
    origin = math.ceil(simplest(choice.kind, choice.low, choice.high))
    numbers = (origin + sign * step for step in range(count) for sign in (1, -1))
    return _within(choice, numbers)[:count]


def ends(choice: Choice) -> list[Any]:
    return _within(choice, [end for end in (choice.low, choice.high) if abs(end) != math.inf])


class Values:
    def __init__(self, literals: Sequence[float], seed: int) -> None:
        self.literals = literals
        self.random = random.Random(seed)
        self.reach = max([_REACH, *(10 * int(number) for number in literals[:12] if number < 1e18)])
        self._edges: dict[tuple[str, Any, Any], list[Any]] = {}

    def edges(self, choice: Choice) -> list[Any]:
        """Likeliest first."""
        key = choice.kind, choice.low, choice.high
        if key not in self._edges:
            low, high = choice.low, choice.high
            numbers = [*ends(choice), *_ROUND[:5], *self.literals[:12], low + 1, high - 1, *_ROUND[5:]]
            for literal in self.literals:
                step = 1 if choice.kind == "integer" else literal * 1e-6
                numbers += [literal, literal + step, literal - step, -literal]
            if choice.kind == "float":
                width = min(high - low, 10)
                numbers.append(low / 2 + high / 2)
                for scale in (1e-2, 1e-4, 1e-8, 1e-13):
                    numbers += [
                        low + width * scale,
                        high - width * scale,
                        scale,
                        1 - scale,
                        1 + scale,
                        -scale,
                    ]
                numbers += [math.nextafter(low, high), math.nextafter(high, low), 1e3, 1e6, 1e12, 1e30, 1e100]
            else:
                numbers = [it for it in numbers if abs(it) <= self.reach or high - low < math.inf]
            self._edges[key] = _within(choice, numbers)
        return self._edges[key]

    def filler(self) -> Filler:
        """Random choices for one input. The odds are drawn once, so that some inputs are all edges."""
        draw = self.random.random
        special = self.random.choice((0, 0, 0.1, 0.3, 0.7))
        echoing = self.random.choice((0, 0, 0, 0.2, 0.8))
        digits = self.random.choice((None, None, None, 0, 1, 2))
        made: list[float] = []
        period = self.random.randint(1, 4)
        window = sorted(self.random.choices([0, 0, 1, *self.literals[:8]], k=2)) if draw() < 0.15 else None
        trend = self.random.choice((1, -1)) if draw() < (0.5 if window else 0.1) else 0

        def fill(kind: str, low: Any, high: Any, odds: float) -> Any:
            if kind == "boolean":
                return draw() < odds
            if draw() < special:
                edges = self.edges(Choice(kind, None, low, high))  # type: ignore[arg-type]
                value = edges[int(len(edges) * draw() ** 3)]
            elif kind == "integer":
                return self._integer(low, high)
            elif len(made) >= period and draw() < echoing and low <= made[-period] <= high:
                value = made[-period] * (1 + self.random.choice((0, 1, -1)) * 10 ** (-6 * draw()))
            else:
                if window and max(low, window[0]) < min(high, window[1]):
                    low, high = float(max(low, window[0])), float(min(high, window[1]))
                if trend and high - low < 1e100:
                    last = made[-1] if made and low <= made[-1] <= high else low if trend > 0 else high
                    value = last + ((high if trend > 0 else low) - last) * draw() / 2
                else:
                    value = self._real(low, high)
                if digits is not None and low <= (rounded := round(value, digits)) <= high:
                    value = rounded
            if kind == "float":
                made.append(value)
            return value

        return fill

    def near(self, choices: Sequence[Choice]) -> tuple[Any, ...]:
        """The same choices, with some of them moved."""
        draw, share = self.random.random, self.random.choice((0.3, 1))
        scale = 10 ** (-6 * draw() ** 2)

        def moved(choice: Choice) -> Any:
            step = self.random.gauss(0, scale) * max(min(abs(choice.value), 1e300), 1)
            return as_value(choice, choice.value + (step if choice.kind == "float" else round(3 * step)))

        return tuple(moved(it) if it.kind != "boolean" and draw() < share else it.value for it in choices)

    def _integer(self, low: Any, high: Any) -> int:
        draw = self.random.random
        if high - low < 64 or (high - low < math.inf and draw() < 0.5):
            return self.random.randint(low, high)
        reach = min(high - low, LARGEST) if high - low < math.inf else self.reach if draw() < 0.3 else 100
        origin, step = simplest("integer", low, high), int(reach ** draw())
        return int(origin + step if origin == low or (origin < high and draw() < 0.5) else origin - step)

    def _real(self, low: float, high: float) -> float:
        draw = self.random.random
        width, way = high - low, draw()
        if width < 1e100 and way < 0.65:
            return low + width * draw()
        if width < 1e100 and way < 0.8:
            step = width * 10 ** (-8 * draw())
            return low + step if draw() < 0.5 else high - step
        origin = simplest("float", low, high)
        if width < 1e100 or way > 0.9:
            top = math.log10(min(width, LARGEST / 2)) if width > 0 else 0
            bottom = max(math.log10(abs(origin)) - 1, -300) if origin else min(top, 0) - 6
            step = 10 ** self.random.uniform(
                min(bottom, top), top if width < 1e100 or way > 0.98 else max(bottom, 12)
            )
        else:
            step = max(1, abs(origin)) * (10 * draw() if way < 0.5 else 10 ** self.random.uniform(-3, 3))
        return float(origin + step if origin == low or (origin < high and draw() < 0.5) else origin - step)


def _within(choice: Choice, numbers: Any) -> list[Any]:
    inside = (
        as_value(choice, number)
        for number in numbers
        if choice.low <= number <= choice.high and abs(number) != math.inf
    )
    return list(dict.fromkeys(inside))
