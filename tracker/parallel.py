"""Work on all cores, in forked copies of this process, which start with all that it has loaded."""

import gc
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import IO, TypeVar

from msgspec import DecodeError, msgpack

T = TypeVar("T")

_MAX_PROCESSES = 8
_BATCH = 20_000  # bounds the results that wait in memory, and the pages that a child copies
_BLOCKS = 16  # for each process: neighbours share work, but costs vary along the list


def map_on_all_cores(
    function: Callable[[T], bytes], items: Sequence[T], *, worth_it: bool
) -> Iterator[bytes]:
    """The results in order. Whatever else `function` changes may be lost, and it must not use the cache."""
    for start in range(0, len(items), _BATCH):
        yield from _map_batch(function, items[start : start + _BATCH], worth_it)


def _map_batch(function: Callable[[T], bytes], items: Sequence[T], worth_it: bool) -> list[bytes]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    count = min(cores, len(items), _MAX_PROCESSES)
    if count < 2 or not worth_it or not hasattr(os, "fork") or threading.active_count() > 1:
        return [function(item) for item in items]
    block = len(items) // (count * _BLOCKS) + 1
    shares = [[at for at in range(len(items)) if at // block % count == number] for number in range(count)]
    results: dict[int, bytes] = {}
    children: list[tuple[int, IO[bytes]]] = []
    try:
        children += (_fork(function, [items[at] for at in share]) for share in shares[1:])
        results.update((at, function(items[at])) for at in shares[0])
        for share, (_, pipe) in zip(shares[1:], children, strict=True):
            results.update(zip(share, msgpack.decode(pipe.read(), type=list[bytes]), strict=True))
    except (DecodeError, OSError):  # what a child failed on is done below, where its error can be raised
        pass
    finally:
        for child, pipe in children:
            pipe.close()
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
    return [results.pop(at) if at in results else function(item) for at, item in enumerate(items)]


def _fork(function: Callable[[T], bytes], items: list[T]) -> tuple[int, IO[bytes]]:
    parent, (reading, writing) = os.getpid(), os.pipe()
    if child := os.fork():
        os.close(writing)
        return child, os.fdopen(reading, "rb")
    try:
        gc.freeze()  # a collection would copy every page that it visits
        os.close(reading)
        results = [function(item) for item in items if os.getppid() == parent]  # an orphan stops at once
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(msgpack.encode(results))
    finally:
        os._exit(0)
