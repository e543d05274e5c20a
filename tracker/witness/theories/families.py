"""What is drawn for calculus: smooth functions, and ones with a kink, a jump or a pole.

A statement about derivatives tends to fail only where its point meets such a flaw, so most numbers are taken
from a few. In more than one dimension, little is decided for all points at once. There the flaw is at the
origin, and a quadratic is steepest along an axis, where the samples look first.
"""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

from flint import fmpq

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Printable
from tracker.witness.derived.evaluate.showing import argument, real_text
from tracker.witness.derived.evaluate.source import SAMPLED_INPUTS, Source
from tracker.witness.derived.evaluate.types import EVERYWHERE, Range
from tracker.witness.numbers.balls import HALF, ONE, ZERO, Number
from tracker.witness.numbers.cells import value_at
from tracker.witness.theories.spaces import Space, dot

_FEW = (ZERO, ONE, ZERO, -ONE, fmpq(2), HALF)
_IN_RANGE = (HALF, ONE, ZERO, -ONE, fmpq(2))  # a range often stops just short of 0, so that comes later
_FACTORS = (ONE, -ONE, fmpq(2), HALF, ZERO)

# Each is a function of `x`, which the text calls `{0}`.
_CURVES: list[tuple[str, Callable[[Context, Number], Number]]] = [
    ("|{0}|", Context.absolute),
    ("(if {0} = 0 then 1 else 0)", lambda context, x: ONE if context.equals(x, 0) else ZERO),
    ("{0} ^ 2", lambda context, x: context.power(x, 2)),
    ("{0} ^ 3", lambda context, x: context.power(x, 3)),
    ("(if {0} < 0 then 0 else 1)", lambda context, x: ZERO if context.is_below(x, 0) else ONE),
    ("{0}⁻¹", Context.inv),
    ("Real.exp {0}", Context.exp),
    ("Real.sin {0}", lambda context, x: context.apply("sin", x)),
]


def is_calculus(context: Context) -> bool:
    """Whether the statement speaks of what a function or a set does close to a point, or of vectors."""
    return "local" in context.roles or "norm" in context.roles


def draw_number(
    context: Context, source: Source, span: Range = EVERYWHERE, few: Sequence[fmpq] = _FEW
) -> Number:
    source.bounds.add(SAMPLED_INPUTS)
    few = few if span.low is None else _IN_RANGE
    if (at := source.count(0, len(few) + 1)) < len(few):
        is_above = span.low is None or context.order(span.low, few[at]) <= 0
        if is_above and (span.high is None or context.order(few[at], span.high) <= 0):
            return few[at]
    return source.real(span.low, span.high)


def _draw_factor(context: Context, source: Source) -> Number:
    return draw_number(context, source, few=_FACTORS)


class Bent(Printable):
    """A function that was drawn convex, if its side is 1, or concave, if that is -1."""

    def __init__(self, compute: Callable[[Any], Any], text: Callable[[], str], side: int) -> None:
        super().__init__(compute, text)
        self.side = side


def combination_text(terms: Sequence[tuple[Number, str]]) -> str:
    """Of coefficients, each with what it multiplies or with nothing."""
    shown = [(argument(real_text(factor)), it) for factor, it in terms]
    parts = [
        f"{factor} * {it}".removeprefix("1 * ") if it else factor for factor, it in shown if factor != "0"
    ]
    return " + ".join(parts) or "0"


def function_on_line(context: Context, source: Source) -> Printable:
    """A multiple of a curve, which may be moved and tilted."""
    text, curve = _CURVES[source.count(0, len(_CURVES) - 1)]
    # The extremes of the last two stay at 0 or at infinity, since only samples look for them.
    shift = draw_number(context, source) if source.count(0, 1) and not text.startswith("Real") else ZERO
    factor, slope, offset = (
        _draw_factor(context, source),
        draw_number(context, source),
        draw_number(context, source),
    )

    def compute(x: Number) -> Number:
        context.spend(6)
        line = context.add(context.mul(slope, x), offset)
        return context.add(context.mul(factor, curve(context, context.add(x, shift))), line)

    def shown() -> str:
        inner = text.format(argument(combination_text([(ONE, "x"), (shift, "")])))
        return f"fun x => {combination_text([(factor, inner), (slope, 'x'), (offset, '')])}"

    return Printable(compute, shown)


