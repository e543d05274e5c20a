"""Mathlib's real numbers: exact fractions where possible, else balls that remember how they were made.

Nothing here guesses. Where a function jumps, as `floor` and `1 / x` do, a ball across the jump has no value.
So whatever does have a value on a ball is continuous on it.
"""

from collections.abc import Callable
from typing import Any

from flint import arb, fmpq, fmpz

from tracker.witness.numbers.meter import NoValue, meter, spend
from tracker.witness.numbers.normal_form import Ball, is_zero

Number = Any  # an `fmpq` or a `Ball`

ZERO, ONE, HALF = fmpq(0), fmpq(1), fmpq(1, 2)
TIE, UNCLEAR = 2, 3  # what `order` gives besides -1, 0 and 1

_MAX_EXACT_BITS = 4000
_TIE_WIDTH = arb(2) ** -80
_ESTIMATED_TIE_WIDTH = 1e-3
_MAX_FLOOR = arb(2) ** 3000


def as_real(number: Any) -> Number:
    return fmpq(number) if type(number) is int else number


def enclosure(x: Number) -> arb:
    return x.enclosure if type(x) is Ball else arb(x)


def _ball(value: arb, operation: str, *arguments: Number) -> Ball:
    meter.fuel -= 6 if meter.careful else 2
    return Ball(value, operation, arguments)


def unknown(value: arb) -> Ball:
    """Some number in the ball, of which nothing else is known."""
    return Ball(value, "unknown", ())


def _short(x: fmpq) -> Number:
    """An iteration can double the length of a fraction at each step."""
    if (bits := x.height_bits()) < 300:
        return x
    meter.fuel -= bits >> 8
    return x if bits < _MAX_EXACT_BITS * (16 if meter.careful else 1) else _ball(arb(x), "exact", x)


def add(x: Number, y: Number) -> Number:
    if type(x) is fmpq and type(y) is fmpq:
        return _short(x + y)
    return _ball(enclosure(x) + enclosure(y), "add", x, y)


def neg(x: Number) -> Number:
    return -x if type(x) is fmpq else _ball(-x.enclosure, "mul", -ONE, x)


def sub(x: Number, y: Number) -> Number:
    return ZERO if x is y else add(x, neg(y))


def mul(x: Number, y: Number) -> Number:
    if type(x) is fmpq:
        if type(y) is fmpq:
            return _short(x * y)
        if not x:
            return ZERO
    elif type(y) is fmpq and not y:
        return ZERO
    return _ball(enclosure(x) * enclosure(y), "mul", x, y)


def inv(x: Number) -> Number:
    if not sign(x):
        return ZERO
    return 1 / x if type(x) is fmpq else _ball(1 / x.enclosure, "power", x, -ONE)


def div(x: Number, y: Number) -> Number:
    return ZERO if type(x) is fmpq and not x else mul(x, inv(y))


def power(x: Number, n: int) -> Number:
    if n <= 0:
        return power(inv(x), -n) if n else ONE
    if type(x) is fmpq and x in (0, 1, -1):
        return x if n & 1 else x * x
    if type(x) is fmpq and x.height_bits() * n < _MAX_EXACT_BITS * (16 if meter.careful else 1):
        return _short(x**n)
    spend(n.bit_length())
    return _ball(enclosure(x) ** n, "power", x, fmpq(n))


def order(x: Number, y: Number) -> int:
    """The sign of `x - y`; else `TIE` if they agree to very many digits, or `UNCLEAR`."""
    if type(x) is fmpq and type(y) is fmpq:
        return -1 if x < y else 1 if x > y else 0
    if x is y:
        return 0
    gap = enclosure(x) - enclosure(y)
    if gap > 0:
        return 1
    if gap < 0:
        return -1
    if gap.is_zero() or (meter.careful and is_zero(sub(x, y))):
        return 0
    meter.tied = True
    width = _ESTIMATED_TIE_WIDTH if meter.estimated else _TIE_WIDTH
    return TIE if gap.rad() < width * (1 + abs(enclosure(x))) else UNCLEAR


def sign(x: Number) -> int:
    return compare(x, ZERO)


