"""`obligations attempt`."""

from typing import Annotated

import typer

from tracker.cli.context import ClusterOption, open_cluster, open_results, open_workspace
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
    provers: Annotated[
        list[str] | None,
        typer.Option(
            "--with", metavar="COMMAND", help="Hand each problem file to this program; may be repeated."
        ),
    ] = None,
    timeout: Annotated[
        int | None,
        typer.Option(min=1, metavar="SECONDS", help="For each try: 20 for a tactic, 600 for a prover."),
    ] = None,
    apply: Annotated[bool, typer.Option("--apply", help="Write the proofs that are found.")] = False,
    sketch: Annotated[bool, typer.Option("--sketch", help="Take a prover's sketches too.")] = False,
    fill: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Let a prover fill this definition's hole; may be repeated."),
    ] = None,
    retries: Annotated[
        int, typer.Option(min=0, metavar="N", help="Ask a prover this often again, with the reasons.")
    ] = 0,
    budget: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="RUNS", help="Run provers at most this often, on a sketch's new tasks too."
        ),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="How many run at once: one per core, or one per --with."),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Try afresh, whatever is kept of earlier runs.")
    ] = False,
    cluster: ClusterOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Try tactics, or provers, on the holes."""
    from tracker.commands.claim import end_finished_claims
    from tracker.commands.proving.attempt import TACTIC_SECONDS, TACTICS, TacticOptions, with_tactics
    from tracker.commands.proving.prover import PROVER_SECONDS, ProverOptions, with_provers
    from tracker.reports.build import progress_bar
    from tracker.reports.console import console, print_json, warn
    from tracker.reports.proving import attempts_document, print_attempts

    if tactic and provers:
        raise InputError("--tactic and --with exclude each other; give one")
    for option, value in {
        "--sketch": sketch,
        "--fill": fill,
        "--retries": retries,
        "--budget": budget,
    }.items():
        if value and not provers:
            raise InputError(f"{option} is for a prover; name one with --with")
    workspace = open_workspace(context)
    workers = open_cluster(context, cluster, workspace.project)
    with progress_bar() as progress:
        if provers:
            options = ProverOptions(
                provers,
                timeout or PROVER_SECONDS,
                apply,
                sketch,
                fill or (),
                retries,
                budget,
                jobs,
                force,
                workers,
            )
            found = with_provers(workspace, names or [], options, progress)
        else:
            tactics = TacticOptions(tactic or TACTICS, timeout or TACTIC_SECONDS, apply, jobs, force, workers)
            found = with_tactics(workspace, names or [], tactics, progress)
    if found.applied:
        end_finished_claims(open_results(context))
    for warning in found.warnings:
        warn(warning)
    if as_json:
        print_json(attempts_document(found.results, found.applied, found.runs))
    else:
        print_attempts(console(), found.results, found.applied, found.runs, asked_to_apply=apply)
