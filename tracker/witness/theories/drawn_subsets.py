"""Drawing a set or a finite set within another, or with the number of members that a premise gives it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.context import Code
from tracker.witness.derived.evaluate.functions import Functions
from tracker.witness.derived.evaluate.syntax import known_type, role, subterms, variables
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.derived.inputs.conditions import Condition
from tracker.witness.derived.inputs.recipes import Drawing, Recipe
from tracker.witness.search.choices import Rejected
from tracker.witness.theories.sets import is_membership, set_of

_MAX_MEMBERS = 64
_SPARE_DRAWS = 3  # for each member, since a draw may repeat an earlier one

theory = Theory()


def _allowed(conditions: list[Condition], slot: int, of: Term) -> Term | None:
    """From each `∀ x ∈ s, p x`: the type of those `x` of which all these hold."""
    found: Term = None
    for condition in conditions:
        match condition.prefix:
            case (("all", entry), ("implies", membership)) if is_membership(
                membership, slot, of, condition.start
            ):
                if slot not in variables(condition.core, condition.depth):
                    found = "subtype", entry, ("and", found[2], condition.core) if found else condition.core
    return found


def _size(condition: Condition, slot: int, compiler: Compiler) -> Term | None:
    """From `s.card = n` or `s.ncard = n`. The condition is still checked, so this need only be likely."""

    def counts(term: Term) -> bool:
        if role(term) == "extent":
            return any(part[:2] == ("apply", ("variable", slot)) for part in subterms(term))
        is_card = term[0] == "call" and compiler.definitions.name(term[1]) == "Finset.card"
        return is_card and term[2:] == (("variable", slot),)

    if condition.prefix or condition.core[0] != "equal":
        return None
    for side, other in (condition.core[2:], condition.core[:1:-1]):
        # `ncard` is `ENat.toNat` of the count.
        if counts(side) or (side[0] == "call" and len(side) == 3 and counts(side[2])):
            return None if slot in variables(other, condition.depth) else other
    return None


def _draw(allowed: Code | None, size: Code | None, drawing: Drawing) -> Any:
    of, source = drawing.of, drawing.source
    entry: Type = of.domain if isinstance(of, Functions) else of.entry  # type: ignore[attr-defined]
    options = (allowed(drawing.inputs) if allowed else entry).elements()
    options = options if options is not None and len(options) <= _MAX_MEMBERS else None
    count = size(drawing.inputs) if size else None
    count = count[-1] if type(count) is tuple and count[0] else count  # of `ℕ∞`
    # An infinite set has the `ncard` 0 as well.
    if type(count) is not int or not 0 < count <= _MAX_MEMBERS:
        if options is None or not allowed:
            return drawing.usual()
        return set_of(of, [x for x in options if source.count(0, 1)])
    if options is None:
        return set_of(of, _distinct_draws(entry, count, drawing))
    if count > len(options):
        raise Rejected
    rest, members = list(options), []
    for missing in reversed(range(count)):  # in their order, so that no set is drawn in two ways
        rest = rest[source.count(0, len(rest) - missing - 1) :]
        members.append(rest.pop(0))
    return set_of(of, members)


def _distinct_draws(entry: Type, count: int, drawing: Drawing) -> Sequence[Any]:
    members: list[Any] = []
    for _ in range(_SPARE_DRAWS * count):
        entry.context.spend(len(members) ** 2 // 4)
        if len(members := entry.distinct([*members, entry.draw(drawing.source)])) == count:
            return members
    raise Rejected


def _subsets(conditions: list[Condition], types: list[Term], compiler: Compiler) -> Iterator[Recipe]:
    for slot, of in enumerate(types):
        if not ((known := known_type(of)) and (known.is_finite_set or known.name == "Set")):
            continue
        allowed = _allowed(conditions, slot, of)
        size = next(filter(None, (_size(condition, slot, compiler) for condition in conditions)), None)
        if needs := [term for term in (allowed, size) if term]:
            first, second = (term and compiler.compile(term, len(types)) for term in (allowed, size))
            yield Recipe(slot, partial(_draw, first, second), needs)


theory.recipe_rules.append(_subsets)
