"""Witnesses for Hellinger/Divergences.lean: statements about two or three probability vectors."""

from hypothesis import strategies as st

from divergences import Dist, hellinger_sq, is_dominated, kl_div, largest_ratio, total_variation
from foundations import expect
from tracker.witness import at_most, case, equal, holds, premise, witness
from tracker.witness.arith import inf, log, sqrt
from tracker.witness.generators import probability_vectors, vectors

DISTS = probability_vectors((2, 4))


def like(p: Dist) -> st.SearchStrategy[Dist]:
    """Laws on the same space. The search passes the input that the parameter names."""
    return probability_vectors(len(p))


@witness("divergences", case(p=[1, 0], q=[0, 1]), p=DISTS, q=like)
def divergences(p: Dist, q: Dist) -> None:
    overlap = sum(sqrt(a * b) for a, b in zip(p, q, strict=True))
    equal(hellinger_sq(p, q), 2 - 2 * overlap, "H² has no factor one half")
    equal(total_variation(p, q), 1 - sum(map(min, p, q)), "TV is the mass that is not shared")
    equal(kl_div(p, p), 0, "KL vanishes on equal laws")
    if overlap == 0:
        holds(kl_div(p, q) == inf, "KL is infinite on disjoint supports")


@witness("tv-hellinger-kl", p=DISTS, q=like)
def tv_hellinger_kl(p: Dist, q: Dist) -> None:
    at_most(total_variation(p, q) ** 2, hellinger_sq(p, q), "TV² ≤ H²")
    at_most(hellinger_sq(p, q), kl_div(p, q), "H² ≤ KL")


@witness(
    "kl-vs-hellinger",
    case(p=[0.5, 0.5], q=[1, 0], V=1),  # a quotient with x / 0 = 0 would admit this pair
    p=DISTS,
    q=like,
    V=lambda p, q: [largest_ratio(p, q), 2, 100, 0],
)
def kl_le_hellinger(p: Dist, q: Dist, V: float) -> None:
    premise("V > 0", V > 0)
    premise("p ≤ V q", is_dominated(p, q, V))
    at_most(kl_div(p, q), (2 + log(V)) * hellinger_sq(p, q))


@witness("hellinger-convex", p=DISTS, q=like, r=like, t=st.floats(-0.25, 1.25))
def convex(p: Dist, q: Dist, r: Dist, t: float) -> None:
    premise("t ≥ 0", t >= 0)
    premise("t ≤ 1", t <= 1)
    mixture = [(1 - t) * a + t * b for a, b in zip(p, q, strict=True)]
    at_most(hellinger_sq(r, mixture), (1 - t) * hellinger_sq(r, p) + t * hellinger_sq(r, q))


@witness(
    "multiplicative-pinsker",
    case(p=[0.6, 0.4], q=[0.4, 0.6], h=[1, -1], R=1),
    p=DISTS,
    q=like,
    h=lambda p: vectors(len(p), -0.25, 2),
    R=st.floats(0, 3),
)
def multiplicative_pinsker(p: Dist, q: Dist, h: list[float], R: float) -> None:
    charged = [value for value, a, b in zip(h, p, q, strict=True) if a > 0 or b > 0]
    premise("h ≥ 0", min(charged) >= 0)
    premise("h ≤ R", max(charged) <= R)
    mean_p, mean_q = expect(p, h), expect(q, h)
    at_most(abs(mean_p - mean_q), sqrt(2 * R * (mean_p + mean_q) * hellinger_sq(p, q)), "(94)")
    at_most(mean_p, 3 * mean_q + 4 * R * hellinger_sq(p, q), "(95)")
