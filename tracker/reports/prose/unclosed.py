"""Environments and formulas that never end, and the line to blame for each."""

import re
from itertools import accumulate, pairwise

from tracker.latex.counters import HEADINGS
from tracker.latex.source import Place
from tracker.latex.stream import Stream
from tracker.reports.prose.failures import Failures

_BOX = ""  # stands among the open environments for a statement or a proof, whose own end the reader checks
_MAX_DEPTH = 50
_OUTSIDE_MATHS = {r"\[", r"\(", r"\item", *(f"\\{heading}" for heading in HEADINGS)}
_INSIDE_MATHS = re.compile(r"matrix|cases|(?<!eqn)array|aligned|gathered|multlined|split|tabular")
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


class FormulaExtent:
    """Follows a formula's tokens, to tell where it ends, or that it has run on into the text.

    `environment` is the one that a token begins or ends.
    """

    def __init__(self, closer: str, stream: Stream) -> None:
        # Where it would end if its closer were missing: an offset, and the caller's own count.
        self.likely_end: tuple[int, int] | None = None
        self._closer, self._stream = closer, stream
        self._environments: list[tuple[str, Place]] = []
        self._groups = 0
        self._after_blank_line = False

    @property
    def open_environment(self) -> tuple[str, Place] | None:
        return self._environments[-1] if self._environments else None

    def closes(self, text: str, token: str, environment: str) -> bool:
        if self._closer == "$$" and self._is_new_paragraph(text):  # this one opens the next formula
            return False
        if environment:
            return token == r"\end" and environment == self._closer
        if token == "$" and self._closer == "$$":
            return self._stream.take("$", after_space=False)
        return bool(token) and token == self._closer

    def has_run_on(self, text: str, token: str, environment: str, count: int) -> bool:
        """Takes each token that does not close it, with the text before."""
        is_past = self._is_new_paragraph(text)
        self._groups += text.count("{") - text.count("}")
        self._after_blank_line = token.startswith("\n")
        if environment:
            is_past |= not self._follow(token, environment)
        elif self._after_blank_line:
            is_past |= self._closer == "$"
        elif self._is_outermost:
            is_past |= token in _OUTSIDE_MATHS or (token, self._closer) == ("$", "$$")
        if is_past or (self._is_outermost and (self._after_blank_line or token == "$")):
            self.likely_end = self.likely_end or (self._stream.start, count)
        return is_past

    @property
    def _is_outermost(self) -> bool:
        return self._groups <= 0 and not self._environments

    def _is_new_paragraph(self, text: str) -> bool:
        """The web's converters allow a blank line in a formula, so it takes words after one."""
        return self._after_blank_line and self._is_outermost and bool(_SENTENCE.match(text))

    def _follow(self, command: str, environment: str) -> bool:
        """Whether a formula can hold that `\\begin` or `\\end`."""
        if command == r"\begin":
            if self._is_outermost and environment in (self._closer, "itemize", "enumerate"):
                return False
            self._environments.append((environment, self._stream.place))
        elif not self._environments:
            return bool(_INSIDE_MATHS.search(environment))
        elif self._environments[-1][0] == environment:
            self._environments.pop()
        return True


def report_formula(failures: Failures, closer: str, place: Place) -> None:
    """`closer` is its delimiter, or the name of its environment."""
    if closer == "$":
        failures.add_error("formula", place, "a `$` in this line has no partner; add the missing `$`")
    elif closer[0].isalpha():
        report_environment(failures, closer, place)
    else:
        failures.add_error("formula", place, f"this formula is never closed; add its `{closer}`")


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
