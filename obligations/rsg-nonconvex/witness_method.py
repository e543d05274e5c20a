"""Witnesses for the statements about a run of the method. Lean's bundles of hypotheses come first."""

from dataclasses import replace

from hypothesis import strategies as st

from objectives import Cosine, Quadratic
from rsg import Method, constant_step, independent, methods, signs, silence
from tracker.witness import at_most, case, equal, premise, witness
from tracker.witness.arith import div, pi, sqrt

PLAIN = Method(Quadratic(1), start=1, γ=[0.5] * 4, σ=1, noise=signs(4))
# The first step lands on the minimum, and the goal's bound is attained.
EXACT = Method(Quadratic(1), start=1, γ=[1] * 5, σ=0, noise=silence(5))
# One fair sign serves as every error, so the iterates drift away.
ECHO = Method(Quadratic(1), start=0, γ=[0.1] * 100, σ=1, noise=signs(1), echo=True)
# The errors are rare and large, and R picks the step after one.
SPIKES = independent(3, [(1 / 6, sqrt(3)), (1 / 6, -sqrt(3)), (2 / 3, 0)])
PEEK = Method(Quadratic(1), start=0, γ=[1] * 3, σ=1, noise=SPIKES, peek=True)
# A method that starts on a maximum stays there.
SUMMIT = Method(Cosine(1), start=pi, γ=[1] * 5, σ=0, noise=silence(5))


def assume_A1(M: Method) -> None:
    premise("σ ≥ 0", M.σ >= 0)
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
    at_most(M.output_gradient_sq() / M.f.L, div(M.DfSq + M.σ**2 * sum(γ**2 for γ in M.γ), M.W))


@witness("rsg-convex-bound", case(M=PLAIN), case(M=SUMMIT), M=methods())
def convex_bound(M: Method) -> None:
    assume_A1(M)
    assume_short_steps(M)
    assume_output_index(M)
    premise("f is convex", M.f.convex)
    at_most(M.at_output(M.f), div(M.start**2 + M.σ**2 * sum(γ**2 for γ in M.γ), M.W))


@witness("rsg-constant-step", case(M=PLAIN, D=1), M=methods(), D=st.floats(0, 3))
def constant_step_bound(M: Method, D: float) -> None:
    assume_A1(M)
    assume_output_index(M)
    premise("D > 0", D > 0)
    L, N = M.f.L, M.N
    M = replace(M, γ=[constant_step(L, M.σ, D, N)] * N)
    at_most(M.output_gradient_sq() / L, L * M.DfSq / N + (D + div(M.DfSq, D)) * M.σ / sqrt(N))


@witness("rsg-constant-step-convex", case(M=PLAIN, D=1), case(M=SUMMIT, D=1), M=methods(), D=st.floats(0, 3))
def constant_step_convex(M: Method, D: float) -> None:
    assume_A1(M)
    assume_output_index(M)
    premise("D > 0", D > 0)
    premise("f is convex", M.f.convex)
    L, N = M.f.L, M.N
    M = replace(M, γ=[constant_step(L, M.σ, D, N)] * N)
    at_most(M.at_output(M.f), L * M.start**2 / N + (D + div(M.start**2, D)) * M.σ / sqrt(N))


@witness("rsg-one-step", M=methods())
def one_step(M: Method) -> None:
    f, L = M.f, M.f.L
    for _, δ, x, g in M.paths:
        for k, γ in enumerate(M.γ):
            noise = L / 2 * γ**2 * δ[k] ** 2 - (γ - L * γ**2) * g[k] * δ[k]
            at_most(f(x[k + 1]), f(x[k]) - M.w[k] / 2 * g[k] ** 2 + noise)


@witness("rsg-path-sum", M=methods())
def path_sum(M: Method) -> None:
    premise("N ≥ 1", M.N >= 1)
    f, L = M.f, M.f.L
    for _, δ, x, g in M.paths:
        descent = sum(w / 2 * g[k] ** 2 for k, w in enumerate(M.w))
        noise = sum(L / 2 * γ**2 * δ[k] ** 2 - (γ - L * γ**2) * g[k] * δ[k] for k, γ in enumerate(M.γ))
        at_most(descent, f(M.start) - f(x[M.N]) + noise, "with the last iterate")
        at_most(descent, f(M.start) + noise, "with the infimum")


@witness("rsg-cross-term", case(M=ECHO), M=methods())
def cross_term(M: Method) -> None:
    assume_A1(M)
    for k in range(M.N):
        for cell in M.cells(k):
            equal(sum(ω.mass * ω.g[k] * ω.δ[k] for ω in cell) / sum(ω.mass for ω in cell), 0)


@witness("rsg-expected-sum", case(M=PLAIN), case(M=ECHO), M=methods())
def expected_sum(M: Method) -> None:
    assume_A1(M)
    assume_short_steps(M)
    descent = sum(w / 2 * M.gradient_moment(k) for k, w in enumerate(M.w))
    at_most(descent, M.f(M.start) + M.f.L * M.σ**2 / 2 * sum(γ**2 for γ in M.γ))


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


@witness("iterate-measurable", M=methods())
def iterate_measurable(M: Method) -> None:
    for k in range(M.N + 1):
        for first, *others in M.cells(k):
            equal([ω.x[k] for ω in others], [first.x[k]] * len(others))


@witness("rsg-model", case(M=PEEK), M=methods())
def model(M: Method) -> None:
    """What the other witnesses take for granted of a drawn method."""
    assume_short_steps(M)
    outcomes = list(M.outcomes())
    for k in range(M.N):
        equal(sum(mass for mass, _, R in outcomes if k == R), div(M.w[k], M.W), "R has the law w / W")
        at_most(sum(ω.mass * ω.δ[k] ** 2 for ω in M.paths), M.σ**2, "the variance is at most σ²")
        for cell in M.cells(k):
            equal(sum(ω.mass * ω.δ[k] for ω in cell), 0, "the noise is unbiased given the past")
