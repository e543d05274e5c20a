"""`obligations status`."""

from typing import Annotated

import typer

from tracker.cli.context import LogOption, open_workspace


def status(
    context: typer.Context,
    mission: Annotated[str | None, typer.Argument(help="List every node of this mission.")] = None,
    log: LogOption = None,
    problems: Annotated[
        bool, typer.Option("--problems", help="List every problem, and nothing else.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Progress per mission, the goal's state, the next tasks, problems."""
    from tracker.analysis.dag.selection import only_mission
    from tracker.reports.console import console, print_json
    from tracker.reports.status import terminal as report

    workspace = open_workspace(context, log)
    if as_json:
        from tracker.reports.status.document import saved_status

        print_json(saved_status(workspace, mission))
        return
    snapshot = workspace.snapshot_without_texts
    if mission is not None:
        snapshot = only_mission(snapshot, mission)
    if problems:
        report.print_all_problems(console(), snapshot)
    else:
        report.print_status(console(), snapshot, in_full=mission is not None)
