"""Whether the premises that define a function can all hold, at every argument."""

from collections.abc import Collection
from fractions import Fraction
from itertools import combinations

from flint import fmpq

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.ranges import slope_and_offset
from tracker.witness.derived.evaluate.syntax import (
    comparison,
    is_counting,
    is_whole,
    number_line,
    role,
    spine,
    variables,
)
from tracker.witness.derived.evaluate.theory import Primitive
from tracker.witness.derived.inputs.rules import InputRule
from tracker.witness.numbers.balls import as_real

Line = tuple[Fraction, Fraction]  # the slope and the offset of `a * n + b`


def always_hold(rules: list[InputRule], cycle: Collection[int], compiler: Compiler) -> bool:
    """Whether some function meets these general rules at every argument, not only at those that were tried.

    They must assign each argument at most once, and call the functions of their `cycle` only further down.
    """
    if not all(_are_apart(*pair, compiler) for pair in combinations(rules, 2)):
        return False
    return all(_has_slopes(rule, compiler) and _descends(rule, cycle, compiler) for rule in rules)


def _has_slopes(rule: InputRule, compiler: Compiler) -> bool:
    """`f (c * x) = x` assigns one argument many times if `c` is 0."""
    return all(
        slot is None or pattern == ("variable", slot) or _pattern_line(rule, at, compiler)
        for at, (pattern, slot) in enumerate(zip(rule.patterns, rule.unknowns, strict=True))
    )


def _pattern_line(rule: InputRule, position: int, compiler: Compiler) -> Line | None:
    """If it has a slope, and only literals."""
    condition, pattern, slot = rule.condition, rule.patterns[position], rule.unknowns[position]
    if slot is None or variables(pattern, condition.depth) != {slot}:
        return None
    if not (line := number_line(condition.type_of(slot))):
        return None
    code = compiler.compile(pattern, condition.depth)
    found = slope_and_offset(compiler.context, lambda x: as_real(code((x,) * condition.depth)), line)
    if not (all(type(it) is fmpq for it in found) and found[0]):
        return None
    slope, offset = (Fraction(int(it.p), int(it.q)) for it in found)
    return slope, offset


def _are_apart(first: InputRule, second: InputRule, compiler: Compiler) -> bool:
    """Like `f (2 * n)` and `f (2 * n + 1)`, or like the guards `x < 0` and `x ≥ 0`."""
    if first.patterns == second.patterns and first.condition.bound == second.condition.bound:
        guards = [
            [guard for guard, depth in it.condition.guards if depth == it.condition.depth]
            for it in (first, second)
        ]
        return any(_contradict(a, b) or _contradict(b, a) for a in guards[0] for b in guards[1])
    if _starts_after(first, second, compiler) or _starts_after(second, first, compiler):
        return True
    lines = [_pattern_line(it, 0, compiler) for it in (first, second)]
    if not (lines[0] and lines[1] and all(map(is_whole, (*first.condition.bound, *second.condition.bound)))):
        return False
    return lines[0][0] == lines[1][0] and ((lines[0][1] - lines[1][1]) / lines[0][0]).denominator > 1


def _starts_after(step: InputRule, base: InputRule, compiler: Compiler) -> bool:
    """Like `u (n + 1) x` after `u 0 x`."""
    slot, line = step.unknowns[0], _pattern_line(step, 0, compiler)
    if (
        slot is None
        or not line
        or base.patterns[0][0] != "number"
        or not is_counting(step.condition.type_of(slot))
    ):
        return False
    least = max((_least(guard, slot) for guard, _ in step.condition.guards), default=0)
    is_natural = line == _upper_line(step.patterns[0], {slot: (Fraction(1), Fraction(0))}, 0)
    return is_natural and line[0] * least + line[1] > base.patterns[0][1]


def _contradict(first: Term, second: Term) -> bool:
    a, b = comparison(first), comparison(second)
    if a and b:
        return a[0] == "<" and (a[1:] == b[:0:-1] or (b[0] == "=" and a[1:] == b[1:]))
    parities = (role(first), role(second)) == ("even", "odd")
    return bool(second == ("not", first) or (parities and first[2:] == second[2:]))


