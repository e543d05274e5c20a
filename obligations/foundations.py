"""What several missions share. A witness may import any module of `obligations/`."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import add, mul, sub

from hypothesis import strategies as st

from tracker.witness.arith import inf, sqrt
from tracker.witness.generators import vectors

DIMENSIONS = st.integers(1, 2)


class Vec(tuple[float, ...]):
    """A point of ℝⁿ, written `Vec(1, 2)`. `x @ y` is the inner product, and `abs(x)` the norm."""

    def __new__(cls, *coordinates: float) -> "Vec":
        return super().__new__(cls, coordinates)

    def __add__(self, other: "Vec") -> "Vec":  # type: ignore[override]
        return Vec(*map(add, self, other))

    def __sub__(self, other: "Vec") -> "Vec":
        return Vec(*map(sub, self, other))

    def __mul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return Vec(*[factor * x for x in self])

    def __rmul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return self * factor

    def __matmul__(self, other: "Vec") -> float:
        product: float = sum(map(mul, self, other))
        return product

    def __abs__(self) -> float:
        return abs(self[0]) if len(self) == 1 else sqrt(self @ self)

    def __repr__(self) -> str:
        return f"Vec({', '.join(map(repr, self))})"

    @property
    def norm_sq(self) -> float:
        return self @ self


# Building a strategy costs more than drawing from it.
_POINTS = {n: vectors(n, -4, 4).map(lambda coordinates: Vec(*coordinates)) for n in (1, 2)}


def points(n: int) -> st.SearchStrategy[Vec]:
    return _POINTS[n]


def expect(P: Iterable[float], X: Iterable[float]) -> float:
    """The expectation on a finite space, given the probability and the value of each outcome."""
    return sum(p * x for p, x in zip(P, X, strict=True))


def mean(P: Iterable[float], V: Iterable[Vec]) -> Vec:
    first, *others = (v * p for p, v in zip(P, V, strict=True))
    return sum(others, first)


@dataclass(frozen=True)
class Interval:
    """A closed convex set on the line. With no arguments, the whole line."""

    low: float = -inf
    high: float = inf

    def __contains__(self, x: float) -> bool:
        return self.low <= x <= self.high

    def project(self, x: float) -> float:
        return min(max(x, self.low), self.high)


class Box:
    """A product of intervals."""

    def __init__(self, *sides: Interval) -> None:
        self.sides = sides

    def __repr__(self) -> str:
        return f"Box({', '.join(map(repr, self.sides))})"

    def __contains__(self, x: Vec) -> bool:
        return all(map(Interval.__contains__, self.sides, x))

    def project(self, x: Vec) -> Vec:
        return Vec(*map(Interval.project, self.sides, x))
