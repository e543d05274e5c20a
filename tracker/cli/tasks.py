"""`obligations tasks`."""

from typing import Annotated

import typer

from tracker.cli import task_options as filters
from tracker.cli.context import LogOption, open_results
from tracker.errors import InputError
from tracker.files import encode

_IN_THE_TERMINAL = 10


def tasks(
    context: typer.Context,
    mission: Annotated[str | None, typer.Argument(help="Only this mission's tasks.")] = None,
    action: filters.Action = None,
    ready: filters.Ready = None,
    unclaimed: Annotated[
        bool, typer.Option("--unclaimed", help="Only those that nobody has claimed.")
    ] = False,
    file: filters.File = None,
    chapter: filters.Chapter = None,
    goal: filters.Goal = None,
    tag: filters.Tag = None,
    difficulty: filters.Difficulty = None,
    limit: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="The best N; 0 for all. By default 10 as text, else all."),
    ] = None,
    log: LogOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    as_markdown: Annotated[bool, typer.Option("--markdown", help="Print a Markdown checklist.")] = False,
) -> None:
    """What there is to do, best first, with all that is needed to start."""
    from tracker.commands.claim import tasks_with_claims
    from tracker.commands.task_filters import Only
    from tracker.reports.console import print_json
    from tracker.reports.tasks.document import tasks_document
    from tracker.reports.tasks.facts import task_facts
    from tracker.reports.tasks.terminal import print_tasks

    if as_json and as_markdown:
        raise InputError("--json and --markdown exclude each other; give one")
    if limit is None and not (as_json or as_markdown):
        limit = _IN_THE_TERMINAL
    only = Only(action or (), ready, file or (), chapter or (), goal or (), tag or (), difficulty or ())
    results = open_results(context, log)
    snapshot, matching = tasks_with_claims(results, mission, only, limit or None, unclaimed=unclaimed)
    shown = task_facts(snapshot, matching[: limit or None])
    if as_json:
        print_json(tasks_document(shown))
    elif as_markdown:
        from tracker.repo.checkout import open_checkout
        from tracker.reports.tasks.markdown import checklist

        typer.echo(encode(checklist(shown, open_checkout(results.project).permalink)))
    else:
        print_tasks(snapshot, list(shown), matching)
