"""What changed, in the terminal, as Markdown and as JSON."""

from collections.abc import Iterator
from typing import Any

from rich.console import Console

from tracker.gate.changes import Change, Diff
from tracker.reports.check.markdown import Permalink, bullets, located, with_code
from tracker.reports.console import place, plain, say
from tracker.reports.markdown import code

SCHEMA = 1

_SECTIONS = {
    "proved": ("Newly proved", "green"),
    "closed": ("Holes closed", "green"),
    "regressed": ("Regressed", "red"),
    "holes": ("New holes", "blue"),
    "axioms": ("New axioms", "magenta"),
    "changed": ("Changed statements", "yellow"),
    "removed": ("Removed", "yellow"),
    "ready": ("Newly ready tasks", "cyan"),
}
_IN_THE_TERMINAL = 40
_SECTION_LENGTH = 3400


def diff_document(diff: Diff) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "since": diff.since,
        **{key: getattr(diff, key) for key in _SECTIONS},
        "notes": diff.notes,
    }


def print_diff(out: Console, diff: Diff) -> None:
    say(out, plain(f"{'No change' if diff.empty else 'Changes'} since {diff.since}", "bold"))
    for title, style, changes in _sections(diff):
        out.print()
        say(out, (f"{title} ({len(changes):,})", f"bold {style}"))
        for it in changes[:_IN_THE_TERMINAL]:
            detail = f": {it.detail}" if it.detail else ""
            say(
                out,
                plain(it.subject, "bold"),
                plain(detail),
                plain(f"  {place(it.file, it.line)}", "dim"),
                indent=2,
            )
        if left := len(changes[_IN_THE_TERMINAL:]):
            say(out, (f"… and {left:,} more; --json lists all", "dim"), indent=2)
    for note in diff.notes:
        out.print()
        say(out, (note, "dim"), hang=0)


def diff_markdown(diff: Diff, permalink: Permalink | None = None) -> str:
    blocks = [f"### {'No change' if diff.empty else 'Changes'} since {code(diff.since[:200])}"]
    for title, _, changes in _sections(diff):
        lines = (
            code(it.subject)
            + (it.detail and f": {with_code(it.detail)}")
            + located(it.file, it.line, permalink, " · ")
            for it in changes
        )
        blocks += [f"**{title} ({len(changes):,})**", bullets(lines, changes, _SECTION_LENGTH)]
    return "\n\n".join([*blocks, *diff.notes]) + "\n"


def _sections(diff: Diff) -> Iterator[tuple[str, str, list[Change]]]:
    for key, (title, style) in _SECTIONS.items():
        if changes := getattr(diff, key):
            yield title, style, changes
