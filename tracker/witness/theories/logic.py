"""Propositions, functions and truth values, and how Lean's own structures are written."""

from typing import Any

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.dependent_functions import DependentFunctions
from tracker.witness.derived.evaluate.showing import argument
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.structures import Inductive
from tracker.witness.derived.evaluate.theory import Layout, Theory
from tracker.witness.derived.evaluate.types import Propositions, Range, Type
from tracker.witness.theories.maps import function_type


class Booleans(Type):
    is_plain = True

    def elements(self) -> list[bool]:
        return [False, True]

    def show(self, value: bool) -> str:
        return "true" if value else "false"

    def _draw(self, source: Source, span: Range, nesting: int) -> bool:
        return bool(source.count(0, 1))


def _option_text(of: Inductive, value: Any) -> str:
    return " ".join(["some" if value[0] else "none", *map(argument, of.field_texts(value))])


def _constructor_of(_: Context, value: bool) -> tuple[int]:
    return (int(value),)


theory = Theory(
    candidates={"Bool": (50, 50)},
    notations={
        "Prod": lambda of, value: f"({', '.join(of.field_texts(value))})",
        "Option": _option_text,
        "PUnit": lambda of, value: "()",
    },
)
theory.type("Prop", "", Propositions)
theory.type("Function", "", function_type, is_function=True)
theory.type("Pi", "", DependentFunctions, is_function=True)
theory.type(
    "Bool",
    "() | ()",
    lambda context: Booleans(context, "Bool"),
    layout=Layout([lambda _: False, lambda _: True], _constructor_of),
)
