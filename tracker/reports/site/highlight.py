"""Source code as HTML."""

from functools import cache, lru_cache
from html import escape
from itertools import groupby
from typing import Any, NamedTuple

from markupsafe import Markup
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Generic, Keyword, Name, Number, String

MAX_CHARACTERS = 12_000

_lexer = cache(get_lexer_by_name)
_CLASSES = [
    (Generic.Error, "hole"),
    (Comment, "c"),
    (String.Doc, "c"),
    (Keyword.Type, "n"),
    (Keyword, "k"),
    (String, "s"),
    (Number, "n"),
    (Name.Builtin, "o"),
]


class Link(NamedTuple):
    start: int  # offsets into the source, on one line
    end: int
    address: str
    title: str


@lru_cache(maxsize=4096)
def highlight(source: str, links: tuple[Link, ...] = (), language: str = "lean4") -> Markup:
    """Each line is an element, so that it can wrap with an indent. `links` are in order."""
    pieces, end = [], 0
    tokens = _lexer(language).get_tokens_unprocessed(source[:MAX_CHARACTERS])
    for name, run in groupby(tokens, lambda token: _class_of(token[1])):
        start, end = end, end + sum(len(token[2]) for token in run)
        text = ""
        for link in () if name in ("c", "s") else links:
            if start <= link.start and link.end <= end:
                opening = f'<a href="{escape(link.address)}" title="{escape(link.title)}">'
                text += escape(source[start : link.start], quote=False)
                text += f"{opening}{escape(source[link.start : link.end])}</a>"
                start = link.end
        text += escape(source[start:end], quote=False)
        opening, closing = (f'<span class="{name}">', "</span>") if name else ("", "")
        pieces.append(opening + text.replace("\n", f"{closing}\n{opening}") + closing)
    if len(source) > MAX_CHARACTERS:
        pieces.append('\n<span class="c">… the rest is in the source file</span>')
    return Markup("<span>" + "".join(pieces).replace("\n", "\n</span><span>") + "</span>")


@cache
def _class_of(token: Any) -> str:
    return next((name for kind, name in _CLASSES if token in kind), "")
