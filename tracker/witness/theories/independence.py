"""Independence of random variables and of σ-algebras, under a measure with atoms."""

import math
from collections.abc import Sequence
from itertools import combinations, product

from tracker.witness.derived.evaluate.functions import Function, Table
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.truth import FALSE, LIKELY, TRUE, UNKNOWN, every
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.theories import extended_numbers as extended
from tracker.witness.theories.measures import NAME, Measure
from tracker.witness.theories.sigma_algebras import SigmaAlgebra

Variable = tuple[Function, SigmaAlgebra]  # with the σ-algebra of its values

_MOST_VALUES = 10  # that variables which are not measurable take between them
_THREE_ALGEBRAS = "MeasurableSpace MeasurableSpace MeasurableSpace"

theory = Theory(
    shapes={
        f"Type Type Type {_THREE_ALGEBRAS} Function Function {NAME} → Prop": "ProbabilityTheory.IndepFun",
        f"Type Type MeasurableSpace Function Function {NAME} → Prop": "ProbabilityTheory.iIndepFun",
        f"Type {_THREE_ALGEBRAS} {NAME} → Prop": "ProbabilityTheory.Indep",
        f"Type Type Function MeasurableSpace {NAME} → Prop": "ProbabilityTheory.iIndep",
    }
)


def _are_independent(measure: Measure, variables: Sequence[Variable]) -> int:
    """The whole space is an event of each, and the empty family counts too. So the total must be 1."""
    context, atoms = measure.context, measure.atoms
    if (is_probability := extended.equal(context, measure.total, extended.ONE)) != TRUE:
        return min(is_probability, UNKNOWN)
    if every(measure.is_measurable(*variable) for variable in variables) != TRUE:
        return _by_outer_measures(measure, variables)
    groupings = [values.grouped([function(point) for point, _ in atoms]) for function, values in variables]
    labels = [{at: label for label, group in enumerate(groups) for at in group} for groups in groupings]
    joint: dict[tuple[int, ...], list[int]] = {}
    for at in range(len(atoms)):
        joint.setdefault(tuple(own[at] for own in labels), []).append(at)
    if len(joint) != math.prod(map(len, groupings)):
        return FALSE

    def weight(group: Sequence[int]) -> extended.Extended:
        return extended.total(context, (atoms[at][1] for at in group))

    context.spend(2 * len(atoms) * len(variables))
    laws = [list(map(weight, groups)) for groups in groupings]
    return every(
        extended.equal(
            context, weight(group), extended.product(context, map(list.__getitem__, laws, outcome))
        )
        for outcome, group in joint.items()
    )


def _by_outer_measures(measure: Measure, variables: Sequence[Variable]) -> int:
    """Events that are not measurable do not add up, so each choice of them is tried."""
    context, atoms = measure.context, measure.atoms
    points = [(at, point) for at, (first, _) in enumerate(atoms) for point in measure.algebra.block(first)]

    def weight(event: frozenset[int]) -> extended.Extended:
        return extended.total(context, (atoms[at][1] for at in {points[member][0] for member in event}))

    groupings = [values.grouped([function(point) for _, point in points]) for function, values in variables]
    if sum(map(len, groupings)) > _MOST_VALUES:
        return UNKNOWN

    def is_product(events: Sequence[frozenset[int]]) -> int:
        context.spend(len(points) * len(events))
        expected = extended.product(context, map(weight, events))
        return extended.equal(context, weight(frozenset.intersection(*events)), expected)

    return every(map(is_product, product(*map(_unions, groupings))))


def _unions(groups: Sequence[Sequence[int]]) -> list[frozenset[int]]:
    """Of at least one."""
    choices = (chosen for count in range(1, len(groups) + 1) for chosen in combinations(groups, count))
    return [frozenset().union(*chosen) for chosen in choices]


def _of_two(measure: Measure, first: Variable, second: Variable) -> int:
    """Here no empty family counts, so a total of 0 will do, and perhaps one of ⊤."""
    if not measure.atoms:
        return TRUE
    return _are_independent(measure, [first, second]) if measure.is_finite else UNKNOWN


def _of_family(index: Type, measure: Measure, function_at: Function, values_at: Function) -> int:
    if (keys := index.elements()) is not None:
        return _are_independent(measure, [(function_at(key), values_at(key)) for key in keys])
    index.context.sampled = True
    keys = index.distinct(
        [*(function_at.keys if isinstance(function_at, Table) else ()), *index.samples()[:8]]
    )
    return min(LIKELY, _are_independent(measure, [(function_at(key), values_at(key)) for key in keys]))


def _itself(point: object) -> object:
    return point


theory.define_pure(
    "ProbabilityTheory.IndepFun",
    lambda _, left, right, first, second, measure: _of_two(measure, (first, left), (second, right)),
    "independent pair",
)
theory.define_pure(
    "ProbabilityTheory.iIndepFun",
    lambda _, index, __, values_at, function_at, measure: _of_family(index, measure, function_at, values_at),
    "independent family",
    given="types",
)
theory.define_pure(
    "ProbabilityTheory.Indep",
    lambda left, right, _, measure: _of_two(measure, (_itself, left), (_itself, right)),
)
theory.define_pure(
    "ProbabilityTheory.iIndep",
    lambda _, index, algebra_at, __, measure: _of_family(index, measure, lambda _: _itself, algebra_at),
    given="types",
)
