"""Estimating limits and infinite sums from values at doubling distances. Nothing here is certain."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from flint import acb, arb, fmpq

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.truth import LIKELY, UNKNOWN, UNLIKELY
from tracker.witness.numbers import balls
from tracker.witness.numbers.meter import NO_VALUE, HalfTheFuel, NoValue, OutOfFuel
from tracker.witness.theories.filters import Far, Near

T = TypeVar("T")

_LEVELS = 40  # a limit is followed to 2 ^ 40, or to 2 ^ -40
_LEVELS_TO_SUPPORT, _LEVELS_TO_DOUBT = 6, 11
_SUMMED_LEVELS = 13
_ROUGHEST = 1e-4  # the relative error that an estimate may have


class Filter(NamedTuple):
    points: Callable[[int], list[Any]]  # some that lie this many doublings along it
    distance: Callable[[Any], arb]  # tends to 0 along it, and nowhere else
    place: Near | Far  # for what can be said with certainty


def enclosure(number: Any) -> acb:
    """Of an integer, a real or a complex number."""
    return acb(*map(balls.enclosure, number[1:] if type(number) is tuple else [number]))


def size(number: Any) -> arb:
    """0 for a ball that may be 0."""
    value = number if type(number) is acb else enclosure(number)
    if not value.is_finite() or (value.contains(0) and value.rad() > 1e-3):
        raise NoValue
    return arb(0) if value.contains(0) else abs(value).mid()


def along(
    context: Context, approach: Filter, measure: Callable[[Any], Any], combine: Callable[[list[Any]], T]
) -> list[T]:
    """One value for each level that half of the fuel reaches."""
    levels = (approach.points(level) for level in range(1, _LEVELS + 1))
    return _affordable(context, (combine([measure(x) for x in points]) for points in levels if points))


def tends_to_zero(context: Context, sizes: list[arb]) -> int:
    """It must have fallen well since halfway, and still be falling."""
    if not _reaches(context, sizes, _LEVELS_TO_SUPPORT):
        return UNKNOWN
    last, recent = max(sizes[-2:]), max(sizes[-5:-3])
    # Several levels are taken together, since an oscillation may happen to be low at one or two.
    width = max(len(sizes) // 6, 2)
    late, halfway = (max(sizes[at - width : at]) for at in (len(sizes), len(sizes) // 2))
    if last == 0 or (last < 0.97 * recent and late < 0.7 * halfway):
        return LIKELY
    return UNLIKELY if not last < 0.999 * recent and _reaches(context, sizes, _LEVELS_TO_DOUBT) else UNKNOWN


def stays_bounded(context: Context, sizes: list[arb]) -> int:
    if not _reaches(context, sizes, _LEVELS_TO_SUPPORT):
        return UNKNOWN
    last, earlier = max(sizes[-3:]), [it for it in sizes[:-3] if it.is_finite()]
    if last.is_finite() and last <= 1.02 * max(earlier, default=0):
        return LIKELY
    has_grown = not last < 1.7 * max(earlier[: len(sizes) // 2], default=0)
    return UNLIKELY if has_grown and _reaches(context, sizes, _LEVELS_TO_DOUBT) else UNKNOWN


def holds_in_the_end(context: Context, truths: list[int]) -> int:
    if not _reaches(context, truths, _LEVELS_TO_SUPPORT):
        return UNKNOWN
    if min(truths[-3:]) >= LIKELY:
        return LIKELY
    return UNLIKELY if min(truths[-3:]) < UNKNOWN and _reaches(context, truths, _LEVELS_TO_DOUBT) else UNKNOWN


def limit(context: Context, function: Callable[[Any], Any], approach: Filter) -> Any:
    """The real number at which the function's values seem to settle."""
    levels = along(context, approach, function, list)
    if not _reaches(context, levels, _LEVELS_TO_SUPPORT):
        raise NoValue
    # The points of one level must come together, or a sequence that alternates would seem to settle.
    spreads = [max(size(enclosure(it) - enclosure(level[-1])) for it in level) for level in levels]
    if tends_to_zero(context, spreads) != LIKELY:
        raise NoValue
    values = [level[-1] for level in levels]
    if values[-1] == values[-2] == values[-3]:
        return values[-1]
    found, error = _extrapolated([balls.to_float(it) for it in values[-_LEVELS_TO_DOUBT:]])
    if not error < _ROUGHEST * (scale := 1 + abs(found)) / 10:
        raise NoValue
    return balls.unknown(arb(found.real, 10 * error + 1e-12 * scale))


