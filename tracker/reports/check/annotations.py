"""The gate's verdict as GitHub's workflow commands."""

from itertools import zip_longest
from posixpath import normpath

from tracker.gate.verdict import GateVerdict
from tracker.model import Problem, Severity
from tracker.reports.check.terminal import by_code
from tracker.reports.console import printable

_COMMANDS: dict[Severity, str] = {"error": "error", "warning": "warning", "info": "notice"}
_PER_LEVEL = 10  # the runner drops the rest without a word
_MESSAGE_LENGTH = 4000


def annotations(verdict: GateVerdict, prefix: str = "") -> list[str]:
    """`prefix` leads from the top of the repository to the project."""
    lines: list[str] = []
    for severity, command in _COMMANDS.items():
        problems = _in_turns([it for it in verdict.findings if it.severity == severity])
        room = _PER_LEVEL if len(problems) <= _PER_LEVEL else _PER_LEVEL - 1
        lines += (_annotation(command, problem, prefix) for problem in problems[:room])
        if left := len(problems[room:]):
            lines.append(f"::{command} title=obligations::{left} more; `obligations check` lists them")
    return lines


def _in_turns(problems: list[Problem]) -> list[Problem]:
    """One of each code first, so that every kind gets a place."""
    return [problem for turn in zip_longest(*by_code(problems)) for problem in turn if problem]


def _annotation(command: str, problem: Problem, prefix: str) -> str:
    place = {"file": normpath(prefix + problem.file), "line": str(problem.line or 1)} if problem.file else {}
    properties = ",".join(
        f"{key}={_property(value)}" for key, value in (place | {"title": problem.code}).items()
    )
    return f"::{command} {properties}::{_data(problem.message[:_MESSAGE_LENGTH])}"


def _data(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
