"""Witnesses for Proximal/ProxStep.lean and Steps.lean: what one step does, from any point."""

from hypothesis import strategies as st

from foundations import DIMENSIONS, Box, Interval, Vec, points
from proximal import VARIANTS, Kink, Kinks, Variant, boxes, components, everything, step
from tracker.witness import at_most, case, equal, premise, witness
from tracker.witness.arith import log, sqrt

STEPSIZES = st.floats(0, 2)
ONE_STEP = {
    "n": DIMENSIONS,
    "X": boxes,
    "f": components,
    "h": components,
    "α": STEPSIZES,
    "x": points,
    "lean": st.floats(-2, 2),
}
BOUNDS = st.floats(0, 3)
LINE = Kinks(Kink(1, 1))


@witness("incremental-model", variant=VARIANTS, **ONE_STEP, y=points)
def model(
    variant: Variant, n: int, X: Box, f: Kinks, h: Kinks, α: float, x: Vec, lean: float, y: Vec
) -> None:
    """The steps that the other witnesses compute are steps in the sense of `IsStep`."""
    _, z, end, u, v = step(variant, X, f, h, α, x, lean)
    if variant == 21:
        equal([z, end], [x - v * α, X.project(z - u * α)], "(21)")
        at_f, at_h = end, x
    else:
        first = X if variant == 19 else everything(n)
        equal([z, end], [first.project(x - u * α), X.project(z - v * α)], "(19) and (20)")
        at_f = at_h = z
    at_most(f(at_f) + u @ (y - at_f), f(y), "u is a subgradient of f")
    at_most(h(at_h) + v @ (y - at_h), h(y), "v is a subgradient of h")


@witness("prox-step", n=DIMENSIONS, X=boxes, f=components, α=STEPSIZES, x=points, y=points)
def prox_step(n: int, X: Box, f: Kinks, α: float, x: Vec, y: Vec) -> None:
    premise("α > 0", α > 0)
    premise("y ∈ X", y in X)
    end, u = f.prox(X, α, x)
    at_most(f(end) + u @ (y - end), f(y), "(a) u is a subgradient")
    equal(end, X.project(x - u * α), "(a) the step is a projected step along u")
    at_most((end - y).norm_sq, (x - y).norm_sq - 2 * α * (f(end) - f(y)) - (x - end).norm_sq, "(b)")


@witness("prox-step", high=st.floats(0.1, 3), α=st.floats(0.01, 2), x=st.floats(-5, 5), y=st.floats(0.01, 4))
def prox_step_of_a_barrier(high: float, α: float, x: float, y: float) -> None:
    """With f = -log, which is infinite at the end 0 of X."""
    X = Interval(0, high)
    premise("y ∈ X", y in X)
    end = X.project((x + sqrt(x**2 + 4 * α)) / 2)
    equal(end, X.project(x + α / end), "(a)")
    at_most((end - y) ** 2, (x - y) ** 2 - 2 * α * (log(y) - log(end)) - (x - end) ** 2, "(b)")


@witness("step-estimate-prox-first", variant=VARIANTS, **ONE_STEP, c=BOUNDS, y=points)
def prox_first(
    variant: Variant, n: int, X: Box, f: Kinks, h: Kinks, α: float, x: Vec, lean: float, c: float, y: Vec
) -> None:
    premise("the variant is (19) or (20)", variant != 21)
    premise("α > 0", α > 0)
    premise("y ∈ X", y in X)
    _, z, end, _, v = step(variant, X, f, h, α, x, lean)
    premise("|v| ≤ c", abs(v) <= c)
    at_most((end - y).norm_sq, (x - y).norm_sq - 2 * α * (f(z) + h(z) - (f(y) + h(y))) + α**2 * c**2)


@witness("step-estimate-prox-last", **ONE_STEP, c=BOUNDS, y=points)
def prox_last(n: int, X: Box, f: Kinks, h: Kinks, α: float, x: Vec, lean: float, c: float, y: Vec) -> None:
    premise("α > 0", α > 0)
    premise("y ∈ X", y in X)
    _, _, end, _, v = step(21, X, f, h, α, x, lean)
    premise("|v| ≤ c", abs(v) <= c)
    error = α**2 * c**2 + 2 * α * (f(x) - f(end))
    at_most((end - y).norm_sq, (x - y).norm_sq - 2 * α * (f(x) + h(x) - (f(y) + h(y))) + error)


@witness(
    "step-length",
    case(variant=19, n=1, X=Box(Interval(high=0)), f=LINE, h=LINE, α=1, x=Vec(4), lean=0, c=1),
    variant=VARIANTS,
    **ONE_STEP,
    c=BOUNDS,
)
def step_length(
    variant: Variant, n: int, X: Box, f: Kinks, h: Kinks, α: float, x: Vec, lean: float, c: float
) -> None:
    premise("α > 0", α > 0)
    premise("x ∈ X", x in X)
    _, _, end, u, v = step(variant, X, f, h, α, x, lean)
    premise("|u| ≤ c", abs(u) <= c)
    premise("|v| ≤ c", abs(v) <= c)
    at_most(abs(end - x), 2 * α * c)
