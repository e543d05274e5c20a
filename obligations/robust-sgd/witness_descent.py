"""Witnesses for RobustSGD/Descent.lean and Rate.lean: from one step to the rate of convergence."""

from functools import partial, reduce
from itertools import product

from hypothesis import strategies as st

from objectives import OBJECTIVES, Quadratic, Smooth
from robust import Problem, problems, quadratic
from tracker.witness import at_most, case, equal, premise, witness
from tracker.witness.arith import div, sqrt

REALS = st.floats(-4, 4)
ERRORS = st.floats(0, 0.5)


def stepsizes(M: Problem) -> st.SearchStrategy[float]:
    return st.floats(-0.1, 1.5).map(lambda share: div(share, M.Lφ))


def gaps(M: Problem, θ0: float) -> st.SearchStrategy[float]:
    return st.floats(0, 4).map(lambda share: share * (M.F(θ0) - M.F(0)))


def assume_standing(M: Problem, ε: float) -> None:
    """The rest of the standing assumptions and of (N) is checked by the witness of `robust-model`."""
    premise("γ > L_zz", M.γ > M.s)
    premise("ε ≥ 0", ε >= 0)


@witness(
    "robust-sgd-rate",
    case(M=quadratic(1), ε=0, θ0=10, Δ=100, T=50),  # the ratio is 0.745
    case(M=quadratic(0.05), ε=0, θ0=1, Δ=1, T=4),
    M=problems(),
    ε=ERRORS,
    θ0=REALS,
    Δ=gaps,
    T=range(1, 5),
    effort=2,
)
def rate(M: Problem, ε: float, θ0: float, Δ: float, T: int) -> None:
    assume_standing(M, ε)
    premise("σ > 0", M.σ > 0)
    premise("Δ > 0", Δ > 0)
    premise("Δ ≥ F(θ0) - inf F", M.F(θ0) - M.F(0) <= Δ)
    premise("T ≥ 1", T >= 1)
    premise("T ≥ Lφ Δ / σ²", div(M.Lφ * Δ, M.σ**2) <= T)
    α = sqrt(div(Δ, M.Lφ * T * M.σ**2))
    at_most(M.average_gradient_sq(ε, α, θ0, T), 4 * M.b**2 / M.λ * ε + 4 * M.σ * sqrt(M.Lφ * Δ / T))


@witness(
    "averaged-bound",
    case(M=quadratic(0.005), ε=0, θ0=1, Δ=1, T=1, α=0.5),
    case(M=quadratic(0.05), ε=0, θ0=1, Δ=1, T=1, α=0.75),
    M=problems(),
    ε=ERRORS,
    θ0=REALS,
    Δ=gaps,
    T=range(1, 5),
    α=stepsizes,
)
def averaged_bound(M: Problem, ε: float, θ0: float, Δ: float, T: int, α: float) -> None:
    assume_standing(M, ε)
    premise("σ > 0", M.σ > 0)
    premise("Δ ≥ F(θ0) - inf F", M.F(θ0) - M.F(0) <= Δ)
    premise("T ≥ 1", T >= 1)
    premise("α > 0", α > 0)
    premise("Lφ α ≤ 1", M.Lφ * α <= 1)
    at_most(M.average_gradient_sq(ε, α, θ0, T), 2 * M.bias(ε) + div(2 * Δ, α * T) + 2 * M.Lφ * α * M.σ**2)


@witness("one-step-bound", M=problems(), ε=ERRORS, θ=REALS, α=stepsizes)
def one_step_bound(M: Problem, ε: float, θ: float, α: float) -> None:
    assume_standing(M, ε)
    premise("α > 0", α > 0)
    premise("Lφ α ≤ 1", M.Lφ * α <= 1)
    progress = sum(M.F(M.step(ε, α, θ, z0)) for z0 in M.data) / 2 - M.F(θ)
    at_most(progress, -α / 2 * M.grad_F(θ) ** 2 + α * M.bias(ε) + M.Lφ * α**2 * M.variance(θ))


@witness("inexact-descent", F=OBJECTIVES, θ=REALS, g=REALS, α=REALS)
def inexact_descent(F: Smooth, θ: float, g: float, α: float) -> None:
    L, D = F.L, F.gradient(θ)
    error = α * (1 - L * α) * D * (D - g) + L * α**2 / 2 * (g - D) ** 2
    at_most(F(θ - α * g), F(θ) - α * (1 - L * α / 2) * D**2 + error)


@witness(
    "biased-descent",
    case(F=Quadratic(1), θ=1, g=3, u=2, α=1),
    case(F=Quadratic(1), θ=1, g=1, u=1, α=2),
    F=OBJECTIVES,
    θ=REALS,
    g=REALS,
    u=REALS,
    α=lambda F: st.floats(-0.2 / F.L, 1.2 / F.L),
)
def biased_descent(F: Smooth, θ: float, g: float, u: float, α: float) -> None:
    L, D = F.L, F.gradient(θ)
    premise("L ≥ 0", L >= 0)
    premise("α ≥ 0", α >= 0)
    premise("L α ≤ 1", L * α <= 1)
    bias = α * (1 + L * α) / 2 * (g - u) ** 2
    noise = α * (1 - L * α) * D * (D - u) + L * α**2 * (u - D) ** 2
    at_most(F(θ - α * g), F(θ) - α / 2 * D**2 + bias + noise)


@witness("markov-bookkeeping", M=problems(), ε=ERRORS, α=REALS, θ0=REALS, T=range(1, 4), t=lambda T: range(T))
def markov(M: Problem, ε: float, α: float, θ0: float, T: int, t: int) -> None:
    """With ψ the loss. All paths are equally likely, so sums stand for expectations."""
    paths = list(product(M.data, repeat=T))
    θ = {path: reduce(partial(M.step, ε, α), path[:t], θ0) for path in paths}
    averaged = sum(M.loss(θ[path], z0) / 2 for path in paths for z0 in M.data)
    equal(sum(M.loss(θ[path], path[t]) for path in paths), averaged)
