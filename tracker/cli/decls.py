"""`obligations decls`."""

from typing import Annotated

import typer

from tracker.cli.context import LogOption, open_workspace
from tracker.model import Status


def decls(
    context: typer.Context,
    status: Annotated[
        list[Status] | None, typer.Option(help="Only those of this status; can be repeated.")
    ] = None,
    log: LogOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """Every declaration, with its status."""
    from tracker.lean.elaborated.signatures import Signatures
    from tracker.reports.declarations import print_declarations, print_json_lines

    workspace = open_workspace(context, log)
    declarations = workspace.declarations.listed()
    chosen = (declaration for declaration in declarations if not status or declaration.status in status)
    if as_json:
        print_json_lines(chosen, Signatures(workspace.cache))
    else:
        print_declarations(chosen)
