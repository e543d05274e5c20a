"""What the pages could not show as it was meant. Each cause is reported once, where it first occurs."""

from collections import Counter
from textwrap import shorten

from tracker.latex.source import Place
from tracker.model import Problem
from tracker.problems import problem

_SHOWN_OF_A_FORMULA = 60


class Failures:
    def __init__(self) -> None:
        self.node = ""  # the full id of the node whose text is being converted
        self._first: dict[tuple[str, str], Problem] = {}  # by code and cause
        self._seen: set[tuple[str, Place, str]] = set()  # some text is converted for several pages
        self._counts: Counter[tuple[str, str]] = Counter()

    def add(self, code: str, cause: str, place: Place, message: str, text: str = "") -> None:
        if (cause, place, text) not in self._seen:
            self._seen.add((cause, place, text))
            self._counts[code, cause] += 1
            self._first.setdefault((code, cause), problem(code, *place, message, self.node))

    def add_formula(self, source: str, cause: str, place: Place) -> None:
        text = " ".join(source.split())
        shown = text[:_SHOWN_OF_A_FORMULA] + "…" * (len(text) > _SHOWN_OF_A_FORMULA)
        self.add("formula", cause, place, f"`{shown}` is shown as source: {shorten(cause, 200)}", text)

    def problems(self) -> list[Problem]:
        def counted(first: Problem, count: int) -> Problem:
            more = f" (and {count - 1:,} more for the same reason)" if count > 1 else ""
            return problem(first.code, first.file, first.line, first.message + more, first.node)

        return [counted(first, self._counts[key]) for key, first in self._first.items()]
