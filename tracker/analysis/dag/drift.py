"""Where a plan's edges and Lean's differ. An edge that a path implies is no difference."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from tracker.analysis.dag.planned_edges import place_of_use, short_id
from tracker.analysis.status.declarations import Declarations
from tracker.graphs import gather, reachable
from tracker.model import Node, Problem, Status
from tracker.plans.blueprint.records import BlueprintNode
from tracker.problems import problem

_COMPLETE = (Status.CONDITIONAL, Status.AXIOMATIC, Status.PROVED)


def drift(nodes: dict[str, Node], planned: list[Node], declarations: Declarations) -> Iterator[Problem]:
    """For those nodes of `nodes` whose plan writes its edges."""
    lean_reaches = _reachability(nodes, lambda node: node.actual_uses)

    named = (
        {key for node in nodes.values() if node.declared for key in node.declarations} if planned else set()
    )

    def is_visible(node: Node) -> bool:
        """What a dependency's declarations use among themselves is not read."""
        found = map(declarations.verdict, node.declarations)
        return node.evidence == "kernel" and all(it and it.file for it in found)

    for node, target in missing_edges(nodes, planned):
        if node.evidence == "kernel" or _certainly_uses(node, target, named, declarations):
            yield _missing(node, target)
    for node in planned:
        if not (_is_settled(node, nodes) and is_visible(node)):
            continue
        for used in node.planned_uses:
            target = nodes[used]
            apart = is_visible(target) and not set(target.declarations) & set(node.declarations)
            if apart and used not in node.actual_uses and not lean_reaches(node, used):
                message = (
                    f"the plan says that `{node.id}` uses `{short_id(used, node)}`, but its Lean does not"
                )
                yield problem("unused-edge", *place_of_use(node, used), message, node.full_id, "kernel")


def missing_edges(nodes: dict[str, Node], planned: list[Node]) -> Iterator[tuple[Node, Node]]:
    """Each user, and what it uses. From source, some of them are guesses."""
    plan_reaches = _reachability(nodes, lambda node: node.planned_uses)
    return ((node, target) for node in planned for target in _unplanned(node, nodes, plan_reaches))


def _unplanned(node: Node, nodes: dict[str, Node], plan_reaches: Callable[[Node, str], bool]) -> list[Node]:
    """The fewest edges that would make the plan imply all that the node uses."""
    used = [nodes[it] for it in node.actual_uses if nodes[it].declared]
    if isinstance(node.plan, BlueprintNode):  # `\\uses` cannot name another mission's node
        used = [it for it in used if it.mission == node.mission]
    planned = {it.full_id for it in used if it.full_id in node.planned_uses or plan_reaches(node, it.full_id)}
    # Where several nodes name one declaration, an edge to any of them will do.
    covered = {key for full_id in planned for key in nodes[full_id].declarations}
    missing = [it for it in used if it.full_id not in planned and covered.isdisjoint(it.declarations)]
    return [
        target
        for target in missing
        if not any(
            plan_reaches(it, target.full_id) and not plan_reaches(target, it.full_id) for it in missing
        )
    ]


def _certainly_uses(node: Node, target: Node, named: set[str], declarations: Declarations) -> bool:
    """From source a guess is no finding, and in a blueprint only a theorem that the node itself names is."""
    if isinstance(node.plan, BlueprintNode):
        used = (it for key in node.declarations for it in declarations.uses.certain(key))
        return target.plan.role != "definition" and not set(target.declarations).isdisjoint(used)

    def through_helpers(key: str) -> Sequence[str]:
        return declarations.uses.certain(key) if key in node.declarations or key not in named else []

    return not set(target.declarations).isdisjoint(reachable(node.declarations, through_helpers))


def _missing(node: Node, target: Node) -> Problem:
    certain = node.evidence == "kernel"
    verb = "uses" if certain else "seems to use"
    message = f"in Lean `{node.id}` {verb} `{short_id(target.full_id, node)}`, which the plan does not say"
    notable = certain and target.plan.role != "definition"
    place = node.plan.file, node.plan.line
    return problem(
        "missing-edge", *place, message, node.full_id, node.evidence, severity=None if notable else "info"
    )


def _is_settled(node: Node, nodes: dict[str, Node]) -> bool:
    """Whether its uses are final: an unfinished helper may yet use what the plan says."""

    def helpers(full_id: str) -> list[str]:
        used = (nodes[it] for it in nodes[full_id].actual_uses)
        return [it.full_id for it in used if not it.declared and it.status != Status.PROVED]

    if node.evidence != "kernel":
        return False
    return all(nodes[it].status in _COMPLETE for it in reachable([node.full_id], helpers))


def _reachability(nodes: dict[str, Node], uses: Callable[[Node], list[str]]) -> Callable[[Node, str], bool]:
    @cache
    def tables() -> tuple[dict[str, int], dict[str, int]]:
        positions = {node.full_id: at for at, node in enumerate(it for it in nodes.values() if it.declared)}
        return positions, gather(
            positions, lambda it: uses(nodes[it]), lambda it: 1 << positions[it] if it in positions else 0
        )

    def reaches(node: Node, target: str) -> bool:
        positions, reached = tables()
        return bool(reached[node.full_id] >> positions[target] & 1)

    return reaches
