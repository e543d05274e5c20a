"""Witnesses for Proximal/Convergence.lean.

No finite run can refute a limit, so each limit is tested through a finite inequality that implies it.
Likewise `c` bounds only the cycles that are run, which is all that these inequalities use.
"""

from dataclasses import replace

from hypothesis import strategies as st

from foundations import Interval
from proximal import Kink, Problem, Run, runs
from tracker.witness import at_most, case, premise, witness
from tracker.witness.arith import div, floor

ZERO, LINE, ABS = Kink(0, 0), Kink(1, 1), Kink(-1, 1)

# Each cycle needs all of the 4 in β.
DOWNHILL = Run(Problem(Interval(), [LINE], [LINE]), 19, start=0, first=[1], cycles=2, decay=1)
# The first step jumps to the minimum, so that c = 1 meets Assumption 1 although the slope is 10.
CLIFF = Run(Problem(Interval(), [Kink(-10, 10)], [ZERO]), 19, start=1, first=[1], cycles=2)
# The longer step wins, and holds the iterates near 1 although the minimum is at 0.
TUG = Problem(Interval(), [ZERO, ZERO], [Kink(-2, 2), Kink(-1, 1, t=1)])
UNEVEN = Run(TUG, 19, start=1, first=[0.01, 0.03], cycles=100)
# The two half steps undo each other for ever.
STUCK = Run(Problem(Interval(), [ABS], [ABS]), 19, start=1, first=[1], cycles=3, lean=-1)


def bounds(r: Run) -> list[float]:
    return [r.least_c, r.least_c / 2]


def in_X(r: Run) -> st.SearchStrategy[float]:
    return st.floats(-10, 10).map(r.M.X.project)


def assume_run(r: Run, c: float) -> None:
    premise("α > 0", min(r.first) > 0)
    premise("α is constant within a cycle", len(set(r.first)) == 1)
    premise("Assumption 1 or 2 holds with c", r.is_bounded(c))


def claim_approach(r: Run, c: float, y: float, J: int) -> None:
    """From cycle `J` on, some cycle starts nearly as low as `y`. This is the cycle estimate, summed."""
    a, x = r.α[J * r.m :: r.m], r.x[J * r.m : -1 : r.m]
    allowance = ((x[0] - y) ** 2 + r.K(c) * sum(α**2 for α in a)) / (2 * sum(a))
    at_most(min(map(r.M.F, x)) - r.M.F(y), allowance, "the best value approaches F(y)")


@witness(
    "diminishing-step-convergence",
    case(r=DOWNHILL, c=1, y=-3, J=1),
    case(r=replace(UNEVEN, decay=0.01), c=2, y=0, J=1),
    r=runs(most_decay=1.2),
    c=bounds,
    y=in_X,
    J=lambda r: range(1, r.cycles),
)
def diminishing_step(r: Run, c: float, y: float, J: int) -> None:
    """The premises on the stepsizes send the allowance to 0, which no finite run can show to be needed."""
    assume_run(r, c)
    premise("α → 0", r.decay > 0)
    premise("∑ α = ∞", r.decay <= 1)
    claim_approach(r, c, y, J)
    if (best := r.M.nearest_minimizer(y)) is not None:
        k = J * r.m
        limit = (r.x[k] - best) ** 2 + r.K(c) * r.α[k] ** 2
        at_most((r.x[k + r.m] - best) ** 2, limit, "the distance to a minimizer almost never rises")


@witness(
    "cycle-estimate",
    case(r=CLIFF, c=1, y=0, cycle=0),
    case(r=UNEVEN, c=2, y=0, cycle=1),
    case(r=DOWNHILL, c=1, y=-3, cycle=1),
    r=runs(most_decay=1),
    c=bounds,
    y=in_X,
    cycle=lambda r: range(r.cycles),
)
def cycle_estimate(r: Run, c: float, y: float, cycle: int) -> None:
    k, F = cycle * r.m, r.M.F
    assume_run(r, c)
    premise("y ∈ X", y in r.M.X)
    premise("k > 0", k > 0)
    α = r.α[k]
    at_most((r.x[k + r.m] - y) ** 2, (r.x[k] - y) ** 2 - 2 * α * (F(r.x[k]) - F(y)) + α**2 * r.K(c))


@witness(
    "constant-step-error",
    case(r=STUCK, c=1, y=0, J=1),
    case(r=UNEVEN, c=2, y=0, J=1),
    r=runs(),
    c=bounds,
    y=in_X,
    J=lambda r: range(1, r.cycles),
)
def constant_step_error(r: Run, c: float, y: float, J: int) -> None:
    assume_run(r, c)
    premise("α is constant", r.decay == 0)
    claim_approach(r, c, y, J)
    if r.x[J * r.m] == r.x[-1]:
        orbit = r.x[J * r.m :]
        at_most(min(map(r.M.F, orbit)) - r.M.F(y), r.α[0] * r.K(c) / 2, "the liminf of a periodic orbit")


@witness(
    "iteration-count",
    case(r=CLIFF, c=1, ε=2),
    r=runs(),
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
    cycles = floor(div((r.start - best) ** 2, α * ε))
    if cycles < r.cycles:  # else the run is too short to tell
        at_most(min(map(F, r.x[: r.m * cycles + 1])) - F(best), (α * r.K(c) + ε) / 2)


@witness(
    "almost-monotone",
    case(Y=1, W=1, q=1, shrink=0, share=0),
    case(Y=1, W=0, q=0, shrink=-1, share=0),
    Y=st.floats(0, 5),
    W=st.floats(0, 5),
    q=st.floats(0, 1),
    shrink=st.floats(0, 1),
    share=st.floats(0, 1),
)
def almost_monotone(Y: float, W: float, q: float, shrink: float, share: float) -> None:
    """W is geometric, and Z is a part of Y and of W. The sum of Y and the tail of W falls to a limit."""
    premise("∑ W < ∞", q < 1)
    for _ in range(8):
        Z = shrink * Y + share * W
        premise("Y ≥ 0", Y >= 0)
        premise("Z ≥ 0", Z >= 0)
        premise("W ≥ 0", W >= 0)
        before = Y + div(W, 1 - q)
        Y, W = Y - Z + W, q * W
        at_most(Y + div(W, 1 - q), before, "Y and the tail of W never rise together")
        at_most(0, before, "they stay at or above 0")
