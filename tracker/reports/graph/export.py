"""The one picture that `obligations graph` prints."""

from functools import cache

import networkx

from tracker.errors import InputError
from tracker.model import Node, Snapshot
from tracker.reports.console import warn
from tracker.reports.graph.layout import lay_out
from tracker.reports.graph.parts import split_into_parts
from tracker.reports.graph.svg import draw
from tracker.reports.graph.view import (
    MAX_DRAWN_NODES,
    View,
    digraph,
    edges_between,
    is_folded,
    map_view,
    node_view,
)
from tracker.reports.prose.mission_prose import MissionProse

_NARROWER = "name a mission, give --focus, or use `obligations site`"


def chosen_view(snapshot: Snapshot, centre: Node | None, *, everything: bool) -> View:
    edges = edges_between(snapshot, lambda node: everything or node is centre or not is_folded(node))
    members = [node for mission in snapshot.missions for node in mission.nodes if node.full_id in edges]
    if centre:
        graph, start = digraph(edges), centre.full_id
        related = {start, *networkx.ancestors(graph, start), *networkx.descendants(graph, start)}
        members = [node for node in members if node.full_id in related]
        edges = {key: {used: kind for used, kind in edges[key].items() if used in related} for key in related}
    missions = {mission.id: mission for mission in snapshot.missions}
    prose = cache(lambda mission: MissionProse(missions[mission]))

    def label(node: Node) -> str:
        return prose(node.mission).label(node) if node.mission in missions else node.id

    title = snapshot.missions[0].title if len(missions) == 1 else snapshot.name
    return node_view(title, members, snapshot, edges, label, every_neighbour=True)


def view_as_svg(view: View, snapshot: Snapshot) -> str:
    """Too many nodes to read are drawn as one box for each goal or group."""
    if (size := len(view.vertices)) > MAX_DRAWN_NODES:
        labels = {vertex.id: vertex.label for vertex in view.vertices}
        nodes = [snapshot.nodes[full_id] for full_id in labels]
        parts = split_into_parts(nodes, view.edges, lambda node: labels[node.full_id], str)
        if len(parts) > MAX_DRAWN_NODES:
            raise InputError(f"{size:,} nodes are too many to draw; {_NARROWER}")
        warn(f"past {MAX_DRAWN_NODES} nodes, each box is a goal or group; for single nodes, {_NARROWER}")
        view = map_view(view.title, parts, view.edges)
    return draw(view.title, lay_out(view))
