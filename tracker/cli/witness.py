"""`obligations witness`."""

from pathlib import Path
from typing import Annotated

import typer

from tracker.cli.context import Options, open_workspace
from tracker.errors import InputError


def witness(
    context: typer.Context,
    target: Annotated[
        str, typer.Argument(metavar="[MISSION_OR_NODE]", help="Run only its witnesses.", show_default=False)
    ] = "",
    new: Annotated[
        str | None, typer.Option(metavar="NODE", help="Start a witness file for this node.")
    ] = None,
    case: Annotated[
        str | None, typer.Option(metavar="INPUTS", help='Run one input, such as "n=1, x=0.5".')
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Also run those that have not changed.")] = False,
    timeout: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="The time limit of each witness.  [default: 30]"),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="How many run at once.  [default: one per core]")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Search for counterexamples with the nodes' numeric witnesses."""
    from tracker.commands.witness.written import find_node, replay, run_witnesses
    from tracker.reports.build import progress_bar
    from tracker.reports.console import console, plain, print_json, say
    from tracker.reports.witness import print_results, witness_document
    from tracker.witness.results import shell_word
    from tracker.witness.runner.process import DEFAULT_SECONDS

    if new is not None and (target or case or as_json):
        raise InputError("--new takes a node and nothing else; write `obligations witness --new NODE`")
    if case is not None and not case.strip():
        raise InputError('--case is empty; give inputs such as "n=1, x=0.5"')
    if timeout is not None and not 0 < timeout <= 10**6:
        raise InputError("--timeout is a number of seconds, above 0 and at most a million")
    workspace = open_workspace(context)
    if new is not None:
        from tracker.commands.witness.scaffold import scaffold

        node = find_node(workspace, new)
        command = f"obligations witness {shell_word(node.full_id)}"
        say(
            console(),
            plain(f"Wrote {scaffold(workspace, node)}. Transcribe the statement, then run `{command}`."),
        )
        return
    seconds = timeout or DEFAULT_SECONDS
    if case:
        run = replay(workspace, target, case.strip(), seconds)
    else:
        with progress_bar() as progress:
            run = run_witnesses(workspace, progress, target=target, force=force, seconds=seconds, width=jobs)
    options: Options = context.obj
    if options.directory != Path():
        for point in (point for result in run.results for point in result.points):
            point.replay = point.replay.replace(" ", f" -C {shell_word(str(options.directory))} ", 1)
    if as_json:
        print_json(witness_document(run.results, run.problems))
    else:
        in_full = len({result.node for result in run.results}) == 1
        print_results(console(), run.results, run.problems, run.reused, in_full=in_full)
    if run.failed:
        raise typer.Exit(1)
