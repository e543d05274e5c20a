"""Integrals against a measure with atoms, conditional expectations, and what holds almost everywhere."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Function
from tracker.witness.derived.evaluate.syntax import role
from tracker.witness.derived.evaluate.theory import Primitive, Theory, typed_keys
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, UNKNOWN, decide, every
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.numbers.balls import ONE, Number
from tracker.witness.numbers.meter import NoValue
from tracker.witness.theories import extended_numbers as extended
from tracker.witness.theories import integrals
from tracker.witness.theories.extended_numbers import Extended
from tracker.witness.theories.lebesgue import Lebesgue
from tracker.witness.theories.measures import NAME, Measure, with_atoms
from tracker.witness.theories.sigma_algebras import (
    SigmaAlgebra,
    is_coarser,
    is_constant_on,
    is_strongly_measurable,
)
from tracker.witness.theories.spaces import SPACES, Space, find_space

_MEASURE = f"MeasurableSpace {NAME}"
_TWO_ALGEBRAS = "Type Type MeasurableSpace MeasurableSpace"

theory = Theory(
    shapes={
        "Type Type _ → Filter": "MeasureTheory.ae",
        f"Type {_MEASURE} Function → ENNReal": "MeasureTheory.lintegral",
        f"Type Type {_MEASURE} Function → _": "MeasureTheory.integral",
        f"Type Type MeasurableSpace {_MEASURE} Function _ → _": "MeasureTheory.condExp",
        f"Type Type MeasurableSpace Function {NAME} → _": "essSup",
        f"Type Type MeasurableSpace Function {NAME} → Prop": "MeasureTheory.Integrable",
        f"{_TWO_ALGEBRAS} Function {NAME} → Prop": "MeasureTheory.AEStronglyMeasurable",
        f"Type {_MEASURE} {NAME} _ → ENNReal": f"{NAME}.rnDeriv",
        f"Type {_MEASURE} {NAME} → {NAME}": f"{NAME}.singularPart",
        f"Type {_MEASURE} {NAME} → Prop": f"{NAME}.HaveLebesgueDecomposition",
    }
)

_ALMOST_EVERYWHERE = Primitive(
    "∀ᵐ", lambda holds, measure: measure.almost_everywhere(holds), "almost everywhere", is_pure=True
)


def _along_a_measure(term: Term) -> Term | None:
    match term:
        case ("primitive", Primitive("Filter.Eventually"), holds, ("given", along, *_) | along):
            if role(along) == "null sets":
                return "primitive", _ALMOST_EVERYWHERE, holds, along[2]
    return None


def _as_a_filter(context: Context, _: Measure) -> Any:
    raise context.blocked("MeasureTheory.ae")


theory.define(f"MeasureTheory.ae _ {NAME}", _as_a_filter, "null sets")
theory.rewrites.append(_along_a_measure)


def _is_nearly_strongly_measurable(
    _: Type, target: Type, algebra: SigmaAlgebra, __: SigmaAlgebra, function: Function, measure: Measure
) -> int:
    """Whether it is almost everywhere equal to one that is strongly measurable for `algebra`."""
    if isinstance(measure, Lebesgue):
        return max(is_strongly_measurable(algebra.of, target, algebra, function), UNKNOWN)
    points = [point for first, _ in measure.atoms for point in measure.algebra.block(first)]
    blocks = ([points[at] for at in group] for group in algebra.grouped(points))
    return every(is_constant_on(target, function, block) for block in blocks)


def _space(of: Type) -> Space:
    if (space := find_space(of)) is None:
        raise of.refusal()
    return space


def is_integrable(target: Type, function: Function, measure: Measure) -> int:
    space = _space(target)
    if isinstance(measure, Lebesgue):
        return integrals.is_integrable(space, measure.cut_off(space, function), None, None)
    # In a space of finite dimension, only an infinite atom can make the integral of the norm infinite.
    return every(
        min(
            is_constant_on(space, function, measure.algebra.block(point)),
            TRUE if weight[0] else space.equal(function(point), space.zero()),
        )
        for point, weight in measure.atoms
    )


def _weighted_sum(space: Space, terms: Iterable[tuple[Number, Any]]) -> Any:
    return reduce(space.add, (space.scaled(weight, value) for weight, value in terms), space.zero())


def integral(_: Type, target: Type, __: SigmaAlgebra, measure: Measure, function: Function) -> Any:
    space = _space(target)
    if isinstance(measure, Lebesgue):
        return integrals.integral(space, measure.cut_off(space, function), None, None)
    if not decide(is_integrable(target, function, measure)):
        return space.zero()
    return _weighted_sum(
        space, ((weight[1], function(point)) for point, weight in measure.atoms if weight[0])
    )


def _junk_integral(
    _: Context, __: Type, target: Type, ___: object, measure: Measure, function: Function
) -> object:
    is_junk = is_integrable(target, function, measure) == FALSE
    return is_junk and "the integral of a function that is not integrable is 0"


def mean_on_block(
    space: Space, coarse: SigmaAlgebra, measure: Measure, function: Function, point: Any
) -> Any:
    """Lean leaves open what it is on a block of measure 0."""
    atoms = [(weight[1], at) for at, weight in measure.atoms if decide(coarse.together(point, at))]
    if not atoms:
        raise NoValue
    context = space.context
    whole = _weighted_sum(space, ((weight, function(at)) for weight, at in atoms))
    return space.scaled(context.div(ONE, reduce(context.add, (weight for weight, _ in atoms))), whole)


def _conditional(
    domain: Type,
    target: Type,
    coarse: SigmaAlgebra,
    fine: SigmaAlgebra,
    measure: Measure,
    function: Function,
    point: Any,
) -> Any:
    space = _space(target)
    is_defined = decide(is_coarser(coarse, fine)) and measure.is_finite
    if not (is_defined and decide(is_integrable(target, function, measure))):
        return space.zero()
    if decide(is_strongly_measurable(domain, space, coarse, function)):
        return function(point)
    return mean_on_block(space, coarse, measure, function, point)


def _essential_bound(context: Context, _: SigmaAlgebra, function: Function, measure: Measure) -> Extended:
    values = (function(point) for first, _ in measure.atoms for point in measure.algebra.block(first))
    return extended.greatest(context, values)


def _is_decomposed(_: SigmaAlgebra, measure: Measure, base: Measure) -> int:
    return TRUE if measure.is_finite and base.is_finite else UNKNOWN


def _density(algebra: SigmaAlgebra, measure: Measure, base: Measure, point: Any) -> Extended:
    """Lean leaves open what it is where the base has no atom."""
    context, weight = algebra.context, base.of_block(point)
    if not decide(_is_decomposed(algebra, measure, base)) or extended.is_zero(context, weight):
        raise NoValue
    return extended.div(context, measure.of_block(point), weight)


def _singular_part(algebra: SigmaAlgebra, measure: Measure, base: Measure) -> Measure:
    decide(_is_decomposed(algebra, measure, base))
    return with_atoms(
        algebra, (atom for atom in measure.atoms if extended.is_zero(algebra.context, base.of_block(atom[0])))
    )


theory.define_pure("MeasureTheory.lintegral", lambda _, measure, function: measure.lower_integral(function))
theory.define("essSup _ ENNReal", _essential_bound)
theory.define_pure(
    typed_keys("MeasureTheory.integral", "_", SPACES), integral, given="types", junk=_junk_integral
)
theory.define_pure(
    typed_keys("MeasureTheory.condExp", "_", SPACES), _conditional, "conditional mean", given="types"
)
theory.define_pure(
    typed_keys("MeasureTheory.Integrable", SPACES, "_"),
    lambda target, _, __, function, measure: is_integrable(target, function, measure),
    given="types",
)
theory.define_pure("MeasureTheory.AEStronglyMeasurable _ _", _is_nearly_strongly_measurable, given="types")
theory.define_pure(f"{NAME}.rnDeriv", _density)
theory.define_pure(f"{NAME}.singularPart", _singular_part)
theory.define_pure(f"{NAME}.HaveLebesgueDecomposition", _is_decomposed)
