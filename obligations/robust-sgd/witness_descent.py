"""Witnesses for RobustSGD/Descent.lean and Rate.lean: from one step to the rate of convergence.

A statement for any law shares the function of its finite case, and draws Gaussian data.
"""

from functools import partial, reduce
from itertools import pairwise, product
from math import prod

from hypothesis import strategies as st

from foundations import DIMENSIONS, Vec, expect, points
from objectives import OBJECTIVES, Quadratic, Smooth
from robust import Problem, parameters, problems, quadratic
from tracker.witness import at_most, case, equal, premise, witness
from tracker.witness.arith import div, sqrt
from tracker.witness.generators import probability_vectors

REALS = st.floats(-4, 4)
ERRORS = st.floats(0, 0.5)
GAUSSIAN = problems(gaussian=True)  # a small family, which needs less search


def stepsizes(M: Problem) -> st.SearchStrategy[float]:
    return st.floats(-0.1, 1.5).map(lambda share: div(share, M.Lφ))


def gaps(M: Problem, θ0: Vec) -> st.SearchStrategy[float]:
    return st.floats(0, 4).map(lambda share: share * M.gap(θ0))


RUNS = {"ε": ERRORS, "θ0": parameters, "Δ": gaps, "T": range(1, 5)}


def assume_standing(M: Problem, ε: float) -> None:
    """The rest of the standing assumptions and of (N) is checked by the witness of `robust-model`."""
    premise("γ > L_zz", M.γ > M.Lzz)
    premise("ε ≥ 0", ε >= 0)


@witness(
    "robust-sgd-rate",
    case(M=quadratic(1), ε=0, θ0=Vec(10), Δ=100, T=50),  # the ratio is 0.745
    case(M=quadratic(0.05), ε=0, θ0=Vec(1), Δ=1, T=4),
    M=problems(),
    **RUNS,
    effort=2,
)
def rate(M: Problem, ε: float, θ0: Vec, Δ: float, T: int) -> None:
    assume_standing(M, ε)
    premise("σ > 0", M.σ > 0)
    premise("Δ > 0", Δ > 0)
    premise("Δ ≥ F(θ0) - inf F", M.gap(θ0) <= Δ)
    premise("T ≥ 1", T >= 1)
    premise("T ≥ Lφ Δ / σ²", div(M.Lφ * Δ, M.σ**2) <= T)
    α = sqrt(div(Δ, M.Lφ * T * M.σ**2))
    at_most(M.average_gradient_sq(ε, α, θ0, T), 4 * M.Lθz**2 / M.λ * ε + 4 * M.σ * sqrt(M.Lφ * Δ / T))


def claim_average(M: Problem, ε: float, θ0: Vec, Δ: float, T: int, α: float) -> None:
    assume_standing(M, ε)
    premise("Δ ≥ F(θ0) - inf F", M.gap(θ0) <= Δ)
    premise("T ≥ 1", T >= 1)
    premise("α > 0", α > 0)
    premise("Lφ α ≤ 1", M.Lφ * α <= 1)
    at_most(M.average_gradient_sq(ε, α, θ0, T), 2 * M.bias(ε) + div(2 * Δ, α * T) + 2 * M.Lφ * α * M.σ**2)


@witness(
    "averaged-bound",
    case(M=quadratic(0.005), ε=0, θ0=Vec(1), Δ=1, T=1, α=0.5),
    case(M=quadratic(0.05), ε=0, θ0=Vec(1), Δ=1, T=1, α=0.75),
    M=problems(),
    **RUNS,
    α=stepsizes,
)
def averaged_bound(M: Problem, ε: float, θ0: Vec, Δ: float, T: int, α: float) -> None:
    premise("σ > 0", M.σ > 0)
    claim_average(M, ε, θ0, Δ, T, α)


@witness("one-step-bound", M=problems(), ε=ERRORS, θ=parameters, α=stepsizes)
def one_step_bound(M: Problem, ε: float, θ: Vec, α: float) -> None:
    assume_standing(M, ε)
    premise("α > 0", α > 0)
    premise("Lφ α ≤ 1", M.Lφ * α <= 1)
    progress = sum(M.F(M.step(ε, α, θ, z0)) for z0 in M.data) / 2 - M.F(θ)
    at_most(progress, -α / 2 * M.grad_F(θ).norm_sq + α * M.bias(ε) + M.Lφ * α**2 * M.variance(θ))


