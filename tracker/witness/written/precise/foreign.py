"""NumPy and its kin in a precise run.

A function runs on arrays of `Real` where it can. Otherwise it runs in floats, and its result becomes a ball
that covers the tolerance and what a nudge of the arguments does to it, which exposes cancellation inside.
"""

import math
import random
from collections.abc import Callable
from types import ModuleType
from typing import Any

from flint import arb

from tracker.witness.numbers import libraries, real_math
from tracker.witness.numbers.real import (
    TOLERANCE,
    DomainError,
    Real,
    approximately,
    enclosing,
    exactly,
    lift,
    state,
)

LIBRARIES = ("numpy", "scipy", "statistics")

_NUDGE = 1e-13
_MATH_NAMES = {f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "tan2")}
_MATH_NAMES |= {"power": "pow", "float_power": "pow", "gammaln": "lgamma"}


class Foreign:
    """Stands in for a module, a function or a generator of random numbers."""

    def __init__(self, target: Any, name: str) -> None:
        self._target = target
        self._name = name

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._target, name)
        if isinstance(member, float) and name in ("e", "pi"):
            return real_math.constant(name)
        if name in ("float64", "double"):
            return type(name, (), {"__new__": lambda _, value: lift(value)})  # as a dtype, it means `object`
        if isinstance(member, ModuleType) or (callable(member) and not isinstance(member, type)):
            member = Foreign(member, f"{self._name}.{name}")
        setattr(self, name, member)
        return member

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        state.operations += 10
        if self._name.startswith("numpy.random.") or self._name.endswith(".rvs"):
            return self._draw(arguments, keywords)
        leaked = state.leaked
        state.leaked = False
        try:
            result = (self._entrywise() or self._target)(*arguments, **keywords)
            precise = not (state.leaked or _entries(result, _is_rounded))
        except (TypeError, ValueError, AttributeError, ZeroDivisionError):
            precise = False
        state.leaked = leaked
        return result if precise else self._in_floats(arguments, keywords)

    def _entrywise(self) -> Any:
        name = self._name.rpartition(".")[2]
        function = real_math.FUNCTIONS.get(_MATH_NAMES.get(name, name))
        if not (function and hasattr(self._target, "nin")) or name.startswith("is"):
            return None

        def entry(*numbers: Any) -> Any:
            try:
                return function(*numbers)
            except DomainError:  # NumPy gives NaN or an infinity, which `where` may yet discard
                return float(self._target(*map(approximately, numbers)))

        return libraries.entrywise(entry, self._target.nin)

    def _draw(self, arguments: Any, keywords: Any) -> Any:
        result = self._target(*_floats(arguments), **_floats(keywords))
        if hasattr(result, "standard_normal"):
            return Foreign(result, self._name)
        return _mapped(result, lambda value: lift(value) if isinstance(value, float) else value)

    def _in_floats(self, arguments: Any, keywords: Any) -> Any:
        state.operations += 100
        result = self._target(*_floats(arguments), **_floats(keywords))
        values = _entries(result, _is_rounded)
        spread = 0.0
        for nudges in (random.Random(1), random.Random(2)) if values else ():
            try:
                other = _entries(self._target(*_floats(arguments, nudges), **_floats(keywords)), _is_rounded)
                spread = max(spread, *(abs(a - b) for a, b in zip(values, other, strict=True)))
            except Exception:  # the nudge left the function's domain
                continue

        def enclose(value: Any) -> Any:
            if not _is_rounded(value):
                return value
            if not spread and float(f"{value:.10g}") == value:  # as from `zeros` and `eye`
                return exactly(value)
            state.leaked = True
            return enclosing(arb(float(value), float(100 * spread + TOLERANCE * abs(value))))

        return _mapped(result, enclose)


def _is_rounded(value: Any) -> bool:
    return isinstance(value, float) and math.isfinite(value)


def _entries(value: Any, wanted: Callable[[Any], bool]) -> list[Any]:
    if libraries.is_array(value):
        value = libraries.as_python(value)
    if isinstance(value, list | tuple):
        return [entry for part in value for entry in _entries(part, wanted)]
    return [value] if wanted(value) else []


def _mapped(value: Any, function: Callable[[Any], Any]) -> Any:
    if libraries.is_array(value):
        return libraries.entrywise(function)(value) if libraries.holds(value, "fO") else value
    if isinstance(value, list | tuple):
        return getattr(value, "_make", type(value))([_mapped(part, function) for part in value])
    return function(value)


def _floats(value: Any, nudges: random.Random | None = None, depth: int = 0) -> Any:
    """An integer is nudged only in a matrix: elsewhere it may be a shape or an axis."""
    if isinstance(value, dict):
        return {key: _floats(part) for key, part in value.items()}
    if libraries.is_array(value) and (libraries.holds(value, "O") or nudges):
        return libraries.new_array(_floats(libraries.as_python(value), nudges, depth))
    if type(value) in (list, tuple):
        return type(value)(_floats(part, nudges, depth + 1) for part in value)
    if isinstance(value, type) and value.__name__ in ("Float", "float64", "double"):
        return float
    if isinstance(value, Real):
        # Passing a short exact number as a float does not count as a loss of precision.
        state.leaked |= not (value.is_exact and value.value.height_bits() < 30)
        value = value.approximately()
    if nudges and (isinstance(value, float) or (type(value) is int and depth > 2)):
        return value * (1 + nudges.uniform(-_NUDGE, _NUDGE))
    return value
