"""Witnesses for the facts about smooth functions and conditioning that the method rests on."""

from hypothesis import strategies as st

from foundations import DIMENSIONS, Interval, Vec, expect, mean, points
from objectives import OBJECTIVES, Cosine, Smooth
from tracker.witness import at_most, case, equal, premise, witness
from tracker.witness.arith import div
from tracker.witness.generators import probability_vectors, vectors

REALS = st.floats(-7, 7)


@witness("descent-lemma", f=OBJECTIVES, L=lambda f: [f.L, f.L / 2], n=DIMENSIONS, x=points, y=points)
def descent_lemma(f: Smooth, L: float, n: int, x: Vec, y: Vec) -> None:
    premise("∇f is L-Lipschitz", f.is_smooth(L))
    at_most(abs(f(y) - f(x) - f.gradient(x) @ (y - x)), L / 2 * (y - x).norm_sq)


@witness("mean-value", c=vectors(4, -3, 3), a=REALS, b=REALS)
def mean_value(c: list[float], a: float, b: float) -> None:
    """Along the segment `f` is the cubic with coefficients `c`."""
    # The slope exceeds its bound most at an end, or where their difference turns.
    turn = Interval(0, 1).project(div(b - c[2], 3 * c[3]))
    slopes = (c[1] + 2 * c[2] * s + 3 * c[3] * s**2 <= a + 2 * b * s for s in (0, turn, 1))
    premise("the slope is at most a + 2 b s", all(slopes))
    at_most(sum(c) - c[0], a + b)


@witness(
    "cocoercivity", case(f=Cosine(1), n=1, x=Vec(4), y=Vec(0)), f=OBJECTIVES, n=DIMENSIONS, x=points, y=points
)
def cocoercivity(f: Smooth, n: int, x: Vec, y: Vec) -> None:
    premise("f is convex", f.convex)
    change = f.gradient(x) - f.gradient(y)
    at_most(change.norm_sq / f.L, change @ (x - y))


@witness(
    "gradient-vs-distance",
    case(f=Cosine(1), n=1, x_star=Vec(0), y=Vec(4)),
    f=OBJECTIVES,
    n=DIMENSIONS,
    x_star=lambda n: [Vec(*[0] * n), Vec(*[1] * n)],
    y=points,
)
def gradient_vs_distance(f: Smooth, n: int, x_star: Vec, y: Vec) -> None:
    premise("f is convex", f.convex)
    premise("∇f(x*) = 0", not any(f.gradient(x_star)))
    at_most(f.gradient(y).norm_sq / f.L, f.gradient(y) @ (y - x_star))


@witness(
    "inner-pull-out",
    case(P=[0.5, 0.5], cell=[0, 0], U=[Vec(1), Vec(-1)], V=[Vec(1), Vec(-1)]),
    P=probability_vectors((2, 4)),
    cell=lambda P: st.tuples(*[st.integers(0, 1)] * len(P)),  # the partition: a label for each outcome
    U=lambda cell: st.tuples(points(2), points(2)).map(lambda values: [values[label] for label in cell]),
    V=lambda P: st.tuples(*[points(2)] * len(P)),
)
def inner_pull_out(P: list[float], cell: list[int], U: list[Vec], V: list[Vec]) -> None:
    premise("U is measurable", len(set(zip(cell, U, strict=True))) == len(set(cell)))
    for ω in range(len(P)):
        inside = [p if label == cell[ω] else 0 for p, label in zip(P, cell, strict=True)]
        given = [div(p, sum(inside)) for p in inside]
        equal(expect(given, (u @ v for u, v in zip(U, V, strict=True))), U[ω] @ mean(given, V))
