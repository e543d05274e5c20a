"""Premises that name a program's result, which chance would not guess.

In `parse data = .ok (header, rest)`, the inputs in the pattern are read off the result. If that has another
form, the premise excludes the case. In `Runs program start result`, an inductive predicate, the last input is
searched for.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.context import Code
from tracker.witness.derived.evaluate.layouts import Layouts
from tracker.witness.derived.evaluate.syntax import variables
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.truth import TRUE
from tracker.witness.derived.evaluate.types import EVERYWHERE
from tracker.witness.derived.inputs.conditions import Condition
from tracker.witness.derived.inputs.recipes import Drawing, Recipe
from tracker.witness.numbers.meter import NO_VALUE, HalfTheFuel, OutOfFuel

Path = tuple[tuple[str, int, int], ...]  # for each step into a value: its layout, constructor and field

_MAX_TRIED = 24

theory = Theory()


def _inputs_in(pattern: Term, path: Path = ()) -> Iterator[tuple[int, Path]]:
    match pattern:
        case ("variable", slot) if path:
            yield slot, path
        case ("construct", layout, constructor, *fields):
            for position, field in enumerate(fields):
                yield from _inputs_in(field, (*path, (layout, constructor, position)))


def _part_of_result(layouts: Layouts, result: Code, path: Path, drawing: Drawing) -> Any:
    if result not in drawing.shared:
        drawing.shared[result] = result(drawing.inputs)
    value = drawing.shared[result]
    for layout, constructor, position in path:
        if (parts := layouts.view(layout, value))[0] != constructor:
            return drawing.usual()
        value = parts[1 + position]
    return value


def _from_patterns(
    conditions: Sequence[Condition], types: Sequence[Term], compiler: Compiler
) -> Iterator[Recipe]:
    layouts, size = Layouts(compiler.theories, compiler.context), len(types)
    for condition in conditions:
        if condition.prefix or condition.core[0] != "equal":
            continue
        for result, pattern in (condition.core[2:], condition.core[:1:-1]):
            # A part need not be of a type that depends on another input, if that one is drawn otherwise.
            found = [(slot, path) for slot, path in _inputs_in(pattern) if not variables(types[slot], size)]
            if found and result[0] != "construct":
                code = compiler.compile(result, size)
                for slot, path in found:
                    yield Recipe(slot, partial(_part_of_result, layouts, code, path), needs=[result])


def _related_value(slot: int, holds: Code, drawing: Drawing) -> Any:
    inputs = drawing.inputs
    if not drawing.source.count(0, 1):
        with HalfTheFuel(drawing.of.context), suppress(OutOfFuel, *NO_VALUE):
            nearby = [value for value in inputs if type(value) is int]
            for value in islice(drawing.of.samples_between(EVERYWHERE, nearby, [], _MAX_TRIED), _MAX_TRIED):
                if holds((*inputs[:slot], value, *inputs[slot + 1 :])) == TRUE:
                    return value
    return drawing.usual()


def _from_relations(
    conditions: Sequence[Condition], types: Sequence[Term], compiler: Compiler
) -> Iterator[Recipe]:
    for condition in conditions:
        match condition.core:
            case ("call", number, first, *others, ("variable", slot)) if not condition.prefix:
                if compiler.definitions.body(number)[0] == "least":
                    holds = compiler.proposition(condition.core, len(types))
                    yield Recipe(slot, partial(_related_value, slot, holds), needs=[first, *others])


theory.recipe_rules += [_from_patterns, _from_relations]
