"""What can be read off a resolved term without evaluating it."""

import math
from collections.abc import Iterator, Sequence

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.theory import KnownType, NumberLine, Primitive


def subterms(term: Term) -> Iterator[Term]:
    pending = [term]
    while pending:
        if (term := pending.pop()) and isinstance(term[0], str):
            yield term
        pending += [it for it in reversed(term) if isinstance(it, tuple)]


def cost(term: Term) -> int:
    """The fuel for going through it once."""
    return sum(1 for _ in subterms(term)) // 8


def variables(term: Term, depth: int) -> set[int]:
    """Those that are free in a term whose environment has `depth` entries."""
    return {it[1] for it in subterms(term) if it[0] == "variable" and it[1] < depth}


def instantiated(term: Term, start: int, values: Sequence[Term], depth: int) -> Term:
    """With values for the variables from `start` on, and moved to an environment of `depth` entries.

    The values must use no variable of their own binders, so that they mean the same at any depth.
    """
    match term:
        case ("variable", int(slot)) if slot >= start:
            later = slot - start - len(values)
            return values[later] if later < 0 else ("variable", depth + later)
        case tuple():
            match term := tuple(instantiated(it, start, values, depth) for it in term):
                case ("field", "tagged", index, ("construct", "tagged", _, *fields)):
                    return fields[index]
    return term


def replaced(term: Term, old: Term, new: Term) -> Term:
    if term == old:
        return new
    return tuple(replaced(part, old, new) for part in term) if isinstance(term, tuple) else term


def primitives(term: Term) -> Iterator[Primitive]:
    return (part[1] for part in subterms(term) if part[0] == "primitive")


def role(term: Term) -> str:
    return term[1].role if term[0] == "primitive" else ""


def known_type(of: Term) -> KnownType | None:
    return of[1] if of[0] == "type" else None


def is_plain_function(of: Term) -> bool:
    """As opposed to a set, a matrix or the like, which are held as functions too."""
    return bool((known := known_type(of)) and known.name == "Function")


def number_line(of: Term) -> NumberLine | None:
    return known.line if (known := known_type(of)) else None


def is_whole(of: Term) -> bool:
    return bool((line := number_line(of)) and line.is_whole)


def is_counting(of: Term) -> bool:
    return bool((line := number_line(of)) and line.is_counting)


def comparison(term: Term) -> tuple[str, Term, Term] | None:
    """The relation and the sides, where the term compares two numbers."""
    if term[0] == "equal" and (known := known_type(term[1])) and len(known.coordinates) == 1:
        return "=", term[2], term[3]
    if (name := role(term)) in ("le", "lt"):
        return "≤" if name == "le" else "<", term[2], term[3]
    return None


def degree(term: Term, slot: int, depth: int) -> float:
    """At least its degree in that variable. Infinite if it is no polynomial, or has a later variable."""
    if term == ("variable", slot):
        return 1
    if all(it < slot for it in variables(term, depth)):
        return 0
    parts = (degree(it, slot, depth) for it in term[2:])
    match role(term):
        case "add" | "sub" | "neg" | "cast":
            return max(parts)
        case "mul":
            return sum(parts)
        case "div":
            top, bottom = parts
            return math.inf if bottom else top
        case "pow" if term[3][0] == "number" and 0 < term[3][1] < 100:
            return next(parts) * int(term[3][1])
    return math.inf


def is_affine(term: Term, slot: int, depth: int) -> bool:
    return degree(term, slot, depth) <= 1


def spine(term: Term) -> tuple[Term, list[Term]]:
    """The function of an application, and its arguments."""
    arguments: list[Term] = []
    while term[0] == "apply":
        term, arguments = term[1], [term[2], *arguments]
    return term, arguments


def literals(term: Term) -> list[int]:
    return [it[1] for it in subterms(term) if it[0] == "number"]
