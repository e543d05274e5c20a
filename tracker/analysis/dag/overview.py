"""What one screen says of a mission, worked out here so that showing it needs none of the mission's nodes."""

from collections import Counter
from collections.abc import Mapping
from itertools import chain, repeat

from tracker.graphs import components, reachable
from tracker.model import Declaration, Goal, Mission, Node, Status

_LEADING_GOALS = 3
_SETTLED = (Status.PROVED, Status.CITED, Status.UNCHECKED)


def add_overview(mission: Mission, nodes: dict[str, Node], declarations: Mapping[str, Declaration]) -> None:
    """Of many unranked goals, the unfinished ones at the end of the longest chains lead."""
    goals = [node for node in mission.nodes if node.plan.role == "goal"]
    if any(node.plan.goal_rank for node in goals):
        goals.sort(key=lambda node: node.plan.goal_rank)  # one that a `mission.toml` names comes first
    elif len(goals) > _LEADING_GOALS:
        heights = _heights(nodes, goals)
        goals.sort(key=lambda node: (node.status in _SETTLED, -heights[node.full_id]))
    mission.goals = len(goals)
    mission.leading_goals = [
        Goal(it.id, it.status, _rests_on(it, declarations)) for it in goals[:_LEADING_GOALS]
    ]
    # A finished lemma that no plan names is tested only to check a meaning.
    tested = (it for it in mission.nodes if it.witness.file and (it.declared or it.status not in _SETTLED))
    mission.witnesses = dict(Counter(it.witness.outcome for it in tested).most_common())


def _heights(nodes: dict[str, Node], goals: list[Node]) -> dict[str, int]:
    def uses(full_id: str) -> list[str]:
        return nodes[full_id].planned_uses + nodes[full_id].actual_uses

    heights: dict[str, int] = {}
    for component in components((goal.full_id for goal in goals), uses):
        below = map(heights.get, chain.from_iterable(map(uses, component)), repeat(0))
        heights.update(dict.fromkeys(component, 1 + max(below, default=0)))
    return heights


def _rests_on(node: Node, known: Mapping[str, Declaration]) -> list[str]:
    if node.status == Status.CONDITIONAL:
        keys = reachable(node.declarations, lambda key: known[key].rests_on if key in known else ())
        return [
            it.name for it in filter(None, map(known.get, keys)) if it.status in (Status.OPEN, Status.BROKEN)
        ]
    if node.status == Status.AXIOMATIC:
        return sorted({axiom for key in node.declarations for axiom in known[key].extra_axioms})
    return []
