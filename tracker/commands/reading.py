"""`status`, `tasks` and `show`: each loads the rows that it prints, and no others."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from tracker.analysis.dag.guesses import beneath_with_guesses, certain_or_likely
from tracker.analysis.dag.selection import Subject, find_subject, only_mission
from tracker.commands.task_filters import Only
from tracker.model import Declaration, Snapshot, Task
from tracker.results import Results
from tracker.store.snapshot_rows import SnapshotRows


def for_status(results: Results, mission: str | None, tasks: int, everything: bool = False) -> Snapshot:
    """With the nodes of that many tasks, and all those of a mission that is named, or of `everything`."""

    def query(rows: SnapshotRows) -> Snapshot:
        snapshot = rows.overview
        if mission is not None:
            snapshot = only_mission(snapshot, mission)
        if mission is not None or everything:
            snapshot = replace(
                snapshot, missions=[replace(it, nodes=rows.nodes_of(it.id)) for it in snapshot.missions]
            )
        return rows.with_nodes(snapshot, rows.nodes(task.node for task in snapshot.tasks[:tasks]))

    return results.read(query)


def for_tasks(
    results: Results,
    mission: str | None,
    wanted: Callable[[Task], bool],
    limit: int | None,
    only: Only | None = None,
) -> tuple[Snapshot, list[Task]]:
    """The tasks that match, and a snapshot with the nodes of the best of them and what those use."""

    def query(rows: SnapshotRows) -> tuple[Snapshot, list[Task]]:
        overview = only_mission(rows.overview, mission) if mission is not None else rows.overview
        matching = list(filter(wanted, overview.tasks))
        if only:
            matching = only.among(matching, rows)
        nodes = rows.nodes(task.node for task in matching[:limit])
        snapshot = rows.with_nodes(replace(rows.overview, held=overview.held), nodes)
        for key in sorted(snapshot.declarations):  # so that each file is lexed once
            snapshot.declarations[key] = results.texts.filled_in(snapshot.declarations[key])
        leads = {
            key for it in snapshot.declarations.values() for key in it.rests_on
        } - snapshot.declarations.keys()
        snapshot.declarations |= {key: it for key in leads if (it := rows.declaration(key))}
        nodes |= rows.nodes({it for node in nodes.values() for it in node.planned_uses + node.actual_uses})
        return snapshot, matching

    return results.read(query)


def for_show(results: Results, name: str) -> tuple[Snapshot, Subject, dict[str, str]]:
    """The subject, a snapshot with its neighbours and all that it rests on, and its sources by key."""

    def query(rows: SnapshotRows) -> tuple[Snapshot, Subject, dict[str, str]]:
        beneath: Callable[[list[str]], dict[str, Declaration]]
        ids = [name] if rows.node(name) else [f"{it.id}/{name}" for it in rows.overview.missions]
        if len(named := list(rows.nodes(ids).values())) == 1:
            subject = Subject(named[0], list(filter(None, map(rows.declaration, named[0].declarations))))
            beneath = partial(certain_or_likely, get=rows.declaration)
        else:  # a Lean name may be that of any declaration, and the rows hold only those beneath nodes
            workspace = results.workspace
            beneath = partial(beneath_with_guesses, declarations=workspace.declarations)
            names = workspace.sources.names
            subject = find_subject(workspace.snapshot_without_texts, workspace.declarations, names, name)
        nodes = {}
        if node := subject.node:
            nodes = {it.full_id: it for it in rows.users(node.full_id)}
            nodes |= rows.nodes(node.planned_uses + node.actual_uses)
        keys = [key for it in subject.declarations for key in (it.key, *(it.solutions or ()))]
        snapshot = replace(rows.overview, nodes=nodes, declarations=beneath(keys))
        sources = {it.key: _source(results, it) for it in subject.declarations}
        return snapshot, Subject(node, list(map(results.texts.filled_in, subject.declarations))), sources

    return results.read(query)


def _source(results: Results, declaration: Declaration) -> str:
    if (lexed := results.texts.lexed(declaration)) and declaration.span:
        return lexed.text[declaration.span[0] : declaration.span[2]]
    return results.workspace.declarations.statements.with_proof(declaration.key) if declaration.file else ""
