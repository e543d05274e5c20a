"""Reference values of `incremental-proximal`."""

import pytest

from tests.missions.support import Witness, about, model, reads


def witness(name):
    return Witness(f"incremental-proximal/witness_{name}")


@pytest.fixture(scope="module")
def proximal():
    return model("incremental-proximal/proximal")


@pytest.fixture
def distance(proximal):
    return lambda slope, t=0: proximal.Kinks(proximal.Kink(-slope, slope, t))


@pytest.mark.parametrize(("variant", "last"), [(19, "1.0005"), (20, "1.0005"), (21, "1.0000")])
def test_instance_m(proximal, distance, variant, last):
    f = [distance(1), distance(0.5, 2), distance(1, 1)]
    h = [distance(0.5, -1), distance(1, 1), distance(0.5, 3)]
    M = proximal.Problem(proximal.Box(proximal.Interval(-2, 4)), f, h)
    run = proximal.Run(M, variant, start=proximal.Vec(4), first=[1] * 3, cycles=1000, decay=1)
    assert (M.nearest_minimizer([4]), M.F([1])) == ((1,), 3.5)
    assert (*run.x[3], *run.x[6], *run.x[3000]) == (1.5, 1.25, about(last))
    assert run.least_c == pytest.approx(1)


@pytest.mark.parametrize(
    ("variant", "ratios"),
    [(19, [0.8, 0.888889, 0.975610]), (20, [0.8, 0.888889, 0.975610]), (21, [0.444444, 0.615385, 0.888889])],
)
def test_linear_components_need_4_over_beta_of_the_error_term(variant, ratios):
    for m, ratio in zip((1, 2, 10), ratios, strict=True):
        run = f"Run(Problem(FREE, [LINE] * {m}, [LINE] * {m}), {variant}, ORIGIN, [1] * {m}, cycles=2)"
        # With y where the cycle starts, the right side is the error term alone.
        case = f"r={run}, c=1, y=Vec({-2 * m}), cycle=1"
        assert witness("convergence:cycle_estimate").ratios(case) == [pytest.approx(ratio, abs=5e-7)]


def test_an_orbit_comes_within_four_fifths_of_the_error_of_a_constant_step():
    assert witness("convergence:constant_step_error").sides("r=STUCK, c=1, y=Vec(0), J=1") == reads("2 ≤ 2.5")


def test_linear_components_have_no_minimum(proximal):
    M = proximal.Problem(proximal.everything(1), *[[proximal.Kinks(proximal.Kink(1, 1))]] * 2)
    assert M.nearest_minimizer([0]) is None
    assert proximal.Run(M, 19, start=proximal.Vec(3), first=[0.5], cycles=4).x == [
        (3,),
        (2,),
        (1,),
        (0,),
        (-1,),
    ]


def test_a_constant_step_alternates_and_a_summable_one_stalls(proximal, distance):
    line, f, h = proximal.everything(1), distance(0), distance(1)
    run = proximal.Run(proximal.Problem(line, [f], [h]), 19, start=proximal.Vec(0.5), first=[1], cycles=3)
    assert run.x == [(0.5,), (-0.5,)] * 2
    x = proximal.Vec(5)
    for k in range(60):
        x = proximal.step(19, line, f, h, 2**-k, x).end
    assert x[0] == pytest.approx(3)


def test_uneven_steps_converge_to_the_wrong_point(proximal, distance):
    M = proximal.Problem(proximal.everything(1), [distance(0)] * 2, [distance(2), distance(1, 1)])
    assert M.nearest_minimizer([0.5]) == (0,)
    assert proximal.Run(M, 19, start=proximal.Vec(0.5), first=[1, 3], cycles=10_000, decay=1).x[-1][
        0
    ] == about("0.9998")


@pytest.mark.parametrize(
    ("name", "case", "inequality"),
    [
        ("steps:prox_first", "variant=19, f=Kinks(Kink(0, 0)), h=LINE, y=Vec(0)", "1 ≤ 1"),
        ("steps:prox_last", "f=Kinks(Kink(0, 0)), h=LINE, y=Vec(0)", "1 ≤ 1"),
        ("steps:step_length", "variant=21, f=LINE, h=LINE", "4 ≤ 4"),
    ],
)
def test_linear_components_attain_the_estimates_of_one_step(name, case, inequality):
    assert witness(name).sides(f"n=1, X=everything(1), α=2, x=Vec(3), lean=0, c=1, {case}") == reads(
        inequality
    )


@pytest.mark.parametrize(
    ("name", "premise", "case", "inequality"),
    [
        ("convergence:cycle_estimate", "k > 0", "r=OUTSIDE, c=1, y=Vec(0), cycle=0", "9 ≤ 2"),
        (
            "steps:step_length",
            "x ∈ X",
            "variant=19, n=1, X=Box(Interval(high=0)), f=LINE, h=LINE, α=1, x=Vec(4), lean=0, c=1",
            "5 ≤ 2",
        ),
    ],
)
def test_counterexample_without_a_premise(tmp_path, name, premise, case, inequality):
    assert witness(name).without(tmp_path, premise).sides(case) == reads(inequality)
