"""Showing by algebra that a ball is exactly 0, which no precision can: `√2 * √2 - 2`, `sin π`.

A number is rewritten as a sum of rational multiples of products of atoms. Each step is an identity, so an
empty sum proves that it is 0. Any other sum proves nothing.
"""

import itertools
import math
from collections import defaultdict
from fractions import Fraction
from typing import Any

from flint import arb, fmpq, fmpz

from tracker.witness.numbers.meter import Meter

# An atom is `(kind, content)`. A "prime" is a whole number above 1; a "base" is a sum that is not 0, and is
# positive if its exponent is a fraction; "exp" holds one product. Any other kind names a function of sums.
Atom = tuple[str, Any]
Product = frozenset[tuple[Atom, Fraction]]
Sum = dict[Product, Fraction]

_UNIT: Product = frozenset()
_PI: Product = frozenset({(("pi", ()), Fraction(1))})
_MAX_TERMS = 400
_MAX_EXPONENT = 5000
_SERIALS = itertools.count()


class Ball:
    """A real number inside `enclosure`, which is the result of `operation` on the `arguments`."""

    __slots__ = ("arguments", "enclosure", "form", "operation", "serial")

    def __init__(self, enclosure: arb, operation: str, arguments: tuple[Any, ...]) -> None:
        self.enclosure = enclosure
        self.operation = operation
        self.arguments = arguments
        self.form: Sum | None = None
        self.serial = next(_SERIALS)  # a ball cannot depend on one that was made after it


class _TooLong(Exception):
    pass


class Algebra:
    def __init__(self, meter: Meter) -> None:
        self._meter = meter

    def is_zero(self, number: Any) -> bool:
        try:
            form = self._form(number)
            for _ in range(12):
                divisors = [
                    (it[1], it[0]) for product in form for it in product if it[0][0] == "base" and it[1] < 0
                ]
                if not divisors:
                    break
                exponent, atom = min(divisors, key=lambda it: it[0])
                form = self._times(form, {frozenset({(atom, -exponent)}): Fraction(1)})
        except _TooLong:
            return False
        return not form

    def is_irrational(self, number: Any) -> bool:
        """Certainly: it is a sum of multiples of roots of primes, or a rational plus a multiple of π."""
        try:
            products = set(self._form(number)) - {_UNIT}
        except _TooLong:
            return False
        atoms = [atom for product in products for atom, _ in product]
        roots = all(kind == "prime" and fmpz(content).is_prime() for kind, content in atoms)
        return bool(products) and (roots or products == {_PI})

    def is_nonnegative(self, number: Any) -> bool:
        """Certainly: a sum of squares of affine functions of its atoms, or a difference of two lengths."""
        try:
            form = self._form(number)
        except _TooLong:
            return False
        lengths = [(dict(atom[1][0]), it) for product, it in form.items() if (atom := _length(product))]
        if len(lengths) == len(form) <= 2:
            form = {}
            for square, factor in lengths:
                form = self._plus(
                    form, {product: it * factor * abs(factor) for product, it in square.items()}
                )
        self._meter.spend(10 * len(form))
        return _is_sum_of_squares(form)

    def _form(self, number: Any) -> Sum:
        if type(number) is fmpq:
            self._meter.spend(1 + _cost_of_reducing(number.height_bits()))
            return _constant(Fraction(int(number.p), int(number.q)))
        if number.form is None:
            number.form = self._apply(number, [self._form(it) for it in number.arguments])
        return number.form  # type: ignore[no-any-return]

    def _apply(self, number: Ball, forms: list[Sum]) -> Sum:
        match number.operation:
            case "exact":
                return forms[0]
            case "add":
                return self._plus(*forms)
            case "mul":
                return self._times(*forms)
            case "power":
                return self._power(forms[0], forms[1].get(_UNIT, Fraction(0)))
            case "exp":
                return self._exp(forms[0])
            case "log":
                return self._log(forms[0])
            case "sin" | "cos" if set(forms[0]) <= {_PI}:
                turn = forms[0].get(_PI, 0) + Fraction(number.operation == "cos", 2)
                if (value := self._sine(turn)) is not None:
                    return value
            case "asin" | "atan":
                if not forms[0]:
                    return {}
                for turn in (Fraction(sign, parts) for parts in (3, 4, 6) for sign in (1, -1)):
                    cosine = self._sine(turn + Fraction(1, 2)) if number.operation == "atan" else _constant(1)
                    if cosine and self._times(forms[0], cosine) == self._sine(turn):
                        return {_PI: turn}
            case "unknown":
                return _atom(("unknown", number))
        return _atom((number.operation, tuple(frozenset(it.items()) for it in forms)))

    def _plus(self, left: Sum, right: Sum) -> Sum:
        self._meter.fuel -= 3 * len(right) + len(left) // 4
        total = dict(left)
        for product, coefficient in right.items():
            total[product] = total.get(product, 0) + coefficient
            if (bits := total[product].denominator.bit_length()) > 1000:
                self._meter.spend(_cost_of_reducing(bits))
            if not total[product]:
                del total[product]
        return total

    def _times(self, left: Sum, right: Sum) -> Sum:
        if len(left) * len(right) > _MAX_TERMS:
            raise _TooLong
        self._meter.spend(10 * len(left) * len(right))
        total: Sum = {}
        for first, a in left.items():
            for second, b in right.items():
                exponents = dict(first)
                for atom, exponent in second:
                    exponents[atom] = exponents.get(atom, 0) + exponent
                total = self._plus(total, self._term(a * b, exponents))
        return total

    def _term(self, coefficient: Fraction, exponents: dict[Atom, Fraction]) -> Sum:
        """Whole powers of primes go into the coefficient, and whole powers of sums are multiplied out."""
        kept, sums = {}, []
        for (kind, content), exponent in exponents.items():
            whole = math.floor(exponent) if kind == "prime" or (kind == "base" and exponent >= 1) else 0
            if abs(whole) > _MAX_EXPONENT:
                raise _TooLong
            if kind == "prime":
                coefficient *= Fraction(content) ** whole
            elif whole:
                sums += [dict(content)] * whole
            if exponent != whole:
                kept[kind, content] = exponent - whole
        if (bits := coefficient.numerator.bit_length() + coefficient.denominator.bit_length()) > 200_000:
            raise _TooLong
        self._meter.spend(_cost_of_reducing(bits))
        term = {frozenset(kept.items()): coefficient}
        for factor in sums:
            term = self._times(term, factor)
        return term

    def _power(self, base: Sum, exponent: Fraction) -> Sum:
        if not base:
            return {}
        if len(base) == 1:
            [(product, coefficient)] = base.items()
            if exponent.denominator == 1 or _is_positive(product, coefficient):
                exponents = {atom: own * exponent for atom, own in product}
                for prime, count in self._factors(abs(coefficient)):
                    exponents["prime", prime] = exponents.get(("prime", prime), 0) + count * exponent
                return self._term(Fraction(-1 if coefficient < 0 and exponent % 2 else 1), exponents)
        return self._term(Fraction(1), {("base", frozenset(base.items())): exponent})

    def _factors(self, number: Fraction) -> list[tuple[int, int]]:
        """A long number is left whole."""
        self._meter.spend(20)
        return [
            (int(prime), sign * count)
            for part, sign in ((number.numerator, 1), (number.denominator, -1))
            for prime, count in (fmpz(part).factor() if part.bit_length() <= 64 else [(part, 1)])
        ]

    def _exp(self, form: Sum) -> Sum:
        result = _constant(1)
        for product, coefficient in form.items():
            match list(product):
                case [(("log", base), 1)]:
                    factor = self._power(dict(base), coefficient)
                case _:
                    factor = {frozenset({(("exp", product), coefficient)}): Fraction(1)}
            result = self._times(result, factor)
        return result

    def _log(self, form: Sum) -> Sum:
        """Of a positive number."""
        if len(form) != 1 or not _is_positive(*next(iter(form.items()))):
            return _atom(("log", frozenset(form.items())))
        [(product, coefficient)] = form.items()
        result: Sum = {}
        kind: str
        content: Any
        for (kind, content), exponent in [
            *product,
            *((("prime", p), Fraction(n)) for p, n in self._factors(coefficient)),
        ]:
            if kind == "exp":
                logarithm = {content: Fraction(1)}
            else:
                logarithm = _atom(
                    ("log", frozenset(self._term(Fraction(1), {(kind, content): Fraction(1)}).items()))
                )
            result = self._plus(result, self._times(logarithm, _constant(exponent)))
        return result

    def _sine(self, turn: Fraction) -> Sum | None:
        """Of `turn * π`, at the angles of school."""
        sign, angle = -1 if turn % 2 >= 1 else 1, min(turn % 1, 1 - turn % 1)
        four_squares = {
            Fraction(0): 0,
            Fraction(1, 6): 1,
            Fraction(1, 4): 2,
            Fraction(1, 3): 3,
            Fraction(1, 2): 4,
        }
        if angle not in four_squares:
            return None
        return self._times(
            _constant(Fraction(sign, 2)), self._power(_constant(four_squares[angle]), Fraction(1, 2))
        )


