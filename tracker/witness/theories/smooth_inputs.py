"""Recipes for the inputs of optimisation: functions of two points, Lipschitz constants and minima."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial, reduce
from itertools import product
from typing import Any

from flint import fmpq

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.context import Code, Context, Environment
from tracker.witness.derived.evaluate.functions import Functions
from tracker.witness.derived.evaluate.syntax import (
    comparison,
    is_plain_function,
    known_type,
    replaced,
    role,
    variables,
)
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.truth import TRUE, decide, every
from tracker.witness.derived.inputs.conditions import Condition
from tracker.witness.derived.inputs.recipes import Drawing, Recipe
from tracker.witness.numbers.balls import ZERO, Number
from tracker.witness.numbers.cells import Cell, pieces
from tracker.witness.numbers.germs import Neighbourhood
from tracker.witness.numbers.meter import NO_VALUE, HalfTheFuel, NoValue, OutOfFuel
from tracker.witness.theories import families
from tracker.witness.theories.reals import is_zero
from tracker.witness.theories.spaces import Space, find_space

_MAX_BOUND = 3  # variables of a condition from which a constant is estimated

theory = Theory()


def _is_space(of: Term) -> bool:
    return bool((known := known_type(of)) and known.name in ("Real", "WithLp"))


def _of_two_points(_: Sequence[Condition], types: Sequence[Term], compiler: Compiler) -> Iterator[Recipe]:
    """A table of tables would be constant in its first argument nearly everywhere."""
    for slot, of in enumerate(types if families.is_calculus(compiler.context) else ()):
        if is_plain_function(of) and is_plain_function(of[3]) and _is_space(of[2]) and _is_space(of[3][2]):
            yield Recipe(slot, _draw_coupled)


def _draw_coupled(drawing: Drawing) -> Any:
    of = drawing.of
    if isinstance(of, Functions) and isinstance(of.target, Functions) and of.target.target.name == "Real":
        first, second = find_space(of.domain), find_space(of.target.domain)
        if first and second and drawing.source.count(0, 3) < 3:
            drawing.source.bounds.add(of.drawn_ones)
            return families.coupled_function(first, second, drawing.source)
    return drawing.usual()


def _guard(condition: Condition, compiler: Compiler) -> Callable[[Environment], int]:
    guards = [(compiler.proposition(guard, depth), depth) for guard, depth in condition.guards]
    return lambda environment: every(holds(environment[:depth]) for holds, depth in guards)


def _constants(
    conditions: Sequence[Condition], types: Sequence[Term], compiler: Compiler
) -> Iterator[Recipe]:
    """For `L` in `∀ x y, a ≤ L * b`. The statement is sharpest at the least one that will do."""
    for condition in conditions if families.is_calculus(compiler.context) else ():
        relation, *sides = comparison(condition.core) or ("",)
        if relation != "≤" or role(sides[1]) != "mul" or not 0 < len(condition.bound) <= _MAX_BOUND:
            continue
        (tag, slot, *_), ratio = sides[1][2], (sides[0], sides[1][3])
        if (
            tag == "variable"
            and slot < len(types)
            and _is_space(types[slot])
            and all(map(_is_space, condition.bound))
        ):
            yield Recipe(
                slot,
                _least_constant(condition, ratio, compiler),
                [*ratio, *(it for _, it in condition.prefix)],
            )


def _least_constant(
    condition: Condition, ratio: Sequence[Term], compiler: Compiler
) -> Callable[[Drawing], Any]:
    context, holds = compiler.context, _guard(condition, compiler)
    top, bottom = (compiler.compile(it, condition.depth) for it in ratio)
    kinds = [compiler.compile(of, condition.start + at) for at, of in enumerate(condition.bound)]

    def draw(drawing: Drawing) -> Any:
        spaces = [find_space(of((*drawing.inputs, *[None] * at))) for at, of in enumerate(kinds)]
        if drawing.source.count(0, 2) == 2 or not all(spaces):
            return drawing.usual()
        ratios = [ZERO]
        for point in product(*(it.samples()[: it.dimension + 1] for it in spaces if it)):
            with suppress(*NO_VALUE):
                if holds(environment := (*drawing.inputs, *point)) == TRUE:
                    ratios.append(context.div(top(environment), bottom(environment)))
        least = reduce(context.maximum, ratios)
        # Any other constant will do then too, and a statement often asks for a positive one.
        return drawing.usual() if is_zero(context, least) else least

    return draw


def _minimisers(
    conditions: Sequence[Condition], types: Sequence[Term], compiler: Compiler
) -> Iterator[Recipe]:
    """For `p` in `∀ y, guard → f p ≤ f y`, as in a projection or a proximal step. It may also be `p θ`."""
    for condition in conditions:
        relation, *sides = comparison(condition.core) or ("",)
        if relation != "≤" or not 0 < len(condition.bound) <= 2 or not _is_space(condition.bound[-1]):
            continue
        last: Term = "variable", condition.depth - 1
        for direction, (best, other) in ((1, sides), (-1, sides[::-1])):
            slot = _differing(best, other, last, condition)
            if slot is not None and slot < len(types):
                needs = [other, *(it for _, it in condition.prefix)]
                yield Recipe(slot, _best_point(condition, other, direction, compiler), needs)


def _differing(best: Term, other: Term, last: Term, condition: Condition) -> int | None:
    """The input that one side has wherever the other has the last bound variable."""
    for slot in variables(best, condition.start) - variables(other, condition.start):
        point: Term = "variable", slot
        if len(condition.bound) == 2:
            point = "apply", point, ("variable", condition.start)
        if replaced(other, last, point) == best:
            return slot
    return None


def _best_point(
    condition: Condition, objective: Term, direction: int, compiler: Compiler
) -> Callable[[Drawing], Any]:
    context, holds, value = (
        compiler.context,
        _guard(condition, compiler),
        compiler.compile(objective, condition.depth),
    )
    kind = compiler.compile(condition.bound[-1], condition.depth - 1)

    def best(space: Space, environment: Environment) -> Any:
        return space.vector(
            [
                _lowest(
                    context,
                    lambda x: decide(holds((*environment, space.vector([x])))),
                    lambda x: context.mul(fmpq(direction), value((*environment, space.vector([x])))),
                    is_sole=len(condition.bound) == 2,
                )
            ]
        )

    def draw(drawing: Drawing) -> Any:
        is_function = len(condition.bound) == 2
        space = find_space(kind((*drawing.inputs, *[None] * is_function)))
        if space and space.dimension == 1:
            if is_function:
                return cache(lambda x: best(space, (*drawing.inputs, x)))
            with HalfTheFuel(context), suppress(*NO_VALUE, OutOfFuel):
                return best(space, drawing.inputs)
        return drawing.usual()

    return draw


def _bounds(conditions: Sequence[Condition], types: Sequence[Term], compiler: Compiler) -> Iterator[Recipe]:
    """For `c` in `IsGLB (Set.range f) c` or `IsLUB`, which say first that it bounds each value."""
    value: Term = "variable", len(types)
    for condition in conditions if families.is_calculus(compiler.context) else ():
        relation, *sides = comparison(condition.core) or ("",)
        match condition.prefix:
            case ("all", _), ("implies", ("exists", of, ("equal", _, function, other))) if (
                relation == "≤" and other == value and value in sides and _is_space(of)
            ):
                direction, (tag, slot, *_) = (1, sides[0]) if sides[1] == value else (-1, sides[1])
                if (
                    tag == "variable"
                    and slot < len(types)
                    and len(types) not in variables(function, len(types) + 1)
                ):
                    codes = compiler.compile(of, len(types) + 1), compiler.compile(function, len(types) + 2)
                    yield Recipe(slot, partial(_draw_extreme, *codes, direction), [of, function])


def _draw_extreme(kind: Code, function: Code, direction: int, drawing: Drawing) -> Any:
    """In more than one dimension it tries the origin, where many drawn functions have theirs."""
    space, context = find_space(kind((*drawing.inputs, None))), drawing.of.context

    def value(x: Any) -> Number:
        return function((*drawing.inputs, None, x))

    if space and drawing.source.count(0, 3) < 3:
        with HalfTheFuel(context), suppress(*NO_VALUE, OutOfFuel):
            if space.dimension != 1:
                return value(space.zero())
            best = _lowest(
                context, lambda _: True, lambda x: context.mul(fmpq(direction), value(space.vector([x])))
            )
            return value(space.vector([best]))
    return drawing.usual()


def _lowest(
    context: Context,
    holds: Callable[[Number], bool],
    function: Callable[[Number], Number],
    *,
    is_sole: bool = False,
) -> Number:
    """The best of the points between which the function rises or falls throughout. The premise checks it.

    Which point of a flat stretch is taken depends on how the numbers are written. So it cannot be the
    value of a function, which asks for one that `is_sole`.
    """

    def trend(cell: Cell) -> int | None:
        if not holds(cell.point):
            return None
        with Neighbourhood(context, [cell.point]) as around:
            formula = function(around.point[0])
        return context.sign(around.taylor([formula], 0, 2)[0][1])

    cells = list(pieces(context, trend, None, None))
    found = (cell.inside if side == 0 else cell.high for cell, side in cells)
    points = [x for x in found if x is not None and holds(x)]
    if not points:
        raise NoValue
    best = reduce(lambda x, y: y if context.compare(function(y), function(x)) < 0 else x, points)
    flat = (cell.inside for cell, side in cells if side == 0 and is_sole)
    if any(context.compare(function(x), function(best)) <= 0 for x in flat):
        raise NoValue
    return best


theory.recipe_rules += [_of_two_points, _constants, _minimisers, _bounds]
