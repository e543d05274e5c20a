"""The mission DAG in numbers: what ranking needs of each node, in a form that is quick to walk."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from tracker.graphs import components
from tracker.model import Role, Status


class Vertex(Struct, array_like=True, gc=False, kw_only=True):
    full_id: str
    status: Status
    role: Role = "infrastructure"
    priority: int | float = 0
    actual_uses: tuple[int, ...] = ()
    planned_uses: tuple[int, ...] = ()
    done_by: int | None = None  # the node that has its task
    is_obstacle: bool = False  # its Lean holds back the nodes that use it
    is_suspect: bool = False
    to_mend: bool = False
    outside_plan: bool = False


class Outline:
    def __init__(self, vertices: list[Vertex]) -> None:
        self.vertices = vertices
        # No edge of any kind leads from a group to a later one.
        self._groups = list(components(range(len(vertices)), self._edges))

    def components(self, edges: Sequence[Sequence[int]]) -> Iterator[list[int]]:
        """As `graphs.components` gives them, where `edges` are some of each vertex's."""
        for group in self._groups:
            if len(group) == 1:
                yield group
            else:
                inside = set(group)
                yield from components(group, lambda it: inside.intersection(edges[it]))  # noqa: B023

    def _edges(self, number: int) -> tuple[int, ...]:
        it = self.vertices[number]
        return it.actual_uses + it.planned_uses + (() if it.done_by is None else (it.done_by,))
