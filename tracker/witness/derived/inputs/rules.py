"""Functions that premises define: `∀ x, f x = e`, `f 0 = 1`, `∀ n ≥ 2, a n = a (n - 1) + a (n - 2)`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.context import Environment
from tracker.witness.derived.evaluate.functions import Functions
from tracker.witness.derived.evaluate.ranges import slope_and_offset
from tracker.witness.derived.evaluate.syntax import (
    cost,
    is_affine,
    number_line,
    spine,
    variables,
)
from tracker.witness.derived.evaluate.theory import NumberLine
from tracker.witness.derived.evaluate.truth import decide, every
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.derived.inputs.conditions import Condition
from tracker.witness.numbers.balls import as_real
from tracker.witness.numbers.meter import NoValue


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
    return bool(number_line(rule.condition.type_of(slot))) and is_affine(pattern, slot, rule.condition.depth)


class CompiledRule:
    def __init__(self, rule: InputRule, compiler: Compiler) -> None:
        condition = rule.condition
        self.rule, self.context = rule, compiler.context
        self.bound = [number_line(of) for of in condition.bound]
        self.patterns = [compiler.compile(it, condition.depth) for it in rule.patterns]
        self.guards = [(compiler.compile(guard, depth), depth) for guard, depth in condition.guards]
        self.value = compiler.compile(rule.value, condition.depth)
        self.cost = 1 + sum(map(cost, rule.terms))

    def match(
        self, inputs: Environment, arguments: tuple[Any, ...], domains: list[Type]
    ) -> Environment | None:
        """The environment in which it speaks of these arguments."""
        self.context.spend(self.cost)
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

    def _invert(
        self, position: int, inputs: Environment, line: NumberLine | None, argument: Any
    ) -> tuple[Any, ...]:
        assert line  # else the pattern would not have been taken as a rule
        context, pattern = self.context, self.patterns[position]
        context.spend(15)
        slope, offset = slope_and_offset(
            context, lambda x: as_real(pattern(inputs + (x,) * len(self.bound))), line
        )
        if not context.sign(slope):
            raise NoValue
        return line.members(context, context.div(context.sub(as_real(argument), offset), slope))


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
        self.target.context.spend(2)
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
        self.target.context.spend(8)
        inputs = tuple(self.inputs)
        for rule in self.rules:
            if (environment := rule.match(inputs, arguments, self.domains)) is not None:
                return rule.value(environment)
        self.free.append(arguments)
        value = self.otherwise
        for argument in arguments:
            value = value(argument)
        return value
