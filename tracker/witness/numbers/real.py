"""The numbers of `balls.py` as a written witness sees them in a precise run: with Python's operators.

Python must get an answer to every comparison, so two balls that overlap are a *tie* and compare as equal.
The run records that, so that it is repeated with more digits.
"""

import math
import numbers
import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from typing import Any

from flint import arb, ctx, fmpq

from tracker.witness.errors import WitnessError
from tracker.witness.numbers import libraries
from tracker.witness.numbers.balls import ONE, TIE, ZERO, Arithmetic, Number, enclosure, unknown
from tracker.witness.numbers.normal_form import Ball

TOLERANCE = 1e-9  # relative: how far a float from code that cannot run precisely is trusted
FIRST_DIGITS = 50
MOST_DIGITS = 1000

_MAX_EXACT_BITS = 2**21
_HUGE, _TINY = arb(1e200), arb(1e-200)


class Undecided(BaseException):
    """The precision is too low to say anything."""


class DomainError(ValueError):
    """The exact argument is outside a function's domain."""


class _PreciseArithmetic(Arithmetic):
    """There is one for the whole process, since a witness's own code has no way to pass it around."""

    max_exact_bits = _MAX_EXACT_BITS // 8  # of a power; `shortened` has the limits of other results
    tie_width = _TINY

    def __init__(self) -> None:
        super().__init__()
        self.precise = False  # whether constants and functions of integers are `Real`
        self.digits = FIRST_DIGITS
        self.watching = False  # whether to look out for `extreme`, which costs time
        self.loose = False  # whether numbers that earlier calls left behind may have come from floats
        self.operations = 0
        self.divisors: list[Any] | None = None  # where `arith.div` notes its divisors, during a call
        self.clear()

    def clear(self) -> None:
        self.tied = False
        self.leaked = False  # a float took part
        self.unenclosed = False  # a number of mpmath took part, whose error is not known
        self.extreme = False  # magnitudes at which a true gap could be too small to see

    def spend(self, fuel: int) -> None:
        """A written witness is limited by its steps and its time, and never runs out of fuel."""

    def no_value(self) -> BaseException:
        return Undecided()

    def ball(self, value: arb, operation: str, *arguments: Number) -> Ball:
        """No algebra is tried on a tie, so a ball need not keep a long loop's earlier values alive."""
        return unknown(value)

    def shortened(self, x: fmpq) -> Number:
        if (bits := x.height_bits()) > 1200:
            self.operations += bits >> 9
            if x.q.bit_length() > 1200 + 8 * self.digits or bits > _MAX_EXACT_BITS:
                self.extreme = True
                return unknown(arb(x))
        return x

    def compare(self, x: Number, y: Number) -> int:
        """A tie counts as equality, unless the last precision leaves it too wide to be believed."""
        if (side := self.order(x, y)) < TIE:
            return side
        if not (enclosure(x).is_finite() and enclosure(y).is_finite()):
            raise Undecided
        if side != TIE and self.digits == MOST_DIGITS and not self.leaked:
            if not self.loose:
                raise Undecided
            self.leaked = True
        return 0

    def absolute(self, x: Number) -> Number:
        """Unlike a comparison with 0, it records no tie."""
        return abs(x) if type(x) is fmpq else unknown(abs(x.enclosure))


state = _PreciseArithmetic()
ctx.dps = FIRST_DIGITS


@contextmanager
def precision(digits: int | None) -> Iterator[None]:
    """Work to so many digits, or in floats."""
    before = state.precise, state.digits, ctx.prec
    state.precise, state.digits = digits is not None, digits or FIRST_DIGITS
    ctx.dps = state.digits
    try:
        with libraries.mpmath_precision(digits):
            yield
    finally:
        state.precise, state.digits, ctx.prec = before


def make(value: Number) -> "Real":
    state.operations += 1
    if state.watching:
        _watch(value)
    real = Real()
    real.value = value
    return real


def enclosing(ball: arb) -> "Real":
    return make(unknown(ball))


def _watch(*values: Number) -> None:
    if any(type(value) is fmpq and value.q > _HUGE for value in values):
        state.extreme = True  # so long a fraction can come as near as that to anything
    if any(size > _HUGE or 0 < size < _TINY for size in (abs(enclosure(value)) for value in values)):
        state.extreme = True


def is_number(value: Any) -> bool:
    return hasattr(value, "__float__") and not libraries.is_array(value)


