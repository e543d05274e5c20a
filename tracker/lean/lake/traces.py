"""Lake's record of each compilation, which ties a compiled file to the source it came from."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from tracker.files import digest
from tracker.lean import names
from tracker.lean.lake.layout import Layout


class _Trace(Struct, rename="camel"):
    dep_hash: str | int = ""
    inputs: list[Any] = []
    outputs: Any = None
    log: list[dict[str, Any]] = []


def olean_of(layout: Layout, module: str) -> Path | None:
    """The module's compiled file if there is one, current or not."""
    path = "/".join(names.parts(module))
    places = (layout.build_dir / folder / f"{path}.olean" for folder in ("lib/lean", "lib"))
    return next((place for place in places if place.is_file()), None)


def trace_digest(olean: Path) -> str:
    """Changes when Lake compiles the module from other inputs, another toolchain among them."""
    trace = _read(olean)
    return digest(str(trace.dep_hash), repr(trace.outputs))


def options_of(olean: Path) -> bytes:
    """Text that holds every option which Lake passed to Lean, however the lakefile spells it."""
    trace = _read(olean)
    return msgspec.json.encode(
        [trace.inputs, [entry for entry in trace.log if entry.get("level") == "trace"]]
    )


def contradicts_trace(olean: Path, hashes: list[int]) -> bool:
    """Whether the source or the compiled file is not the one that Lake recorded. Lake does not look."""
    trace = _read(olean)
    outputs = trace.outputs if isinstance(trace.outputs, dict) else {}
    if not trace.inputs or "o" not in outputs:
        return False
    recorded = repr((trace.inputs, outputs))
    source, ilean, *parts = (f"{value:016x}" in recorded for value in hashes)
    # If nothing matches, this version of Lake hashes in another way.
    return any((source, ilean, *parts)) and not all((source, *parts))


def _read(olean: Path) -> _Trace:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(olean.with_suffix(".trace").read_bytes(), type=_Trace)
    return _Trace()
