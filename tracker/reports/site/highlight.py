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
    address: str  # empty where only the title can be given
    title: str
    is_imported: bool = False  # it leads out of the project


@lru_cache(maxsize=4096)
def highlight(source: str, links: tuple[Link, ...] = (), language: str = "lean4") -> Markup:
    """Each line is an element, so that it can wrap with an indent. `links` are in order."""
    pieces, end, written = [], 0, 0
    waiting = list(reversed(links))
    tokens = _lexer(language).get_tokens_unprocessed(source[:MAX_CHARACTERS])
    for name, run in groupby(tokens, lambda token: _class_of(token[1])):
        end += sum(len(token[2]) for token in run)
        text = ""
        # A link may reach into the next run, as that of the notation `H[` does.
        while waiting and waiting[-1].start < end:
            link = waiting.pop()
            if name not in ("c", "s") and "\n" not in source[link.start : link.end]:
                text += escape(source[written : link.start], quote=False) + _anchor(link, source)
                written = link.end
        text += escape(source[written:end], quote=False)
        written = max(written, end)
        opening, closing = (f'<span class="{name}">', "</span>") if name else ("", "")
        pieces.append(opening + text.replace("\n", f"{closing}\n{opening}") + closing)
    if len(source) > MAX_CHARACTERS:
        pieces.append('\n<span class="c">… the rest is in the source file</span>')
    return Markup("<span>" + "".join(pieces).replace("\n", "\n</span><span>") + "</span>")


def _anchor(link: Link, source: str) -> str:
    address = f' href="{escape(link.address)}"' if link.address else ""
    style = ' class="imported"' if link.is_imported else ""
    return f'<a{style}{address} title="{escape(link.title)}">{escape(source[link.start : link.end])}</a>'


@cache
def _class_of(token: Any) -> str:
    return next((name for kind, name in _CLASSES if token in kind), "")
