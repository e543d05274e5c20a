"""Expanding the formula of a ball in powers of a small positive step, with a bound on what is left out."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from flint import acb, acb_series, arb_series, fmpq

from tracker.witness.numbers.balls import HALF, ONE, ZERO, Number, Variable, enclosure, unknown
from tracker.witness.numbers.meter import NoValue
from tracker.witness.numbers.normal_form import Ball

Exponent = Any  # an `int`, a `Fraction`, or infinity

COMPLEX_PARTS = ("re gamma", "im gamma", "re zeta", "im zeta")  # operations on the parts of a complex number

_MAX_TERMS = 14
_LOGARITHMIC = Fraction(-1, 64)  # the logarithm grows more slowly than any negative power
_EXPONENTIAL = 1000  # and `exp (-1 / step)` falls faster than any positive one


class Series(NamedTuple):
    terms: dict[Exponent, Number]  # by exponent. A coefficient that is a ball may yet be 0
    rest: Exponent = math.inf  # what is left out is at most a multiple of this power

    @property
    def lowest(self) -> Exponent:
        return min(self.terms, default=self.rest)


def constant(x: Number) -> Series:
    return Series({} if type(x) is fmpq and not x else {0: x})


class Expansion:
    """Each ball of the variable is that multiple of the step which `slopes` gives. Powers stop below `reach`.

    Only the operations that are named here are followed, and each is continuous wherever the formula holds.
    """

    def __init__(self, variable: Variable, slopes: Mapping[Ball, Number], reach: int) -> None:
        self._variable, self._numbers, self._reach = variable, variable.numbers, reach
        self._known = {it: Series({1: slopes[it]} if it in slopes else {}) for it in variable.balls}
        self.is_analytic = True  # all that was expanded so far is so at the step 0

    def of(self, x: Number) -> Series:
        if not self._variable.moves(x):
            return constant(x)
        if (known := self._known.get(x)) is None:
            self._numbers.spend(4)
            known = self._known[x] = self._apply(x)
        return known

    def leading(self, series: Series) -> tuple[Exponent, int] | None:
        """The exponent and the sign of the first term that is not 0."""
        for exponent in sorted(series.terms):
            if (side := self._numbers.exact_sign(series.terms[exponent])) > 1:
                raise NoValue
            if side:
                return exponent, side
        return None

    def divergence(self, series: Series) -> int:
        """The sign of the infinity that it tends to, or 0 if it converges. Else it has no value."""
        found = self.leading(Series({at: it for at, it in series.terms.items() if at < 0}))
        if not found and series.rest <= 0:
            raise NoValue
        return found[1] if found else 0

    def _apply(self, x: Ball) -> Series:
        match x.operation, x.arguments:
            case "add", (left, right):
                return self._add(self.of(left), self.of(right))
            case "mul", (left, right):
                return self._mul(self.of(left), self.of(right))
            case "power", (base, exponent):
                return self._power(self.of(base), exponent)
            case "log", (inner,):
                return self._log(self.of(inner))
            case "exp" | "sin" | "cos" | "atan" | "asin" | "gamma" as name, (inner,):
                return self._function(name, self.of(inner))
            case name, (real, imaginary) if name in COMPLEX_PARTS:
                return self._complex_function(name[3:], real, imaginary)[name.startswith("im")]
        raise NoValue

    def _cut(self, terms: dict[Exponent, Number], rest: Exponent) -> Series:
        terms = {at: it for at, it in terms.items() if at < rest and (type(it) is not fmpq or it)}
        if beyond := [at for at in terms if at >= self._reach]:
            return Series({at: it for at, it in terms.items() if at < self._reach}, min(beyond))
        return Series(terms, rest)

    def _add(self, a: Series, b: Series) -> Series:
        terms = dict(a.terms)
        for at, it in b.terms.items():
            terms[at] = self._numbers.add(terms[at], it) if at in terms else it
        return self._cut(terms, min(a.rest, b.rest))

    def _mul(self, a: Series, b: Series) -> Series:
        numbers, rest = self._numbers, min(a.rest + b.lowest, b.rest + a.lowest)
        numbers.spend(2 + len(a.terms) * len(b.terms))
        terms: dict[Exponent, Number] = {}
        for i, x in a.terms.items():
            for j, y in b.terms.items():
                if (at := i + j) >= self._reach:
                    rest = min(rest, at)
                else:
                    product = y if x is ONE else x if y is ONE else numbers.mul(x, y)
                    terms[at] = numbers.add(terms[at], product) if at in terms else product
        return self._cut(terms, rest)

    def _composed(self, coefficients: Callable[[int], list[Number]], small: Series) -> Series:
        """Of a function of which so many Taylor coefficients can be had, with a series that tends to 0."""
        count = min(max(math.ceil(self._reach / small.lowest), 1), _MAX_TERMS)
        total = Series({})
        for coefficient in reversed(coefficients(count)):
            total = self._add(self._mul(total, small), constant(coefficient))
        return self._cut(total.terms, min(total.rest, count * small.lowest))

    def _factored(self, series: Series, exponent: Exponent) -> Series:
        """The `u` for which it is its term at that exponent times `1 + u`. The earlier terms are 0."""
        scale, mul = self._numbers.inv(series.terms[exponent]), self._numbers.mul
        terms = {at - exponent: mul(it, scale) for at, it in series.terms.items() if at > exponent}
        return Series(terms, series.rest - exponent)

    def _power(self, base: Series, exponent: fmpq) -> Series:
        if exponent.q == 1 and exponent > 0:
            result = base
            for bit in f"{int(exponent.p):b}"[1:]:
                result = self._mul(result, result)
                result = self._mul(result, base) if bit == "1" else result
            return result
        ratio, first = Fraction(int(exponent.p), int(exponent.q)), self.leading(base)
        self.is_analytic &= bool(first and first[0] == 0)
        if not first:
            if exponent < 0:
                raise NoValue
            return Series({}, base.rest * ratio)
        if first[1] < 0 and exponent.q > 1:
            raise NoValue

        def binomials(count: int) -> list[Number]:
            found = [ONE]
            for k in range(1, count):
                found.append(found[-1] * (exponent - k + 1) / k)
            return found

        near_one, shift = (
            self._composed(binomials, self._factored(base, first[0])),
            first[0] and first[0] * ratio,
        )
        scale = self._numbers.rpow(base.terms[first[0]], exponent)
        terms = {at + shift: self._numbers.mul(scale, it) for at, it in near_one.terms.items()}
        return self._cut(terms, near_one.rest + shift)

    def _log(self, inner: Series) -> Series:
        if not (first := self.leading(inner)):
            raise NoValue
        if first[0]:
            self.is_analytic = False
            return Series({}, _LOGARITHMIC)
        value = self._numbers.log(inner.terms[0])
        return self._composed(
            lambda count: [value, *(fmpq((-1) ** (k + 1), k) for k in range(1, count))],
            self._factored(inner, 0),
        )

    def _function(self, name: str, inner: Series) -> Series:
        is_bounded = name in ("sin", "cos", "atan", "asin")
        if inner.rest <= 0 and (is_bounded or (name == "exp" and inner.lowest == 0)):
            self.is_analytic = False
            return Series({}, 0)
        if not (side := self.divergence(inner)):
            small = Series({at: it for at, it in inner.terms.items() if at > 0}, inner.rest)
            return self._composed(lambda count: self._taylor(name, inner.terms.get(0, ZERO), count), small)
        self.is_analytic = False
        if name == "atan":
            far = self._mul(constant(-ONE), self._function(name, self._power(inner, -ONE)))
            return self._add(constant(self._numbers.half_turns(fmpq(side, 2))), far)
        if is_bounded or (name == "exp" and side < 0):
            return Series({}, 0 if is_bounded else _EXPONENTIAL)
        raise NoValue

    def _complex_function(self, name: str, *parts: Number) -> tuple[Series, Series]:
        """Its real and imaginary part. The argument's enclosure holds no pole, or it would have no value."""
        numbers, inner = self._numbers, [self.of(it) for it in parts]
        if any(it.lowest < 0 or it.rest <= 0 for it in inner):
            raise NoValue
        a, b = (Series({at: x for at, x in it.terms.items() if at}, it.rest) for it in inner)
        lowest = min(a.lowest, b.lowest)
        count = min(max(math.ceil(self._reach / lowest), 1), _MAX_TERMS)
        # Every axis must get the very same balls, so that algebra can confirm that it is holomorphic.
        if (key := (name, count, *parts)) not in self._variable.known:
            centre = [it.terms.get(0, ZERO) for it in inner]
            numbers.spend(count * (20_000 if numbers.careful else 150))
            found = getattr(acb_series([acb(*map(enclosure, centre)), 1], prec=count), name)()
            if found.prec < count or not all(found[k].is_finite() for k in range(count)):
                raise NoValue
            value = [
                numbers.ball(it, f"{part} {name}", *centre)
                for part, it in (("re", found[0].real), ("im", found[0].imag))
            ]
            self._variable.known[key] = [
                value,
                *([unknown(found[k].real), unknown(found[k].imag)] for k in range(1, count)),
            ]
        real, imaginary, negated = Series({}), Series({}), self._mul(constant(-ONE), b)
        for x, y in reversed(self._variable.known[key]):
            real, imaginary = (
                self._add(self._add(self._mul(real, a), self._mul(imaginary, negated)), constant(x)),
                self._add(self._add(self._mul(real, b), self._mul(imaginary, a)), constant(y)),
            )
        return self._cut(real.terms, min(real.rest, count * lowest)), self._cut(
            imaginary.terms, min(imaginary.rest, count * lowest)
        )

    def _taylor(self, name: str, x: Number, count: int) -> list[Number]:
        numbers = self._numbers
        if name in ("exp", "sin", "cos"):
            names = [name] if name == "exp" or count == 1 else [name, "cos" if name == "sin" else "sin"]
            cycle = [numbers.apply(it, x) for it in names]
            signs = {"exp": (1, 1, 1, 1), "sin": (1, 1, -1, -1), "cos": (1, -1, -1, 1)}[name]
            return [
                numbers.mul(cycle[k % len(cycle)], fmpq(signs[k % 4], math.factorial(k))) if k else cycle[0]
                for k in range(count)
            ]
        if name == "gamma":
            if not (enclosure(x) > 0 or enclosure(x).gamma().is_finite()):
                raise NoValue
            numbers.spend((2000 if numbers.careful else 40) * count)
            found = arb_series([enclosure(x), 1], prec=count).gamma()
            if found.prec < count:
                raise NoValue
            return [numbers.apply(name, x), *(unknown(found[k]) for k in range(1, count))]
        # The derivative is a power of `1 + x ^ 2` or of `1 - x ^ 2`.
        side, exponent = (ONE, -ONE) if name == "atan" else (-ONE, -HALF)
        inner = Expansion(self._variable, {}, count)
        square = inner._power(Series({**constant(x).terms, 1: ONE}), fmpq(2))
        slope = inner._power(inner._add(constant(ONE), inner._mul(constant(side), square)), exponent)
        if not inner.is_analytic or slope.rest < count - 1:
            raise NoValue
        return [
            numbers.apply(name, x),
            *(numbers.mul(slope.terms.get(k - 1, ZERO), fmpq(1, k)) for k in range(1, count)),
        ]
