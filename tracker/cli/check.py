"""`obligations check`."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from tracker.cli.context import LogOption, open_workspace
from tracker.errors import InputError

if TYPE_CHECKING:
    from tracker.workspace import Workspace


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"
    MARKDOWN = "markdown"


def check(
    context: typer.Context,
    base: Annotated[
        str | None, typer.Option(metavar="REF", help="Also obey the lock and the settings of this commit.")
    ] = None,
    approve: Annotated[
        bool, typer.Option("--approve", help="A maintainer approves what differs from --base.")
    ] = False,
    accept: Annotated[
        bool, typer.Option("--accept", help="First record today's errors in config.toml as accepted.")
    ] = False,
    log: LogOption = None,
    output: Annotated[Format, typer.Option("--format", help="github prints annotations.")] = Format.TEXT,
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format json.")] = False,
) -> None:
    """Fail if a locked statement or proof is lost, or the project has an error."""
    from tracker.commands.check import run_check
    from tracker.repo.checkout import open_checkout
    from tracker.reports.check.annotations import annotations
    from tracker.reports.check.markdown import verdict_markdown
    from tracker.reports.check.terminal import print_verdict, tally, verdict_document
    from tracker.reports.console import console, print_json

    if approve and base is None:
        raise InputError("--approve needs --base; without one, `obligations lock` approves a change")
    workspace = open_workspace(context, log)
    if accept:
        _accept(workspace)
    verdict = run_check(workspace, base=base, approve=approve)
    if as_json or output == Format.JSON:
        print_json(verdict_document(verdict))
    elif output == Format.GITHUB:
        print(*annotations(verdict, open_checkout(workspace.project).prefix), tally(verdict), sep="\n")
    elif output == Format.MARKDOWN:
        print(verdict_markdown(verdict, open_checkout(workspace.project).permalink), end="")
    else:
        print_verdict(console(), verdict)
    if not verdict.passed:
        raise typer.Exit(1)


def _accept(workspace: "Workspace") -> None:
    from tracker.commands.check import run_check
    from tracker.files import write_text
    from tracker.gate.accepting import exemptions_for, with_exemptions
    from tracker.gate.settings import config_text
    from tracker.project import CONFIG_FILE
    from tracker.reports.console import plural

    root = workspace.project.root
    exemptions = exemptions_for(run_check(workspace).errors)
    if exemptions:
        write_text((root / CONFIG_FILE).resolve(), with_exemptions(config_text(root), exemptions))
    typer.echo(f"Added {plural(len(exemptions), 'exemption')} to {CONFIG_FILE}.", err=True)
