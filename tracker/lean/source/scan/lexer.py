"""Tells code from comments, literals and quotations, so that regular expressions can read the code.

Every rendering has the length of the text, so an offset means the same in all of them.
"""

import re
from collections.abc import Iterator

from tracker.lean.names import REST

LITERAL = "\0"  # fills strings, characters, «names» and quotations
DOCSTRING = "\1"  # stands at the start of `/-- -/`
MODULE_DOC = "\2"  # stands at the start of `/-! -/`
_COMMENT = "\f"  # white space that a search for words passes quickly

_OPENERS = rf"""--[^\n]*|/-|"|«[^«»\n]*+»|'(?<!{REST}')(?:[^\\'\n]|\\(?:x\w\w|u\w{{4}}|.))'"""
_OPENER = re.compile(_OPENERS + r"|#docs?(?<![^\n]#doc)(?<![^\n]#docs) *\(")
_OPENER_OR_BRACE = re.compile(_OPENERS + r"|\{|\}")
_VERSO = re.compile(
    r'^#docs?\s*\([^()]*\)\s*(?:[^\s"]+\s*)?"(?P<title>(?:[^"\\]|\\.)*)"\s*(?:=>|:=\s*(?P<colons>:{3,}))',
    re.MULTILINE,
)
_FENCE = re.compile(r"^ *(`{3,}+)([^`\n]*)\n(.*?)(?:^ *\1`* *$|\Z)", re.MULTILINE | re.DOTALL)
# Verso elaborates a block of Lean, and keeps what it declares unless told not to.
_KEPT_CODE = re.compile(r" *lean(?!\S)(?!.*(?:\+error|-keep|error := true|keep := false))")
_COMMENT_MARK = re.compile("/-|-/")
_STRING = re.compile(r'[^"\\]*+(?:\\.[^"\\]*+)*', re.DOTALL)
_STRING_PIECE = re.compile(r'[^"\\{]*+(?:\\.[^"\\{]*+)*', re.DOTALL)
_RAW_PREFIX = re.compile(rf"(?<!{REST})r(#*)\Z")
_INTERPOLATOR = re.compile(
    r"(?:\b(?:[smf]|println)!|\bthrowError|\bdbg_trace|\btrace\[[\w.]*\]|\bthrowErrorAt [\w.\[\]]+)\s*\Z"
)
_LOOK_BACK = 48
_QUOTATION = re.compile(rf"`\(|q(?<!{REST}q)\(")
_PARENTHESIS = re.compile(r"[()]")
_NOT_NEWLINE = re.compile(r"[^\n]")


def comment_end(text: str, start: int) -> int:
    """Past the block comment that opens at `start`; past the text's end if it never closes."""
    depth = 1
    for mark in _COMMENT_MARK.finditer(text, start + 3):
        depth += 1 if mark[0] == "/-" else -1
        if not depth:
            return mark.end()
    return len(text) + 1


def _spans(text: str) -> Iterator[tuple[str, int, int]]:
    """Comments (`-`), and the insides of literals (`"`) and escaped names (`«`), in order.

    One that never closes ends past the end of the text.
    """
    position = 0
    braces: list[bool] = []  # for each open brace, whether it interrupts a string
    while found := (_OPENER_OR_BRACE if braces else _OPENER).search(text, position):
        start, position = found.span()
        first = text[start]
        if first == "-":
            yield "-", start, position
        elif first == "/":
            position = comment_end(text, start)
            yield "-", start, position
        elif first in "«'":
            yield first.replace("'", '"'), start + 1, position - 1
        elif first == "#":
            if document := _VERSO.match(text, start):
                position = _verso_end(text, document)[1]
                yield from _verso_spans(text, start, position)
        elif first == "{":
            braces.append(False)
        elif first == '"' or braces.pop():
            end, position = _string_end(text, start)
            if text.startswith("{", end):
                braces.append(True)
            yield '"', start + 1, end


