"""How far a proposition is known. `min`, `max` and `TRUE - x` are and, or and not.

Only `TRUE` and `FALSE` are certain. `LIKELY` rests on a sample or on a tie: it can support, and never refute.
"""

from collections.abc import Iterable

from tracker.witness.numbers.balls import TIE, Number, order
from tracker.witness.numbers.meter import NoValue

FALSE, UNLIKELY, UNKNOWN, LIKELY, TRUE = range(5)

# What evaluation raises for a term without a value. All but the first come of a term whose proof argument
# is false, such as `a[i]` outside the premise `i < a.size`, or of recursion that goes too deep.
NO_VALUE = (NoValue, IndexError, ValueError, ZeroDivisionError, OverflowError, RecursionError)


def truth(condition: object) -> int:
    return TRUE if condition else FALSE


def decide(known: int) -> bool:
    if known not in (TRUE, FALSE):
        raise NoValue
    return known == TRUE


def every(parts: Iterable[int]) -> int:
    least = TRUE
    for part in parts:
        if part < least and not (least := part):
            break
    return least


def some(parts: Iterable[int]) -> int:
    return TRUE - every(TRUE - part for part in parts)


def equivalent(left: int, right: int) -> int:
    return max(min(left, right), TRUE - max(left, right))


def at_most(x: Number, y: Number) -> int:
    side = order(x, y)
    return TRUE if side <= 0 else FALSE if side == 1 else LIKELY if side == TIE else UNKNOWN


def less(x: Number, y: Number) -> int:
    side = order(x, y)
    return TRUE if side < 0 else FALSE if side <= 1 else UNKNOWN


def equal(x: Number, y: Number) -> int:
    side = order(x, y)
    return TRUE if not side else FALSE if side <= 1 else LIKELY if side == TIE else UNKNOWN
