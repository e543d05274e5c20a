import math
from fractions import Fraction

import mpmath
import pytest

from tests.witness.support import examine
from tracker.witness import arith
from tracker.witness.numbers.real import exactly, precision

# As Mathlib defines them.
VALUES = [
    ("div", (3, 0), 0),
    ("div", (3, 2), 1.5),
    ("inv", (0,), 0),
    ("sqrt", (-4,), 0),
    ("sqrt", (2,), math.sqrt(2)),
    ("log", (0,), 0),
    ("log", (-3,), math.log(3)),
    ("logb", (2, -8), 3),
    ("logb", (1, 8), 0),
    ("log2", (0,), 0),
    ("nat_sub", (2, 5), 0),
    ("nat_sub", (5, 2), 3),
    ("nat_floor", (-2,), 0),
    ("rpow", (0, 0), 1),
    ("rpow", (0, -1), 0),
    ("rpow", (-2, 3), -8),
    ("arcsin", (2,), math.pi / 2),
    ("arccos", (-2,), math.pi),
    ("artanh", (1,), 0),
    ("tanh", (1,), math.tanh(1)),
    ("gamma", (-1,), 0),
    ("gamma", (5,), 24),
]


@pytest.mark.parametrize("kind", [int, float, Fraction, mpmath.mpf, lambda it: exactly(float(it))])
def test_functions_are_total_on_every_kind_of_number(kind):
    found = [float(getattr(arith, name)(*map(kind, arguments))) for name, arguments, _ in VALUES]
    assert found == pytest.approx([expected for *_, expected in VALUES])


def test_precision_is_kept():
    assert arith.div(Fraction(1), 3) == Fraction(1, 3)
    with mpmath.workdps(80):
        assert abs(arith.log(mpmath.mpf(3)) - mpmath.log(3)) < 1e-78
    with precision(100):
        assert abs(arith.exp(arith.log(3)) - 3) < Fraction(1, 10**95)


def test_what_no_float_holds():
    assert arith.log(10**400) == pytest.approx(400 * math.log(10))
    assert float(arith.log(arith.exp(1000.0))) == pytest.approx(1000)
    assert (arith.mul(0, arith.inf), arith.div(1, arith.inf), arith.nat_sub(arith.inf, arith.inf)) == (
        0,
        0,
        0,
    )


def test_integers_divide_as_in_lean():
    pairs = [(-7, 2), (7, -2), (7, 0)]
    assert [(arith.int_div(*it), arith.int_mod(*it)) for it in pairs] == [(-4, 1), (-3, 1), (0, 7)]


def test_primes():
    assert [arith.nth_prime(n) for n in (1, 6, 10_000)] == [2, 13, 104_729]
    assert [arith.prime_count(x) for x in (-1, 1.9, 2, 1000)] == [0, 0, 1, 168]


@pytest.mark.parametrize(
    ("domains", "always", "sometimes"),
    [
        ("p=probability_vectors((2, 4))", "sum(p) == 1 and min(p) >= 0", "len(p) == 4 and p.count(0) == 2"),
        ("p=probability_vectors(3, zeros=False)", "min(p) > 0", "min(p) < 1e-6"),
        ("v=vectors(2, -1, 3)", "all(-1 <= x <= 3 for x in v)", "v == [3, -1]"),
        ("k=kernels([2, 3])", "all(sum(p) == 1 for p in k.values()) and len(k[1,]) == 3", "0 in k[0,]"),
        (
            "t=noise_trees(2, 3)",
            "sum(p * a * b for p, (a, b) in t.paths()) == 0 <= 9 - sum(p * x * x for p, x in t.children())",
            "len({t.children([x])[0] for _, x in t.children()}) == 2",
        ),
    ],
)
def test_generators(tmp_path, domains, always, sometimes):
    domains += ", effort=0.2"
    assert examine(tmp_path, domains, f"holds({always})").outcome == "supported"
    assert examine(tmp_path, domains, f"holds(not ({sometimes}))").outcome == "refuted"
