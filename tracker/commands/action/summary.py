"""The job summary, which is also the pull request's comment."""

from tracker.gate.changes import Diff
from tracker.gate.verdict import GateVerdict
from tracker.model import Mission, Snapshot, Status
from tracker.reports.check.markdown import Permalink, verdict_markdown
from tracker.reports.console import plural
from tracker.reports.diff import diff_markdown
from tracker.reports.markdown import code, inline
from tracker.reports.progress import mission_progress
from tracker.reports.tasks.facts import clipped

# The verdict and the diff have limits of their own. With these too, the summary fits into a comment.
_MAX_MISSIONS = 15
_MAX_TITLE = 60


def summary_markdown(
    project: str, snapshot: Snapshot | None, verdict: GateVerdict, diff: Diff | None, link: Permalink | None
) -> str:
    """`project` is its folder, unless it is the repository's top."""
    blocks = [f"## Obligations{f' of {code(project)}' if project else ''}", verdict_markdown(verdict, link)]
    if diff:
        blocks.append(diff_markdown(diff, link))
    if snapshot:
        rows = [_row(snapshot, mission) for mission in snapshot.missions[:_MAX_MISSIONS]]
        blocks += ["### Progress", "\n".join(["| Mission | Proved | The rest |", "|---|--:|---|", *rows])]
        if left := len(snapshot.missions[_MAX_MISSIONS:]):
            blocks.append(f"… and {plural(left, 'more mission')}")
    return "\n\n".join(block.strip() for block in blocks) + "\n"


def _row(snapshot: Snapshot, mission: Mission) -> str:
    progress = mission_progress(snapshot, mission)
    proved = f"{progress.counts.get(Status.PROVED, 0):,} of {progress.total:,}"
    rest = ", ".join(f"{count:,} {status}" for status, count in progress.counts.items() if status != "proved")
    return f"| {inline(clipped(mission.title, _MAX_TITLE))} | {proved} | {rest} |"
