"""The numbers of a precise run: exact fractions while that is possible, else balls that enclose the value.

Two balls that overlap are a *tie* and compare as equal.
The run records that, so that it is repeated with more digits.
"""

import math
import numbers
import operator
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from typing import Any

from flint import arb, ctx, fmpq

from tracker.witness.errors import WitnessError

TOLERANCE = 1e-9  # relative: how far a float from code that cannot run precisely is trusted
FIRST_DIGITS = 50
MOST_DIGITS = 1000

_MAX_EXACT_BITS = 2**21
_HUGE, _TINY = arb(1e200), arb(1e-200)


class Undecided(BaseException):
    """The precision is too low to say anything."""


class DomainError(ValueError):
    """The exact argument is outside a function's domain."""


class _State:
    def __init__(self) -> None:
        self.precise = False  # whether constants and functions of integers are `Real`
        self.digits = FIRST_DIGITS
        self.watching = False  # whether to look out for `extreme`, which costs time
        self.loose = False  # whether numbers that earlier calls left behind may have come from floats
        self.operations = 0
        self.clear()

    def clear(self) -> None:
        self.tied = False
        self.leaked = False  # a float took part
        self.unenclosed = False  # a number of mpmath took part, whose error is not known
        self.extreme = False  # magnitudes at which a true gap could be too small to see


state = _State()
ctx.dps = FIRST_DIGITS


@contextmanager
def precision(digits: int | None) -> Iterator[None]:
    """Work to so many digits, or in floats."""
    before = state.precise, state.digits, ctx.prec
    mpmath = sys.modules.get("mpmath")
    mpmath_before = mpmath and mpmath.mp.prec
    state.precise, state.digits = digits is not None, digits or FIRST_DIGITS
    ctx.dps = state.digits
    if mpmath and digits:
        mpmath.mp.dps = digits
    try:
        yield
    finally:
        state.precise, state.digits, ctx.prec = before
        if mpmath:
            mpmath.mp.prec = mpmath_before


def make(value: Any) -> "Real":
    """From an `fmpq` or an `arb`."""
    state.operations += 1
    if type(value) is fmpq and (bits := value.height_bits()) > 1200:
        state.operations += bits >> 9
        # An iteration can double the length of a fraction at each step.
        if value.q.bit_length() > 1200 + 8 * state.digits or bits > _MAX_EXACT_BITS:
            state.extreme = True
            value = arb(value)
    if state.watching:
        _watch(value)
    real = Real()
    real.value = value
    return real


def _watch(*values: Any) -> None:
    if any(type(value) is fmpq and value.q > _HUGE for value in values):
        state.extreme = True  # so long a fraction can come as near as that to anything
    if any(size > _HUGE or 0 < size < _TINY for size in (abs(arb(value)) for value in values)):
        state.extreme = True


def is_number(value: Any) -> bool:
    return hasattr(value, "__float__") and not getattr(value, "ndim", 0)


def decimal(text: str) -> "Real":
    return make(fmpq(*Decimal(text).as_integer_ratio()))


def exactly(number: Any) -> Any:
    """An input. A float stands for its shortest decimal, as a literal does: 6.58 is 658/100."""
    if isinstance(number, float) and math.isfinite(number):
        return decimal(repr(float(number)))
    return number


def approximately(number: Any) -> Any:
    """The nearest float to a `Real`, for uses that decide nothing."""
    return number.approximately() if isinstance(number, Real) else number


