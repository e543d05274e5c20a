"""Finitely many values that stand for all, where a quantifier speaks only of order and of drawn tables.

A table is constant away from its keys. So `∀ n ≥ 1, 0 < a n` or `Monotone a` can change its truth only near
a key or a bound, and such a premise can be certain. So can one that only compares `f x` with `f y`,
where `f` is a line, and one whose variable is only ever passed to a constant function.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cmp_to_key
from itertools import pairwise
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Code, Context, Environment
from tracker.witness.derived.evaluate.functions import Formula, Table
from tracker.witness.derived.evaluate.syntax import (
    comparison,
    known_type,
    number_line,
    role,
    spine,
    subterms,
    variables,
)
from tracker.witness.derived.evaluate.theory import NumberLine, Primitive
from tracker.witness.numbers.balls import HALF, ONE, ZERO

Representatives = Callable[[Environment], Sequence[Any] | None]

_SOME_ORDER = Primitive("some order", NotImplemented, "le")  # it is looked at, and never computed


def representatives(
    body: Term, slot: int, of: Term, compile_term: Callable[[Term, int], Code], context: Context
) -> Representatives | None:
    """For the variable at `slot`, which is of that type."""
    if not (line := number_line(of)):
        return None
    atoms, moving = [(*_unpaired(atom, slot), depth) for atom, depth in _atoms(body, slot + 1)], {slot}
    for _ in atoms:  # an inner variable that is compared with a moving one is held to the same rules
        for atom, *_ in atoms:
            if len(pair := _compared_variables(atom, slot)) == 2 and pair & moving:
                moving |= pair
    functions, paired, constant, bounds = set[int](), set[int](), set[tuple[int, int]](), list[Code]()
    for atom, function, depth in atoms:
        paired.update(function if variables(atom, depth) & moving else ())
        if atom[0] == "bound" and depth in moving and known_type(atom[1]) is not known_type(of):
            return None  # another variable has the same slot
        if not variables(atom, depth) & moving or len(_compared_variables(atom, slot)) == 2:
            continue
        if bound := _bound(atom, slot, depth):
            code, padding = compile_term(bound, depth), (None,) * (depth - slot)
            bounds.append(lambda it, code=code, padding=padding: code(it + padding))  # type: ignore[misc]
            continue
        applied = _applied(atom, slot, moving, line)
        if len(applied) == sum(it[0] == "variable" and it[1] in moving for it in subterms(atom)):
            functions.update(applied)
        elif (receivers := _receivers(atom, slot, moving)) is None:
            return None
        else:
            constant.update(receivers)
    if not (functions or paired or constant):
        return None

    def find(environment: Environment) -> Sequence[Any] | None:
        tables = [*functions, *(it for it in paired if not _is_line(environment[it]))]
        if any(type(environment[it]) is not Table for it in tables):
            return None
        if not all(_is_constant(environment[at], arity) for at, arity in constant):
            return None
        marks = [key for it in tables for key in environment[it].keys]
        return _around(context, [*marks, *(bound(environment) for bound in bounds)], line, len(moving) - 1)

    return find


def _atoms(term: Term, depth: int) -> Iterator[tuple[Term, int]]:
    """What is under the connectives, and the type of each quantifier, with the depth of the environment."""
    if term[0] in ("not", "and", "or", "implies", "iff"):
        for part in term[1:]:
            yield from _atoms(part, depth)
    elif term[0] in ("all", "exists"):
        yield ("bound", term[1]), depth
        yield from _atoms(term[2], depth + 1)
    else:
        yield term, depth


def _unpaired(atom: Term, slot: int) -> tuple[Term, list[int]]:
    """`f x < f y` counts as a comparison of `x` with `y`. It comes with `f`."""
    match comparison(atom):
        case (
            _,
            ("apply", ("variable", f), ("variable", _) as x),
            ("apply", ("variable", g), ("variable", _) as y),
        ):
            if f == g < slot:
                return ("primitive", _SOME_ORDER, x, y), [f]
    return atom, []


def _compared_variables(atom: Term, slot: int) -> set[int]:
    sides = (comparison(atom) or ("",))[1:]
    return {it[1] for it in sides if it[0] == "variable" and it[1] >= slot}


def _bound(atom: Term, slot: int, depth: int) -> Term | None:
    """What a variable is compared with, if that has a value before any of them."""
    sides = (comparison(atom) or ("",))[1:]
    fixed = [it for it in sides if all(at < slot for at in variables(it, depth))]
    return fixed[0] if fixed and _compared_variables(atom, slot) else None


def _applied(atom: Term, slot: int, moving: set[int], line: NumberLine) -> list[int]:
    """The function of each `f x`, and of each `a (n + 1)` on ℕ."""
    found = []
    for term in subterms(atom):
        if term[0] == "apply" and term[1][0] == "variable" and term[1][1] < slot:
            is_shifted = line.is_counting and role(term[2]) == "add" and term[2][3][0] == "number"
            index = term[2][2] if is_shifted else term[2]
            found += [term[1][1]] * (index[0] == "variable" and index[1] in moving)
    return found


def _receivers(term: Term, slot: int, moving: set[int]) -> set[tuple[int, int]] | None:
    """If the moving variables occur only in arguments of earlier functions: those, with their arities."""
    if not any(it[0] == "variable" and it[1] in moving for it in subterms(term)):
        return set()
    head, arguments = spine(term)
    if head[0] == "variable":
        return {(head[1], len(arguments))} if head[1] < slot else None
    found = [_receivers(it, slot, moving) for it in term if isinstance(it, tuple)]
    return None if None in found else set().union(*filter(None, found))


def _is_constant(function: Any, arity: int) -> bool:
    return not arity or (
        type(function) is Table and not function.keys and _is_constant(function.rest, arity - 1)
    )


def _is_line(function: Any) -> bool:
    return type(function) is Formula and function.degree <= 1


def _around(context: Context, marks: list[Any], line: NumberLine, inner: int) -> Sequence[Any] | None:
    """On integers, `inner` nested quantifiers can count up to `2 ^ inner` steps from a mark."""
    if line.is_whole:
        low = min(marks, default=0) - 2**inner if line.has_negatives else 0
        high = max(marks, default=0) + 2**inner
        return range(low, high + 1) if high - low < context.fuel // 6 else None
    marks = sorted(marks or [ZERO], key=cmp_to_key(context.compare))
    between = [context.mul(HALF, context.add(*pair)) for pair in pairwise(marks)]
    return [*marks, *between, context.sub(marks[0], ONE), context.add(marks[-1], ONE)]
