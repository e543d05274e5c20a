"""`obligations tasks`."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from tracker.cli.context import LogOption, open_results
from tracker.errors import InputError
from tracker.files import encode

if TYPE_CHECKING:
    from tracker.model import Task

_IN_THE_TERMINAL = 10


class Kind(StrEnum):
    STATE = "state"
    PROVE = "prove"
    FIX = "fix"
    WITNESS = "witness"
    REVIEW = "review"


def tasks(
    context: typer.Context,
    mission: Annotated[str | None, typer.Argument(help="Only this mission's tasks.")] = None,
    action: Annotated[list[Kind] | None, typer.Option(help="Only this action; may be repeated.")] = None,
    ready: Annotated[
        bool | None, typer.Option("--ready/--blocked", help="Only those that are ready, or are not.")
    ] = None,
    unclaimed: Annotated[
        bool, typer.Option("--unclaimed", help="Only those that nobody has claimed.")
    ] = False,
    file: Annotated[
        list[str] | None, typer.Option(metavar="GLOB", help="Only in this file or folder.")
    ] = None,
    chapter: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="Only in chapters with this in the title.")
    ] = None,
    goal: Annotated[list[str] | None, typer.Option(metavar="NODE", help="Only what this node needs.")] = None,
    tag: Annotated[list[str] | None, typer.Option(metavar="TEXT", help="Only with this tag.")] = None,
    difficulty: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="Only of this difficulty, or `unrated`.")
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="The best N; 0 for all. By default 10 as text, else all."),
    ] = None,
    log: LogOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    as_markdown: Annotated[bool, typer.Option("--markdown", help="Print a Markdown checklist.")] = False,
) -> None:
    """What there is to do, best first, with all that is needed to start."""
    from tracker.commands.reading import for_tasks
    from tracker.commands.task_filters import Only
    from tracker.reports.console import print_json
    from tracker.reports.tasks.document import tasks_document
    from tracker.reports.tasks.facts import task_facts
    from tracker.reports.tasks.terminal import print_tasks

    if as_json and as_markdown:
        raise InputError("--json and --markdown exclude each other; give one")
    if limit is None and not (as_json or as_markdown):
        limit = _IN_THE_TERMINAL

    def is_wanted(task: "Task") -> bool:
        return (
            (not action or task.action in action)
            and ready in (None, task.ready)
            and not (unclaimed and task.claimed_by)
        )

    only = Only(file or (), chapter or (), goal or (), tag or (), difficulty or ())
    results = open_results(context, log)
    snapshot, matching = for_tasks(results, mission, is_wanted, limit or None, only)
    shown = task_facts(snapshot, matching[: limit or None])
    if as_json:
        print_json(tasks_document(shown))
    elif as_markdown:
        from tracker.repo.checkout import open_checkout
        from tracker.reports.tasks.markdown import checklist

        typer.echo(encode(checklist(shown, open_checkout(results.project).permalink)))
    else:
        print_tasks(snapshot, list(shown), matching)
