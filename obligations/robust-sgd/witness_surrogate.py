"""Witnesses for RobustSGD/Surrogate.lean: the adversary's problem, and the smoothness of its value."""

from collections.abc import Callable
from functools import partial

from hypothesis import strategies as st

from foundations import expect
from robust import Problem, problems, quadratic
from tracker.witness import at_most, case, holds, less, premise, witness
from tracker.witness.generators import probability_vectors, vectors

Function = Callable[[float], float]

ANGLES = st.floats(-4, 4)
KINK = Problem(a=0, b=1, s=1, γ=1, r=0, radius=1)  # γ = L_zz, and φ(θ, 0) = |θ|


def in_Z(M: Problem) -> st.SearchStrategy[float]:
    return st.floats(-M.radius, M.radius)


def claim_smooth(f: Function, gradient: Function, L: float, x: float, y: float) -> None:
    """Claims `IsSmooth`. A remainder of second order shows the gradient with no finite difference."""
    at_most(abs(f(y) - f(x) - gradient(x) * (y - x)), L / 2 * (y - x) ** 2, "the gradient is as stated")
    at_most(abs(gradient(y) - gradient(x)), L * abs(y - x), "the gradient is Lipschitz")


@witness("robust-model", M=problems(), θ=ANGLES, θ1=ANGLES, z0=in_Z, z=in_Z, ε=st.floats(0, 1))
def model(M: Problem, θ: float, θ1: float, z0: float, z: float, ε: float) -> None:
    """What the other witnesses take for granted of a drawn problem."""
    claim_smooth(partial(M.loss, z=z), partial(M.loss_θ, z=z), M.Lθθ, θ, θ1)
    claim_smooth(partial(M.loss, θ), partial(M.loss_z, θ), M.s, z0, z)
    at_most(abs(M.loss_θ(θ, z) - M.loss_θ(θ, z0)), M.b * abs(z - z0), "L_θz = b")
    at_most(abs(M.loss_z(θ, z) - M.loss_z(θ1, z)), M.b * abs(θ - θ1), "L_zθ = b")
    at_most(M.penalized(θ, z0, z), M.φ(θ, z0), "φ is the supremum")
    at_most(M.φ(θ, z0) - ε, M.penalized(θ, z0, M.oracle(ε, θ, z0)), "the oracle errs by at most ε")
    at_most(M.variance(θ), M.σ**2, "the variance is at most σ²")
    at_most(M.F(0), M.F(θ), "F is least at 0")


@witness(
    "inner-strong-concavity", M=problems(least_λ=-1), θ=ANGLES, z0=in_Z, x=in_Z, y=in_Z, t=st.floats(0, 1)
)
def inner_strong_concavity(M: Problem, θ: float, z0: float, x: float, y: float, t: float) -> None:
    premise("γ ≥ L_zz", M.γ >= M.s)
    g = partial(M.penalized, θ, z0)
    at_most((1 - t) * g(x) + t * g(y) + M.λ / 2 * t * (1 - t) * (y - x) ** 2, g(x + t * (y - x)))


@witness(
    "strong-concavity-first-order",
    M=problems(),
    μ=lambda M: st.floats(0, 1.2 * M.λ),
    θ=ANGLES,
    z0=in_Z,
    z=in_Z,
    z1=in_Z,
)
def first_order(M: Problem, μ: float, θ: float, z0: float, z: float, z1: float) -> None:
    premise("g is μ-strongly concave", μ <= M.λ)
    g, best = partial(M.penalized, θ, z0), M.best_move(θ, z0)
    at_most(μ / 2 * (z - best) ** 2, g(best) - g(z), "g falls away from its maximizer")
    if z != z0:  # else the cost has a kink at z
        gradient = M.loss_z(θ, z) - M.γ * (z - z0 + (M.w if z > z0 else -M.w))
        at_most(g(z1), g(z) + gradient * (z1 - z) - μ / 2 * (z1 - z) ** 2, "g lies below a parabola")


