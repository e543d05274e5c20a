"""The inputs of a case as Lean terms. One that a premise defines is written in the words of that premise."""

import re
from contextlib import suppress
from itertools import chain, count
from typing import Any, NamedTuple

from tracker.witness.derived.clauses import Clause, read_clause
from tracker.witness.derived.evaluate.showing import ABOUT, argument
from tracker.witness.derived.evaluate.syntax import is_counting, variables
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.derived.inputs.conditions import Condition
from tracker.witness.derived.inputs.construction import Built
from tracker.witness.derived.inputs.rules import InputRule
from tracker.witness.derived.statement import Statement
from tracker.witness.numbers.meter import NO_VALUE, OutOfFuel

RECURSIVE = "let rec "  # how the text of a recursive function begins

_UNWRITTEN = f"{ABOUT}…"
_FUEL = 1_000_000  # for each input
_MAX_VALUES = 6  # of a function that is only described
_MAX_STEP = 9  # of a recurrence


class InputText(NamedTuple):
    text: str  # it has `≈` where it is no Lean term, and may mention the other inputs by name
    is_given_whole: bool  # it is the other side of an equation among the premises


def input_texts(statement: Statement, built: Built) -> list[InputText]:
    """By slot."""
    texts = []
    for slot, (of, value) in enumerate(zip(statement.types, built.values, strict=True)):
        statement.context.fuel, text = _FUEL, _UNWRITTEN
        with suppress(*NO_VALUE, OutOfFuel):
            known: Type = statement.compiler.compile(of, statement.size)(tuple(built.values))
            if slot in built.defined:
                text = _DefinedFunction(statement, built, slot, known).text()
            else:
                text = known.show(value)
        rules = statement.construction.rules.get(slot, ())
        is_given_whole = any(rule.is_total for rule in rules) and not text.startswith(RECURSIVE)
        if text == _UNWRITTEN and (definer := statement.construction.definers.get(slot)):
            clause = _clause(statement, slot, definer)
            text, is_given_whole = clause.value if clause else _described(statement, [definer]), True
        texts.append(InputText(text, is_given_whole))
    return texts


def _clause(statement: Statement, slot: int, condition: Condition) -> Clause | None:
    """Only where the condition is the whole of its premise, and has the form that the text shows."""
    if statement.premises[condition.premise] != condition.term:
        return None
    variant = statement.variant
    clause = read_clause(variant.premises[condition.premise].text, variant.inputs[slot].name)
    return clause if clause and len(clause.guards) == len(list(condition.guards)) else None


def _described(statement: Statement, conditions: list[Condition]) -> str:
    texts = dict.fromkeys(statement.variant.premises[it.premise].text for it in conditions)
    return f"{ABOUT}what {' and '.join(f'`{text}`' for text in texts)} define{'s' * (len(texts) == 1)}"


