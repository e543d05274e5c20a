"""Witnesses as people write them: none may raise a false alarm, and none may give false comfort."""

import pytest

from tests.witness.support import examine

pytestmark = pytest.mark.filterwarnings("error::hypothesis.errors.HypothesisDeprecationWarning")

ABOVE = """
import cmath, random, statistics
import mpmath as mp
import numpy as np
from hypothesis import assume, reject
"""
X = "x=st.floats(0, 10)"
MATRIX = "a=vectors(4, -5, 5)"


def quickly(folder, domains, body):
    return examine(folder, f"{domains}, effort=0.1", body, above=ABOVE)


@pytest.mark.parametrize(
    ("domains", "body"),
    [
        (X, "equal(math.sqrt(x) ** 2, x);; equal((x**0.5) ** 2, float(x) / 3 * 3)"),
        (X, "ok = sqrt(x) ** 2 <= x;; holds(ok);; holds(sqrt(x) ** 2 == x and x >= 0)"),
        (X, "equal(mp.sin(x) ** 2 + mp.cos(x) ** 2 - 1, 0)"),
        (X, "z = np.zeros(3);; z[0] = x / 3;; z += 0.1;; equal(3 * z.sum(), x + 0.9)"),
        (X, "at_most(x, inf);; at_most(inf, inf);; equal(mul(0, inf), 0)"),
        (X, "print('%f' % x, f'{x / 3:.2f}');; equal(x / 3 * 3, x)"),
        (X, "equal(len({sqrt(x) ** 2, x, x / 3 * 3}), 1)"),
        (X, "assume(x >= 1);; at_most(x, x * x)"),
        (X, "if x < 1: reject();; at_most(x, x * x)"),
        (X, "try: premise('x', x >= 1);; except: pass;; at_most(1, x)"),
        ("x=st.floats(0, 50)", "less(np.tanh(x), 1)"),
        ("x=st.floats(), y=st.floats()", "at_most(2 * x * y, x**2 + y**2);; less(x, math.exp(x))"),
        ("x=st.fractions(0, 5)", "equal(sqrt(x) ** 2, x)"),
        ("u=vectors(3)", "u = np.array(u, dtype=float);; equal(np.linalg.norm(u) ** 2, u @ u)"),
        ("p=probability_vectors(3)", "p = np.array(p);; at_most(np.where(p > 0, np.log(p), 0), 0)"),
        ("n=range(1, 30)", "k = np.arange(1, n + 1);; equal(np.sum(1 / (k * (k + 1))), n / (n + 1))"),
        ("n=range(14)", "x = 2;; for _ in range(n): x = (x + 2 / x) / 2;; less(sqrt(2), x)"),
        ("n=st.integers(1, 10**18)", "holds(type(n) is int);; equal(floor(sqrt(n * n - 1)), n - 1)"),
        ("k=range(20)", "x = random.random();; equal(sqrt(x) ** 2, x)"),
        ("x=st.floats(1, 2), y=lambda x: st.floats(0, x, exclude_max=True)", "less(y, x)"),
        ("u=vectors(6)", "premise('sorted', all(a < b for a, b in zip(u, u[1:])));; less(u[0], u[-1])"),
        ("u=st.lists(st.floats(0, 1), unique=True, min_size=3)", "less(min(u), sqrt(max(u)) ** 2)"),
        ("x=st.floats(0, 2).filter(lambda x: sin(5 * x) > 0)", "less(0, sin(5 * x))"),
        ("a=st.shared(st.integers(), key=1), b=st.shared(st.integers(), key=1)", "equal(a, b)"),
        ("case(x=0.3)", "equal(x, 0.1 + 0.2)"),
    ],
)
def test_supported_exactly(tmp_path, domains, body):
    result = quickly(tmp_path, domains, body)
    assert (result.outcome, result.tolerance) == ("supported", None), result.message


