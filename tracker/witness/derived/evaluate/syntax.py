"""What can be read off a lowered term without evaluating it."""

from collections.abc import Iterator

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.primitives import PRIMITIVES

NUMBER_TYPES = ("Nat", "Int", "Rat", "Real")


def simplified(term: Term) -> Term:
    """As nested tuples, with one spelling for each operation on integers."""
    if not isinstance(term, list):
        return term
    match term := tuple(map(simplified, term)):
        case ("number", str(digits)):
            return "number", int(digits, 16)
        case ("construct", "Nat", 0):
            return "number", 0
        case ("construct", "Nat", 1, n):
            return "primitive", "Nat.add", n, ("number", 1)
        case ("construct", "Int", 0, n):
            return "primitive", "Int.ofNat", n
        case (
            "primitive",
            "Nat.mod" | "Int.emod",
            ("primitive", "Nat.pow" | "Int.pow", base, power),
            modulus,
        ):
            return "primitive", "power mod", base, power, modulus
        case ("all" | "exists" as quantifier, ("subtype", base, condition), body):
            return quantifier, base, ("implies" if quantifier == "all" else "and", condition, body)
    return term


def subterms(term: Term) -> Iterator[Term]:
    pending = [term]
    while pending:
        if (term := pending.pop()) and isinstance(term[0], str):
            yield term
        pending += [it for it in reversed(term) if isinstance(it, tuple)]


def variables(term: Term, depth: int) -> set[int]:
    """Those that are free in a term whose environment has `depth` entries."""
    return {it[1] for it in subterms(term) if it[0] == "variable" and it[1] < depth}


def role(term: Term) -> str:
    return PRIMITIVES[term[1]].role if term[0] == "primitive" else ""


def type_name(term: Term) -> str:
    return str(term[1]) if term[0] == "type" else ""


def comparison(term: Term) -> tuple[str, Term, Term] | None:
    """The relation and the sides, where the term compares two numbers."""
    if term[0] == "equal" and type_name(term[1]) in (*NUMBER_TYPES, "NNReal", "PNat"):
        return "=", term[2], term[3]
    if (name := role(term)) in ("le", "lt"):
        return "≤" if name == "le" else "<", term[2], term[3]
    return None


def is_affine(term: Term, slot: int, depth: int) -> bool:
    """Whether it is `a * x + b` in that variable, with no later variable in `a` or `b`."""

    def is_fixed(part: Term) -> bool:
        return all(it < slot for it in variables(part, depth))

    def affine(part: Term) -> bool:
        if part == ("variable", slot) or is_fixed(part):
            return True
        match role(part):
            case "add" | "sub" | "neg" | "cast":
                return all(map(affine, part[2:]))
            case "mul":
                return all(map(affine, part[2:])) and any(map(is_fixed, part[2:]))
            case "div":
                return affine(part[2]) and is_fixed(part[3])
        return False

    return affine(term)


def spine(term: Term) -> tuple[Term, list[Term]]:
    """The function of an application, and its arguments."""
    arguments: list[Term] = []
    while term[0] == "apply":
        term, arguments = term[1], [term[2], *arguments]
    return term, arguments


def literals(term: Term) -> list[int]:
    return [it[1] for it in subterms(term) if it[0] == "number"]
