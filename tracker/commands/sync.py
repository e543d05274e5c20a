"""Running a sync, with a line for each thing that it does."""

from collections import Counter

from tracker.repo.github.issue_plan import Change
from tracker.repo.github.sync import Sync
from tracker.reports.console import console, plain, plural, say

_PAST = {"open": "opened", "reopen": "reopened", "update": "updated", "close": "closed"}
_STYLES = {"open": "blue", "reopen": "yellow", "update": "cyan", "close": "green"}


def run_sync(sync: Sync, *, apply: bool) -> None:
    out = console()
    for remark in sorted(sync.remarks, key=lambda it: it.number):
        say(out, (f"left #{remark.number}: ", "dim"), plain(remark.reason))
    for change in sync.changes:
        number = sync.apply(change) if apply else change.issue.number if change.issue else None
        verb = _PAST[change.verb] if apply else f"would {change.verb}"
        say(
            out,
            (f"{verb} #{number}: " if number else f"{verb}: ", _STYLES[change.verb]),
            plain(_name(change)),
        )

    counts = Counter(change.verb for change in sync.changes)
    if not counts:
        say(out, "No issue needs a change.")
    elif apply:
        say(out, ", ".join(f"{count:,} {_PAST[verb]}" for verb, count in counts.items()) + ".")
    else:
        say(out, f"This was a dry run; pass --apply to make {plural(len(sync.changes), 'change')}.")
    if sync.postponed:
        say(out, f"Past the limit, and left for a later run: {plural(sync.postponed, 'ready task')}.")
    if sync.outside_plan:
        say(out, f"Outside the plan, and so without an issue: {plural(sync.outside_plan, 'task')}.")


def _name(change: Change) -> str:
    title = change.content.title or (change.issue.title if change.issue else "")
    return f"{title} ({change.content.subject.node})"
