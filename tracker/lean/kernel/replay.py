"""Replaying compiled modules through the kernel with `leanchecker`."""

import os
import re
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import shorten

from tracker.lean.lake.run import Lake
from tracker.lean.lake.traces import OLEAN_PARTS

PASSED = ""
UNAVAILABLE = "this toolchain has no `leanchecker`"

_PREFIX = "ObligationsReplay"
_ENDED = "it exited with code"
_BATCH = 16
_BYTES_PER_PROCESS = 4 * 2**30  # ample for all of Mathlib, most of which the processes share
# Only one thread of a process can map the imports. Each further one would read its own copy into memory.
_ONE_THREAD = {"LEAN_NUM_THREADS": "1"}


def can_replay(lake: Lake) -> bool:
    """Toolchains have had `leanchecker` since Lean 4.28."""
    return lake.program("leanchecker") is not None


def is_final(verdict: str) -> bool:
    """Whether another try would say the same. One that was killed, as for lack of memory, may pass."""
    return verdict != UNAVAILABLE and not verdict.startswith(_ENDED)


def replay(lake: Lake, oleans: dict[str, Path], on_progress: Callable[[int, int], None]) -> dict[str, str]:
    """For each module, `PASSED` or what went wrong."""
    if not (oleans and can_replay(lake)):
        return dict.fromkeys(oleans, UNAVAILABLE)
    pairs = list(oleans.items())
    batches = [dict(pairs[start : start + _BATCH]) for start in range(0, len(pairs), _BATCH)]
    verdicts: dict[str, str] = {}
    on_progress(0, len(oleans))
    pool = ThreadPoolExecutor(processes())
    try:
        for settled in pool.map(partial(_replay_all, lake), batches):
            verdicts |= settled
            on_progress(len(verdicts), len(oleans))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return verdicts


def processes() -> int:
    """How many Lean processes the cores and the memory allow."""
    import psutil

    return max(1, min(os.cpu_count() or 1, psutil.virtual_memory().available // _BYTES_PER_PROCESS))


def _replay_all(lake: Lake, oleans: dict[str, Path]) -> dict[str, str]:
    verdicts: dict[str, str] = {}
    size = _BATCH
    while waiting := [module for module in oleans if module not in verdicts]:
        settled = _replay_together(lake, {module: oleans[module] for module in waiting[:size]})
        size = _BATCH if settled else 1  # a crash names no module, so find it by going one at a time
        verdicts |= settled
    return verdicts


def _replay_together(lake: Lake, oleans: dict[str, Path]) -> dict[str, str]:
    # leanchecker takes prefixes, so `A` would bring in every `A.*` on disk, stale ones too.
    # Copies under names of our own make it check exactly these modules.
    aliases = {f"{_PREFIX}.M{number}": module for number, module in enumerate(oleans)}
    with TemporaryDirectory() as folder:
        Path(folder, _PREFIX).mkdir()
        for alias, module in aliases.items():
            for part in OLEAN_PARTS:
                if (file := oleans[module].with_suffix(part)).exists():
                    shutil.copyfile(file, Path(folder, alias.replace(".", "/") + part))
        code, lines = lake.tool("leanchecker", _PREFIX, search_first=Path(folder), variables=_ONE_THREAD)
    if code == 0:
        return dict.fromkeys(oleans, PASSED)
    output = " ".join("".join(lines).split())
    if named := re.search(rf"found a problem in ({_PREFIX}\.M\d+) ?(?:uncaught exception: )?(.*)", output):
        return {aliases[named[1]]: _first_words(named[2]) or "it found a problem"}
    return dict.fromkeys(oleans, _first_words(output) or f"{_ENDED} {code}") if len(oleans) == 1 else {}


def _first_words(text: str) -> str:
    return shorten(text, 110, placeholder=" …")
