"""Compiling a text as one of the project's modules, apart from the project's files."""

from pathlib import Path

import msgspec
from msgspec import Struct

from tracker.lean.lake.lakefile import Lakefile
from tracker.lean.lake.options import all_options
from tracker.lean.lake.run import Lake
from tracker.lean.scripts import run_script

_SCRIPT = Path(__file__).with_name("Compile.lean")
# As on Lean's own command line: proofs are checked in parallel, and nothing is kept for an editor.
_DEFAULTS = {"Elab.async": "true", "internal.cmdlineSnapshots": "true"}


class _Position(Struct):
    line: int
    column: int


class LeanMessage(Struct):
    severity: str
    data: str
    pos: _Position


class CompileError(Struct, frozen=True):
    line: int  # 0 where Lean did not come to an end
    text: str


def compile_as(
    lake: Lake, lakefile: Lakefile, module: str, file: Path, text: str, olean: Path, seconds: float | None
) -> list[CompileError]:
    """Gives Lean's errors. The `.olean` is written in spite of them, unless an import fails or Lean stops."""
    options = _DEFAULTS | all_options(lakefile, module)
    request = {
        "text": text,
        "file": str(file),
        "module": module,
        "olean": str(olean),
        "options": [
            (f"weak.{name.removeprefix('weak.')}", value.strip('"')) for name, value in options.items()
        ],
    }
    (path := olean.with_suffix(".json")).write_bytes(msgspec.json.encode(request))
    code, lines = run_script(lake, _SCRIPT, str(path), seconds=seconds)
    errors, other_lines = [], []
    for line in lines:
        try:
            errors.append(msgspec.json.decode(line, type=CompileError))
        except msgspec.DecodeError:
            other_lines.append(line.strip())
    if code or not (errors or olean.is_file()):
        olean.unlink(missing_ok=True)
        cause = next(filter(None, other_lines), "perhaps for lack of time or memory")
        errors.append(CompileError(0, f"Lean {lake.version} stopped with code {code}: {cause}"))
    return errors
