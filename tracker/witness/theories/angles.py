"""`Real.Angle`, held as any real number of the class."""

from flint import fmpq

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.showing import real_text
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.truth import UNKNOWN
from tracker.witness.derived.evaluate.types import Range
from tracker.witness.numbers import balls
from tracker.witness.numbers.balls import HALF, ZERO, Number
from tracker.witness.theories.real_functions import USUAL_ANGLES
from tracker.witness.theories.reals import Reals, multiple

theory = Theory(
    shapes={
        "Real → Real.Angle": "Real.Angle.coe",
        "Real.Angle → Real": "Real.Angle.sin Real.Angle.cos Real.Angle.toReal",
    }
)


class Angles(Reals):
    polynomial_domains = ()

    def equal(self, a: Number, b: Number) -> int:
        turns = self.div(self.sub(a, b), self.context.half_turns(fmpq(2)))
        known = self.context.equal(turns, fmpq((balls.midpoint(turns) + HALF).floor()))
        return known if known or balls.enclosure(turns).rad() < 0.1 else UNKNOWN

    def show(self, value: Number) -> str:
        return f"(({real_text(value)} : ℝ) : Real.Angle)"

    def _draw(self, source: Source, span: Range, nesting: int) -> Number:
        twelfths = source.count(-1, 1) * source.count(1, 12)
        return (
            self.context.half_turns(fmpq(twelfths, 12)) if twelfths else super()._draw(source, span, nesting)
        )


def _principal(context: Context, x: Number) -> Number:
    """In (-π, π]."""
    turn = context.half_turns(fmpq(2))
    return context.sub(x, multiple(context, context.ceil(context.sub(context.div(x, turn), HALF)), turn))


theory.type("Real.Angle", "Quot", lambda context: Angles(context, "Real.Angle"))

# These have no role, because an equation of angles is not solved as one of real numbers is.
theory.define_pure("Zero.zero Real.Angle", lambda: ZERO)
theory.define("Add.add Real.Angle", Context.add)
theory.define("Sub.sub Real.Angle", Context.sub)
theory.define("Neg.neg Real.Angle", Context.neg)
theory.define("SMul.smul Nat Real.Angle, SMul.smul Int Real.Angle", multiple)
theory.define_pure("Real.Angle.coe", lambda x: x, landmarks=USUAL_ANGLES)
theory.define("Real.Angle.toReal", _principal)
theory.define("Real.Angle.sin", lambda context, x: context.apply("sin", x))
theory.define("Real.Angle.cos", lambda context, x: context.apply("cos", x))