@pytest.mark.parametrize(
    ("domains", "body"),
    [
        (MATRIX, "A = np.array(a).reshape(2, 2);; at_most(0, np.linalg.eigvalsh(A @ A.T)[0])"),
        ("a=range(1, 9)", "equal(np.linalg.det([[a, 5, 1], [3 * a, 15, 3], [2, 7, a]]), 0)"),
        ("seed=range(20)", "equal(np.random.default_rng(seed).dirichlet(np.ones(4)).sum() - 1, 0)"),
        (X, "premise('x', x > 0);; less(1, np.linalg.norm(np.array([[1, x], [0, 1]]), 2))"),
        (X, "equal(cmath.exp(2j * x), cmath.exp(1j * x) ** 2)"),
        (X, "y = float.fromhex(x.hex());; equal(sqrt(y) ** 2 - x, 0)"),
        ("u=vectors(3)", "equal(statistics.stdev(u) ** 2, statistics.variance(u))"),
    ],
)
def test_supported_within_a_stated_tolerance(tmp_path, domains, body):
    result = quickly(tmp_path, domains, body)
    assert (result.outcome, result.tolerance) == ("supported", 1e-9), result.message
    assert "relative tolerance of 1e-09" in result.notes[0]


@pytest.mark.parametrize(
    ("domains", "body", "message"),
    [
        (X, "at_most(2e-13 * np.sqrt(x), 1e-13 * np.sqrt(x))", "2e-13 ≤ 1e-13 is false at x=1.0"),
        (X, "at_most(2e-13 * float.fromhex(x.hex()), 1e-13 * x)", "2e-13 ≤ 1e-13 is false at x=1.0"),
        (X, "at_most(sqrt(x + 2) ** 2 + 1e-500, x + 2)", "2 + 1e-500 ≤ 2 is false at x=0.0"),
        (X, "at_most(mp.sqrt(x + 2) ** 2 + 1e-30, x + 2)", "2 + 1e-30 ≤ 2 is false at x=0.0"),
        (X, "less(mp.sqrt(x + 2) ** 2, x + 2)", "2 < 2 is false at x=0.0"),
        (X, "less(abs(cmath.exp(1j * x)), 1)", "1 < 1 is false at x=0.0"),
        (X, "less(inf, inf)", "∞ < ∞ is false at x=0.0"),
        (f"case(x=11), {X}", "at_most(x, 10)", "11 ≤ 10 is false at x=11"),
        ("x=st.floats(1, pi)", "less(0, 1e9 * sin(x))", "0 < 0 is false at x=3.141592653589793"),
        ("x=[Fraction(1, 3), Fraction(1, 2)]", "less(3 * x, 1.5)", "1.5 < 1.5 is false at x=1/2"),
        ("u=st.lists(st.integers(0, 9))", "u.append(0);; less(len(u), 3)", "3 < 3 is false at u=[0, 0]"),
        ("f=[sin, cos]", "less(f(0), 1)", "1 < 1 is false at f=cos"),
        ("d=st.data()", "less(d.draw(st.integers(0, 9)), 4)", "4 < 4 is false at d=[4]"),
        (MATRIX, "at_most(0, np.linalg.eigvalsh(np.array(a).reshape(2, 2))[0])", "0 ≤ -1 is false at"),
    ],
)
def test_refuted(tmp_path, domains, body, message):
    result = quickly(tmp_path, domains, body)
    assert result.outcome == "refuted"
    assert result.message.startswith(message)


@pytest.mark.parametrize(
    ("domains", "body", "advice"),
    [
        (X, "at_most(inf - inf, 1)", "left side of a claim is NaN"),
        (X, "holds(not math.nan > x)", "compares NaN"),
        (X, "at_most(np.sqrt(x - 1), 9)", "NaN"),
        (X, "at_most(math.sqrt(x - 1), 9)", "Lean's total `sqrt`"),
        (X, "at_most((x - 1) ** 0.5, 9)", "`arith.rpow`"),
        (X, "pass", "claims nothing"),
        (X, "return x <= 11", "what a witness returns is ignored"),
        (X, "assert x <= 1", "not `assert`"),
        (X, "raise SystemExit", "SystemExit"),
        (X, "holds(y > 0 for y in [x])", "use `all(...)`"),
        (X, "at_most(x, 10, 1e-9)", "no tolerance to give"),
        (X, "premise(x > 0)", "starts with its name"),
        (X, "at_most(np.random.default_rng().random(), 1)", "the same input gives different values"),
        ("x=3", "holds(True)", "write `x=[...]`"),
        ("x=st.floats", "holds(True)", "call it"),
        ("x=lambda y: [y], y=[1]", "holds(True)", "no earlier input"),
    ],
)
def test_an_error_says_what_to_do(tmp_path, domains, body, advice):
    result = quickly(tmp_path, domains, body)
    assert result.outcome == "error"
    assert advice in result.message


