"""A declaration's own words, for showing."""

from tracker.lean.source.records import DeclarationText
from tracker.lean.source.scan.commands import ATTRIBUTES
from tracker.lean.source.scan.lexer import DOCSTRING, Lexed
from tracker.lean.source.scan.signatures import signature
from tracker.model import Span


def declaration_text(lexed: Lexed, span: Span, kind: str) -> DeclarationText:
    text, code = lexed.text, lexed.code
    start, keyword, end = span
    doc = lexed.docstring(start) if code[start] == DOCSTRING else ""
    attributes = ", ".join(
        text[found.start() + 2 : found.end() - 1].strip()
        for found in ATTRIBUTES.finditer(code, start, keyword)
    )
    body = signature(code, keyword, end, inductive=kind == "inductive").body
    if code.startswith("alias", keyword):
        body = end
    statement = text[keyword : keyword + len(code[keyword:body].rstrip().rstrip(DOCSTRING).rstrip())]
    return DeclarationText(doc, attributes, statement, text[start:end])
