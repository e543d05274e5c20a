"""A snapshot as rows, so that a report loads only the nodes and declarations that it shows."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.model import Declaration, Node, Snapshot
from tracker.store.cache import Cache
from tracker.store.table import Table

T = TypeVar("T")
_NodeRow = tuple[int, Node]  # with its position in the snapshot


class RowsLost(Exception):
    """They were damaged, or another command has replaced them."""


class Head(Struct):
    """All of a snapshot but its nodes and declarations."""

    stamp: str  # of the rows that belong to it
    overview: Snapshot
    rows: int  # how many nodes and declarations there were, on average


class _InMemory(dict[str, T]):
    """Stands in for a table in the command that worked its rows out."""

    has_lost_rows = False

    def mentioning(self, text: str) -> Iterable[T]:
        return self.values()


_Rows = Table[T] | _InMemory[T]


class SnapshotRows:
    def __init__(self, head: Head, nodes: _Rows[_NodeRow], declarations: _Rows[Declaration]) -> None:
        self.head = head
        self.overview = head.overview
        self._nodes = nodes
        self._declarations = declarations

    @classmethod
    def of(cls, stamp: str, snapshot: Snapshot, solutions: dict[str, Declaration]) -> "SnapshotRows":
        missions = [
            replace(it, nodes=[], plan=replace(it.plan, nodes=[], build_modules=[]))
            for it in snapshot.missions
        ]
        overview = replace(snapshot, missions=missions, nodes={}, declarations={})
        declarations = _InMemory(snapshot.declarations | solutions)
        head = Head(stamp, overview, (len(snapshot.nodes) + len(declarations)) // 2)
        numbered = enumerate(snapshot.nodes.items())
        nodes = _InMemory((full_id, (at, it)) for at, (full_id, it) in numbered)
        return cls(head, nodes, declarations)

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
        return _checked(self._declarations, self._declarations.get(key))

    def with_nodes(self, snapshot: Snapshot, nodes: dict[str, Node]) -> Snapshot:
        """The snapshot with only those nodes and their declarations."""
        keys = (key for node in nodes.values() for key in node.declarations)
        return replace(
            snapshot, nodes=nodes, declarations={key: it for key in keys if (it := self.declaration(key))}
        )

    def _mentioning(self, text: str) -> Iterator[Node]:
        rows = sorted(self._nodes.mentioning(text), key=lambda row: row[0])
        return (node for _, node in _checked(self._nodes, rows))


def _tables(cache: Cache, head: Head) -> tuple[Table[_NodeRow], Table[Declaration]]:
    nodes = Table(cache, "nodes", tuple[int, Node], head.stamp, head.rows)
    return nodes, Table(cache, "declarations", Declaration, head.stamp, head.rows)


def _checked(table: _Rows[Any], found: T) -> T:
    if table.has_lost_rows:
        raise RowsLost
    return found
