"""The edges that plans write: resolving them, and finding their cycles."""

from collections.abc import Iterator

from tracker.analysis.status.declarations import Declarations
from tracker.graphs import components
from tracker.lean.names import split_key
from tracker.model import Node, Problem
from tracker.problems import problem
from tracker.toml_input import suggestion

_MAX_SUGGESTIONS = 50


def link_planned(nodes: dict[str, Node], declarations: Declarations) -> list[Problem]:
    """Sets `planned_uses`."""
    problems: list[Problem] = []
    for node in nodes.values():
        for written in dict.fromkeys(node.plan.uses + node.plan.proof_uses):
            if target := _target(node, written, nodes):
                if target not in node.planned_uses:
                    node.planned_uses.append(target)
                continue
            hint = _hint(node, written, nodes, declarations) if len(problems) < _MAX_SUGGESTIONS else ""
            message = f"`{node.id}` uses `{written}`, which is no node{hint or '; add it, or remove the use'}"
            file, line = node.plan.use_places.get(written, (node.plan.file, node.plan.line))
            problems.append(problem("unknown-node", file, line, message, node.full_id))
    return problems + list(_cycles(nodes))


def place_of_use(node: Node, target: str) -> tuple[str, int]:
    places = node.plan.use_places
    written = places.get(target.removeprefix(f"{node.mission}/")) or places.get(target)
    return written or (node.plan.file, node.plan.line)


def short_id(full_id: str, seen_from: Node) -> str:
    return full_id.removeprefix(f"{seen_from.mission}/")


def _target(node: Node, written: str, nodes: dict[str, Node]) -> str | None:
    return next((it for it in (f"{node.mission}/{written}", written) if it in nodes), None)


def _hint(node: Node, written: str, nodes: dict[str, Node], declarations: Declarations) -> str:
    for other in nodes.values():
        if any(split_key(name)[1] == written for name in other.plan.lean):
            if "," in other.id:  # `\uses` would split it
                place = f"{other.plan.file}:{other.plan.line}"
                return f"; that is a Lean name, and its node at {place} needs a label without a comma"
            return f"; that is a Lean name, and its node is `{short_id(other.full_id, node)}`"
    if declarations.find(written):
        return "; that is a Lean name, which no node has: add one, or remove the use"
    ids = [short_id(full_id, node) for full_id in nodes if full_id != node.full_id]
    if elsewhere := next((it for it in ids if it.partition("/")[2] == written), None):
        return f"; did you mean `{elsewhere}`?"
    return suggestion(written, ids)


def _cycles(nodes: dict[str, Node]) -> Iterator[Problem]:
    order = {full_id: position for position, full_id in enumerate(nodes)}
    for component in components(
        (it for it, node in nodes.items() if node.planned_uses), lambda full_id: nodes[full_id].planned_uses
    ):
        first = nodes[min(component, key=order.__getitem__)]
        if len(component) == 1 and first.full_id not in first.planned_uses:
            continue
        import networkx

        inside = set(component)
        graph = networkx.DiGraph(
            [(it, used) for it in sorted(inside) for used in nodes[it].planned_uses if used in inside]
        )
        ring = [user for user, _ in networkx.find_cycle(graph, first.full_id)]
        start = nodes[ring[0]]
        path = " → ".join(short_id(full_id, start) for full_id in [*ring, ring[0]])
        file, line = place_of_use(start, ring[1 % len(ring)])
        yield problem(
            "cycle", file, line, f"these nodes use each other: {path}; remove one use", start.full_id
        )
