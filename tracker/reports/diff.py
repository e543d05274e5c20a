"""What changed, in the terminal, as Markdown and as JSON."""

from collections.abc import Iterator
from difflib import unified_diff
from textwrap import indent
from typing import Any, NamedTuple

from rich.console import Console

from tracker.gate.changes import Change, Diff, Edit
from tracker.reports.check.markdown import Permalink, bullets, located, with_code
from tracker.reports.console import place, plain, print_code, say
from tracker.reports.markdown import code, fence
from tracker.reports.tasks.facts import clipped, some_of

SCHEMA = 1

_SECTIONS = {
    "proved": ("Newly proved", "green"),
    "closed": ("Holes closed", "green"),
    "regressed": ("Regressed", "red"),
    "holes": ("New holes", "blue"),
    "axioms": ("New axioms", "magenta"),
    "changed": ("Changed statements", "yellow"),
    "replanned": ("Plan corrected", "yellow"),
    "removed": ("Removed", "yellow"),
    "ready": ("Newly ready tasks", "cyan"),
}
_IN_THE_TERMINAL = 40
_SECTION_LENGTH, _EDITS_LENGTH = 2600, 1500
_SUBJECTS_SHOWN = 8
_CONTEXT_LINES, _EDIT_LINES = 6, 40
_LINE_STYLES = {"-": "red", "+": "green"}


class _Item(NamedTuple):
    """One change, or all those of one cause."""

    subjects: list[str]
    detail: str
    file: str
    line: int
    edits: list[Edit]  # those that no earlier item has


def diff_document(diff: Diff) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "since": diff.since,
        **{key: list(map(_change_document, getattr(diff, key))) for key in _SECTIONS},
        "notes": diff.notes,
    }


def _change_document(it: Change) -> dict[str, Any]:
    fields = {"subject": it.subject, "detail": it.detail, "file": it.file, "line": it.line}
    return fields | ({"edits": it.edits} if it.edits else {})


def print_diff(out: Console, diff: Diff) -> None:
    say(out, plain(f"{'No change' if diff.empty else 'Changes'} since {diff.since}", "bold"))
    for title, style, changes in _sections(diff):
        out.print()
        say(out, (f"{title} ({len(changes):,})", f"bold {style}"))
        items = _items(changes)
        for it in items[:_IN_THE_TERMINAL]:
            subjects, where = some_of(it.subjects, _SUBJECTS_SHOWN), f"  {place(it.file, it.line)}"
            say(
                out,
                plain(subjects, "bold"),
                plain(it.detail and f": {it.detail}"),
                plain(where, "dim"),
                indent=2,
            )
            lines = (line for edit in it.edits for line in _before_and_after(edit))
            print_code(out, (plain(line, _LINE_STYLES.get(line[0], "")) for line in lines), 4)
        if left := sum(len(it.subjects) for it in items[_IN_THE_TERMINAL:]):
            say(out, (f"… and {left:,} more; --json lists all", "dim"), indent=2)
    for note in diff.notes:
        out.print()
        say(out, (note, "dim"), hang=0)


def diff_markdown(diff: Diff, permalink: Permalink | None = None) -> str:
    def bullet(it: _Item) -> str:
        subjects = some_of(list(map(code, it.subjects)), _SUBJECTS_SHOWN)
        head = (
            subjects
            + (it.detail and f": {with_code(it.detail)}")
            + located(it.file, it.line, permalink, " · ")
        )
        shown = clipped(
            "\n".join(line for edit in it.edits for line in _before_and_after(edit)), _EDITS_LENGTH
        )
        return f"{head}\n{indent(fence(shown, 'diff'), '  ', lambda _: True)}" if shown else head

    blocks = [f"### {'No change' if diff.empty else 'Changes'} since {code(diff.since[:200])}"]
    for title, _, changes in _sections(diff):
        items = _items(changes)
        room = _SECTION_LENGTH * (3 if any(it.edits for it in items) else 1)
        blocks += [f"**{title} ({len(changes):,})**", bullets(map(bullet, items), items, room)]
    return "\n\n".join([*blocks, *diff.notes]) + "\n"


def _items(changes: list[Change]) -> list[_Item]:
    groups: dict[object, list[Change]] = {}
    for number, it in enumerate(changes):
        groups.setdefault(it.cause or number, []).append(it)
    items, seen = [], set[Edit]()
    for first, *others in groups.values():
        edits = [edit for edit in first.edits if edit not in seen]
        seen.update(edits)
        detail = first.detail if all(it.detail == first.detail for it in others) else first.cause
        subjects = list(dict.fromkeys(it.subject for it in (first, *others)))
        items.append(_Item(subjects, detail, first.file, first.line, edits))
    return items


def _before_and_after(edit: Edit) -> list[str]:
    lines = list(
        unified_diff(edit.before.split("\n"), edit.after.split("\n"), n=_CONTEXT_LINES, lineterm="")
    )[3:]
    shown = ["…" if line.startswith("@@") else f"{line[0]} {line[1:]}" for line in lines]
    return shown if len(shown) <= _EDIT_LINES else [*shown[:_EDIT_LINES], "…"]


def _sections(diff: Diff) -> Iterator[tuple[str, str, list[Change]]]:
    for key, (title, style) in _SECTIONS.items():
        if changes := getattr(diff, key):
            yield title, style, changes
