"""Timing a command, with the memory of all its processes."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from threading import Event, Thread
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def obligations(project: Path, cache: Path, *arguments: str) -> list[str]:
    return [sys.executable, "-m", "tracker", "-C", str(project), "--cache-dir", str(cache), *arguments]


def measure(command: list[str], cwd: Path | None = None) -> Cost:
    """Wall time, and the largest sum of resident memory among samples 0.1 s apart."""
    peak, ended = 0, Event()

    def watch(process: psutil.Process) -> None:
        nonlocal peak
        while not ended.wait(0.1):
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))

    start = time.perf_counter()
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        Thread(target=watch, args=[psutil.Process(process.pid)], daemon=True).start()
        errors = process.communicate()[1]
    seconds = time.perf_counter() - start
    ended.set()
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{errors.decode()}")
    return Cost(seconds, peak / 2**20)


def typical(costs: list[Cost]) -> Cost:
    return Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
