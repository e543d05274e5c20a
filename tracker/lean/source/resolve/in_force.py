"""The section variables of a declaration, from its file alone."""

from functools import lru_cache

from tracker.lean.source.records import SourceDeclaration
from tracker.lean.source.resolve.contexts import Contexts
from tracker.lean.source.resolve.passages import Passage
from tracker.lean.source.scan.lexer import Lexed
from tracker.lean.source.scan.scopes import PastLimit
from tracker.lean.source.scan.signatures import signature
from tracker.model import Span


def possible_variables(lexed: Lexed, span: Span, *, theorem: bool) -> str:
    """As binders."""
    start, keyword, end = span
    try:
        variables = _contexts(lexed).at(keyword).variables
    except PastLimit:
        return ""
    if not variables:
        return ""
    if theorem:  # its proof brings in no variable, and is long to read
        end = signature(lexed.code, keyword, end).body
    declaration = SourceDeclaration(
        "", "theorem" if theorem else "def", 0, 0, 0, 0, 0, start=start, keyword=keyword, end=end
    )
    return " ".join(variables.binders(Passage.of(lexed, declaration), theorem=theorem))


@lru_cache(maxsize=256)
def _contexts(lexed: Lexed) -> Contexts:
    return Contexts(lexed, ())
