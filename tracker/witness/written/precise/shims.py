"""What a precise run gets in place of the modules and built-in names that would hand it floats."""

import builtins
import math
import random
from abc import ABCMeta
from collections.abc import Callable
from fractions import Fraction
from types import ModuleType
from typing import Any

from hypothesis import strategies
from hypothesis.errors import UnsatisfiedAssumption

from tracker.witness.numbers import real_math
from tracker.witness.numbers.real import Real, approximately, decimal, exactly, lift
from tracker.witness.written.precise.foreign import LIBRARIES, Foreign
from tracker.witness.written.strategies import PRECISE_STRATEGIES


class Overlay(ModuleType):
    """A module with some names replaced."""

    def __init__(self, module: ModuleType, replacements: dict[str, Any]) -> None:
        super().__init__(module.__name__)
        public = [name for name in dir(module) if not name.startswith("_")]
        vars(self).update(replacements, __wrapped__=module, __all__=getattr(module, "__all__", public))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)


class _StandsIn(ABCMeta):
    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, cls.__bases__[0] | Real)


class Float(float, metaclass=_StandsIn):
    def __new__(cls, value: Any = 0) -> Any:
        if not isinstance(value, str):
            return lift(value)
        return decimal(value) if math.isfinite(builtins.float(value)) else builtins.float(value)


class _Fraction(Fraction, metaclass=_StandsIn):
    def __new__(cls, *parts: Any) -> Any:
        if len(parts) == 1 and isinstance(real := parts[0], Real):
            return Fraction(real.numerator, real.denominator) if real.is_exact else real
        return Fraction(*parts)


def _drawing(method: Callable[..., Any]) -> Callable[..., Any]:
    """A random float picks an instance, so like an input it is exact."""

    def draw(*arguments: Any, **keywords: Any) -> Any:
        return exactly(
            method(*map(approximately, arguments), **{key: approximately(it) for key, it in keywords.items()})
        )

    return draw


_DISTRIBUTIONS = [
    "random",
    "uniform",
    "gauss",
    "triangular",
    *(it for it in dir(random) if it.endswith("variate")),
]


class _Random:
    def __init__(self, seed: Any = None) -> None:
        self._generator = random.Random(approximately(seed))

    def __getattr__(self, name: str) -> Any:
        method = getattr(self._generator, name)
        return _drawing(method) if name in _DISTRIBUTIONS else method


def with_strategies(module: ModuleType, replacements: dict[str, Any]) -> ModuleType:
    """The module itself, unless it is Hypothesis."""
    if module.__name__ == "hypothesis":
        discarding = {"assume": _assume, "reject": lambda: _assume(False)}
        return Overlay(module, {"strategies": Overlay(strategies, replacements), **discarding})
    return Overlay(module, replacements) if module is strategies else module


def _assume(condition: object) -> bool:
    """Hypothesis deprecates `assume` and `reject` outside its own tests, which is where witnesses run."""
    if not condition:
        raise UnsatisfiedAssumption
    return True


def precise_module(module: ModuleType) -> Any:
    """Called at the precision of the run that imports it."""
    replacements: dict[str, Any]
    match module.__name__:
        case "math":
            replacements = {name: it for name, it in real_math.FUNCTIONS.items() if hasattr(math, name)}
            replacements |= {name: real_math.constant(name) for name in ("e", "pi", "tau")}
        case "fractions":
            replacements = {"Fraction": _Fraction}
        case "random":
            replacements = {name: _drawing(getattr(random, name)) for name in _DISTRIBUTIONS}
            replacements["Random"] = _Random
        case name if name.partition(".")[0] in LIBRARIES:
            return Foreign(module, name)
        case _:
            return with_strategies(module, PRECISE_STRATEGIES)
    return Overlay(module, replacements)
