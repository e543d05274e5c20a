"""Environments and formulas that never end, and the line to blame for each."""

import re
from itertools import accumulate, pairwise

from tracker.latex.counters import HEADINGS
from tracker.latex.source import Place
from tracker.reports.prose.failures import Failures

_BOX = ""  # stands among the open environments for a statement or a proof, whose own end the reader checks
_MAX_DEPTH = 50
_OUTSIDE_MATHS = {r"\[", r"\(", r"\item", *(f"\\{heading}" for heading in HEADINGS)}
_INSIDE_MATHS = re.compile(r"matrix|cases|array\Z(?<!eqnarray)|aligned|gathered|multlined|split|tabular")
_WORDS = re.compile(r"(?<![\\\w])[^\W\d_]{2,}\s+[^\W\d_]{2,}")
_SENTENCE = re.compile(r"\s*[^\W\d_]{2,},? [^\W\d_]+ [^\W\d_]{2,}")


def report_environment(failures: Failures, name: str, place: Place) -> None:
    message = f"this {name} never ends; add `\\end{{{name}}}`"
    failures.add_error("unclosed-environment", place, message)


class OpenEnvironments:
    """Those of a whole document's running text."""

    def __init__(self, failures: Failures) -> None:
        self._failures = failures
        self._open: list[tuple[str, Place]] = []

    def begin(self, name: str, place: Place) -> None:
        self._open.append((name, place))

    def end(self, name: str, place: Place) -> None:
        names = [opened for opened, _ in reversed(self._open[-_MAX_DEPTH:])]
        if name not in names:
            message = f"this `\\end{{{name}}}` ends nothing; add its `\\begin`, or correct its name"
            self._failures.add_error("unclosed-environment", place, message)
        elif _BOX in names[: (inner := names.index(name))]:
            del self._open[-1 - inner]  # the statement inside is at fault
        else:
            self._give_up(inner)
            self._open.pop()

    def begin_box(self, place: Place) -> None:
        self.begin(_BOX, place)

    def end_box(self) -> None:
        self._give_up(next(at for at, (name, _) in enumerate(reversed(self._open)) if name == _BOX))
        self._open.pop()

    def finish(self) -> None:
        self._give_up(len(self._open))

    def _give_up(self, count: int) -> None:
        for _ in range(count):
            report_environment(self._failures, *self._open.pop())


class FormulaNesting:
    """Follows a formula's groups and environments, to tell when it has run on into the text."""

    def __init__(self, closer: str) -> None:
        self.environments: list[tuple[str, Place]] = []
        self._closer = closer
        self._groups = 0
        self._after_blank_line = False

    @property
    def is_outermost(self) -> bool:
        return self._groups <= 0 and not self.environments

    def has_run_on(self, text: str, token: str, environment: str, place: Place) -> bool:
        """Takes each token with the text before it. `environment` is the one that it begins or ends."""
        is_prose = self._after_blank_line and self.is_outermost and bool(_SENTENCE.match(text))
        self._groups += text.count("{") - text.count("}")
        self._after_blank_line = token.startswith("\n")
        if is_prose or not environment:
            return is_prose or (self.is_outermost and token in _OUTSIDE_MATHS)
        if token == r"\begin":
            if self.is_outermost and environment in (self._closer, "itemize", "enumerate"):
                return True
            self.environments.append((environment, place))
        elif self.environments and self.environments[-1][0] == environment:
            self.environments.pop()
        elif not self.environments:
            return not _INSIDE_MATHS.search(environment)
        return False


def lone_dollar(code: str, dollars: list[int]) -> int:
    """Of the offsets of a paragraph's dollars, an odd number, the one that most likely lacks its partner.

    TeX pairs them in turn and blames the last. Here each stretch between two of them votes, by whether it
    looks like prose.
    """
    votes = [_prose_score(code[start + 1 : end]) for start, end in pairwise(dollars)]
    # Before the lone one, the odd stretches are prose. From it on, the even ones are.
    agreement = [0, *accumulate(vote if at % 2 else -vote for at, vote in enumerate(votes))]
    return dollars[max(reversed(range(0, len(dollars), 2)), key=agreement.__getitem__)]


def _prose_score(text: str) -> int:
    edges = (text[:1].isspace() or text[:1] in (*".,;:-",)) + text[-1:].isspace()
    return edges + 2 * bool(_WORDS.search(text)) + ("\n" in text) - bool(re.search("[_^=]", text)) - 1