def _cost_of_reducing(bits: int) -> int:
    """Python's greatest common divisor takes quadratic time."""
    return (bits >> 10) ** 2


def _constant(value: Fraction | int) -> Sum:
    return {_UNIT: Fraction(value)} if value else {}


def _atom(atom: Atom) -> Sum:
    return {frozenset({(atom, Fraction(1))}): Fraction(1)}


def _length(product: Product) -> Atom | None:
    match list(product):
        case [(("length", _) as atom, 1)]:
            return atom
    return None


def _is_sum_of_squares(form: Sum) -> bool:
    """By completing one square after another. The constant term counts as that of an atom that is 1."""
    places: dict[Atom | None, int] = {None: 0}
    entries: dict[tuple[int, int], Fraction] = defaultdict(Fraction)  # of the symmetric matrix
    for product, coefficient in form.items():
        if any(exponent not in (1, 2) for _, exponent in product):
            return False
        atoms = [
            places.setdefault(atom, len(places)) for atom, exponent in product for _ in range(int(exponent))
        ]
        if len(atoms) > 2:
            return False
        i, j = (*atoms, 0, 0)[:2]
        entries[i, j] += coefficient / 2
        entries[j, i] += coefficient / 2
    for pivot in range(len(places)):
        others = [at for at in range(pivot + 1, len(places)) if entries[pivot, at]]
        if entries[pivot, pivot] < 0 or (others and not entries[pivot, pivot]):
            return False
        for i in others:
            for j in others:
                entries[i, j] -= entries[pivot, i] * entries[pivot, j] / entries[pivot, pivot]
    return True


def _is_positive(product: Product, coefficient: Fraction) -> bool:
    """Whether each factor is."""
    return coefficient > 0 and all(
        kind in ("prime", "exp", "pi") or exponent.denominator > 1 for (kind, _), exponent in product
    )
