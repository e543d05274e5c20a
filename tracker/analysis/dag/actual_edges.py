"""The edges that Lean shows, and the lemmas discovered along them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, filterfalse

from tracker.analysis.status.declarations import Declarations
from tracker.graphs import gather, reachable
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


def undeclared_node(declaration: Declaration, mission: str, taken: set[str]) -> Node:
    """Its id is the name, or the key where the name is among the `taken` full ids. Adds it to those."""
    node_id = declaration.key if f"{mission}/{declaration.name}" in taken else declaration.name
    taken.add(f"{mission}/{node_id}")
    return node_for(declaration, mission, node_id, "infrastructure", declared=False)


def discover_and_link(nodes: dict[str, Node], declarations: Declarations) -> list[Node]:
    """Sets `actual_uses`, and gives the discovered nodes. Each joins the first mission to reach it."""
    uses: Uses = cache(declarations.uses.of)
    declared = naming(list(nodes.values()))
    declarations.uses.prepare(declared)
    taken = set(nodes)
    discovered = [
        undeclared_node(it, user.mission, taken)
        for user, it in _lemmas_beneath(nodes.values(), declared, declarations, uses)
    ]
    link(list(nodes.values()), declared, uses)
    if discovered:
        # A declared node keeps its edges to declared ones, so folding the lemmas between loses nothing.
        link([*nodes.values(), *discovered], declared | naming(discovered), uses)
    return discovered


def link(nodes: list[Node], named: dict[str, list[str]], uses: Uses) -> None:
    """Adds edges to the nodes that `named` gives by key, looking through all other declarations."""

    def unnamed(key: str) -> Iterator[str]:
        return filterfalse(named.__contains__, uses(key))

    def nodes_of(keys: Iterable[str]) -> frozenset[str]:
        return frozenset(chain.from_iterable(filter(None, map(named.get, keys))))

    starts = (used for node in nodes for key in node.declarations for used in unnamed(key))
    ends = gather(starts, unnamed, lambda key: nodes_of(uses(key)))
    for node in nodes:
        used = [*chain.from_iterable(map(uses, node.declarations))]
        found = nodes_of(used).union(node.actual_uses, *filter(None, map(ends.get, used)))
        node.actual_uses = sorted(found - nodes_of(node.declarations))


def naming(nodes: list[Node]) -> dict[str, list[str]]:
    named: dict[str, list[str]] = {}
    for node in nodes:
        for key in node.declarations:
            named.setdefault(key, []).append(node.full_id)
    return named


def _lemmas_beneath(
    nodes: Iterable[Node], declared: Iterable[str], declarations: Declarations, uses: Uses
) -> Iterator[tuple[Node, Declaration]]:
    """Each with the first node that reaches it other than through the keys that are `declared`."""
    seen = set(declared)
    for node in nodes:
        fresh = reachable(node.declarations, lambda key: filterfalse(seen.__contains__, uses(key)))
        for key in fresh:
            declaration = None if key in seen else declarations.verdict(key)
            if declaration and _is_infrastructure(declaration, declarations):
                yield node, declaration
        seen.update(fresh)


def _is_infrastructure(declaration: Declaration, declarations: Declarations) -> bool:
    if declaration.status in (Status.OPEN, Status.BROKEN):
        return True
    return (
        declaration.kind in ("theorem", "axiom")
        and not declaration.test
        and declarations.is_listed(declaration)
    )
