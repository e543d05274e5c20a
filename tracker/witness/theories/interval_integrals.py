"""`∫ x in a..b` and `IntervalIntegrable`, for Lebesgue's measure and for any other on ℝ."""

from typing import Any

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Function
from tracker.witness.derived.evaluate.theory import Theory, typed_keys
from tracker.witness.derived.evaluate.truth import FALSE
from tracker.witness.numbers.balls import Number
from tracker.witness.theories import expectations, integrals
from tracker.witness.theories.lebesgue import is_lebesgue
from tracker.witness.theories.measures import Measure
from tracker.witness.theories.spaces import SPACES, Space, on_spaces

theory = Theory(
    shapes={
        "Type Function Real Real MeasureTheory.Measure → _": "intervalIntegral",
        "Type Function MeasureTheory.Measure Real Real → Prop": "IntervalIntegrable",
    },
    unreachable=["intervalIntegral", "IntervalIntegrable"],
)


def _in_order(context: Context, start: Number, stop: Number) -> tuple[Number, Number]:
    return (start, stop) if context.compare(start, stop) <= 0 else (stop, start)


def _between(measure: Measure, low: Number, high: Number) -> Measure:
    context = measure.context
    return measure.restricted(lambda x: min(context.less(low, x), context.at_most(x, high)))


def _integral(space: Space, function: Function, start: Number, stop: Number, measure: Measure) -> Any:
    low, high = _in_order(space.context, start, stop)
    if is_lebesgue(measure):
        found = integrals.integral(space, function, low, high)
    else:
        found = expectations.integral(space, space, measure.algebra, _between(measure, low, high), function)
    return found if low is start else space.sub(space.zero(), found)


def _is_integrable(space: Space, function: Function, measure: Measure, start: Number, stop: Number) -> int:
    low, high = _in_order(space.context, start, stop)
    if is_lebesgue(measure):
        return integrals.is_integrable(space, function, low, high)
    return expectations.is_integrable(space, function, _between(measure, low, high))


def _junk(space: Space, function: Function, start: Number, stop: Number, measure: Measure) -> object:
    is_junk = _is_integrable(space, function, measure, start, stop) == FALSE
    return is_junk and "the integral of a function that is not integrable is 0"


theory.define_pure(
    typed_keys("intervalIntegral", SPACES),
    on_spaces("intervalIntegral", 1, _integral),
    "local",
    given="types",
    junk=lambda _, *arguments: on_spaces("intervalIntegral", 1, _junk)(*arguments),
)
theory.define_pure(
    typed_keys("IntervalIntegrable", SPACES),
    on_spaces("IntervalIntegrable", 1, _is_integrable),
    "local",
    given="types",
)
