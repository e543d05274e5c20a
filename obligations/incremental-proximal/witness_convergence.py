"""Witnesses for Proximal/Convergence.lean.

No finite run can refute a limit, so each is tested through a stand-in: a finite inequality that implies it.
Likewise `c` bounds only the cycles that are run, which is all that these inequalities use.
"""

from dataclasses import replace
from itertools import pairwise

from hypothesis import strategies as st

from foundations import Box, Interval, Vec, points
from proximal import Kink, Kinks, Problem, Run, everything, runs
from tracker.witness import at_most, case, premise, witness
from tracker.witness.arith import div, floor, sqrt
from tracker.witness.generators import vectors

ZERO, LINE, ABS = Kinks(Kink(0, 0)), Kinks(Kink(1, 1)), Kinks(Kink(-1, 1))
FREE, NEGATIVE, ORIGIN = everything(1), Box(Interval(high=0)), Vec(0)

# Each cycle needs all of the 4 in β.
DOWNHILL = Run(Problem(FREE, [LINE], [LINE]), 19, ORIGIN, first=[1], cycles=2, decay=1)
# The first step jumps to the minimum, so that c = 1 meets Assumption 1 although the slope is 10.
CLIFF = Run(Problem(FREE, [Kinks(Kink(-10, 10))], [ZERO]), 19, Vec(1), first=[1], cycles=2)
# The start lies outside X, and the first step moves by 5.
OUTSIDE = Run(Problem(NEGATIVE, [LINE] * 2, [LINE] * 2), 19, Vec(4), first=[1, 1], cycles=2)
# The longer step wins, and holds the iterates near 1 although the minimum is at 0.
TUG = Problem(FREE, [ZERO, ZERO], [Kinks(Kink(-2, 2)), Kinks(Kink(-1, 1, t=1))])
UNEVEN = Run(TUG, 19, Vec(1), first=[0.01, 0.03], cycles=100)
# The two half steps undo each other for ever.
STUCK = Run(Problem(FREE, [ABS], [ABS]), 19, Vec(1), first=[1], cycles=12, lean=-1)
# The steps have a finite sum, and stall short of the minimum.
STALLED = replace(STUCK, start=Vec(5), decay=2)


def bounds(r: Run) -> list[float]:
    return [r.least_c, r.least_c / 2]


def in_X(r: Run) -> st.SearchStrategy[Vec]:
    return points(len(r.start)).map(lambda y: r.M.X.project(y * 2.5))


def assume_run(r: Run, c: float) -> None:
    premise("α > 0", min(r.first) > 0)
    premise("α is constant within a cycle", len(set(r.first)) == 1)
    premise("Assumption 1 or 2 holds with c", r.is_bounded(c))


def least_gap(r: Run, y: Vec, J: int) -> float:
    """How far the lowest start of a cycle, from cycle `J` on, lies above `y`."""
    return min(map(r.M.F, r.x[J * r.m : -1 : r.m])) - r.M.F(y)


@witness(
    "diminishing-step-convergence",
    case(r=DOWNHILL, c=1, y=Vec(-3), J=1),
    case(r=STUCK, c=1, y=ORIGIN, J=4),
    case(r=STALLED, c=1, y=ORIGIN, J=4),
    case(r=replace(UNEVEN, first=[0.01, 0.1], decay=0.5, cycles=400), c=2, y=ORIGIN, J=40),
    r=runs(st.floats(0.4, 1.1)),
    c=bounds,
    y=in_X,
    J=lambda r: range(1, r.cycles),
    stand_in="a bound on the best gap of a finite run, for stepsizes between 1 / j and 1 / √j",
)
def diminishing_step(r: Run, c: float, y: Vec, J: int) -> None:
    """The bound uses the two rates, not the steps. It tends to 0 as `J` grows, and the run after it."""
    assume_run(r, c)
    a, k = r.α[0], J * r.m
    premise("α → 0, as fast as 1 / √j", r.decay >= 0.5)
    premise("∑ α = ∞, as fast as ∑ 1 / j", r.decay <= 1)
    reach = sum(a / (j + 1) for j in range(J, r.cycles))
    allowance = (r.x[k] - y).norm_sq / (2 * reach) + a / sqrt(J + 1) * r.K(c) / 2
    at_most(least_gap(r, y, J), allowance, "the best value approaches F(y)")
    if (best := r.M.nearest_minimizer(y)) is not None:
        limit = (r.x[k] - best).norm_sq + r.K(c) * r.α[k] ** 2
        at_most((r.x[k + r.m] - best).norm_sq, limit, "the distance to X* almost never rises")