def compare(x: Number, y: Number) -> int:
    if (side := order(x, y)) > 1:
        raise NoValue
    return side


def maximum(x: Number, y: Number) -> Number:
    side = order(x, y)
    return _ball(enclosure(x).max(enclosure(y)), "max", x, y) if side > 1 else y if side < 0 else x


def minimum(x: Number, y: Number) -> Number:
    side = order(x, y)
    return neg(maximum(neg(x), neg(y))) if side > 1 else y if side > 0 else x


def absolute(x: Number) -> Number:
    return abs(x) if type(x) is fmpq else maximum(x, neg(x))


def floor(x: Number) -> int:
    if type(x) is fmpq:
        return int(x.floor())
    if not (x.enclosure.rad() < 0.25 and abs(x.enclosure) < _MAX_FLOOR):
        meter.tied = True
        raise NoValue
    nearest = int((midpoint(x) + HALF).floor())
    return nearest - (compare(x, fmpq(nearest)) < 0)


def ceil(x: Number) -> int:
    return -floor(neg(x))


def midpoint(x: Number) -> fmpq:
    if type(x) is fmpq:
        return x
    if not x.enclosure.is_finite():
        raise NoValue
    mantissa, exponent = x.enclosure.mid().man_exp()
    if exponent > 10_000:
        raise NoValue
    return ZERO if exponent < -10_000 else fmpq(mantissa) * fmpq(2) ** int(exponent)


def exact(x: Number) -> fmpq:
    """Of a rational number, which only its length can have made a ball."""
    if type(x) is not fmpq:
        meter.tied = True
        raise NoValue
    return x


def to_float(x: Number) -> float:
    return float(enclosure(x))


def pi() -> Ball:
    return Ball(arb.pi(), "pi", ())


def _function(name: str, compute: Callable[[arb], arb], at_zero: fmpq) -> Callable[[Number], Number]:
    def function(x: Number) -> Number:
        if type(x) is fmpq and not x:
            return at_zero
        spend(100 if meter.careful else 3)
        return _ball(compute(enclosure(x)), name, x)

    return function


exp = _function("exp", arb.exp, ONE)
sin = _function("sin", arb.sin, ZERO)
cos = _function("cos", arb.cos, ONE)
arctan = _function("arctan", arb.atan, ZERO)
_arcsin = _function("arcsin", arb.asin, ZERO)
_log = _function("log", arb.log, ZERO)
_gamma = _function("Gamma", arb.gamma, ZERO)


def log(x: Number) -> Number:
    side = sign(x)
    size = neg(x) if side < 0 else x
    return ZERO if not side or (type(size) is fmpq and size == 1) else _log(size)


def sqrt(x: Number) -> Number:
    side = order(x, ZERO)
    if side > 1:
        return _ball(arb(0).union(abs(x.enclosure).upper().sqrt()), "sqrt", x)
    return _positive_power(x, HALF) if side > 0 else ZERO


def rpow(x: Number, y: Number) -> Number:
    if type(y) is fmpq and y.q == 1:
        return power(x, int(y.p))
    if not (side := sign(x)):
        return ZERO if sign(y) else ONE
    return _positive_power(x, y) if side > 0 else mul(_positive_power(neg(x), y), cos(mul(y, pi())))


def _positive_power(x: Number, y: Number) -> Number:
    if type(y) is not fmpq:
        return exp(mul(log(x), y))
    if type(x) is fmpq and y.q < 100:
        root = fmpq(x.p.root(int(y.q)), x.q.root(int(y.q)))
        if root ** int(y.q) == x:
            return power(root, int(y.p))
    spend(100 if meter.careful else 3)
    return _ball(enclosure(x).sqrt() if y == HALF else enclosure(x) ** arb(y), "power", x, y)


def arcsin(x: Number) -> Number:
    if compare(absolute(x), ONE) >= 0:
        return mul(fmpq(sign(x), 2), pi())
    return _arcsin(x)


def gamma(x: Number) -> Number:
    whole = floor(x)
    if compare(x, fmpq(whole)):
        return _gamma(x)
    spend(max(whole, 0))
    return _short(fmpq(fmpz.fac_ui(whole - 1))) if whole > 0 else ZERO
