"""Lebesgue's measure on ℝ, for sets that are made of intervals and for the functions of `integrals.py`."""

from collections.abc import Sequence
from typing import Any

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Function
from tracker.witness.derived.evaluate.showing import ABOUT
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, UNKNOWN, decide, truth
from tracker.witness.numbers.balls import Number
from tracker.witness.numbers.meter import NoValue
from tracker.witness.theories import extended_numbers as extended
from tracker.witness.theories import integrals
from tracker.witness.theories.extended_numbers import Extended
from tracker.witness.theories.measures import Atom, Measure
from tracker.witness.theories.reals import Reals
from tracker.witness.theories.sigma_algebras import SigmaAlgebra, is_measurable
from tracker.witness.theories.spaces import Line, Space
from tracker.witness.theories.topology import components

theory = Theory(shapes={"→ MeasureTheory.MeasureSpace": "Real.measureSpace"})


class Lebesgue(Measure):
    """Perhaps restricted to a set. Whatever asks for its atoms has no value."""

    def __init__(self, context: Context, within: Function | None = None) -> None:
        super().__init__(SigmaAlgebra(Reals(context), is_borel=True), ())
        self.within = within

    @property
    def atoms(self) -> Sequence[Atom]:
        raise self.context.blocked("MeasureTheory.MeasureSpace.volume")

    @property
    def total(self) -> Extended:
        parts = components(Line(self.context), self.within or (lambda _: TRUE))
        if any(part.low is None or part.high is None for part in parts):
            return extended.TOP
        return extended.total(self.context, ((1, self.context.sub(high, low)) for low, high in parts))

    @property
    def is_sigma_finite(self) -> bool:
        return True

    def of_set(self, members: Function) -> Extended:
        return self.restricted(members).total

    def of_block(self, point: Any) -> Extended:
        return extended.ZERO

    def restricted(self, members: Function) -> Measure:
        outer = self.within
        return Lebesgue(
            self.context, (lambda x: (known := outer(x)) and min(known, members(x))) if outer else members
        )

    def cut_off(self, space: Space, function: Function) -> Function:
        """The function whose integral over ℝ is this measure's integral of the given one."""
        within = self.within
        return (lambda x: function(x) if decide(within(x)) else space.zero()) if within else function

    def lower_integral(self, function: Function) -> Extended:
        def finite(x: Number) -> Number:
            if not (value := function(x))[0]:
                raise NoValue
            return value[1]

        line = Line(self.context)
        if integrals.is_integrable(line, integrand := self.cut_off(line, finite), None, None) == FALSE:
            return extended.TOP
        return 1, integrals.integral(line, integrand, None, None)

    def almost_everywhere(self, holds: Function) -> int:
        return truth(extended.is_zero(self.context, self.of_set(lambda x: TRUE - holds(x))))

    def is_measurable(self, function: Function, target: SigmaAlgebra) -> int:
        return max(is_measurable(self.algebra, target, function), UNKNOWN)

    def show(self) -> str:
        return f"{ABOUT}…" if self.within else "MeasureTheory.volume"


def is_lebesgue(measure: Measure) -> bool:
    return isinstance(measure, Lebesgue) and not measure.within


def _real_line(context: Context) -> Any:
    volume = Lebesgue(context)
    return 0, volume.algebra, volume


theory.define("Real.measureSpace", _real_line)
