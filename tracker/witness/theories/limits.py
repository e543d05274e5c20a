"""Filters on numbers, and what is said along them: limits, infinite sums, growth and continuity."""

import math
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from flint import arb, fmpq

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Formula, Table
from tracker.witness.derived.evaluate.ranges import Finder, RangeAnalysis, single
from tracker.witness.derived.evaluate.structures import Subtype
from tracker.witness.derived.evaluate.theory import Primitive, Theory, typed_keys
from tracker.witness.derived.evaluate.truth import LIKELY, TRUE, UNKNOWN, UNLIKELY, decide, every, truth
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.numbers.balls import ZERO, unknown
from tracker.witness.theories import estimates
from tracker.witness.theories.estimates import Filter, along, enclosure, size, towards_infinity
from tracker.witness.theories.integers import Integers
from tracker.witness.theories.reals import Reals
from tracker.witness.theories.rings import Ring

Function = Callable[[Any], Any]

_FIELDS = ("Real", "Complex")
_INDICES = ("Nat", "Int", "PNat", "Fin", "Subtype")
_TINY_STEP, _SMALL_JUMP = fmpq(1, 2**60), 1e-4

theory = Theory(
    shapes={
        "Type → Filter": "Filter.atTop Filter.atBot",
        "Type _ → Filter": "nhds",
        "Type _ Set → Filter": "nhdsWithin",
        "Type Function Filter → Prop": "Filter.Eventually",
        "Type Type Function Filter Filter → Prop": "Filter.Tendsto",
        "Type Type Type Filter Function Function → Prop": "Asymptotics.IsBigO Asymptotics.IsLittleO",
        "Type Type Function Set → Prop": "ContinuousOn",
        "Type Type Function Set _ → Prop": "ContinuousWithinAt",
        # Up to Lean 4.23, Mathlib's sums take no summation filter.
        "Type Type Function → _": "tsum",
        "Type Type Function → Prop": "Continuous Summable",
        "Type Type Function _ → Prop": "ContinuousAt HasSum",
        "Type → SummationFilter": "SummationFilter.unconditional",
        "Type Type Function SummationFilter → _": "tsum",
        "Type Type Function SummationFilter → Prop": "Summable",
        "Type Type Function _ SummationFilter → Prop": "HasSum",
    },
    sealed=["Filter", "SummationFilter"],
    unreachable=[
        *("Filter", "Asymptotics", "nhds", "nhdsWithin", "tsum", "tprod", "Summable", "HasSum"),
        *("Continuous", "ContinuousOn", "ContinuousAt"),
    ],
    followed=[
        *("Filter.Frequently", "Filter.EventuallyEq", "Filter.EventuallyLE"),
        *("Asymptotics.IsBigOWith", "Asymptotics.IsTheta", "Asymptotics.IsEquivalent"),
    ],
)


def _near(context: Context, point: Any, within: Function | None = None) -> Filter:
    def points(level: int) -> list[Any]:
        steps = [ZERO, fmpq(1, 2**level), fmpq(-1, 2**level), fmpq(2, 3 << level), fmpq(-2, 3 << level)]
        if type(point) is tuple:
            found = [(0, context.add(point[1], step), point[2]) for step in steps[:3]]
            found += [(0, point[1], context.add(point[2], step)) for step in steps[3:]]
        else:
            found = [context.add(point, step) if step else point for step in steps]
        return [x for x in found if not within or decide(within(x))]

    def distance(x: Any) -> arb:
        if within and not decide(within(x)):
            return arb(math.inf)
        return size(enclosure(x) - enclosure(point))

    return Filter(points, distance)


def _tends_to(context: Context, function: Function, source: Filter, target: Filter) -> int:
    return estimates.tends_to_zero(
        context, along(context, source, lambda x: target.distance(function(x)), max)
    )


def _eventually(context: Context, holds: Function, approach: Filter) -> int:
    return estimates.holds_in_the_end(context, along(context, approach, holds, min))


def _of_ratios(judge: Callable[[Context, list[arb]], int]) -> Callable[..., int]:
    def compute(context: Context, approach: Filter, top: Function, bottom: Function) -> int:
        def ratio(x: Any) -> arb:
            above, below = size(top(x)), size(bottom(x))
            return above if above == 0 else arb(math.inf) if below == 0 else (above / below).mid()

        return judge(context, along(context, approach, ratio, max))

    return compute


