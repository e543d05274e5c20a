"""The comments about a declaration's holes, which often say who is at work on one, or how to go about it."""

import re
from collections.abc import Iterable
from textwrap import dedent

from tracker.lean.source.scan.lexer import DOCSTRING, MODULE_DOC, Lexed
from tracker.model import Span

# In `Lexed.quoted` a comment is form feeds and a space, however many lines it has.
_COMMENT = re.compile(f"(?<![{DOCSTRING}{MODULE_DOC}\f])\f+ ")
_SCOPING = re.compile(r"(?:set_option|open|variable|omit|include|attribute)\b.*\bin\s*")


def hole_comments(lexed: Lexed, span: Span, holes: Iterable[int]) -> tuple[str, ...]:
    """Those right above the declaration, and those on or right above the lines of its `holes`.

    Comments on neighbouring lines count as one. None has its `--` or `/- -/`.
    """
    code, (start, keyword, end) = lexed.quoted, span
    regions = [(_above(code, start), keyword)]
    position, line = start, lexed.text.count("\n", 0, start) + 1
    for hole in sorted(holes):
        while line < hole and (position := lexed.text.find("\n", position, end) + 1):
            line += 1
        if line == hole:
            line_end = code.find("\n", position)
            regions.append((_above(code, position), len(code) if line_end < 0 else line_end))
        if not position and line < hole:
            break
    comments: list[str] = []
    last = None
    for first, stop in sorted(
        {found.span() for region in regions for found in _COMMENT.finditer(code, *region)}
    ):
        words = _words(lexed.text[first:stop])
        if last is not None and not code[last:first].strip():
            comments[-1] += f"\n{words}"
        else:
            comments.append(words)
        last = stop
    return tuple(filter(None, map(str.strip, comments)))


def _above(code: str, position: int) -> int:
    """The start of the comments above that line. One that is indented further ends the code before it."""
    start = code.rfind("\n", 0, position) + 1
    depth = _indentation(code, start)
    while start:
        previous = code.rfind("\n", 0, start - 1) + 1
        line = code[previous:start]
        is_comment = "\f" in line and not line.strip() and _indentation(code, previous) <= depth
        if not (is_comment or _SCOPING.fullmatch(line)):
            break
        start = previous
    return start


def _indentation(code: str, start: int) -> int:
    end = start
    while code.startswith(" ", end):
        end += 1
    return end - start


def _words(comment: str) -> str:
    if comment.startswith("--"):
        return comment.lstrip("-").strip()
    first, _, rest = comment.removeprefix("/-").removesuffix("-/").partition("\n")
    return f"{first.strip()}\n{dedent(rest)}".strip()
