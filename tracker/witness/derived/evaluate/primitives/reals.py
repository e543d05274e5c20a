"""ℚ, ℝ and what is built on them. A complex number is the structure `(0, re, im)`, and ⊤ is `none`."""

from collections.abc import Callable
from functools import reduce
from typing import Any

from flint import fmpq

from tracker.witness.derived.evaluate import truth
from tracker.witness.derived.evaluate.primitives.table import define
from tracker.witness.derived.evaluate.showing import real_text
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, UNKNOWN
from tracker.witness.derived.evaluate.types import Type, blocked
from tracker.witness.numbers import balls
from tracker.witness.numbers.balls import HALF, ONE, ZERO, Number, add, div, exp, mul, neg, sub
from tracker.witness.numbers.meter import spend
from tracker.witness.numbers.normal_form import is_irrational

Complex = tuple[int, Number, Number]

_TOP = (0,)


def _both(method: str, more: str = "") -> str:
    return f"{method} Real{more}, {method} Rat{more}"


def _same(x: Any) -> Any:
    return x


def _multiple(n: int, x: Number) -> Number:
    return mul(fmpq(n), x)


def _scientific(mantissa: int, negative: bool, exponent: int) -> Number:
    return mul(fmpq(mantissa), balls.power(fmpq(10), -exponent if negative else exponent))


def _is_negative(x: Number) -> bool:
    return balls.order(x, ZERO) == -1


def _is_zero(x: Number) -> bool:
    return balls.order(x, ZERO) == 0


def _hyperbolic(combine: Callable[[Number, Number], Number]) -> Callable[[Number], Number]:
    return lambda x: mul(HALF, combine(exp(x), exp(neg(x))))


def _outside_unit(name: str) -> Callable[[Number], object]:
    return lambda x: balls.order(balls.absolute(x), ONE) == 1 and f"{name} is cut off at {real_text(x)}"


define(f"{_both('Add.add')}, Rat.add", add, "add")
define(f"{_both('Sub.sub')}, Rat.sub", sub, "sub")
define(f"{_both('Mul.mul')}, Rat.mul, SMul.smul Real Real", mul, "mul")
define(f"{_both('Neg.neg')}, Rat.neg", neg, "neg")
define(
    f"{_both('Div.div')}, Rat.div", div, "div", junk=lambda x, y: _is_zero(y) and f"{real_text(x)} / 0 is 0"
)
define(f"{_both('Inv.inv')}, Rat.inv", balls.inv, junk=lambda x: _is_zero(x) and "0⁻¹ is 0")
define(f"{_both('Pow.pow', ' Nat')}, {_both('Pow.pow', ' Int')}, Rat.pow", balls.power, "pow")
define("HPow.hPow Real Nat Real, HPow.hPow Real Int Real", balls.power, "pow")
define(_both("LE.le"), truth.at_most, "le")
define(_both("LT.lt"), truth.less, "lt")
define(f"{_both('Zero.zero')}, Zero.zero Real.Angle", lambda: ZERO)
define(_both("One.one"), lambda: ONE)
define(f"{_both('NatCast.natCast')}, {_both('IntCast.intCast')}, OfNat.ofNat Real, Rat.ofInt", fmpq, "cast")
define("RatCast.ratCast Real, NNRatCast.nnratCast Real", _same, "cast")
define(f"{_both('OfScientific.ofScientific')}, Rat.ofScientific", _scientific)
define("SMul.smul Nat Real, SMul.smul Int Real", _multiple, "mul")
define(_both("Max.max"), balls.maximum)
define(_both("Min.min"), balls.minimum)
define(f"{_both('abs')}, Norm.norm Real", balls.absolute, "abs")
define("Dist.dist Real", lambda x, y: balls.absolute(sub(x, y)))
define(f"{_both('Int.floor')}, Rat.floor", balls.floor)
define(f"{_both('Int.ceil')}, Rat.ceil", balls.ceil)
define(
    _both("Nat.floor"),
    lambda x: max(balls.floor(x), 0),
    junk=lambda x: _is_negative(x) and f"⌊{real_text(x)}⌋₊ is 0",
)
define(_both("Nat.ceil"), lambda x: max(balls.ceil(x), 0))
define("Nat.floor NNReal", balls.floor)
define("Nat.ceil NNReal", balls.ceil)
define("Real.pi", balls.pi)
define("Real.exp", exp)
define(
    "Real.log",
    balls.log,
    junk=lambda x: "log 0 is 0" if _is_zero(x) else _is_negative(x) and f"log ({real_text(x)}) is log |·|",
)
define("Real.sqrt", balls.sqrt, junk=lambda x: _is_negative(x) and f"√({real_text(x)}) is 0")
define("NNReal.sqrt", lambda: (0, balls.sqrt, lambda x: mul(x, x)))
define(
    "Real.rpow",
    balls.rpow,
    junk=lambda x, y: (
        _is_negative(x)
        and not (type(y) is fmpq and y.q == 1)
        and f"({real_text(x)}) ^ ({real_text(y)}) is the real part of a complex power"
    ),
)
define("Real.sin, Real.Angle.sin", balls.sin)
define("Real.cos, Real.Angle.cos", balls.cos)
define(
    "Real.tan",
    lambda x: div(balls.sin(x), balls.cos(x)),
    junk=lambda x: _is_zero(balls.cos(x)) and f"tan ({real_text(x)}) is 0",
)
define("Real.arcsin", balls.arcsin, junk=_outside_unit("arcsin"))
define("Real.arccos", lambda x: sub(mul(HALF, balls.pi()), balls.arcsin(x)), junk=_outside_unit("arccos"))
define("Real.arctan", balls.arctan)
define("Real.sinh", _hyperbolic(sub))
define("Real.cosh", _hyperbolic(add))
define("Real.tanh", lambda x: div(_hyperbolic(sub)(x), _hyperbolic(add)(x)))
define("Real.Gamma", balls.gamma)
define("Irrational", lambda x: FALSE if type(x) is fmpq else TRUE if is_irrational(x) else UNKNOWN)


