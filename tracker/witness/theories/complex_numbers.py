"""ℂ, held as the structure `(0, re, im)`."""

from operator import itemgetter
from typing import Any

from flint import fmpq

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.structures import Inductive, plain_constructor
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.types import Range
from tracker.witness.numbers.balls import ONE, ZERO, Number, as_real
from tracker.witness.theories.real_functions import USUAL_ANGLES
from tracker.witness.theories.reals import Reals, is_zero
from tracker.witness.theories.rings import Ring

Complex = tuple[int, Number, Number]

theory = Theory(shapes={"Complex → Complex": "Complex.exp"}, candidates={"Complex": (70, 70)})


class Complexes(Inductive, Ring):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Complex", [plain_constructor(Reals(context), Reals(context))])

    def cast(self, number: Any) -> Complex:
        return number if type(number) is tuple else (0, as_real(number), ZERO)

    def add(self, a: Complex, b: Complex) -> Complex:
        return _add(self.context, a, b)

    def sub(self, a: Complex, b: Complex) -> Complex:
        return _sub(self.context, a, b)

    def mul(self, a: Complex, b: Complex) -> Complex:
        return _mul(self.context, a, b)

    def div(self, a: Complex, b: Complex) -> Complex:
        return _div(self.context, a, b)

    def _draw(self, source: Source, span: Range, nesting: int) -> Complex:
        real, imaginary = source.real(), source.real()
        # Branch cuts and poles lie on the real axis, which chance would never hit.
        return 0, real, ZERO if source.count(0, 1) else imaginary


def _add(context: Context, z: Complex, w: Complex) -> Complex:
    return 0, context.add(z[1], w[1]), context.add(z[2], w[2])


def _sub(context: Context, z: Complex, w: Complex) -> Complex:
    return 0, context.sub(z[1], w[1]), context.sub(z[2], w[2])


def _mul(context: Context, z: Complex, w: Complex) -> Complex:
    context.spend(4)
    mul = context.mul
    return 0, context.sub(mul(z[1], w[1]), mul(z[2], w[2])), context.add(mul(z[1], w[2]), mul(z[2], w[1]))


def _norm_square(context: Context, z: Complex) -> Number:
    return context.add(context.power(z[1], 2), context.power(z[2], 2))


def _inv(context: Context, z: Complex) -> Complex:
    scale = context.inv(_norm_square(context, z))
    return 0, context.mul(z[1], scale), context.neg(context.mul(z[2], scale))


def _div(context: Context, z: Complex, w: Complex) -> Complex:
    return _mul(context, z, _inv(context, w))


def _power(context: Context, z: Complex, n: int) -> Complex:
    result: Complex = 0, ONE, ZERO
    context.spend(10 * n.bit_length())
    for bit in f"{abs(n):b}":
        result = _mul(context, result, result)
        if bit == "1":
            result = _mul(context, result, z)
    return _inv(context, result) if n < 0 else result


def _exp(context: Context, z: Complex) -> Complex:
    size = context.exp(z[1])
    return 0, context.mul(size, context.apply("cos", z[2])), context.mul(size, context.apply("sin", z[2]))


theory.type("Complex", "Real Real", Complexes, coordinates=[itemgetter(1), itemgetter(2)])

theory.define("Add.add Complex", _add)
theory.define("Sub.sub Complex", _sub)
theory.define("Mul.mul Complex", _mul)
theory.define("Inv.inv Complex", _inv)
theory.define(
    "Div.div Complex",
    _div,
    junk=lambda context, _, w: is_zero(context, w[1]) and is_zero(context, w[2]) and "z / 0 is 0",
)
theory.define("Pow.pow Complex Nat, Pow.pow Complex Int", _power)
theory.define_pure("NatCast.natCast Complex, IntCast.intCast Complex", lambda n: (0, fmpq(n), ZERO))
theory.define("Norm.norm Complex", lambda context, z: context.sqrt(_norm_square(context, z)))
theory.define("Complex.exp", _exp, landmarks=USUAL_ANGLES)
