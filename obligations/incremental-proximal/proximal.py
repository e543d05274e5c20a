"""Incremental subgradient-proximal methods, as in Proximal/Definitions.lean.

X is a box and each component a sum over the axes, so the proximal step has a closed form.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from hypothesis import strategies as st

from foundations import DIMENSIONS, Box, Interval, Vec, points
from tracker.witness.arith import div, inf
from tracker.witness.generators import vectors

Variant = Literal[19, 20, 21]  # the number of the method's formula in the report


@dataclass(frozen=True)
class Kink:
    """The convex function that is 0 at `t`, with slope `left` before it and `right` after."""

    left: float
    right: float
    t: float = 0

    def __call__(self, x: float) -> float:
        return (self.left if x < self.t else self.right) * (x - self.t)

    def subgradient(self, x: float, near: float) -> float:
        """At the kink there is a choice, and this is the one closest to `near`."""
        if x == self.t:
            return min(max(near, self.left), self.right)
        return self.left if x < self.t else self.right

    def prox(self, X: Interval, α: float, x: float) -> tuple[float, float]:
        """The proximal step from `x`, and the subgradient at its end that leads there."""
        end = X.project(min(max(self.t, x - α * self.right), x - α * self.left))
        return end, self.subgradient(end, near=div(x - end, α))


class Kinks:
    """The sum of one kink for each axis."""

    def __init__(self, *axes: Kink) -> None:
        self.axes = axes

    def __repr__(self) -> str:
        return f"Kinks({', '.join(map(repr, self.axes))})"

    def __call__(self, x: Vec) -> float:
        return sum(map(Kink.__call__, self.axes, x))

    def subgradient(self, x: Vec, near: float) -> Vec:
        return Vec(*map(Kink.subgradient, self.axes, x, [near] * len(x)))

    def prox(self, X: Box, α: float, x: Vec) -> tuple[Vec, Vec]:
        ends, subgradients = zip(*map(Kink.prox, self.axes, X.sides, [α] * len(x), x), strict=True)
        return Vec(*ends), Vec(*subgradients)


def everything(n: int) -> Box:
    return Box(*[Interval()] * n)


class Step(NamedTuple):
    x: Vec
    z: Vec
    end: Vec
    u: Vec  # a subgradient of f
    v: Vec  # a subgradient of h


def step(variant: Variant, X: Box, f: Kinks, h: Kinks, α: float, x: Vec, lean: float = 0) -> Step:
    """At a kink of `h`, the subgradient is the one closest to `lean`."""
    if variant == 21:
        v = h.subgradient(x, lean)
        end, u = f.prox(X, α, z := x - v * α)
        return Step(x, z, end, u, v)
    z, u = f.prox(X if variant == 19 else everything(len(x)), α, x)
    v = h.subgradient(z, lean)
    return Step(x, z, X.project(z - v * α), u, v)


@dataclass(frozen=True)
class Problem:
    X: Box
    f: list[Kinks]
    h: list[Kinks]

    def F(self, x: Vec) -> float:
        return sum(ψ(x) for ψ in self.f + self.h)

    def nearest_minimizer(self, x: Vec) -> Vec | None:
        """Of the minimizers, the one nearest to `x`. None means that F* = -∞."""
        axes = zip(*(ψ.axes for ψ in self.f + self.h), strict=True)
        nearest = [it for it in map(_nearest_minimizer, self.X.sides, axes, x) if it is not None]
        return Vec(*nearest) if len(nearest) == len(x) else None


def _nearest_minimizer(X: Interval, parts: tuple[Kink, ...], x: float) -> float | None:
    if (X.low == -inf and sum(ψ.left for ψ in parts) > 0) or (
        X.high == inf and sum(ψ.right for ψ in parts) < 0
    ):
        return None
    corners = [X.project(y) for y in (x, X.low, X.high, *(ψ.t for ψ in parts)) if abs(y) < inf]
    return min(corners, key=lambda y: (sum(ψ(y) for ψ in parts), abs(y - x)))


@dataclass(frozen=True)
class Run:
    """The first cycles of a run. In cycle `j` the stepsizes are `first / (j + 1) ** decay`."""

    M: Problem
    variant: Variant
    start: Vec
    first: list[float]
    cycles: int
    decay: float = 0
    lean: float = 0

    @property
    def m(self) -> int:
        return len(self.first)

    @cached_property
    def α(self) -> list[float]:
        return [α / (j + 1) ** self.decay for j in range(self.cycles) for α in self.first]

    @cached_property
    def steps(self) -> list[Step]:
        M, steps, x = self.M, [], self.start
        for k, α in enumerate(self.α):
            steps.append(step(self.variant, M.X, M.f[k % self.m], M.h[k % self.m], α, x, self.lean))
            x = steps[-1].end
        return steps

    @cached_property
    def x(self) -> list[Vec]:
        return [self.start, *(it.end for it in self.steps)]

    def K(self, c: float) -> float:
        β = 4 + (5 if self.variant == 21 else 1) / self.m
        return β * self.m**2 * c**2

    def steepest_fall(self, cycle: int) -> float:
        """The least `c` with which this cycle is a `GentleCycle`."""
        k, falls = cycle * self.m, []
        for f, h, it in zip(self.M.f, self.M.h, self.steps[k : k + self.m], strict=True):
            if self.variant == 21:
                falls += [_fall(f, self.x[k], it.x), _fall(h, self.x[k], it.x), _fall(f, it.x, it.end)]
            else:
                falls += [_fall(f, self.x[k], it.z), _fall(h, self.x[k], it.z)]
        return max(falls)

    @cached_property
    def least_c(self) -> float:
        """The least `c` that meets Assumption 1 or 2. They let cycle 0 fall as it likes."""
        subgradients = (max(abs(it.u), abs(it.v)) for it in self.steps)
        return max(*subgradients, *map(self.steepest_fall, range(1, self.cycles)))

    def is_bounded(self, c: float) -> bool:
        return self.least_c <= c


def _fall(ψ: Kinks, x: Vec, y: Vec) -> float:
    return div(ψ(x) - ψ(y), abs(x - y))


VARIANTS: list[Variant] = [19, 20, 21]
KINKS = vectors(3, -2, 2).map(lambda it: Kink(min(it[:2]), max(it[:2]), t=it[2]))
INTERVALS = st.just(Interval()) | vectors(2, -4, 4).map(lambda ends: Interval(*sorted(ends)))
_COMPONENTS = {n: st.tuples(*[KINKS] * n).map(lambda axes: Kinks(*axes)) for n in (1, 2)}
_BOXES = {n: st.tuples(*[INTERVALS] * n).map(lambda sides: Box(*sides)) for n in (1, 2)}


def components(n: int) -> st.SearchStrategy[Kinks]:
    return _COMPONENTS[n]


def boxes(n: int) -> st.SearchStrategy[Box]:
    return _BOXES[n]


# The dimension, the number of components, the stepsize, the lean, the variant and the number of cycles.
SHAPES = st.tuples(
    DIMENSIONS,
    st.integers(1, 3),
    st.floats(0.01, 1),
    st.floats(-2, 2),
    st.sampled_from(VARIANTS),
    st.integers(2, 5),
)


@st.composite
def runs(draw: st.DrawFn, decays: st.SearchStrategy[float]) -> Run:
    n, m, α, lean, variant, cycles = draw(SHAPES)
    f, h = ([draw(components(n)) for _ in range(m)] for _ in range(2))
    return Run(Problem(draw(boxes(n)), f, h), variant, draw(points(n)), [α] * m, cycles, draw(decays), lean)
