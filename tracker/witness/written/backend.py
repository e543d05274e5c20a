"""Drawing from any of Hypothesis's strategies with choices that the search makes.

Hypothesis takes its choices from a *backend*, but only inside a test that it runs itself. So a test runs as a
coroutine, and draws whatever strategy it is handed.
"""

import sys
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any, ClassVar

from greenlet import getcurrent, greenlet
from hypothesis import HealthCheck, Phase, Verbosity, __version__, given, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable, UnsatisfiedAssumption

# The backend's interface is documented, under this path.
from hypothesis.internal.conjecture.providers import AVAILABLE_PROVIDERS, PrimitiveProvider

from tracker.witness.errors import WitnessError
from tracker.witness.search.choices import Chooser, Rejected

_NAME = "obligations"
_INPUTS_PER_CASE = 100  # starting a test case costs more than most draws, and a long one takes memory
_MAX_LENGTH = 8  # of strings and bytes, beyond the least that is asked for


class Backend:
    drawing: ClassVar["Backend | None"] = None  # the one that is in the middle of a draw

    def __init__(self) -> None:
        self.chooser = Chooser((), lambda *_: 0)
        self.span_starts: list[int] = []
        self.spans = 0  # so far, as a measure of work
        self.is_our_case = False  # Hypothesis may run some with its own choices
        self.shares = False  # `st.shared` is in use, whose value lasts as long as a test case
        self._test: greenlet | None = None
        self._inputs = 0
        self._outcome: tuple[Any, BaseException | None] = None, None
        self._recursion_limit = 0  # Hypothesis sets one of its own for the test

    def start_input(self, chooser: Chooser) -> None:
        if self._test and (self.shares or self._inputs >= _INPUTS_PER_CASE):
            self._switch(None)
        self.chooser = chooser
        self._inputs += 1

    def draw(self, strategy: st.SearchStrategy[Any]) -> Any:
        if not self._test:  # also once an interruption has ended it
            self._test, self._recursion_limit = greenlet(self._run_tests), sys.getrecursionlimit()
            self._switch(getcurrent())
        value, error = self._switch(strategy)
        if error:
            raise error
        return value

    def close(self) -> None:
        if self._test:
            self._switch(_Closed())

    def _switch(self, message: object) -> tuple[Any, BaseException | None]:
        assert self._test is not None
        outer, limit = Backend.drawing, sys.getrecursionlimit()
        Backend.drawing = self
        sys.setrecursionlimit(self._recursion_limit)
        try:
            self._test.switch(message)
        finally:
            Backend.drawing, self._recursion_limit = outer, sys.getrecursionlimit()
            sys.setrecursionlimit(limit)
        return self._outcome

    def _run_tests(self, caller: greenlet) -> None:
        @settings(
            backend=_NAME,
            database=None,
            deadline=None,
            max_examples=200,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
            verbosity=Verbosity.quiet,
        )
        @given(st.data())
        def test(data: st.DataObject) -> None:
            if self.is_our_case:
                self.is_our_case, self._inputs = False, 0
                served.append(True)
                self._serve(data, caller)
            else:  # with no choice in it, Hypothesis would take this for the only case
                data.draw(st.integers())

        served = [True]
        with suppress(_Closed):
            while served:
                served.clear()
                with suppress(Unsatisfiable):
                    test()
            raise WitnessError(f"Hypothesis {__version__} does not use our backend; install an earlier one")

    def _serve(self, data: st.DataObject, caller: greenlet) -> None:
        """Until it is handed None, or a draw fails. The next test case then reports the outcome."""
        while (message := caller.switch()) is not None:
            if isinstance(message, _Closed):
                raise message
            self._outcome = None, Rejected()  # this stays if Hypothesis itself ends the case
            self.span_starts = []
            try:
                self._outcome = data.draw(message), None
            except (UnsatisfiedAssumption, Rejected):
                return
            except (Exception, SystemExit) as error:
                self._outcome = None, error
                return
            finally:
                self.span_starts = []


class _Closed(BaseException):
    """Hypothesis lets it pass, as it does an interruption."""


def _backend() -> Backend:
    assert Backend.drawing
    return Backend.drawing


class _Provider(PrimitiveProvider):
    avoid_realization = True  # which also lifts the limit on the length of a test case

    def per_test_case_context_manager(self) -> AbstractContextManager[None]:
        _backend().is_our_case = True
        return nullcontext()

    def draw_boolean(self, p: float = 0.5, **_: Any) -> bool:
        return _backend().chooser.draw_boolean(p)

    def draw_integer(self, min_value: int | None = None, max_value: int | None = None, **_: Any) -> Any:
        return _backend().chooser.draw_integer(min_value, max_value)

    def draw_float(self, **options: Any) -> Any:
        return _backend().chooser.draw_float(options["min_value"], options["max_value"])

    def draw_string(self, intervals: Any, *, min_size: int = 0, max_size: int = _MAX_LENGTH, **_: Any) -> str:
        size = self._draw_size(min_size, max_size) if len(intervals) else 0
        letters = (self.draw_integer(0, len(intervals) - 1) for _ in range(size))
        return "".join(map(intervals.char_in_shrink_order, letters))

    def draw_bytes(self, min_size: int = 0, max_size: int = _MAX_LENGTH, **_: Any) -> bytes:
        return bytes(self.draw_integer(0, 255) for _ in range(self._draw_size(min_size, max_size)))

    def span_start(self, label: int, /) -> None:
        backend = _backend()
        backend.span_starts.append(backend.chooser.position)
        backend.spans += 1

    def span_end(self, discard: bool, /) -> None:
        backend = _backend()
        if backend.span_starts:
            start = backend.span_starts.pop()
            if discard:
                backend.chooser.discard(start)

    def _draw_size(self, least: int, most: int) -> int:
        return int(self.draw_integer(least, min(most, least + _MAX_LENGTH)))


AVAILABLE_PROVIDERS[_NAME] = _Provider
