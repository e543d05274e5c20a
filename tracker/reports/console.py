"""The terminal: results go to stdout, progress and warnings to stderr, and users' text stays text."""

import re
import sys
from collections.abc import Iterable
from textwrap import shorten
from typing import IO

import msgspec
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from tracker.model import Outcome, Problem, Status

# Escape sequences and direction overrides could repaint or reorder what a report says.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_BRIEF_CHARACTERS = 200

STATUS_STYLES = {
    Status.DISPROVED: "bold red",
    Status.BROKEN: "red",
    Status.UNSTATED: "bright_black",
    Status.OPEN: "blue",
    Status.CONDITIONAL: "cyan",
    Status.AXIOMATIC: "magenta",
    Status.UNCHECKED: "yellow",
    Status.CITED: "bright_green",
    Status.PROVED: "green",
}
WITNESS_STYLES = {
    "supported": "green",
    "refuted": "bold red",
    "vacuous": "red",
    "error": "red",
    "stale": "yellow",
}
SEVERITY_STYLES = {"error": "bold red", "warning": "yellow", "info": "dim"}


def printable(text: str) -> str:
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", text)


def plain(text: str, style: str = "") -> Text:
    """Users' text, with neither markup nor control characters in effect."""
    return Text(printable(text), style=style)


def console(file: IO[str] | None = None) -> Console:
    return Console(file=file or sys.stdout, markup=False, highlight=False, emoji=False)


def say(out: Console, *parts: Text | str | tuple[str, str], indent: int = 0, hang: int = 2) -> None:
    """Prints one line, wrapped between words only, so that a name or a `file:line` can be copied whole.

    Any further lines are Lean's, whose layout has a meaning.
    """
    text, *further = Text.assemble(*parts).split("\n", allow_blank=True)
    breaks, start, room = [], 0, out.width - indent
    for word in re.finditer(r"(?<=\s)\S+", text.plain):
        if cell_len(text.plain[start : word.end()]) > room and text.plain[start : word.start()].strip():
            start, room = word.start(), out.width - indent - hang
            breaks.append(start)
    for number, line in enumerate(text.divide(breaks)):
        line.rstrip()
        out.print(Text(" " * (indent + hang if number else indent)) + line, soft_wrap=True)
    print_code(out, further, indent + hang)


def print_code(out: Console, lines: Iterable[Text | str], indent: int) -> None:
    """Unwrapped, for copying."""
    for line in lines:
        indented = Text(" " * indent) + (plain(line) if isinstance(line, str) else line)
        indented.rstrip()
        out.print(indented, soft_wrap=True)


def warn(message: str) -> None:
    print(f"warning: {printable(message)}", file=sys.stderr)


def status_text(status: Status) -> Text:
    return Text(status.value, style=STATUS_STYLES[status])


def witness_text(outcome: Outcome) -> Text:
    return Text("not run" if outcome == "none" else outcome, style=WITNESS_STYLES.get(outcome, "dim"))


def cropped(text: Text, width: int) -> Text:
    """On one line of at most that width."""
    line = Text(" ").join(text.split())
    line.truncate(width, overflow="ellipsis")
    return line


def print_json(document: object) -> None:
    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(document)) + b"\n")


def brief(message: str) -> str:
    """On one line, where a whole error of Lean's would bury what follows."""
    return shorten(message, _BRIEF_CHARACTERS, placeholder=" …") if "\n" in message else message


def place(file: str, line: int) -> str:
    return f"{file}:{line}" if file and line else file


def problem_text(problem: Problem) -> Text:
    where = place(problem.file, problem.line)
    basis = f", {problem.evidence} evidence" if problem.evidence and problem.node else ""
    first, line_end, rest = problem.message.partition("\n")
    return Text.assemble(
        plain(f"{where}: " if where else ""),
        (problem.severity, SEVERITY_STYLES[problem.severity]),
        plain(f": {first} "),
        (f"[{problem.code}{basis}]", "dim"),
        plain(line_end + rest),
    )


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
