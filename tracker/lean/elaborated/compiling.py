"""Compiling a text as one of the project's modules, in a folder of its own."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from tracker.files import write_text
from tracker.lean import names
from tracker.lean.lake.lakefile import Lakefile
from tracker.lean.lake.options import lean_options
from tracker.lean.lake.run import Lake
from tracker.lean.lake.vouching import Compiled

_QUOTE = '"'


class _Position(Struct):
    line: int
    column: int


class LeanMessage(Struct):
    severity: str
    data: str
    pos: _Position


def compile_as(
    lake: Lake, lakefile: Lakefile, module: str, text: str, folder: Path, seconds: float | None
) -> tuple[Compiled | None, list[str]]:
    """The compiled file, or else Lean's errors in full."""
    source = folder / ("/".join(names.parts(module)) + ".lean")
    write_text(source, text)
    olean = source.with_suffix(".olean")
    options = (
        f"-Dweak.{name}={value.strip(_QUOTE)}" for name, value in lean_options(lakefile, module).items()
    )
    code, lines = lake.tool(
        "lean", "--json", f"--root={folder}", *options, "-o", str(olean), str(source), seconds=seconds
    )
    if code == 0 and olean.is_file():
        return Compiled(olean, source, by_lake=False), []
    errors = []
    for line in lines:
        with suppress(msgspec.DecodeError):
            if (message := msgspec.json.decode(line, type=LeanMessage)).severity == "error":
                errors.append(f"line {message.pos.line}: {message.data}")
    return None, errors or [f"Lean stopped with code {code}, perhaps for lack of time or memory"]
