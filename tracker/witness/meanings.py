"""The meanings that a project gives to its own constants, in `obligations/meanings.py`."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from flint import ctx, fmpq

from tracker.lean.elaborated.records import Vocabulary
from tracker.witness.derived.evaluate.compiler import Meaning
from tracker.witness.derived.evaluate.truth import truth
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.derived.stored import MEANINGS_FILE
from tracker.witness.errors import WitnessError
from tracker.witness.numbers import real
from tracker.witness.numbers.meter import NoValue, OutOfFuel
from tracker.witness.numbers.normal_form import Ball
from tracker.witness.theories import THEORIES
from tracker.witness.theories.integers import Integers
from tracker.witness.theories.reals import Reals
from tracker.witness.written.definition import MEANINGS, REAL_CLASSES
from tracker.witness.written.points import error_text
from tracker.witness.written.precise.loader import Loader


@dataclass
class Meanings:
    functions: dict[str, Meaning] = field(default_factory=dict)
    real_classes: list[str] = field(default_factory=list)

    @property
    def vocabulary(self) -> Vocabulary:
        return THEORIES.vocabulary(self.functions, self.real_classes)


def load_meanings(root: Path) -> Meanings:
    """Runs the project's file, if it has one. As in a witness, `0.1` is one tenth there."""
    if not (root / MEANINGS_FILE).is_file():
        return Meanings()
    loader = Loader(root / MEANINGS_FILE, root, "precise")
    with real.precision(real.MOST_DIGITS):
        names = vars(loader.load())
    functions = {name: _adapted(name, it, root) for name, it in names.get(MEANINGS, {}).items()}
    return Meanings(functions, sorted(names.get(REAL_CLASSES, ())))


def _adapted(name: str, function: Callable[..., Any], root: Path) -> Meaning:
    def meaning(of: Type, arguments: list[Any]) -> Any:
        of.context.spend(20)
        of.context.meanings.add(name)
        try:
            with real.precision(ctx.dps):
                real.state.clear()
                value = _from_python(of, function(*map(_to_python, arguments)))
        except (real.Undecided, ArithmeticError, real.DomainError):
            raise NoValue from None
        except (NoValue, OutOfFuel):
            raise
        except Exception as error:
            raise WitnessError(f"the meaning of `{name}` failed: {error_text(error, root)}") from None
        if real.state.tied:
            raise of.context.no_value()
        return value

    return meaning


def _to_python(value: Any) -> Any:
    return real.make(value) if type(value) in (fmpq, Ball) else value


def _from_python(of: Type, value: Any) -> Any:
    """`None` says that the constant has no known value there."""
    if value is None:
        raise NoValue
    if of.name in ("Prop", "Bool"):
        return truth(value) if of.name == "Prop" else bool(value)
    if isinstance(of, Integers) and value == math.floor(value) and of.low <= value <= of.high:
        return math.floor(value)
    if isinstance(of, Reals) and isinstance(number := real.lift(value), real.Real):
        return number.value
    raise WitnessError(f"it gave {value!r}, which is no number or truth value of the type `{of.name}`")
