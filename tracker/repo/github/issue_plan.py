"""What `sync` would do, given the project and the issues that exist."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tracker.analysis.status.declarations import Declarations
from tracker.analysis.tasks.claims import IssueSubject, subject_of
from tracker.lean.names import split_key
from tracker.model import Node, Snapshot, Status, Task
from tracker.repo.github.marker import Content, Marker, changed_fields, is_text_ours
from tracker.repo.github.records import Issue
from tracker.reports.console import printable
from tracker.reports.markdown import code
from tracker.reports.tasks.facts import clipped, task_facts
from tracker.reports.tasks.markdown import Permalink, task_body

Verb = Literal["open", "reopen", "update", "close"]
Marked = tuple[Issue, Marker]

_MAX_TITLE = 200  # GitHub takes 256
_MAX_KEY_CHARACTERS = 2_000
_REFERENCE = re.compile(r"@(?=\w)|#(?=\d)")
_DONE = "done"
_FOOTER = (
    "<sub>`obligations sync` keeps the text above current, and closes this issue when the work is done."
    " Write below it, or in a comment.</sub>"
)
_WAITING = {
    Status.CONDITIONAL: "has its proof, which rests on others that are still open",
    Status.AXIOMATIC: "has its proof, which rests on an extra axiom elsewhere",
    Status.CITED: "is cited as proved elsewhere",
}


@dataclass(frozen=True)
class Change:
    verb: Verb
    content: Content
    issue: Issue | None = None


@dataclass(frozen=True)
class Remark:
    """Why an issue stays as it is, where a maintainer may expect otherwise."""

    number: int
    reason: str


class IssuePlan:
    def __init__(
        self,
        snapshot: Snapshot,
        declarations: Declarations,
        marked: list[Marked],
        peoples: dict[IssueSubject, list[int]],
        link: Permalink,
    ) -> None:
        self._snapshot = snapshot
        self._declarations = declarations
        self._link = link
        self._peoples = peoples
        self._tasks = {
            subject_of(it): it for it in snapshot.tasks if not snapshot.nodes[it.node].outside_plan
        }
        self.outside_plan = len(snapshot.tasks) - len(self._tasks)  # tasks that get no issue
        renamed = {_keys(node): node.full_id for node in snapshot.nodes.values() if _keys(node)}
        self.issues: dict[IssueSubject, list[Marked]] = {}
        for issue, marker in marked:
            node = marker.node if marker.node in snapshot.nodes else renamed.get(marker.lean, marker.node)
            self.issues.setdefault(IssueSubject(node, marker.witness), []).append((issue, marker))

    def for_existing(self) -> Iterator[Change | Remark]:
        with_issue = [task for subject, task in self._tasks.items() if subject in self.issues]
        contents = {content.subject: content for content in self.contents(with_issue)}
        for subject, group in self.issues.items():
            for issue, marker in [it for it in group if it[0].is_open] or group[-1:]:
                if task := self._tasks.get(subject):
                    yield from self._with_task(issue, marker, task, contents[subject])
                elif issue.is_open:
                    yield from self._without_task(issue, marker, subject)
        for subject, numbers in self._peoples.items():
            if subject in self._tasks and not any(issue.is_open for issue, _ in self.issues.get(subject, ())):
                yield Remark(numbers[0], f"someone opened it for {subject.node}, so that gets no other")

    def lacking_issues(self) -> list[Task]:
        """Best first. A task has one if its plan links one, or if someone has opened one for it."""
        return [
            task
            for subject, task in self._tasks.items()
            if task.ready
            and subject not in self.issues
            and subject not in self._peoples
            and not self.linked_issue(task)
        ]

    def linked_issue(self, task: Task) -> int | None:
        return None if task.action == "witness" else self._snapshot.nodes[task.node].plan.issue

    def contents(self, tasks: list[Task]) -> Iterator[Content]:
        for facts in task_facts(self._snapshot, tasks):
            title = printable(" ".join(facts.headline.split()))
            title = clipped(_REFERENCE.sub("\\g<0>\N{ZERO WIDTH SPACE}", title), _MAX_TITLE)
            text = f"{task_body(facts, self._link)}\n\n{_FOOTER}"
            yield Content(subject_of(facts.task), facts.task.action, _keys(facts.node), title, text)

    def _with_task(
        self, issue: Issue, marker: Marker, task: Task, content: Content
    ) -> Iterator[Change | Remark]:
        if issue.is_open:
            yield from _update(issue, marker, content)
        elif (
            task.ready
            and content.subject not in self._peoples
            and self.linked_issue(task) in (None, issue.number)
        ):
            if marker.stage != task.action and issue.state_reason not in ("not_planned", "duplicate"):
                yield Change("reopen", content, issue)
            else:
                yield Remark(issue.number, f"someone closed it, though {task.node} is not done")

    def _without_task(self, issue: Issue, marker: Marker, subject: IssueSubject) -> Iterator[Change | Remark]:
        node = self._snapshot.nodes.get(subject.node)
        keys = _keys(node) if node else marker.lean
        if marker.stage == _DONE:
            yield Remark(issue.number, f"someone reopened it, though {subject.node} has no task")
        elif self._is_done(subject, node, keys):
            yield Change("close", Content(subject, _DONE, keys), issue)
        elif node is None or node.outside_plan:
            yield Remark(issue.number, f"{subject.node} is in no mission any more; close the issue by hand")
        elif node.plan.hold:
            yield Remark(issue.number, f"{subject.node} is held: {node.plan.hold}")
        elif subject.witness:
            yield Remark(issue.number, f"the witness of {subject.node} has no supporting result")
        elif node.status in (Status.OPEN, Status.BROKEN):
            yield Remark(issue.number, f"{subject.node} is cited, or its declaration is another node's task")
        elif node.status == Status.CITED or (node.status in _WAITING and node.evidence == "kernel"):
            text = f"Nothing is left to do here: {code(subject.node)} {_WAITING[node.status]}.\n\n{_FOOTER}"
            yield from _update(issue, marker, Content(subject, "waiting", keys, text=text))
        else:
            yield Remark(issue.number, f"Lean has not confirmed {subject.node}; run `obligations build`")

    def _is_done(self, subject: IssueSubject, node: Node | None, keys: tuple[str, ...]) -> bool:
        if subject.witness:
            return node is not None and node.witness.outcome == "supported"
        if node:
            return node.status == Status.PROVED
        # Without a plan, a declaration stops being a node once it is proved.
        find = self._declarations.find
        found = [find(key) or find(split_key(key)[1]) for key in keys]
        return bool(found) and all(len(some) == 1 and some[0].status == Status.PROVED for some in found)


def _update(issue: Issue, marker: Marker, content: Content) -> Iterator[Change | Remark]:
    if changed_fields(issue, content):
        yield Change("update", content, issue)
    if not is_text_ours(issue):
        yield Remark(issue.number, f"someone edited the text on {marker.node}, so it is not kept current")


def _keys(node: Node) -> tuple[str, ...]:
    return tuple(node.declarations) if sum(map(len, node.declarations)) <= _MAX_KEY_CHARACTERS else ()
