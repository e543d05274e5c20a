"""What `obligations lock` did."""

from collections import Counter

from rich.console import Console

from tracker.gate.records import LOCK_FILE
from tracker.gate.relock import Relock
from tracker.model import Status
from tracker.reports.console import plain, plural, say

_STYLES = {"added": "green", "changed": "bold red", "removed": "red", "review": "yellow", "axiom": "magenta"}
_WIDTH = 9
# These need no review, and a project with no plan can have thousands of them.
_ROUTINE, _ROUTINE_SHOWN = ("added", "digests"), 25


def print_relock(out: Console, relock: Relock, *, written: bool) -> None:
    def line(kind: str, text: str) -> None:
        say(out, (kind.ljust(_WIDTH), _STYLES.get(kind, "")), plain(text), hang=_WIDTH)

    counts: Counter[str] = Counter()
    for kind, text in relock.changes:
        counts[kind] += 1
        if kind not in _ROUTINE or counts[kind] <= _ROUTINE_SHOWN:
            line(kind, text)
    for kind in _ROUTINE:
        if counts[kind] > _ROUTINE_SHOWN:
            line(kind, f"and {counts[kind] - _ROUTINE_SHOWN:,} more")
    entries = relock.lock.nodes.values()
    statements = [it for entry in entries for it in entry.statements.values()]
    proved = sum(entry.status == Status.PROVED for entry in entries)
    held = f"{plural(len(entries), 'node')}, {proved:,} proved"
    if source_only := sum(bool(it.source and not it.kernel) for it in statements):
        held += f"; {plural(source_only, 'statement')} from source alone"
    if written:
        say(out, ("Locked", "bold green"), f" {held}. Commit {LOCK_FILE}.")
    else:
        say(out, f"{LOCK_FILE} is up to date: {held}.")
