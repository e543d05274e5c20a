"""Reference values of `robust-sgd`."""

from itertools import pairwise
from math import sqrt

import pytest

from tests.missions.support import Witness, model, reads


def witness(name):
    return Witness(f"robust-sgd/witness_{name}")


@pytest.fixture(scope="module")
def robust():
    return model("robust-sgd/robust")


@pytest.mark.parametrize(
    ("name", "case", "inequality"),
    [
        ("descent:rate", "M=quadratic(1), θ0=Vec(1), Δ=1, T=8, ε=0.01", "1.45433963… ≤ 4.04"),
        ("descent:rate", "M=quadratic(1), θ0=Vec(10), Δ=100, T=50, ε=0", "11.92 ≤ 16"),
        ("descent:averaged_bound", "M=quadratic(0.005), θ0=Vec(1), Δ=1, T=1, α=0.5, ε=0", "4 ≤ 4.0002"),
        ("descent:one_step_bound", "M=quadratic(1), θ=Vec(1), α=0.25, ε=0.01", "-0.534105… ≤ 0.005"),
        ("descent:biased_descent", "F=Quadratic(1), n=1, θ=Vec(1), α=1, g=Vec(3), u=Vec(2)", "2 ≤ 2"),
        ("surrogate:bias_bound", "M=quadratic(1), θ=Vec(1), z0=Vec(1), ε=0.02, z=Vec(3.2)", "0.04 ≤ 0.04"),
    ],
)
def test_sides(name, case, inequality):
    assert witness(name).sides(case) == reads(inequality)


@pytest.mark.parametrize(
    ("name", "premise", "case", "inequality"),
    [
        (
            "descent:rate",
            "T ≥ Lφ Δ / σ²",
            "M=quadratic(0.05), θ0=Vec(1), Δ=1, T=4, ε=0",
            "51647.25… ≤ 0.282843…",
        ),
        (
            "descent:averaged_bound",
            "Lφ α ≤ 1",
            "M=quadratic(0.05), θ0=Vec(1), Δ=1, T=1, α=0.75, ε=0",
            "4 ≤ 2.696667…",
        ),
        (
            "descent:biased_descent",
            "L α ≤ 1",
            "F=Quadratic(1), n=1, θ=Vec(1), α=2, g=Vec(1), u=Vec(1)",
            "0.5 ≤ -0.5",
        ),
    ],
)
def test_counterexample_without_a_premise(tmp_path, name, premise, case, inequality):
    assert witness(name).without(tmp_path, premise).sides(case) == reads(inequality)


@pytest.mark.parametrize("T", [2, 8, 18])
def test_the_rate_is_attained_up_to_three_quarters(T):
    case = f"M=quadratic(1), θ0=Vec(sqrt({2 * T})), Δ={2 * T}, T={T}, ε=0"
    assert witness("descent:rate").ratios(case) == [pytest.approx((3 * T - 1) / (4 * T))]


def test_the_quadratic_model_has_its_closed_form(robust):
    M, θ, z0 = robust.quadratic(3), 0.7, -0.2
    assert (M.λ, M.Lφ, M.σ, M.bias(0.5)) == (1, 2, 6, 1)
    assert M.φ([θ], [z0]) == pytest.approx((θ + z0) ** 2)
    assert M.oracle(0.3, [θ], [z0]) == pytest.approx((θ + 2 * z0 + sqrt(0.6),))


def test_the_quadratic_model_attains_both_constants_of_lemma_1():
    assert witness("surrogate:smooth_supremum").ratios("M=quadratic(1), z0=Vec(1), θ=Vec(0), θ1=Vec(1)") == [
        1,
        1,
        1,
    ]


def test_the_law_of_the_iterate_follows_the_moment_recursion(robust):
    r, ε, α, T = 0.5, 0.3, 0.1, 9
    mean, variance, total = 2, 0, 0
    for _ in range(T):
        total += 4 * (mean**2 + variance)
        mean, variance = (1 - 2 * α) * mean - α * sqrt(2 * ε), (1 - 2 * α) ** 2 * variance + (2 * α * r) ** 2
    assert robust.quadratic(r).average_gradient_sq(ε, α, robust.Vec(2), T) == pytest.approx(total / T)


def test_the_oracle_uses_up_its_error_across_the_kink_of_the_cost(robust):
    M = robust.Problem(1.5, robust.Axis(a=1, b=1, s=0.5, r=0, w=0.2, radius=5, wavy=True))
    z = M.oracle(0.5, θ=[-1], z0=[0])
    assert M.best_move([-1], [0])[0] < 0 < z[0]
    assert M.φ([-1], [0]) - M.penalized([-1], [0], z) == pytest.approx(0.5)


def test_the_surrogate_has_a_kink_at_the_critical_price():
    M = model("robust-sgd/witness_surrogate").KINK
    assert [M.φ([θ], [0]) for θ in (-2, -0.5, 0, 0.5, 2)] == [2, 0.5, 0, 0.5, 2]


def test_uniform_data(robust):
    M = robust.Problem(2, robust.Axis(a=0, b=1, s=0, r=0, radius=1))

    def mean(h):  # Simpson's rule is exact on each side of the kink
        pieces = pairwise([-1, 0.5, 1])
        return sum((b - a) / 6 * (h(a) + 4 * h((a + b) / 2) + h(b)) for a, b in pieces) / 2

    assert mean(lambda z0: M.φ([1], [z0])) == pytest.approx(11 / 48)
    assert mean(lambda z0: M.grad_φ([1], [z0])[0]) == pytest.approx(7 / 16)
