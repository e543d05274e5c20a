"""Running `Read.lean`."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec import Struct

from tracker.lean.kernel.records import (
    EndLine,
    FoundLine,
    HashesLine,
    IndexLine,
    Line,
    MeaningLine,
    ModuleLine,
    NamedLine,
)
from tracker.lean.lake.run import Lake
from tracker.lean.programs import run_program

SCRIPT = Path(__file__).with_name("Read.lean")
_MAX_WORKERS = 8


class ScriptError(Exception):
    """The script does not run on this toolchain, or a compiled file cannot be read."""


class ReadRequest(Struct):
    """The script's `Request` explains the fields."""

    read: list[tuple[str, str]]
    load: list[str]
    files: list[tuple[str, str]]
    project: list[str]
    lookup: list[str]
    workers: int = min(_MAX_WORKERS, os.cpu_count() or 1)


@dataclass
class ScriptOutput:
    modules: list[ModuleLine] = field(default_factory=list)
    hashes: dict[str, list[int]] = field(default_factory=dict)
    constants: dict[int, NamedLine] = field(default_factory=dict)
    meanings: dict[int, MeaningLine] = field(default_factory=dict)
    found: dict[str, list[int]] = field(default_factory=dict)
    index: bytes = b""  # if it has grown
    indexed: int = 0  # constants in that

    def module_of(self, line: NamedLine | MeaningLine) -> str:
        return self.modules[line.module].name

    def key(self, line: NamedLine | MeaningLine) -> str:
        return f"{self.module_of(line)}:{line.name}"

    @cached_property
    def imports(self) -> dict[str, list[str]]:
        return {it.name: [self.modules[number].name for number in it.imports] for it in self.modules}


def read_compiled(lake: Lake, request: ReadRequest, index: bytes = b"", known: bytes = b"") -> ScriptOutput:
    """`index` is that of an earlier reading, and `known` flags what is known of each constant in it."""
    with TemporaryDirectory() as folder:
        paths = {name: Path(folder, name) for name in ("request", "index", "grownIndex", "known")}
        fields = msgspec.structs.asdict(request) | {name: str(path) for name, path in paths.items()}
        paths["request"].write_bytes(msgspec.json.encode(fields))
        paths["known"].write_bytes(known)
        if index:
            paths["index"].write_bytes(index)
        reading = _parse(*run_program(lake, SCRIPT, str(paths["request"])))
        if reading.indexed:
            reading.index = paths["grownIndex"].read_bytes()
    return reading


def _parse(code: int, lines: list[str]) -> ScriptOutput:
    reading = ScriptOutput()
    decoder = msgspec.json.Decoder(Line)
    complaints = []
    complete = False
    for text in lines:
        if not text.startswith('["'):  # a newer toolchain may warn of a deprecation
            complaints.append(text.strip())
            continue
        try:
            line = decoder.decode(text)
        except msgspec.DecodeError as error:
            raise ScriptError(f"unexpected output ({error})") from None
        if isinstance(line, NamedLine):
            reading.constants[line.number] = line
        elif isinstance(line, MeaningLine):
            reading.meanings[line.number] = line
        elif isinstance(line, ModuleLine):
            reading.modules.append(line)
        elif isinstance(line, HashesLine):
            reading.hashes[reading.modules[line.module].name] = line.hashes
        elif isinstance(line, FoundLine):
            reading.found[line.name] = line.numbers
        elif isinstance(line, IndexLine):
            reading.indexed = line.constants
        complete = isinstance(line, EndLine)
    # After a panic Lean goes on with a default value, which would be read as a fact.
    errors = [text for text in complaints if "PANIC" in text]
    if code or errors or not complete:
        errors += [text for text in complaints if "error" in text or "exception" in text]
        raise ScriptError((errors or complaints or [f"lean exited with code {code}"])[0])
    return reading
