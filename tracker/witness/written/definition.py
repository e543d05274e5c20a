"""What a project's Python declares: witnesses, their cases, and meanings."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from tracker.witness.errors import WitnessError

F = TypeVar("F", bound=Callable[..., Any])

MEANINGS = "__meanings__"
REAL_CLASSES = "__real_classes__"

_CASES = "__witness_cases__"
_DEFINITIONS = "__witnesses__"


@dataclass(frozen=True)
class Case:
    inputs: dict[str, Any]

    def __call__(self, function: F) -> F:
        vars(function).setdefault(_CASES, []).insert(0, self)
        return function


@dataclass(frozen=True)
class Definition:
    function: Callable[..., Any]
    line: int
    listed_cases: tuple[object, ...]
    keywords: dict[str, Any]

    @property
    def cases(self) -> list[Any]:
        return [*self.listed_cases, *getattr(self.function, _CASES, [])]


def case(**inputs: Any) -> Case:
    """Pins an input, which is always tried. Pass it to `@witness`, or use it as a decorator."""
    return Case(inputs)


def witness(node: str, /, *cases: Case, **domains: Any) -> Callable[[F], F]:
    """Pairs a function with a node. Each keyword gives a parameter's values: a strategy, a range or a list.

    `effort=10` searches ten times as long. `stand_in="..."` says what it tests in the statement's place.
    Either is a parameter's values if the function has a parameter of that name.
    """
    caller = sys._getframe(1)
    namespace, line = caller.f_globals, caller.f_lineno

    def register(function: F) -> F:
        namespace.setdefault(_DEFINITIONS, []).append(Definition(function, line, cases, domains))
        return function

    return register


def definition_at(namespace: dict[str, Any], first_line: int, last_line: int) -> Definition:
    found: list[Definition] = [
        it for it in namespace.get(_DEFINITIONS, []) if first_line <= it.line <= last_line
    ]
    if len(found) != 1:
        raise WitnessError(
            f"importing the file defines this witness {len(found)} times; "
            "put it at the top level, and loop through an input instead"
        )
    return found[0]


def meaning(constant: str, /) -> Callable[[F], F]:
    """Gives derived witnesses a value for a Lean constant, from its arguments other than types and proofs."""
    if not isinstance(constant, str):
        raise WitnessError('`meaning` takes the full Lean name: write `@meaning("Nat.myConstant")`')
    namespace = sys._getframe(1).f_globals

    def register(function: F) -> F:
        namespace.setdefault(MEANINGS, {})[constant] = function
        return function

    return register


def real_numbers(lean_class: str, /) -> None:
    """Says that a type with an instance of this Lean class is ℝ, with its usual arithmetic and order."""
    if not isinstance(lean_class, str):
        raise WitnessError('`real_numbers` takes the full Lean name: write `real_numbers("RealField")`')
    sys._getframe(1).f_globals.setdefault(REAL_CLASSES, []).append(lean_class)
