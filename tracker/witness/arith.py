"""Lean's total arithmetic, on integers, fractions, floats and high-precision numbers.

Where Python raises, these return what Mathlib defines: `x / 0 = 0`, `√(-1) = 0`, `log 0 = 0`.
The types say `float`, for which a high-precision number stands in.
"""

# mypy: disable-error-code="no-any-return"

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from tracker.witness.numbers import libraries, real_math
from tracker.witness.numbers.conventions import Conventions, int_div, int_mod, nat_sub
from tracker.witness.numbers.libraries import is_mpf
from tracker.witness.numbers.primes import is_prime, nth_prime, prime_count
from tracker.witness.numbers.real import Real, exactly, lift, precision, state

_WATCHED_DIVISORS = 4  # of a call; the search looks for their zeros

e: float  # both come from `__getattr__`, at the precision of the run that asks
pi: float
inf = math.inf

__all__ = [
    "arccos",
    "arcsin",
    "arctan",
    "arsinh",
    "artanh",
    "ceil",
    "cos",
    "cosh",
    "div",
    "e",
    "erf",
    "exp",
    "floor",
    "gamma",
    "inf",
    "int_div",
    "int_mod",
    "inv",
    "is_prime",
    "log",
    "log2",
    "log10",
    "log_gamma",
    "logb",
    "mul",
    "nat_ceil",
    "nat_floor",
    "nat_sub",
    "nth_prime",
    "pi",
    "prime_count",
    "rpow",
    "sign",
    "sin",
    "sinh",
    "sqrt",
    "tan",
    "tanh",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name not in ("e", "pi"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return real_math.constant(name) if state.precise else getattr(math, name)


def _apply(name: str, *numbers: Any) -> Any:
    """A function of `math`, at the precision of its arguments. What a float cannot hold is a `Real`."""
    precise = real_math.FUNCTIONS[name]
    if state.precise:
        return precise(*numbers)
    if any(map(is_mpf, numbers)):
        with precision(libraries.mpmath_digits() * 10 // 9 + 10):
            result = libraries.as_mpf(precise(*map(_from_mpmath, numbers)))
        return +result
    if not any(isinstance(number, Real) for number in numbers):
        try:
            if all(float(number) or number == 0 for number in numbers):
                return getattr(math, name)(*numbers)
        except OverflowError:
            pass
    return precise(*map(exactly, numbers))


def _from_mpmath(number: Any) -> Any:
    parts = libraries.mpf_parts(number)
    return lift(2) ** parts[1] * parts[0] if parts else exactly(number)


class _PythonNumbers(Conventions):
    """Whatever numbers a witness computes with. A result is of the same kind as the arguments."""

    def equals(self, x: Any, n: int) -> bool:
        return x == n

    def is_below(self, x: Any, n: int) -> bool:
        return x < n

    def whole(self, n: int, like: Any) -> Any:
        if state.precise or isinstance(like, Real):
            return lift(n)
        return type(like)(n) if isinstance(like, Fraction) or is_mpf(like) else float(n)

    def floor(self, x: Any) -> int:
        return math.floor(x)

    def neg(self, x: Any) -> Any:
        return -x

    def mul(self, x: Any, y: Any) -> Any:
        return x * y

    def quotient(self, x: Any, y: Any) -> Any:
        if state.precise and not isinstance(x, Fraction):
            return lift(x) / y
        if type(x) is Fraction and is_mpf(y):
            return x.numerator / y / x.denominator
        try:
            return x / y
        except OverflowError:
            return lift(exactly(x)) / exactly(y)

    def positive_power(self, x: Any, y: Any) -> Any:
        return _apply("pow", x, y)

    def apply(self, name: str, x: Any) -> Any:
        if type(x) is float and not state.precise:
            try:
                return getattr(math, name)(x)
            except OverflowError:
                pass
        return _apply(name, x)

    def half_turns(self, count: Any) -> Any:
        return count * _apply("acos", self.whole(-1, count))

    def cosine_of_half_turns(self, count: Any) -> Any:
        # Far from 0, floats would miss the ±1 at a whole number.
        whole = math.floor(count)
        return 1 - 2 * (whole % 2) if count == whole else super().cosine_of_half_turns(count)


_NUMBERS = _PythonNumbers()


def _everywhere_defined(name: str, own_name: str = "") -> Callable[[Any], float]:
    def function(x: Any) -> Any:
        return _NUMBERS.apply(name, x)

    function.__name__ = own_name or name
    return function


exp, sin, cos, sinh, cosh, tanh, erf = map(
    _everywhere_defined, ("exp", "sin", "cos", "sinh", "cosh", "tanh", "erf")
)
arctan, arsinh = _everywhere_defined("atan", "arctan"), _everywhere_defined("asinh", "arsinh")
floor, ceil = math.floor, math.ceil
nat_floor, nat_ceil = _NUMBERS.nat_floor, _NUMBERS.nat_ceil
sqrt: Callable[[Any], float] = _NUMBERS.sqrt
rpow: Callable[[Any, Any], float] = _NUMBERS.rpow
tan: Callable[[Any], float] = _NUMBERS.tan
arcsin: Callable[[Any], float] = _NUMBERS.arcsin
arccos: Callable[[Any], float] = _NUMBERS.arccos
artanh: Callable[[Any], float] = _NUMBERS.artanh


def div(x: Any, y: Any) -> float:
    """`x / y` in a field, where `x / 0 = 0`. For Lean's division of integers use `int_div`."""
    if state.divisors is not None and len(state.divisors) < _WATCHED_DIVISORS:
        state.divisors.append(y)
    return _NUMBERS.div(x, y)


def inv(x: Any) -> float:
    return div(1, x)


def mul(x: Any, y: Any) -> float:
    """The product of extended numbers, where `0 * ∞ = 0`."""
    return 0 if (y in (inf, -inf) and x == 0) or (x in (inf, -inf) and y == 0) else x * y


def sign(x: Any) -> int:
    return int(x > 0) - int(x < 0)


def log(x: Any) -> float:
    """The natural logarithm of `|x|`, where `log 0 = 0`."""
    return _NUMBERS.log(x)


def logb(base: Any, x: Any) -> float:
    """`log x / log base`. The base comes first, as in Lean."""
    if is_mpf(x) or is_mpf(base):
        base, x = map(libraries.as_mpf, (base, x))
    return div(log(x), log(base))


def log2(x: Any) -> float:
    return _NUMBERS.log(x, "log2")


def log10(x: Any) -> float:
    return _NUMBERS.log(x, "log10")


def gamma(x: Any) -> float:
    """0 at 0 and the negative integers."""
    return _NUMBERS.gamma(x)


def log_gamma(x: Any) -> float:
    """`log (gamma x)`, without overflow."""
    return _NUMBERS.gamma(x, "lgamma")
