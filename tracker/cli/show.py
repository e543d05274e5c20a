"""`obligations show`."""

from typing import Annotated

import typer

from tracker.cli.context import LogOption, open_workspace


def show(
    context: typer.Context,
    name: Annotated[
        str, typer.Argument(metavar="NODE_OR_NAME", help="mission/node, a node, or a Lean name.")
    ],
    log: LogOption = None,
) -> None:
    """A node's statement, Lean source and witness, and the chain down to each hole or axiom."""
    from tracker.analysis.dag.selection import find_subject
    from tracker.reports.console import console
    from tracker.reports.show import print_subject

    workspace = open_workspace(context, log)
    subject = find_subject(workspace.snapshot, workspace.declarations, workspace.sources.names, name)
    print_subject(console(), workspace, subject)
