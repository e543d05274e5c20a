"""What rewritten code calls in place of a comparison, a sum or a quotient."""

import cmath
import math
from fractions import Fraction
from functools import cache
from numbers import Integral
from typing import Any

from tracker.witness.errors import WitnessError
from tracker.witness.numbers.libraries import as_objects, holds
from tracker.witness.numbers.real import TOLERANCE, Real, decimal, is_number, lift, state
from tracker.witness.written.claims import OPERATORS, Comparison, Run


def _method(relation: str) -> Any:
    return lambda left, right: left.compare(relation, right.value)


def _is_nan(number: Any) -> bool:
    return isinstance(number, float) and math.isnan(number)


class Probe:
    """One side of a comparison inside `premise` or `holds`. The search steers by what it records."""

    __slots__ = ("value",)
    __le__, __lt__, __eq__, __ge__, __gt__, __ne__ = map(_method, "≤<=≥>≠")

    def __init__(self, value: Any) -> None:
        self.value = value

    def compare(self, relation: str, other: Any) -> Any:
        if Run.current and is_number(self.value) and is_number(other):
            if _is_nan(self.value) or _is_nan(other):
                raise WitnessError("a condition compares NaN; `tracker.witness.arith` has total functions")
            Run.current.compared.append((self.value, other))
            Run.current.ended_on_equality = relation == "="
            return self.decide(relation, other)
        return OPERATORS[relation](self.value, other)

    def decide(self, relation: str, other: Any) -> Any:
        return OPERATORS[relation](self.value, other)


class PreciseProbe(Probe):
    __slots__ = ()

    def decide(self, relation: str, other: Any) -> Any:
        return OPERATORS[relation](self.value if type(self.value) is int else lift(self.value), other)


class TolerantProbe(Probe):
    __slots__ = ()

    def decide(self, relation: str, other: Any) -> Any:
        inexact = isinstance(self.value, float) or isinstance(other, float)
        if inexact and math.isclose(self.value, other, rel_tol=TOLERANCE):
            return relation in "≤=≥"
        return OPERATORS[relation](self.value, other)


class Claimed(Probe):
    """One side of the comparison that is the whole argument of `holds`."""

    __slots__ = ()

    def compare(self, relation: str, other: Any) -> Any:
        return Comparison(relation, self.value, other)


literal = cache(decimal)


def leaked() -> bool:
    return state.leaked


def printed(leaked_before: bool, result: Any) -> Any:
    """The float that `print("%f" % x)` makes decides nothing."""
    state.leaked = leaked_before
    return result


def divide(left: Any, right: Any) -> Any:
    return left / (right if isinstance(left, Fraction) else divisor(right))


def divisor(number: Any) -> Any:
    if type(number) is Real:
        return number
    if _is_integer_array(number):
        return as_objects(number) * lift(1)
    return lift(number) if isinstance(number, Integral) else number


def _is_integer_array(value: Any) -> bool:
    return holds(value, "iu")


def exponent(number: Any) -> Any:
    leaves_integers = isinstance(number, int | Fraction) and (number < 0 or number.denominator != 1)
    return lift(number) if leaves_integers else number


def power(base: Any, exp: Any, mod: int | None = None) -> Any:
    if mod is not None:
        return pow(base, exp, mod)
    if isinstance(base, Fraction) and isinstance(exp, int):
        return base**exp
    exp = exponent(exp)
    if _is_integer_array(base) or _is_integer_array(exp):
        # NumPy's integers wrap around.
        base, exp = (as_objects(it) if _is_integer_array(it) else it for it in (base, exp))
    return (lift(base) if isinstance(base, Fraction) and isinstance(exp, Real) else base) ** exp


def tolerant_sum(left: Any, right: Any) -> Any:
    return _without_noise(left + right, left)


def tolerant_difference(left: Any, right: Any) -> Any:
    return _without_noise(left - right, left)


def _without_noise(result: Any, term: Any) -> Any:
    cancelled = (
        isinstance(result, float | complex)
        and cmath.isfinite(result)
        and abs(result) <= TOLERANCE * abs(term)
    )
    return result * 0 if cancelled else result
