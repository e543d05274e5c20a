"""Which nodes can be worked on now, and whose work the others wait for."""

from collections import Counter, defaultdict
from functools import cached_property

from tracker.model import Node, Snapshot, Status, Task
from tracker.reports.progress import in_bar_order

_STARTABLE = ("state", "prove", "fix")  # the other tasks are for those who know what was meant
_HOLES = (Status.OPEN, Status.BROKEN)


class Frontier:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._tasks = {task.node: task for task in snapshot.tasks if task.action != "witness"}

    def task_of(self, node: Node) -> Task | None:
        """Its work in Lean or in the plan."""
        return self._tasks.get(node.full_id)

    def ready_to(self, full_id: str) -> str:
        """`state`, `prove` or `fix`, if that can be started now."""
        task = self._tasks.get(full_id)
        return task.action if task and task.ready and task.action in _STARTABLE else ""

    def count_ready(self, nodes: list[Node]) -> int:
        return sum(bool(self.ready_to(node.full_id)) for node in nodes)

    def makes_ready(self, node: Node) -> list[Node]:
        """Those that wait for its statement, and for nothing else."""
        return self._waiting_only_for.get(node.full_id, [])

    def owner(self, key: str) -> Node | None:
        """Of the nodes that name a declaration: the one with its task, else the one that names fewest."""
        return self._owners.get(key)

    def twin(self, node: Node) -> Node | None:
        """The node that has the work on this one's holes, if that is another."""
        known = self._snapshot.declarations
        owners = [self._owners[key] for key in node.declarations if known[key].status in _HOLES]
        return owners[0] if owners and all(owner is not node for owner in owners) else None

    def statuses(self, node: Node) -> dict[Status, int]:
        """Of its declarations."""
        return in_bar_order(Counter(self._snapshot.declarations[key].status for key in node.declarations))

    @cached_property
    def _owners(self) -> dict[str, Node]:
        def claim(node: Node, key: str) -> tuple[bool, bool, int]:
            task = self._tasks.get(node.full_id)
            has_work = bool(task and (not task.declarations or key in task.declarations))
            return (
                not (has_work and self._snapshot.declarations[key].status == node.status),
                not node.plan.hold,
                len(node.declarations),
            )

        naming = defaultdict(list)
        for node in self._snapshot.nodes.values():
            for key in node.declarations:
                naming[key].append(node)
        return {key: min(nodes, key=lambda node: claim(node, key)) for key, nodes in naming.items()}

    @cached_property
    def _waiting_only_for(self) -> dict[str, list[Node]]:
        waiting = defaultdict(list)
        for task in self._tasks.values():
            node = self._snapshot.nodes[task.node]
            if len(task.blocked_by) == 1 and not node.plan.marked_not_ready:
                waiting[task.blocked_by[0]].append(node)
        return waiting