@pytest.mark.parametrize("domains", ["x=range(0)", "x=st.floats(0, 1).filter(lambda x: False)"])
def test_no_input_is_vacuous(tmp_path, domains):
    assert quickly(tmp_path, domains, "holds(True)").outcome == "vacuous"


def test_two_narrow_premises_are_not_taken_for_vacuous(tmp_path):
    body = "premise('p', abs(x * y - 7.3) < 1e-6);; premise('q', abs(x - y) < 1e-3);; less(x, 2)"
    assert examine(tmp_path, "x=st.floats(-10, 10), y=st.floats(-10, 10)", body).outcome == "refuted"


@pytest.mark.parametrize(
    ("domains", "cases"),
    [
        ("n=range(9), k=lambda n: range(n + 1)", 45),
        ("p=st.permutations(range(5))", 120),
        ("n=st.integers(1, 300), b=st.booleans()", 600),
        ("n=st.integers(0, 99).filter(lambda n: n % 2)", 50),
        ("n=range(0, 30, 7), s={'a', 'b'}", 10),
    ],
)
def test_a_small_domain_is_tried_in_full(tmp_path, domains, cases):
    result = examine(tmp_path, domains, "holds(True)")
    assert (result.exhaustive, result.cases) == (True, cases)


def test_tightness_is_the_largest_ratio_and_its_place(tmp_path):
    inner = examine(tmp_path, X, "at_most(x * exp(-x / 3), 2)")
    assert inner.tightness == pytest.approx(1.5 / 2.718281828459045, rel=1e-9)
    assert inner.tightest.inputs["x"] == pytest.approx(3, rel=1e-4)
    assert max(sample.ratio for sample in inner.samples) == inner.tightness
    listed = examine(tmp_path, "n=range(2, 5000)", "less(prime_count(n), 1.25506 * n / log(n))")
    assert listed.tightest.inputs == {"n": 113}


def test_a_premise_is_needed_only_with_a_counterexample(tmp_path):
    body = """premise('n ≥ 1', n >= 1);; premise('n ≠ 6', n != 6);; premise('n ≠ 7', n != 7)
    premise('n ≥ 4', not 1 <= n < 4);; m = n
    while m != 1: m -= 1
    at_most(n * n + 0 / (n - 7), 2**n)"""
    premises = examine(tmp_path, "n=range(12)", body).premises
    assert [it.evidence and it.evidence.inputs for it in premises] == [None, None, None, {"n": 3}]
    assert [it.needed for it in premises] == [False, False, False, True]


def test_a_claim_that_no_input_reaches_is_noted(tmp_path):
    result = quickly(tmp_path, X, "at_most(0, x);; if x > 20: less(x, 0)")
    assert "no input reached `less(x, 0)`" in result.notes[0]


@pytest.mark.parametrize(
    "claim",
    [
        "sum(range(n)) >= 0",
        "math.factorial(n) > 0",
        "len([0] * n) == n",
        "heapq.nsmallest(9, islice(count(), n)) != 1",
    ],
)
def test_an_endless_range_is_not_followed_into_work_that_no_step_counts(tmp_path, claim):
    above = "import heapq\nfrom itertools import count, islice"
    result = examine(tmp_path, "n=st.integers(0), effort=0.02", f"holds({claim})", above=above)
    assert result.outcome == "supported"


def test_an_endless_range_is_followed_far_while_that_is_light(tmp_path):
    assert examine(tmp_path, "n=st.integers(0)", "holds(n.bit_length() < 70)").outcome == "refuted"
