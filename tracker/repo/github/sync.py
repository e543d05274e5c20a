"""Reading a repository's issues, and bringing them in line with the tasks."""

import time
from collections.abc import Iterator
from urllib.parse import quote

from tracker.analysis.tasks.claims import Claims, IssueSubject, store_claims
from tracker.errors import InputError
from tracker.repo.checkout import Checkout
from tracker.repo.github.api import Api, UncertainError
from tracker.repo.github.authors import Authors
from tracker.repo.github.issue_plan import Change, IssuePlan, Marked, Remark
from tracker.repo.github.marker import VERSION, Content, changed_fields, new_fields, read_marker
from tracker.repo.github.peoples_issues import peoples_issues
from tracker.repo.github.records import Issue
from tracker.workspace import Workspace

SECONDS_TO_SETTLE = 2.0
# Oldest first, so that an issue which is opened meanwhile shifts no page.
_ALL_ISSUES = "issues?state=all&sort=created&direction=asc&per_page=100"
_STATES: dict[str, dict[str, object]] = {
    "reopen": {"state": "open", "assignees": []},  # whoever did the earlier work has not claimed the new
    "close": {"state": "closed", "state_reason": "completed"},
}


class Sync:
    """Making one reads the issues and stores their claims. Only `apply` writes to GitHub."""

    def __init__(self, workspace: Workspace, checkout: Checkout, api: Api, limit: int) -> None:
        snapshot = workspace.snapshot
        self._api = api
        self._cache = workspace.cache
        self._checkout = checkout
        self._authors = Authors(api)
        self.remarks: list[Remark] = []

        read_at, issues = time.time(), self._list()
        peoples = peoples_issues(snapshot, issues)
        plan = IssuePlan(snapshot, workspace.declarations, list(self._trusted(issues)), peoples, self._link)
        steps = list(plan.for_existing())
        self.remarks += [step for step in steps if isinstance(step, Remark)]
        self.remarks += _dead_links(plan, workspace, issues)

        changes = [step for step in steps if isinstance(step, Change)]
        reopened, lacking = [it for it in changes if it.verb == "reopen"], plan.lacking_issues()
        opened = [Change("open", it) for it in plan.contents(lacking[: max(0, limit - len(reopened))])]
        self.changes = [*(it for it in changes if it.verb != "reopen"), *reopened[:limit], *opened]
        self.outside_plan = plan.outside_plan
        self.postponed = max(0, len(reopened) + len(lacking) - limit)

        ours = {key: [it.number for it, _ in group if it.is_open] for key, group in plan.issues.items()}
        self._claims = Claims(
            {key: ours.get(key, []) + peoples.get(key, []) for key in ours | peoples},
            {
                it.number: [user.login for user in it.assignees]
                for it in issues
                if it.is_open and it.assignees
            },
            read_at,
        )
        store_claims(self._cache, self._claims)

    def apply(self, change: Change) -> int:
        """Gives the issue's number."""
        subject = change.content.subject
        issue = self._edit(change.issue.number, change) if change.issue else self._create(change.content)
        numbers = self._claims.issues.setdefault(subject, [])
        numbers[:] = sorted({*numbers, issue.number} if issue.is_open else {*numbers} - {issue.number})
        if issue.is_open and issue.assignees:
            self._claims.assignees[issue.number] = [user.login for user in issue.assignees]
        store_claims(self._cache, self._claims)
        return issue.number

    def _list(self) -> list[Issue]:
        listed = self._api.pages(self._api.url(_ALL_ISSUES), list[Issue])
        by_number = {issue.number: issue for issue in listed if issue.pull_request is None}
        return [by_number[number] for number in sorted(by_number)]

    def _trusted(self, issues: list[Issue]) -> Iterator[Marked]:
        for issue in issues:
            if (marker := read_marker(issue)) is None:
                continue
            if not self._authors.is_trusted(issue):
                if issue.is_open:
                    self.remarks.append(
                        Remark(issue.number, "its marker is ignored: no maintainer opened it")
                    )
            elif marker.version > VERSION:
                raise InputError(f"issue {issue.number}: written by a newer obligations; upgrade this one")
            else:
                yield issue, marker

    def _edit(self, number: int, change: Change) -> Issue:
        url = self._api.url(f"issues/{number}")
        issue = self._api.get(url, Issue)  # someone may have written in it since the list was read
        fields = changed_fields(issue, change.content) | _STATES.get(change.verb, {})
        return self._api.update(url, fields, Issue) if fields else issue

    def _create(self, content: Content) -> Issue:
        try:
            return self._api.create(self._api.url("issues"), new_fields(content), Issue)
        except UncertainError:
            # An issue that is still not listed may yet appear. So this run stops, and the next looks again.
            time.sleep(SECONDS_TO_SETTLE)
            if issue := self._find(content.subject):
                return issue
            raise

    def _find(self, subject: IssueSubject) -> Issue | None:
        about = (it for it in self._list() if (marker := read_marker(it)) and marker.subject == subject)
        return next(filter(self._authors.is_trusted, about), None)

    def _link(self, file: str, line: int) -> str:
        """On the default branch: a permalink would change every issue at every commit."""
        if not self._checkout.url:
            return ""
        path = quote(self._checkout.prefix + file, errors="surrogateescape")
        return f"{self._checkout.url}/blob/HEAD/{path}#L{line}"


def _dead_links(plan: IssuePlan, workspace: Workspace, issues: list[Issue]) -> Iterator[Remark]:
    is_open = {issue.number: issue.is_open for issue in issues}
    for task in workspace.snapshot.tasks:
        if task.ready and (number := plan.linked_issue(task)) and not is_open.get(number):
            fault = "it is closed" if number in is_open else "there is no such issue"
            yield Remark(number, f"the plan links {task.node} to it, but {fault}")