def verso_documents(text: str) -> list[tuple[str, int, int]]:
    """The title of each Verso document in a module, and the two ends of its text."""
    comments = (start for kind, start, _ in _spans(text) if kind == "-") if "#doc" in text else ()
    documents = filter(None, (_VERSO.match(text, start) for start in comments))
    return [(it["title"], it.end(), _verso_end(text, it)[0]) for it in documents]


def _verso_end(text: str, document: re.Match[str]) -> tuple[int, int]:
    """Of its text, and of the command. `#doc` takes the rest of the file, and `#docs` is between colons."""
    closer = document["colons"] and re.compile(f"^{document['colons']}", re.MULTILINE).search(
        text, document.end()
    )
    return closer.span() if closer else (len(text), len(text))


def _verso_spans(text: str, start: int, end: int) -> Iterator[tuple[str, int, int]]:
    """A document's prose counts as a comment, and its blocks of Lean as code."""
    for fence in _FENCE.finditer(text, start, end):
        if _KEPT_CODE.match(fence[2]):
            yield "-", start, fence.start(3) - 1
            offset, start = fence.span(3)
            for kind, first, last in _spans(fence[3]):
                yield kind, offset + first, min(offset + last, start)
    if start < end:
        yield "-", start, end


def _string_end(text: str, start: int) -> tuple[int, int]:
    """Where the characters stop and where code resumes, after a `"` or an interpolation's `}`."""
    before = max(0, start - _LOOK_BACK)
    if text[start] == '"' and text[start - 1] in "r#" and (raw := _RAW_PREFIX.search(text, before, start)):
        end = text.find('"' + raw[1], start + 1)
        return (end, end + len(raw[0])) if end >= 0 else (len(text) + 1, len(text))
    found = _STRING_PIECE.match(text, start + 1)
    assert found
    if text.startswith("{", found.end()) and text[start] == '"':
        found = found if _INTERPOLATOR.search(text, before, start) else _STRING.match(text, found.end())
        assert found
    end = found.end()
    return (end, end + 1) if text.startswith(('"', "{"), end) else (len(text) + 1, len(text))


def blank(text: str) -> str:
    """The text with comments and the contents of strings turned to spaces, line for line."""
    pieces: list[str] = []
    position = 0
    for kind, start, end in _spans(text):
        if kind != "«":
            pieces += text[position:start], _NOT_NEWLINE.sub(" ", text[start:end])
            position = end
    return "".join([*pieces, text[position:]])


class Lexed:
    """`quoted` has no comment and no literal; `code` has no syntax quotation either."""

    __slots__ = ("code", "quoted", "text", "unclosed")

    def __init__(self, text: str) -> None:
        self.text = text
        self.unclosed = -1  # the offset of a comment or string that never ends
        pieces: list[str] = []
        position = 0
        for kind, start, end in _spans(text):
            if end > len(text):
                self.unclosed, end = start, len(text)
            if kind != "-":
                filler = LITERAL * (end - start)
            else:
                opener = text[start : start + 3]
                mark = DOCSTRING if opener == "/--" else MODULE_DOC if opener == "/-!" else _COMMENT
                filler = mark + _COMMENT * (end - start - 2) + " "
            pieces += text[position:start], filler
            position = end
        self.quoted = "".join([*pieces, text[position:]])
        self.code = _without_quotations(self.quoted)

    def docstring(self, start: int) -> str:
        return self.text[start + 3 : comment_end(self.text, start) - 2].strip()


def _without_quotations(code: str) -> str:
    if "`(" not in code and "q(" not in code:
        return code
    pieces: list[str] = []
    position = 0
    while opener := _QUOTATION.search(code, position):
        depth = 1
        for mark in _PARENTHESIS.finditer(code, opener.end()):
            depth += 1 if mark[0] == "(" else -1
            if not depth:
                break
        else:
            break
        pieces += code[position : opener.end()], LITERAL * (mark.start() - opener.end())
        position = mark.start()
    return "".join([*pieces, code[position:]])
