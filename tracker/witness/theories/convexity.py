"""Convex sets, and convex, strictly convex and strongly convex functions.

On a line they are decided from the formula of each piece. In more dimensions they are certain for quadratics
and for what was drawn so, and otherwise sampled.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from flint import fmpq

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.at_once import everywhere_on, known_at
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.functions import Function, Functions, Table
from tracker.witness.derived.evaluate.theory import Primitive, Theory, typed_keys
from tracker.witness.derived.evaluate.truth import FALSE, LIKELY, TRUE, UNKNOWN, decide, every, truth
from tracker.witness.derived.inputs.conditions import Condition
from tracker.witness.derived.inputs.recipes import Drawing, Recipe
from tracker.witness.numbers.balls import HALF, ZERO, Number
from tracker.witness.numbers.cells import Anywhere, Cell, pieces
from tracker.witness.numbers.germs import Neighbourhood, Side, is_continuous, is_infinite
from tracker.witness.numbers.meter import NO_VALUE, HalfTheFuel, NoValue, OutOfFuel
from tracker.witness.theories.convex_shapes import Shape
from tracker.witness.theories.differentiation import is_same
from tracker.witness.theories.families import Bent, real_function
from tracker.witness.theories.reals import at_most
from tracker.witness.theories.spaces import SPACES, Space, find_space, on_spaces
from tracker.witness.theories.topology import Interval, components

theory = Theory(
    shapes={
        "Type Type Set → Prop": "Convex",
        "Type Type Type Set Function → Prop": "ConvexOn ConcaveOn StrictConvexOn StrictConcaveOn",
        "Type Set Real Function → Prop": "StrongConvexOn StrongConcaveOn",
    }
)


def _pairs(space: Space, members: Function, holds: Callable[[Any, Any], int], *functions: Any) -> int:
    return everywhere_on(
        space, members, lambda x: everywhere_on(space, members, partial(holds, x), *functions), *functions
    )


def _middle(space: Space, x: Any, y: Any) -> Any:
    return space.scaled(HALF, space.add(x, y))


def is_convex(space: Space, members: Function) -> int:
    if isinstance(members, Shape) or not space.dimension:
        return TRUE
    if type(members) is Table and members.rest is not None:
        exceptions = sum(decide(it) != decide(members.rest) for it in members.values)
        return truth(exceptions <= (members.rest == FALSE))
    with suppress(NoValue):
        return truth(len(components(space, members)) <= 1)
    with suppress(NoValue), Anywhere(space.context, space.dimension) as anywhere:
        decide(members(space.vector(anywhere.balls)))
        return TRUE
    return min(LIKELY, _pairs(space, members, lambda x, y: members(_middle(space, x, y))))


class _OnLine:
    """A function is convex if it is so on each piece, and turns upwards where two of them meet."""

    def __init__(self, space: Space, members: Function, function: Function, *, strictly: bool) -> None:
        self._context, self._strictly = space.context, strictly
        self._holds: Function = lambda x: members(space.vector([x]))
        self._function: Function = lambda x: function(space.vector([x]))

    def is_convex(self, interval: Interval) -> int:
        if interval.low is not None and interval.low is interval.high:
            return TRUE
        return every(self._truths(interval))

    def _truths(self, interval: Interval) -> Iterator[int]:
        for cell, bend in pieces(self._context, self._bend, *interval, halvings=2):
            yield truth(bend >= self._strictly)
            if cell.high is not interval.high:
                yield self._turns_upwards(cell.high)
        for end, direction in zip(interval, (1, -1), strict=True):
            if end is not None and decide(self._holds(end)):
                side, formula = self._beside(end, direction)
                yield self._in_order(side.limit(formula), self._function(end))

    def _bend(self, cell: Cell) -> int:
        with Neighbourhood(self._context, [cell.point]) as around:
            formula = self._function(around.point[0])
        return self._context.sign(around.taylor([formula], 0, 3)[0][2])

    def _beside(self, x: Number, direction: int) -> tuple[Side, Number]:
        with Side(self._context, x, direction) as side:
            return side, self._function(side.point)

    def _turns_upwards(self, x: Number) -> int:
        """Its slopes are finite only where it is continuous."""
        value = self._function(x)
        slopes = [side.slope(formula, value) for side, formula in (self._beside(x, it) for it in (-1, 1))]
        return FALSE if any(map(is_infinite, slopes)) else self._in_order(*slopes)

    def _in_order(self, x: Any, y: Number) -> int:
        if is_infinite(x):
            return truth(x < 0)
        return max(self._context.at_most(x, y), is_same(self._context, x, y))


def _is_convex_on(space: Space, members: Function, function: Function, *, strictly: bool = False) -> int:
    context = space.context
    if (is_domain := is_convex(space, members)) < UNKNOWN or not space.dimension:
        return is_domain
    if space.dimension == 1:
        with HalfTheFuel(context), suppress(*NO_VALUE, OutOfFuel):
            line = _OnLine(space, members, function, strictly=strictly)
            if (known := every(map(line.is_convex, components(space, members)))) != UNKNOWN:
                return known

    def holds(x: Any, y: Any) -> int:
        chord, value = (
            context.mul(HALF, context.add(function(x), function(y))),
            function(_middle(space, x, y)),
        )
        return (
            max(space.equal(x, y), context.less(value, chord)) if strictly else at_most(context, value, chord)
        )

    known = min(is_domain, _pairs(space, members, holds, function))
    # Midpoints are enough only for a continuous function.
    return known if known < TRUE or known_at(partial(_has_one_formula, space), function) == TRUE else LIKELY


def _has_one_formula(space: Space, function: Function) -> int:
    with Anywhere(space.context, space.dimension) as anywhere:
        return truth(is_continuous(anywhere, function(space.vector(anywhere.balls))))


def _is_bent(
    space: Space, members: Function, function: Function, side: int, modulus: Number = ZERO, **how: bool
) -> int:
    """Convex for the side 1, and concave for -1."""
    context = space.context
    if type(modulus) is not fmpq or modulus:
        if not space.is_euclidean and space.dimension > 1:
            raise NoValue
    elif isinstance(function, Bent) and function.side == side and not how:
        return is_convex(space, members)
    elif side > 0:
        return _is_convex_on(space, members, function, **how)

    def rest(x: Any) -> Number:
        bowl = context.mul(context.mul(HALF, modulus), context.power(space.norm(x), 2))
        return context.sub(context.mul(fmpq(side), function(x)), bowl)

    return _is_convex_on(space, members, rest, **how)


theory.define_pure(
    typed_keys("Convex", ["Real"], SPACES),
    on_spaces("Convex", 2, lambda _, space, members: is_convex(space, members)),
    "local",
    given="types",
)


def _define(name: str, side: int) -> None:
    def plainly(_: Space, space: Space, __: Space, members: Function, function: Function, **how: bool) -> int:
        return _is_bent(space, members, function, side, **how)

    def strongly(space: Space, members: Function, modulus: Number, function: Function) -> int:
        return _is_bent(space, members, function, side, modulus)

    for own, kinds, compute in (
        (name, [["Real"], SPACES, ["Real"]], plainly),
        (f"Strict{name}", [["Real"], SPACES, ["Real"]], partial(plainly, strictly=True)),
        (f"Strong{name}", [SPACES], strongly),
    ):
        theory.define_pure(
            typed_keys(own, *kinds), on_spaces(own, len(kinds), compute), "local", given="types"
        )


_define("ConvexOn", 1)
_define("ConcaveOn", -1)


def _bent_functions(conditions: Sequence[Condition], types: Sequence[Term], _: Compiler) -> Iterator[Recipe]:
    """Chance seldom gives a convex function of several variables, so half of them are drawn so."""
    for condition in conditions:
        match condition.core:
            case ("primitive", Primitive(key), *_, ("variable", slot)) if slot < len(types):
                if (name := key.partition(" ")[0]).endswith(("ConvexOn", "ConcaveOn")):
                    yield Recipe(slot, partial(_draw_bent, 1 if "Convex" in name else -1))


def _draw_bent(side: int, drawing: Drawing) -> Any:
    space = find_space(drawing.of.domain) if isinstance(drawing.of, Functions) else None
    if space is None or drawing.source.count(0, 1):
        return drawing.usual()
    drawing.source.bounds.add(Functions.drawn_ones)
    return real_function(space, drawing.source, side)


theory.recipe_rules.append(_bent_functions)
