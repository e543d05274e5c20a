"""`obligations claim`."""

from typing import Annotated

import typer

from tracker.cli import task_options as filters
from tracker.cli.context import open_results
from tracker.errors import InputError


def claim(
    context: typer.Context,
    holder: Annotated[str, typer.Option("--as", metavar="NAME", help="Who holds the claim.")],
    name: Annotated[
        str | None,
        typer.Argument(metavar="[NODE_OR_MISSION]", help="By default, the best free task that is ready."),
    ] = None,
    duration: Annotated[
        str | None,
        typer.Option("--for", metavar="DURATION", help="Such as 90s, 30m, 2h or 1d.  [default: 1h]"),
    ] = None,
    give_back: Annotated[
        bool, typer.Option("--release", help="Give that task back, or all that NAME holds.")
    ] = False,
    action: filters.Action = None,
    ready: filters.Ready = None,
    unclaimed: Annotated[bool, typer.Option("--unclaimed", hidden=True)] = False,  # always so
    file: filters.File = None,
    chapter: filters.Chapter = None,
    goal: filters.Goal = None,
    tag: filters.Tag = None,
    difficulty: filters.Difficulty = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Take a task for a time, so that nobody who shares this clone takes it too. Exit 1 if none is free."""
    from tracker.commands.claim import DEFAULT_DURATION, parse_duration, release, take
    from tracker.commands.task_filters import Only
    from tracker.reports.console import print_json
    from tracker.reports.tasks.document import claim_document
    from tracker.reports.tasks.terminal import print_claim

    only = Only(action or (), ready, file or (), chapter or (), goal or (), tag or (), difficulty or ())
    if give_back and (only or duration is not None):
        raise InputError("--release takes no filter and no --for; name the node, or none to release all")
    if give_back:
        outcome = release(open_results(context), name, holder)
    else:
        seconds = parse_duration(DEFAULT_DURATION if duration is None else duration)
        outcome = take(open_results(context), name, holder, seconds, only)
    if as_json:
        print_json(claim_document(outcome.taken, outcome.released, outcome.refusal))
    else:
        print_claim(outcome.taken, outcome.released, outcome.refusal)
    if outcome.refusal:
        raise typer.Exit(1)
