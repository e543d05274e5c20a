"""Telling, without a clock, whether a call of a witness does much more work than its counted steps show.

`2 ** n` takes memory, `sum(range(n))` goes through a range, and a library runs lines of its own.
"""

import sys
import tracemalloc
from collections.abc import Callable
from typing import Any

_MAX_STEPS = 50_000
_MAX_BYTES = 200_000


def is_light(call: Callable[[], object], builtins: dict[str, Any]) -> bool:
    """Makes the call. `builtins` are those of the witness's code."""
    steps = 0

    def count_line(*_: object) -> Any:
        nonlocal steps
        steps += 1
        return count_line

    def counted_range(*arguments: int) -> range:
        nonlocal steps
        made = range(*arguments)
        steps += max((made.stop - made.start) // made.step, 0)
        return made

    tracer, was_tracing = sys.gettrace(), tracemalloc.is_tracing()
    builtins["range"] = counted_range
    tracemalloc.start()
    tracemalloc.reset_peak()
    before = tracemalloc.get_traced_memory()[0]
    sys.settrace(count_line)
    try:
        call()
    finally:
        sys.settrace(tracer)
        peak = tracemalloc.get_traced_memory()[1]
        if not was_tracing:
            tracemalloc.stop()
        builtins["range"] = range
    return steps <= _MAX_STEPS and peak - before <= _MAX_BYTES
