"""Witnesses for the statements about a run of the method. Lean's bundles of hypotheses come first.

A statement on any probability space shares the function of its finite case, and draws Gaussian noise.
"""

from dataclasses import replace
from itertools import pairwise

from hypothesis import strategies as st

from foundations import Vec, mean
from objectives import Cosine, Quadratic
from rsg import Method, constant_step, independent, methods, signs, silence
from tracker.witness import at_most, case, equal, premise, witness
from tracker.witness.arith import div, pi, sqrt

ZERO, ONE = Vec(0), Vec(1)
PLAIN = Method(Quadratic(1), ONE, [0.5] * 4, signs(4), ONE)
# The first step lands on the minimum, and the goal's bound is attained.
EXACT = Method(Quadratic(1), ONE, [1] * 5, silence(5), ZERO)
# One fair sign serves as every error, so the iterates drift away.
ECHO = Method(Quadratic(1), ZERO, [0.1] * 100, signs(1), ONE, echo=True)
# The errors are rare and large, and R picks the step after one.
SPIKES = independent(3, [(1 / 6, sqrt(3)), (1 / 6, -sqrt(3)), (2 / 3, 0)])
PEEK = Method(Quadratic(1), ZERO, [1] * 3, SPIKES, ONE, peek=True)
# A method that starts on a maximum stays there.
SUMMIT = Method(Cosine(1), Vec(pi), [1] * 5, silence(5), ZERO)

GAUSSIAN = methods(gaussian=True)  # a small family, which needs less search
SCALES = st.floats(0, 3)


def assume_A1(M: Method) -> None:
    premise("the noise is unbiased given the past", not M.echo)


def assume_short_steps(M: Method) -> None:
    premise("N ≥ 1", M.N >= 1)
    premise("γ > 0", min(M.γ) > 0)
    premise("γ < 2 / L", max(M.γ) < 2 / M.f.L)


def assume_output_index(M: Method) -> None:
    premise("R is independent of the noise", not M.peek)


@witness("rsg-gradient-bound", case(M=PLAIN), case(M=EXACT), case(M=ECHO), case(M=PEEK), M=methods())
def gradient_bound(M: Method) -> None:
    assume_A1(M)
    assume_short_steps(M)
    assume_output_index(M)
    at_most(M.output_gradient_sq() / M.f.L, div(M.DfSq + M.variance * sum(γ**2 for γ in M.γ), M.W))


@witness("rsg-convex-bound", case(M=PLAIN), case(M=SUMMIT), M=methods())
def convex_bound(M: Method) -> None:
    assume_A1(M)
    assume_short_steps(M)
    assume_output_index(M)
    premise("f is convex", M.f.convex)
    at_most(M.at_output(M.f), div(M.start.norm_sq + M.variance * sum(γ**2 for γ in M.γ), M.W))


@witness("rsg-constant-step", case(M=PLAIN, D=1), M=methods(), D=SCALES)
def constant_step_bound(M: Method, D: float) -> None:
    assume_A1(M)
    assume_output_index(M)
    premise("D > 0", D > 0)
    L, N, σ = M.f.L, M.N, M.σ
    M = replace(M, γ=[constant_step(L, σ, D, N)] * N)
    at_most(M.output_gradient_sq() / L, L * M.DfSq / N + (D + div(M.DfSq, D)) * σ / sqrt(N))


@witness("rsg-constant-step-convex", case(M=PLAIN, D=1), case(M=SUMMIT, D=1), M=methods(), D=SCALES)
def constant_step_convex(M: Method, D: float) -> None:
    assume_A1(M)
    assume_output_index(M)
    premise("D > 0", D > 0)
    premise("f is convex", M.f.convex)
    L, N, σ = M.f.L, M.N, M.σ
    M = replace(M, γ=[constant_step(L, σ, D, N)] * N)
    at_most(M.at_output(M.f), L * M.start.norm_sq / N + (D + div(M.start.norm_sq, D)) * σ / sqrt(N))


@witness("rsg-one-step", M=methods())
def one_step(M: Method) -> None:
    f, L = M.f, M.f.L
    for _, δ, x, g in M.paths:
        for k, γ in enumerate(M.γ):
            noise = L / 2 * γ**2 * δ[k].norm_sq - (γ - L * γ**2) * (g[k] @ δ[k])
            at_most(f(x[k + 1]), f(x[k]) - M.w[k] / 2 * g[k].norm_sq + noise)


@witness("rsg-path-sum", M=methods())
def path_sum(M: Method) -> None:
    premise("N ≥ 1", M.N >= 1)
    f, L = M.f, M.f.L
    for _, δ, x, g in M.paths:
        descent = sum(w / 2 * g[k].norm_sq for k, w in enumerate(M.w))
        noise = sum(L / 2 * γ**2 * δ[k].norm_sq - (γ - L * γ**2) * (g[k] @ δ[k]) for k, γ in enumerate(M.γ))
        at_most(descent, f(M.start) - f(x[M.N]) + noise, "with the last iterate")
        at_most(descent, f(M.start) + noise, "with the infimum")


