"""`claim`: taking a task for a time, so that provers who share a clone do not do one twice."""

import re
import time
from dataclasses import dataclass, field

from msgspec.structs import replace

from tracker.analysis.dag.selection import Subject
from tracker.commands.reading import for_show, for_tasks
from tracker.commands.task_filters import Only
from tracker.errors import InputError
from tracker.model import Snapshot, Task
from tracker.project import Project
from tracker.repo.claim_file import Claim, ClaimFile
from tracker.reports.console import plural
from tracker.reports.tasks.facts import TaskFacts, holders_text, task_facts
from tracker.results import Results
from tracker.store.snapshot_rows import SnapshotRows

DEFAULT_DURATION = "1h"

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}
_AMOUNT = re.compile(r"([0-9]+(?:\.[0-9]+)?) ?([smhd]|\Z) ?")
_MOST_DAYS = 365
_MOST_NAME_CHARACTERS = 100


@dataclass
class Outcome:
    taken: TaskFacts | None = None
    released: list[str] = field(default_factory=list)  # full ids
    refusal: str = ""  # why nothing was taken or released, as a sentence


def parse_duration(text: str) -> float:
    """In seconds, of `90s`, `30m`, `1h30m` or `2d`. A bare number is seconds."""
    written = text.strip().lower()
    seconds = sum(float(number) * _UNITS[unit or "s"] for number, unit in _AMOUNT.findall(written))
    if _AMOUNT.sub("", written) or not 0 < seconds <= _MOST_DAYS * _UNITS["d"]:
        raise InputError(
            f"`{text}` is no duration of up to {_MOST_DAYS} days; write one like 90s, 30m, 2h or 1d"
        )
    return seconds


def tasks_with_claims(
    results: Results, mission: str | None, only: Only, limit: int | None, *, unclaimed: bool = False
) -> tuple[Snapshot, list[Task]]:
    """As `for_tasks`. The stored snapshot cannot hold these claims, since they end with the clock."""
    file = ClaimFile(results.project)
    held = _Held(file.read(), file.tree)
    snapshot, matching = for_tasks(
        results, mission, lambda task: not (unclaimed and held.shown_on(task).claimed_by), limit, only
    )
    return snapshot, list(map(held.shown_on, matching))


def with_local_claims(project: Project, tasks: list[Task]) -> list[Task]:
    file = ClaimFile(project)
    return list(map(_Held(file.read(), file.tree).shown_on, tasks))


def take(results: Results, name: str | None, holder: str, seconds: float, only: Only) -> Outcome:
    """The task of the node that is named, else the best free one that is ready. A holder may renew."""
    _check_holder(holder)
    file = ClaimFile(results.project)
    # The tasks are read under the lock, or one could be finished and released between the two steps.
    with file.editing() as claims:
        _mark_done(results, claims, file.tree)
        held = _Held(claims, file.tree)
        mission, subject = _named(results, name)
        # A node may have a task for its witness too, which is not meant when its proof is taken.
        named = sorted(
            _tasks_about(results, subject, only) if subject else (),
            key=lambda task: (holder not in held.shown_on(task).claimed_by, task.action == "witness"),
        )

        def is_asked_for(task: Task) -> bool:
            return not subject or any((task.node, task.action) == (it.node, it.action) for it in named[:1])

        def is_free(task: Task) -> bool:
            return is_asked_for(task) and held.shown_on(task).claimed_by in ([], [holder] if subject else [])

        filters = only if subject else only.with_ready()
        snapshot, free = for_tasks(results, mission, is_free, 1, filters)
        results.cache.save()  # for whoever waits for the lock
        if not free:
            taken = map(held.shown_on, for_tasks(results, mission, is_asked_for, 0, filters)[1])
            return Outcome(refusal=_refusal(name if subject else None, list(taken), only))
        task = free[0]
        claim = Claim(
            node=task.node,
            action=task.action,
            holder=holder,
            until=time.time() + seconds,
            tree=file.tree,
            declarations=tuple(snapshot.nodes[task.node].declarations),
        )
        claims[:] = [*(other for other in claims if not other.covers(task)), claim]
        return Outcome(taken=next(task_facts(snapshot, [_Held([claim], file.tree).shown_on(task)])))


