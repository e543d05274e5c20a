"""`init` without a brief: a mission that starts from the goals which the project shows."""

import os

from tracker.errors import InputError
from tracker.model import Mission, Snapshot
from tracker.plans import scaffold
from tracker.plans.mission_file import FILE_NAME
from tracker.plans.scaffold import FoundGoal, Scaffold
from tracker.reports.console import plural
from tracker.workspace import Workspace

MOST_GOALS = 50  # a longer list is no plan that anyone would edit


def draft_mission(workspace: Workspace, name: str | None) -> Scaffold:
    """Where the project's goals are in a mission already, a further one starts blank."""
    try:
        snapshot = workspace.snapshot_without_texts
    except InputError as error:
        blank = scaffold.from_goals(name or scaffold.DEFAULT_MISSION, [])
        blank.warnings.append(f"no goal was looked for: {error}")
        return blank
    missions = {mission.id: mission for mission in snapshot.missions}
    name = name or next(
        (
            imported
            for imported in scaffold.IMPORTED
            if imported in missions
            and not os.path.lexists(workspace.project.missions_dir / imported / FILE_NAME)
        ),
        scaffold.DEFAULT_MISSION,
    )
    if name in scaffold.IMPORTED:
        goals = _of_imported(missions[name]) if name in missions else []
    else:
        goals = [] if workspace.plans else _of_unplanned(workspace, snapshot)
    draft = scaffold.from_goals(name, goals[:MOST_GOALS])
    if rest := len(goals[MOST_GOALS:]):
        draft.warnings.append(f"only {MOST_GOALS} goals were written, and {plural(rest, 'other')} left out")
    return draft


def _of_imported(mission: Mission) -> list[FoundGoal]:
    goals = (node for node in mission.nodes if node.plan.role == "goal")
    return [FoundGoal(node.id) for node in sorted(goals, key=lambda node: node.plan.goal_rank)]


def _of_unplanned(workspace: Workspace, snapshot: Snapshot) -> list[FoundGoal]:
    """The unfinished theorems that nothing uses. Those that `status` shows come first."""
    goals = (
        node
        for node in snapshot.nodes.values()
        if node.plan.role == "goal" and snapshot.declarations[node.declarations[0]].kind == "theorem"
    )
    leading = {goal.id: rank for rank, goal in enumerate(snapshot.missions[0].leading_goals)}
    ranked = sorted(goals, key=lambda node: (leading.get(node.id, len(leading)), -len(node.actual_uses)))
    # Such a node's id is its Lean name, with the module where that name is not the only one.
    return [
        FoundGoal(node.id, node.id if len(workspace.sources.find(node.id)) == 1 else node.declarations[0])
        for node in ranked
    ]