@witness(
    "cycle-estimate",
    case(r=CLIFF, c=1, y=ORIGIN, cycle=0),
    case(r=OUTSIDE, c=1, y=ORIGIN, cycle=0),
    case(r=UNEVEN, c=2, y=ORIGIN, cycle=1),
    case(r=DOWNHILL, c=1, y=Vec(-3), cycle=1),
    r=runs(st.floats(0, 1)),
    c=bounds,
    y=in_X,
    cycle=lambda r: range(r.cycles),
)
def cycle_estimate(r: Run, c: float, y: Vec, cycle: int) -> None:
    k, F = cycle * r.m, r.M.F
    assume_run(r, c)
    premise("y ∈ X", y in r.M.X)
    premise("k > 0", k > 0)
    α = r.α[k]
    at_most((r.x[k + r.m] - y).norm_sq, (r.x[k] - y).norm_sq - 2 * α * (F(r.x[k]) - F(y)) + α**2 * r.K(c))


@witness(
    "constant-step-error",
    case(r=STUCK, c=1, y=ORIGIN, J=1),
    case(r=UNEVEN, c=2, y=ORIGIN, J=1),
    case(r=replace(STALLED, first=[0.5]), c=1, y=ORIGIN, J=1),
    r=runs(st.just(0)),
    c=bounds,
    y=in_X,
    J=lambda r: range(1, r.cycles),
    stand_in="the best gap of a finite run, with an allowance that tends to 0 as the run grows",
)
def constant_step_error(r: Run, c: float, y: Vec, J: int) -> None:
    assume_run(r, c)
    premise("α is constant", r.decay == 0)
    α, k = r.α[0], J * r.m
    error = α * r.K(c) / 2
    allowance = (r.x[k] - y).norm_sq / (2 * α * (r.cycles - J))
    at_most(least_gap(r, y, J), error + allowance, "the best value comes within α K / 2")
    if r.x[k] == r.x[-1]:
        at_most(min(map(r.M.F, r.x[k:])) - r.M.F(y), error, "the liminf of a periodic orbit")


@witness(
    "iteration-count",
    case(r=CLIFF, c=1, ε=2),
    r=runs(st.just(0)),
    c=lambda r: [max(r.least_c, r.steepest_fall(0)), r.least_c],
    ε=st.floats(0, 50),
)
def iteration_count(r: Run, c: float, ε: float) -> None:
    assume_run(r, c)
    premise("α is constant", r.decay == 0)
    premise("x0 ∈ X", r.start in r.M.X)
    premise("the first cycle is as gentle as the others", r.steepest_fall(0) <= c)
    premise("ε > 0", ε > 0)
    if (best := r.M.nearest_minimizer(r.start)) is None:
        return
    α, F = r.α[0], r.M.F
    cycles = floor(div((r.start - best).norm_sq, α * ε))
    if cycles < r.cycles:  # else the run is too short to tell
        at_most(min(map(F, r.x[: r.m * cycles + 1])) - F(best), (α * r.K(c) + ε) / 2)


@witness(
    "almost-monotone",
    case(Y=[0, 1, 0], Z=[0, 0], W=[1, 0], S=1),
    case(Y=[0, 1], Z=[0], W=[1], S=0),
    case(Y=[0, -1], Z=[0], W=[0], S=0),
    case(Y=[0, 1], Z=[-1], W=[0], S=0),
    Y=vectors((2, 5), -0.2, 2),
    Z=lambda Y: vectors(len(Y) - 1, -0.1, 1),
    W=lambda Z: vectors(len(Z), -0.2, 3),
    S=lambda W: [sum(W), sum(W) / 2],
    stand_in="that the moves of Y have a sum whose bound does not depend on their number",
)
def almost_monotone(Y: list[float], Z: list[float], W: list[float], S: float) -> None:
    moves = [after - before for before, after in pairwise(Y)]
    premise("Y ≥ 0", min(Y) >= 0)
    premise("Z ≥ 0", min(Z) >= 0)
    premise("W ≥ 0", min(W) >= 0)
    premise("Y' ≤ Y - Z + W", all(move <= w - z for move, z, w in zip(moves, Z, W, strict=True)))
    premise("∑ |W| ≤ S", sum(map(abs, W)) <= S)
    at_most(sum(map(abs, moves)), Y[0] + 2 * S, "Y has bounded variation")
