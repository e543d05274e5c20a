"""`obligations problem`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tracker.cli.context import open_workspace, user_path
from tracker.errors import InputError


def problem(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NODE_OR_NAME", help="A node, or a Lean name.")],
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the Lean file here.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with the goal at each hole.")] = False,
) -> None:
    """A task as a Lean file that stands alone, for a person or a prover."""
    from msgspec.structs import asdict

    from tracker.commands.proving.problem import pose
    from tracker.commands.proving.targets import find_target
    from tracker.files import write_text
    from tracker.reports.console import plural, print_json, printable

    workspace = open_workspace(context)
    path = user_path(context, out).resolve() if out else None
    if path and workspace.project.relative(path) in {it.file for it in workspace.layout.files}:
        raise InputError(f"{out}: this is a source of the project; choose another file")
    posed = pose(workspace, find_target(workspace, name))
    if path:
        write_text(path, posed.text)
    if as_json:
        print_json({"schema": 1, **asdict(posed)})
    elif path:
        print(printable(f"Wrote {out}, with {plural(len(posed.holes), 'hole')} in `{posed.name}`."))
    else:
        print(printable(posed.text) if sys.stdout.isatty() else posed.text, end="")
