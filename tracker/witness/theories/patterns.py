"""Premises that name the parts of a program's result, such as `parse data = .ok (header, rest)`.

The inputs in the pattern are read off the result. If it has another form, the premise excludes the case.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.context import Code
from tracker.witness.derived.evaluate.layouts import Layouts
from tracker.witness.derived.evaluate.syntax import variables
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.inputs.conditions import Condition
from tracker.witness.derived.inputs.recipes import Drawing, Recipe

Path = tuple[tuple[str, int, int], ...]  # for each step into a value: its layout, constructor and field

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


theory.recipe_rules.append(_from_patterns)
