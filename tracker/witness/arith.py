"""Lean's total arithmetic, on integers, fractions, floats and high-precision numbers.

Where Python raises, these return what Mathlib defines: `x / 0 = 0`, `√(-1) = 0`, `log 0 = 0`.
The types say `float`, for which a high-precision number stands in.
"""

# mypy: disable-error-code="no-any-return"

import math
import sys
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVar

from tracker.witness.numbers import real_math
from tracker.witness.numbers.primes import is_prime, nth_prime, prime_count
from tracker.witness.numbers.real import Real, exactly, lift, precision, state
from tracker.witness.written.claims import Run

_WATCHED_DIVISORS = 4  # of a call; the search looks for their zeros

N = TypeVar("N", int, float)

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
    if any(hasattr(number, "_mpf_") for number in numbers):
        mpmath = sys.modules["mpmath"]
        with precision(mpmath.mp.dps * 10 // 9 + 10):
            result = mpmath.mpmathify(precise(*map(_from_mpmath, numbers)))
        return +result
    if not any(isinstance(number, Real) for number in numbers):
        try:
            if all(float(number) or number == 0 for number in numbers):
                return getattr(math, name)(*numbers)
        except OverflowError:
            pass
    return precise(*map(exactly, numbers))


def _from_mpmath(number: Any) -> Any:
    if not hasattr(number, "_mpf_") or not number._mpf_[1]:
        return exactly(number)
    negative, mantissa, exponent, _ = number._mpf_
    return lift(2) ** int(exponent) * int(-mantissa if negative else mantissa)


def _plain(name: str) -> Callable[[Any], float]:
    in_floats = getattr(math, name)

    def function(x: Any) -> Any:
        if type(x) is float and not state.precise:
            try:
                return in_floats(x)
            except OverflowError:
                pass
        return _apply(name, x)

    function.__name__ = name
    return function


exp, sin, cos, sinh, cosh, tanh, erf = map(_plain, ("exp", "sin", "cos", "sinh", "cosh", "tanh", "erf"))
arctan, arsinh = _plain("atan"), _plain("asinh")
arctan.__name__, arsinh.__name__ = "arctan", "arsinh"
_sqrt, _log, _tan = _plain("sqrt"), _plain("log"), _plain("tan")
floor, ceil = math.floor, math.ceil


def _zero(like: Any) -> Any:
    if state.precise or isinstance(like, Real):
        return lift(0)
    return type(like)(0) if isinstance(like, Fraction) or hasattr(like, "_mpf_") else 0.0


def div(x: Any, y: Any) -> float:
    """`x / y` in a field, where `x / 0 = 0`. For Lean's division of integers use `int_div`."""
    if Run.current and len(Run.current.divisors) < _WATCHED_DIVISORS:
        Run.current.divisors.append(y)
    if y == 0:
        return _zero(y if isinstance(x, int) else x)
    if state.precise and not isinstance(x, Fraction):
        return lift(x) / y
    if isinstance(x, Fraction) and hasattr(y, "_mpf_"):
        return x.numerator / y / x.denominator
    try:
        return x / y
    except OverflowError:
        return lift(exactly(x)) / exactly(y)


def inv(x: Any) -> float:
    return div(1, x)


def mul(x: Any, y: Any) -> float:
    """The product of extended numbers, where `0 * ∞ = 0`."""
    return 0 if (y in (inf, -inf) and x == 0) or (x in (inf, -inf) and y == 0) else x * y


def nat_sub(x: N, y: N) -> N:
    """Truncated subtraction, as in `ℕ`, `ℝ≥0` and `ℝ≥0∞`."""
    return 0 if x <= y else x - y


def int_div(x: int, y: int) -> int:
    """`/` of `ℕ` and `ℤ`: the remainder is never negative, and `x / 0 = 0`."""
    return (x - int_mod(x, y)) // y if y else 0


def int_mod(x: int, y: int) -> int:
    """`%` of `ℕ` and `ℤ`: never negative, and `x % 0 = x`."""
    return x % abs(y) if y else x


def nat_floor(x: Any) -> int:
    return max(0, math.floor(x))


def nat_ceil(x: Any) -> int:
    return max(0, math.ceil(x))


def sign(x: Any) -> int:
    return int(x > 0) - int(x < 0)


def sqrt(x: Any) -> float:
    """0 for a negative number."""
    return _zero(x) if x <= 0 else _sqrt(x)


def log(x: Any) -> float:
    """The natural logarithm of `|x|`, where `log 0 = 0`."""
    return _zero(x) if x == 0 else _log(abs(x))


def logb(base: Any, x: Any) -> float:
    """`log x / log base`. The base comes first, as in Lean."""
    if hasattr(x, "_mpf_") or hasattr(base, "_mpf_"):
        base, x = map(sys.modules["mpmath"].mpmathify, (base, x))
    return div(log(x), log(base))


def log2(x: Any) -> float:
    return _zero(x) if x == 0 else _apply("log2", abs(x))


def log10(x: Any) -> float:
    return _zero(x) if x == 0 else _apply("log10", abs(x))


def rpow(x: Any, y: Any) -> float:
    """The real power: `0 ^ 0 = 1`, else `0 ^ y = 0`, and `|x| ^ y * cos (π y)` for a negative `x`."""
    if x == 0:
        return _zero(x) + int(y == 0)
    size = _apply("pow", abs(x), y)
    if x > 0:
        return size
    if y == floor(y):
        return -size if floor(y) % 2 else size
    return size * cos(y * _apply("acos", _zero(size) - 1))


def tan(x: Any) -> float:
    """0 where the cosine is."""
    return _zero(x) if cos(x) == 0 else _tan(x)


def arcsin(x: Any) -> float:
    """Constant outside [-1, 1]."""
    return _apply("asin", min(max(x, _zero(x) - 1), _zero(x) + 1))


def arccos(x: Any) -> float:
    """Constant outside [-1, 1]."""
    return _apply("acos", min(max(x, _zero(x) - 1), _zero(x) + 1))


def artanh(x: Any) -> float:
    """0 outside (-1, 1)."""
    return _zero(x) if abs(x) >= 1 else _apply("atanh", x)


def gamma(x: Any) -> float:
    """0 at 0 and the negative integers."""
    return _zero(x) if x <= 0 and x == floor(x) else _apply("gamma", x)


def log_gamma(x: Any) -> float:
    """`log (gamma x)`, without overflow."""
    return _zero(x) if x <= 0 and x == floor(x) else _apply("lgamma", x)
