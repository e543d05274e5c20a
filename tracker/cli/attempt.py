"""`obligations attempt`."""

from typing import Annotated

import typer

from tracker.cli.context import open_workspace
from tracker.errors import InputError


def attempt(
    context: typer.Context,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NODE_OR_NAME]...", help="By default, every task to prove.")
    ] = None,
    tactic: Annotated[
        list[str] | None,
        typer.Option(metavar="T", help="Try this in place of the usual ones; may be repeated."),
    ] = None,
    prover: Annotated[
        str | None, typer.Option("--with", metavar="COMMAND", help="Hand each problem file to this program.")
    ] = None,
    timeout: Annotated[
        int | None,
        typer.Option(min=1, metavar="SECONDS", help="For each try: 20 for a tactic, 600 for a prover."),
    ] = None,
    apply: Annotated[bool, typer.Option("--apply", help="Write the proofs that are found.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Try tactics, or a prover, on the holes."""
    from tracker.commands.proving.attempt import TACTIC_SECONDS, TACTICS, with_tactics
    from tracker.commands.proving.prover import PROVER_SECONDS, with_prover
    from tracker.reports.build import progress_bar
    from tracker.reports.console import console, print_json, warn
    from tracker.reports.proving import attempts_document, print_attempts

    if tactic and prover is not None:
        raise InputError("--tactic and --with exclude each other; give one")
    workspace = open_workspace(context)
    with progress_bar() as progress:
        if prover is None:
            tactics, seconds = tactic or TACTICS, timeout or TACTIC_SECONDS
            found = with_tactics(workspace, names or [], tactics, seconds, apply, progress)
        else:
            found = with_prover(workspace, names or [], prover, timeout or PROVER_SECONDS, apply, progress)
    for warning in found.warnings:
        warn(warning)
    if as_json:
        print_json(attempts_document(found.results))
    else:
        print_attempts(console(), found.results, found.applied, asked_to_apply=apply)
