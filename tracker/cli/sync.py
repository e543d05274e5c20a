"""`obligations sync`."""

from typing import Annotated

import typer

from tracker.cli.context import open_workspace
from tracker.errors import InputError
from tracker.repo.github import DEFAULT_LIMIT


def sync(
    context: typer.Context,
    apply: Annotated[bool, typer.Option("--apply", help="Make the changes; needs GITHUB_TOKEN.")] = False,
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="Open at most N issues.")] = DEFAULT_LIMIT,
) -> None:
    """Keep one GitHub issue per ready task, and read claims. A dry run unless --apply."""
    from tracker.commands.sync import run_sync
    from tracker.repo.checkout import open_checkout
    from tracker.repo.github.connect import connect
    from tracker.repo.github.sync import Sync

    workspace = open_workspace(context)
    checkout = open_checkout(workspace.project)
    api = connect(checkout)
    if apply and not api.has_token:
        raise InputError("--apply needs a token; set GITHUB_TOKEN, for instance to $(gh auth token)")
    run_sync(Sync(workspace, checkout, api, limit), apply=apply)