@witness("danskin", M=problems(least_λ=0, most_w=0), θ=ANGLES, θ1=ANGLES, z0=in_Z, z=in_Z)
def danskin(M: Problem, θ: float, θ1: float, z0: float, z: float) -> None:
    """Here and in Lemma 1, `f` is the penalized loss with no kink in the cost, and μ is λ."""
    premise("μ > 0", M.λ > 0)
    best = M.best_move(θ, z0)
    holds(best in M.Z, "the maximizer lies in Z")
    if z != best:
        less(M.penalized(θ, z0, z), M.penalized(θ, z0, best), "it is the only one")
    remainder = M.φ(θ1, z0) - M.φ(θ, z0) - M.loss_θ(θ, best) * (θ1 - θ)
    at_most(abs(remainder), M.Lφ / 2 * (θ1 - θ) ** 2, "the gradient is that of f at the maximizer")


@witness(
    "smooth-supremum",
    case(M=Problem(a=0, b=1, s=0, γ=1, r=0, radius=1), z0=1, θ=-1.1, θ1=-0.9, ends_only=True),
    M=problems(most_w=0),
    z0=in_Z,
    θ=ANGLES,
    θ1=ANGLES,
)
def smooth_supremum(M: Problem, z0: float, θ: float, θ1: float, ends_only: bool = False) -> None:
    premise("Z is convex", not ends_only)
    premise("μ > 0", M.λ > 0)

    def best(θ: float) -> float:
        return max(M.Z.low, M.Z.high, key=partial(M.penalized, θ, z0)) if ends_only else M.best_move(θ, z0)

    at_most(abs(best(θ1) - best(θ)), M.b / M.λ * abs(θ1 - θ), "the maximizer is Lipschitz")
    claim_smooth(lambda θ: M.penalized(θ, z0, best(θ)), lambda θ: M.loss_θ(θ, best(θ)), M.Lφ, θ, θ1)


@witness(
    "surrogate-smooth",
    case(M=quadratic(1), z0=1, θ=0, θ1=1),
    case(M=KINK, z0=0, θ=-1, θ1=1),
    M=problems(least_λ=0),
    z0=in_Z,
    θ=ANGLES,
    θ1=ANGLES,
)
def surrogate_smooth(M: Problem, z0: float, θ: float, θ1: float) -> None:
    premise("γ > L_zz", M.γ > M.s)
    premise("z0 ∈ Z", z0 in M.Z)
    claim_smooth(partial(M.φ, z0=z0), partial(M.grad_φ, z0=z0), M.Lφ, θ, θ1)


@witness(
    "bias-bound",
    case(M=quadratic(1), θ=0, z0=0, ε=0.5, z=1),
    M=problems(),
    θ=ANGLES,
    z0=in_Z,
    ε=st.floats(0, 1),
    z=in_Z,
)
def bias_bound(M: Problem, θ: float, z0: float, ε: float, z: float) -> None:
    premise("γ > L_zz", M.γ > M.s)
    premise("z is within ε of the best", M.φ(θ, z0) - ε <= M.penalized(θ, z0, z))
    at_most((M.loss_θ(θ, z) - M.grad_φ(θ, z0)) ** 2, M.bias(ε))


@witness(
    "gradient-under-integral",
    M=problems(least_λ=0),
    P=probability_vectors((1, 3)),
    data=lambda M, P: vectors(len(P), -M.radius, M.radius),
    θ=ANGLES,
    θ1=ANGLES,
)
def gradient_under_integral(M: Problem, P: list[float], data: list[float], θ: float, θ1: float) -> None:
    premise("γ > L_zz", M.γ > M.s)
    premise("the data lie in Z", all(z0 in M.Z for z0 in data))

    def mean(h: Callable[[float, float], float], θ: float) -> float:
        return expect(P, (h(θ, z0) for z0 in data))

    claim_smooth(partial(mean, M.φ), partial(mean, M.grad_φ), M.Lφ, θ, θ1)
