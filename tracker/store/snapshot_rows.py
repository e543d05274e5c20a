"""A snapshot as rows, so that a report loads only the nodes and declarations that it shows."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.model import Declaration, Node, Snapshot
from tracker.store.cache import Cache
from tracker.store.table import Table

T = TypeVar("T")
NodePlace = tuple[int, int | str, int]  # nodes are in the order of these


class RowsLost(Exception):
    """They were damaged, or another command has replaced them."""


class Head(Struct):
    """All of a snapshot but its nodes and declarations."""

    stamp: str  # of the rows that belong to it
    overview: Snapshot
    rows: int  # how many nodes and declarations there were, on average
    # The rows that edits have replaced since. Keeping them here makes an update one write.
    nodes: dict[str, tuple[NodePlace, Node] | None] = {}
    declarations: dict[str, Declaration] = {}


class _InMemory(dict[str, T]):
    """Stands in for a table in the command that worked its rows out."""

    has_lost_rows = False

    def mentioning(self, text: str) -> Iterable[T]:
        return self.values()


_Rows = Table[T] | _InMemory[T]


class SnapshotRows:
    def __init__(
        self, head: Head, nodes: _Rows[tuple[NodePlace, Node]], declarations: _Rows[Declaration]
    ) -> None:
        self.head = head
        self.overview = head.overview
        self._nodes = nodes
        self._declarations = declarations

    @classmethod
    def of(
        cls,
        stamp: str,
        snapshot: Snapshot,
        solutions: dict[str, Declaration],
        places: Mapping[int, NodePlace],
    ) -> "SnapshotRows":
        """`places` is by a node's position, where that alone does not do."""
        missions = [
            replace(it, nodes=[], plan=replace(it.plan, nodes=[], build_modules=[]))
            for it in snapshot.missions
        ]
        overview = replace(snapshot, missions=missions, nodes={}, declarations={})
        declarations = _InMemory(snapshot.declarations | solutions)
        head = Head(stamp, overview, (len(snapshot.nodes) + len(declarations)) // 2)
        numbered = enumerate(snapshot.nodes.items())
        nodes = _InMemory((full_id, (places.get(at) or (0, at, 0), it)) for at, (full_id, it) in numbered)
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
        row = self._row(full_id)
        return row[1] if row else None

    def put_node(self, place: NodePlace, node: Node) -> None:
        if self._row(node.full_id) != (place, node):
            self.head.nodes[node.full_id] = place, node

    def drop_node(self, full_id: str) -> None:
        self.head.nodes[full_id] = None

    def nodes(self, full_ids: Iterable[str]) -> dict[str, Node]:
        return {full_id: node for full_id in full_ids if (node := self.node(full_id))}

    def users(self, full_id: str) -> list[Node]:
        return [it for it in self._mentioning(full_id) if full_id in it.planned_uses + it.actual_uses]

    def nodes_of(self, mission: str) -> list[Node]:
        return [node for node in self._mentioning(mission) if node.mission == mission]

    def declaration(self, key: str) -> Declaration | None:
        return self.head.declarations.get(key) or _checked(self._declarations, self._declarations.get(key))

    def put_declaration(self, declaration: Declaration) -> None:
        if self.declaration(declaration.key) != declaration:
            self.head.declarations[declaration.key] = declaration

    def with_nodes(self, snapshot: Snapshot, nodes: dict[str, Node]) -> Snapshot:
        """The snapshot with only those nodes and their declarations."""
        keys = (key for node in nodes.values() for key in node.declarations)
        return replace(
            snapshot, nodes=nodes, declarations={key: it for key in keys if (it := self.declaration(key))}
        )

    def _mentioning(self, text: str) -> Iterator[Node]:
        replaced = self.head.nodes
        rows = [row for row in self._nodes.mentioning(text) if not (replaced and row[1].full_id in replaced)]
        rows += filter(None, replaced.values())
        return (node for _, node in _checked(self._nodes, sorted(rows, key=lambda row: row[0])))

    def _row(self, full_id: str) -> tuple[NodePlace, Node] | None:
        if full_id in self.head.nodes:
            return self.head.nodes[full_id]
        return _checked(self._nodes, self._nodes.get(full_id))


def _tables(cache: Cache, head: Head) -> tuple[Table[tuple[NodePlace, Node]], Table[Declaration]]:
    nodes = Table(cache, "nodes", tuple[NodePlace, Node], head.stamp, head.rows)
    return nodes, Table(cache, "declarations", Declaration, head.stamp, head.rows)


def required(found: T | None) -> T:
    """For a row that was stored."""
    if found is None:
        raise RowsLost
    return found


def _checked(table: _Rows[Any], found: T) -> T:
    if table.has_lost_rows:
        raise RowsLost
    return found
