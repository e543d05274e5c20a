"""The brackets, indentation and binders of a stretch of code."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tracker.lean.names import PART, WORD_END
from tracker.lean.source.scan.signatures import CLOSING, OPENING

_BRACKET = re.compile(f"[{re.escape(OPENING + CLOSING)}]")
_INDENT = re.compile(r"(\n[^\S\n]*+)(?:[·.] ++)*+(?=\S)")
_KEYWORDS = "in|from|extends|where|deriving|fun|forall|for|haveI?|letI?|set|obtain|do|by"
_BINDER = re.compile(rf"\s*+(?:(?!(?:{_KEYWORDS}){WORD_END})({PART})(?!\.)|[(\[{{⟨⦃])")
_TYPED_NAMES = re.compile(rf"\{{?\s*+((?:{PART}\s*+)++):(?![:=])")
_PART = re.compile(PART)


class Binder(NamedTuple):
    """`x`, `(x y : T)`, `[C x]` or a pattern."""

    names: list[tuple[str, int]]  # with their offsets
    start: int
    type: int  # where the type starts; the end where there is none
    end: int


class Brackets:
    def __init__(self, code: str, start: int, end: int) -> None:
        self.code = code
        self.start = start
        self.end = end
        self._closers: dict[int, int] = {}
        self._marks = [start - 1]
        self._openers = [-1]  # of the bracket that is open after each mark
        stack = [-1]
        for bracket in _BRACKET.finditer(code, start, end):
            at = bracket.start()
            if bracket[0] in OPENING:
                stack.append(at)
            elif len(stack) > 1:
                self._closers[stack.pop()] = at
            self._marks.append(at)
            self._openers.append(stack[-1])

    def closer(self, opener: int) -> int:
        return self._closers.get(opener, self.end)

    def opener(self, offset: int) -> int:
        """Of the innermost bracket around `offset`, or -1."""
        return self._openers[bisect_right(self._marks, offset - 1) - 1]

    def block_end(self, offset: int) -> int:
        """Where a bracket around `offset` closes, or a line is indented less than its own."""
        starts, _, shallower = self._lines
        return min(self.closer(self.opener(offset)), shallower[bisect_right(starts, offset) - 1])

    def step_end(self, offset: int) -> int:
        """The same, but a line that is indented as much ends it too."""
        starts, level, _ = self._lines
        return min(self.closer(self.opener(offset)), level[bisect_right(starts, offset) - 1])

    def binders(self, start: int, end: int) -> Iterator[Binder]:
        """Those that follow one another from `start`."""
        code = self.code
        while found := _BINDER.match(code, start, end):
            if found[1]:
                start = found.end()
                yield Binder([(found[1], found.start(1))], found.start(1), start, start)
                continue
            inside, opener = found.end(), found.end() - 1
            closer = min(self.closer(opener), end)
            start = min(closer + 1, end)
            if typed := _TYPED_NAMES.match(code, inside, closer):
                yield Binder(parts_in(code, *typed.span(1)), opener, typed.end(), start)
            elif code[opener] == "[":
                yield Binder([], opener, inside, start)
            else:
                pattern = code[inside : min(closer, inside + 200)].partition(":")[0]
                yield Binder(parts_in(code, inside, inside + len(pattern)), opener, start, start)

    @cached_property
    def _lines(self) -> tuple[list[int], list[int], list[int]]:
        """For each line: its start, that of the next that is indented no more, and of the next with less."""
        breaks = list(_INDENT.finditer(self.code, self.start, self.end))
        starts = [self.start, *(found.start() for found in breaks)]
        indents = [0, *(len(found[1]) for found in breaks)]
        inner = [0, *(len(found[0]) for found in breaks)]  # past any `·`
        level, shallower = [self.end] * len(starts), [self.end] * len(starts)
        for ends, margin in ((level, 0), (shallower, 1)):
            waiting: list[int] = []
            for line, indent in enumerate(indents):
                while waiting and inner[waiting[-1]] >= indent + margin:
                    ends[waiting.pop()] = starts[line]
                waiting.append(line)
        return starts, level, shallower


def parts_in(code: str, start: int, end: int) -> list[tuple[str, int]]:
    """The words that have no dot, with their offsets."""
    return [
        (word[0], word.start())
        for word in _PART.finditer(code, start, end)
        if code[word.start() - 1] != "." and not code.startswith(".", word.end())
    ]
