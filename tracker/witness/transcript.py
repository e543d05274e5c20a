"""A lowered statement as Python, for `witness --new`. It covers arithmetic, sums and definitions."""

import json
import re
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from tracker.lean.elaborated.records import Lowered, Term
from tracker.witness import arith
from tracker.witness.derived.evaluate.definitions import Definitions
from tracker.witness.derived.evaluate.syntax import comparison, known_type, variables
from tracker.witness.derived.evaluate.theory import Primitive
from tracker.witness.theories import THEORIES

_OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(9)  # how tightly they bind
_OPERATORS = {"add": ("+", _SUM), "sub": ("-", _SUM), "mul": ("*", _PRODUCT)}
_CLAIMS = {"≤": "at_most", "<": "less", "=": "equal"}
_API = ("at_most", "equal", "holds", "less", "premise", "witness")
_IN_FORMS = {word for it in THEORIES.primitives.values() for word in re.findall(r"(?<![\w.])\w+", it.python)}
_ARITH = tuple(sorted(_IN_FORMS.intersection(arith.__all__)))
RESERVED = frozenset({*_API, *_ARITH, "abs", "effort", "math", "max", "min", "range", "st", "sum"})


class Transcript(NamedTuple):
    imports: list[str]
    definitions: list[str]
    inputs: dict[str, str]  # by parameter, its values
    body: list[str]


class _Text(NamedTuple):
    text: str
    strength: int = _ATOM

    def __format__(self, _: str) -> str:
        return self.text

    def within(self, strength: int) -> str:
        return self.text if self.strength >= strength else f"({self.text})"

    @property
    def atom(self) -> str:
        return self.within(_ATOM)


class _NoCounterpart(Exception):
    pass


def transcribe(lowered: Lowered, identifier: Callable[[str], str]) -> Transcript | None:
    """`identifier` makes a Python name of a Lean one."""
    writer = _Writer(lowered, identifier)
    try:
        inputs, body = writer.witness()
    except (_NoCounterpart, RecursionError):
        return None
    code = re.sub(
        r'premise\(".*?[^\\]", ',
        "premise(",
        "\n".join([*writer.definitions.values(), *inputs.values(), *body]),
    )
    words = {"witness", *re.findall(r"(?<![\w.])\w+", code)}
    imports = ["import math", ""] * ("math" in words) + ["from hypothesis import strategies as st", ""] * (
        "st" in words
    )
    for module, names in (("tracker.witness", _API), ("tracker.witness.arith", _ARITH)):
        if used := sorted(words.intersection(names)):
            imports.append(f"from {module} import {', '.join(used)}")
    return Transcript(imports, list(writer.definitions.values()), inputs, body)