@witness("inexact-descent", F=OBJECTIVES, n=DIMENSIONS, θ=points, g=points, α=REALS)
def inexact_descent(F: Smooth, n: int, θ: Vec, g: Vec, α: float) -> None:
    L, D = F.L, F.gradient(θ)
    error = α * (1 - L * α) * (D @ (D - g)) + L * α**2 / 2 * (g - D).norm_sq
    at_most(F(θ - g * α), F(θ) - α * (1 - L * α / 2) * D.norm_sq + error)


@witness(
    "biased-descent",
    case(F=Quadratic(1), n=1, θ=Vec(1), g=Vec(3), u=Vec(2), α=1),
    case(F=Quadratic(1), n=1, θ=Vec(1), g=Vec(1), u=Vec(1), α=2),
    F=OBJECTIVES,
    n=DIMENSIONS,
    θ=points,
    g=points,
    u=points,
    α=lambda F: st.floats(-0.2 / F.L, 1.2 / F.L),
)
def biased_descent(F: Smooth, n: int, θ: Vec, g: Vec, u: Vec, α: float) -> None:
    L, D = F.L, F.gradient(θ)
    premise("L ≥ 0", L >= 0)
    premise("α ≥ 0", α >= 0)
    premise("L α ≤ 1", L * α <= 1)
    bias = α * (1 + L * α) / 2 * (g - u).norm_sq
    noise = α * (1 - L * α) * (D @ (D - u)) + L * α**2 * (u - D).norm_sq
    at_most(F(θ - g * α), F(θ) - α / 2 * D.norm_sq + bias + noise)


@witness(
    "markov-bookkeeping",
    case(M=quadratic(1), P=[0.5, 0.5], repeat=1, α=1, θ0=Vec(0), T=2, t=1),
    M=problems(),
    P=probability_vectors(2),
    repeat=[0, 0.5],
    α=REALS,
    θ0=parameters,
    T=range(1, 4),
    t=lambda T: range(T),
)
def markov(M: Problem, P: list[float], repeat: float, α: float, θ0: Vec, T: int, t: int) -> None:
    """With ψ the loss. Each sample has the law P, but copies the one before with probability `repeat`."""
    premise("the samples are independent", repeat == 0)
    paths = list(product((0, 1), repeat=T))
    law = [
        P[path[0]] * prod((1 - repeat) * P[j] + repeat * (i == j) for i, j in pairwise(path))
        for path in paths
    ]
    θ = [reduce(partial(M.step, 0, α), (M.data[i] for i in path[:t]), θ0) for path in paths]
    drawn = (M.loss(now, M.data[path[t]]) for now, path in zip(θ, paths, strict=True))
    equal(expect(law, drawn), expect(law, (expect(P, (M.loss(now, z0) for z0 in M.data)) for now in θ)))


@witness("general-sgd-rate", case(M=quadratic(1), ε=0, θ0=Vec(4), Δ=16, T=8), M=GAUSSIAN, **RUNS, effort=0.5)
def general_rate(M: Problem, ε: float, θ0: Vec, Δ: float, T: int) -> None:
    """With Gaussian data and a quadratic loss."""
    rate(M, ε, θ0, Δ, T)


@witness("general-averaged-bound", M=GAUSSIAN, **RUNS, α=stepsizes, effort=0.5)
def general_averaged_bound(M: Problem, ε: float, θ0: Vec, Δ: float, T: int, α: float) -> None:
    """With Gaussian data and a quadratic loss."""
    claim_average(M, ε, θ0, Δ, T, α)


@witness("general-one-step-bound", M=GAUSSIAN, ε=ERRORS, θ=parameters, α=stepsizes, effort=0.5)
def general_one_step_bound(M: Problem, ε: float, θ: Vec, α: float) -> None:
    """With Gaussian data and a quadratic loss."""
    one_step_bound(M, ε, θ, α)