class _DefinedFunction:
    """The first rule that applies gives its value, as in `Defined`."""

    def __init__(self, statement: Statement, built: Built, slot: int, of: Type) -> None:
        self.statement, self.slot, self.of = statement, slot, of
        self.inputs, self.defined = tuple(built.values), built.defined[slot]
        self.rules = statement.construction.rules[slot]
        self.input = statement.variant.inputs[slot]

    def text(self) -> str:
        general = [rule for rule in self.rules if rule.is_general]
        clauses = [
            clause
            for rule in general
            if (clause := _clause(self.statement, self.slot, rule.condition))
            and len(clause.arguments) == len(rule.patterns)
        ]
        term = ""
        if len(clauses) == len(general):
            term = self._by_cases(general, clauses) or self._by_recurrence(general, clauses)
        return term if term and _UNWRITTEN not in term else self._by_table() or self._description()

    def _by_cases(self, rules: list[InputRule], clauses: list[Clause]) -> str:
        """Where each argument in a rule is a variable or a constant."""
        names = self._parameters(rules, clauses)
        cases = []
        for rule, clause in zip(rules, clauses, strict=True):
            places = list(zip(names, clause.arguments, rule.unknowns, strict=True))
            if any(unknown is not None and text != name for name, text, unknown in places):
                return ""
            fixed = [f"{name} = {text}" for name, text, unknown in places if unknown is None]
            cases.append(([*fixed, *clause.guards], clause.value))
        body = self._body(cases, names)
        if any(self.slot in variables(term, self.statement.size) for rule in rules for term in rule.terms):
            return self._recursive([(", ".join(names), body)])
        if any(clause.is_membership for clause in clauses):
            return f"{{{names[0]} | {body}}}"
        return f"fun {' '.join(names)} => {body}"

    def _by_recurrence(self, rules: list[InputRule], clauses: list[Clause]) -> str:
        """Where the one rule gives the value at `n + k`."""
        if len(rules) != 1 or not all(map(is_counting, rules[0].condition.bound)):
            return ""
        [clause], domains = clauses, self.defined.domains
        step = re.fullmatch(r"\((\w+ \+ (\d+))\)", " ".join(clause.arguments))
        if not step or int(step[2]) > _MAX_STEP or not domains[0].is_counting:
            return ""
        starts = [(str(at), self._value((at,))) for at in range(int(step[2]))]
        return self._recursive([*starts, (step[1], self._body([(clause.guards, clause.value)], [step[1]]))])

    def _by_table(self) -> str:
        """Where the domain is small."""
        with suppress(*NO_VALUE):
            if ABOUT not in (text := self.of.show(self.inputs[self.slot])):
                return text
        return ""

    def _description(self) -> str:
        values = [
            f"{self.input.name} {' '.join(map(argument, self._keys(at)))} = {self._value(at)}"
            for at in list(dict.fromkeys(self.defined.free))[:_MAX_VALUES]
            if at in self.defined.values
        ]
        rules = _described(self.statement, [rule.condition for rule in self.rules])
        return f"{rules}, with {', '.join(values)}" if values else rules

    def _parameters(self, rules: list[InputRule], clauses: list[Clause]) -> list[str]:
        """The names that the rules use, and otherwise names that hide no other."""
        names: dict[int, str] = {}
        for rule, clause in zip(rules, clauses, strict=True):
            for at, (pattern, unknown) in enumerate(zip(rule.patterns, rule.unknowns, strict=True)):
                if pattern == ("variable", unknown):
                    names.setdefault(at, clause.arguments[at])
        words = (word for it in clauses for word in re.findall(r"\w+", " ".join([*it.guards, it.value])))
        taken = {self.input.name, *names.values(), *words}
        fresh = (name for name in chain("xyz", (f"x{at}" for at in count(1))) if name not in taken)
        return [names.get(at) or next(fresh) for at in range(len(self.defined.domains))]

    def _body(self, cases: list[tuple[list[str], str]], arguments: list[str]) -> str:
        """The cases, then the rules for single values, then the function that was drawn for the rest."""
        text = ""
        for conditions, value in cases:
            if not conditions:
                return text + value
            text += f"if {_conjunction(conditions)} then {value} else "
        for compiled in self.defined.rules:
            if not compiled.rule.is_general:
                at = tuple(pattern(self.inputs) for pattern in compiled.patterns)
                equations = [f"{it} = {key}" for it, key in zip(arguments, self._keys(at), strict=True)]
                text += f"if {' ∧ '.join(equations)} then {self._value(at)} else "
        return text + _applied(self.of.show(self.defined.otherwise), arguments)

    def _recursive(self, equations: list[tuple[str, str]]) -> str:
        cases = "".join(f" | {pattern} => {value}" for pattern, value in equations)
        return f"{RECURSIVE}{self.input.name} : {self.input.type_text}{cases}; {self.input.name}"

    def _keys(self, at: tuple[Any, ...]) -> list[str]:
        return [of.show(key) for of, key in zip(self.defined.domains, at, strict=True)]

    def _value(self, at: tuple[Any, ...]) -> str:
        return self.defined.target.show(self.defined.at(at))


def _conjunction(conditions: list[str]) -> str:
    is_loose = re.compile("[∨↔∀∃]").search
    return " ∧ ".join(f"({it})" if is_loose(it) and len(conditions) > 1 else it for it in conditions)


def _applied(function: str, arguments: list[str]) -> str:
    """A lambda is opened where that needs no renaming."""
    for position, first in enumerate(arguments):
        opening = next(filter(function.startswith, ("fun _ => ", f"fun {first} => ")), None)
        if not opening:
            return " ".join(map(argument, [function, *arguments[position:]]))
        function = function.removeprefix(opening)
    return function
