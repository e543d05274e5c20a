"""Lean source as HTML."""

from functools import cache, lru_cache
from itertools import groupby
from typing import Any

from markupsafe import Markup, escape
from pygments.lexers.lean import Lean4Lexer
from pygments.token import Comment, Generic, Keyword, Name, Number, String

MAX_CHARACTERS = 12_000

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
    pieces = []
    tokens = Lean4Lexer().get_tokens_unprocessed(source[:MAX_CHARACTERS])
    for name, run in groupby(tokens, lambda token: _class_of(token[1])):
        text = escape("".join(token[2] for token in run))
        pieces.append(f'<span class="{name}">{text}</span>' if name else text)
    if len(source) > MAX_CHARACTERS:
        pieces.append('\n<span class="c">… the rest is in the source file</span>')
    return Markup("".join(pieces))


@cache
def _class_of(token: Any) -> str:
    return next((name for kind, name in _CLASSES if token in kind), "")
