"""`obligations diff`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tracker.cli.context import open_workspace, user_path


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    JSON = "json"


def diff(
    context: typer.Context,
    ref: Annotated[
        str, typer.Argument(metavar="[REF]", help="A commit, or a file saved from `status --json`.")
    ] = "HEAD",
    output: Annotated[Format, typer.Option("--format", help="What to print.")] = Format.TEXT,
    as_markdown: Annotated[bool, typer.Option("--markdown", help="The same as --format markdown.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format json.")] = False,
) -> None:
    """What was proved, broken, changed or made ready since REF."""
    from tracker.commands.diff import diff_ref, diff_saved
    from tracker.repo.checkout import open_checkout
    from tracker.reports.console import console, print_json
    from tracker.reports.diff import diff_document, diff_markdown, print_diff

    workspace = open_workspace(context)
    path = user_path(context, Path(ref))
    is_saved = ref.endswith(".json") or (path.exists() and not path.is_dir())
    changes = diff_saved(workspace, path) if is_saved else diff_ref(workspace, ref)
    if as_json or output == Format.JSON:
        print_json(diff_document(changes))
    elif as_markdown or output == Format.MARKDOWN:
        print(diff_markdown(changes, open_checkout(workspace.project).permalink), end="")
    else:
        print_diff(console(), changes)