def _descends(rule: InputRule, cycle: Collection[int], compiler: Compiler) -> bool:
    """By its first argument, which must be a natural number."""
    condition, slot = rule.condition, rule.unknowns[0]
    if not any(variables(it, condition.start) & set(cycle) for it in rule.terms):
        return True
    own = _upper_line(rule.patterns[0], {slot: (Fraction(1), Fraction(0))}, 0) if slot is not None else None
    if slot is None or not is_counting(condition.type_of(slot)):
        return False
    if not own or own != _pattern_line(rule, 0, compiler):
        return False
    least = max((_least(guard, slot) for guard, _ in condition.guards), default=0)

    def is_lower(argument: Term, known: dict[int, Line]) -> bool:
        upper = _upper_line(argument, known, least)
        return bool(
            upper
            and upper[0] <= own[0]
            and max(upper[0] * least + upper[1], Fraction(0)) < own[0] * least + own[1]
        )

    def calls_lower(term: Term, known: dict[int, Line], depth: int | None) -> bool:
        """`depth` is unknown under a binder other than that of a sum."""
        head, arguments = spine(term) if term and term[0] == "apply" else (term, [])
        if head[:1] == ("variable",) and head[1] in cycle:
            return (
                bool(arguments)
                and is_lower(arguments[0], known)
                and all(calls_lower(it, known, depth) for it in arguments)
            )
        match term:
            case ("call", number, span, ("lambda", body)) if depth and compiler.definitions.fold(number):
                top = _upper_line(span[-1], known, least) if role(span) in ("below", "up to") else None
                inner = known | {depth: (top[0], top[1] - (role(span) == "below"))} if top else known
                return calls_lower(span, known, depth) and calls_lower(body, inner, depth + 1)
        keeps_depth = term[:1] in (("primitive",), ("call",), ("apply",), ("if",))
        return all(
            calls_lower(it, known, depth if keeps_depth else None) for it in term if isinstance(it, tuple)
        )

    known = {slot: (Fraction(1), Fraction(0))}
    guards_descend = all(calls_lower(guard, known, None) for guard, _ in condition.guards)
    patterns_descend = not any(variables(it, condition.start) & set(cycle) for it in rule.patterns)
    return guards_descend and patterns_descend and calls_lower(rule.value, known, condition.depth)


def _least(guard: Term, slot: int) -> int:
    match guard:
        case ("primitive", Primitive(role="le" | "lt" as relation), ("number", bound), ("variable", at)) if (
            at == slot
        ):
            return int(bound + (relation == "lt"))
        case ("not", ("equal", _, ("variable", at), ("number", 0))) if at == slot:
            return 1
        case ("and", left, right):
            return max(_least(left, slot), _least(right, slot))
    return 0


def _upper_line(term: Term, known: dict[int, Line], least: int) -> Line | None:
    """A rising line that, cut off at 0, is at least the natural number for every `n ≥ least`.

    Literals and the known variables are natural numbers and no cast is followed, so no other type gets one.
    """

    def raised(part: Term) -> Line | None:
        """One that needs no cutting off."""
        found = _upper_line(part, known, least)
        return found and (found[0], max(found[1], -found[0] * least))

    match term:
        case ("number", value):
            return Fraction(0), Fraction(value)
        case ("variable", slot):
            return known.get(slot)
        case ("primitive", Primitive(role="add"), left, right):
            a, b = raised(left), raised(right)
            return a and b and (a[0] + b[0], a[1] + b[1])
        case ("primitive", Primitive(role="truncated sub"), left, right):
            a = _upper_line(left, known, least)
            return a and (a[0], a[1] - (right[1] if right[0] == "number" else 0))
        case ("primitive", Primitive(role="mul"), ("number", factor), part) | (
            "primitive",
            Primitive(role="mul"),
            part,
            ("number", factor),
        ):
            a = _upper_line(part, known, least)
            return a and (a[0] * factor, a[1] * factor)
        case ("primitive", Primitive(role="rounded div"), part, ("number", divisor)) if divisor:
            a = _upper_line(part, known, least)
            return a and (a[0] / divisor, a[1] / divisor)
    return None