def release(results: Results, name: str | None, holder: str) -> Outcome:
    """The holder's claim on what is named, else all of them. One that has ended already is no fault."""
    _check_holder(holder)
    with ClaimFile(results.project).editing() as claims:
        named = [claim for claim in claims if name in (None, claim.node)]
        if not named:
            mission, subject = _named(results, name)
            named = [
                claim
                for claim in claims
                if claim.node.partition("/")[0] == mission or (subject and _is_about(claim, subject))
            ]
        own = [claim for claim in named if claim.holder == holder]
        claims[:] = [claim for claim in claims if claim not in own]
    others = [claim for claim in named if not claim.is_done]
    if name and others and not own:
        return Outcome(refusal=f"{others[0].node} is claimed by {others[0].holder}, not by {holder}.")
    return Outcome(released=[claim.node for claim in own])


def end_finished_claims(results: Results) -> None:
    """For after a proof has passed. Without this, a task that is opened again would still be claimed."""
    file = ClaimFile(results.project)
    if any(claim.tree == file.tree and not claim.is_done for claim in file.read()):
        with file.editing() as claims:
            _mark_done(results, claims, file.tree)


class _Held:
    """The claims that count in one work tree."""

    def __init__(self, claims: list[Claim], tree: str) -> None:
        self._by_node: dict[str, list[Claim]] = {}
        for claim in claims:
            if not (claim.is_done and claim.tree == tree):
                self._by_node.setdefault(claim.node, []).append(claim)

    def shown_on(self, task: Task) -> Task:
        for claim in self._by_node.get(task.node, ()):
            if claim.covers(task):
                holders = list(dict.fromkeys([*task.claimed_by, claim.holder]))
                task = replace(task, claimed_by=holders, claimed_until=claim.until)
        return task


def _mark_done(results: Results, claims: list[Claim], tree: str) -> None:
    """Only a build shows that: a task also vanishes while its holder tries a proof that will fail."""
    own = [claim for claim in claims if claim.tree == tree and not claim.is_done]

    def done(rows: SnapshotRows) -> set[Claim]:
        def is_built(key: str) -> bool:
            declaration = rows.declaration(key) or results.workspace.declarations.verdict(key)
            return declaration is not None and declaration.evidence == "kernel"

        nodes = {claim.node for claim in own}
        tasks = [task for task in rows.overview.tasks if task.node in nodes]
        gone = (claim for claim in own if not any(map(claim.covers, tasks)))
        return {claim for claim in gone if all(map(is_built, claim.declarations))}

    if own:
        finished = results.read(done)
        claims[:] = [replace(claim, is_done=True) if claim in finished else claim for claim in claims]


def _named(results: Results, name: str | None) -> tuple[str | None, Subject | None]:
    """A mission's id, or else a node or a declaration."""
    if name is None:
        return None, None
    missions = results.read(lambda rows: [mission.id for mission in rows.overview.missions])
    if name in missions and not results.read(lambda rows: rows.nodes(f"{it}/{name}" for it in missions)):
        return name, None
    return None, for_show(results, name)[1]


def _tasks_about(results: Results, subject: Subject, only: Only) -> list[Task]:
    """Those of its own node, if any. A declaration that several nodes name is the task of one of them."""
    keys = {declaration.key for declaration in subject.declarations}

    def query(rows: SnapshotRows) -> list[Task]:
        tasks = rows.overview.tasks
        about = [task for task in tasks if subject.node and task.node == subject.node.full_id]
        if not about:
            nodes = rows.nodes(task.node for task in tasks)
            about = [task for task in tasks if keys & set(task.declarations or nodes[task.node].declarations)]
        return only.among(about, rows)

    return results.read(query)


def _is_about(claim: Claim, subject: Subject) -> bool:
    is_its_node = subject.node is not None and subject.node.full_id == claim.node
    return is_its_node or any(declaration.key in claim.declarations for declaration in subject.declarations)


def _refusal(name: str | None, taken: list[Task], only: Only) -> str:
    that_matches = " that matches" * bool(only)
    if name and taken:
        return f"{taken[0].node} is claimed by {holders_text(taken[0])}."
    if name:
        return f"{name} has no task{that_matches}."
    if taken:
        return f"No task is free: {plural(len(taken), 'task')} would do, and each is claimed."
    return f"There is no {'ready ' * (only.ready is None)}task{that_matches}."


def _check_holder(holder: str) -> None:
    if not (holder.strip() and holder.isprintable() and len(holder) <= _MOST_NAME_CHARACTERS):
        raise InputError(
            f"a claim needs a name of 1 to {_MOST_NAME_CHARACTERS} printable characters, such as `prover-1`"
        )
