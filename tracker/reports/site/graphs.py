"""The graphs of a mission: one where it is small, else a map of its parts and one for each."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from markupsafe import Markup

from tracker.model import Mission, Node, Snapshot, Status
from tracker.reports.frontier import Frontier
from tracker.reports.graph.edges import Graph, edges_between
from tracker.reports.graph.layout import lay_out
from tracker.reports.graph.marks import Marks
from tracker.reports.graph.parts import MAX_PART, split_into_parts
from tracker.reports.graph.svg import draw
from tracker.reports.graph.view import (
    MAX_DRAWN_NODES,
    Vertex,
    View,
    connect,
    group,
    is_folded,
    neighbours,
    single,
    tally,
)
from tracker.reports.progress import in_bar_order
from tracker.reports.publish import file_name
from tracker.reports.site.addresses import ROOT, link_to, mission_page

_READABLE = 45  # nodes that one screen can show
_MAX_WITH_LEMMAS = 200
_PIECES = ("part", "outside")
_PIECE_NUMBER = re.compile(r" \(\d+ of \d+\)$")
_OUTSIDE = "Work outside the plan"


@dataclass(frozen=True, eq=False)
class Tab:
    """One of a mission's graphs, before it is drawn."""

    title: str
    page: str
    kind: str  # whole, map, part, lemmas, or outside for work outside the plan
    members: list[Node]
    group: str = ""  # of a part: its box on the map

    @property
    def counts(self) -> dict[Status, int]:
        return in_bar_order(tally(self.members))


@dataclass(frozen=True)
class Picture:
    svg: Markup
    height: int
    data: dict[str, Any]  # for the script
    view: View

    @property
    def edge_kinds(self) -> set[str]:
        return {kind for uses in self.view.edges.values() for kind in uses.values()}


