"""Reference values of `rsg-nonconvex`."""

from math import sqrt

import pytest

from tests.missions.support import Witness, about, model, reads


def witness(name):
    return Witness(f"rsg-nonconvex/witness_{name}")


def test_the_second_moments_of_instance_b():
    M = model("rsg-nonconvex/witness_method").PLAIN
    assert [M.gradient_moment(k) for k in range(4)] == [1, 0.5, 0.375, 0.34375]


@pytest.mark.parametrize(
    ("name", "case", "inequality"),
    [
        ("method:gradient_bound", "M=PLAIN", f"0.5546875 ≤ {2 / 3}"),
        ("method:gradient_bound", "M=EXACT", "0.2 ≤ 0.2"),
        (
            "method:gradient_bound",
            "M=Method(Cosine(1), Vec(2), [0.5] * 8, signs(8), Vec(0.5))",
            "0.42158401… ≤ 0.55538228…",
        ),
        ("method:convex_bound", "M=PLAIN", f"0.27734375 ≤ {2 / 3}"),
        ("method:constant_step_bound", "M=PLAIN, D=1", "0.5546875 ≤ 1.25"),
        ("method:constant_step_bound", "M=EXACT, D=1", "0.2 ≤ 0.2"),
        ("method:constant_step_convex", "M=PLAIN, D=1", "0.27734375 ≤ 1.25"),
        ("method:constant_step_convex", "M=EXACT, D=1", "0.1 ≤ 0.2"),
        ("method:expected_sum", "M=PLAIN", "0.83203125 ≤ 1"),
    ],
)
def test_sides(name, case, inequality):
    assert witness(name).sides(case) == reads(inequality)


@pytest.mark.parametrize(
    ("name", "premise", "case", "inequality"),
    [
        (
            "method:gradient_bound",
            "γ < 2 / L",
            "M=Method(Quadratic(1), ONE, [3], silence(1), ZERO)",
            f"1 ≤ {-1 / 3}",
        ),
        (
            "method:gradient_bound",
            "γ > 0",
            "M=Method(Quadratic(1), ONE, [-1], silence(1), ZERO)",
            f"1 ≤ {-1 / 3}",
        ),
        ("method:convex_bound", "f is convex", "M=SUMMIT", "2 ≤ 1.973921…"),
        ("method:cross_term", "the noise is unbiased given the past", "M=ECHO", "-0.1 = 0"),
        ("method:weighting", "R is independent of the noise", "M=PEEK", f"{5 / 3} = {2 / 3}"),
        (
            "smoothness:cocoercivity",
            "f is convex",
            "f=Cosine(1), n=1, x=Vec(4), y=Vec(0)",
            "0.572750… ≤ -3.027210…",
        ),
        (
            "smoothness:inner_pull_out",
            "U is measurable",
            "P=[0.5, 0.5], cell=[0, 0], U=[Vec(1), Vec(-1)], V=[Vec(1), Vec(-1)]",
            "1 = 0",
        ),
    ],
)
def test_counterexample_without_a_premise(tmp_path, name, premise, case, inequality):
    assert witness(name).without(tmp_path, premise).sides(case) == reads(inequality)


def test_a_narrow_huber_function_nearly_attains_the_convex_bound():
    rsg, f = model("rsg-nonconvex/rsg"), model("objectives").Huber(L=1, τ=0.01)
    M = rsg.Method(f, rsg.Vec(1), [0.1] * 1000, rsg.silence(1000), rsg.Vec(0))
    assert M.at_output(f) * M.W == about("0.941484")


def test_the_counterexamples_break_only_the_premise_that_they_are_meant_to():
    pinned = model("rsg-nonconvex/witness_method")
    echo, peek = pinned.ECHO, pinned.PEEK
    assert {sum(ω.mass * ω.δ[k][0] for ω in echo.paths) for k in range(echo.N)} == {0}
    assert {sum(ω.mass * ω.δ[k].norm_sq for ω in echo.paths) for k in range(echo.N)} == {echo.σ**2}
    for ω in peek.paths:
        assert sum(mass for mass, path, _ in peek.outcomes() if path is ω) == pytest.approx(ω.mass)


def test_the_variance_given_the_past_may_exceed_what_a1_bounds():
    rsg = model("rsg-nonconvex/rsg")
    M = rsg.Method(
        model("objectives").Quadratic(1), rsg.Vec(1, 0), [1, 1], rsg.signs(2), *[rsg.Vec(1, 1)] * 2
    )
    given = [sum(ω.mass * ω.δ[1].norm_sq for ω in cell) / sum(ω.mass for ω in cell) for cell in M.cells([0])]
    assert (given, M.variance) == ([8, 0], 4)


def test_fair_signs_integrate_gaussian_noise_exactly():
    rsg, f = model("rsg-nonconvex/rsg"), model("objectives").Quadratic(2)
    # The three-point Gauss–Hermite rule is exact up to degree 5.
    hermite = rsg.independent(3, [(1 / 6, sqrt(3)), (1 / 6, -sqrt(3)), (2 / 3, 0)])
    two, three = (
        rsg.Method(f, rsg.Vec(1, 2), [0.3, 0.8, 0.1], noise, rsg.Vec(1, -1), rsg.Vec(0.5, 2))
        for noise in (rsg.signs(3), hermite)
    )
    assert (two.variance, two.gradient_moment(3)) == pytest.approx((three.variance, three.gradient_moment(3)))
