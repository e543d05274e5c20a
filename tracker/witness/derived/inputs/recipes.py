"""How a theory has an input drawn, so that premises which chance would seldom meet do hold.

A rule takes the conditions, the type of each input and the compiler, and gives recipes.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Environment
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.derived.inputs.conditions import Condition


class Drawing(NamedTuple):
    """What a recipe has to work with. The solver may change the numbers that the source gives."""

    of: Type
    source: Source
    inputs: Environment  # only those that the recipe needs are sure to have their values
    shared: dict[object, Any]  # between the recipes of one case, for inputs that must fit together
    usual: Callable[[], Any]  # draws the input as the earlier recipes would, or else as its type does


class Recipe(NamedTuple):
    """One that leaves values out says so in the source's `bounds`."""

    slot: int
    draw: Callable[[Drawing], Any]
    needs: Sequence[Term] = ()  # the terms that it evaluates, so that their inputs are drawn first
    meets: Sequence[
        Condition
    ] = ()  # certainly, so that they are not checked; no later recipe is then applied
