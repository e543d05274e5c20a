"""Cutting an interval into open cells, on each of which a function is given by one formula."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import reduce
from itertools import zip_longest
from typing import TypeVar

from flint import arb, fmpq, fmpq_poly

from tracker.witness.numbers.balls import HALF, ONE, UNCLEAR, ZERO, Arithmetic, Number, Variable, enclosure
from tracker.witness.numbers.germs import sign_by_parts
from tracker.witness.numbers.meter import NoValue
from tracker.witness.numbers.normal_form import Algebra, Ball
from tracker.witness.numbers.polynomial_roots import roots

T = TypeVar("T")
Coefficients = list[Number]  # of a polynomial, the constant one first
Pair = tuple[Number, Number]

_MAX_DEGREE = 24


class _Crossing(Exception):
    """A comparison changes inside the cell. No evaluation catches this, since it is no lack of a value."""

    def __init__(self, cell: "Cell", at: Number) -> None:
        self.cell, self.at = cell, at


class Cell(Variable):
    """All numbers strictly between two ends, of which either may be missing."""

    def __init__(self, numbers: Arithmetic, low: Number | None, high: Number | None) -> None:
        numbers.spend(20)
        self.low, self.high, self.is_bounded = low, high, low is not None and high is not None
        if self.is_bounded:
            self.inside = numbers.mul(HALF, numbers.add(low, high))
        elif low is not None:
            self.inside = numbers.add(low, ONE)
        else:
            self.inside = ZERO if high is None else numbers.sub(high, ONE)
        super().__init__(
            numbers, enclosure(low).union(enclosure(high)) if self.is_bounded else arb(0, math.inf)
        )
        self.point = self.balls[0]
        self._fractions: dict[Ball, tuple[Coefficients, Coefficients]] = {self.point: ([ZERO, ONE], [ONE])}

    def sign(self, x: Ball) -> int:
        if x.operation in ("add", "unknown"):
            with suppress(NoValue):
                top, bottom = self.fraction(x)
                # Each divisor was compared with 0 on the whole cell, so the bottom has no root in it.
                return self._sign(top) * self.numbers.sign(value_at(self.numbers, bottom, self.inside))
            if root := self._outermost_root(x):
                with suppress(NoValue):
                    return self._sign_with_root(root, *self._linear_in(root, x, {}))
        return sign_by_parts(self.numbers, x)

    def _outermost_root(self, x: Ball) -> Ball | None:
        """The latest square root among its sums and products, which no other of them has inside."""
        pending, seen = [x], set[Ball]()
        while pending:
            if self.moves(x := pending.pop()) and x not in seen:
                seen.add(x)
                pending += x.arguments if x.operation in ("add", "mul", "power") else ()
        found = (it for it in seen if it.operation == "power" and it.arguments[1] == HALF)
        return max(found, key=lambda it: it.serial, default=None)

    def _linear_in(self, root: Ball, x: Number, known: dict[Ball, Pair]) -> Pair:
        """The `a` and `b` for which it is `a + b * root`."""
        numbers = self.numbers
        if x is root or not self.moves(x) or x.serial < root.serial:
            return (ZERO, ONE) if x is root else (x, ZERO)

        def times(p: Pair, q: Pair) -> Pair:
            both = numbers.mul(numbers.mul(p[1], q[1]), root.arguments[0])
            return numbers.add(numbers.mul(p[0], q[0]), both), numbers.add(
                numbers.mul(p[0], q[1]), numbers.mul(p[1], q[0])
            )

        if x not in known:
            numbers.spend(15)
            p, *others = (self._linear_in(root, it, known) for it in x.arguments or [ZERO])
            if x.operation == "add":
                known[x] = numbers.add(p[0], others[0][0]), numbers.add(p[1], others[0][1])
            elif x.operation == "mul":
                known[x] = times(p, others[0])
            elif x.operation == "power" and x.arguments[1] in (2, 3, 4):
                known[x] = reduce(times, [p] * int(x.arguments[1]))
            elif x.operation == "power" and p[1] is ZERO:
                known[x] = x, ZERO
            else:
                raise NoValue
        return known[x]

    def _sign_with_root(self, root: Ball, a: Number, b: Number) -> int:
        numbers = self.numbers
        first, second = numbers.sign(a), numbers.sign(b)
        if first * second >= 0:
            return first or second
        return first * numbers.compare(numbers.mul(a, a), numbers.mul(numbers.mul(b, b), root.arguments[0]))

    def fraction(self, x: Number) -> tuple[Coefficients, Coefficients]:
        """Two polynomials in the variable whose quotient it is, if there are any."""
        if not self.moves(x):
            return [x], [ONE]
        if x not in self._fractions:
            self._fractions[x] = self._fraction(x)
        return self._fractions[x]

    def _fraction(self, x: Ball) -> tuple[Coefficients, Coefficients]:
        match x.operation, x.arguments:
            case "add", parts:
                (a, b), (c, d) = map(self.fraction, parts)
                pairs = zip_longest(self._times(a, d), self._times(c, b), fillvalue=ZERO)
                return [self.numbers.add(*pair) for pair in pairs], self._times(b, d)
            case "mul", parts:
                (a, b), (c, d) = map(self.fraction, parts)
                return self._times(a, c), self._times(b, d)
            case "power", (base, exponent) if exponent.q == 1 and abs(exponent) <= _MAX_DEGREE:
                (a, b), top, bottom = self.fraction(base), [ONE], [ONE]
                for _ in range(abs(int(exponent.p))):
                    top, bottom = self._times(top, a), self._times(bottom, b)
                return (top, bottom) if exponent > 0 else (bottom, top)
        raise NoValue

    def _times(self, p: Coefficients, q: Coefficients) -> Coefficients:
        if p == [ONE] or q == [ONE]:
            return q if p == [ONE] else p
        if len(p) + len(q) > _MAX_DEGREE + 2:
            raise NoValue
        numbers, product = self.numbers, [ZERO] * (len(p) + len(q) - 1)
        numbers.spend(2 + len(p) * len(q))
        for i, a in enumerate(p):
            for j, b in enumerate(q):
                product[i + j] = numbers.add(product[i + j], numbers.mul(a, b))
        return product

    def _sign(self, polynomial: Coefficients) -> int:
        numbers = self.numbers
        numbers.spend(10)
        while polynomial and not numbers.sign(polynomial[-1]):
            polynomial = polynomial[:-1]
        if not polynomial:
            return 0
        for root in self._roots(polynomial):
            is_above = self.low is None or numbers.compare(self.low, root) < 0
            if is_above and (self.high is None or numbers.compare(root, self.high) < 0):
                raise _Crossing(self, root)
        return numbers.sign(value_at(numbers, polynomial, self.inside))

    def _roots(self, polynomial: Coefficients) -> list[Number]:
        """At least those inside the cell. The last coefficient is not 0."""
        numbers = self.numbers
        if len(polynomial) <= 2:
            return [numbers.neg(numbers.quotient(*polynomial))] if polynomial[1:] else []
        if all(type(it) is fmpq for it in polynomial):
            exact = fmpq_poly(polynomial)
            with suppress(NoValue):
                return roots(numbers, exact, irrational=True)
            return self._enclosed_roots(exact)
        for end in (self.low, self.high):
            if end is not None and not numbers.order(value_at(numbers, polynomial, end), ZERO):
                return self._roots(
                    [value_at(numbers, polynomial[k:], end) for k in range(1, len(polynomial))]
                )
        if len(polynomial) > 3:
            raise NoValue
        c, b, a = polynomial
        centre = numbers.neg(numbers.quotient(b, numbers.add(a, a)))
        square = numbers.sub(numbers.mul(centre, centre), numbers.quotient(c, a))
        if numbers.sign(square) < 0:
            return []
        return [move(centre, numbers.sqrt(square)) for move in (numbers.sub, numbers.add)]

    def _enclosed_roots(self, polynomial: fmpq_poly) -> list[Number]:
        """The rational ones, provided that each other real root is certainly outside the cell."""
        self.numbers.spend(30 * polynomial.degree() ** 2 * (10 if self.numbers.careful else 1))
        for factor, _ in polynomial.factor()[1]:
            for root, _ in factor.complex_roots() if factor.degree() > 1 else ():
                is_below = self.low is not None and root.real < enclosure(self.low)
                is_above = self.high is not None and root.real > enclosure(self.high)
                if root.imag.contains(0) and not (is_below or is_above):
                    raise NoValue
        return roots(self.numbers, polynomial, irrational=False)


class Anywhere(Variable):
    """All points of a space of that dimension. Nothing is cut, so only algebra decides."""

    def __init__(self, numbers: Arithmetic, dimension: int) -> None:
        numbers.spend(10 + 3 * dimension)
        super().__init__(numbers, *[arb(0, math.inf)] * dimension)

    def sign(self, x: Ball) -> int:
        return 0 if Algebra(self.numbers).is_zero(x) else 1 if x.operation == "exp" else UNCLEAR


def value_at(numbers: Arithmetic, polynomial: Coefficients, x: Number) -> Number:
    numbers.spend(2 * len(polynomial))
    total = polynomial[-1]
    for coefficient in reversed(polynomial[:-1]):
        total = numbers.add(numbers.mul(total, x), coefficient)
    return total


def pieces(
    numbers: Arithmetic,
    function: Callable[[Cell], T],
    low: Number | None,
    high: Number | None,
    halvings: int = 0,
) -> Iterator[tuple[Cell, T]]:
    """From left to right, with the function's value on each. The lower end must be less than the upper.

    A bounded cell on which it has no value is halved so many times, since narrower balls decide more.
    """
    pending = [(low, high, halvings)]
    while pending:
        low, high, halvings = pending.pop()
        cell = Cell(numbers, low, high)
        try:
            with cell:
                value = function(cell)
        except _Crossing as crossing:
            if crossing.cell is not cell:
                raise
            pending += [(crossing.at, high, halvings), (low, crossing.at, halvings)]
        except NoValue:
            if not (halvings and cell.is_bounded):
                raise
            pending += [(cell.inside, high, halvings - 1), (low, cell.inside, halvings - 1)]
        else:
            yield cell, value
