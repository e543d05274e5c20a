"""Replaying compiled modules through the kernel with `leanchecker`."""

import re
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import shorten

from tracker.lean.lake.run import Lake

# Ways to add a declaration that the kernel has not seen.
KERNEL_OFF = re.compile(
    rb"skipKernel|KernelTC|[aA]ddDeclWithoutChecking|addDeclCore|doCheck|_environment_add|_add_decl"
)
PASSED = ""
UNAVAILABLE = "this toolchain has no `leanchecker`"

_PREFIX = "ObligationsReplay"
_BATCH = 32
_PARTS = (".olean", ".olean.server", ".olean.private")


def replay(lake: Lake, oleans: dict[str, Path], on_progress: Callable[[int, int], None]) -> dict[str, str]:
    """For each module, `PASSED` or what went wrong."""
    verdicts: dict[str, str] = {}
    size = _BATCH
    while waiting := [module for module in oleans if module not in verdicts]:
        on_progress(len(verdicts), len(oleans))
        settled = _replay_batch(lake, {module: oleans[module] for module in waiting[:size]})
        size = _BATCH if settled else 1  # a crash names no module, so find it by going one at a time
        verdicts |= settled
    return verdicts


def _replay_batch(lake: Lake, oleans: dict[str, Path]) -> dict[str, str]:
    # leanchecker takes prefixes, so `A` would bring in every `A.*` on disk, stale ones too.
    # Copies under names of our own make it check exactly these modules.
    aliases = {f"{_PREFIX}.M{number}": module for number, module in enumerate(oleans)}
    with TemporaryDirectory() as folder:
        Path(folder, _PREFIX).mkdir()
        for alias, module in aliases.items():
            for part in _PARTS:
                if (file := oleans[module].with_suffix(part)).exists():
                    shutil.copyfile(file, Path(folder, alias.replace(".", "/") + part))
        code, lines = lake.tool("leanchecker", _PREFIX, search_first=Path(folder))
    if code == 0:
        return dict.fromkeys(oleans, PASSED)
    if lines == [UNAVAILABLE]:
        return dict.fromkeys(oleans, UNAVAILABLE)
    output = " ".join("".join(lines).split())
    if named := re.search(rf"found a problem in ({_PREFIX}\.M\d+) ?(?:uncaught exception: )?(.*)", output):
        return {aliases[named[1]]: _first_words(named[2]) or "it found a problem"}
    return (
        dict.fromkeys(oleans, _first_words(output) or f"it exited with code {code}")
        if len(oleans) == 1
        else {}
    )


def _first_words(text: str) -> str:
    return shorten(text, 110, placeholder=" …")
