"""A lowered statement as Python, for `witness --new`. It covers arithmetic, sums and definitions."""

import json
import re
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from tracker.lean.elaborated.records import Lowered, Term
from tracker.witness.derived.evaluate.syntax import comparison, role, simplified, type_name, variables

_VALUES = {
    "Nat": "range(100)",
    "Int": "range(-100, 101)",
    "Rat": "st.floats(-100, 100)",
    "Real": "st.floats(-100, 100)",
    "NNReal": "st.floats(0, 100)",
    "PNat": "range(1, 100)",
}
_OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(9)  # how tightly they bind
_OPERATORS = {"add": ("+", _SUM), "sub": ("-", _SUM), "mul": ("*", _PRODUCT)}
_SAME_NAME = (
    "exp",
    "log",
    "sqrt",
    "rpow",
    "sin",
    "cos",
    "tan",
    "arcsin",
    "arccos",
    "arctan",
    "sinh",
    "cosh",
    "tanh",
)
# By constant, the Python. `{0}` is an argument, and `{0.atom}` the same in brackets where it needs them.
_FORMS = {
    "Nat.sub": "nat_sub({0}, {1})",
    **dict.fromkeys(("Nat.div", "Int.ediv"), "int_div({0}, {1})"),
    **dict.fromkeys(("Nat.mod", "Int.emod"), "int_mod({0}, {1})"),
    "power": "int_mod({0.atom} ** {1.atom}, {2})",
    "Div.div": "div({0}, {1})",
    "Inv.inv": "inv({0})",
    "Zero.zero": "0",
    "One.one": "1",
    "Real.pi": "pi",
    "Real.rpow": "rpow({0}, {1})",
    **{f"Real.{name}": f"{name}({{0}})" for name in _SAME_NAME if name != "rpow"},
    **dict.fromkeys(("abs", "Int.natAbs", "Norm.norm"), "abs({0})"),
    "Max.max": "max({0}, {1})",
    "Min.min": "min({0}, {1})",
    "Int.toNat": "max({0}, 0)",
    "Int.floor": "floor({0})",
    "Int.ceil": "ceil({0})",
    "Nat.floor": "nat_floor({0})",
    "Nat.ceil": "nat_ceil({0})",
    "Nat.gcd": "math.gcd({0}, {1})",
    "Nat.sqrt": "math.isqrt({0})",
    "Nat.factorial": "math.factorial({0})",
    "Nat.choose": "math.comb({0}, {1})",
    "Nat.Prime": "is_prime({0})",
    "Dvd.dvd": "(int_mod({1}, {0}) == 0)",
    "Even": "({0.atom} % 2 == 0)",
    "Odd": "({0.atom} % 2 == 1)",
    **dict.fromkeys(("Finset.range", "List.range"), "range({0})"),
    "Finset.Ico": "range({0}, {1})",
    "Finset.Icc": "range({0}, {1} + 1)",
}
_CLAIMS = {"≤": "at_most", "<": "less", "=": "equal"}
_API = ("at_most", "equal", "holds", "less", "premise", "witness")
_ARITH = (
    *_SAME_NAME,
    "ceil",
    "div",
    "floor",
    "int_div",
    "int_mod",
    "inv",
    "is_prime",
    "nat_ceil",
    "nat_floor",
    "nat_sub",
    "pi",
)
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
        self.definitions: dict[int, str] = {}
        self._names: dict[int, str] = {}  # of the definitions
        self._taken: set[str] = set()

    def witness(self) -> tuple[dict[str, str], list[str]]:
        if not self.lowered.variants:
            raise _NoCounterpart
        variant = self.lowered.variants[-1]
        if not all(type_name(it.type) in _VALUES for it in variant.inputs):
            raise _NoCounterpart
        names = [self._fresh(it.name or "x") for it in variant.inputs]
        body = [
            f"premise({json.dumps(it.text, ensure_ascii=False)}, {self._term(simplified(it.term), names)})"
            for it in variant.premises
        ]
        inputs = {name: _VALUES[type_name(it.type)] for name, it in zip(names, variant.inputs, strict=True)}
        return inputs, body + self._claims(simplified(variant.conclusion), names)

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
            case ("primitive", key, *arguments):
                return self._primitive(key, role(term), arguments, names)
            case ("call", number, *arguments):
                return self._call(number, arguments, names)
        raise _NoCounterpart

    def _primitive(self, key: str, kind: str, arguments: list[Term], names: list[str]) -> _Text:
        constant, *types = key.split()
        if set(types) - {"Nat", "Int", "Rat", "Real", "mod"}:
            raise _NoCounterpart
        if constant.endswith(".ofScientific") and arguments[0][0] == arguments[2][0] == "number":
            return _Text(f"{arguments[0][1]}e{'-' * arguments[1][2]}{arguments[2][1]}")
        parts = [self._term(it, names) for it in arguments]
        if kind == "cast":
            return parts[0]
        if kind == "neg":
            return _Text(f"-{parts[0].within(_SIGN)}", _SIGN)
        if kind in _OPERATORS:
            sign, strength = _OPERATORS[kind]
            return _Text(f"{parts[0].within(strength)} {sign} {parts[1].within(strength + 1)}", strength)
        if constant.endswith((".pow", ".hPow")):
            is_whole = types[1:2] == ["Int"]
            return (
                _Text(f"rpow({parts[0]}, {parts[1]})")
                if is_whole
                else _Text(f"{parts[0].atom} ** {parts[1].atom}", _POWER)
            )
        if constant not in _FORMS:
            raise _NoCounterpart
        return _Text(_FORMS[constant].format(*parts))

    def _call(self, number: int, arguments: list[Term], names: list[str]) -> _Text:
        definition = self.lowered.definitions[number]
        if definition.library and definition.name in ("Finset.sum", "Finset.prod") and len(arguments) == 2:
            index, (span, function) = self._fresh("k"), arguments
            if function[0] != "lambda":
                raise _NoCounterpart
            word = "sum" if definition.name == "Finset.sum" else "math.prod"
            return _Text(
                f"{word}({self._term(function[1], [*names, index])} for {index} in {self._term(span, names)})"
            )
        if number not in self._names:
            name = self._names[number] = self._fresh(definition.name.rpartition(".")[2])
            body, parameters = simplified(definition.body), [f"_{at + 1}" for at in range(len(arguments))]
            parameters = [
                self._fresh("a") if at in variables(body, len(arguments)) else it
                for at, it in enumerate(parameters)
            ]
            self.definitions[number] = (
                f"def {name}({', '.join(parameters)}):\n    return {self._term(body, parameters)}"
            )
        return _Text(f"{self._names[number]}({', '.join(self._term(it, names).text for it in arguments)})")
