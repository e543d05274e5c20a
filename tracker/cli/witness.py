"""`obligations witness`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from tracker.cli.context import ClusterOption, Options, open_cluster, open_workspace, user_path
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
    file: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH", help="Examine this Lean file or folder, which is no part of the project."
        ),
    ] = None,
    accept: Annotated[
        str | None, typer.Option(metavar="REASON", help="Accept the node's findings, in config.toml.")
    ] = None,
    about: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="With --accept: on every node, if this definition causes them.",
            show_default=False,
        ),
    ] = "",
    everything: Annotated[
        bool, typer.Option("--all", help="Search every proved theorem too, and in full.")
    ] = False,
    confirm: Annotated[
        bool,
        typer.Option(
            "--confirm/--no-confirm",
            help="Have Lean check each counterexample, and prove the statement false.",
        ),
    ] = True,
    force: Annotated[bool, typer.Option("--force", help="Also run those that have not changed.")] = False,
    timeout: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="The time limit of each witness.  [default: 30]"),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="How many run at once.  [default: one per core]")
    ] = None,
    cluster: ClusterOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Search for counterexamples and hollow statements, and run the written witnesses."""
    from tracker.commands.witness.derived import DerivedRun, derive_witnesses
    from tracker.commands.witness.examining import DerivedOptions
    from tracker.commands.witness.selection import find_node, select
    from tracker.commands.witness.written import WitnessRun, replay, run_witnesses
    from tracker.project import CONFIG_FILE
    from tracker.reports.build import progress_bar
    from tracker.reports.console import console, plain, print_json, say, warn
    from tracker.reports.derived import print_derived
    from tracker.reports.witness import print_results, witness_document
    from tracker.witness.results import shell_word
    from tracker.witness.runner.process import DEFAULT_SECONDS

    if new is not None and (target or case or as_json or everything):
        raise InputError("--new takes a node and nothing else; write `obligations witness --new NODE`")
    if case is not None and not case.strip():
        raise InputError('--case is empty; give inputs such as "n=1, x=0.5"')
    if case and everything:
        raise InputError("--case runs one input of a written witness; leave out --all")
    if file and (target or case or new or everything or accept is not None):
        raise InputError(
            "--file examines loose statements only; give no node, --case, --new, --all or --accept"
        )
    if accept is not None and not (target and accept.strip() and not case and not new):
        raise InputError(
            '--accept takes a node and a reason; write `obligations witness NODE --accept "why"`'
        )
    if about and accept is None:
        raise InputError("--about says what --accept applies to; give that too")
    if timeout is not None and not 0 < timeout <= 10**6:
        raise InputError("--timeout is a number of seconds, above 0 and at most a million")
    workspace = open_workspace(context)
    if new is not None:
        from tracker.commands.witness.scaffold import scaffold

        node = find_node(workspace, new)
        written, is_complete = scaffold(workspace, node)
        step = "Check it against the statement" if is_complete else "Transcribe the statement"
        say(
            console(),
            plain(f"Wrote {written}. {step}, then run `obligations witness {shell_word(node.full_id)}`."),
        )
        return
    seconds = timeout or DEFAULT_SECONDS
    settings = DerivedOptions(
        confirm, force, seconds, jobs, cluster=open_cluster(context, cluster, workspace.project)
    )
    if case:
        run, derived = replay(workspace, target, case.strip(), seconds), DerivedRun()
    elif file:
        from tracker.commands.witness.loose import examine_files

        with progress_bar() as progress:
            derived = examine_files(workspace, user_path(context, file), file, settings, progress)
        run = WitnessRun([], [], 0)
    else:
        selection = select(workspace, target, everything=everything)
        settings = replace(settings, proved_depth=selection.proved_depth)
        with progress_bar() as progress:
            derived = derive_witnesses(workspace, progress, selection.statements, settings)
            run = run_witnesses(
                workspace,
                progress,
                selection,
                force=force,
                seconds=seconds,
                width=jobs,
                cluster=settings.cluster,
            )
    if accept is not None and not derived.fault:
        from tracker.commands.witness.accepting import accept_findings

        for exemption in accept_findings(workspace, derived.results, accept.strip(), about):
            say(console(), plain(f"Accepted {exemption}, in {CONFIG_FILE}."))
        return
    for notice in derived.notices:
        warn(notice)
    options: Options = context.obj
    if options.directory != Path():
        for point in (point for result in run.results for point in result.points):
            point.replay = point.replay.replace(" ", f" -C {shell_word(str(options.directory))} ", 1)
    problems = [*run.problems, *derived.problems]
    if as_json:
        notices = [*derived.notices, *filter(None, [derived.fault])]
        print_json(witness_document(run.results, problems, derived.results, notices))
    else:
        in_full = len({it.node for it in run.results} | {it.node or it.key for it in derived.results}) == 1
        if derived.results:
            print_derived(console(), derived.results, derived.places, derived.reused, in_full=in_full)
        print_results(console(), run.results, problems, run.reused, in_full=in_full)
        if not (run.results or derived.results or derived.fault or file):
            say(console(), "No witness to run. `obligations witness --new NODE` starts one.")
    if derived.fault:
        raise InputError(derived.fault)
    if run.failed or derived.failed:
        raise typer.Exit(1)
