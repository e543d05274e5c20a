"""Witnesses for RobustSGD/Surrogate.lean: the adversary's problem, and the smoothness of its value."""

from collections.abc import Callable
from functools import partial

from hypothesis import strategies as st

from foundations import Vec, expect, mean, points
from robust import Axis, Problem, parameters, problems, quadratic
from tracker.witness import at_most, case, holds, less, premise, witness
from tracker.witness.arith import sign
from tracker.witness.generators import probability_vectors

KINK = Problem(1, Axis(a=0, b=1, s=1, r=0, radius=1))  # γ = L_zz, and φ(θ, 0) = |θ|
# Z is a segment in the plane, with L_θz = 1 and L_zθ = 2.
SEGMENT = Problem(2, Axis(a=1, b=1, s=1, r=1, radius=5), Axis(a=1, b=2, s=1, r=0, radius=0))


def in_Z(M: Problem) -> st.SearchStrategy[Vec]:
    return points(M.n).map(lambda z: Vec(*(it.radius * x / 4 for it, x in zip(M.axes, z, strict=True))))


TWO_PARAMETERS = {"θ": parameters, "θ1": parameters}


def claim_smooth(f: Callable[[Vec], float], gradient: Callable[[Vec], Vec], L: float, x: Vec, y: Vec) -> None:
    """Claims `IsSmooth`. A remainder of second order shows the gradient with no finite difference."""
    at_most(abs(f(y) - f(x) - gradient(x) @ (y - x)), L / 2 * (y - x).norm_sq, "the gradient is as stated")
    at_most(abs(gradient(y) - gradient(x)), L * abs(y - x), "the gradient is Lipschitz")


@witness(
    "robust-model",
    case(M=SEGMENT, θ=Vec(0, 0), θ1=Vec(0, 1), z0=Vec(0, 0), z=Vec(1, 0), ε=0),
    M=problems(),
    **TWO_PARAMETERS,
    z0=in_Z,
    z=in_Z,
    ε=st.floats(0, 1),
)
def model(M: Problem, θ: Vec, θ1: Vec, z0: Vec, z: Vec, ε: float) -> None:
    """What the other witnesses take for granted of a drawn problem."""
    claim_smooth(partial(M.loss, z=z), partial(M.loss_θ, z=z), M.Lθθ, θ, θ1)
    claim_smooth(partial(M.loss, θ), partial(M.loss_z, θ), M.Lzz, z0, z)
    at_most(abs(M.loss_θ(θ, z) - M.loss_θ(θ, z0)), M.Lθz * abs(z - z0), "∇_θ ℓ is L_θz-Lipschitz in z")
    at_most(abs(M.loss_z(θ, z) - M.loss_z(θ1, z)), M.Lzθ * abs(θ - θ1), "∇_z ℓ is L_zθ-Lipschitz in θ")
    at_most(M.penalized(θ, z0, z), M.φ(θ, z0), "φ is the supremum")
    at_most(M.φ(θ, z0) - ε, M.penalized(θ, z0, M.oracle(ε, θ, z0)), "the oracle errs by at most ε")
    at_most(M.variance(θ), M.σ**2, "the variance is at most σ²")
    at_most(M.F(M.origin), M.F(θ), "F is least at 0")


@witness(
    "inner-strong-concavity", M=problems(least_λ=-1), θ=parameters, z0=in_Z, x=in_Z, y=in_Z, t=st.floats(0, 1)
)
def inner_strong_concavity(M: Problem, θ: Vec, z0: Vec, x: Vec, y: Vec, t: float) -> None:
    premise("γ ≥ L_zz", M.γ >= M.Lzz)
    g = partial(M.penalized, θ, z0)
    at_most((1 - t) * g(x) + t * g(y) + M.λ / 2 * t * (1 - t) * (y - x).norm_sq, g(x + (y - x) * t))


@witness(
    "strong-concavity-first-order",
    M=problems(),
    μ=lambda M: st.floats(0, 1.2 * M.λ),
    θ=parameters,
    z0=in_Z,
    z=in_Z,
    z1=in_Z,
)
def first_order(M: Problem, μ: float, θ: Vec, z0: Vec, z: Vec, z1: Vec) -> None:
    premise("g is μ-strongly concave", μ <= M.λ)
    g, best = partial(M.penalized, θ, z0), M.best_move(θ, z0)
    at_most(μ / 2 * (z - best).norm_sq, g(best) - g(z), "g falls away from its maximizer")
    moves = list(zip(M.axes, z - z0, strict=True))
    if all(move != 0 or it.w == 0 for it, move in moves):  # else the cost has a kink at z
        gradient = M.loss_z(θ, z) - Vec(*(move + it.w * sign(move) for it, move in moves)) * M.γ
        at_most(g(z1), g(z) + gradient @ (z1 - z) - μ / 2 * (z1 - z).norm_sq, "g lies below a parabola")


