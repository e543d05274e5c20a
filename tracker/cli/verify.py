"""`obligations verify`."""

from pathlib import Path
from typing import Annotated

import typer

from tracker.cli.context import open_results, open_workspace, user_path
from tracker.errors import InputError
from tracker.model import Action


def verify(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NODE_OR_NAME", help="A node, or a Lean name.")],
    file: Annotated[
        Path | None, typer.Argument(help="An edited problem file. Else the work tree is judged.")
    ] = None,
    apply: Annotated[bool, typer.Option("--apply", help="If FILE passes, put its proof in place.")] = False,
    sketch: Annotated[
        bool, typer.Option("--sketch", help="Also pass a proof from new open lemmas, or with smaller holes.")
    ] = False,
    fill: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Let this definition's hole for data be filled; may be repeated."),
    ] = None,
    action: Annotated[
        Action | None,
        typer.Option(
            metavar="KIND", help="Check the node's task of this kind: state, fix, review, witness or prove."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Exit 0 only if the task is done: the same statement, and no new hole or axiom."""
    from tracker.commands.claim import end_finished_claims
    from tracker.commands.proving.verify import verify_file, verify_tree
    from tracker.files import read_text
    from tracker.reports.build import progress_bar
    from tracker.reports.console import console, print_json
    from tracker.reports.proving import print_verification, verification_document

    if apply and file is None:
        raise InputError("--apply needs a FILE; without one, the proof is in place already")
    if action not in (None, "prove") and (file or sketch or fill):
        raise InputError(f"--action {action} judges the work tree as it is; give no FILE, --sketch or --fill")
    workspace = open_workspace(context)
    with progress_bar() as progress:
        if file is None:
            result = verify_tree(workspace, name, progress, sketch=sketch, fill=fill or (), action=action)
        else:
            path = user_path(context, file)
            text = read_text(path, str(file))
            result = verify_file(
                workspace, name, text, path.resolve(), progress, apply=apply, sketch=sketch, fill=fill or ()
            )
    if result.passed and (apply or file is None):
        end_finished_claims(open_results(context))
    if as_json:
        print_json(verification_document(result))
    else:
        print_verification(console(), result)
    if not result.passed:
        raise typer.Exit(1)
