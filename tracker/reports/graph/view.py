"""Choosing which nodes and edges a picture shows."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Literal

import networkx
from msgspec import Struct

from tracker.graphs import gather, reachable
from tracker.model import Node, Snapshot, Status, worst
from tracker.reports.looks import SETTLED

EdgeKind = Literal["both", "planned", "actual"]
Edges = dict[str, dict[str, EdgeKind]]  # by the node that uses, then by the node that is used

MAX_DRAWN_NODES = 400  # layout takes seconds at a thousand, and minutes soon after
_MAX_NEIGHBOURS = 40
_ROOM_FOR_NEIGHBOURS = 24
_MAX_BETWEEN_PARTS = 1_000
_FEW_EDGES = 12
_DOUBTING = ("refuted", "vacuous")


class Vertex(Struct, kw_only=True):
    id: str
    label: str
    status: Status
    role: str  # a node's, or `part` for a box that stands for many nodes
    note: str = ""  # in small print
    doubted: bool = False  # by its witness
    outside: bool = False  # shown only because something in the view uses it
    counts: dict[Status, int] = {}  # of a part


class View(Struct):
    title: str
    vertices: list[Vertex]
    edges: Edges


def is_folded(node: Node) -> bool:
    """Whether it is a finished lemma that no plan names."""
    return not node.declared and node.status in SETTLED


def tally(nodes: list[Node]) -> Counter[Status]:
    """Of those that count towards progress, if there are any."""
    return Counter(node.status for node in nodes if node.declared) or Counter(node.status for node in nodes)


def edges_between(snapshot: Snapshot, shown: Callable[[Node], bool]) -> Edges:
    """The edges of the nodes shown. Those that pass through other nodes lead on to where they come out."""
    nodes = snapshot.nodes
    hidden = {full_id for full_id, node in nodes.items() if not shown(node)}

    def shown_among(uses: Iterable[str]) -> frozenset[str]:
        return frozenset(used for used in uses if used in nodes and used not in hidden)

    comes_out = gather(
        hidden,
        lambda key: hidden.intersection(nodes[key].actual_uses),
        lambda key: shown_among(nodes[key].actual_uses),
    )

    def ends(uses: list[str]) -> frozenset[str]:
        return shown_among(uses).union(*filter(None, map(comes_out.get, uses)))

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
    """The members, and what they use directly. Unless asked, only those of the latter that tell something."""
    inside = {node.full_id for node in members}
    missions = {node.mission for node in members}
    demand = Counter(used for node in members for used in edges[node.full_id] if used not in inside)
    neighbours = [used for used, _ in demand.most_common(None if every_neighbour else _MAX_NEIGHBOURS)]
    if neighbours and not every_neighbour:
        needed = essential(_among(edges, [*inside, *neighbours]))
        direct = {used for full_id in inside for used in needed[full_id]}
        neighbours = [used for used in neighbours if used in direct]
        if len(members) + len(neighbours) > _ROOM_FOR_NEIGHBOURS:
            neighbours = [used for used in neighbours if snapshot.nodes[used].status not in SETTLED]
    nodes = [*members, *(snapshot.nodes[used] for used in neighbours)]
    vertices = [
        Vertex(
            id=node.full_id,
            label=label(node),
            status=node.status,
            role=node.plan.role,
            note=_note(node, missions),
            doubted=node.witness.outcome in _DOUBTING,
            outside=node.full_id not in inside,
        )
        for node in nodes
    ]
    among = _among(edges, [node.full_id for node in nodes])
    return View(title, vertices, {key: uses if key in inside else {} for key, uses in among.items()})


def map_view(title: str, parts: Mapping[str, list[Node]], edges: Edges) -> View:
    """One box for each part, under its name. Where parts use each other, the stronger direction shows."""
    part_of = {node.full_id: name for name, members in parts.items() for node in members}
    crossing: dict[tuple[str, str], list[EdgeKind]] = defaultdict(list)
    for full_id, name in part_of.items():
        for used, kind in edges[full_id].items():
            if (other := part_of.get(used, name)) != name:
                crossing[name, other].append(kind)
    between: Edges = {name: {} for name in parts}
    strongest = sorted(crossing.items(), key=lambda item: (set(item[1]) == {"actual"}, -len(item[1])))
    for (name, other), kinds in strongest[:_MAX_BETWEEN_PARTS]:
        if name not in reachable([other], between.__getitem__):
            between[name][other] = kinds[0] if len(set(kinds)) == 1 else "both"
    vertices = []
    for name, members in parts.items():
        counts = tally(members)
        vertices.append(Vertex(id=name, label=name, status=worst(counts), role="part", counts=dict(counts)))
    return View(title, vertices, between)


def edges_to_draw(edges: Edges) -> Edges:
    """Without those that others imply, unless there are few."""
    return edges if sum(map(len, edges.values())) <= _FEW_EDGES else essential(edges)


def essential(edges: Edges) -> Edges:
    """The transitive reduction. The edges of a cycle all stay."""
    condensed = networkx.condensation(digraph(edges))
    cycle, reduced = condensed.graph["mapping"], networkx.transitive_reduction(condensed)
    return {
        key: {
            used: kind
            for used, kind in uses.items()
            if cycle[key] == cycle[used] or reduced.has_edge(cycle[key], cycle[used])
        }
        for key, uses in edges.items()
    }


def depths(edges: Edges) -> dict[str, int]:
    """The length of the longest chain below each vertex. A cycle is one step."""
    condensed = networkx.condensation(digraph(edges))
    layers = networkx.topological_generations(condensed.reverse(copy=False))
    return {
        key: depth
        for depth, layer in enumerate(layers)
        for it in layer
        for key in condensed.nodes[it]["members"]
    }


def digraph(edges: Edges) -> "networkx.DiGraph[str]":
    """An edge leads from a node to one that it uses."""
    graph: networkx.DiGraph[str] = networkx.DiGraph()
    graph.add_nodes_from(edges)
    graph.add_edges_from((key, used) for key, uses in edges.items() for used in uses)
    return graph


def _among(edges: Edges, keys: list[str]) -> Edges:
    kept = set(keys)
    return {key: {used: kind for used, kind in edges[key].items() if used in kept} for key in keys}


def _note(node: Node, missions: set[str]) -> str:
    if node.witness.outcome in _DOUBTING:
        return f"witness {node.witness.outcome}"
    if node.mission not in missions:
        return node.mission
    return "goal" if node.plan.role == "goal" and node.mission != "project" else ""
