"""`obligations build`."""

from typing import Annotated

import typer

from tracker.cli.context import open_workspace


def build(
    context: typer.Context,
    targets: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TARGET]...", help="Lake targets, in place of the default ones."),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Also build the files that nothing imports.")
    ] = False,
    recheck: Annotated[
        bool, typer.Option("--recheck", help="Replay all modules, not only the changed ones.")
    ] = False,
    build_deps: Annotated[
        bool, typer.Option("--build-deps", help="Compile Mathlib if it is not built.")
    ] = False,
) -> None:
    """Run `lake build`, then read the compiled environment."""
    from tracker.commands.build import build_project
    from tracker.reports.build import print_outcome, progress_bar

    workspace = open_workspace(context)
    with progress_bar() as progress:
        built = build_project(
            workspace.project,
            progress,
            targets=targets or [],
            everything=everything,
            recheck=recheck,
            build_dependencies=build_deps,
        )
    print_outcome(built)
    if built.failed:
        raise typer.Exit(1)
