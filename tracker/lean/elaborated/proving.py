"""Having Lean elaborate theorems in a file beside the project. What it accepts is still to be checked."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

import msgspec
import psutil

from tracker.files import write_text
from tracker.lean.elaborated.compiling import LeanMessage
from tracker.lean.lake.run import Lake

_SECONDS_TO_START, _SECONDS_EACH = 120, 10
_LEAST_MEGABYTES = 6000  # Lean counts the imports that it has mapped, all of Mathlib perhaps


def accepted(lake: Lake, file: Path, header: str, theorems: Sequence[str]) -> list[bool]:
    """For each theorem, whether it has no error. One that takes too much time or memory fails alone."""
    # A command that cannot be parsed is reported at the start of the next, so each is followed by its own.
    failed = _failures(lake, file, [header, *(f"\n{it}section end\n" for it in theorems)])
    if failed is None and (half := len(theorems) // 2):
        return [
            it for some in (theorems[:half], theorems[half:]) for it in accepted(lake, file, header, some)
        ]
    return [failed is not None and failed.isdisjoint((0, at + 1)) for at in range(len(theorems))]


def compiles(lake: Lake, file: Path, header: str, theorems: Sequence[str]) -> bool:
    """If so, the `.olean` is beside the file."""
    texts = [header, *(f"\n{it}" for it in theorems)]
    return _failures(lake, file, texts, "-o", str(file.with_suffix(".olean"))) == set()


def _failures(lake: Lake, file: Path, texts: list[str], *options: str) -> set[int] | None:
    """The positions of the texts that have errors, or None if Lean did not come to an end."""
    write_text(file, "".join(texts))
    megabytes = max(_LEAST_MEGABYTES, psutil.virtual_memory().total // 2**22)
    arguments = "--json", f"--memory={megabytes}", f"--root={file.parent}", *options, str(file)
    seconds = _SECONDS_TO_START + _SECONDS_EACH * len(texts)
    # Lean would stop at its hundredth error, and what follows would seem accepted.
    code, lines = lake.tool("lean", "-DmaxErrors=0", *arguments, seconds=seconds)
    if any("invalid -D parameter" in line for line in lines):  # an older Lean, which has no such limit
        code, lines = lake.tool("lean", *arguments, seconds=seconds)
    ends = list(accumulate(text.count("\n") for text in texts))
    failed = set()
    for line in lines:
        with suppress(msgspec.DecodeError):
            if (message := msgspec.json.decode(line, type=LeanMessage)).severity == "error":
                failed.add(bisect_right(ends, message.pos.line - 1))
    is_whole = code == bool(failed) and not any("excessive memory" in line for line in lines)
    return failed if is_whole else None
