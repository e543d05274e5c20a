"""The one picture that `obligations graph` prints."""

from collections.abc import Iterator
from functools import cache
from math import ceil

import networkx

from tracker.errors import InputError
from tracker.model import Node, Snapshot
from tracker.reports.console import warn
from tracker.reports.frontier import Frontier
from tracker.reports.graph.edges import Graph, as_digraph, edges_between
from tracker.reports.graph.formats import as_mermaid
from tracker.reports.graph.layout import lay_out
from tracker.reports.graph.marks import Marks
from tracker.reports.graph.parts import by_group, split_into_parts
from tracker.reports.graph.svg import draw
from tracker.reports.graph.view import MAX_DRAWN_NODES, View, connect, group, is_folded, single
from tracker.reports.prose.mission_prose import MissionProse

MERMAID_EDGES = 500  # Mermaid's `maxEdges` and `maxTextSize`, which a diagram cannot raise
MERMAID_CHARACTERS = 50_000
_NARROWER = "name a mission, give --focus, or use `obligations site`"


class Export:
    """The missions' nodes and what they use of others, or all that is related to `centre`."""

    def __init__(self, snapshot: Snapshot, centre: Node | None, *, everything: bool) -> None:
        self._nodes = nodes = snapshot.nodes
        edges = edges_between(snapshot, lambda node: everything or node is centre or not is_folded(node))
        self._graph = Graph(edges)
        chosen = set(edges)
        if centre:
            whole, start = as_digraph(edges), centre.full_id
            chosen = {start} | networkx.descendants(whole, start) | networkx.ancestors(whole, start)
        missions = {mission.id: mission for mission in snapshot.missions}
        prose = cache(lambda mission: MissionProse(missions[mission]))
        members = [node for it in snapshot.missions for node in it.nodes if node.full_id in chosen]
        uses = {
            node.full_id: {used: kind for used, kind in edges[node.full_id].items() if used in chosen}
            for node in members
        }
        outside = dict.fromkeys(used for found in uses.values() for used in found if used not in uses)
        vertices = [single(node, prose(node.mission).label(node)) for node in members]
        vertices += [single(nodes[key], nodes[key].id, elsewhere=nodes[key].mission) for key in outside]
        self._marks = Marks(snapshot, Frontier(snapshot), lambda node: node.id)
        vertices = list(map(self._marks.on, vertices))
        title = snapshot.missions[0].title if len(missions) == 1 else snapshot.name
        self.view = View(title, vertices, uses | {key: {} for key in outside})  # with every edge

    def svg(self) -> str:
        """Too many nodes to read are drawn as one box for each goal or group."""
        vertices = self.view.vertices
        if (size := len(vertices)) > MAX_DRAWN_NODES:
            vertices = [self._marks.on(group(*each)) for each in self._groups().items()]
            if len(vertices) > MAX_DRAWN_NODES:
                raise InputError(f"{size:,} nodes are too many to draw; {_NARROWER}")
            warn(f"past {MAX_DRAWN_NODES} nodes, each box is a goal or group; for single nodes, {_NARROWER}")
        return draw(self.view.title, lay_out(connect(self.view.title, vertices, self._graph)))

    def mermaid(self) -> str:
        """Folded until Mermaid accepts it."""
        limits = f"to fit Mermaid's limits ({MERMAID_EDGES} edges, {MERMAID_CHARACTERS:,} characters)"
        for view, how in self._ever_coarser():
            remark = how and f"{limits}, {how}"
            text = as_mermaid(view, remark)
            length = len(text.encode("utf-16-le", "replace")) // 2  # as JavaScript counts
            if sum(map(len, view.edges.values())) <= MERMAID_EDGES and length < MERMAID_CHARACTERS:
                break
        if remark:
            warn(f"{remark}; for all of it use --format dot, or {_NARROWER}")
        return text

    def _ever_coarser(self) -> Iterator[tuple[View, str]]:
        title, vertices = self.view.title, self.view.vertices
        yield self.view, ""
        if len(vertices) <= 2 * MERMAID_EDGES:
            yield connect(title, vertices, self._graph), "edges that a longer path implies are left out"
        groups = list(self._groups().items())
        for size in (2**power for power in range(len(groups).bit_length() + 1)):
            runs = [groups[at * size : (at + 1) * size] for at in range(ceil(len(groups) / size))]
            names = [run[0][0] if len(run) == 1 else f"{run[0][0]} to {run[-1][0]}" for run in runs]
            members = ([node for _, nodes in run for node in nodes] for run in runs)
            boxes = list(map(group, names, members))
            how = f"{len(vertices):,} nodes are folded into {len(boxes):,} groups"
            yield connect(title, boxes, self._graph), how

    def _groups(self) -> dict[str, list[Node]]:
        labels = {vertex.id: vertex.label for vertex in self.view.vertices}
        nodes = [self._nodes[full_id] for full_id in labels]
        return by_group(split_into_parts(nodes, self._graph.edges, lambda node: labels[node.full_id], str))
