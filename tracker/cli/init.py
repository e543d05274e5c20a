"""`obligations init`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tracker.cli.context import open_workspace, user_path

_GOALS_SHOWN = 5


def init(
    context: typer.Context,
    mission: Annotated[
        str | None,
        typer.Argument(help="The mission's id. Default: the blueprint's, the brief's title, or `main`."),
    ] = None,
    brief: Annotated[
        Path | None,
        typer.Option("--from", metavar="BRIEF", help="Fill it in from a prose brief; `-` for stdin."),
    ] = None,
    github: Annotated[bool, typer.Option("--github", help="Write a GitHub Actions workflow.")] = False,
) -> None:
    """Start a mission from the goals that are found. No file is ever overwritten."""
    from tracker.commands.init import draft_mission
    from tracker.files import decode, read_text
    from tracker.plans import scaffold
    from tracker.reports.console import plural, printable, warn
    from tracker.reports.tasks.facts import some_of

    workspace = open_workspace(context)
    project = workspace.project
    if mission is not None:
        scaffold.check_mission_id(mission)
    if mission or brief or not github:
        if brief is None:
            new = draft_mission(workspace, mission)
        elif str(brief) == "-":
            new = scaffold.from_briefs(decode(sys.stdin.buffer.read(), "brief"), "brief", mission)
        else:
            new = scaffold.from_briefs(read_text(user_path(context, brief), str(brief)), str(brief), mission)
        for file in scaffold.write_missions(project, new):
            print(f"Wrote {printable(file)}")
        for warning in new.warnings:
            warn(warning)
        if new.goals:
            print(printable(f"It has {plural(len(new.goals), 'goal')}: {some_of(new.goals, _GOALS_SHOWN)}."))
        step = "check the goals" if new.goals else "give each node its `lean` name"
        print(f"Next: {step} in mission.toml, then run `obligations status`.")
    if github:
        from tracker.commands.workflow import write_workflow

        for line in write_workflow(project):
            print(printable(line))
