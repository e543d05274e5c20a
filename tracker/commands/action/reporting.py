"""The step that judges and reports. Each report is written whatever became of the others."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from posixpath import normpath

from tracker import problems
from tracker.commands.action import history, inputs
from tracker.commands.action.event import Event, read_event
from tracker.commands.action.runner import add_summary, commands_stopped, set_output, variable
from tracker.commands.action.summary import summary_markdown
from tracker.commands.check import run_check
from tracker.commands.site import write_site
from tracker.commands.sync import run_sync
from tracker.errors import InputError
from tracker.gate.changes import Diff
from tracker.gate.verdict import GateVerdict
from tracker.model import Problem, Severity, Snapshot, Status
from tracker.repo.checkout import Checkout, open_checkout
from tracker.repo.github import DEFAULT_LIMIT
from tracker.repo.github.api import Api
from tracker.repo.github.comment import keep_comment
from tracker.repo.github.sync import Sync
from tracker.reports.check.annotations import annotations
from tracker.reports.check.terminal import print_verdict
from tracker.reports.console import console, warn
from tracker.reports.diff import print_diff
from tracker.reports.progress import project_progress
from tracker.workspace import Workspace

_NOT_JUDGED = GateVerdict(
    findings=[], approved=[], accepted=[], needs_approval=False, guarded=None, unlocked=0
)


def run_reporting() -> bool:
    """Whether the check passed."""
    report = _Report()
    with commands_stopped():
        report.gather()
        if report.diff:
            print_diff(console(), report.diff)
        print_verdict(console(), report.verdict)
    for line in annotations(report.verdict, report.checkout.prefix if report.checkout else ""):
        print(line)
    add_summary(report.markdown())
    set_output("passed", report.verdict.passed)
    set_output("needs-approval", report.verdict.needs_approval)
    return report.verdict.passed


class _Report:
    def __init__(self) -> None:
        self.checkout: Checkout | None = None
        self.diff: Diff | None = None
        self._snapshot: Snapshot | None = None
        self._judged = _NOT_JUDGED
        self._faults: list[Problem] = []
        self._folder = "" if (folder := normpath(inputs.text("directory"))) == "." else folder
        self._built = inputs.text("build-outcome") == "success"

    @property
    def verdict(self) -> GateVerdict:
        """The gate's, with the faults of the run itself, which no setting can accept."""
        return replace(self._judged, findings=[*self._faults, *self._judged.findings])

    def markdown(self) -> str:
        link = self.checkout.permalink if self.checkout else None
        return summary_markdown(self._folder, self._snapshot, self.verdict, self.diff, link)

    def gather(self) -> None:
        if not self._built:
            self._note("error", inputs.text("build-fault") or "the build was cut short; see the job's log")
        with self._noting("error"):
            event = read_event()
            with self._noting("error"):
                self._examine(Workspace(inputs.open_project()), event)
            self._comment(event)

    def _examine(self, workspace: Workspace, event: Event) -> None:
        with closing(workspace.cache):
            self.checkout = open_checkout(workspace.project)
            self._snapshot = workspace.snapshot
            self._judge(workspace, self.checkout, event)
            self._publish(workspace, self.checkout, event)
            workspace.cache.save()

    def _judge(self, workspace: Workspace, checkout: Checkout, event: Event) -> None:
        base = event.base(checkout)
        with self._noting("error"):
            approve = inputs.flag("approve", default=False)
            if event.pull_request:
                history.require_commit(checkout, base)
                self._judged = run_check(workspace, base=base, approve=approve)
            else:  # what has been merged was approved then, and answers to its own lock
                self._judged = run_check(workspace)
        if base:
            with self._noting("warning", "no list of changes: "):
                self.diff = history.diff_since(workspace, checkout, base)
                set_output("newly-proved", len(self.diff.proved))
                set_output("regressed", len(self.diff.regressed))

    def _publish(self, workspace: Workspace, checkout: Checkout, event: Event) -> None:
        progress = project_progress(workspace.snapshot)
        set_output("proved", progress.counts.get(Status.PROVED, 0))
        set_output("total", progress.total)
        set_output("status-file", history.save_status(workspace, checkout.head or "status"))
        issues = inputs.choice("issues", "none", "read", "write")
        if issues != "none" and event.is_default_branch(checkout):
            with self._noting("warning", "issues and claims are not current: "):
                sync = Sync(workspace, checkout, _api(), DEFAULT_LIMIT)
                if issues == "write" and self._built:
                    run_sync(sync, apply=True)
            workspace = workspace.reopened()  # with the claims just read
        if inputs.text("site"):
            for warning in write_site(workspace, inputs.path("site")):
                warn(warning)
            set_output("site", inputs.path("site"))

    def _comment(self, event: Event) -> None:
        if not (inputs.flag("comment", default=False) and event.pull_request):
            return
        if event.pull_request.is_from_fork:
            print("No comment, as a fork's token cannot write one. The job summary has the report.")
            return
        with self._noting("warning", "no comment on the pull request: "):
            keep_comment(_api(), event.pull_request.number, self._folder, self.markdown())

    @contextmanager
    def _noting(self, severity: Severity, lead: str = "") -> Iterator[None]:
        try:
            yield
        except (InputError, OSError) as error:
            self._note(severity, f"{lead}{error}")

    def _note(self, severity: Severity, message: str) -> None:
        fault = problems.problem("action", "", 0, message, severity=severity)
        if fault not in self._faults:  # what stopped the build step often stops this one too
            self._faults.append(fault)


def _api() -> Api:
    return Api(variable("GITHUB_API_URL"), inputs.text("token"), variable("GITHUB_REPOSITORY"))