def decimal(text: str) -> "Real":
    return make(state.shortened(fmpq(*Decimal(text).as_integer_ratio())))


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
        return make(state.shortened(fmpq(int(number.numerator), int(number.denominator))))
    if not hasattr(number, "__float__"):
        raise WitnessError(f"expected a real number, but got a {type(number).__name__}")
    if parts := libraries.mpf_parts(number):
        state.unenclosed = True
        state.operations += 50
        # A mantissa of this length comes of a float that was handed to mpmath.
        if 40 < parts[0].bit_length() < ctx.prec // 2:
            state.leaked = True
            return enclosing(arb(parts) * arb(1, TOLERANCE))
        return enclosing(arb(parts) * arb(1, (1, -ctx.prec * 9 // 10)))
    number = float(number)
    if not math.isfinite(number):
        return float(number)
    if number == 0:
        return make(ZERO)
    state.leaked = True
    return enclosing(arb(number, max(abs(number) * TOLERANCE, math.ulp(number))))


def _divide(left: Number, right: Number) -> Number:
    if not state.sign(right):
        raise ZeroDivisionError("division by zero")
    return state.quotient(left, right)


def _floor_divide(left: Number, right: Number) -> Number:
    return fmpq(state.floor(_divide(left, right)))


def _remainder(left: Number, right: Number) -> Number:
    return state.sub(left, state.mul(right, _floor_divide(left, right)))


def _power(base: Number, exponent: Number) -> Number:
    """As Python's `**`, which raises where Mathlib's power has a junk value."""
    is_whole = type(exponent) is fmpq and exponent.q == 1
    if is_whole and exponent >= 0:
        return state.power(base, int(exponent.p))
    if not (sign := state.sign(base)) and state.sign(exponent) < 0:
        raise ZeroDivisionError("0 cannot be raised to a negative power")
    if sign < 0 and not is_whole:
        if not state.equals(exponent, whole := state.floor(exponent)):
            raise WitnessError("a fractional power of a negative number is complex; use `arith.rpow`")
        exponent = fmpq(whole)
    state.operations += 0 if is_whole else state.digits // 50
    return state.rpow(base, exponent)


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
        stand_in = real.sign() * (2.0 ** state.compare(abs(real).value, ONE) if plain is pow else 1)
        return exactly(plain(other, stand_in) if reflected else plain(stand_in, other))

    def forward(real: "Real", other: Any) -> Any:
        if type(other) is Real:
            if state.watching:
                _watch(real.value, other.value)
            return make(precise(real.value, other.value))
        return make(precise(real.value, fmpq(other))) if type(other) is int else unusual(real, other, False)

    def backward(real: "Real", other: Any) -> Any:
        if state.watching:
            _watch(real.value)
        return make(precise(fmpq(other), real.value)) if type(other) is int else unusual(real, other, True)

    return forward, backward


def _ordering(test: Callable[[Any, Any], bool]) -> Any:
    def method(real: "Real", other: Any) -> Any:
        if type(other) is int:
            return test(state.compare(real.value, fmpq(other)), 0)
        if not is_number(other):
            return NotImplemented
        other = lift(other)
        return test(state.compare(real.value, other.value), 0) if isinstance(other, Real) else test(0, other)

    return method


class Real:
    """Stands in for `float`."""

    __slots__ = ("value",)
    value: Number

    __add__, __radd__ = _arithmetic(state.add, operator.add)
    __sub__, __rsub__ = _arithmetic(state.sub, operator.sub)
    __mul__, __rmul__ = _arithmetic(state.mul, operator.mul)
    __truediv__, __rtruediv__ = _arithmetic(_divide, operator.truediv)
    __floordiv__, __rfloordiv__ = _arithmetic(_floor_divide, operator.floordiv)
    __mod__, __rmod__ = _arithmetic(_remainder, operator.mod)
    __pow__, __rpow__ = _arithmetic(_power, pow)
    __lt__, __le__, __gt__ = _ordering(operator.lt), _ordering(operator.le), _ordering(operator.gt)
    __ge__, __eq__, __ne__ = _ordering(operator.ge), _ordering(operator.eq), _ordering(operator.ne)

    def __divmod__(self, other: Any) -> tuple[Any, Any]:
        return self // other, self % other

    def __neg__(self) -> "Real":
        return make(state.neg(self.value))

    def __pos__(self) -> "Real":
        return self

    def __abs__(self) -> "Real":
        return make(state.absolute(self.value))

    def __bool__(self) -> bool:
        return self.sign() != 0

    def __floor__(self) -> int:
        return state.floor(self.value)

    def __ceil__(self) -> int:
        return state.ceil(self.value)

    def __trunc__(self) -> int:
        return math.floor(self) if self.sign() >= 0 else math.ceil(self)

    __int__ = __trunc__

    def __round__(self, digits: int | None = None) -> Any:
        scale = fmpq(10) ** (digits or 0)
        raised = state.add(state.mul(self.value, scale), fmpq(1, 2))
        nearest = state.floor(raised)
        if nearest % 2 and state.equals(raised, nearest):
            nearest -= 1
        return nearest if digits is None else make(nearest / scale)

    def __float__(self) -> float:
        state.leaked = True
        return self.approximately()

    def __hash__(self) -> int:
        # Numbers that tie must hash alike, whether exact or not.
        return 0 if self.enclosure.contains(0) else hash(self.approximately())

    def __deepcopy__(self, memo: object) -> "Real":
        return self

    def __format__(self, spec: str) -> str:
        return format(self.approximately(), spec)

    def __repr__(self) -> str:
        return repr(self.approximately())

    def _mpmath_(self, bits: int, rounding: str) -> Any:
        mantissa, exponent = self.enclosure.mid().man_exp()
        state.unenclosed = True
        return libraries.as_mpf((int(mantissa), int(exponent)))

    @property
    def enclosure(self) -> arb:
        return enclosure(self.value)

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
        return state.equals(self.value, state.floor(self.value))

    def sign(self) -> int:
        return state.sign(self.value)

    def approximately(self) -> float:
        """The nearest float. FLINT's own conversion rounds down."""
        rough = float(self.enclosure)
        if not 1e-320 < abs(rough) < math.inf and not (self.is_exact and abs(rough) < 1):
            return rough
        if self.is_exact:
            return self.numerator / self.denominator
        mantissa, exponent = self.enclosure.mid().man_exp()
        return float(int(mantissa) * Fraction(2) ** int(exponent))

    # What NumPy asks of the entries of an array.

    def sqrt(self) -> Any:
        return self ** make(fmpq(1, 2))

    def conjugate(self) -> "Real":
        return self

    item = conjugate
    real = property(conjugate)
    imag = 0