theory.define_pure(typed_keys("Filter.atTop", ("Nat", "Int", "PNat")), lambda: towards_infinity(int))
theory.define_pure(typed_keys("Filter.atTop", ("Rat", "Real")), lambda: towards_infinity(fmpq))
theory.define_pure("Filter.atBot Int", lambda: towards_infinity(lambda n: -n))
theory.define_pure(typed_keys("Filter.atBot", ("Rat", "Real")), lambda: towards_infinity(lambda n: fmpq(-n)))
theory.define(typed_keys("nhds", _FIELDS), _near)
theory.define(typed_keys("nhdsWithin", _FIELDS), _near)
theory.define("Filter.Tendsto", _tends_to)
theory.define("Filter.Eventually", _eventually)
_COMPARED = (("Nat", "Int", *_FIELDS), *[("Int", *_FIELDS)] * 2)
theory.define(typed_keys("Asymptotics.IsBigO", *_COMPARED), _of_ratios(estimates.stays_bounded))
theory.define(typed_keys("Asymptotics.IsLittleO", *_COMPARED), _of_ratios(estimates.tends_to_zero))


def _terms(index: Type, function: Function, n: int) -> list[Any]:
    """Those at distance `n` from the start."""
    if isinstance(index, Subtype):
        return [function(at) for at in _terms(index.base, lambda at: at, n) if decide(index.holds(at))]
    if not isinstance(index, Integers):
        raise index.context.blocked("tsum")
    return [function(at) for at in (n, -n - 1) if index.low <= at <= index.high]


def _sum(field: Ring, index: Type, function: Function) -> Any:
    """None if there seems to be none."""
    if (every_index := index.elements()) is not None:
        field.context.spend(len(every_index))
        return reduce(field.add, map(function, every_index), field.cast(0))
    if (found := estimates.series(field.context, partial(_terms, index, function))) is None:
        return None
    real, imaginary = (ZERO if part.is_zero() else unknown(part) for part in (found.real, found.imag))
    return real if isinstance(field, Reals) else (0, real, imaginary)


def _sum_or_zero(field: Ring, index: Type, function: Function, *_: object) -> Any:
    found = _sum(field, index, function)
    return field.cast(0) if found is None else found


def _has_sum(field: Ring, index: Type, function: Function, total: Any, *_: object) -> int:
    found = _sum(field, index, function)
    return UNLIKELY if found is None else field.equal(found, total)


def _is_summable(field: Ring, index: Type, function: Function, *_: object) -> int:
    return truth(_sum(field, index, function) is not None)


# No other summation filter is supported, so these can ignore that argument where Mathlib has it.
theory.define_pure("SummationFilter.unconditional", tuple)
theory.define_pure(typed_keys("tsum", _FIELDS, _INDICES), _sum_or_zero, given="types")
theory.define_pure(typed_keys("HasSum", _FIELDS, _INDICES), _has_sum, "has sum", given="types")
theory.define_pure(typed_keys("Summable", _FIELDS, _INDICES), _is_summable, given="types")


def _continuous(context: Context, function: Function, within: Function | None = None, at: Any = None) -> int:
    """Certain for a polynomial or a drawn constant, so that a counterexample may be one."""
    keys = list(function.keys) if isinstance(function, Table) else None
    if keys == [] or (isinstance(function, Formula) and function.degree < math.inf):
        return TRUE
    context.estimated = True

    def is_inside(x: Any) -> bool:
        return not within or within(x) == TRUE

    def is_steady(x: Any) -> int:
        context.spend(30)
        value, nearby = enclosure(function(x)), [context.add(x, step) for step in (_TINY_STEP, -_TINY_STEP)]
        jumps = (enclosure(function(y)) - value for y in filter(is_inside, nearby))
        return truth(all(size(jump) < _SMALL_JUMP * (1 + size(value)) for jump in jumps))

    points = list(filter(is_inside, [*(keys or ()), *Reals(context).samples()[:10]] if at is None else [at]))
    return max(min(every(map(is_steady, points)), LIKELY), UNLIKELY) if points else UNKNOWN


for _name in ("Continuous", "ContinuousOn", "ContinuousWithinAt"):
    theory.define(typed_keys(_name, ["Real"], _FIELDS), _continuous)
theory.define(
    typed_keys("ContinuousAt", ["Real"], _FIELDS),
    lambda context, function, x: _continuous(context, function, at=x),
)

_LIMIT, _SUM = Primitive("a limit", estimates.limit), Primitive("a sum", _sum_or_zero, is_pure=True)


def _at_the_limit(analysis: RangeAnalysis, atom: Term, holds: bool, depth: int) -> Finder | None:
    """From the claim that the variable is a limit or an infinite sum."""
    match atom:
        case (
            "primitive",
            Primitive("Filter.Tendsto"),
            function,
            approach,
            ("primitive", Primitive("nhds Real"), analysis.variable),
        ) if holds:
            value: Term = "primitive", _LIMIT, function, approach
        case ("primitive", Primitive(role="has sum"), field, index, terms, analysis.variable, *_) if holds:
            value = "primitive", _SUM, field, index, terms
        case _:
            return None
    return single(only) if (only := analysis.fixed(value, depth)) else None


theory.range_rules.append(_at_the_limit)
