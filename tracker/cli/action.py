"""`obligations action`, which only action.yml calls."""

import io
import sys
from enum import StrEnum
from typing import Annotated

import typer


class Step(StrEnum):
    BUILD = "build"
    REPORT = "report"


def action(step: Annotated[Step, typer.Argument(help="The step of action.yml to run.")]) -> None:
    """Run a step of the GitHub Action. Its inputs come from the environment."""
    from tracker.commands.action.building import run_building
    from tracker.commands.action.reporting import run_reporting

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)  # keeps its order with stderr in the job's log
    if not (run_building() if step == Step.BUILD else run_reporting()):
        raise typer.Exit(1)
