"""Drawing from Hypothesis's strategies with choices that the search makes. All use of its internals is here.

Hypothesis builds every value from a sequence of primitive choices. Owning that sequence lets the search
put each choice at an end of its range, change one at a time, and rebuild the same input at any precision.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NoReturn

from hypothesis import strategies as st
from hypothesis.control import BuildContext
from hypothesis.errors import StopTest, UnsatisfiedAssumption
from hypothesis.internal.conjecture.data import ConjectureData
from hypothesis.strategies._internal.core import DataStrategy
from hypothesis.strategies._internal.flatmapped import FlatMapStrategy
from hypothesis.strategies._internal.lazy import unwrap_strategies
from hypothesis.strategies._internal.numbers import FloatStrategy, IntegersStrategy

from tracker.witness.numbers.real import Real, approximately, exactly, state
from tracker.witness.search.choices import Chooser, Filler, Rejected

_MAX_DEPTH = 100
_unwrap: Callable[[Any], Any] = unwrap_strategies


class StrategyChooser(Chooser):
    """Also draws from Hypothesis's strategies."""

    def __init__(
        self, plan: Sequence[Any], filler: Filler, *, retries: bool, instead: dict[int, Real] | None
    ) -> None:
        super().__init__(plan, filler, retries=retries)
        self.instead = instead or {}  # by position, exact values for real choices
        self.work = 0
        self.used_strategy = False
        self._data: _Data | None = None

    def draw(self, strategy: Any) -> Any:
        strategy, self.used_strategy = _unwrap(strategy), True
        if isinstance(strategy, _PRIMITIVE):
            return strategy.do_draw(self)  # type: ignore[arg-type]
        if self._data is None:  # one for all the inputs, which `st.shared` relies on
            self.work += 40
            self._data = _Data(self)
        try:
            with BuildContext(self._data, wrapped_test=self.draw):
                value = self._data.draw(strategy)
        except (StopTest, UnsatisfiedAssumption):
            raise Rejected from None
        if self._discarded_from is not None:  # its plan would not build it again
            raise Rejected
        return value


class _Data(ConjectureData):
    """Hands every choice to a `Chooser`, and keeps none of the engine's books."""

    def __init__(self, chooser: StrategyChooser) -> None:
        self.chooser = chooser
        self._span_starts: list[int] = []
        super().__init__(random=None)
        vars(self).update(
            draw_integer=chooser.draw_integer,
            draw_float=chooser.draw_float,
            draw_boolean=chooser.draw_boolean,
        )

    def draw(self, strategy: Any, *_: Any, **__: Any) -> Any:
        strategy.validate()
        if strategy.is_empty or self.depth > _MAX_DEPTH:
            raise Rejected
        self.chooser.work += 150 if isinstance(_unwrap(strategy), FlatMapStrategy) else 8
        self.depth += 1
        try:
            return _unwrap(strategy).do_draw(self)
        finally:
            self.depth -= 1

    def draw_string(self, intervals: Any, *, min_size: int = 0, max_size: int = 8, **_: Any) -> str:
        size = self.draw_integer(min_size, min(max_size, min_size + 8)) if len(intervals) else 0
        return "".join(
            intervals.char_in_shrink_order(self.draw_integer(0, len(intervals) - 1)) for _ in range(size)
        )

    def draw_bytes(self, min_size: int = 0, max_size: int = 8, **_: Any) -> bytes:
        return bytes(
            self.draw_integer(0, 255) for _ in range(self.draw_integer(min_size, min(max_size, min_size + 8)))
        )

    def start_span(self, label: int) -> None:
        self._span_starts.append(self.chooser.position)
        self.depth += 1

    def stop_span(self, *, discard: bool = False) -> None:
        self.depth -= 1
        start = self._span_starts.pop()
        if discard:
            self.chooser.discard(start)

    def conclude_test(self, *_: Any, **__: Any) -> NoReturn:
        raise Rejected


class Direct(st.SearchStrategy[Any]):
    """A strategy that needs only `draw` and the primitive choices, which is several times cheaper."""

    def __init__(self, build: Callable[[Any], Any]) -> None:
        super().__init__()
        self.build = build

    def do_draw(self, data: Any) -> Any:
        return self.build(data)

    def __repr__(self) -> str:
        return self.build.__qualname__.partition(".")[0] + "(...)"


_PRIMITIVE = (FloatStrategy, IntegersStrategy, Direct)


def is_interactive(strategy: object) -> bool:
    """Whether it is `st.data()`, which draws while the witness runs."""
    return isinstance(_unwrap(strategy), DataStrategy)


def forget_strategies() -> None:
    """Hypothesis reuses a strategy for equal arguments, and a float equals its precise twin."""
    getattr(st.integers, "__clear_cache")()


def draw_real(data: Any, low: Any, high: Any) -> Any:
    """A number of the run's precision, between bounds of that precision."""
    value = data.draw_float(_rounded(low), _rounded(high), allow_nan=False)
    return _at_precision(data, value, low, high) if state.precise else value


def _rounded(bound: Any) -> Any:
    return None if bound is None else float(approximately(bound))


def _at_precision(data: Any, value: float, low: Any, high: Any) -> Any:
    """Of the latest choice. The end of `floats(0, pi)` is π itself, which no float is."""
    chooser = getattr(data, "chooser", data)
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


def _precise_floats(min_value: Any = None, max_value: Any = None, **options: Any) -> Direct:
    floats = st.floats(_rounded(min_value), _rounded(max_value), **options)
    low = None if options.get("exclude_min") else min_value
    high = None if options.get("exclude_max") else max_value
    return Direct(lambda data: _at_precision(data, data.draw(floats), low, high))


def _with_fractions(strategy: Callable[..., Any]) -> Callable[..., Any]:
    def plain(bound: Any) -> Any:
        return Fraction(bound.numerator, bound.denominator) if isinstance(bound, Real) else bound

    return lambda *bounds, **options: strategy(
        *map(plain, bounds), **{k: plain(v) for k, v in options.items()}
    )


PRECISE_STRATEGIES: dict[str, Any] = {
    "floats": _precise_floats,
    "integers": _with_fractions(st.integers),
    "fractions": _with_fractions(st.fractions),
}
