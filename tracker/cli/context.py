"""What every command starts from."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from tracker.lean.lake.log import BuildLog
    from tracker.workspace import Workspace

LogOption = Annotated[
    Path | None,
    typer.Option("--log", metavar="FILE", help="Use this saved `lake build` output; - for stdin."),
]


@dataclass(frozen=True)
class Options:
    directory: Path
    cache_dir: Path | None


def user_path(context: typer.Context, path: Path) -> Path:
    """A path from the command line, which counts from `-C` as in git."""
    options: Options = context.obj
    return options.directory / path


def open_workspace(context: typer.Context, log: Path | None = None) -> "Workspace":
    """The project at `-C`. Its cache is saved when the command ends."""
    from tracker.project import find_project
    from tracker.reports.console import warn
    from tracker.workspace import Workspace

    options: Options = context.obj
    project = find_project(options.directory, options.cache_dir)
    workspace = Workspace(project, log=_read_log(context, log) if log else None)

    def close() -> None:
        workspace.cache.save()
        workspace.cache.close()
        if workspace.cache.notice:
            warn(workspace.cache.notice)

    context.call_on_close(close)
    # A cycle keeps it until the process ends: freeing a large project record by record takes seconds.
    kept: list[object] = [workspace]
    kept.append(kept)
    return workspace


def _read_log(context: typer.Context, path: Path) -> "BuildLog":
    from tracker.files import decode, read_bytes
    from tracker.lean.lake.log import parse_log
    from tracker.reports.console import warn

    piped = str(path) == "-"
    name = "standard input" if piped else str(path)
    text = decode(sys.stdin.buffer.read() if piped else read_bytes(user_path(context, path), name), name)
    log = parse_log(text)
    if not log.recognised:
        warn(f"{name}: no `lake build` output in it; save a log with `lake build > build.log 2>&1`")
    return log
