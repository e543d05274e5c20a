"""Timing a command, with the memory of all its processes."""

import compileall
import functools
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from threading import Event, Thread
from typing import NamedTuple

import psutil

from tracker.files import PACKAGE

TOKENISE = r"""
import pathlib, re
token = re.compile(r"[\w.'!?]+")
for file in pathlib.Path().rglob("*.lean"):
    token.findall(file.read_text(encoding="utf-8"))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    cpu_seconds: float = 0


def obligations(project: Path, cache: Path, *arguments: str) -> list[str]:
    _compile_package()
    return [sys.executable, "-m", "tracker", "-C", str(project), "--cache-dir", str(cache), *arguments]


@functools.cache
def _compile_package() -> None:
    """As pip does. In a clone, PYTHONDONTWRITEBYTECODE would have every command compile our source."""
    compileall.compile_dir(PACKAGE, quiet=1)


def measure(command: list[str], cwd: Path | None = None, codes: tuple[int, ...] = (0,)) -> Cost:
    """Wall time, and the most memory among samples. A page that processes share counts once.

    A sample holds up a large process, so samples are 0.2 s apart, or 30 times as long as the last one took.
    """
    peak, ended = 0, Event()

    def watch(process: psutil.Process) -> None:
        nonlocal peak
        pause = 0.2
        while not ended.wait(pause):
            began = time.perf_counter()
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(map(_memory, family)))
            pause = max(0.2, 30 * (time.perf_counter() - began))

    start, cpu = time.perf_counter(), sum(os.times()[2:4])
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        Thread(target=watch, args=[psutil.Process(process.pid)], daemon=True).start()
        errors = process.communicate()[1]
    seconds = time.perf_counter() - start
    ended.set()
    if process.returncode not in codes:
        sys.exit(f"{' '.join(command)} failed:\n{errors.decode()}")
    return Cost(seconds, peak / 2**20, sum(os.times()[2:4]) - cpu)


def _memory(process: psutil.Process) -> int:
    memory = process.memory_full_info()
    return int(getattr(memory, "pss", memory.rss))


def typical(costs: list[Cost]) -> Cost:
    seconds, megabytes, cpu_seconds = zip(*costs, strict=True)
    return Cost(median(seconds), max(megabytes), median(cpu_seconds))


def show(name: str, cost: Cost, floor: Cost | None = None, floor_name: str = "") -> None:
    ratio = f"{cost.seconds / floor.seconds:6.2f} x {floor_name}" if floor else ""
    print(
        f"{name:<44}{cost.seconds:7.2f} s{cost.cpu_seconds:7.2f} CPU s{cost.megabytes:6.0f} MB{ratio}",
        flush=True,
    )
