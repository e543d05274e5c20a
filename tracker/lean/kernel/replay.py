"""Replaying compiled modules through the kernel: with `leanchecker`, or else with `Replay.lean`."""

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
from tracker.lean.programs import run_program

PASSED = ""

_SCRIPT = Path(__file__).with_name("Replay.lean")
_PREFIX = "ObligationsReplay"
_STOPPED = "the replay stopped"
_BATCH = 16
_BYTES_PER_PROCESS = 4 * 2**30  # ample for all of Mathlib, most of which the processes share
# Only one thread of a process can map the imports. Each further one would read its own copy into memory.
_ONE_THREAD = {"LEAN_NUM_THREADS": "1"}


def is_final(verdict: str) -> bool:
    """Whether another try would say the same. One that was killed, as for lack of memory, may pass."""
    return not verdict.startswith(_STOPPED)


def replay(lake: Lake, oleans: dict[str, Path], on_progress: Callable[[int, int], None]) -> dict[str, str]:
    """For each module, `PASSED` or what went wrong."""
    if not oleans:
        return {}
    pairs, workers = list(oleans.items()), processes()
    size = min(_BATCH, -(-len(pairs) // workers))
    batches = [dict(pairs[start : start + size]) for start in range(0, len(pairs), size)]
    verdicts: dict[str, str] = {}
    on_progress(0, len(oleans))
    pool = ThreadPoolExecutor(workers)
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
    size, has_checker = _BATCH, bool(lake.program("leanchecker"))
    while waiting := [module for module in oleans if module not in verdicts]:
        some = {module: oleans[module] for module in waiting[:size]}
        settled = _replay_together(lake, some, by_script=not has_checker)
        for module in [
            module for module, verdict in settled.items() if has_checker and verdict and is_final(verdict)
        ]:
            # leanchecker rejects every proof that has the kernel run compiled code, and the script does not.
            if _replay_together(lake, {module: oleans[module]}, by_script=True)[module] == PASSED:
                settled[module] = PASSED
        size = _BATCH if settled else 1  # a crash names no module, so find it by going one at a time
        verdicts |= settled
    return verdicts


def _replay_together(lake: Lake, oleans: dict[str, Path], *, by_script: bool) -> dict[str, str]:
    # leanchecker takes prefixes, so `A` would bring in every `A.*` on disk, stale ones too.
    # Copies under names of our own make it check exactly these modules.
    aliases = {f"{_PREFIX}.M{number}": module for number, module in enumerate(oleans)}
    with TemporaryDirectory() as folder:
        Path(folder, _PREFIX).mkdir()
        for alias, module in aliases.items():
            for part in OLEAN_PARTS:
                if (file := oleans[module].with_suffix(part)).exists():
                    shutil.copyfile(file, Path(folder, alias.replace(".", "/") + part))
        lake = lake.searching_first(Path(folder))
        if by_script:
            code, lines = run_program(lake, _SCRIPT, *aliases)
        else:
            code, lines = lake.tool("leanchecker", _PREFIX, variables=_ONE_THREAD)
    if code == 0:
        return dict.fromkeys(oleans, PASSED)
    output = " ".join("".join(lines).split())
    if named := re.search(rf"found a problem in ({_PREFIX}\.M\d+) ?(?:uncaught exception: )?(.*)", output):
        return {aliases[named[1]]: _first_words(named[2]) or "it found a problem"}
    if len(oleans) > 1:
        return {}
    return dict.fromkeys(
        oleans, f"{_STOPPED} on Lean {lake.version}: {_first_words(output) or f'code {code}'}"
    )


def _first_words(text: str) -> str:
    return shorten(text, 110, placeholder=" …")
