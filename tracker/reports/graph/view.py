"""Choosing which nodes and edges a picture shows."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Literal

from msgspec import Struct

from tracker.graphs import components
from tracker.model import Node, Snapshot, Status, worst
from tracker.reports.looks import SETTLED

EdgeKind = Literal["both", "planned", "actual"]
Edges = dict[str, dict[str, EdgeKind]]  # by the node that uses, then by the node that is used

MAX_DRAWN_NODES = 400  # layout takes seconds at a thousand, and minutes soon after
_MAX_NEIGHBOURS = 40
_FEW_EDGES = 30


class Vertex(Struct, kw_only=True):
    id: str
    label: str
    status: Status
    role: str  # a node's, or `part` for a box that stands for many nodes
    note: str = ""  # in small print
    outside: bool = False  # shown only because something in the view uses it
    counts: dict[Status, int] = {}  # of a part


class View(Struct):
    title: str
    vertices: list[Vertex]
    edges: Edges


def is_folded(node: Node) -> bool:
    """Whether it is a finished lemma that no plan names."""
    return not node.declared and node.status in SETTLED


def edges_between(snapshot: Snapshot, shown: Callable[[Node], bool]) -> Edges:
    """The edges of the nodes shown. Those that pass through other nodes lead on to where they come out."""
    nodes = snapshot.nodes
    hidden = {full_id for full_id, node in nodes.items() if not shown(node)}
    comes_out: dict[str, frozenset[str]] = {}

    def ends(uses: Iterable[str]) -> frozenset[str]:
        found = (comes_out.get(used, ()) if used in hidden else (used,) for used in uses if used in nodes)
        return frozenset().union(*found)

    inside = {key: [used for used in nodes[key].actual_uses if used in hidden] for key in hidden}
    for members in _used_first(inside):
        reached = ends(used for member in members for used in nodes[member].actual_uses)
        comes_out.update(dict.fromkeys(members, reached))
    edges: Edges = {}
    for full_id, node in nodes.items():
        if full_id not in hidden:
            planned, actual = ends(node.planned_uses), ends(node.actual_uses) - {full_id}
            edges[full_id] = {
                used: "actual" if used not in planned else "both" if used in actual else "planned"
                for used in sorted(planned | actual)
            }
    return edges


def node_view(
    title: str,
    members: list[Node],
    snapshot: Snapshot,
    edges: Edges,
    label: Callable[[Node], str],
    *,
    every_neighbour: bool = False,
) -> View:
    """The members, and what they use directly. Of the latter, what is implied is left out unless asked."""
    inside = {node.full_id for node in members}
    missions = {node.mission for node in members}
    demand = Counter(used for node in members for used in edges[node.full_id] if used not in inside)
    neighbours = [used for used, _ in demand.most_common(None if every_neighbour else _MAX_NEIGHBOURS)]
    if neighbours and not every_neighbour:
        needed = essential(_among(edges, [*inside, *neighbours]))
        direct = {used for full_id in inside for used in needed[full_id]}
        neighbours = [used for used in neighbours if used in direct]
    nodes = [*members, *(snapshot.nodes[used] for used in neighbours)]
    vertices = [
        Vertex(
            id=node.full_id,
            label=label(node),
            status=node.status,
            role=node.plan.role,
            note=_note(node, missions),
            outside=node.full_id not in inside,
        )
        for node in nodes
    ]
    among = _among(edges, [node.full_id for node in nodes])
    return View(title, vertices, {key: uses if key in inside else {} for key, uses in among.items()})


def map_view(title: str, parts: Mapping[str, list[Node]], edges: Edges) -> View:
    """One box for each part, under the part's name."""
    part_of = {node.full_id: name for name, members in parts.items() for node in members}
    between: Edges = {name: {} for name in parts}
    for full_id, name in part_of.items():
        for used, kind in edges[full_id].items():
            if (other := part_of.get(used, name)) != name:
                between[name][other] = kind if between[name].get(other, kind) == kind else "both"
    vertices = []
    for name, members in parts.items():
        counts = Counter(node.status for node in members)
        vertices.append(Vertex(id=name, label=name, status=worst(counts), role="part", counts=dict(counts)))
    return View(title, vertices, between)


def edges_to_draw(edges: Edges) -> Edges:
    """Without those that others imply. A small picture keeps the ones on which plan and Lean differ."""
    needed = essential(edges)
    kinds = [kind for uses in edges.values() for kind in uses.values()]
    if len(kinds) > _FEW_EDGES or len(set(kinds)) == 1:
        return needed
    return {
        key: {used: kind for used, kind in uses.items() if kind != "both" or used in needed[key]}
        for key, uses in edges.items()
    }


def essential(edges: Edges) -> Edges:
    """The transitive reduction. Unlike networkx's it allows cycles, whose edges all stay."""
    bit: dict[str, int] = {}
    below: dict[str, int] = {}
    needed: Edges = {}
    for number, members in enumerate(_used_first(edges)):
        direct = implied = 0
        for used in (used for member in members for used in edges[member] if used not in members):
            direct |= bit[used]
            implied |= below[used]
        bit.update(dict.fromkeys(members, 1 << number))
        below.update(dict.fromkeys(members, direct | implied))
        for member in members:
            needed[member] = {used: kind for used, kind in edges[member].items() if not bit[used] & implied}
    return {key: needed[key] for key in edges}


def depths(edges: Edges) -> dict[str, int]:
    """The length of the longest chain below each vertex."""
    depth: dict[str, int] = {}
    for members in _used_first(edges):
        used = (depth[used] for member in members for used in edges[member] if used not in members)
        depth.update(dict.fromkeys(members, max(used, default=-1) + 1))
    return depth


def _used_first(uses: Mapping[str, Collection[str]]) -> list[set[str]]:
    """Each cycle, and each vertex on none, after all that it uses."""
    return [set(members) for members in components(uses, uses.__getitem__)]


def _among(edges: Edges, keys: list[str]) -> Edges:
    kept = set(keys)
    return {key: {used: kind for used, kind in edges[key].items() if used in kept} for key in keys}


def _note(node: Node, missions: set[str]) -> str:
    if node.mission not in missions:
        return node.mission
    return "goal" if node.plan.role == "goal" and node.mission != "project" else ""
