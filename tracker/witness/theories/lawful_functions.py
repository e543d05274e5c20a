"""Structures that are one function on a finite type with some laws: subgroups, ideals, homomorphisms, graphs.

Chance seldom meets such laws, and the functions are too many to try. So the values are chosen one at a time,
and a law such as `a ∈ s → b ∈ s → a + b ∈ s` or `f (a + b) = f a + f b` fills in those that follow. The laws
are the structure's own fields, so no library's name is trusted, and a project's structures are covered too.
"""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Formula
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.syntax import known_type, subterms, variables
from tracker.witness.derived.evaluate.theory import KnownType, Primitive, Theory
from tracker.witness.derived.evaluate.truth import FALSE, TRUE
from tracker.witness.derived.evaluate.types import Range, Type
from tracker.witness.theories.partial_tables import PartialFunction, Searches, TableSearch

theory = Theory()


class LawfulFunctions(Type):
    """Where the function's domain or target is infinite, `structure` does all the work."""

    def __init__(self, context: Context, structure: Type, functions: Type, laws: Formula) -> None:
        super().__init__(context, structure.name)
        self.structure, self.functions, self.laws = structure, functions, laws

    @cached_property
    def _search(self) -> TableSearch | None:
        # They are kept with the compiled laws, since this object may last for one case only.
        searches = vars(self.laws.code)
        if "searches" not in searches:
            searches["searches"] = Searches(self.context, self.laws)
        return searches["searches"].of(self.functions, self.laws)  # type: ignore[no-any-return]

    def equal(self, a: Any, b: Any) -> int:
        return self.functions.equal(a, b)

    def show(self, value: Any) -> str:
        return self.structure.show(value)

    def elements(self) -> Sequence[Any] | None:
        return self._search.every_function() if self._search else self.structure.elements()

    def samples(self) -> Sequence[Any]:
        return self._search.some_functions() if self._search else self.structure.samples()

    def _draw(self, source: Source, span: Range, nesting: int) -> Any:
        return self._search.draw(source) if self._search else self.structure.draw(source, span, nesting)


def _has_truth(known: int) -> Primitive:
    def compute(predicate: Callable[[Any], int], x: Any) -> int:
        if isinstance(predicate, PartialFunction):
            return predicate.require(x, known)
        return predicate(x) if known == TRUE else TRUE - predicate(x)

    return Primitive("a truth that a law requires", compute, is_pure=True)


def _has_value(of: Type, function: Callable[[Any], Any], x: Any, value: Any) -> int:
    if isinstance(function, PartialFunction) and function.takes_last_argument:
        return function.require(x, value)
    return of.equal(function(x), value)


_HOLDS, _FAILS = _has_truth(TRUE), _has_truth(FALSE)
_HAS_VALUE = Primitive("a value that a law requires", _has_value, is_pure=True)
# A function whose body is a primitive is compiled to a `Formula`, which shows what the laws depend on.
_LAWS = Primitive("the laws of a structure", lambda known: known, is_pure=True)
_LAWFUL = KnownType("", "", LawfulFunctions)


def _filling_in(law: Term) -> Term:
    """The same proposition, which also fills in a value wherever its conditions are certainly met."""
    match law:
        case ("all", of, body):
            return "all", of, _filling_in(body)
        case ("and", left, right):
            return "and", _filling_in(left), _filling_in(right)
        case ("implies", condition, body):
            return "if", condition, _filling_in(body), ("true",)
        case ("apply", predicate, x):
            return "primitive", _HOLDS, predicate, x
        case ("not", ("apply", predicate, x)):
            return "primitive", _FAILS, predicate, x
        case ("equal", of, ("apply", function, x), value):
            return "primitive", _HAS_VALUE, of, function, x, value
    return law


def _as_declared(of: Term) -> Term:
    """A structure needs no search of those that it extends, which would only make its term longer."""
    match of:
        case ("type", known, structure, *_) if known is _LAWFUL:
            return structure
        case ("inductive", name, "wrapper", ((constructor, (("value", inner), *proofs)),)):
            return "inductive", name, "wrapper", ((constructor, (("value", _as_declared(inner)), *proofs)),)
    return of


def _function_and_laws(of: Term) -> tuple[Term, list[Term]] | None:
    """With the laws of the structures that it extends. In all of them the function has the same slot."""
    match of:
        case ("inductive", _, "wrapper", ((_, (("value", inner), *proofs)),)):
            found = _function_and_laws(inner)
            return found and (found[0], [*found[1], *(law for _, law in proofs)])
    return (of, []) if (known := known_type(of)) and known.is_function else None


def _searched(term: Term) -> Term | None:
    found = term[:1] == ("inductive",) and _function_and_laws(term := _as_declared(term))
    if not (found and found[1]):
        return None
    functions, laws = found
    joined: Term = ("true",)
    for law in reversed(laws):
        joined = "and", _filling_in(law), joined
    # A search is used again where the variables of its laws are the same, so they must fix the type as well.
    is_fixed_by_laws = variables(functions, math.inf) <= variables(joined, math.inf)  # type: ignore[arg-type]
    if not is_fixed_by_laws or any(part[0] == "enclosing" for part in subterms(term)):
        return None
    return "type", _LAWFUL, term, functions, ("lambda", ("primitive", _LAWS, joined))


theory.rewrites.append(_searched)