@witness("danskin", M=problems(least_λ=0, most_w=0), **TWO_PARAMETERS, z0=in_Z, z=in_Z)
def danskin(M: Problem, θ: Vec, θ1: Vec, z0: Vec, z: Vec) -> None:
    """Here and in Lemma 1, `f` is the penalized loss with no kink in the cost, and μ is λ."""
    premise("μ > 0", M.λ > 0)
    best = M.best_move(θ, z0)
    holds(best in M.Z, "the maximizer lies in Z")
    if z != best:
        less(M.penalized(θ, z0, z), M.penalized(θ, z0, best), "it is the only one")
    remainder = M.φ(θ1, z0) - M.φ(θ, z0) - M.loss_θ(θ, best) @ (θ1 - θ)
    at_most(abs(remainder), M.Lφ / 2 * (θ1 - θ).norm_sq, "the gradient is that of f at the maximizer")


@witness(
    "smooth-supremum",
    case(
        M=Problem(1, Axis(a=0, b=1, s=0, r=0, radius=1)), z0=Vec(1), θ=Vec(-1.1), θ1=Vec(-0.9), ends_only=True
    ),
    M=problems(most_w=0),
    z0=in_Z,
    **TWO_PARAMETERS,
)
def smooth_supremum(M: Problem, z0: Vec, θ: Vec, θ1: Vec, ends_only: bool = False) -> None:
    premise("Z is convex", not ends_only)
    premise("μ > 0", M.λ > 0)

    def best(θ: Vec) -> Vec:
        return max(Vec(-1), Vec(1), key=partial(M.penalized, θ, z0)) if ends_only else M.best_move(θ, z0)

    at_most(abs(best(θ1) - best(θ)), M.Lzθ / M.λ * abs(θ1 - θ), "the maximizer is Lipschitz")
    claim_smooth(lambda θ: M.penalized(θ, z0, best(θ)), lambda θ: M.loss_θ(θ, best(θ)), M.Lφ, θ, θ1)


@witness(
    "surrogate-smooth",
    case(M=quadratic(1), z0=Vec(1), θ=Vec(0), θ1=Vec(1)),
    case(M=KINK, z0=Vec(0), θ=Vec(-1), θ1=Vec(1)),
    M=problems(least_λ=0),
    z0=in_Z,
    **TWO_PARAMETERS,
)
def surrogate_smooth(M: Problem, z0: Vec, θ: Vec, θ1: Vec) -> None:
    premise("γ > L_zz", M.γ > M.Lzz)
    premise("z0 ∈ Z", z0 in M.Z)
    claim_smooth(partial(M.φ, z0=z0), partial(M.grad_φ, z0=z0), M.Lφ, θ, θ1)


@witness(
    "bias-bound",
    case(M=quadratic(1), θ=Vec(0), z0=Vec(0), ε=0.5, z=Vec(1)),
    M=problems(),
    θ=parameters,
    z0=in_Z,
    ε=st.floats(0, 1),
    z=in_Z,
)
def bias_bound(M: Problem, θ: Vec, z0: Vec, ε: float, z: Vec) -> None:
    premise("γ > L_zz", M.γ > M.Lzz)
    premise("z is within ε of the best", M.φ(θ, z0) - ε <= M.penalized(θ, z0, z))
    at_most((M.loss_θ(θ, z) - M.grad_φ(θ, z0)).norm_sq, M.bias(ε))


@witness(
    "gradient-under-integral",
    M=problems(least_λ=0),
    P=probability_vectors((1, 3)),
    data=lambda M, P: st.tuples(*[in_Z(M)] * len(P)),
    **TWO_PARAMETERS,
)
def gradient_under_integral(M: Problem, P: list[float], data: list[Vec], θ: Vec, θ1: Vec) -> None:
    premise("γ > L_zz", M.γ > M.Lzz)
    premise("the data lie in Z", all(z0 in M.Z for z0 in data))
    claim_smooth(
        lambda θ: expect(P, (M.φ(θ, z0) for z0 in data)),
        lambda θ: mean(P, (M.grad_φ(θ, z0) for z0 in data)),
        M.Lφ,
        θ,
        θ1,
    )


@witness("general-gradient-under-integral", M=problems(gaussian=True), **TWO_PARAMETERS, effort=0.3)
def general_gradient_under_integral(M: Problem, θ: Vec, θ1: Vec) -> None:
    """With Gaussian data and a quadratic loss."""
    claim_smooth(M.F, M.grad_F, M.Lφ, θ, θ1)
