"""Which nodes use which, along planned and actual edges alike."""

from collections import defaultdict
from functools import cached_property

from tracker.model import Node, Snapshot


class Relations:
    def __init__(self, snapshot: Snapshot) -> None:
        self._nodes = snapshot.nodes

    def uses(self, node: Node) -> list[Node]:
        used = dict.fromkeys([*node.planned_uses, *node.actual_uses])
        return [self._nodes[full_id] for full_id in used if full_id in self._nodes]

    def used_by(self, node: Node) -> list[Node]:
        return self._users.get(node.full_id, [])

    @cached_property
    def _users(self) -> dict[str, list[Node]]:
        users = defaultdict(list)
        for node in self._nodes.values():
            for used in dict.fromkeys([*node.planned_uses, *node.actual_uses]):
                users[used].append(node)
        return users
