"""`obligations init`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tracker.cli.context import open_workspace, user_path


def init(
    context: typer.Context,
    mission: Annotated[
        str | None, typer.Argument(help="The mission's id. Default: `main`, or the brief's title.")
    ] = None,
    brief: Annotated[
        Path | None,
        typer.Option("--from", metavar="BRIEF", help="Fill it in from a prose brief; `-` for stdin."),
    ] = None,
    github: Annotated[bool, typer.Option("--github", help="Write a GitHub Actions workflow.")] = False,
) -> None:
    """Scaffold a mission. No file is ever overwritten."""
    from tracker.files import decode, read_text
    from tracker.plans import scaffold
    from tracker.reports.console import printable, warn

    project = open_workspace(context).project
    if mission is not None:
        scaffold.check_mission_id(mission)
    if mission or brief or not github:
        if brief is None:
            new = scaffold.from_template(mission or scaffold.DEFAULT_MISSION)
        elif str(brief) == "-":
            new = scaffold.from_briefs(decode(sys.stdin.buffer.read(), "brief"), "brief", mission)
        else:
            new = scaffold.from_briefs(read_text(user_path(context, brief), str(brief)), str(brief), mission)
        for file in scaffold.write_missions(project, new):
            print(f"Wrote {printable(file)}")
        for warning in new.warnings:
            warn(warning)
        print("Next: give each node its `lean` name in mission.toml, then run `obligations status`.")
    if github:
        from tracker.commands.workflow import write_workflow

        for line in write_workflow(project):
            print(printable(line))
