"""Any of Hypothesis's strategies can give a witness its inputs, through Hypothesis's documented backend."""

import re
import sys

import pytest
from hypothesis import given, settings

from tests.support import REPOSITORY
from tests.witness.support import examine
from tracker.witness.generators import probability_vectors

ABOVE = """
from hypothesis import assume
from hypothesis.extra.numpy import arrays

@st.composite
def ordered(draw):
    low, high = draw(st.integers(0, 9)), draw(st.integers(0, 9))
    assume(low < high)
    return low, high
"""
TREES = "st.recursive(st.integers(0, 3), lambda below: st.tuples(below, below), max_leaves=6)"


def quickly(folder, domains, body):
    return examine(folder, f"{domains}, effort=0.2", body, above=ABOVE)


@pytest.mark.parametrize(
    ("domains", "true", "false"),
    [
        ("p=ordered()", "less(p[0], p[1])", "less(p[1] - p[0], 9)"),
        ("u=st.lists(st.floats(0, 1), max_size=5)", "at_most(sum(u), 5)", "less(sum(u), 5)"),
        (
            "u=st.lists(probability_vectors(2), max_size=3)",
            "equal(sum(map(sum, u)), len(u))",
            "less(len(u), 3)",
        ),
        ("u=st.integers(1, 4).flatmap(lambda n: vectors(n))", "at_most(len(u), 4)", "less(len(u), 4)"),
        ("s=st.text('ab', max_size=4)", "holds(set(s) <= set('ab'))", "holds('bb' not in s)"),
        ("d=st.dictionaries(st.integers(0, 2), st.booleans())", "at_most(len(d), 3)", "less(len(d), 3)"),
        ("n=st.sampled_from(range(9)).filter(lambda n: n % 2)", "equal(n % 2, 1)", "less(n, 7)"),
        ("x=st.floats(0, 1) | st.just(5)", "at_most(x, 5)", "at_most(x, 1)"),
        ("x=st.floats(0, 1, exclude_min=True)", "less(0, x)", "less(1e-300, x)"),
        ("x=st.floats(min_value=pi)", "at_most(pi, x)", "less(pi, x)"),
        (f"t={TREES}", "holds(t != 4)", "holds(type(t) is int)"),
        ("a=arrays(int, 3, elements=st.integers(0, 4))", "at_most(a.sum(), 12)", "less(a.sum(), 12)"),
        (
            "a=st.shared(st.integers(0, 99), key=1), b=st.shared(st.integers(0, 99), key=1)",
            "equal(a, b)",
            "less(b, 99)",
        ),
    ],
)
def test_a_true_claim_is_supported_and_a_false_one_refuted(tmp_path, monkeypatch, domains, true, false):
    monkeypatch.chdir(tmp_path)
    limit = sys.getrecursionlimit()
    for name, claim, outcome in (("true", true, "supported"), ("false", false, "refuted")):
        (tmp_path / name).mkdir()
        result = quickly(tmp_path / name, domains, claim)
        assert result.outcome == outcome, result.message
    assert sys.getrecursionlimit() == limit
    assert not list(tmp_path.rglob(".hypothesis"))


@pytest.mark.parametrize(
    ("domains", "outcome", "words"),
    [
        ("x=st.floats(2, 1)", "error", "InvalidArgument"),
        ("x=st.integers(0, 3).map(lambda n: 1 // n)", "error", "ZeroDivisionError"),
        ("x=st.integers(0, 3).filter(lambda n: n > 5)", "vacuous", ""),
        ("x=st.nothing()", "vacuous", ""),
    ],
)
def test_a_strategy_that_gives_no_value_refutes_nothing(tmp_path, domains, outcome, words):
    result = quickly(tmp_path, domains, "at_most(x, 9)")
    assert (result.outcome, words in result.message) == (outcome, True), result.message


@settings(database=None, max_examples=20)
@given(probability_vectors((1, 4)))
def test_our_generators_serve_ordinary_tests_too(weights):
    assert sum(weights) == pytest.approx(1)


def test_only_the_documented_part_of_hypothesis_is_imported():
    sources = (it.read_text(encoding="utf-8") for it in (REPOSITORY / "tracker").rglob("*.py"))
    imported = {it for text in sources for it in re.findall(r"^ *from (hypothesis\S*) import", text, re.M)}
    documented = {"hypothesis.errors", "hypothesis.strategies", "hypothesis.internal.conjecture.providers"}
    assert imported == {"hypothesis", *documented}
