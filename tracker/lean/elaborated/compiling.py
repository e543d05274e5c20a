"""Elaborating a text as a module, apart from the project's files."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from tracker.lean.elaborated.worker import CompileError, Import, ImportFailed, Request, Worker, WorkerError
from tracker.lean.lake.lakefile import Lakefile
from tracker.lean.lake.options import all_options

# As on Lean's own command line: proofs are checked in parallel, and nothing is kept for an editor.
_AS_BY_LEAN = {"Elab.async": "true", "internal.cmdlineSnapshots": "true"}


class Source(Struct):
    text: str
    file: str
    module: str
    options: list[tuple[str, str]] = []


class Elaborate(Request, tag="elaborate"):
    source: Source
    olean: str | None = None


def compile_as(
    worker: Worker, lakefile: Lakefile, module: str, file: Path, text: str, olean: Path, seconds: float | None
) -> list[CompileError]:
    """Gives Lean's errors, and closes the worker.

    The `.olean` is written in spite of errors, unless an import fails or Lean stops.
    """
    source = Source(text, str(file), module, weak_options(_AS_BY_LEAN | all_options(lakefile, module)))
    try:
        with closing(worker):
            worker.prepare(Import(text, module))
            return worker.ask(Elaborate(source, str(olean)), list[CompileError], seconds)
    except ImportFailed as failure:
        return failure.errors
    except WorkerError as error:
        olean.unlink(missing_ok=True)
        return [CompileError(0, f"Lean {worker.lake.version} did not come to an end: {error}")]


def weak_options(options: Mapping[str, str]) -> list[tuple[str, str]]:
    """So that one which the imports do not declare is passed over."""
    return [(f"weak.{name.removeprefix('weak.')}", value.strip('"')) for name, value in options.items()]
