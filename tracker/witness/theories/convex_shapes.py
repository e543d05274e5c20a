"""The convex sets that are drawn: intervals of ℝ, and boxes, balls and half-spaces of a Euclidean space."""

from collections.abc import Callable
from typing import Any

from tracker.witness.derived.evaluate.functions import Printable
from tracker.witness.derived.evaluate.showing import argument, real_text
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.truth import TRUE, every
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.numbers.balls import ONE, ZERO
from tracker.witness.theories.families import draw_number, is_calculus
from tracker.witness.theories.spaces import Space

_INTERVALS = ("cc", "oo", "ci", "oi", "ic", "io", "co", "oc")  # as in `Set.Icc`


class Shape(Printable):
    """It is closed, convex and not empty."""

    def __init__(
        self,
        holds: Callable[[Any], int],
        text: Callable[[], str],
        *,
        is_bounded: bool,
        is_everything: bool = False,
    ) -> None:
        super().__init__(holds, text)
        self.is_bounded, self.is_everything = is_bounded, is_everything


def draw_convex_set(domain: Type, source: Source) -> Printable | None:
    """None for a table."""
    if isinstance(domain, Space) and domain.name == "WithLp":
        return _draw_shape(domain, source) if source.count(0, 3) != 1 else None
    is_wanted = domain.name == "Real" and source.count(0, 2) in (
        (1, 2) if is_calculus(domain.context) else (1,)
    )
    return _draw_interval(domain, source) if is_wanted else None


def _draw_interval(reals: Type, source: Source) -> Printable:
    kinds, context = _INTERVALS[source.count(0, len(_INTERVALS) - 1)], reals.context
    low, high = (None if it == "i" else reals.draw(source) for it in kinds)
    above, below = (context.at_most if it == "c" else context.less for it in kinds)
    return Printable(
        lambda x: min(TRUE if low is None else above(low, x), TRUE if high is None else below(x, high)),
        lambda: " ".join(
            [f"Set.I{kinds}", *(argument(reals.show(it)) for it in (low, high) if it is not None)]
        ),
    )


def _draw_shape(space: Space, source: Source) -> Shape:
    """Each has the origin in it unless it is moved, so that the samples of a quantifier find members."""
    context, kind = space.context, source.count(0, 3) if space.dimension else 0
    if not kind:
        return Shape(lambda _: TRUE, lambda: "Set.univ", is_bounded=not space.dimension, is_everything=True)
    centre = (
        [draw_number(context, source) for _ in range(space.dimension)]
        if source.count(0, 1)
        else [ZERO] * space.dimension
    )
    radius, names = (
        context.absolute(context.add(ONE, draw_number(context, source))),
        space.coordinate_texts("x"),
    )
    if kind == 1 and space.is_euclidean:
        point = space.vector(centre)
        return Shape(
            lambda x: context.at_most(space.distance(x, point), radius),
            lambda: f"Metric.closedBall {argument(space.show(point))} {argument(real_text(radius))}",
            is_bounded=True,
        )
    ends = [(context.sub(it, radius), context.add(it, radius)) for it in centre]
    if kind <= 2:
        return Shape(
            lambda x: every(
                min(context.at_most(low, it), context.at_most(it, high))
                for it, (low, high) in zip(space.coordinates(x), ends, strict=True)
            ),
            lambda: (
                "{x | "
                + " ∧ ".join(
                    f"{real_text(low)} ≤ {it} ∧ {it} ≤ {real_text(high)}"
                    for it, (low, high) in zip(names, ends, strict=True)
                )
                + "}"
            ),
            is_bounded=True,
        )
    return Shape(
        lambda x: context.at_most(ends[0][0], space.coordinates(x)[0]),
        lambda: f"{{x | {real_text(ends[0][0])} ≤ {names[0]}}}",
        is_bounded=False,
    )
