"""`obligations site`."""

from pathlib import Path
from typing import Annotated

import typer

from tracker.cli.context import LogOption, open_workspace, user_path


def site(
    context: typer.Context,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write. Other files in it stay.")],
    history: Annotated[
        bool, typer.Option("--history/--no-history", help="Chart the progress over git's history.")
    ] = True,
    log: LogOption = None,
) -> None:
    """Static pages: progress, graphs, nodes, tasks, how to start, badges."""
    from tracker.commands.site import write_site
    from tracker.reports.console import printable, warn

    folder = user_path(context, out)
    for message in write_site(open_workspace(context, log), folder, history=history):
        warn(message)
    print(printable(f"Wrote the site. Open {(folder / 'index.html').resolve().as_uri()}"))