def lift(number: Any) -> "Real | float":
    """Any number as a `Real`; an infinity or NaN stays a float."""
    if type(number) is Real:
        return number
    if isinstance(number, numbers.Rational):
        return make(fmpq(int(number.numerator), int(number.denominator)))
    if not hasattr(number, "__float__"):
        raise WitnessError(f"expected a real number, but got a {type(number).__name__}")
    if hasattr(number, "_mpf_") and number._mpf_[1]:
        negative, mantissa, exponent, bits = number._mpf_
        middle = arb((int(-mantissa if negative else mantissa), int(exponent)))
        state.unenclosed = True
        state.operations += 50
        if not 40 < bits < ctx.prec // 2:
            return make(middle * arb(1, (1, -ctx.prec * 9 // 10)))
        state.leaked = True
        return make(middle * arb(1, TOLERANCE))
    number = float(number)
    if not math.isfinite(number):
        return float(number)
    if number == 0:
        return make(fmpq(0))
    state.leaked = True
    return make(arb(number, max(abs(number) * TOLERANCE, math.ulp(number))))


def compare(left: Any, right: Any) -> int:
    """The sign of `left - right`, for `fmpq`, `arb` and `int`."""
    if left is right:
        return 0
    gap = left - right
    if gap > 0:
        return 1
    if gap < 0:
        return -1
    if type(gap) is arb and not gap.is_zero():
        state.tied = True
        if not gap.is_finite():
            raise Undecided
        last_try = state.digits == MOST_DIGITS and not state.leaked
        if last_try and not gap.rad() < _TINY * (1 + arb(left).abs_lower()):
            if not state.loose:
                raise Undecided
            state.leaked = True
    return 0


def _divide(left: Any, right: Any) -> Any:
    if compare(right, 0) == 0:
        raise ZeroDivisionError("division by zero")
    return left / right


def _floor(value: Any) -> int:
    if type(value) is not arb:
        return int(value.floor())
    if not abs(value) < arb((1, ctx.prec - 20)):
        raise Undecided
    nearest = (value.mid() + 0.5).mid().floor().unique_fmpz()
    return int(nearest) - (compare(value, nearest) < 0)


def _power(base: Any, exponent: Any) -> Any:
    base, exponent = (fmpq(it) if type(it) is int else it for it in (base, exponent))
    sign = compare(base, 0) if not (type(exponent) is fmpq and exponent.q == 1 and exponent >= 0) else 1
    if sign == 0:
        if (direction := compare(exponent, 0)) < 0:
            raise ZeroDivisionError("0 cannot be raised to a negative power")
        return fmpq(direction == 0)
    if sign < 0 and type(exponent) is arb and compare(exponent, whole := _floor(exponent)) == 0:
        exponent = fmpq(whole)
    if type(exponent) is fmpq and exponent.q == 1:
        if type(base) is fmpq and base.height_bits() * abs(exponent) < _MAX_EXACT_BITS // 8:
            return base ** int(exponent.p)
        return arb(base) ** exponent.p if base != 0 else fmpq(exponent == 0)
    if sign < 0:
        raise WitnessError("a fractional power of a negative number is complex; use `arith.rpow`")
    state.operations += state.digits // 50
    return arb(base) ** arb(exponent)


def _arithmetic(precise: Callable[[Any, Any], Any], plain: Callable[[Any, Any], Any]) -> tuple[Any, Any]:
    def unusual(real: "Real", other: Any, reflected: bool) -> Any:
        if isinstance(other, complex):
            return plain(other, float(real)) if reflected else plain(float(real), other)
        if not is_number(other):
            return NotImplemented
        other = lift(other)
        if isinstance(other, Real):
            return plain(other, real) if reflected else plain(real, other)
        # Against an infinity, only the sign matters, and which side of 1 it is on.
        stand_in = (
            compare(real.value, 0) * 2.0 ** compare(abs(real.value), 1) if plain is pow else real.sign()
        )
        return exactly(plain(other, stand_in) if reflected else plain(stand_in, other))

    def forward(real: "Real", other: Any) -> Any:
        if type(other) is Real:
            if state.watching:
                _watch(real.value, other.value)
            return make(precise(real.value, other.value))
        return make(precise(real.value, other)) if type(other) is int else unusual(real, other, False)

    def backward(real: "Real", other: Any) -> Any:
        if state.watching:
            _watch(real.value)
        return make(precise(other, real.value)) if type(other) is int else unusual(real, other, True)

    return forward, backward


def _ordering(test: Callable[[Any, Any], bool]) -> Any:
    def method(real: "Real", other: Any) -> Any:
        if type(other) is int:
            return test(compare(real.value, other), 0)
        if not is_number(other):
            return NotImplemented
        other = lift(other)
        return test(compare(real.value, other.value), 0) if isinstance(other, Real) else test(0, other)

    return method


class Real:
    """Stands in for `float`."""

    __slots__ = ("value",)
    value: Any

    __add__, __radd__ = _arithmetic(operator.add, operator.add)
    __sub__, __rsub__ = _arithmetic(lambda a, b: fmpq(0) if a is b else a - b, operator.sub)
    __mul__, __rmul__ = _arithmetic(operator.mul, operator.mul)
    __truediv__, __rtruediv__ = _arithmetic(_divide, operator.truediv)
    __floordiv__, __rfloordiv__ = _arithmetic(lambda a, b: fmpq(_floor(_divide(a, b))), operator.floordiv)
    __mod__, __rmod__ = _arithmetic(lambda a, b: a - b * _floor(_divide(a, b)), operator.mod)
    __pow__, __rpow__ = _arithmetic(_power, pow)
    __lt__, __le__, __gt__ = _ordering(operator.lt), _ordering(operator.le), _ordering(operator.gt)
    __ge__, __eq__, __ne__ = _ordering(operator.ge), _ordering(operator.eq), _ordering(operator.ne)

    def __divmod__(self, other: Any) -> tuple[Any, Any]:
        return self // other, self % other

    def __neg__(self) -> "Real":
        return make(-self.value)

    def __pos__(self) -> "Real":
        return self

    def __abs__(self) -> "Real":
        return make(abs(self.value))

    def __bool__(self) -> bool:
        return self.sign() != 0

    def __floor__(self) -> int:
        return _floor(self.value)

    def __ceil__(self) -> int:
        return -_floor(-self.value)

    def __trunc__(self) -> int:
        return math.floor(self) if self.sign() >= 0 else math.ceil(self)

    __int__ = __trunc__

    def __round__(self, digits: int | None = None) -> Any:
        scale = fmpq(10) ** (digits or 0)
        raised = self.value * scale + fmpq(1, 2)
        nearest = _floor(raised)
        if nearest % 2 and compare(raised, nearest) == 0:
            nearest -= 1
        return nearest if digits is None else make(nearest / scale)

    def __float__(self) -> float:
        state.leaked = True
        return self.approximately()

    def __hash__(self) -> int:
        # Numbers that tie must hash alike, whether exact or not.
        return 0 if arb(self.value).contains(0) else hash(self.approximately())

    def __deepcopy__(self, memo: object) -> "Real":
        return self

    def __format__(self, spec: str) -> str:
        return format(self.approximately(), spec)

    def __repr__(self) -> str:
        return repr(self.approximately())

    def _mpmath_(self, bits: int, rounding: str) -> Any:
        mantissa, exponent = arb(self.value).mid().man_exp()
        state.unenclosed = True
        return sys.modules["mpmath"].mpf((int(mantissa), int(exponent)))

    @property
    def is_exact(self) -> bool:
        return type(self.value) is fmpq

    @property
    def numerator(self) -> int:
        return int(self.value.p)

    @property
    def denominator(self) -> int:
        return int(self.value.q)

    def is_integer(self) -> bool:
        return compare(self.value, _floor(self.value)) == 0

    def sign(self) -> int:
        return compare(self.value, 0)

    def approximately(self) -> float:
        """The nearest float. FLINT's own conversion rounds down."""
        rough = float(arb(self.value))
        if not 1e-320 < abs(rough) < math.inf and not (self.is_exact and abs(rough) < 1):
            return rough
        if self.is_exact:
            return self.numerator / self.denominator
        mantissa, exponent = self.value.mid().man_exp()
        return float(int(mantissa) * Fraction(2) ** int(exponent))

    # What NumPy asks of the entries of an array.

    def sqrt(self) -> Any:
        return self ** make(fmpq(1, 2))

    def conjugate(self) -> "Real":
        return self

    item = conjugate
    real = property(conjugate)
    imag = 0
