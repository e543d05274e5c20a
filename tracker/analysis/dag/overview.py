"""What one screen says of a mission, worked out here so that showing it needs none of the mission's nodes."""

from collections.abc import Mapping
from functools import cache

from tracker.analysis.dag.coverage import count_blockers, count_coverage, coverage_of
from tracker.analysis.dag.guesses import beneath_node
from tracker.analysis.dag.outline import Outline
from tracker.model import Declaration, Goal, Mission, Status

_LEADING_GOALS = 3
_SETTLED = (Status.PROVED, Status.CITED, Status.UNCHECKED)


def add_overviews(
    missions: list[Mission],
    outline: Outline,
    numbers: Mapping[str, int],
    declarations: Mapping[str, Declaration],
) -> None:
    prominence = cache(lambda: _prominence_of(outline))
    for mission in missions:
        goals = [node for node in mission.nodes if node.plan.role == "goal"]
        if any(node.plan.goal_rank for node in goals):
            goals.sort(key=lambda node: node.plan.goal_rank)  # one that a `mission.toml` names comes first
        elif len(goals) > _LEADING_GOALS:
            goals.sort(key=lambda node: prominence()[numbers[node.full_id]], reverse=True)
        mission.goals = len(goals)
        mission.leading_goals = [
            Goal(goal.id, goal.status, beneath_node(goal, declarations)) for goal in goals[:_LEADING_GOALS]
        ]
        for node in mission.nodes:
            node.coverage = coverage_of(node, declarations)
        mission.witnesses, mission.blockers = count_coverage(mission.nodes), count_blockers(mission.nodes)


def _prominence_of(outline: Outline) -> list[int]:
    """Of many unranked goals, the unfinished ones at the end of the longest chains lead. Higher is first."""
    uses = [it.planned_uses + it.actual_uses for it in outline.vertices]
    heights = [0] * len(uses)
    for component in outline.components(uses):
        height = 1
        for number in component:
            for used in uses[number]:
                if heights[used] >= height:
                    height = heights[used] + 1
        for number in component:
            heights[number] = height
    pairs = zip(outline.vertices, heights, strict=True)
    return [height + len(uses) * (it.status not in _SETTLED) for it, height in pairs]
