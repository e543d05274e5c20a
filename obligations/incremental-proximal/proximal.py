"""Incremental subgradient-proximal methods on the line, as in Proximal/Definitions.lean."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from hypothesis import strategies as st

from foundations import Interval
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


class Step(NamedTuple):
    x: float
    z: float
    end: float
    u: float  # a subgradient of f
    v: float  # a subgradient of h


def step(variant: Variant, X: Interval, f: Kink, h: Kink, α: float, x: float, lean: float = 0) -> Step:
    """At a kink of `h`, the subgradient is the one closest to `lean`."""
    if variant == 21:
        v = h.subgradient(x, lean)
        end, u = f.prox(X, α, z := x - α * v)
        return Step(x, z, end, u, v)
    z, u = f.prox(X if variant == 19 else Interval(), α, x)
    v = h.subgradient(z, lean)
    return Step(x, z, X.project(z - α * v), u, v)


@dataclass(frozen=True)
class Problem:
    X: Interval
    f: list[Kink]
    h: list[Kink]

    def F(self, x: float) -> float:
        return sum(ψ(x) for ψ in self.f + self.h)

    def nearest_minimizer(self, x: float) -> float | None:
        """Of the minimizers, the one nearest to `x`. None means that F* = -∞."""
        parts, X = self.f + self.h, self.X
        if (X.low == -inf and sum(ψ.left for ψ in parts) > 0) or (
            X.high == inf and sum(ψ.right for ψ in parts) < 0
        ):
            return None
        corners = [X.project(y) for y in (x, X.low, X.high, *(ψ.t for ψ in parts)) if abs(y) < inf]
        return min(corners, key=lambda y: (self.F(y), abs(y - x)))


@dataclass(frozen=True)
class Run:
    """The first cycles of a run. In cycle `j` the stepsizes are `first / (j + 1) ** decay`."""

    M: Problem
    variant: Variant
    start: float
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
    def x(self) -> list[float]:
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


def _fall(ψ: Kink, x: float, y: float) -> float:
    return div(ψ(x) - ψ(y), abs(x - y))


VARIANTS: list[Variant] = [19, 20, 21]
KINKS = vectors(3, -2, 2).map(lambda it: Kink(min(it[:2]), max(it[:2]), t=it[2]))
INTERVALS = st.just(Interval()) | vectors(2, -4, 4).map(lambda ends: Interval(*sorted(ends)))


@st.composite
def runs(draw: st.DrawFn, most_decay: float = 0) -> Run:
    m = draw(st.integers(1, 3))
    M = Problem(draw(INTERVALS), [draw(KINKS) for _ in range(m)], [draw(KINKS) for _ in range(m)])
    start, α, lean = draw(st.floats(-5, 5)), draw(st.floats(0.01, 1)), draw(st.floats(-2, 2))
    decay = draw(st.floats(0, most_decay))
    return Run(M, draw(st.sampled_from(VARIANTS)), start, [α] * m, draw(st.integers(2, 5)), decay, lean)
