"""Filters on numbers, and what is said along them: limits and growth.

Each is certain where the function's formula settles it, and is otherwise estimated.
"""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from flint import arb, fmpq

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.at_once import everywhere_on
from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Function
from tracker.witness.derived.evaluate.ranges import Finder, RangeAnalysis, single
from tracker.witness.derived.evaluate.theory import Primitive, Theory, typed_keys
from tracker.witness.derived.evaluate.truth import FALSE, LIKELY, TRUE, UNKNOWN, decide, every
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.numbers.balls import ZERO, Number
from tracker.witness.numbers.germs import Limit, is_infinite
from tracker.witness.numbers.meter import NO_VALUE, HalfTheFuel, NoValue, OutOfFuel
from tracker.witness.theories import estimates
from tracker.witness.theories.differentiation import is_same
from tracker.witness.theories.estimates import Filter, along, size, towards_infinity
from tracker.witness.theories.filters import Approach, Near, during, parts
from tracker.witness.theories.spaces import SPACES, Space, find_space, length, on_spaces

_FIELDS = ("Real", "Complex")

theory = Theory(
    shapes={
        "Type → Filter": "Filter.atTop Filter.atBot",
        "Type _ → Filter": "nhds",
        "Type _ Set → Filter": "nhdsWithin",
        "Type Function Filter → Prop": "Filter.Eventually",
        "Type Type Function Filter Filter → Prop": "Filter.Tendsto",
        "Type Type Type Filter Function Function → Prop": "Asymptotics.IsBigO Asymptotics.IsLittleO",
        "Type Set → Filter": "Filter.principal",
        "Type Type _ _ → Prop": "Membership.mem",
        "Type Type Function Filter → _": "Filter.limsup Filter.liminf",
    },
    sealed=["Filter"],
    unreachable=["Filter", "Asymptotics", "nhds", "nhdsWithin"],
    followed=[
        *("Filter.Frequently", "Filter.EventuallyEq", "Filter.EventuallyLE"),
        *("Asymptotics.IsBigOWith", "Asymptotics.IsTheta", "Asymptotics.IsEquivalent"),
    ],
)


