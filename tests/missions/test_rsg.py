"""Reference values of `rsg-nonconvex`."""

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
            "M=Method(Cosine(1), 2, [0.5] * 8, 0.5, signs(8))",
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
            "M=Method(Quadratic(1), 1, [3], 0, silence(1))",
            f"1 ≤ {-1 / 3}",
        ),
        ("method:gradient_bound", "γ > 0", "M=Method(Quadratic(1), 1, [-1], 0, silence(1))", f"1 ≤ {-1 / 3}"),
        ("method:convex_bound", "f is convex", "M=SUMMIT", "2 ≤ 1.973921…"),
        ("method:cross_term", "the noise is unbiased given the past", "M=ECHO", "-0.1 = 0"),
        ("method:weighting", "R is independent of the noise", "M=PEEK", f"{5 / 3} = {2 / 3}"),
        ("smoothness:cocoercivity", "f is convex", "f=Cosine(1), x=4, y=0", "0.572750… ≤ -3.027210…"),
        (
            "smoothness:inner_pull_out",
            "U is measurable",
            "P=[0.5, 0.5], cell=[0, 0], U=[1, -1], V=[1, -1]",
            "1 = 0",
        ),
    ],
)
def test_counterexample_without_a_premise(tmp_path, name, premise, case, inequality):
    assert witness(name).without(tmp_path, premise).sides(case) == reads(inequality)


def test_a_narrow_huber_function_nearly_attains_the_convex_bound():
    rsg, f = model("rsg-nonconvex/rsg"), model("objectives").Huber(L=1, τ=0.01)
    M = rsg.Method(f, start=1, γ=[0.1] * 1000, σ=0, noise=rsg.silence(1000))
    assert M.at_output(f) * M.W == about("0.941484")


def test_the_counterexamples_break_only_the_premise_that_they_are_meant_to():
    pinned = model("rsg-nonconvex/witness_method")
    echo, peek = pinned.ECHO, pinned.PEEK
    assert {sum(ω.mass * ω.δ[k] for ω in echo.paths) for k in range(echo.N)} == {0}
    assert {sum(ω.mass * ω.δ[k] ** 2 for ω in echo.paths) for k in range(echo.N)} == {echo.σ**2}
    for ω in peek.paths:
        assert sum(mass for mass, path, _ in peek.outcomes() if path is ω) == pytest.approx(ω.mass)
