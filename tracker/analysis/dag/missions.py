"""Plans and declarations to missions."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from tracker.analysis.dag.actual_edges import discover_and_link, link, node_for
from tracker.analysis.dag.drift import drift
from tracker.analysis.dag.naming import Namer
from tracker.analysis.dag.outside_plan import nodes_outside
from tracker.analysis.dag.planned_edges import link_planned
from tracker.analysis.status.declarations import Declarations
from tracker.model import Mission, Node, Plan, Problem, worst_first

PROJECT_MISSION = "project"


def planned_missions(
    plans: list[Plan], declarations: Declarations, known_names: Callable[[], Iterable[str]]
) -> tuple[list[Mission], list[Problem]]:
    namer = Namer(declarations, known_names)
    missions = {plan.id: _mission(plan, [namer.node(plan.id, node) for node in plan.nodes]) for plan in plans}
    nodes = {node.full_id: node for mission in missions.values() for node in mission.nodes}
    for plan in plans:
        for cited in plan.cited_names:
            namer.check_cited(plan.id, cited)
    problems = (
        [problem for plan in plans for problem in plan.problems]
        + namer.problems
        + link_planned(nodes, declarations)
    )
    with_edges = [
        node
        for node in nodes.values()
        if missions[node.mission].plan.kind != "statements" and not node.plan.infers_uses
    ]
    for node in discover_and_link(nodes, declarations):
        missions[node.mission].nodes.append(node)
        nodes[node.full_id] = node
    problems += drift(nodes, with_edges, declarations)
    for node in nodes_outside(nodes, list(missions), declarations):
        missions[node.mission].nodes.append(node)
        missions[node.mission].outside_plan += 1
    return list(missions.values()), problems


def project_mission(name: str, declarations: Declarations) -> Mission:
    """For a project with no plan: all that is unfinished, with what nothing uses as the goals."""
    unfinished = declarations.unfinished()
    repeats = Counter(declaration.name for declaration in unfinished)
    nodes = [
        node_for(it, PROJECT_MISSION, it.name if repeats[it.name] == 1 else it.key, "goal", declared=True)
        for it in unfinished
    ]

    def rests_on(key: str) -> Sequence[str]:
        declaration = declarations.verdict(key)
        return declaration.rests_on if declaration else ()

    link(nodes, {node.declarations[0]: [node.full_id] for node in nodes}, rests_on)
    used = {full_id for node in nodes for full_id in node.actual_uses}
    for node in nodes:
        if node.full_id in used:
            node.plan.role = "infrastructure"
    plan = Plan(id=PROJECT_MISSION, kind="project", file="", title=name, nodes=[node.plan for node in nodes])
    mission = _mission(plan, nodes)
    mission.progress = declarations.totals()
    return mission


def _mission(plan: Plan, nodes: list[Node]) -> Mission:
    counts = worst_first(Counter(node.status for node in nodes))
    return Mission(
        id=plan.id, title=plan.title or plan.id, plan=plan, nodes=nodes, counts=counts, progress=counts
    )
