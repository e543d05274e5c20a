"""The range of a set within a finite one, and of a function on a finite type with bounded values."""

from collections.abc import Sequence
from itertools import compress, product
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Context, Environment
from tracker.witness.derived.evaluate.functions import Functions, Table
from tracker.witness.derived.evaluate.ranges import Finder, RangeAnalysis
from tracker.witness.derived.evaluate.syntax import (
    instantiated,
    is_plain_function,
    known_type,
    replaced,
    subterms,
    variables,
)
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.types import Range, Type
from tracker.witness.numbers.meter import NoValue
from tracker.witness.theories.sets import is_membership, set_of

_FUEL_OF_EACH = 40  # to make it, and at least as much to try it

theory = Theory()


def _all_choices(context: Context, options: Sequence[Sequence[Any]]) -> list[tuple[Any, ...]]:
    """Unless they are so many that a sample would serve better."""
    count = 1
    for some in options:
        if (count := count * len(some)) * _FUEL_OF_EACH > context.fuel:
            context.starved = True
            raise NoValue
    context.spend(count * (2 + len(options) // 2))
    return list(product(*options))


def _listed(of: Type) -> Sequence[Any]:
    if (found := of.elements()) is None:
        raise NoValue
    return found


def _has_binders(analysis: RangeAnalysis) -> bool:
    """Whether the variable's type has, so that it cannot be compiled at another depth than its own."""
    return any(part[0] == "variable" and part[1] >= analysis.slot for part in subterms(analysis.of))


def _among_subsets(analysis: RangeAnalysis, atom: Term, holds: bool, depth: int) -> Finder | None:
    """From `∀ x ∈ s, p x`, where `p` holds of finitely many."""
    if not (holds and atom[0] == "all" and atom[2][0] == "implies"):
        return None
    _, entry, (_, membership, condition) = atom
    if not is_membership(membership, analysis.slot, analysis.of, depth) or _has_binders(analysis):
        return None
    if not (allowed := analysis.fixed(("subtype", entry, condition), depth)):
        return None
    of = analysis.compile(analysis.of, analysis.slot)

    def find(environment: Environment) -> Range:
        members, sets = _listed(allowed(environment)), of(environment)
        choices = _all_choices(analysis.context, [(False, True)] * len(members))
        return Range(points=tuple(set_of(sets, list(compress(members, chosen))) for chosen in choices))

    return find


def _among_tables(analysis: RangeAnalysis, atom: Term, holds: bool, depth: int) -> Finder | None:
    """From `∀ i, p i (f i)` or `∀ i j, p i j (f i j)`, where `p` holds of finitely many at each."""
    known = known_type(analysis.of)
    if not (holds and atom[0] == "all" and known and known.name in ("Function", "Matrix")):
        return None
    types, body, applied, arity = list(analysis.of[2:]), atom, analysis.variable, 0
    while body[0] == "all" and (len(types) > 1 or is_plain_function(types[0])):
        types = list(types[0][2:]) if len(types) == 1 else types
        body, applied = body[2], ("apply", applied, ("variable", depth + arity))
        types, arity = types[1:], arity + 1
    inner = depth + arity
    value = "variable", inner
    if len(types) != 1 or _has_binders(analysis):
        return None
    condition = replaced(instantiated(body, inner, (), inner + 1), applied, value)
    is_on_value_alone = variables(condition, depth).isdisjoint(range(analysis.slot, depth))
    if not (is_on_value_alone and value in subterms(condition)):
        return None
    allowed = analysis.compile(("subtype", types[0], condition), inner)
    of, padding = analysis.compile(analysis.of, analysis.slot), (None,) * (depth - analysis.slot)

    def tables(functions: Type, scope: Environment) -> Sequence[Any]:
        if len(scope) == inner:
            return _listed(allowed(scope))
        assert isinstance(functions, Functions)
        keys = _listed(functions.domain)
        options = [tables(functions.target, (*scope, key)) for key in keys]
        return [Table(functions, keys, row) for row in _all_choices(analysis.context, options)]

    return lambda environment: Range(points=tuple(tables(of(environment), environment + padding)))


theory.range_rules += [_among_subsets, _among_tables]
