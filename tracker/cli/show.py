"""`obligations show`."""

from typing import Annotated

import typer

from tracker.cli.context import LogOption, open_results


def show(
    context: typer.Context,
    name: Annotated[
        str, typer.Argument(metavar="NODE_OR_NAME", help="mission/node, a node, or a Lean name.")
    ],
    log: LogOption = None,
) -> None:
    """A node's statement, Lean source and witness, and the chain down to each hole or axiom."""
    from tracker.commands.reading import for_show
    from tracker.reports.console import console
    from tracker.reports.show import print_subject

    results = open_results(context, log)
    print_subject(console(), results, *for_show(results, name))
