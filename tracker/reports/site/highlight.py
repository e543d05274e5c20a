"""Lean source as HTML."""

from functools import cache, lru_cache
from html import escape
from itertools import groupby
from typing import Any

from markupsafe import Markup
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Generic, Keyword, Name, Number, String

MAX_CHARACTERS = 12_000

_LEXER = get_lexer_by_name("lean4")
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


@lru_cache(maxsize=4096)
def highlight(source: str) -> Markup:
    """Each line is an element, so that it can wrap with an indent."""
    pieces = []
    tokens = _LEXER.get_tokens_unprocessed(source[:MAX_CHARACTERS])
    for name, run in groupby(tokens, lambda token: _class_of(token[1])):
        text = escape("".join(token[2] for token in run), quote=False)
        opening, closing = (f'<span class="{name}">', "</span>") if name else ("", "")
        pieces.append(opening + text.replace("\n", f"{closing}\n{opening}") + closing)
    if len(source) > MAX_CHARACTERS:
        pieces.append('\n<span class="c">… the rest is in the source file</span>')
    return Markup("<span>" + "".join(pieces).replace("\n", "\n</span><span>") + "</span>")


@cache
def _class_of(token: Any) -> str:
    return next((name for kind, name in _CLASSES if token in kind), "")
