"""The gate's verdict in Markdown, for a job summary or a comment."""

from collections.abc import Callable, Iterable, Sized

from tracker.gate.verdict import GateVerdict
from tracker.model import Problem
from tracker.problems import FINDINGS
from tracker.reports.check.terminal import by_code, is_advice, next_steps, tally
from tracker.reports.console import place
from tracker.reports.markdown import code, inline, link

Permalink = Callable[[str, int], str]

_SECTION_LENGTH = 7000
_MESSAGE_LENGTH = 400
# What the gate could not decide, and what may say nothing, is for the reviewer to see.
_NEVER_FOLDED = ("compiled-differently", "no-lock", "lock-outdated", *FINDINGS)


def verdict_markdown(verdict: GateVerdict, permalink: Permalink | None = None) -> str:
    def line(it: Problem) -> str:
        return f"{with_code(it.message)} ({code(it.code)}{located(it.file, it.line, permalink, ', ')})"

    def listed(problems: list[Problem]) -> str:
        """Each code has its share of the room, so that one kind cannot bury another."""
        groups = by_code(problems)
        return "\n".join(
            bullets(map(line, some), some, _SECTION_LENGTH // len(groups), f" ({code(some[0].code)})")
            for some in groups
        )

    blocks = [f"### Check {'passed' if verdict.passed else 'failed'}", tally(verdict)]
    if verdict.errors:
        blocks.append(listed(verdict.errors))
    blocks += next_steps(verdict)
    if verdict.approved:
        blocks += ["**Approved by a maintainer**", listed(verdict.approved)]
    if others := [it for it in verdict.findings if it.severity != "error" and not is_advice(it)]:
        state = " open" * any(it.code in _NEVER_FOLDED for it in others)
        blocks += [f"<details{state}><summary>Warnings and notes ({len(others):,})</summary>", listed(others)]
        blocks.append("</details>")
    return "\n\n".join(blocks) + "\n"


def bullets(lines: Iterable[str], of: Sized, room: int, kind: str = "") -> str:
    """As many as fit into `room` characters, then how many of all are left."""
    kept = []
    for line in lines:
        room -= len(line) + 3
        if room < 0:
            break
        kept.append(f"- {line}")
    if left := len(of) - len(kept):
        kept.append(f"- … and {left:,} more{kind}")
    return "\n".join(kept)


def with_code(message: str) -> str:
    """A message whose names stand between backticks. All else in it stays text."""
    shortened = message if len(message) <= _MESSAGE_LENGTH else message[:_MESSAGE_LENGTH] + "…"
    pieces = shortened.split("`")
    if len(pieces) % 2 == 0 or not all(piece.strip() for piece in pieces[1:-1]):
        return inline(shortened)
    return "".join(
        code(piece)
        if position % 2
        else " " * piece[:1].isspace() + inline(piece) + " " * piece[-1:].isspace()
        for position, piece in enumerate(pieces)
    ).strip()


def located(file: str, line: int, permalink: Permalink | None, lead: str) -> str:
    return lead + link(code(place(file, line)), permalink(file, line) if permalink else "") if file else ""
