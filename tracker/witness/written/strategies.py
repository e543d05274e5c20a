"""Strategies whose choices the search makes.

Hypothesis builds every value from a sequence of primitive choices. Owning that sequence lets the search
put each choice at an end of its range, change one at a time, and rebuild the same input at any precision.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any
from weakref import WeakKeyDictionary

from hypothesis import strategies as st

from tracker.witness.numbers.real import Real, approximately, exactly, state
from tracker.witness.search.choices import Chooser, Filler, Rejected
from tracker.witness.written.backend import Backend

Build = Callable[[Any], Any]  # makes a value from `draw_integer` and `draw_float`
_PLAIN_OPTIONS = {"exclude_min", "exclude_max", "allow_nan", "allow_infinity"}

# Strategies that can also be drawn without Hypothesis, which is many times quicker.
_BUILDS: WeakKeyDictionary[st.SearchStrategy[Any], Build] = WeakKeyDictionary()


class StrategyChooser(Chooser):
    """Also draws from Hypothesis's strategies."""

    def __init__(
        self,
        plan: Sequence[Any],
        filler: Filler,
        backend: Backend,
        *,
        retries: bool,
        instead: dict[int, Real] | None,
    ) -> None:
        super().__init__(plan, filler, retries=retries)
        self.instead = instead or {}  # by position, exact values for real choices
        self.work = 0
        self.used_strategy = False
        self._backend = backend

    def draw(self, strategy: st.SearchStrategy[Any]) -> Any:
        backend, self.used_strategy = self._backend, True
        if build := _BUILDS.get(strategy):
            return build(self)
        if backend.chooser is not self:
            self.work += 40
            backend.start_input(self)
        spans = backend.spans
        try:
            value = backend.draw(strategy)
        finally:
            self.work += 8 * (backend.spans - spans)
        if self._discarded_from is not None:  # its plan would not build it again
            raise Rejected
        return value


class _OwnChoices:
    """For a generator in a test that Hypothesis searches itself."""

    def __init__(self, draw: st.DrawFn) -> None:
        self._draw = draw

    def draw_integer(self, low: int, high: int) -> int:
        return self._draw(st.integers(low, high))

    def draw_float(self, low: float, high: float) -> float:
        return self._draw(st.floats(low, high))


@st.composite
def _built(draw: st.DrawFn, build: Build) -> Any:
    return build(Backend.drawing.chooser if Backend.drawing else _OwnChoices(draw))


def direct(build: Build, strategy: st.SearchStrategy[Any] | None = None) -> st.SearchStrategy[Any]:
    """A strategy that gives what `build` does. One that is given must make the same choices."""
    strategy = _built(build) if strategy is None else strategy
    _BUILDS[strategy] = build
    return strategy


def is_interactive(strategy: object) -> bool:
    """Whether it is `st.data()`, which draws while the witness runs."""
    return strategy not in _BUILDS and repr(strategy) == "data()"


def draw_real(data: Any, low: Any, high: Any) -> Any:
    """A number of the run's precision, between bounds of that precision."""
    value = data.draw_float(_rounded(low), _rounded(high))
    return _at_precision(data, value, low, high) if state.precise else value


def _rounded(bound: Any) -> Any:
    return None if bound is None else float(approximately(bound))


def _at_precision(chooser: Any, value: float, low: Any, high: Any) -> Any:
    """Of the latest choice. The end of `floats(0, pi)` is π itself, which no float is."""
    if (position := len(chooser.choices) - 1) in chooser.instead:
        choice, exact = chooser.choices[position], chooser.instead[position]
        if not exactly(choice.low) < exact < exactly(choice.high):  # the range may depend on a moved input
            raise Rejected
        return exact
    for bound in (low, high):
        if isinstance(bound, Real) and _is_rounding_of(value, bound):
            return bound
    return exactly(value)


def _is_rounding_of(value: float, bound: Real) -> bool:
    nearest = bound.approximately()
    if value == nearest:
        return True
    # A bound that floats computed may be a few steps from the nearest, unless it is a plain decimal.
    plain = abs(value - nearest) > 4 * math.ulp(nearest) or (bound.is_exact and bound == exactly(nearest))
    return not plain


def _interval(low: Any, high: Any, options: dict[str, Any]) -> tuple[float, float] | None:
    """The first and the last float, where `st.floats` is given a plain range."""
    excludes = options.get("exclude_min", False), options.get("exclude_max", False)
    others = (it for key, it in options.items() if key not in ("exclude_min", "exclude_max"))
    if not options.keys() <= _PLAIN_OPTIONS or any(others) or not {*map(type, excludes)} <= {bool}:
        return None
    if not all(type(it) in (int, float) and abs(it) < 2**53 for it in (low, high)):
        return None
    first = math.nextafter(low, math.inf) if excludes[0] else float(low)
    last = math.nextafter(high, -math.inf) if excludes[1] else float(high)
    return (first, last) if first < last else None


def _floats(min_value: Any = None, max_value: Any = None, **options: Any) -> st.SearchStrategy[Any]:
    floats, interval = st.floats(min_value, max_value, **options), _interval(min_value, max_value, options)
    return direct(lambda data: data.draw_float(*interval), floats) if interval else floats


def _integers(min_value: Any = None, max_value: Any = None) -> st.SearchStrategy[Any]:
    integers = st.integers(min_value, max_value)
    bounds = [it for it in (min_value, max_value) if it is not None]
    is_plain = all(type(it) is int for it in bounds) and bounds == sorted(set(bounds))
    return direct(lambda data: data.draw_integer(min_value, max_value), integers) if is_plain else integers


def _precise_floats(min_value: Any = None, max_value: Any = None, **options: Any) -> st.SearchStrategy[Any]:
    rounded = _rounded(min_value), _rounded(max_value)
    low = None if options.get("exclude_min") else min_value
    high = None if options.get("exclude_max") else max_value
    if interval := _interval(*rounded, options):
        return direct(lambda data: _at_precision(data, data.draw_float(*interval), low, high))
    floats = st.floats(*rounded, **options)
    return floats.map(lambda it: _at_precision(Backend.drawing and Backend.drawing.chooser, it, low, high))


def _shared(*arguments: Any, **options: Any) -> st.SearchStrategy[Any]:
    def noted(value: Any) -> Any:
        if Backend.drawing:
            Backend.drawing.shares = True
        return value

    return st.shared(*arguments, **options).map(noted)


def _with_fractions(strategy: Callable[..., Any]) -> Callable[..., Any]:
    def plain(bound: Any) -> Any:
        return Fraction(bound.numerator, bound.denominator) if isinstance(bound, Real) else bound

    return lambda *bounds, **options: strategy(
        *map(plain, bounds), **{k: plain(v) for k, v in options.items()}
    )


# What a witness gets in the place of these names of `hypothesis.strategies`.
STRATEGIES: dict[str, Any] = {"floats": _floats, "integers": _integers, "shared": _shared}
PRECISE_STRATEGIES = STRATEGIES | {
    "floats": _precise_floats,
    "integers": _with_fractions(_integers),
    "fractions": _with_fractions(st.fractions),
}
