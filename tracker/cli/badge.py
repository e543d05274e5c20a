"""`obligations badge`."""

from pathlib import Path
from typing import Annotated

import typer

from tracker.cli.context import LogOption, open_workspace, user_path
from tracker.files import encode


def badge(
    context: typer.Context,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write. Other files in it stay.")],
    url: Annotated[
        str, typer.Option("--url", metavar="URL", help="Where DIR will be published, for the Markdown.")
    ] = "",
    log: LogOption = None,
) -> None:
    """Badges as SVG and shields.io endpoints, and the Markdown to paste."""
    from tracker.reports.badges import badge_markdown, badges, write_badges

    workspace = open_workspace(context, log)
    folder = user_path(context, out)
    write_badges(workspace.snapshot, folder)
    address = url or workspace.project.relative(folder.resolve())
    text = "\n\n".join(badge_markdown(three, address) for three in badges(workspace.snapshot).values())
    typer.echo(encode(text))
