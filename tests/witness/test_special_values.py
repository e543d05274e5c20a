"""Primitives that the Mathlib of the tests may lack, against their definitions and Mathlib's theorems."""

import math
from itertools import combinations, product

import pytest
from flint import arb, fmpq, fmpz, fmpz_mat

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.numbers.balls import ZERO, enclosure
from tracker.witness.numbers.real import precision
from tracker.witness.theories import THEORIES
from tracker.witness.theories.complex_numbers import Complexes
from tracker.witness.theories.integers import Integers


@pytest.fixture
def context():
    with precision(None):
        started = Context()
        started.start(10**8)
        yield started


def compute(context, key, *arguments):
    return THEORIES.primitives[key].bound_to(context)(*arguments)


@pytest.mark.parametrize("x", [-3, 0, 1, 2, 4, 49, 50, 51, 310, 311, 312, 1024, 2187, 5000])
def test_prime_counting_and_chebyshev_s_functions_are_their_sums(context, x):
    primes = [n for n in range(2, x + 1) if fmpz(n).is_prime()]
    assert compute(context, "Nat.primeCounting'", max(x + 1, 0)) == len(primes)
    for name, whole in ("theta", math.prod(primes)), ("psi", math.lcm(*range(1, x + 1))):
        for point in fmpq(x), x + fmpq(9, 10):
            gap = enclosure(compute(context, f"Chebyshev.{name}", point)) - arb(whole).log()
            assert abs(gap) < 1e-30


@pytest.mark.parametrize("n", [-101, -7, -4, -1, 0, 2, 3, 6, 102])
def test_the_exact_values_of_zeta_are_flint_s(context, n):
    _, real, imaginary = compute(context, "riemannZeta", (0, fmpq(n), ZERO))
    assert enclosure(real).overlaps(arb(n).zeta())
    assert imaginary == ZERO


def test_zeta_has_mathlib_s_value_at_its_pole_and_a_zero_where_it_should(context):
    at_pole = compute(context, "riemannZeta", (0, fmpq(1), ZERO))[1]
    assert abs(enclosure(at_pole) + 0.976904291) < 1e-9
    near_zero = compute(context, "riemannZeta", (0, fmpq(1, 2), fmpq(14134725142, 10**9)))
    assert all(0 < abs(enclosure(part)) < 1e-8 for part in near_zero[1:])


@pytest.mark.parametrize("modulus", [0, 2, 3])
def test_the_rank_is_the_size_of_the_largest_minor_that_is_not_zero(context, modulus):
    rows, columns = Integers(context, "Fin", 0, 1), Integers(context, "Fin", 0, 2)
    ring = Integers(context, "ZMod", 0, modulus - 1) if modulus else Complexes(context)
    for flat in product(range(modulus or 3), repeat=6):
        entries = flat[:3], flat[3:]
        minors = [fmpz_mat([[row[i], row[j]] for row in entries]).det() for i, j in combinations(range(3), 2)]
        expected = any(flat) + any(minor % modulus if modulus else minor for minor in minors)

        matrix = [list(map(ring.cast, row)).__getitem__ for row in entries].__getitem__
        assert compute(context, f"Matrix.rank _ _ {ring.name}", rows, columns, ring, matrix) == expected