@witness("rsg-cross-term", case(M=ECHO), M=methods())
def cross_term(M: Method) -> None:
    assume_A1(M)
    for k in range(M.N):
        for cell in M.cells(range(k)):
            equal(sum(ω.mass * (ω.g[k] @ ω.δ[k]) for ω in cell) / sum(ω.mass for ω in cell), 0)


def claim_expected_sum(M: Method) -> None:
    descent = sum(w / 2 * M.gradient_moment(k) for k, w in enumerate(M.w))
    at_most(descent, M.f(M.start) + M.f.L * M.variance / 2 * sum(γ**2 for γ in M.γ))


@witness("rsg-expected-sum", case(M=PLAIN), case(M=ECHO), M=methods())
def expected_sum(M: Method) -> None:
    assume_A1(M)
    assume_short_steps(M)
    claim_expected_sum(M)


@witness("rsg-weighting", case(M=PEEK), M=methods())
def weighting(M: Method) -> None:
    assume_A1(M)
    assume_output_index(M)
    premise("w / W is a law", all(w * M.W >= 0 for w in M.w) and M.W != 0)
    equal(M.output_gradient_sq(), div(sum(w * M.gradient_moment(k) for k, w in enumerate(M.w)), M.W))


@witness("gradient-second-moment", M=methods())
def gradient_second_moment(M: Method) -> None:
    assume_A1(M)
    for k, γ in enumerate(M.γ):
        reach = M.f.L * abs(γ)
        at_most(sqrt(M.gradient_moment(k + 1)), (1 + reach) * sqrt(M.gradient_moment(k)) + reach * M.σ)


@witness(
    "iterate-measurable",
    case(M=PLAIN, known=[[], [0], [1], [2], [3]]),
    case(M=PLAIN, known=[[], [], [0], [0, 1], [0, 1, 2]]),
    M=methods(),
    known=lambda M: st.tuples(
        *(st.sampled_from([range(k), range(M.N), range(1, k)]) for k in range(M.N + 1))
    ),
)
def iterate_measurable(M: Method, known: list[list[int]]) -> None:
    """`known[k]` lists the steps whose errors are known at time `k`."""
    premise("ℱ is a filtration", all(set(now) <= set(later) for now, later in pairwise(known)))
    premise("the noise is adapted", all(k in known[k + 1] for k in range(M.N)))
    for k, seen in enumerate(known):
        for first, *others in M.cells(seen):
            equal([ω.x[k] for ω in others], [first.x[k]] * len(others))


@witness("rsg-model", case(M=PEEK), M=methods())
def model(M: Method) -> None:
    """What the other witnesses take for granted of a drawn method."""
    assume_short_steps(M)
    outcomes = list(M.outcomes())
    for k in range(M.N):
        equal(sum(mass for mass, _, R in outcomes if k == R), div(M.w[k], M.W), "R has the law w / W")
        for cell in M.cells(range(k)):
            bias = mean((ω.mass for ω in cell), (ω.δ[k] for ω in cell))
            equal(bias, M.start * 0, "the noise is unbiased given the past")


@witness("general-gradient-bound", case(M=ECHO), M=GAUSSIAN, effort=0.3)
def general_gradient_bound(M: Method) -> None:
    """With Gaussian noise on a quadratic objective."""
    gradient_bound(M)


@witness("general-convex-bound", M=GAUSSIAN, effort=0.3)
def general_convex_bound(M: Method) -> None:
    """With Gaussian noise on a quadratic objective."""
    convex_bound(M)


@witness("general-constant-step", M=GAUSSIAN, D=SCALES, effort=0.3)
def general_constant_step(M: Method, D: float) -> None:
    """With Gaussian noise on a quadratic objective."""
    constant_step_bound(M, D)


@witness("general-constant-step-convex", M=GAUSSIAN, D=SCALES, effort=0.3)
def general_constant_step_convex(M: Method, D: float) -> None:
    """With Gaussian noise on a quadratic objective."""
    constant_step_convex(M, D)


@witness("general-expected-sum", case(M=ECHO), M=GAUSSIAN, effort=0.3)
def general_expected_sum(M: Method) -> None:
    """With Gaussian noise on a quadratic objective."""
    assume_A1(M)
    claim_expected_sum(M)


@witness("general-expected-gaps", case(M=SUMMIT), case(M=ECHO), M=GAUSSIAN | methods())
def expected_gaps(M: Method) -> None:
    assume_A1(M)
    assume_short_steps(M)
    premise("f is convex", M.f.convex)
    gaps = sum(w * ω.mass * M.f(ω.x[k]) for k, w in enumerate(M.w) for ω in M.paths)
    at_most(gaps, M.start.norm_sq + M.variance * sum(γ**2 for γ in M.γ))
