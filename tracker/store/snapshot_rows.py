"""A snapshot as rows, so that a report loads only the nodes and declarations that it shows."""

import os
from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.model import Declaration, Node, Snapshot, Span
from tracker.store.cache import Cache
from tracker.store.table import Table

T = TypeVar("T")


class RowsLost(Exception):
    """They were damaged, or another command has replaced them."""


class Head(Struct):
    """All of a snapshot but its nodes and declarations."""

    stamp: str  # of the rows that belong to it
    overview: Snapshot
    moved: dict[str, tuple[int, Span]] = {}  # by key: the end line and span, after edits that changed no more


class SnapshotRows:
    def __init__(self, cache: Cache, head: Head) -> None:
        self.head = head
        self.overview = head.overview
        self._nodes = Table(cache, "nodes", tuple[int, Node], head.stamp)  # each with its place in the order
        self._declarations = Table(cache, "declarations", Declaration, head.stamp)

    @classmethod
    def write(cls, cache: Cache, snapshot: Snapshot, declarations: dict[str, Declaration]) -> "SnapshotRows":
        missions = [
            replace(it, nodes=[], plan=replace(it.plan, nodes=[], build_modules=[]))
            for it in snapshot.missions
        ]
        overview = replace(snapshot, missions=missions, nodes={}, declarations={})
        rows = cls(cache, Head(os.urandom(16).hex(), overview))
        rows._nodes.fill({full_id: (at, node) for at, (full_id, node) in enumerate(snapshot.nodes.items())})
        rows._declarations.fill(declarations)
        return rows

    def node(self, full_id: str) -> Node | None:
        row = _checked(self._nodes, self._nodes.get(full_id))
        return row[1] if row else None

    def nodes(self, full_ids: Iterable[str]) -> dict[str, Node]:
        return {full_id: node for full_id in full_ids if (node := self.node(full_id))}

    def users(self, full_id: str) -> list[Node]:
        return [it for it in self._mentioning(full_id) if full_id in it.planned_uses + it.actual_uses]

    def nodes_of(self, mission: str) -> list[Node]:
        return [node for node in self._mentioning(mission) if node.mission == mission]

    def declaration(self, key: str) -> Declaration | None:
        found = _checked(self._declarations, self._declarations.get(key))
        if found and key in self.head.moved:
            found.end_line, found.span = self.head.moved[key]
        return found

    def with_nodes(self, snapshot: Snapshot, nodes: dict[str, Node]) -> Snapshot:
        """The snapshot with only those nodes and their declarations."""
        keys = (key for node in nodes.values() for key in node.declarations)
        return replace(
            snapshot, nodes=nodes, declarations={key: it for key in keys if (it := self.declaration(key))}
        )

    def _mentioning(self, text: str) -> Iterator[Node]:
        rows = _checked(self._nodes, sorted(self._nodes.mentioning(text), key=lambda row: row[0]))
        return (node for _, node in rows)


def _checked(table: Table[tuple[int, Node]] | Table[Declaration], found: T) -> T:
    if table.has_lost_rows:
        raise RowsLost
    return found
