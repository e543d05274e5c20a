"""Work on all cores, in forked copies of this process, which start with all that it has loaded."""

import gc
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import IO, TypeVar

from msgspec import msgpack

T = TypeVar("T")

_MAX_PROCESSES = 8
_BLOCKS = 24  # for each process: neighbours share work, but costs vary along the list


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
    """A pipe holds the numbers of the blocks, a byte for each. Whoever is free takes the next."""
    size = len(items) // (count * _BLOCKS) + 1
    queue, filling = os.pipe()
    os.write(filling, bytes(range(-(-len(items) // size))))
    os.close(filling)
    parent = os.getpid()

    def work() -> dict[int, bytes]:
        done: dict[int, bytes] = {}
        while parent in (os.getpid(), os.getppid()) and (block := os.read(queue, 1)):  # an orphan stops
            start = block[0] * size
            done.update(enumerate(map(function, items[start : start + size]), start))
        return done

    results: dict[int, bytes] = {}
    children: list[tuple[int, IO[bytes]]] = []
    try:
        # After an error, the missing items are redone in order, so any machine raises the same one.
        with suppress(Exception):
            children += (_fork(work) for _ in range(count - 1))
            results = work()
            for _, pipe in children:
                results |= msgpack.decode(pipe.read(), type=dict[int, bytes])
    finally:
        os.close(queue)
        for child, pipe in children:
            pipe.close()
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
    return [results.pop(at) if at in results else function(item) for at, item in enumerate(items)]


def _fork(work: Callable[[], object]) -> tuple[int, IO[bytes]]:
    reading, writing = os.pipe()
    if child := os.fork():
        os.close(writing)
        return child, os.fdopen(reading, "rb")
    try:
        gc.freeze()  # a collection would copy every page that it visits
        os.close(reading)
        results = work()
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(msgpack.encode(results))
    finally:
        os._exit(0)
