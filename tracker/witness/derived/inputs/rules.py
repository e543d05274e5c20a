"""Functions that premises define: `∀ x, f x = e`, `f 0 = 1`, `∀ n ≥ 2, a n = a (n - 1) + a (n - 2)`."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Any

from flint import fmpq

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.ranges import Environment, as_member, line
from tracker.witness.derived.evaluate.syntax import (
    NUMBER_TYPES,
    comparison,
    cost,
    is_affine,
    role,
    spine,
    type_name,
    variables,
)
from tracker.witness.derived.evaluate.truth import decide, every
from tracker.witness.derived.evaluate.types import Functions, Type
from tracker.witness.derived.inputs.conditions import Condition
from tracker.witness.numbers import balls
from tracker.witness.numbers.meter import NoValue, spend

Line = tuple[Fraction, Fraction]  # the slope and the offset of `a * n + b`


@dataclass(eq=False)
class InputRule:
    condition: Condition
    function: int  # its slot
    patterns: list[Term]  # its arguments
    unknowns: list[int | None]  # for each of them, the bound variable that it determines
    value: Term

    @property
    def is_general(self) -> bool:
        """As opposed to one value, such as `f 0 = 1`."""
        return bool(self.condition.bound)

    @property
    def is_total(self) -> bool:
        is_plain = all(
            it == ("variable", slot) for it, slot in zip(self.patterns, self.unknowns, strict=True)
        )
        return is_plain and not any(self.condition.guards)

    @property
    def terms(self) -> list[Term]:
        """All that applying it evaluates."""
        return [*self.patterns, *(guard for guard, _ in self.condition.guards), self.value]


def read_rules(condition: Condition) -> Iterator[InputRule]:
    """The ways to read the condition as a rule, the likelier first."""
    if condition.core[0] not in ("equal", "iff"):
        return
    left, right = condition.core[-2:]
    for side, value in ((left, right), (right, left)):
        head, patterns = spine(side)
        if not (patterns and head[0] == "variable" and head[1] < condition.start):
            continue
        mentioned = [variables(it, condition.depth) for it in patterns]
        bound = [[slot for slot in some if slot >= condition.start] for some in mentioned]
        is_linear = sorted(it for some in bound for it in some) == list(
            range(condition.start, condition.depth)
        )
        if is_linear and all(
            len(some) < 2 and head[1] not in own for some, own in zip(bound, mentioned, strict=True)
        ):
            rule = InputRule(
                condition, head[1], patterns, [some[0] if some else None for some in bound], value
            )
            if all(_is_invertible(rule, *it) for it in zip(patterns, rule.unknowns, strict=True)):
                yield rule


def _is_invertible(rule: InputRule, pattern: Term, slot: int | None) -> bool:
    if slot is None or pattern == ("variable", slot):
        return True
    of = type_name(rule.condition.bound[slot - rule.condition.start])
    return of in NUMBER_TYPES and is_affine(pattern, slot, rule.condition.depth)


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
    if (of := type_name(condition.bound[slot - condition.start])) not in NUMBER_TYPES:
        return None
    code = compiler.compile(pattern, condition.depth)
    found = line(lambda x: balls.as_real(code((x,) * condition.depth)), of)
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
    lines = [_pattern_line(it, 0, compiler) for it in (first, second)]
    if not (lines[0] and lines[1]) or {
        type_name(it) for rule in (first, second) for it in rule.condition.bound
    } - {"Nat", "Int"}:
        return False
    return lines[0][0] == lines[1][0] and ((lines[0][1] - lines[1][1]) / lines[0][0]).denominator > 1


def _contradict(first: Term, second: Term) -> bool:
    a, b = comparison(first), comparison(second)
    if a and b:
        return a[0] == "<" and (a[1:] == b[:0:-1] or (b[0] == "=" and a[1:] == b[1:]))
    parities = first[0] == second[0] == "primitive" and (first[1][:4], second[1][:4]) == ("Even", "Odd ")
    return bool(second == ("not", first) or (parities and first[2:] == second[2:]))


def _descends(rule: InputRule, cycle: Collection[int], compiler: Compiler) -> bool:
    """By its first argument, which must be a natural number."""
    condition, slot = rule.condition, rule.unknowns[0]
    if not any(variables(it, condition.start) & set(cycle) for it in rule.terms):
        return True
    own = _upper_line(rule.patterns[0], {slot: (Fraction(1), Fraction(0))}, 0) if slot is not None else None
    if slot is None or type_name(condition.bound[slot - condition.start]) != "Nat":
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
            case ("call", number, span, ("lambda", body)) if depth and _is_sum(compiler, number):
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


def _is_sum(compiler: Compiler, number: int) -> bool:
    definition = compiler.definitions[number]
    return definition.library and definition.name in ("Finset.sum", "Finset.prod")


def _least(guard: Term, slot: int) -> int:
    match guard:
        case ("primitive", "Nat.le" | "Nat.lt" as relation, ("number", bound), ("variable", at)) if (
            at == slot
        ):
            return int(bound + (relation == "Nat.lt"))
        case ("not", ("equal", _, ("variable", at), ("number", 0))) if at == slot:
            return 1
        case ("and", left, right):
            return max(_least(left, slot), _least(right, slot))
    return 0


def _upper_line(term: Term, known: dict[int, Line], least: int) -> Line | None:
    """A rising line that, cut off at 0, is at least the natural number for every `n ≥ least`."""

    def raised(part: Term) -> Line | None:
        """One that needs no cutting off."""
        found = _upper_line(part, known, least)
        return found and (found[0], max(found[1], -found[0] * least))

    match term:
        case ("number", value):
            return Fraction(0), Fraction(value)
        case ("variable", slot):
            return known.get(slot)
        case ("primitive", "Nat.add", left, right):
            a, b = raised(left), raised(right)
            return a and b and (a[0] + b[0], a[1] + b[1])
        case ("primitive", "Nat.sub", left, right):
            a = _upper_line(left, known, least)
            return a and (a[0], a[1] - (right[1] if right[0] == "number" else 0))
        case ("primitive", "Nat.mul", ("number", factor), part) | (
            "primitive",
            "Nat.mul",
            part,
            ("number", factor),
        ):
            a = _upper_line(part, known, least)
            return a and (a[0] * factor, a[1] * factor)
        case ("primitive", "Nat.div", part, ("number", divisor)) if divisor:
            a = _upper_line(part, known, least)
            return a and (a[0] / divisor, a[1] / divisor)
    return None


class CompiledRule:
    def __init__(self, rule: InputRule, compiler: Compiler) -> None:
        condition = rule.condition
        self.rule, self.bound = rule, [type_name(it) for it in condition.bound]
        self.patterns = [compiler.compile(it, condition.depth) for it in rule.patterns]
        self.guards = [(compiler.compile(guard, depth), depth) for guard, depth in condition.guards]
        self.value = compiler.compile(rule.value, condition.depth)
        self.cost = 1 + sum(map(cost, rule.terms))

    def match(
        self, inputs: Environment, arguments: tuple[Any, ...], domains: list[Type]
    ) -> Environment | None:
        """The environment in which it speaks of these arguments."""
        spend(self.cost)
        found: list[Any] = [None] * len(self.bound)
        for at, (slot, argument) in enumerate(zip(self.rule.unknowns, arguments, strict=True)):
            if slot is None:
                if not decide(domains[at].equal(self.patterns[at]((*inputs, *found)), argument)):
                    return None
            elif self.rule.patterns[at][0] == "variable":
                found[slot - len(inputs)] = argument
            elif solved := self._invert(at, inputs, self.bound[slot - len(inputs)], argument):
                found[slot - len(inputs)] = solved[0]
            else:
                return None
        environment = (*inputs, *found)
        return (
            environment if decide(every(guard(environment[:depth]) for guard, depth in self.guards)) else None
        )

    def _invert(self, position: int, inputs: Environment, of: str, argument: Any) -> tuple[Any, ...]:
        spend(15)
        slope, offset = line(
            lambda x: balls.as_real(self.patterns[position](inputs + (x,) * len(self.bound))), of
        )
        if not balls.sign(slope):
            raise NoValue
        return as_member(balls.div(balls.sub(balls.as_real(argument), offset), slope), of)


class Defined:
    """The function of some rules, the general ones first. Where none applies it is `otherwise`."""

    def __init__(self, rules: list[CompiledRule], of: Type, inputs: list[Any], otherwise: Any) -> None:
        self.rules, self.inputs, self.otherwise = rules, inputs, otherwise
        self.domains: list[Type] = []
        for _ in rules[0].patterns:
            if not isinstance(of, Functions):
                raise NoValue
            self.domains.append(of.domain)
            of = of.target
        self.target = of
        self.values: dict[tuple[Any, ...], Any] = {}
        self.free: list[tuple[Any, ...]] = []  # the arguments at which no rule applied

    def function(self, earlier: tuple[Any, ...] = ()) -> Callable[[Any], Any]:
        if len(earlier) + 1 < len(self.domains):
            return lambda x: self.function((*earlier, x))
        return lambda x: self.at((*earlier, x))

    def at(self, arguments: tuple[Any, ...]) -> Any:
        spend(2)
        if arguments in self.values:
            if (value := self.values[arguments]) is None:  # it depends on itself
                raise NoValue
            return value
        self.values[arguments] = None
        try:
            value = self.values[arguments] = self._compute(arguments)
        except BaseException:
            del self.values[arguments]
            raise
        return value

    def _compute(self, arguments: tuple[Any, ...]) -> Any:
        spend(8)
        inputs = tuple(self.inputs)
        for rule in self.rules:
            if (environment := rule.match(inputs, arguments, self.domains)) is not None:
                return rule.value(environment)
        self.free.append(arguments)
        value = self.otherwise
        for argument in arguments:
            value = value(argument)
        return value
