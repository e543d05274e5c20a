"""One passage of LaTeX: its comments, braces and arguments. All of it takes linear time."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import NamedTuple

Place = tuple[str, int]  # file and line

SKIPPED = "\0"  # fills what TeX skips, so that offsets and lines stay those of the file
_HIDING = re.compile(
    r"%.*"
    r"|\\(?:begin\s*\{(?P<raw>comment|[vV]erbatim\*?|lstlisting|minted)\}"
    r"|(?P<literal>(?:verb\*?|lstinline)(?P<bar>[^a-zA-Z\s*{[]).{0,200}?(?P=bar)|(?:url|href)\{[^{}\n]*\})"
    r"|(?:newif|let)\s*\\[a-zA-Z@]+(?:[\s=]*\\iffalse)?"
    r"|(?P<condition>if(?!f(?![a-zA-Z])|thenelse|strempty|blank|strequal|toggle)[a-zA-Z@]*|(?:else|fi)(?![a-zA-Z@]))"
    r"|[\\%])"
)
_COMMENT_AND_BREAK = re.compile(rf"{SKIPPED}+(?:\n[ \t]*)?")
_BLANK_LINES = re.compile(r"\n\n+")
_BRACE = re.compile(r"\\[\\{}]|[{}]")
_SPACE = re.compile(rf"[\s{SKIPPED}]*")
_SPACE_IN_PARAGRAPH = re.compile(rf"(?:[ \t]*{SKIPPED}+\n)*[ \t]*(?:\n(?:[ \t]*{SKIPPED}+\n)*[ \t]*)?")
_BLOCK_END = re.compile(r"\\end\s*\{")
_IN_OPTION = re.compile(r"\\(?:begin|end)\b|\n[ \t]*\n|\\.|[][{$]")
_MAX_OPTION_TOKENS = 300  # without a limit, each `[` that is never closed would cost a pass over the rest
_MAX_OPTION_DEPTH = 20
_UNCLOSED_ARGUMENT = re.compile(r"[^\\{\n]*")
_ESCAPES = str.maketrans(
    {
        **{character: f"\\{character}" for character in "%$&#_{}"},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    }
)
_ITEM = re.compile(rf"[^,\s{SKIPPED}][^,]*")


class Passage(NamedTuple):
    """LaTeX, and where it starts."""

    text: str
    file: str = ""
    line: int = 1
    joins: tuple[tuple[int, str, int], ...] = ()  # where it is pieced together: each piece's offset and place


class Source:
    """`text` lacks comments, and `code` also lacks verbatim material."""

    def __init__(self, passage: Passage) -> None:
        self.text, self.code = _hide(passage.text)
        self._passage = passage
        self._closed_too_late: list[int] = []

    def place(self, offset: int) -> Place:
        joins = self._passage.joins
        before = bisect_right(joins, offset, key=lambda join: join[0])
        start, file, line = joins[before - 1] if before else (0, self._passage.file, self._passage.line)
        return file, line + bisect_left(self._line_ends, offset) - bisect_left(self._line_ends, start)

    def unclosed_braces(self) -> list[int]:
        """Their offsets, as far as the arguments that were read show."""
        return sorted({*self._braces[1], *self._closed_too_late})

    def skip_space(self, offset: int) -> int:
        return end_of(_SPACE, self.code, offset)

    def group_end(self, offset: int) -> int:
        """Just past the group that opens at `offset`, or `offset` if no whole one does."""
        return self._braces[0].get(offset, offset)

    def argument(self, offset: int) -> tuple[int, int, int]:
        """Where the content of a short `{argument}` starts and ends, and where to read on.

        One that is not closed, or only by a stray brace beyond its environment, ends with its line.
        """
        start = self.skip_space(offset)
        if not self.code.startswith("{", start):
            return offset, offset, offset
        end = self.group_end(start)
        if end > self._block_ends[bisect_left(self._block_ends, start)]:
            self._closed_too_late.append(start)
        elif end > start:
            return start + 1, end - 1, end
        end = end_of(_UNCLOSED_ARGUMENT, self.code, start + 1)
        return start + 1, end, end

    def items(self, start: int, end: int) -> list[tuple[str, int]]:
        """The entries of a list with commas, and their offsets."""
        return [(one_line(item[0]), item.start()) for item in _ITEM.finditer(self.text, start, end)]

    def option(self, offset: int) -> tuple[str, int]:
        """The content of `[an option]`, whose maths and groups may hold brackets, and where to read on."""
        start = end_of(_SPACE_IN_PARAGRAPH, self.code, offset)
        if not self.code.startswith("[", start):
            return "", offset
        depth, position, in_maths = 0, start, False
        for _ in range(_MAX_OPTION_TOKENS):
            if not (found := _IN_OPTION.search(self.code, position)):
                break
            token, position = found[0], found.end()
            if token == "{":
                position = self.argument(found.start())[2]
            elif token in ("$", r"\(", r"\)"):
                in_maths = not in_maths
            elif token in ("[", "]") and not in_maths:
                depth += 1 if token == "[" else -1
                if depth == 0:
                    return one_line(self.text[start + 1 : found.start()]), position
                if depth > _MAX_OPTION_DEPTH:
                    break
            elif len(token) > 2 or token == "\n\n":
                break
        return "", offset

    @cached_property
    def _braces(self) -> tuple[dict[int, int], list[int]]:
        """The end of each group by its start, and the starts of those that never end."""
        ends: dict[int, int] = {}
        starts = []
        for found in _BRACE.finditer(self.code):
            if found[0] == "{":
                starts.append(found.start())
            elif found[0] == "}" and starts:
                ends[starts.pop()] = found.end()
        return ends, starts

    @cached_property
    def _line_ends(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self.text)]

    @cached_property
    def _block_ends(self) -> list[int]:
        return [*(found.start() for found in _BLOCK_END.finditer(self.code)), len(self.code)]


def end_of(pattern: re.Pattern[str], text: str, offset: int) -> int:
    found = pattern.match(text, offset)
    return found.end() if found else offset


def without_comments(text: str) -> str:
    return _COMMENT_AND_BREAK.sub("", text) if SKIPPED in text else text


def escaped(text: str) -> str:
    """LaTeX that shows exactly this text."""
    return text.translate(_ESCAPES)


def one_line(text: str) -> str:
    return " ".join(without_comments(text).split())


def prose(pieces: list[str]) -> str:
    """The text left between commands. A line that held only a command breaks no paragraph."""
    lines = [line.strip() for line in SKIPPED.join(pieces).split("\n")]
    kept = (line.replace(SKIPPED, "").strip() for line in lines if not line or line.strip(f"{SKIPPED} \t"))
    return _BLANK_LINES.sub("\n\n", "\n".join(kept)).strip()


def _hide(text: str) -> tuple[str, str]:
    skipped: list[tuple[int, int]] = []
    verbatim: list[tuple[int, int]] = []
    conditions: list[tuple[int, int] | None] = []  # for `\iffalse`, its offset and the spans before it
    position = 0
    while found := _HIDING.search(text, position):
        start, position = found.span()
        if found[0][0] == "%":
            skipped.append((start, position))
        elif found["literal"]:
            verbatim.append((start, position))
        elif found["raw"]:
            closer = rf"\end{{{found['raw']}}}"
            end = text.find(closer, position)
            position = len(text) if end < 0 else end + len(closer)
            (skipped if found["raw"] == "comment" else verbatim).append((start, position))
        elif found["condition"] in ("else", "fi"):
            if conditions and (false := conditions.pop()):
                skipped[false[1] :] = [(false[0], position)]
            if found["condition"] == "else":
                conditions.append(None)
        elif found["condition"]:
            conditions.append((start, len(skipped)) if found["condition"] == "iffalse" else None)
    text = _fill(text, skipped) if skipped else text
    return text, _fill(text, verbatim) if verbatim else text


def _fill(text: str, spans: list[tuple[int, int]]) -> str:
    pieces: list[str] = []
    position = 0
    for start, end in spans:
        pieces += text[position:start], "\n".join(SKIPPED * len(it) for it in text[start:end].split("\n"))
        position = end
    return "".join([*pieces, text[position:]])
