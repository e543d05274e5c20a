"""Where a polynomial with rational coefficients is 0."""

from collections.abc import Sequence
from itertools import pairwise

from flint import fmpq, fmpq_poly

from tracker.witness.numbers import balls
from tracker.witness.numbers.balls import Arithmetic, Number
from tracker.witness.numbers.meter import NoValue


def interpolated(numbers: Arithmetic, values: Sequence[Number]) -> fmpq_poly:
    """From its values at 0, 1, 2 and so on."""
    if any(type(it) is not fmpq for it in values):
        raise NoValue
    numbers.spend(5 * len(values) ** 2)
    total, binomial = fmpq_poly(), fmpq_poly([1])
    for step in range(len(values)):
        total += values[0] * binomial
        binomial *= fmpq_poly([-step, 1]) / (step + 1)
        values = [after - before for before, after in pairwise(values)]
    return total


def roots(numbers: Arithmetic, polynomial: fmpq_poly, *, irrational: bool) -> list[Number]:
    """All the rational ones, or all the real ones. There is no answer if one has no short closed form."""
    if polynomial.is_zero():
        raise NoValue
    numbers.spend(10 * polynomial.degree() ** 2 * (1 + polynomial.numer().height_bits() // 100))
    found: list[Number] = []
    for factor, _ in polynomial.factor()[1]:
        *lower, _ = (it / factor[factor.degree()] for it in factor.coeffs())
        if len(lower) == 1:
            found.append(-lower[0])
        elif irrational:
            found += _irrational_roots(numbers, lower)
    return sorted(found, key=lambda it: (abs(number := balls.to_float(it)), -number))


def _irrational_roots(numbers: Arithmetic, lower: list[fmpq]) -> list[Number]:
    """Of an irreducible monic polynomial, from its other coefficients."""
    if len(lower) == 2:
        centre = -lower[1] / 2
        square = centre**2 - lower[0]
        return [move(centre, numbers.sqrt(square)) for move in (numbers.add, numbers.sub) if square > 0]
    if any(lower[1:]):
        raise NoValue
    size = numbers.rpow(abs(lower[0]), fmpq(1, len(lower)))
    if len(lower) % 2:
        return [size if lower[0] < 0 else numbers.neg(size)]
    return [size, numbers.neg(size)] if lower[0] < 0 else []


def root_bound(polynomial: fmpq_poly) -> fmpq:
    """No root is larger in size (Lagrange's bound)."""
    degree = polynomial.degree()
    sizes = (
        abs(polynomial[degree - step] / polynomial[degree]).ceil().root(step) + 1
        for step in range(1, degree + 1)
    )
    return fmpq(2 * max(sizes, default=0))
