"""`obligations problem`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tracker.cli.context import open_workspace, user_path


def problem(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NODE_OR_NAME", help="A node, or a Lean name.")],
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the Lean file here.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with the goal at each hole.")] = False,
) -> None:
    """A task as a Lean file that stands alone, for a person or a prover."""
    from msgspec.structs import asdict

    from tracker.proving.problems import pose, pose_in_file
    from tracker.proving.targets import find_target
    from tracker.reports.console import plural, print_json, printable

    workspace = open_workspace(context)
    declaration = find_target(workspace, name).declaration
    if out:
        posed = pose_in_file(workspace, declaration, user_path(context, out).resolve(), str(out))
    else:
        posed = pose(workspace, declaration)
    if as_json:
        print_json({"schema": 1, **asdict(posed)})
    elif out:
        print(printable(f"Wrote {out}, with {plural(len(posed.holes), 'hole')} in `{posed.name}`."))
    else:
        print(printable(posed.text) if sys.stdout.isatty() else posed.text, end="")