class _Writer:
    def __init__(self, lowered: Lowered, identifier: Callable[[str], str]) -> None:
        self.lowered, self.identifier = lowered, identifier
        self._followed = Definitions(lowered.definitions, THEORIES)
        self.definitions: dict[int, str] = {}
        self._names: dict[int, str] = {}  # of the definitions
        self._taken: set[str] = set()

    def witness(self) -> tuple[dict[str, str], list[str]]:
        if not self.lowered.variants:
            raise _NoCounterpart
        variant = self.lowered.variants[-1]
        values = [known.python for it in variant.inputs if (known := known_type(THEORIES.resolved(it.type)))]
        if len(values) < len(variant.inputs) or not all(values):
            raise _NoCounterpart
        names = [self._fresh(it.name or "x") for it in variant.inputs]
        body = [
            f"premise({json.dumps(text, ensure_ascii=False)}, {self._term(THEORIES.resolved(term), names)})"
            for text, term in ((premise.text, premise.term) for premise in variant.premises)
        ]
        inputs = dict(zip(names, values, strict=True))
        return inputs, body + self._claims(THEORIES.resolved(variant.conclusion), names)

    def _fresh(self, name: str) -> str:
        base = self.identifier(name)
        name = next(it for it in (f"{base}{n or ''}" for n in count()) if it not in self._taken)
        self._taken.add(name)
        return name

    def _claims(self, term: Term, names: list[str]) -> list[str]:
        if term[0] == "and":
            return self._claims(term[1], names) + self._claims(term[2], names)
        if compared := comparison(term):
            return [
                f"{_CLAIMS[compared[0]]}({self._term(compared[1], names)}, {self._term(compared[2], names)})"
            ]
        return [f"holds({self._term(term, names)})"]

    def _term(self, term: Term, names: list[str]) -> _Text:
        def inner(part: Term, strength: int = 0) -> str:
            return self._term(part, names).within(strength)

        if compared := comparison(term):
            sign = {"≤": "<=", "<": "<", "=": "=="}[compared[0]]
            return _Text(f"{inner(compared[1], _SUM)} {sign} {inner(compared[2], _SUM)}", _COMPARISON)
        match term:
            case ("variable", slot):
                return _Text(names[slot])
            case ("number", value) if value < 10**100:
                return _Text(str(value))
            case ("true" | "false" as value,):
                return _Text(value.title())
            case ("not", part):
                return _Text(f"not {inner(part, _NOT)}", _NOT)
            case ("and" | "or" as word, left, right):
                strength = _AND if word == "and" else _OR
                return _Text(f"{inner(left, strength)} {word} {inner(right, strength)}", strength)
            case ("implies", left, right):
                return self._term(("or", ("not", left), right), names)
            case ("iff", left, right):
                return _Text(f"{inner(left, _ATOM)} == {inner(right, _ATOM)}", _COMPARISON)
            case ("if", condition, then, otherwise):
                return _Text(f"({inner(then)} if {inner(condition)} else {inner(otherwise)})")
            case ("field", "wrapper", 0, part) | ("given", part, *_):
                return self._term(part, names)
            case ("apply", ("lambda", body), value) | ("let", value, body):
                return self._term(body, [*names, inner(value, _ATOM)])
            case ("cases", "Nat", whole, (((), 0, zero), ((), 1, positive))):
                rest = self._term(positive, [*names, f"({inner(whole, _SUM)} - 1)"])
                return _Text(f"({inner(zero)} if {inner(whole, _SUM)} == 0 else {rest})")
            case ("primitive", primitive, *arguments):
                return self._primitive(primitive, arguments, names)
            case ("call", number, *arguments):
                return self._call(number, arguments, names)
        raise _NoCounterpart

    def _primitive(self, primitive: Primitive, arguments: list[Term], names: list[str]) -> _Text:
        kind = primitive.role
        if kind == "decimal" and arguments[0][0] == arguments[2][0] == "number":
            return _Text(f"{arguments[0][1]}e{'-' * arguments[1][2]}{arguments[2][1]}")
        parts = [self._term(it, names) for it in arguments]
        if primitive.python:
            return _Text(primitive.python.format(*parts))
        if kind == "cast":
            return parts[0]
        if kind == "neg":
            return _Text(f"-{parts[0].within(_SIGN)}", _SIGN)
        if kind in _OPERATORS:
            sign, strength = _OPERATORS[kind]
            return _Text(f"{parts[0].within(strength)} {sign} {parts[1].within(strength + 1)}", strength)
        if kind == "pow":
            return _Text(f"{parts[0].atom} ** {parts[1].atom}", _POWER)
        raise _NoCounterpart

    def _call(self, number: int, arguments: list[Term], names: list[str]) -> _Text:
        if (word := self._followed.fold(number)) and len(arguments) == 2:
            index, (span, function) = self._fresh("k"), arguments
            if function[0] != "lambda":
                raise _NoCounterpart
            return _Text(
                f"{word}({self._term(function[1], [*names, index])} for {index} in {self._term(span, names)})"
            )
        if number not in self._names:
            name = self._names[number] = self._fresh(self._followed.name(number).rpartition(".")[2])
            body, parameters = self._followed.body(number), [f"_{at + 1}" for at in range(len(arguments))]
            parameters = [
                self._fresh("a") if at in variables(body, len(arguments)) else it
                for at, it in enumerate(parameters)
            ]
            self.definitions[number] = (
                f"def {name}({', '.join(parameters)}):\n    return {self._term(body, parameters)}"
            )
        return _Text(f"{self._names[number]}({', '.join(self._term(it, names).text for it in arguments)})")
