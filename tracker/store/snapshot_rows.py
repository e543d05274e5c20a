"""A snapshot as rows, so that a report loads only the nodes and declarations that it shows."""

import os
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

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


class _InMemory(dict[str, T]):
    """Stands in for a table in the command that worked its rows out."""

    has_lost_rows = False

    def mentioning(self, text: str) -> Iterable[T]:
        return self.values()


_Rows = Table[T] | _InMemory[T]


class SnapshotRows:
    def __init__(self, head: Head, nodes: _Rows[tuple[int, Node]], declarations: _Rows[Declaration]) -> None:
        self.head = head
        self.overview = head.overview
        self._nodes = nodes  # each with its place in the order
        self._declarations = declarations

    @classmethod
    def of(cls, snapshot: Snapshot, solutions: dict[str, Declaration]) -> "SnapshotRows":
        missions = [
            replace(it, nodes=[], plan=replace(it.plan, nodes=[], build_modules=[]))
            for it in snapshot.missions
        ]
        head = Head(os.urandom(16).hex(), replace(snapshot, missions=missions, nodes={}, declarations={}))
        nodes = _InMemory(zip(snapshot.nodes, enumerate(snapshot.nodes.values()), strict=True))
        return cls(head, nodes, _InMemory(snapshot.declarations | solutions))

    @classmethod
    def stored(cls, cache: Cache, head: Head) -> "SnapshotRows":
        return cls(head, *_tables(cache, head))

    def store(self, cache: Cache) -> None:
        assert isinstance(self._nodes, _InMemory) and isinstance(self._declarations, _InMemory)
        nodes, declarations = _tables(cache, self.head)
        nodes.fill(self._nodes)
        declarations.fill(self._declarations)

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


def _tables(cache: Cache, head: Head) -> tuple[Table[tuple[int, Node]], Table[Declaration]]:
    nodes = Table(cache, "nodes", tuple[int, Node], head.stamp)
    return nodes, Table(cache, "declarations", Declaration, head.stamp)


def _checked(table: _Rows[Any], found: T) -> T:
    if table.has_lost_rows:
        raise RowsLost
    return found
