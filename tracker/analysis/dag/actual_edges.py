"""The edges that Lean shows, and the lemmas discovered along them."""

from collections.abc import Callable, Sequence
from functools import cache

from tracker.analysis.status.declarations import Declarations
from tracker.graphs import components, reachable
from tracker.model import Declaration, Node, PlannedNode, Role, Status

Uses = Callable[[str], Sequence[str]]


def node_for(declaration: Declaration, mission: str, node_id: str, role: Role, *, declared: bool) -> Node:
    plan = PlannedNode(
        id=node_id, role=role, file=declaration.file, line=declaration.line, lean=[declaration.name]
    )
    return Node(
        id=node_id,
        mission=mission,
        plan=plan,
        declared=declared,
        status=declaration.status,
        evidence=declaration.evidence,
        declarations=[declaration.key],
    )


def discover_and_link(nodes: dict[str, Node], declarations: Declarations) -> list[Node]:
    """Sets `actual_uses`, and gives the discovered nodes. Each joins the first mission to reach it."""
    uses: Uses = cache(declarations.uses)
    declared = _naming(list(nodes.values()))
    discovered = _discover(nodes, declared, declarations, uses)
    link(list(nodes.values()), declared, uses)
    if discovered:
        # A declared node keeps its edges to declared ones, so folding the lemmas between loses nothing.
        link([*nodes.values(), *discovered], declared | _naming(discovered), uses)
    return discovered


def link(nodes: list[Node], named: dict[str, list[str]], uses: Uses) -> None:
    """Adds edges to the nodes that `named` gives by key, looking through all other declarations."""
    ends: dict[str, frozenset[str]] = {}

    def unnamed(key: str) -> list[str]:
        return [used for used in uses(key) if used not in named]

    def ends_of(keys: Sequence[str]) -> frozenset[str]:
        direct = {it for key in keys for used in uses(key) for it in named.get(used, ())}
        below = [ends[used] for key in keys for used in uses(key) if used in ends]
        return below[0] if len(below) == 1 and direct <= below[0] else frozenset(direct.union(*below))

    starts = (used for node in nodes for key in node.declarations for used in unnamed(key))
    for component in components(starts, unnamed):
        ends.update(dict.fromkeys(component, ends_of(component)))
    for node in nodes:
        same = {it for key in node.declarations for it in named.get(key, ())}
        node.actual_uses = sorted(ends_of(node.declarations).union(node.actual_uses) - same)


def _naming(nodes: list[Node]) -> dict[str, list[str]]:
    named: dict[str, list[str]] = {}
    for node in nodes:
        for key in node.declarations:
            named.setdefault(key, []).append(node.full_id)
    return named


def _discover(
    nodes: dict[str, Node], declared: dict[str, list[str]], declarations: Declarations, uses: Uses
) -> list[Node]:
    seen = set(declared)
    taken = set(nodes)
    discovered = []
    for node in nodes.values():
        fresh = reachable(node.declarations, lambda key: [used for used in uses(key) if used not in seen])
        for key in fresh:
            declaration = None if key in seen else declarations.get(key)
            if declaration and _is_infrastructure(declaration, declarations):
                node_id = key if f"{node.mission}/{declaration.name}" in taken else declaration.name
                discovered.append(
                    node_for(declaration, node.mission, node_id, "infrastructure", declared=False)
                )
                taken.add(discovered[-1].full_id)
        seen.update(fresh)
    return discovered


def _is_infrastructure(declaration: Declaration, declarations: Declarations) -> bool:
    if declaration.status in (Status.OPEN, Status.BROKEN):
        return True
    return (
        declaration.kind in ("theorem", "axiom")
        and not declaration.test
        and declarations.is_listed(declaration)
    )
