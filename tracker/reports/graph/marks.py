"""What a box says besides its status: that work on it can start, and how its declarations stand."""

from collections.abc import Callable

from msgspec.structs import replace

from tracker.model import Node, Snapshot
from tracker.reports.frontier import Frontier
from tracker.reports.graph.view import Vertex
from tracker.reports.looks import LOOKS


class Marks:
    def __init__(self, snapshot: Snapshot, frontier: Frontier, label: Callable[[Node], str]) -> None:
        self._nodes, self._frontier, self._label = snapshot.nodes, frontier, label

    def on(self, vertex: Vertex, main_goal: str = "") -> Vertex:
        """`main_goal` is a full id."""
        if vertex.members:
            ready = sum(bool(self._frontier.ready_to(member)) for member in vertex.members)
            return replace(vertex, ready=ready, has_goal=main_goal in vertex.members and not vertex.outside)
        ready = int(bool(self._frontier.ready_to(vertex.id)))
        if vertex.doubted or vertex.outside:
            return replace(vertex, ready=ready)
        notes = [vertex.note, self._note(self._nodes[vertex.id], is_brief=bool(vertex.note))]
        return replace(vertex, ready=ready, note="; ".join(filter(None, notes)))

    def _note(self, node: Node, *, is_brief: bool) -> str:
        if len(node.declarations) > 1 and len(statuses := self._frontier.statuses(node)) > 1:
            signs = " ".join(f"{LOOKS[status].sign}{count}" for status, count in statuses.items())
            return signs if is_brief or len(statuses) > 3 else f"declarations: {signs}"
        twin = self._frontier.twin(node)
        return f"same hole as {self._label(twin)}" if twin and not is_brief else ""