class Graphs:
    def __init__(
        self, snapshot: Snapshot, label: Callable[[Node], str], heading: Callable[[Mission, str], str]
    ) -> None:
        self._snapshot = snapshot
        self._label = label
        missions = {mission.id: mission for mission in snapshot.missions}
        self._heading = cache(lambda mission, text: heading(missions[mission], text))
        self._with_tasks = {task.node for task in snapshot.tasks}
        self.frontier = Frontier(snapshot)
        self.marks = Marks(snapshot, self.frontier, label)
        self.graph = Graph(edges_between(snapshot, lambda node: not is_folded(node)))
        self.has_planned_edges = any(node.planned_uses for node in snapshot.nodes.values())
        self.statuses = {node.status for node in snapshot.nodes.values()}
        self.tabs = {
            mission.id: self._tabs(mission, heading) + _outside_tabs(mission) for mission in snapshot.missions
        }
        self.parts = {key: [tab for tab in tabs if tab.kind == "part"] for key, tabs in self.tabs.items()}
        self._many_have_parts = sum(map(bool, self.parts.values())) > 1
        self.views = {
            key: [tab for tab in tabs if tab.kind not in _PIECES] for key, tabs in self.tabs.items()
        }
        # By full id, the smallest graph that draws the node.
        self.home = {
            node.full_id: tab
            for kind in ("lemmas", "whole", *_PIECES)
            for tabs in self.tabs.values()
            for tab in tabs
            if tab.kind == kind
            for node in tab.members
        }

    @cached_property
    def with_lemmas(self) -> Graph:
        """Of every node that some graph draws."""
        if len(self.home) == len(self.graph.edges):
            return self.graph
        return Graph(edges_between(self._snapshot, lambda node: node.full_id in self.home))

    def neighbours(self, mission: Mission, part: Tab) -> tuple[Tab | None, Tab | None]:
        """The parts before and after it."""
        parts = [None, *self.parts[mission.id], None]
        position = parts.index(part)
        return parts[position - 1], parts[position + 1]

    def group_of(self, node: Node) -> str:
        """What a box that stands for this node and its like is called."""
        part = self.home[node.full_id].group
        is_ambiguous = len(self.tabs) > 1 if node.outside_plan else self._many_have_parts
        return f"{node.mission}: {part}" if part and is_ambiguous else part or node.mission

    def chapter_of(self, node: Node) -> str:
        """Its group in the plan, else the part of the graph that draws it. It may have neither."""
        if node.declared and node.plan.group:
            return self._heading(node.mission, node.plan.group)
        home = self.home.get(node.full_id)
        return _PIECE_NUMBER.sub("", home.group) if home else ""

    def chapters_with_tasks(self, nodes: Iterable[Node]) -> list[str]:
        chapters = (self.chapter_of(node) for node in nodes if node.full_id in self._with_tasks)
        return list(dict.fromkeys(filter(None, chapters)))

    def view(self, tab: Tab, main_goal: str = "") -> View | None:
        nodes, members = self._snapshot.nodes, tab.members
        graph = self.with_lemmas if tab.kind == "lemmas" else self.graph
        if tab.kind == "map":
            groups: dict[str, list[Node]] = defaultdict(list)
            for part in self.parts[members[0].mission]:
                groups[part.group] += part.members
            if len(groups) > MAX_DRAWN_NODES:
                return None
            inside = [group(*each) for each in groups.items()]
        else:
            inside = [single(node, self._label(node)) for node in members]
        vertices = inside + neighbours(members, nodes, graph, self._label, self.group_of)
        return connect(tab.title, [self.marks.on(vertex, main_goal) for vertex in vertices], graph)

    def picture(self, tab: Tab, main_goal: str) -> Picture | None:
        nodes = self._snapshot.nodes
        if not (view := self.view(tab, main_goal)):
            return None

        def address(vertex: Vertex) -> str:
            return ROOT + self.home[vertex.members[0]].page if vertex.members else link_to(nodes[vertex.id])

        layout = lay_out(view)
        data = {"groups": {it.id: it.members for it in view.vertices if it.members}, "implied": view.implied}
        return Picture(draw(f"Graph: {tab.title}", layout, address), layout.height, data, view)

    def _tabs(self, mission: Mission, heading: Callable[[Mission, str], str]) -> list[Tab]:
        planned = [node for node in mission.nodes if not node.outside_plan]
        shown = [node for node in planned if not is_folded(node)]
        index = mission_page(mission.id)
        parts = []
        if len(shown) > _READABLE:
            parts = split_into_parts(shown, self.graph.edges, self._label, lambda it: heading(mission, it))
        tabs = [Tab("Whole graph", index, "whole", shown)]
        if len(parts) > 1:
            tabs = [Tab("Map of parts", index, "map", shown)]
            if len(shown) <= MAX_DRAWN_NODES:
                tabs.append(Tab("Whole graph", mission_page(mission.id, "graph"), "whole", shown))
        if len(shown) < len(planned) <= _MAX_WITH_LEMMAS:
            page = mission_page(mission.id, "graph-with-lemmas")
            tabs.append(Tab("With supporting lemmas", page, "lemmas", planned))
        return tabs + [
            Tab(
                it.title,
                mission_page(mission.id, f"part-{file_name(it.title)}"),
                "part",
                it.members,
                it.group,
            )
            for it in parts
            if len(parts) > 1
        ]


def _outside_tabs(mission: Mission) -> list[Tab]:
    nodes = sorted(
        (it for it in mission.nodes if it.outside_plan), key=lambda it: (it.plan.file, it.plan.line)
    )
    pieces = [nodes[start : start + MAX_PART] for start in range(0, len(nodes), MAX_PART)]
    return [
        Tab(
            _OUTSIDE + f" ({number} of {len(pieces)})" * (len(pieces) > 1),
            mission_page(mission.id, f"outside-{number}"),
            "outside",
            members,
            _OUTSIDE,
        )
        for number, members in enumerate(pieces, 1)
    ]
