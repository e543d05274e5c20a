"""Where a plan's edges and Lean's differ. An edge that a path implies is no difference."""

from collections.abc import Callable, Iterator
from functools import cache

from tracker.analysis.planned_edges import place_of_use, short_id
from tracker.graphs import gather
from tracker.model import Node, Problem, Status

_COMPLETE = (Status.CONDITIONAL, Status.AXIOMATIC, Status.PROVED)


def drift(nodes: dict[str, Node], planned: list[Node]) -> Iterator[Problem]:
    """For those nodes of `nodes` whose plan writes its edges."""
    plan_reaches = _reachability(nodes, lambda node: node.planned_uses)
    lean_reaches = _reachability(nodes, lambda node: node.actual_uses)
    for node in planned:
        for used in node.actual_uses:
            if nodes[used].declared and used not in node.planned_uses and not plan_reaches(node, used):
                yield _missing(node, nodes[used])
        if not _is_settled(node, nodes):
            continue
        for used in node.planned_uses:
            target = nodes[used]
            visible = target.evidence == "kernel" and not set(target.declarations) & set(node.declarations)
            if visible and used not in node.actual_uses and not lean_reaches(node, used):
                message = (
                    f"the plan says that `{node.id}` uses `{short_id(used, node)}`, but its Lean does not"
                )
                yield Problem(
                    "unused-edge", "info", *place_of_use(node, used), message, node.full_id, "kernel"
                )


def _missing(node: Node, target: Node) -> Problem:
    certain = node.evidence == "kernel"
    verb = "uses" if certain else "seems to use"
    message = f"in Lean `{node.id}` {verb} `{short_id(target.full_id, node)}`, which the plan does not say"
    notable = certain and target.plan.role != "definition"
    place = node.plan.file, node.plan.line
    return Problem(
        "missing-edge", "warning" if notable else "info", *place, message, node.full_id, node.evidence
    )


def _is_settled(node: Node, nodes: dict[str, Node]) -> bool:
    """Whether its uses are final: an unfinished helper may yet use what the plan says."""
    helpers = (nodes[used] for used in node.actual_uses if not nodes[used].declared)
    finished = all(helper.status in (Status.PROVED, Status.AXIOMATIC) for helper in helpers)
    return node.evidence == "kernel" and node.status in _COMPLETE and finished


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
