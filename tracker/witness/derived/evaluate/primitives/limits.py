"""Filters on numbers, and what is said along them: limits, infinite sums, growth and continuity."""

import math
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from flint import arb, fmpq

from tracker.witness.derived.evaluate import limits
from tracker.witness.derived.evaluate.limits import Filter, along, size
from tracker.witness.derived.evaluate.primitives.table import ESTIMATED_LIMIT, PRIMITIVES, define, typed_keys
from tracker.witness.derived.evaluate.truth import LIKELY, TRUE, UNKNOWN, UNLIKELY, decide, every, truth
from tracker.witness.derived.evaluate.types import REALS, Formula, Integers, Subtype, Table, Type, blocked
from tracker.witness.derived.evaluate.types.polynomials import in_ring
from tracker.witness.numbers import balls
from tracker.witness.numbers.meter import meter, spend

Function = Callable[[Any], Any]

_FIELDS = ("Real", "Complex")
_INDICES = ("Nat", "Int", "PNat", "Fin", "Subtype")
_TINY_STEP, _SMALL_JUMP = fmpq(1, 2**60), 1e-4


def _near(point: Any, within: Function | None = None) -> Filter:
    def points(level: int) -> list[Any]:
        steps = [balls.ZERO, fmpq(1, 2**level), fmpq(-1, 2**level), fmpq(2, 3 << level), fmpq(-2, 3 << level)]
        if type(point) is tuple:
            found = [(0, balls.add(point[1], it), point[2]) for it in steps[:3]]
            found += [(0, point[1], balls.add(point[2], it)) for it in steps[3:]]
        else:
            found = [balls.add(point, it) if it else point for it in steps]
        return [it for it in found if not within or decide(within(it))]

    def distance(x: Any) -> arb:
        if within and not decide(within(x)):
            return arb(math.inf)
        return size(limits.enclosure(x) - limits.enclosure(point))

    return Filter(points, distance)


def _tends_to(function: Function, source: Filter, target: Filter) -> int:
    return limits.tends_to_zero(along(source, lambda x: target.distance(function(x)), max))


def _ratios(approach: Filter, top: Function, bottom: Function) -> list[arb]:
    def ratio(x: Any) -> arb:
        above, below = size(top(x)), size(bottom(x))
        return above if above == 0 else arb(math.inf) if below == 0 else (above / below).mid()

    return along(approach, ratio, max)


define(typed_keys("Filter.atTop", ("Nat", "Int", "PNat")), lambda: limits.towards_infinity(int))
define(typed_keys("Filter.atTop", ("Rat", "Real")), lambda: limits.towards_infinity(fmpq))
define("Filter.atBot Int", lambda: limits.towards_infinity(lambda n: -n))
define(typed_keys("Filter.atBot", ("Rat", "Real")), lambda: limits.towards_infinity(lambda n: fmpq(-n)))
define(typed_keys("nhds", _FIELDS), _near)
define(typed_keys("nhdsWithin", _FIELDS), _near)
define("Filter.Tendsto", _tends_to)
define(ESTIMATED_LIMIT, limits.limit)
define("Filter.Eventually", lambda holds, approach: limits.holds_in_the_end(along(approach, holds, min)))
_SIGNATURES = (("Nat", "Int", *_FIELDS), *[("Int", *_FIELDS)] * 2)
define(typed_keys("Asymptotics.IsBigO", *_SIGNATURES), lambda *it: limits.stays_bounded(_ratios(*it)))
define(typed_keys("Asymptotics.IsLittleO", *_SIGNATURES), lambda *it: limits.tends_to_zero(_ratios(*it)))


def _terms(index: Type, function: Function, n: int) -> list[Any]:
    """Those at distance `n` from the start."""
    if isinstance(index, Subtype):
        return [function(it) for it in _terms(index.base, lambda it: it, n) if decide(index.holds(it))]
    if not isinstance(index, Integers):
        raise blocked("tsum")
    return [function(it) for it in (n, -n - 1) if index.low <= it <= index.high]


def _sum(field: Type, index: Type, function: Function) -> Any:
    """None if there seems to be none."""
    if (every_index := index.elements()) is not None:
        spend(len(every_index))
        add = PRIMITIVES[f"Add.add {field.name}"].compute
        return reduce(add, map(function, every_index), in_ring(field, 0))
    if (found := limits.series(partial(_terms, index, function))) is None:
        return None
    real, imaginary = (balls.ZERO if it.is_zero() else balls.unknown(it) for it in (found.real, found.imag))
    return real if field.name == "Real" else (0, real, imaginary)


def _sum_or_zero(field: Type, index: Type, function: Function, *_: object) -> Any:
    found = _sum(field, index, function)
    return in_ring(field, 0) if found is None else found


def _has_sum(field: Type, index: Type, function: Function, total: Any, *_: object) -> int:
    found = _sum(field, index, function)
    return UNLIKELY if found is None else field.equal(found, total)


# No other summation filter is supported, so these can ignore that argument where Mathlib has it.
define("SummationFilter.unconditional", tuple)
define(typed_keys("tsum", _FIELDS, _INDICES), _sum_or_zero, typed=True)
define(typed_keys("HasSum", _FIELDS, _INDICES), _has_sum, typed=True)
define(typed_keys("Summable", _FIELDS, _INDICES), lambda *it: truth(_sum(*it[:3]) is not None), typed=True)


def _continuous(function: Function, within: Function | None = None, at: list[Any] | None = None) -> int:
    """Certain for a drawn polynomial or constant, so that a counterexample may be one."""
    keys = list(function.keys) if isinstance(function, Table) else None
    if keys == [] or (isinstance(function, Formula) and function.degree is not None):
        return TRUE
    meter.estimated = True

    def is_steady(x: Any) -> int:
        spend(30)
        value, nearby = limits.enclosure(function(x)), [balls.add(x, it) for it in (_TINY_STEP, -_TINY_STEP)]
        jumps = (limits.enclosure(function(it)) - value for it in nearby if not within or within(it) == TRUE)
        return truth(all(size(it) < _SMALL_JUMP * (1 + size(value)) for it in jumps))

    points = [it for it in at or [*(keys or ()), *REALS.samples()[:10]] if not within or within(it) == TRUE]
    return max(min(every(map(is_steady, points)), LIKELY), UNLIKELY) if points else UNKNOWN


define(typed_keys("Continuous", ("Real",), _FIELDS), _continuous)
define(typed_keys("ContinuousOn", ("Real",), _FIELDS), _continuous)
define(typed_keys("ContinuousAt", ("Real",), _FIELDS), lambda function, x: _continuous(function, None, [x]))
define(typed_keys("ContinuousWithinAt", ("Real",), _FIELDS), lambda f, within, x: _continuous(f, within, [x]))
