"""Drawing a function whose values lie in a finite set.

Equal values stay equal, so the function is as measurable and as independent as other recipes have made it.
Those come first, since theories are in the order of their modules' names.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.context import Code
from tracker.witness.derived.evaluate.functions import Table
from tracker.witness.derived.evaluate.source import SAMPLED_INPUTS
from tracker.witness.derived.evaluate.syntax import is_plain_function, role, variables
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.inputs.conditions import Condition
from tracker.witness.derived.inputs.recipes import Drawing, Recipe

theory = Theory()


def _draw(entries: Code, drawing: Drawing) -> Any:
    table, members = drawing.usual(), entries((*drawing.inputs, None))
    if not (type(table) is Table and table.of.target.is_plain and members):
        return table

    def member(value: Any) -> Any:
        if value is None or value in members:
            return value
        return members[value % len(members) if type(value) is int else 0]

    drawing.source.bounds.add(
        SAMPLED_INPUTS
    )  # several draws give one table, so their count is not the type's
    table.of.context.spend(len(table.keys) * (1 + len(members) // 32))
    return Table(table.of, table.keys, list(map(member, table.values)), member(table.rest))


def _with_values_in(
    conditions: Sequence[Condition], types: Sequence[Term], compiler: Compiler
) -> Iterator[Recipe]:
    """From `∀ x, f x ∈ s`."""
    size = len(types)
    for condition in conditions:
        if len(condition.bound) != 1 or role(core := condition.core) not in ("is in", "contains"):
            continue
        value, entries = core[-2:] if role(core) == "is in" else core[:-3:-1]
        match value:
            case ("apply", ("variable", slot), ("variable", bound)) if slot < size == bound:
                if is_plain_function(types[slot]) and size not in variables(entries, size + 1):
                    yield Recipe(slot, partial(_draw, compiler.compile(entries, size + 1)), [entries])


theory.recipe_rules.append(_with_values_in)
