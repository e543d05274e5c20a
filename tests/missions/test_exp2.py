"""Reference values of `exp2-lower-bound`."""

import pytest

from tests.missions.support import Witness, about, model, reads


def witness(function):
    return Witness(f"exp2-lower-bound/witness_regret:{function}")


@pytest.fixture(scope="module")
def exp2():
    return model("exp2-lower-bound/exp2")


def test_the_size_of_the_hard_set(exp2):
    assert [len(exp2.hard_set(d)) for d in (4, 8, 12, 16)] == [4, 12, 40, 140]


@pytest.mark.parametrize(
    ("n", "η", "regret"), [(8, 0.5, "1.84846863"), (9, 0.5, "2.84846863"), (8, 0.01, "0.039999")]
)
def test_regret_against_the_first_adversary(exp2, n, η, regret):
    assert exp2.regret(exp2.hard_set(8), η, exp2.alternating(8, n)) == about(regret)


@pytest.mark.parametrize(("η", "regret"), [(0.5, "1.24620604"), (10, "0.062310"), (0.40523, "1.5377")])
def test_regret_against_the_second_adversary(exp2, η, regret):
    assert exp2.regret(exp2.hard_set(8), η, exp2.constant(8, 8, exp2.tuned_gap(η, 8))) == about(regret)


def test_regret_at_rate_zero(exp2):
    assert exp2.regret(exp2.hard_set(8), 0, exp2.constant(8, 8, 1)) == pytest.approx(8)


@pytest.mark.parametrize(
    ("function", "case", "inequality"),
    [
        ("lower_bound", "d=8, n=8, η=0.40523", "0.64 ≤ 1.5377…"),
        ("constant_regret", "d=8, n=8, η=0.5", "0.92419624… ≤ 1.24620604…"),
    ],
)
def test_sides(function, case, inequality):
    assert witness(function).sides(case) == reads(inequality)


@pytest.mark.parametrize(
    ("function", "case", "ratio"),
    [
        ("lower_bound", "d=4, n=4, η=0.79755", "0.42227"),
        ("constant_regret", "d=4, n=400, η=10", "0.802737"),
        ("rate_tradeoff", "d=16, n=1, η=0.964120", "0.667647"),
    ],
)
def test_ratio(function, case, ratio):
    assert witness(function).ratios(case)[-1] == about(ratio)


def test_the_formula_for_even_horizons_fails_for_an_odd_one(tmp_path):
    unguarded = witness("alternating_regret").without(tmp_path, "n is even")
    assert unguarded.sides("d=8, n=9, η=0.5") == reads("2.84846863… = 2.07952721…")
