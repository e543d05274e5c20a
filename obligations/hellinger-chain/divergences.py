"""Divergences between probability vectors, as in Hellinger/Definitions.lean."""

from tracker.witness.arith import div, inf, log, sqrt

Dist = list[float]


def hellinger_sq(p: Dist, q: Dist) -> float:
    return sum((sqrt(a) - sqrt(b)) ** 2 for a, b in zip(p, q, strict=True))


def total_variation(p: Dist, q: Dist) -> float:
    return sum(abs(a - b) for a, b in zip(p, q, strict=True)) / 2


def kl_div(p: Dist, q: Dist) -> float:
    return sum(a * log(a / b) if b > 0 else inf for a, b in zip(p, q, strict=True) if a > 0)


def is_dominated(p: Dist, q: Dist, V: float) -> bool:
    """Whether `p(A) ≤ V q(A)` for all events. Single points suffice."""
    return all(a <= V * b for a, b in zip(p, q, strict=True))


def largest_ratio(p: Dist, q: Dist) -> float:
    """The least `V` that dominates, if any does."""
    return max(map(div, p, q))
