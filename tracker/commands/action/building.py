"""The step that runs the project's code: its Lean, then its witnesses."""

from contextlib import closing

from tracker.commands.action import inputs
from tracker.commands.action.event import read_event
from tracker.commands.action.runner import commands_stopped, set_output
from tracker.commands.build import build_project
from tracker.commands.witness.derived import derive_witnesses
from tracker.commands.witness.examining import DerivedOptions
from tracker.commands.witness.selection import select
from tracker.commands.witness.written import run_witnesses
from tracker.errors import InputError, in_words
from tracker.project import Project
from tracker.reports.build import print_outcome, progress_bar
from tracker.reports.console import console, printable, warn
from tracker.reports.derived import print_derived
from tracker.reports.witness import print_results
from tracker.workspace import Workspace


def run_building() -> bool:
    """Whether both could run. What they find is for the gate to judge; a fault goes to the next step."""
    with commands_stopped():
        try:
            read_event()
            project = inputs.open_project()
            try:
                _build(project)
            finally:
                _run_witnesses(project)  # the written ones need no Lean
        except Exception as error:  # the next step must report it, whatever it is
            print(f"error: {printable(in_words(error))}")
            set_output("fault", in_words(error))
            return False
    return True


def _build(project: Project) -> None:
    recheck = inputs.flag("recheck", default=False)
    with progress_bar() as progress:
        print_outcome(build_project(project, progress, recheck=recheck))


def _run_witnesses(project: Project) -> None:
    workspace = Workspace(project)
    with closing(workspace.cache), progress_bar() as progress:
        selection = select(workspace, "")
        derived = derive_witnesses(workspace, progress, selection.statements, DerivedOptions())
        run = run_witnesses(workspace, progress, selection)
        workspace.cache.save(required=True)
    for notice in derived.notices:
        warn(notice)
    if derived.results:
        print_derived(console(), derived.results, derived.places, derived.reused, in_full=False)
    print_results(console(), run.results, [*run.problems, *derived.problems], run.reused, in_full=False)
    if derived.fault:
        raise InputError(derived.fault)
