"""The graphs of a mission: one where it is small, else a map of its parts and one for each."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from markupsafe import Markup

from tracker.model import Mission, Node, Snapshot, Status
from tracker.reports.graph.layout import lay_out
from tracker.reports.graph.parts import split_into_parts
from tracker.reports.graph.svg import draw
from tracker.reports.graph.view import (
    MAX_DRAWN_NODES,
    Edges,
    Vertex,
    View,
    edges_between,
    is_folded,
    map_view,
    node_view,
    tally,
)
from tracker.reports.looks import SETTLED
from tracker.reports.progress import in_bar_order
from tracker.reports.publish import file_name
from tracker.reports.site.addresses import ROOT, link_to, mission_page

_READABLE = 45  # nodes that one screen can show
_MAX_WITH_LEMMAS = 200


@dataclass(frozen=True, eq=False)
class Tab:
    """One of a mission's graphs, before it is drawn."""

    title: str
    page: str
    kind: str  # whole, map, part or lemmas
    members: list[Node]

    @property
    def counts(self) -> dict[Status, int]:
        return in_bar_order(tally(self.members))


@dataclass(frozen=True)
class Picture:
    svg: Markup
    nodes: list[Node]  # those that have a side panel
    counts: dict[Status, int]
    edge_kinds: list[str]
    left_out: int
    height: int
    has_outsiders: bool
    data: dict[str, Any]  # for the script


class Graphs:
    def __init__(
        self, snapshot: Snapshot, label: Callable[[Node], str], heading: Callable[[Mission, str], str]
    ) -> None:
        self._snapshot = snapshot
        self._label = label
        self._edges = edges_between(snapshot, lambda node: not is_folded(node))
        self.tabs = {mission.id: self._tabs(mission, heading) for mission in snapshot.missions}
        self.parts = {key: [tab for tab in tabs if tab.kind == "part"] for key, tabs in self.tabs.items()}
        self.views = {key: [tab for tab in tabs if tab.kind != "part"] for key, tabs in self.tabs.items()}
        every_tab = [tab for tabs in self.tabs.values() for tab in tabs]
        # A part is the easiest to read, but only the whole has all that a node leads to.
        self.home = _tab_of_each_node(every_tab, "whole", "part")
        self.widest = _tab_of_each_node(every_tab, "part", "whole")

    def neighbours(self, mission: Mission, part: Tab) -> tuple[Tab | None, Tab | None]:
        """The parts before and after it."""
        parts = [None, *self.parts[mission.id], None]
        position = parts.index(part)
        return parts[position - 1], parts[position + 1]

    def picture(self, mission: Mission, tab: Tab) -> Picture | None:
        nodes = self._snapshot.nodes
        parts = {each.title: each for each in self.parts[mission.id]}
        if tab.kind != "map":
            edges = self._all_edges if tab.kind == "lemmas" else self._edges
            view = node_view(tab.title, tab.members, self._snapshot, edges, self._label)
            stands_for = [[nodes[vertex.id]] for vertex in view.vertices]
        elif len(parts) <= MAX_DRAWN_NODES:
            view = map_view(tab.title, {name: part.members for name, part in parts.items()}, self._edges)
            stands_for = [part.members for part in parts.values()]
        else:
            return None

        def address(vertex: Vertex) -> str:
            return ROOT + parts[vertex.id].page if vertex.role == "part" else link_to(nodes[vertex.id])

        layout = lay_out(view)
        return Picture(
            svg=draw(f"Graph: {tab.title}", layout, address),
            nodes=[] if tab.kind == "map" else [node for [node] in stands_for],
            counts=in_bar_order(Counter(node.status for members in stands_for for node in members)),
            edge_kinds=sorted({kind for uses in view.edges.values() for kind in uses.values()}),
            left_out=layout.left_out,
            height=layout.height,
            has_outsiders=any(vertex.outside for vertex in view.vertices),
            data={"across": layout.across, **self._data(view, stands_for)},
        )

    def _data(self, view: View, stands_for: list[list[Node]]) -> dict[str, Any]:
        number = {vertex.id: index for index, vertex in enumerate(view.vertices)}
        edges = view.edges
        return {
            "edges": [
                [number[user], number[used], edges[user][used]] for user in edges for used in edges[user]
            ],
            "boxes": [
                {
                    "goal": vertex.role == "goal",
                    "statuses": sorted({node.status for node in members}),
                    "finished": all(node.status in SETTLED for node in members),
                }
                for vertex, members in zip(view.vertices, stands_for, strict=True)
            ],
        }

    def _tabs(self, mission: Mission, heading: Callable[[Mission, str], str]) -> list[Tab]:
        shown = [node for node in mission.nodes if not is_folded(node)]
        index = mission_page(mission.id)
        parts = {}
        if len(shown) > _READABLE:
            parts = split_into_parts(shown, self._edges, self._label, lambda group: heading(mission, group))
        tabs = [Tab("Whole graph", index, "whole", shown)]
        if len(parts) > 1:
            tabs = [Tab("Map of parts", index, "map", shown)]
            if len(shown) <= MAX_DRAWN_NODES:
                tabs.append(Tab("Whole graph", mission_page(mission.id, "graph"), "whole", shown))
        if len(shown) < len(mission.nodes) <= _MAX_WITH_LEMMAS:
            page = mission_page(mission.id, "graph-with-lemmas")
            tabs.append(Tab("With supporting lemmas", page, "lemmas", mission.nodes))
        return tabs + [
            Tab(name, mission_page(mission.id, f"part-{file_name(name)}"), "part", members)
            for name, members in parts.items()
            if len(parts) > 1
        ]

    @cached_property
    def _all_edges(self) -> Edges:
        return edges_between(self._snapshot, lambda node: True)


def _tab_of_each_node(tabs: list[Tab], *kinds: str) -> dict[str, Tab]:
    """Later kinds win."""
    return {node.full_id: tab for kind in kinds for tab in tabs if tab.kind == kind for node in tab.members}
