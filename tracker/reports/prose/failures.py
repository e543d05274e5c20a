"""What the pages could not show as it was meant. Each cause is reported once, where it first occurs."""

from collections.abc import Iterable
from textwrap import shorten
from typing import NamedTuple

from tracker.latex.source import Place
from tracker.model import Problem, Severity
from tracker.problems import problem

_SHOWN_OF_A_FORMULA = 60


class Failure(NamedTuple):
    code: str
    cause: str
    place: Place
    message: str
    text: str
    node: str
    severity: Severity | None = None  # where it is not the usual one of its code


class Failures:
    def __init__(self) -> None:
        self.node = ""  # the full id of the node whose text is being converted
        self._found: dict[tuple[str, Place, str], Failure] = {}  # some text is converted for several pages

    def add(self, code: str, cause: str, place: Place, message: str, text: str = "") -> None:
        self.extend([Failure(code, cause, place, message, text, self.node)])

    def add_error(self, code: str, place: Place, message: str) -> None:
        """What would stop LaTeX too. Each is reported by itself."""
        self.extend([Failure(code, f"{place} {message}", place, message, "", self.node, "error")])

    def add_formula(self, source: str, cause: str, place: Place) -> None:
        text = " ".join(source.split())
        shown = text[:_SHOWN_OF_A_FORMULA] + "…" * (len(text) > _SHOWN_OF_A_FORMULA)
        self.add("formula", cause, place, f"`{shown}` is shown as source: {shorten(cause, 200)}", text)

    def extend(self, failures: Iterable[Failure]) -> None:
        for it in failures:
            self._found.setdefault((it.cause, it.place, it.text), it)

    def take(self) -> list[Failure]:
        """Removes and gives them all, so that another process can hand them over."""
        found, self._found = self._found, {}
        return list(found.values())

    def occurrences(self) -> list[Problem]:
        return [_counted(it, 0) for it in self._found.values()]

    def problems(self) -> list[Problem]:
        by_cause: dict[tuple[str, str], list[Failure]] = {}
        for it in self._found.values():
            by_cause.setdefault((it.code, it.cause), []).append(it)
        problems = (_counted(first, len(others)) for first, *others in by_cause.values())
        return sorted(problems, key=lambda it: it.severity != "error")


def _counted(first: Failure, others: int) -> Problem:
    more = f" (and {others:,} more for the same reason)" if others else ""
    return problem(first.code, *first.place, first.message + more, first.node, severity=first.severity)
