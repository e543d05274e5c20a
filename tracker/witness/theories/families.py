"""Functions that are drawn for calculus: smooth ones, and ones with a kink, a jump or a pole.

In more than one dimension, little is decided for all points at once. So there the flaw is at the origin, and
a quadratic is greatest along an axis, where the samples look first.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from flint import fmpq

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Printable
from tracker.witness.derived.evaluate.showing import argument, real_text
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.numbers.balls import ONE, ZERO, Number
from tracker.witness.numbers.cells import value_at
from tracker.witness.theories.spaces import Space, dot

# Each is a function of `x`, which the text calls `{0}`.
_CURVES: list[tuple[str, Callable[[Context, Number], Number]]] = [
    ("|{0}|", Context.absolute),
    ("{0} ^ 3", lambda context, x: context.power(x, 3)),
    ("(if {0} < 0 then 0 else 1)", lambda context, x: ZERO if context.is_below(x, 0) else ONE),
    ("{0}⁻¹", Context.inv),
    ("Real.exp {0}", Context.exp),
    ("Real.sin {0}", lambda context, x: context.apply("sin", x)),
]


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
    text, curve = _CURVES[source.count(0, len(_CURVES) - 1)]
    # The extremes of the last two stay at 0 or at infinity, since only samples look for them.
    shift = ZERO if text.startswith("Real") else source.real()
    factor, slope, offset = context.add(ONE, source.real()), source.real(), source.real()

    def compute(x: Number) -> Number:
        context.spend(6)
        line = context.add(context.mul(slope, x), offset)
        return context.add(context.mul(factor, curve(context, context.add(x, shift))), line)

    def shown() -> str:
        inner = text.format(argument(combination_text([(ONE, "x"), (shift, "")])))
        return f"fun x => {combination_text([(factor, inner), (slope, 'x'), (offset, '')])}"

    return Printable(compute, shown)


def real_function(space: Space, source: Source, side: int = 0) -> Bent:
    """A constant, an affine or a quadratic function, or one with a norm."""
    context, kind = space.context, source.count(0, 3)

    def bend() -> Number:
        return context.mul(fmpq(side), context.absolute(source.real(ZERO))) if side else source.real()

    offset, weight = source.real(), bend() if kind == 3 else ZERO
    slopes = [source.real() if kind else ZERO for _ in range(space.dimension)]
    bends = [bend() if kind == 2 else ZERO for _ in range(space.dimension)]

    def compute(x: Any) -> Number:
        if not kind:
            return offset
        coordinates = space.coordinates(x)
        parts = [offset, dot(context, slopes, coordinates)]
        if kind == 2:
            parts.append(dot(context, bends, [context.power(it, 2) for it in coordinates]))
        elif kind == 3:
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
    degree = source.count(0, 2) if domain.dimension else 0
    rows = [[source.real() for _ in range(degree + 1)] for _ in range(target.dimension)]

    def compute(x: Any) -> Any:
        given = domain.coordinates(x) or [ZERO]
        return target.vector(
            [value_at(domain.context, row, given[at % len(given)]) for at, row in enumerate(rows)]
        )

    def shown() -> str:
        names = domain.coordinate_texts("x") or [""]
        powers = [("", it, f"{it} ^ 2") for it in names]
        terms = [list(zip(row, powers[at % len(names)], strict=False))[::-1] for at, row in enumerate(rows)]
        return f"fun x => {target.vector_text([combination_text(it) for it in terms])}"

    return Printable(compute, shown)
