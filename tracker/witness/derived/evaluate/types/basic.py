"""What every type can do, and the types of numbers, truth values and lists."""

import math
from collections.abc import Sequence
from itertools import permutations
from typing import Any

from flint import fmpq

from tracker.witness.derived.evaluate import truth
from tracker.witness.derived.evaluate.showing import ABOUT, integer_text, real_text
from tracker.witness.derived.evaluate.truth import FALSE, LIKELY, TRUE, UNKNOWN, every
from tracker.witness.numbers import balls
from tracker.witness.numbers.meter import NoValue, meter, spend

MAX_LISTED = 100_000

_REALS = [(0, 1), (1, 1), (-1, 1), (2, 1), (1, 2), (-2, 1), (1, 1000), (3, 1), (-1, 2), (100, 1), (7, 5)]
_REALS += [(1, 10**15), (-100, 1), (10, 1), (1, 10), (10**6, 1), (-3, 1), (5, 1), (2, 3), (-37, 10)]


def blocked(name: str) -> NoValue:
    meter.blocker = meter.blocker or name
    return NoValue()


class Type:
    """Its `name` decides how values are drawn and computed with, so only a library's type has one."""

    is_plain = False  # Python's `==` and `hash` are Lean's equality
    is_infinite = False  # false also where that is not known

    def __init__(self, name: str) -> None:
        self.name = name

    def refusal(self) -> NoValue:
        """To be raised where nothing is known of its values."""
        return blocked(self.name)

    def equal(self, a: Any, b: Any) -> int:
        if not self.is_plain:
            raise self.refusal()
        return TRUE if a == b else FALSE

    def elements(self) -> Sequence[Any] | None:
        """All of them, each once, if they are few enough."""
        return None

    def listed(self) -> Sequence[Any]:
        if (found := self.elements()) is None:
            raise NoValue
        return found

    def samples(self) -> Sequence[Any]:
        """Some of them, the simplest first."""
        if (found := self.elements()) is None:
            raise self.refusal()
        return found

    def show(self, value: Any) -> str:
        return f"{ABOUT}…"


class Unknown(Type):
    """A type whose values cannot be drawn or compared, because of the constant `blocker`."""

    def __init__(self, blocker: str) -> None:
        self.name, self.blocker = "", blocker

    def refusal(self) -> NoValue:
        return blocked(self.blocker)


class Integers(Type):
    """ℕ, ℤ, ℕ+, `Fin n` and `ZMod n`."""

    is_plain = True

    def __init__(self, name: str, low: Any = -math.inf, high: Any = math.inf) -> None:
        self.name, self.low, self.high = name, low, high
        self.is_infinite = high == math.inf
        self.modulus = 0 if self.is_infinite else high + 1

    def elements(self) -> Sequence[int] | None:
        if self.is_infinite or self.high - self.low > MAX_LISTED:
            return None
        spend((self.high - self.low) // 4)
        return range(self.low, self.high + 1)

    def samples(self) -> list[int]:
        some = (0, 1, -1, 2, -2, 3, 4, -3, 5, 6, 7, -7, 8, 9, 10, 12, 15, 16, 25, 37, 100)
        return [it for it in some if self.low <= it <= self.high]

    def show(self, value: int) -> str:
        return integer_text(value)


class Reals(Type):
    """ℚ, ℝ and ℝ≥0."""

    is_infinite = True

    def __init__(self, name: str) -> None:
        self.name = name
        self.low = balls.ZERO if name == "NNReal" else None

    def equal(self, a: Any, b: Any) -> int:
        return truth.equal(a, b)

    def samples(self) -> list[Any]:
        return [fmpq(*it) for it in _REALS if self.low is None or it[0] >= 0]

    def show(self, value: Any) -> str:
        return real_text(value)


class Angles(Reals):
    def equal(self, a: Any, b: Any) -> int:
        turns = balls.div(balls.sub(a, b), balls.mul(fmpq(2), balls.pi()))
        known = truth.equal(turns, fmpq((balls.midpoint(turns) + balls.HALF).floor()))
        return known if known or balls.enclosure(turns).rad() < 0.1 else UNKNOWN

    def show(self, value: Any) -> str:
        return f"(({real_text(value)} : ℝ) : Real.Angle)"


class Listed(Type):
    """`Bool` and `Prop`."""

    def __init__(self, name: str, texts: dict[Any, str]) -> None:
        self.name, self.texts, self.is_plain = name, texts, name == "Bool"

    def equal(self, a: Any, b: Any) -> int:
        return truth.truth(a == b) if self.is_plain else truth.equivalent(a, b)

    def elements(self) -> list[Any]:
        return list(self.texts)

    def show(self, value: Any) -> str:
        return self.texts.get(value, f"{ABOUT}…")


class Lists(Type):
    """`List`, `Array`, `Multiset` and `Finset`."""

    def __init__(self, name: str, entry: Type) -> None:
        self.name, self.entry = name, entry
        self.is_ordered = name in ("List", "Array")
        self.is_plain = self.is_ordered and entry.is_plain

    def equal(self, a: Any, b: Any) -> int:
        if not self.is_ordered:
            return same_entries(self.entry, a, b)
        spend(len(a) >> 2)
        return every(map(self.entry.equal, a, b)) if len(a) == len(b) else FALSE

    def elements(self) -> list[Any] | None:
        entries = self.entry.elements() if self.name == "Finset" else None
        if entries is None or len(entries) > 16:
            return None
        spend(2 ** len(entries) * 2)
        return [tuple(it for at, it in enumerate(entries) if n >> at & 1) for n in range(2 ** len(entries))]

    def samples(self) -> list[Any]:
        some = self.entry.samples()[:3]
        some = distinct(self.entry, some) if self.name == "Finset" else some
        return [it for length in range(4) for it in permutations(some, length)]

    def show(self, value: Any) -> str:
        entries = ", ".join(map(self.entry.show, value))
        if self.is_ordered:
            return f"{'#' * (self.name == 'Array')}[{entries}]"
        return f"{{{entries}}}" if value else "∅"


def distinct(of: Type, values: Sequence[Any]) -> list[Any]:
    return [
        value
        for at, value in enumerate(values)
        if not any(truth.decide(of.equal(value, earlier)) for earlier in values[:at])
    ]


def same_entries(of: Type, left: Sequence[Any], right: Sequence[Any]) -> int:
    """In any order."""
    if len(left) != len(right):
        return FALSE
    spend(len(left) ** 2 >> 3)
    rest, known = list(right), TRUE
    for entry in left:
        matches = [of.equal(entry, it) for it in rest]
        if (best := max(matches)) < LIKELY:
            return FALSE if best == FALSE and known == TRUE else UNKNOWN
        known = min(known, best)
        del rest[matches.index(best)]
    return known
