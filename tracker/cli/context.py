"""What every command starts from."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from tracker.workspace import Workspace


@dataclass(frozen=True)
class Options:
    directory: Path
    cache_dir: Path | None


def user_path(context: typer.Context, path: Path) -> Path:
    """A path from the command line, which counts from `-C` as in git."""
    options: Options = context.obj
    return options.directory / path


def open_workspace(context: typer.Context) -> "Workspace":
    """The project at `-C`. Its cache is saved when the command ends."""
    from tracker.project import find_project
    from tracker.reports.console import warn
    from tracker.workspace import Workspace

    options: Options = context.obj
    workspace = Workspace(find_project(options.directory, options.cache_dir))

    def close() -> None:
        workspace.cache.save()
        workspace.cache.close()
        if workspace.cache.notice:
            warn(workspace.cache.notice)

    context.call_on_close(close)
    return workspace
