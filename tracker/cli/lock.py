"""`obligations lock`."""

from typing import Annotated

import typer

from tracker.cli.context import open_workspace


def lock(
    context: typer.Context,
    source: Annotated[
        bool, typer.Option("--source", help="Where there is no current build, lock what the sources say.")
    ] = False,
) -> None:
    """Record today's statements and proofs, for `check` to guard."""
    from tracker.files import write_text
    from tracker.gate.lock_file import format_lock, read_lock
    from tracker.gate.project_state import ProjectState
    from tracker.gate.records import LOCK_FILE
    from tracker.gate.relock import relock
    from tracker.gate.settings import config_text, parse_settings
    from tracker.reports.console import console, warn
    from tracker.reports.lock import print_relock

    workspace = open_workspace(context)
    root = workspace.project.root
    last = read_lock(root)
    globs = parse_settings(config_text(root)).guard
    result = relock(ProjectState(workspace), last, globs, source=source)
    if result.lock != last:
        write_text(root / LOCK_FILE, format_lock(result.lock))
    print_relock(console(), result, written=result.lock != last)
    for warning in result.warnings:
        warn(warning)
