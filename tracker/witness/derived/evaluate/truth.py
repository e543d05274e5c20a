"""How far a proposition is known. `min`, `max` and `TRUE - x` are and, or and not.

Only `TRUE` and `FALSE` are certain. `LIKELY` rests on a sample or on a tie: it can support, and never refute.
"""

from collections.abc import Iterable

from tracker.witness.numbers.meter import NoValue

FALSE, UNLIKELY, UNKNOWN, LIKELY, TRUE = range(5)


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
