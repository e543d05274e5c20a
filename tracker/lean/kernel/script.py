"""Running `Read.lean`."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from tracker.lean.kernel.records import EndLine, FoundLine, HashesLine, Line, ModuleLine, NamedLine
from tracker.lean.lake.run import Lake

SCRIPT = Path(__file__).with_name("Read.lean")
_MAX_WORKERS = 8
_STACK_KILOBYTES = 1_000_000  # reserved, not used: the script recurses as deep as terms nest


class ScriptError(Exception):
    """The script does not run on this toolchain, or a compiled file cannot be read."""


@dataclass
class Reading:
    modules: list[ModuleLine] = field(default_factory=list)
    hashes: dict[str, list[int]] = field(default_factory=dict)
    constants: dict[int, NamedLine] = field(default_factory=dict)
    found: dict[str, list[int]] = field(default_factory=dict)

    def module_of(self, line: NamedLine) -> str:
        return self.modules[line.module].name

    def key(self, line: NamedLine) -> str:
        return f"{self.module_of(line)}:{line.name}"


def read_compiled(
    lake: Lake,
    read: dict[str, Path],
    load: list[str],
    project: list[str],
    known: list[str],
    lookup: list[str],
) -> Reading:
    """The arguments are those of `Request` in the script."""
    request = {
        "read": [[module, str(source)] for module, source in read.items()],
        "load": load,
        "project": project,
        "known": known,
        "lookup": lookup,
        "workers": min(_MAX_WORKERS, os.cpu_count() or 1),
    }
    with TemporaryDirectory() as folder:
        path = Path(folder, "request.json")
        path.write_bytes(msgspec.json.encode(request))
        code, lines = lake.tool("lean", f"--tstack={_STACK_KILOBYTES}", "--run", str(SCRIPT), str(path))
    reading = Reading()
    decoder = msgspec.json.Decoder(Line)
    complaints = []
    complete = False
    for text in lines:
        if not text.startswith('["'):  # a newer toolchain may warn of a deprecation
            complaints.append(text.strip().removeprefix(f"{SCRIPT.parent}{os.sep}"))
            continue
        try:
            line = decoder.decode(text)
        except msgspec.DecodeError as error:
            raise ScriptError(f"unexpected output ({error})") from None
        if isinstance(line, NamedLine):
            reading.constants[line.number] = line
        elif isinstance(line, ModuleLine):
            reading.modules.append(line)
        elif isinstance(line, HashesLine):
            reading.hashes[reading.modules[line.module].name] = line.hashes
        elif isinstance(line, FoundLine):
            reading.found[line.name] = line.numbers
        complete = isinstance(line, EndLine)
    if code or not complete:
        errors = [text for text in complaints if "error" in text or "exception" in text]
        raise ScriptError((errors or complaints or [f"lean exited with code {code}"])[0])
    return reading
