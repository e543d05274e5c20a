"""Reference values of `hellinger-chain`."""

from math import inf

import pytest

from tests.missions.support import Witness, about, model, reads

A = "n=2, X=(2, 2), P=two_bits(0.01, [1, 0]), Q=two_bits(0.06, [0, 1])"
ONE_BIT = "n=1, X=(2,), P=Tree({(): [0.55, 0.45]}), Q=fair_bits"
CLOSE = "p=[0.501, 0.499], q=[0.5, 0.5]"


def witness(name):
    return Witness(f"hellinger-chain/witness_{name}")


def test_divergences():
    m = model("hellinger-chain/divergences")
    assert (m.hellinger_sq([1, 0], [0, 1]), m.kl_div([1, 0], [0, 1])) == (2, inf)
    assert m.hellinger_sq([0.55, 0.45], [0.5, 0.5]) == about("0.00250785")


def test_instance_a_needs_a_constant_above_one():
    m, X = model("hellinger-chain/sequences"), (2, 2)
    P, Q = m.two_bits(0.01, [1, 0]), m.two_bits(0.06, [0, 1])
    joint, S = m.hellinger_sq(m.seq_law(X, P), m.seq_law(X, Q)), m.cond_hellinger_sum(X, P, Q)
    assert (joint, S, joint / S) == (about("0.07064778"), about("0.04165798"), about("1.69590"))


@pytest.mark.parametrize(
    ("name", "case", "claim", "ratio"),
    [
        ("subadditivity:subadditivity", A, 0, "0.0244667"),
        ("subadditivity:bounded_ratio_subadditivity", f"{ONE_BIT}, V=e", 0, "0.33333333"),
        ("subadditivity:bounded_ratio_subadditivity", A.replace("0, 1", "0.4, 0.6") + ", V=e", 0, "0.455768"),
        ("divergences:kl_le_hellinger", f"{CLOSE}, V=1.002", 0, "0.999001"),
        ("divergences:tv_hellinger_kl", CLOSE, 0, "0.9999987"),
        ("divergences:tv_hellinger_kl", "p=[1, 0], q=[0.999, 0.001]", 1, "0.999750"),
        ("divergences:convex", "p=[1, 0], q=[0, 1], r=[0.3, 0.7], t=1", 0, "1.00000000"),
        (
            "divergences:multiplicative_pinsker",
            "p=[0.0011, 0.9989], q=[0.001, 0.999], h=[1, 0], R=1",
            0,
            "0.999192",
        ),
        (
            "divergences:multiplicative_pinsker",
            "p=[49e-6, 1 - 49e-6], q=[16e-6, 1 - 16e-6], h=[1, 0], R=1",
            1,
            "0.583326",
        ),
    ],
)
def test_ratio(name, case, claim, ratio):
    assert witness(name).ratios(case)[claim] == about(ratio)


@pytest.mark.parametrize(
    ("name", "premise", "case", "inequality"),
    [
        (
            "subadditivity:subadditivity",
            "kernels read only the prefix",
            "n=2, X=(2, 2), P=paradox, Q=fair_bits",
            "1 ≤ 0",
        ),
        (
            "divergences:multiplicative_pinsker",
            "h ≥ 0",
            "p=[0.6, 0.4], q=[0.4, 0.6], h=[1, -1], R=1",
            "0.4 ≤ 0",
        ),
    ],
)
def test_counterexample_without_a_premise(tmp_path, name, premise, case, inequality):
    assert witness(name).without(tmp_path, premise).sides(case) == reads(inequality)


def test_a_ratio_below_e_is_too_small_a_factor(tmp_path):
    unguarded = witness("subadditivity:bounded_ratio_subadditivity").without(tmp_path, "V ≥ e")
    assert unguarded.run(f"{ONE_BIT}, V=1.1").tightness == about("3.49735")
