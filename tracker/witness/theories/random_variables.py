"""Drawing measures and functions that meet premises: a total of 1, measurability, a conditional mean.

The premises are still checked, so a recipe here can only make a search better or worse, and never wrong.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.context import Code, Environment
from tracker.witness.derived.evaluate.functions import Table
from tracker.witness.derived.evaluate.syntax import spine
from tracker.witness.derived.evaluate.theory import Primitive, Theory
from tracker.witness.derived.inputs.conditions import Condition
from tracker.witness.derived.inputs.recipes import Drawing, Recipe
from tracker.witness.numbers.meter import NoValue
from tracker.witness.theories import extended_numbers as extended
from tracker.witness.theories.expectations import mean_on_block
from tracker.witness.theories.measures import Measure, can_change, changed
from tracker.witness.theories.sigma_algebras import made_measurable
from tracker.witness.theories.spaces import find_space

_TIMES = 5  # of a process on ℕ, after which it stays the same

theory = Theory()


def _holder(term: Term, size: int) -> int | None:
    """The input that the term is, or of which it is a field or a value."""
    while term[0] in ("field", "apply", "given"):
        term = term[3] if term[0] == "field" else term[1]
    return term[1] if term[0] == "variable" and term[1] < size else None


def _normalised(measure: Measure) -> Measure:
    atoms = [(point, weight if weight[0] else extended.ONE) for point, weight in measure.atoms]
    finite = Measure(measure.algebra, atoms)
    return finite.scaled(extended.inv(measure.context, finite.total))


def _probabilities(conditions: Sequence[Condition], types: Sequence[Term], _: Compiler) -> Iterator[Recipe]:
    for condition in conditions:
        match condition.core:
            case ("primitive", Primitive("MeasureTheory.IsProbabilityMeasure"), _, measure):
                if (slot := _holder(measure, len(types))) is not None and can_change(types[slot]):
                    yield Recipe(slot, lambda drawing: changed(drawing.usual(), _normalised))


Change = Callable[[Any, Environment], Any]  # of a function, in the environment of the condition


def _changing(
    condition: Condition, function: Term, change: Change, needs: Sequence[Term]
) -> Iterator[Recipe]:
    """If the function is an input `f`, or is `f i` under `∀ i`, as the members of a process are."""
    head, indices = spine(function)
    bound = [("variable", slot) for slot in range(condition.start, condition.depth)]
    if head[0] == "variable" and head[1] < condition.start and indices == bound and len(bound) < 2:
        yield Recipe(head[1], partial(_draw_process if bound else _draw_function, change), needs)


def _draw_function(change: Change, drawing: Drawing) -> Any:
    return change(drawing.usual(), drawing.inputs)


def _draw_process(change: Change, drawing: Drawing) -> Any:
    process = drawing.usual()
    if not isinstance(process, Table):
        return process
    keys = range(max(len(process.keys), _TIMES)) if process.of.domain.is_counting else process.keys
    values = [change(process(key), (*drawing.inputs, key)) for key in keys]
    return Table(process.of, keys, values, process.rest and values[-1] if values else process.rest)


def _measurable_functions(
    conditions: Sequence[Condition], _: Sequence[Term], compiler: Compiler
) -> Iterator[Recipe]:
    for condition in conditions:
        match condition.core:
            case ("primitive", Primitive("Measurable"), algebra, _, function) | (
                "primitive",
                Primitive(role="strongly measurable"),
                _,
                _,
                algebra,
                function,
            ):
                change = partial(_measurable, compiler.compile(algebra, condition.depth))
                yield from _changing(condition, function, change, [algebra])


def _measurable(algebra: Code, function: Any, environment: Environment) -> Any:
    return made_measurable(function, algebra(environment))


def _centred_functions(
    conditions: Sequence[Condition], _: Sequence[Term], compiler: Compiler
) -> Iterator[Recipe]:
    """From `μ[f | m] =ᵐ[μ] g`, where `g` is most often 0."""
    for condition in conditions:
        match condition.core:
            case (
                "primitive",
                Primitive(role="almost everywhere"),
                ("lambda", ("equal", _, ("primitive", Primitive(role="conditional mean"), *parts), wanted)),
                _,
            ):
                _, _, algebra, _, measure, function, _ = parts
                # The point is bound around these terms, so they are computed as functions of it.
                terms = [("lambda", term) for term in (algebra, measure, wanted)]
                change = partial(_with_mean, [compiler.compile(term, condition.depth) for term in terms])
                yield from _changing(condition, function, change, terms)


def _with_mean(codes: Sequence[Code], function: Any, environment: Environment) -> Any:
    algebra, measure, wanted = (code(environment) for code in codes)
    if not (isinstance(function, Table) and (space := find_space(function.of.target))):
        return function
    points = function.keys if function.rest is None else [at for at, _ in measure(None).atoms]

    def moved(point: Any) -> Any:
        weights = measure(point)
        with suppress(NoValue):  # on a block of measure 0, any value will do
            if weights.is_finite:
                mean = mean_on_block(space, algebra(point), weights, function, point)
                return space.add(function(point), space.sub(wanted(point), mean))
        return function(point)

    return Table(function.of, points, list(map(moved, points)), function.rest)


theory.recipe_rules += [_probabilities, _measurable_functions, _centred_functions]
