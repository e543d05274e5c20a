"""`obligations diff`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tracker.cli.context import open_workspace, user_path
from tracker.errors import InputError


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    JSON = "json"


def diff(
    context: typer.Context,
    ref: Annotated[
        str, typer.Argument(metavar="[REF]", help="A commit, `A..B`, or a file saved from `status --json`.")
    ] = "HEAD",
    later: Annotated[
        str, typer.Argument(metavar="[LATER]", help="A commit to stop at. Else the work tree.")
    ] = "",
    output: Annotated[Format, typer.Option("--format", help="What to print.")] = Format.TEXT,
    as_markdown: Annotated[bool, typer.Option("--markdown", help="The same as --format markdown.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format json.")] = False,
) -> None:
    """What was proved, broken, changed or made ready since REF."""
    from tracker.commands.diff import diff_ref, diff_saved, two_ends
    from tracker.repo.checkout import open_checkout
    from tracker.reports.console import console, print_json
    from tracker.reports.diff import diff_document, diff_markdown, print_diff

    workspace = open_workspace(context)
    path = user_path(context, Path(ref))
    is_saved = ref.endswith(".json") or (path.exists() and not path.is_dir())
    if (is_saved and later) or later.endswith(".json"):
        raise InputError("a saved status can be compared with the work tree only; give it alone")
    if not is_saved:
        ref, later = two_ends(workspace, ref, later)
    changes = diff_saved(workspace, path) if is_saved else diff_ref(workspace, ref, later)
    if as_json or output == Format.JSON:
        print_json(diff_document(changes))
    elif as_markdown or output == Format.MARKDOWN:
        permalink = None if later else open_checkout(workspace.project).permalink
        print(diff_markdown(changes, permalink), end="")
    else:
        print_diff(console(), changes)