def _extreme(choose: Callable[[Any, Any], Any], name: str, zero: Any) -> Callable[[Type], Any]:
    """Of a set that is given as a type, and is finite."""

    def compute(members: Type) -> Any:
        if (found := members.elements()) is None:
            raise blocked(name)
        return reduce(choose, found) if found else zero

    return compute


define(
    "SupSet.sSup Real",
    _extreme(balls.maximum, "sSup", ZERO),
    junk=lambda it: not it.elements() and "sSup ∅ is 0",
)
define(
    "InfSet.sInf Real",
    _extreme(balls.minimum, "sInf", ZERO),
    junk=lambda it: not it.elements() and "sInf ∅ is 0",
)
define("SupSet.sSup Nat, SupSet.sSup Int", _extreme(max, "sSup", 0))
define("InfSet.sInf Int", _extreme(min, "sInf", 0))


def _principal_angle(x: Number) -> Number:
    """In (-π, π]."""
    turn = mul(fmpq(2), balls.pi())
    return sub(x, mul(fmpq(balls.ceil(sub(div(x, turn), HALF))), turn))


# These have no role, because an equation of angles is not solved as one of real numbers is.
define("Add.add Real.Angle", add)
define("Sub.sub Real.Angle", sub)
define("Neg.neg Real.Angle", neg)
define("SMul.smul Nat Real.Angle, SMul.smul Int Real.Angle", _multiple)
define("Real.Angle.coe", _same)
define("Real.Angle.toReal", _principal_angle)


def _complex_mul(z: Complex, w: Complex) -> Complex:
    spend(4)
    return 0, sub(mul(z[1], w[1]), mul(z[2], w[2])), add(mul(z[1], w[2]), mul(z[2], w[1]))


def _norm_square(z: Complex) -> Number:
    return add(balls.power(z[1], 2), balls.power(z[2], 2))


def _complex_inv(z: Complex) -> Complex:
    scale = balls.inv(_norm_square(z))
    return 0, mul(z[1], scale), neg(mul(z[2], scale))


def _complex_power(z: Complex, n: int) -> Complex:
    result: Complex = 0, ONE, ZERO
    spend(10 * n.bit_length())
    for bit in f"{abs(n):b}":
        result = _complex_mul(result, result)
        if bit == "1":
            result = _complex_mul(result, z)
    return _complex_inv(result) if n < 0 else result


define("Add.add Complex", lambda z, w: (0, add(z[1], w[1]), add(z[2], w[2])))
define("Sub.sub Complex", lambda z, w: (0, sub(z[1], w[1]), sub(z[2], w[2])))
define("Mul.mul Complex", _complex_mul)
define("Inv.inv Complex", _complex_inv)
define(
    "Div.div Complex",
    lambda z, w: _complex_mul(z, _complex_inv(w)),
    junk=lambda _, w: _is_zero(w[1]) and _is_zero(w[2]) and "z / 0 is 0",
)
define("Pow.pow Complex Nat, Pow.pow Complex Int", _complex_power)
define("NatCast.natCast Complex, IntCast.intCast Complex", lambda n: (0, fmpq(n), ZERO))
define("Norm.norm Complex", lambda z: balls.sqrt(_norm_square(z)))
define("Complex.exp", lambda z: (0, mul(size := exp(z[1]), balls.cos(z[2])), mul(size, balls.sin(z[2]))))


def _with_top(relation: Callable[[Any, Any], int], at_top: int) -> Callable[[Any, Any], int]:
    return lambda x, y: (
        relation(x[1], y[1]) if x[0] and y[0] else at_top if x[0] == y[0] else TRUE if x[0] else FALSE
    )


define("LE.le ENNReal", _with_top(truth.at_most, TRUE))
define("LT.lt ENNReal", _with_top(truth.less, FALSE))
define("LE.le ENat", _with_top(lambda a, b: truth.truth(a <= b), TRUE))
define("LT.lt ENat", _with_top(lambda a, b: truth.truth(a < b), FALSE))
define("Max.max ENNReal", lambda x, y: (1, balls.maximum(x[1], y[1])) if x[0] and y[0] else _TOP)
define("Min.min ENNReal", lambda x, y: (1, balls.minimum(x[1], y[1])) if x[0] and y[0] else x if x[0] else y)
define(
    "Inv.inv ENNReal", lambda x: (1, ZERO) if not x[0] else (1, balls.inv(x[1])) if balls.sign(x[1]) else _TOP
)
define("Pow.pow NNReal Nat, Pow.pow NNReal Int", balls.power)
