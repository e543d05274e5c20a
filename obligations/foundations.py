"""What several missions share. A witness may import any module of `obligations/`."""

from collections.abc import Iterable
from dataclasses import dataclass

from tracker.witness.arith import inf


def expect(P: Iterable[float], X: Iterable[float]) -> float:
    """The expectation on a finite space, given the probability and the value of each outcome."""
    return sum(p * x for p, x in zip(P, X, strict=True))


@dataclass(frozen=True)
class Interval:
    """A closed convex set on the line. With no arguments, the whole line."""

    low: float = -inf
    high: float = inf

    def __contains__(self, x: float) -> bool:
        return self.low <= x <= self.high

    def project(self, x: float) -> float:
        return min(max(x, self.low), self.high)
