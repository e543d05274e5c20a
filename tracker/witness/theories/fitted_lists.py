"""Drawing a list or an array as a permutation of another, with a given member, sorted, or without repeats.

The premises are still checked, and each list that meets them can still be drawn.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.context import Code
from tracker.witness.derived.evaluate.source import SAMPLED_INPUTS
from tracker.witness.derived.evaluate.syntax import known_type, variables
from tracker.witness.derived.evaluate.theory import Primitive, Theory
from tracker.witness.derived.evaluate.truth import FALSE
from tracker.witness.derived.inputs.conditions import Condition
from tracker.witness.derived.inputs.recipes import Drawing, Recipe
from tracker.witness.theories.lists import List, Lists, contains

_LONGEST = 24  # a longer one is left as it was drawn

theory = Theory()


def _permutation(other: Code, drawing: Drawing) -> Any:
    if len(rest := list(other(drawing.inputs))) > _LONGEST:
        return drawing.usual()
    drawing.source.bounds.add(SAMPLED_INPUTS)  # several draws give one where entries repeat
    return tuple([rest.pop(drawing.source.count(0, left - 1)) for left in range(len(rest), 0, -1)])


def _with_member(member: Code, drawing: Drawing) -> List:
    entries, value = drawing.usual(), member(drawing.inputs)
    assert isinstance(drawing.of, Lists)
    if contains(drawing.of.entry, entries, value) != FALSE:
        return entries  # type: ignore[no-any-return]
    at = drawing.source.count(0, max(len(entries) - 1, 0))
    return *entries[:at], value, *entries[at + 1 :]


def _pairwise(relation: Code, drawing: Drawing) -> Any:
    """Each entry goes to the last place at which it fits, and is left out if there is none."""
    if len(entries := drawing.usual()) > _LONGEST:
        return entries
    related, kept = relation(drawing.inputs), list[Any]()
    for entry in entries:
        drawing.of.context.spend(len(kept))
        at = next((at for at, earlier in enumerate(kept) if related(earlier)(entry) == FALSE), len(kept))
        if all(related(entry)(later) != FALSE for later in kept[at:]):
            kept.insert(at, entry)
    return tuple(kept)


def _input_list(term: Term, types: Sequence[Term]) -> int | None:
    """The list that the term is, or the array whose entries it is."""
    match term:
        case ("variable", slot) | ("field", "wrapper", 0, ("variable", slot)):
            if (known := known_type(types[slot])) and known.name in ("List", "Array"):
                return int(slot)
    return None


def _ways(core: Term) -> Iterator[tuple[Callable[[Code, Drawing], Any], Term, Term]]:
    """Each with the list that it would draw, and the term that it needs."""
    match core:
        case ("primitive", Primitive("List.Perm"), _, left, right):
            yield _permutation, right, left
            yield _permutation, left, right
        case ("primitive", Primitive("List.Mem"), _, member, entries):
            yield _with_member, entries, member
        case ("primitive", Primitive("List.Pairwise"), relation, entries):
            yield _pairwise, entries, relation


def _fitted(conditions: Sequence[Condition], types: Sequence[Term], compiler: Compiler) -> Iterator[Recipe]:
    ways = [way for condition in conditions if not condition.prefix for way in _ways(condition.core)]
    order = _permutation, _with_member, _pairwise
    for draw, entries, needed in sorted(ways, key=lambda way: order.index(way[0])):
        slot = _input_list(entries, types)
        # What comes after the list is better drawn to fit it.
        if slot is not None and all(other < slot for other in variables(needed, len(types))):
            yield Recipe(slot, partial(draw, compiler.compile(needed, len(types))), [needed])


theory.recipe_rules.append(_fitted)