def series(context: Context, terms: Callable[[int], list[Any]]) -> acb | None:
    """The sum of the terms at all natural numbers, or None if that of their sizes seems to diverge."""
    blocks = _affordable(context, _blocks(context, terms))
    if _reaches(context, blocks, _LEVELS_TO_SUPPORT - 1) and blocks[-1].weight <= 0.6 * blocks[-4].weight:
        total, error = _extrapolated([it.total for it in blocks])
        whole = sum(it.weight for it in blocks)
        if (radius := 10 * error + 1e-10 * whole + blocks[-1].error) <= _ROUGHEST * whole:
            return acb(arb(total.real, radius), arb(total.imag, radius) if total.imag else 0)
        context.starved = True
        raise NoValue
    # A series of decreasing terms converges only if `n * term n` tends to 0.
    far: list[arb] = along(
        context, towards_infinity(int), lambda n: n * sum(map(size, terms(n)), arb(0)), max
    )
    if len(far) < _LEVELS // 2 or tends_to_zero(context, far) != UNLIKELY:
        context.starved = True
        raise NoValue
    return None


def towards_infinity(number: Callable[[int], Any]) -> Filter:
    """An even and an odd point, so that a sign that alternates is seen. A real one is also a fraction."""

    def points(level: int) -> list[Any]:
        odd = number(3 * 2**level // 2 | 1)
        return [number(2**level), odd + fmpq(1, 3) if type(odd) is fmpq else odd]

    def distance(x: Any) -> arb:
        height = enclosure(x).real * (1 if number(1) > 0 else -1)
        if not height.is_finite():
            raise NoValue
        return (1 / height).mid() if height > 0 else arb(math.inf)

    return Filter(points, distance, Far(1 if number(1) > 0 else -1, is_whole=type(number(1)) is int))


class _Block(NamedTuple):
    total: complex  # of all terms so far
    error: float  # of that
    weight: float  # the sum of the sizes of the terms since the last block


def _blocks(context: Context, terms: Callable[[int], list[Any]]) -> Iterator[_Block]:
    """Each has as many terms as all before it. They end once the terms are too small to count."""
    total, whole = acb(0), 0.0
    for level in range(1, _SUMMED_LEVELS + 1):
        context.spend(3 * 2**level)
        values = [enclosure(it) for n in range(2 ** (level - 1) * (level > 1), 2**level) for it in terms(n)]
        total, weight = sum(values, total), float(sum(map(abs, values), arb(0)))
        if not math.isfinite(whole := whole + weight):
            return
        yield _Block(complex(total), float(total.rad()), weight)
        if level >= _LEVELS_TO_SUPPORT and weight < 1e-13 * whole:
            return


def _extrapolated(sums: list[complex]) -> tuple[complex, float]:
    """The limit and its error by Aitken's method, repeated. A power of `n` is geometric in the doublings."""
    best, error = sums[-1], abs(sums[-1] - sums[-2])
    while len(sums) > 3:
        triples = zip(sums, sums[1:], sums[2:], strict=False)
        sums = [c - (c - b) ** 2 / bend if (bend := c - 2 * b + a) else c for a, b, c in triples]
        if (gap := abs(sums[-1] - sums[-2])) < error:
            best, error = sums[-1], gap
    return best, error


def _affordable(context: Context, values: Iterable[T]) -> list[T]:
    """Those before the first that has no value, or that half of the fuel does not pay for."""
    found: list[T] = []
    context.estimated = True
    with HalfTheFuel(context), suppress(*NO_VALUE, OutOfFuel):
        for value in values:
            found.append(value)
            context.spend(10)
    return found


def _reaches(context: Context, values: list[Any], levels: int) -> bool:
    context.starved |= len(values) < levels
    return len(values) >= levels
