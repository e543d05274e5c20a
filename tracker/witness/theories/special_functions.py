"""The Gamma and zeta functions on ℂ, with the values that Mathlib gives them at their poles."""

from flint import acb, arb, fmpq, fmpz

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.numbers import balls
from tracker.witness.numbers.balls import HALF, ONE, ZERO, Number, enclosure
from tracker.witness.numbers.meter import NoValue
from tracker.witness.theories.complex_numbers import Complex
from tracker.witness.theories.reals import is_zero

_MAX_SIZE = 10_000  # of an argument
_MAX_BERNOULLI = 100

theory = Theory(
    shapes={"Complex → Complex": "Complex.Gamma riemannZeta", "→ Real": "Real.eulerMascheroniConstant"}
)


def _enclosed(context: Context, name: str, z: Complex) -> Complex:
    """FLINT's function of that name, which must be real on the real axis. A ball at a pole has no value."""
    point = acb(enclosure(z[1]), enclosure(z[2]))
    if not abs(point) < _MAX_SIZE:
        raise NoValue
    context.spend((100 + int(float(abs(point)))) * (200 if context.careful else 1))
    if not (value := getattr(point, name)()).is_finite():
        raise context.no_value()
    imaginary = ZERO if is_zero(context, z[2]) else context.ball(value.imag, f"im {name}", *z[1:])
    return 0, context.ball(value.real, f"re {name}", *z[1:]), imaginary


def _gamma(context: Context, z: Complex) -> Complex:
    return (0, context.gamma(z[1]), ZERO) if is_zero(context, z[2]) else _enclosed(context, "gamma", z)


def _euler_constant(context: Context) -> Number:
    return context.ball(arb.const_euler(), "Euler's constant")


def _zeta_of_integer(context: Context, n: int) -> Number | None:
    """As `riemannZeta_one`, `riemannZeta_neg_nat_eq_bernoulli` and `riemannZeta_two_mul_nat` give it."""
    if n == 1:
        logarithm = context.log(context.half_turns(fmpq(4)))
        return context.mul(HALF, context.sub(_euler_constant(context), logarithm))
    if n < 0 and n % 2 == 0:
        return ZERO
    if abs(n) > _MAX_BERNOULLI or (n > 0 and n % 2):
        return None
    context.spend(10)
    if n <= 0:
        return (-1) ** -n * fmpq.bernoulli(1 - n) / (1 - n)
    return context.mul(abs(fmpq.bernoulli(n)) * 2 ** (n - 1) / fmpz.fac_ui(n), context.power(balls.pi(), n))


def _zeta(context: Context, z: Complex) -> Complex:
    is_integer = type(z[1]) is fmpq and z[1].q == 1 and is_zero(context, z[2])
    if is_integer and (known := _zeta_of_integer(context, int(z[1].p))) is not None:
        return 0, known, ZERO
    return _enclosed(context, "zeta", z)


def _junk_gamma(context: Context, z: Complex) -> object:
    return (
        is_zero(context, z[2]) and type(z[1]) is fmpq and z[1].q == 1 and z[1] <= 0 and f"Gamma ({z[1]}) is 0"
    )


def _junk_zeta(context: Context, z: Complex) -> object:
    return (
        is_zero(context, z[2]) and context.order(z[1], ONE) == 0 and "riemannZeta 1 is (γ - log (4 * π)) / 2"
    )


theory.define("Complex.Gamma", _gamma, junk=_junk_gamma)
theory.define("riemannZeta", _zeta, junk=_junk_zeta, landmarks=(1, 0.5))
theory.define("Real.eulerMascheroniConstant", _euler_constant)
