"""Having Lean elaborate theorems in a file beside the project. What it accepts is still to be checked."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

import msgspec
from msgspec import Struct

from tracker.files import write_text
from tracker.lean.lake.run import Lake


class _Position(Struct):
    line: int


class _Message(Struct):
    severity: str
    pos: _Position


def accepted(
    lake: Lake, file: Path, header: str, theorems: Sequence[str], *, compiled: bool = False
) -> list[bool]:
    """For each theorem, whether it has no error. With `compiled`, a file without any leaves an `.olean`."""
    # A command that cannot be parsed is reported at the start of the next, so each is followed by its own.
    texts = [header, *(f"\n{it}" + ("" if compiled else "section end\n") for it in theorems)]
    write_text(file, "".join(texts))
    output = ["-o", str(file.with_suffix(".olean"))] if compiled else []
    arguments = "--json", f"--root={file.parent}", *output, str(file)
    # Lean would stop at its hundredth error, and what follows would seem accepted.
    code, lines = lake.tool("lean", "-DmaxErrors=0", *arguments)
    if any("invalid -D parameter" in line for line in lines):  # an older Lean, which has no such limit
        code, lines = lake.tool("lean", *arguments)
    ends = list(accumulate(text.count("\n") for text in texts))
    failed = set()
    for line in lines:
        with suppress(msgspec.DecodeError):
            if (message := msgspec.json.decode(line, type=_Message)).severity == "error":
                failed.add(bisect_right(ends, message.pos.line - 1))
    is_lost = 0 in failed or code not in (0, 1) or (code and (compiled or not failed))
    return [not is_lost and at not in failed for at in range(1, len(texts))]
