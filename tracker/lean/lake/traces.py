"""Lake's record of each compilation, which ties a compiled file to the source it came from."""

import re
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from tracker.errors import InputError
from tracker.files import digest
from tracker.store.disk import DISK, Disk

OLEAN_PARTS = (".olean", ".olean.server", ".olean.private")

_MULTIPLIER = 0xC6A4A7935BD1E995
_WORD = 2**64


class Tie(Enum):
    """How a source and a compiled file compare with what Lake recorded of them."""

    HOLDS = auto()
    BROKEN = auto()
    UNKNOWN = auto()  # the record has no hash that can be compared


class Trace(Struct, rename="camel"):
    dep_hash: str | int = ""  # empty where there is no trace
    synthetic: bool = False  # the outputs came from a cache, and Lean did not run
    inputs: list[Any] = []
    outputs: Any = None
    log: list[dict[str, Any]] = []

    @property
    def digest(self) -> str:
        """Changes when Lake compiles the module from other inputs, another toolchain among them."""
        return digest(str(self.dep_hash), *self.olean_parts)

    @property
    def olean_parts(self) -> list[str]:
        """Their names in Lake's artifact cache, which hold their hashes."""
        parts = self.outputs.get("o", []) if isinstance(self.outputs, dict) else []
        return list(map(str, parts if isinstance(parts, list) else [parts]))

    @property
    def source(self) -> str:
        """The path of the file that was compiled. A trace from a cache has none."""
        paths = (str(entry[0]) for entry in self.inputs if isinstance(entry, list) and entry)
        return next((path.replace("\\", "/") for path in paths if path.endswith(".lean")), "")

    @property
    def options(self) -> bytes:
        """Text that holds every option which Lake passed to Lean, however the lakefile spells it."""
        return msgspec.json.encode([self.inputs, [it for it in self.log if it.get("level") == "trace"]])


def read_trace(olean: Path, disk: Disk = DISK) -> Trace:
    with suppress(InputError, msgspec.DecodeError):
        return msgspec.json.decode(disk.read_bytes(olean.with_suffix(".trace"), ""), type=Trace)
    return Trace()


def discard_compiled(olean: Path) -> None:
    """Makes Lake compile the module again."""
    for suffix in (".trace", *OLEAN_PARTS):
        olean.with_suffix(suffix).unlink(missing_ok=True)


def compare_with_trace(olean: Path, hashes: Sequence[int]) -> Tie:
    """`hashes` are Lean's, of the source, the `.ilean` and each part of the `.olean`.

    Lake compares only its inputs with the trace, so it would not notice a compiled file being replaced.
    A trace from a cache lists no inputs, and there Lake's own comparison ties the source.
    """
    trace = read_trace(olean)
    if not trace.dep_hash:  # Lake then goes by times of change
        return Tie.BROKEN
    source, ilean, *parts = hashes
    sources = [it for it in trace.inputs if isinstance(it, list) and it and str(it[0]).endswith(".lean")]
    outputs = repr(trace.outputs) if trace.olean_parts else _hash_file(olean)
    compiled = [_is_among(it, outputs) for it in (parts if trace.olean_parts else parts[:1]) if outputs]
    matches = compiled + [_is_among(source, repr(it[1:])) for it in sources[-1:]]
    if not (any(matches) or _is_among(ilean, outputs)):  # this Lake hashes in another way
        return Tie.UNKNOWN
    return Tie.BROKEN if not all(matches) else Tie.HOLDS if compiled else Tie.UNKNOWN


def _hash_file(olean: Path) -> str:
    """Before traces listed their outputs, this was the only record of one."""
    with suppress(OSError):
        return olean.with_suffix(".olean.hash").read_text("ascii", "replace")
    return ""


def _is_among(value: int, recorded: str) -> bool:
    """Older Lakes write decimal, and up to 4.28 only a text's hash is mixed with 1723."""
    spellings = {spelled for it in (value, _mix(1723, value)) for spelled in (str(it), f"{it:016x}")}
    return not spellings.isdisjoint(re.findall(r"[0-9a-f]+", recorded))


def _mix(state: int, value: int) -> int:
    """Lean's `mixHash`."""
    value = value * _MULTIPLIER % _WORD
    return (state ^ value ^ value >> 47 ^ _MULTIPLIER) * _MULTIPLIER % _WORD
