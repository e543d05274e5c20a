"""Scans many files on all cores.

A worker is a plain child process that answers batches on a pipe, so it ends when its parent does.
`multiprocessing` would import from the current folder, which may be a stranger's checkout.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO

from msgspec import msgpack

from tracker.files import decode
from tracker.lean.source.records import SourceFile
from tracker.lean.source.scan.declarations import summary_and_scan

PARALLEL_FROM_BYTES = 6 * 2**20
_BATCH_BYTES = 2**19
_MAX_WORKERS = 8
_START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as workers; workers.serve()"

Encoded = tuple[bytes, bytes]  # a module's summary and its scan


def scan_files(files: list[SourceFile]) -> Iterator[tuple[SourceFile, Encoded]]:
    done: dict[str, Encoded] = {}
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if min(cores, len(files)) > 1 and sum(len(file.content) for file in files) >= PARALLEL_FROM_BYTES:
        batches: SimpleQueue[list[SourceFile]] = SimpleQueue()
        for batch in _batches(files):
            batches.put(batch)
        count = min(cores, _MAX_WORKERS)
        threads = [Thread(target=_feed_worker, args=(batches, done), daemon=True) for _ in range(count)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    # What a worker failed on is scanned here, where its error can be raised.
    for file in files:
        yield file, done.pop(file.module) if file.module in done else _scan_file(file)


def _scan_file(file: SourceFile) -> Encoded:
    summary, found = summary_and_scan(decode(file.content, file.file), (), file.file)
    return msgpack.encode(summary), msgpack.encode(found)


def _batches(files: list[SourceFile]) -> Iterator[list[SourceFile]]:
    start = size = 0
    for end, file in enumerate(files, 1):
        size += len(file.content)
        if size >= _BATCH_BYTES or end == len(files):
            yield files[start:end]
            start, size = end, 0


def _feed_worker(batches: SimpleQueue[list[SourceFile]], done: dict[str, Encoded]) -> None:
    command = [sys.executable, "-P", "-c", _START, *sys.path]
    pipe = subprocess.PIPE
    with (
        suppress(OSError, EOFError, Empty),
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as worker,
    ):
        assert worker.stdin and worker.stdout
        while True:
            batch = batches.get_nowait()
            _send(worker.stdin, batch)
            results = msgpack.decode(_receive(worker.stdout), type=list[Encoded])
            done.update(zip((file.module for file in batch), results, strict=True))


def serve() -> None:
    gc.freeze()
    with suppress(EOFError):
        while True:
            batch = msgpack.decode(_receive(sys.stdin.buffer), type=list[SourceFile])
            _send(sys.stdout.buffer, [_scan_file(file) for file in batch])


def _send(pipe: IO[bytes], value: object) -> None:
    message = msgpack.encode(value)
    pipe.write(b"%d\n" % len(message))
    pipe.write(message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    size = pipe.readline(20).strip()
    if not size.isdigit() or len(message := pipe.read(int(size))) < int(size):
        raise EOFError
    return message