def real_function(space: Space, source: Source, side: int = 0) -> Bent:
    """A quadratic, an affine function, one with a norm, or a constant."""
    context, kind = (
        space.context,
        ("quadratic", "affine", "quadratic", "norm", "constant")[source.count(0, 4)],
    )

    if kind == "norm" and not space.is_euclidean:  # `WithLp p` has no convex one for `p < 1`
        kind = "affine"

    def bend() -> Number:
        factor = _draw_factor(context, source)
        return context.mul(fmpq(side), context.absolute(factor)) if side else factor

    offset, weight = draw_number(context, source), bend() if kind == "norm" else ZERO
    is_tilted = kind == "affine" or (kind != "constant" and source.count(0, 1))
    slopes = [_draw_factor(context, source) if is_tilted else ZERO for _ in range(space.dimension)]
    bends = [bend() if kind == "quadratic" else ZERO for _ in range(space.dimension)]

    def compute(x: Any) -> Number:
        coordinates, parts = space.coordinates(x), [offset]
        if is_tilted:
            parts.append(dot(context, slopes, coordinates))
        if kind == "quadratic":
            parts.append(dot(context, bends, [context.power(it, 2) for it in coordinates]))
        elif kind == "norm":
            parts.append(context.mul(weight, space.norm(x)))
        return reduce(context.add, parts)

    def shown() -> str:
        names = space.coordinate_texts("x")
        squares = zip(bends, [f"{it} ^ 2" for it in names], strict=True)
        terms = [(weight, "‖x‖"), *squares, *zip(slopes, names, strict=True), (offset, "")]
        return f"fun x => {combination_text(terms)}"

    return Bent(compute, shown, side)


def vector_function(domain: Space, target: Space, source: Source) -> Printable:
    """Each coordinate is a polynomial in one of the argument's."""
    context, degree = domain.context, (1, 0, 2)[source.count(0, 2)] if domain.dimension else 0
    rows = [
        [draw_number(context, source), *(_draw_factor(context, source) for _ in range(degree))]
        for _ in range(target.dimension)
    ]

    def compute(x: Any) -> Any:
        given = domain.coordinates(x) or [ZERO]
        return target.vector([value_at(context, row, given[at % len(given)]) for at, row in enumerate(rows)])

    def shown() -> str:
        names = domain.coordinate_texts("x") or [""]
        powers = [("", it, f"{it} ^ 2") for it in names]
        terms = [list(zip(row, powers[at % len(names)], strict=False))[::-1] for at, row in enumerate(rows)]
        return f"fun x => {target.vector_text([combination_text(it) for it in terms])}"

    return Printable(compute, shown)


def coupled_function(first: Space, second: Space, source: Source) -> Printable:
    """Of two arguments: a multiple of their squared distance, plus multiples of their squared lengths."""
    context = first.context
    weights = [_draw_factor(context, source), *(draw_number(context, source) for _ in range(2))]

    def compute(x: Any, y: Any) -> Number:
        xs, ys = first.coordinates(x), second.coordinates(y)
        squares = [dot(context, it, it) for it in (list(map(context.sub, xs, ys)), xs, ys)]
        return dot(context, weights, squares)

    def shown() -> str:
        xs, ys = first.coordinate_texts("x"), second.coordinate_texts("y")
        groups = [f"({x} - {y})" for x, y in zip(xs, ys, strict=False)], xs, ys
        terms = [(weight, f"{it} ^ 2") for weight, group in zip(weights, groups, strict=True) for it in group]
        return f"fun x y => {combination_text(terms)}"

    return Printable(lambda x: partial(compute, x), shown)
