"""Work on all cores, in forked copies of this process, which start with all that it has loaded."""

import gc
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

T = TypeVar("T")

_MAX_PROCESSES = 8
_BLOCKS = 24  # for each process: neighbours share work, but costs vary along the list

_work: tuple[Callable[[Any], bytes], Sequence[Any]]  # set in the workers only


def map_on_all_cores(
    function: Callable[[T], bytes], items: Sequence[T], *, worth_it: bool, batch: int = 20_000
) -> Iterator[bytes]:
    """The results in order. Whatever else `function` changes may be lost.

    The `batch` bounds the results that wait in memory, and the pages that a child copies.
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    count = min(cores, len(items), _MAX_PROCESSES)
    if count < 2 or not worth_it or not hasattr(os, "fork") or threading.active_count() > 1:
        yield from map(function, items)
        return
    for start in range(0, len(items), batch):
        yield from _shared_out(function, items[start : start + batch], count)


def _shared_out(function: Callable[[T], bytes], items: Sequence[T], count: int) -> list[bytes]:
    """A fork hands the function and the items to the workers, so only positions and results are pickled."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(count, get_context("fork"), _start_worker, (function, items))
    try:
        return list(pool.map(_do_item, range(len(items)), chunksize=len(items) // (count * _BLOCKS) + 1))
    except BrokenExecutor:  # a worker was killed, as for lack of memory, and one process needs less
        return list(map(function, items))
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(function: Callable[[T], bytes], items: Sequence[T]) -> None:
    global _work
    _work = function, items
    gc.freeze()  # a collection would copy every page that it visits
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C, and prints no traceback
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A worker whose parent was killed would otherwise wait for more work for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _do_item(position: int) -> bytes:
    function, items = _work
    return function(items[position])
