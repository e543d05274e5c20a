"""Drawing tables that are stochastic, injective or monotone, or that ignore a part of their argument.

The premises are still checked, so a recipe here can only make a search better or worse, and never wrong.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from typing import Any

from flint import fmpq

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.context import Code, Environment
from tracker.witness.derived.evaluate.dependent_functions import DependentFunctions
from tracker.witness.derived.evaluate.functions import Table
from tracker.witness.derived.evaluate.source import SAMPLED_INPUTS
from tracker.witness.derived.evaluate.syntax import is_plain_function, role, spine, subterms, variables
from tracker.witness.derived.evaluate.theory import Primitive, Theory
from tracker.witness.derived.evaluate.truth import TRUE
from tracker.witness.derived.inputs.conditions import Condition
from tracker.witness.derived.inputs.recipes import Drawing, Recipe
from tracker.witness.numbers.balls import ZERO, as_real, to_float
from tracker.witness.theories.integers import Integers
from tracker.witness.theories.reals import Reals, is_zero

theory = Theory()

# From a table on a finite type, and the inputs with the arguments that lead to it: its new values.
Change = Callable[[Table, Environment], Sequence[Any]]


def _changed(function: Any, levels: int, change: Change, environment: Environment) -> Any:
    """With that change to each table that it gives after so many arguments."""
    if type(function) is not Table:
        return function
    if not levels:
        is_whole = function.rest is None and function.keys
        return Table(function.of, function.keys, change(function, environment)) if is_whole else function

    def inner(key: Any, value: Any) -> Any:
        return _changed(value, levels - 1, change, (*environment, key))

    values = list(map(inner, function.keys, function.values))
    return Table(function.of, function.keys, values, inner(None, function.rest))


def _draw(levels: int, change: Change, drawing: Drawing) -> Any:
    drawing.source.bounds.add(
        SAMPLED_INPUTS
    )  # several draws give one table, so their count is not the type's
    return _changed(drawing.usual(), levels, change, drawing.inputs)


def _bound_variables(condition: Condition, count: int) -> list[Term]:
    return [("variable", condition.start + at) for at in range(count)]


def _summed_input(term: Term, condition: Condition, compiler: Compiler) -> int | None:
    """The `f` in `∀ i j, ∑ k, f i j k`."""
    match term:
        case ("call", number, *_, ("primitive", Primitive("Finset.univ"), _), row):
            if row[0] == "lambda" and row[1][0] == "apply" and row[1][2] == ("variable", condition.depth):
                row = row[1][1]
            head, indices = spine(row)
            is_row = head[0] == "variable" and indices == _bound_variables(condition, len(condition.bound))
            if is_row and head[1] < condition.start and compiler.definitions.fold(number) == "sum":
                return int(head[1])
    return None


def _with_sum(total: Code, row: Table, environment: Environment) -> Sequence[Any]:
    if not isinstance(row.of.target, Reals):
        return row.values
    context = row.of.context
    context.spend(2 * len(row.values))
    values = [fmpq(1)] * len(row.values) if all(is_zero(context, x) for x in row.values) else row.values
    factor = context.div(total(environment), reduce(context.add, values, ZERO))
    return [context.mul(factor, x) for x in values]


def _rows_with_sums(
    conditions: Sequence[Condition], _: Sequence[Term], compiler: Compiler
) -> Iterator[Recipe]:
    found = []
    for condition in conditions:
        if condition.core[0] != "equal":
            continue
        for side, total in (condition.core[2:], condition.core[:1:-1]):
            slot = _summed_input(side, condition, compiler)
            if slot is not None and all(it < condition.start for it in variables(total, condition.depth)):
                change = partial(_with_sum, compiler.compile(total, condition.depth))
                found.append((condition, Recipe(slot, partial(_draw, len(condition.bound), change), [total])))
    # The solver meets a single sum as well, and can meet other equations along with it.
    return (recipe for condition, recipe in found if condition.bound or len(found) > 1)


def _alike_where(
    condition: Condition, guards: Sequence[tuple[Code, int]], table: Table, environment: Environment
) -> Sequence[Any]:
    stands_for_many = any(key is None for key in environment[condition.start :])
    if stands_for_many or isinstance(table.of, DependentFunctions):
        return table.values
    values = list(table.values)
    for at, key in enumerate(table.keys):
        for before, other in enumerate(table.keys[:at]):
            table.of.context.spend(3)
            if all(holds((*environment, other, key)[:depth]) == TRUE for holds, depth in guards):
                values[at] = values[before]
                break
    return values


def _ignored_parts(
    conditions: Sequence[Condition], _: Sequence[Term], compiler: Compiler
) -> Iterator[Recipe]:
    """From `∀ i x y, related i x y → f i x = f i y`."""
    for condition in conditions:
        if condition.core[0] != "equal" or not (guards := list(condition.guards)):
            continue
        (head, left), (other, right) = map(spine, condition.core[2:])
        levels = guards[-1][1] - condition.start - 2
        if levels < 0 or head != other or head[0] != "variable" or head[1] >= condition.start:
            continue
        *indices, x, y = _bound_variables(condition, levels + 2)
        if left[: levels + 1] == [*indices, x] and right == [*indices, y, *left[levels + 1 :]]:
            codes = [(compiler.proposition(guard, depth), depth) for guard, depth in guards]
            draw = partial(_draw, levels, partial(_alike_where, condition, codes))
            yield Recipe(head[1], draw, [guard for guard, _ in guards])


def _without_repeats(table: Table, _: Environment) -> Sequence[Any]:
    target, values = table.of.target, list[Any]()
    spare = list(target.elements() or target.samples()) if target.is_plain else []
    for value in table.values:
        values.append(next((x for x in spare if x not in values), value) if value in values else value)
    return values


def _draw_in_order(drawing: Drawing, *, descending: bool) -> Any:
    table = drawing.usual()
    if not (type(table) is Table and isinstance(table.of.domain, Integers) and table.keys):
        return table
    values = [*table.values, *[table.rest] * (table.rest is not None)]
    if not isinstance(table.of.target, Integers | Reals) or table.of.domain.low < 0:
        return table
    drawing.source.bounds.add(SAMPLED_INPUTS)
    values.sort(key=lambda x: to_float(as_real(x)), reverse=descending)
    rest = None if table.rest is None else values.pop()
    return Table(table.of, sorted(table.keys), values, rest)


def _is_ordered(guard: Term, x: Term, y: Term) -> bool:
    """Whether it is `x ≤ y` or `x < y`, also of their values where they are of `Fin n`."""
    return role(guard) in ("le", "lt") and [list(subterms(side))[-1] for side in guard[2:]] == [x, y]


def _laws_of_pairs(conditions: Sequence[Condition], types: Sequence[Term], _: Compiler) -> Iterator[Recipe]:
    """From `∀ x y, f x = f y → x = y` and `∀ x y, x ≤ y → f x ≤ f y`."""
    for condition in conditions:
        if [kind for kind, _ in condition.prefix] != ["all", "all", "implies"]:
            continue
        (x, y), guard, core = _bound_variables(condition, 2), condition.prefix[2][1], condition.core
        for slot in variables(condition.term, len(types)):
            values = ("apply", ("variable", slot), x), ("apply", ("variable", slot), y)
            if not is_plain_function(types[slot]):
                continue
            if guard[0] == core[0] == "equal" and (guard[2:], core[2:]) == (values, (x, y)):
                yield Recipe(slot, partial(_draw, 0, _without_repeats))
            elif (
                _is_ordered(guard, x, y) and role(core) in ("le", "lt") and core[2:] in (values, values[::-1])
            ):
                yield Recipe(slot, partial(_draw_in_order, descending=core[2:] != values))


theory.recipe_rules += [_rows_with_sums, _ignored_parts, _laws_of_pairs]
