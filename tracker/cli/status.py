"""`obligations status`."""

from typing import Annotated

import typer

from tracker.cli.context import LogOption, open_results, open_workspace


def status(
    context: typer.Context,
    mission: Annotated[str | None, typer.Argument(help="List the nodes of this mission.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="List every node, however many.")] = False,
    log: LogOption = None,
    problems: Annotated[
        bool, typer.Option("--problems", help="List every problem, and nothing else.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Progress per mission, the goal's state, the next tasks, problems."""
    from tracker.commands.reading import for_status
    from tracker.reports.console import console, print_json
    from tracker.reports.status import terminal as report

    if as_json:
        from tracker.reports.status.document import saved_status

        print_json(saved_status(open_workspace(context, log), mission))
        return
    snapshot = for_status(open_results(context, log), mission, report.TASKS_SHOWN, everything)
    if problems:
        report.print_all_problems(console(), snapshot)
    else:
        report.print_status(
            console(), snapshot, with_nodes=everything or mission is not None, in_full=everything
        )
