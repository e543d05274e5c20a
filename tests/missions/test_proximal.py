"""Reference values of `incremental-proximal`."""

import pytest

from tests.missions.support import Witness, about, model, reads

# The start lies outside X, and the first step moves by 5.
OUTSIDE = "Run(Problem(Interval(high=0), [LINE] * 2, [LINE] * 2), 19, start=4, first=[1, 1], cycles=2)"


def witness(name):
    return Witness(f"incremental-proximal/witness_{name}")


@pytest.fixture(scope="module")
def proximal():
    return model("incremental-proximal/proximal")


@pytest.fixture
def distance(proximal):
    return lambda slope, t=0: proximal.Kink(-slope, slope, t)


@pytest.mark.parametrize(("variant", "last"), [(19, "1.0005"), (20, "1.0005"), (21, "1.0000")])
def test_instance_m(proximal, distance, variant, last):
    f = [distance(1), distance(0.5, 2), distance(1, 1)]
    h = [distance(0.5, -1), distance(1, 1), distance(0.5, 3)]
    M = proximal.Problem(proximal.Interval(-2, 4), f, h)
    run = proximal.Run(M, variant, start=4, first=[1] * 3, cycles=1000, decay=1)
    assert (M.nearest_minimizer(4), M.F(1)) == (1, 3.5)
    assert (run.x[3], run.x[6], run.x[3000]) == (1.5, 1.25, about(last))
    assert run.least_c == pytest.approx(1)


@pytest.mark.parametrize(
    ("variant", "ratios"),
    [(19, [0.8, 0.888889, 0.975610]), (20, [0.8, 0.888889, 0.975610]), (21, [0.444444, 0.615385, 0.888889])],
)
def test_linear_components_need_4_over_beta_of_the_error_term(variant, ratios):
    for m, ratio in zip((1, 2, 10), ratios, strict=True):
        run = f"Run(Problem(Interval(), [LINE] * {m}, [LINE] * {m}), {variant}, 0, [1] * {m}, cycles=2)"
        # With y where the cycle starts, the right side is the error term alone.
        case = f"r={run}, c=1, y={-2 * m}, cycle=1"
        assert witness("convergence:cycle_estimate").ratios(case) == [pytest.approx(ratio, abs=5e-7)]


def test_an_orbit_comes_within_four_fifths_of_the_error_of_a_constant_step():
    assert witness("convergence:constant_step_error").sides("r=STUCK, c=1, y=0, J=1") == reads("2 ≤ 2.5")


def test_linear_components_have_no_minimum(proximal):
    M = proximal.Problem(proximal.Interval(), [proximal.Kink(1, 1)], [proximal.Kink(1, 1)])
    assert M.nearest_minimizer(0) is None
    assert proximal.Run(M, 19, start=3, first=[0.5], cycles=4).x == [3, 2, 1, 0, -1]


def test_a_constant_step_alternates_and_a_summable_one_stalls(proximal, distance):
    line, f, h = proximal.Interval(), distance(0), distance(1)
    run = proximal.Run(proximal.Problem(line, [f], [h]), 19, start=0.5, first=[1], cycles=3)
    assert run.x == [0.5, -0.5, 0.5, -0.5]
    x = 5
    for k in range(60):
        x = proximal.step(19, line, f, h, 2**-k, x).end
    assert x == pytest.approx(3)


def test_uneven_steps_converge_to_the_wrong_point(proximal, distance):
    M = proximal.Problem(proximal.Interval(), [distance(0)] * 2, [distance(2), distance(1, 1)])
    assert M.nearest_minimizer(0.5) == 0
    assert proximal.Run(M, 19, start=0.5, first=[1, 3], cycles=10_000, decay=1).x[-1] == about("0.9998")


@pytest.mark.parametrize(
    ("name", "case", "inequality"),
    [
        ("steps:prox_first", "variant=19, f=Kink(0, 0), h=Kink(2, 2), y=0", "1 ≤ 1"),
        ("steps:prox_last", "f=Kink(0, 0), h=Kink(2, 2), y=0", "1 ≤ 1"),
        ("steps:step_length", "variant=21, f=Kink(2, 2), h=Kink(2, 2)", "4 ≤ 4"),
    ],
)
def test_linear_components_attain_the_estimates_of_one_step(name, case, inequality):
    assert witness(name).sides(f"X=Interval(), α=1, x=3, lean=0, c=2, {case}") == reads(inequality)


@pytest.mark.parametrize(
    ("name", "premise", "case", "inequality"),
    [
        ("convergence:cycle_estimate", "k > 0", f"r={OUTSIDE}, c=1, y=0, cycle=0", "9 ≤ 2"),
        (
            "steps:step_length",
            "x ∈ X",
            "variant=19, X=Interval(high=0), f=Kink(1, 1), h=Kink(1, 1), α=1, x=4, lean=0, c=1",
            "5 ≤ 2",
        ),
    ],
)
def test_counterexample_without_a_premise(tmp_path, name, premise, case, inequality):
    assert witness(name).without(tmp_path, premise).sides(case) == reads(inequality)