def _near(space: Space, point: Any, within: Function | None = None) -> Filter:
    def points(level: int) -> list[Any]:
        steps = [fmpq(1, 2**level), fmpq(-1, 2**level), fmpq(2, 3 << level), fmpq(-2, 3 << level)]
        # On a line all four go along it. Otherwise each axis gets a step to either side.
        axes = [
            space.axis(at // 2 % space.dimension)
            for at in range(max(2 * space.dimension, 4) * bool(space.dimension))
        ]
        found = [
            point,
            *(space.add(point, space.scaled(steps[at % 4], axis)) for at, axis in enumerate(axes)),
        ]
        return [x for x in found if not within or decide(within(x))]

    def distance(x: Any) -> arb:
        if within and not decide(within(x)):
            return arb(math.inf)
        return max(map(size, space.coordinates(space.sub(x, point))), default=arb(0))

    return Filter(points, distance, Near(space, point, within))


class _Principal(NamedTuple):
    of: Type
    members: Function


def _certain(context: Context, truths: Iterable[int]) -> int:
    """`UNKNOWN` if the formulas do not settle it."""
    with HalfTheFuel(context), suppress(*NO_VALUE, OutOfFuel):
        return every(truths)
    if context.variables:  # an estimate cannot follow a whole range of numbers
        raise NoValue
    return UNKNOWN


def _of_numbers(context: Context, *filters: object) -> None:
    if not all(isinstance(it, Filter) for it in filters):
        raise context.blocked("Filter.principal")


def _tends_to(context: Context, function: Function, source: Filter, target: Filter) -> int:
    _of_numbers(context, source, target)
    ways = source.place.approaches(context, function)
    if (known := _certain(context, (target.place.is_reached(context, it) for it in ways))) != UNKNOWN:
        return known
    return estimates.tends_to_zero(
        context, along(context, source, lambda x: target.distance(function(x)), max)
    )


def _eventually(context: Context, holds: Function, approach: Filter | _Principal) -> int:
    if isinstance(approach, _Principal):
        return everywhere_on(find_space(approach.of) or approach.of, approach.members, holds)
    ways = approach.place.approaches(context, holds)
    if (known := _certain(context, (it.values[0] for it in ways))) in (FALSE, LIKELY, TRUE):
        return known
    return estimates.holds_in_the_end(context, along(context, approach, holds, min))


def _is_dominated(context: Context, way: Approach, *, strictly: bool) -> int:
    def ratio(*values: Any) -> Limit:
        top, bottom = (length(context, parts(it)) for it in values)
        return (
            context.quotient(top, bottom) if context.sign(bottom) else math.inf if context.sign(top) else ZERO
        )

    if is_infinite(found := during(way, ratio)):
        return FALSE
    with suppress(NoValue):
        if way.side and ((power := way.side.growth(found)[0]) > 0 or (power == 0 and not strictly)):
            return TRUE
    return (
        FALSE if is_infinite(limit := way.limit(found)) else context.equal(limit, ZERO) if strictly else TRUE
    )


def _of_ratios(judge: Callable[[Context, list[arb]], int], *, strictly: bool) -> Callable[..., int]:
    def compute(context: Context, approach: Filter, top: Function, bottom: Function) -> int:
        def ratio(x: Any) -> arb:
            above, below = size(top(x)), size(bottom(x))
            return above if above == 0 else arb(math.inf) if below == 0 else (above / below).mid()

        _of_numbers(context, approach)
        ways = approach.place.approaches(context, top, bottom)
        known = _certain(context, (_is_dominated(context, it, strictly=strictly) for it in ways))
        return judge(context, along(context, approach, ratio, max)) if known == UNKNOWN else known

    return compute


def _limit(context: Context, function: Function, approach: Filter) -> Limit:
    """It may be infinite only where that is certain."""
    _of_numbers(context, approach)
    with HalfTheFuel(context), suppress(*NO_VALUE, OutOfFuel):
        limits = [it.limit(it.values[0]) for it in approach.place.approaches(context, function)]
        if len(limits) == 1 or (
            limits
            and not any(map(is_infinite, limits))
            and every(is_same(context, limits[0], it) for it in limits[1:]) == TRUE
        ):
            return limits[0]
    if context.variables:
        raise NoValue
    return estimates.limit(context, function, approach)


def _limit_or_zero(context: Context, function: Function, approach: Filter) -> Number:
    """Where there is a limit, it is the upper and the lower one. In ℝ, both are 0 at an infinite one."""
    return ZERO if is_infinite(found := _limit(context, function, approach)) else found


theory.define_pure(typed_keys("Filter.atTop", ("Nat", "Int", "PNat")), lambda: towards_infinity(int))
theory.define_pure(typed_keys("Filter.atTop", ("Rat", "Real")), lambda: towards_infinity(fmpq))
theory.define_pure("Filter.atBot Int", lambda: towards_infinity(lambda n: -n))
theory.define_pure(typed_keys("Filter.atBot", ("Rat", "Real")), lambda: towards_infinity(lambda n: fmpq(-n)))
for _name in ("nhds", "nhdsWithin"):
    theory.define_pure(typed_keys(_name, SPACES), on_spaces(_name, 1, _near), given="types")
theory.define("Filter.Tendsto", _tends_to)
theory.define("Filter.Eventually", _eventually)
_COMPARED = (("Nat", "Int", *_FIELDS), *[("Int", *_FIELDS)] * 2)
theory.define(
    typed_keys("Asymptotics.IsBigO", *_COMPARED), _of_ratios(estimates.stays_bounded, strictly=False)
)
theory.define(
    typed_keys("Asymptotics.IsLittleO", *_COMPARED), _of_ratios(estimates.tends_to_zero, strictly=True)
)
theory.define_pure("Filter.principal", _Principal, given="types")
theory.define(
    "Membership.mem Set Filter", lambda context, approach, members: _eventually(context, members, approach)
)
for _name in ("limsup", "liminf"):
    theory.define(typed_keys(f"Filter.{_name}", ["Real"], ("Nat", "Int", "Real")), _limit_or_zero)


_LIMIT = Primitive("a limit", _limit_or_zero)


def _at_the_limit(analysis: RangeAnalysis, atom: Term, holds: bool, depth: int) -> Finder | None:
    """From the claim that the variable is a limit."""
    match atom:
        case (
            "primitive",
            Primitive("Filter.Tendsto"),
            function,
            approach,
            ("primitive", Primitive("nhds Real"), _, analysis.variable),
        ) if holds:
            only = analysis.fixed(("primitive", _LIMIT, function, approach), depth)
            return single(only) if only else None
    return None


theory.range_rules.append(_at_the_limit)
