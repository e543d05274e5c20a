"""`∑'`, `HasSum` and `Summable`.

A sum is certain where it has finitely many terms, is geometric, or diverges like a power.
Any other is estimated.
"""

from contextlib import suppress
from functools import partial, reduce
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.functions import Formula, Function, Table
from tracker.witness.derived.evaluate.ranges import Finder, RangeAnalysis, single
from tracker.witness.derived.evaluate.structures import Subtype
from tracker.witness.derived.evaluate.syntax import is_affine, role, variables
from tracker.witness.derived.evaluate.theory import Primitive, Theory, typed_keys
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, UNKNOWN, UNLIKELY, decide, every, truth
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.numbers.balls import ONE, ZERO, unknown
from tracker.witness.numbers.meter import NO_VALUE, HalfTheFuel, NoValue, OutOfFuel
from tracker.witness.theories import estimates
from tracker.witness.theories.filters import Far, parts
from tracker.witness.theories.integers import Integers
from tracker.witness.theories.integrals import is_small_enough
from tracker.witness.theories.reals import Reals
from tracker.witness.theories.rings import Ring

_FIELDS = ("Real", "Complex")
_INDICES = ("Nat", "Int", "PNat", "Fin", "Subtype", "_")

theory = Theory(
    shapes={
        # Up to Lean 4.23, Mathlib's sums take no summation filter.
        "Type Type Function → _": "tsum",
        "Type Type Function → Prop": "Summable",
        "Type Type Function _ → Prop": "HasSum",
        "Type → SummationFilter": "SummationFilter.unconditional",
        "Type Type Function SummationFilter → _": "tsum",
        "Type Type Function SummationFilter → Prop": "Summable",
        "Type Type Function _ SummationFilter → Prop": "HasSum",
    },
    sealed=["SummationFilter"],
    unreachable=["tsum", "tprod", "Summable", "HasSum"],
)


def _is_geometric(term: Term, slot: int) -> bool:
    """As a sequence in that variable. So is the quotient of two, even with Lean's `x / 0`."""
    if slot not in variables(term, slot + 1):
        return True
    if role(term) in ("mul", "div", "neg") and term[1].key.endswith(" Real") and "SMul" not in term[1].key:
        return all(_is_geometric(it, slot) for it in term[2:])
    if role(term) != "pow" or " Real Nat" not in term[1].key:
        return False
    base, exponent = term[2:]
    if slot not in variables(exponent, slot + 1):
        return _is_geometric(base, slot)
    return slot not in variables(base, slot + 1) and is_affine(exponent, slot, slot + 1)


def _converges(index: Type, function: Function) -> int:
    """Over ℕ or ℤ, by how fast the terms fall."""
    context = index.context
    if index.name not in ("Nat", "Int"):
        return UNKNOWN
    with HalfTheFuel(context), suppress(*NO_VALUE, OutOfFuel):
        ends = [Far(it, is_whole=True) for it in ((1,) if index.name == "Nat" else (1, -1))]
        ways = (way for end in ends for way in end.approaches(context, function))
        return every(
            is_small_enough(side, it, is_far=True) for side, (term,) in ways if side for it in parts(term)
        )
    return UNKNOWN


def _closed_form(field: Ring, index: Type, function: Function) -> Any:
    """None if there certainly is no sum."""
    context = field.context
    if (every_index := index.elements()) is not None:
        context.spend(len(every_index))
        return reduce(field.add, map(function, every_index), field.cast(0))
    if (
        index.name == "Nat"
        and type(function) is Formula
        and _is_geometric(function.body, len(function.environment))
        and isinstance(field, Reals)
    ):
        if not context.sign(first := function(0)):
            return ZERO
        ratio = context.div(function(1), first)
        return (
            context.div(first, context.sub(ONE, ratio))
            if context.is_below(context.absolute(ratio), 1)
            else None
        )
    if not decide(_converges(index, function)):
        return None
    if type(function) is Table:
        return reduce(field.add, function.values, field.cast(0))
    raise NoValue


def _terms(index: Type, function: Function, n: int) -> list[Any]:
    """Those at distance `n` from the start."""
    if isinstance(index, Subtype):
        return [function(at) for at in _terms(index.base, lambda at: at, n) if decide(index.holds(at))]
    if not isinstance(index, Integers):
        raise index.context.blocked("tsum")
    return [function(at) for at in (n, -n - 1) if index.low <= at <= index.high]


def _sum(field: Ring, index: Type, function: Function) -> Any:
    """None if there seems to be none."""
    with suppress(NoValue):
        return _closed_form(field, index, function)
    if field.context.variables or index.elements() is not None:
        raise NoValue
    if (found := estimates.series(field.context, partial(_terms, index, function))) is None:
        return None
    real, imaginary = (ZERO if part.is_zero() else unknown(part) for part in (found.real, found.imag))
    return real if isinstance(field, Reals) else (0, real, imaginary)


def _sum_or_zero(field: Ring, index: Type, function: Function, *_: object) -> Any:
    found = _sum(field, index, function)
    return field.cast(0) if found is None else found


def _has_sum(field: Ring, index: Type, function: Function, total: Any, *_: object) -> int:
    found = _sum(field, index, function)
    return (UNLIKELY if field.context.estimated else FALSE) if found is None else field.equal(found, total)


def _is_summable(field: Ring, index: Type, function: Function, *_: object) -> int:
    if (known := _converges(index, function)) in (TRUE, FALSE):
        return known
    return truth(_sum(field, index, function) is not None)


# No other summation filter is supported, so these can ignore that argument where Mathlib has it.
theory.define_pure("SummationFilter.unconditional", tuple)
theory.define_pure(typed_keys("tsum", _FIELDS, _INDICES), _sum_or_zero, given="types")
theory.define_pure(typed_keys("HasSum", _FIELDS, _INDICES), _has_sum, "has sum", given="types")
theory.define_pure(typed_keys("Summable", _FIELDS, _INDICES), _is_summable, given="types")


_SUM = Primitive("a sum", _sum_or_zero, is_pure=True)


def _at_the_sum(analysis: RangeAnalysis, atom: Term, holds: bool, depth: int) -> Finder | None:
    """From the claim that the variable is an infinite sum."""
    match atom:
        case ("primitive", Primitive(role="has sum"), field, index, terms, analysis.variable, *_) if holds:
            only = analysis.fixed(("primitive", _SUM, field, index, terms), depth)
            return single(only) if only else None
    return None


theory.range_rules.append(_at_the_sum)
