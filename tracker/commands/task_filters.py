"""The filters of `tasks` and `claim`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tracker.errors import InputError
from tracker.files import path_pattern
from tracker.graphs import reachable
from tracker.model import Node, Task
from tracker.reports.tasks.facts import difficulty_of
from tracker.store.snapshot_rows import SnapshotRows
from tracker.toml_input import suggestion


@dataclass(frozen=True)
class Only:
    """A task must match some value of each filter that is given."""

    actions: Sequence[str] = ()
    ready: bool | None = None
    files: Sequence[str] = ()
    chapters: Sequence[str] = ()
    goals: Sequence[str] = ()
    tags: Sequence[str] = ()
    difficulties: Sequence[str] = ()

    def __bool__(self) -> bool:
        return bool(self.actions) or self.ready is not None or self._needs_nodes

    @property
    def _needs_nodes(self) -> bool:
        return any((self.files, self.chapters, self.goals, self.tags, self.difficulties))

    def with_ready(self) -> "Only":
        """Only ready tasks, unless the blocked ones were asked for."""
        return replace(self, ready=self.ready is not False)

    def among(self, tasks: list[Task], rows: SnapshotRows) -> list[Task]:
        tasks = [
            task
            for task in tasks
            if (not self.actions or task.action in self.actions) and self.ready in (None, task.ready)
        ]
        if not self._needs_nodes:  # which take long to load in a large project
            return tasks
        nodes = rows.nodes(task.node for task in tasks)
        files, beneath = path_pattern(list(self.files)), self._beneath_goals(rows)
        chapters, tags, difficulties = map(_folded, (self.chapters, self.tags, self.difficulties))

        def is_in_files(node: Node) -> bool:
            named = filter(None, map(rows.declaration, node.declarations))
            return any(map(files.match, (node.plan.file, *(it.file for it in named))))

        def matches(task: Task, node: Node) -> bool:
            return (
                (not self.files or is_in_files(node))
                and (not chapters or any(it in node.plan.group.casefold() for it in chapters))
                and (not self.goals or not beneath.isdisjoint((node.full_id, *node.declarations)))
                and (not tags or not tags.isdisjoint(_folded(node.plan.tags)))
                and (not difficulties or difficulty_of(task, node).casefold() in difficulties)
            )

        return [task for task in tasks if matches(task, nodes[task.node])]

    def _beneath_goals(self, rows: SnapshotRows) -> set[str]:
        """The full ids of the nodes, and the keys of their declarations, whose task another node may have."""

        def uses(full_id: str) -> list[str]:
            return node.planned_uses + node.actual_uses if (node := rows.node(full_id)) else []

        nodes = rows.nodes(reachable((_full_id(goal, rows) for goal in self.goals), uses))
        return {*nodes, *(key for node in nodes.values() for key in node.declarations)}


def _folded(words: Sequence[str]) -> set[str]:
    return {word.strip().casefold() for word in words}


def _full_id(name: str, rows: SnapshotRows) -> str:
    missions = [it.id for it in rows.overview.missions]
    found = [name] if rows.node(name) else list(rows.nodes(f"{it}/{name}" for it in missions))
    if len(found) > 1:
        raise InputError(f"--goal: `{name}` is in several missions; write one of `{'`, `'.join(found)}`")
    if not found:
        hint = suggestion(name, (node.id for it in missions for node in rows.nodes_of(it) if node.declared))
        raise InputError(
            f"--goal: no node is called `{name}`{hint or '; `obligations status --all` lists them'}"
        )
    return found[0]
