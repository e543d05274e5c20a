"""A declaration's own words, for showing."""

from tracker.lean.source.records import DeclarationText, SourceDeclaration
from tracker.lean.source.scan.commands import ATTRIBUTES
from tracker.lean.source.scan.lexer import DOCSTRING, Lexed
from tracker.lean.source.scan.signatures import signature


def declaration_text(lexed: Lexed, declaration: SourceDeclaration) -> DeclarationText:
    text, code = lexed.text, lexed.code
    start, keyword, end = declaration.start, declaration.keyword, declaration.end
    doc = lexed.docstring(start) if code[start] == DOCSTRING else ""
    attributes = ", ".join(
        text[found.start() + 2 : found.end() - 1].strip()
        for found in ATTRIBUTES.finditer(code, start, keyword)
    )
    body = signature(code, keyword, end, inductive=declaration.kind == "inductive").body
    if code.startswith("alias", keyword):
        body = end
    statement = text[keyword : keyword + len(code[keyword:body].rstrip().rstrip(DOCSTRING).rstrip())]
    return DeclarationText(doc, attributes, statement, text[start:end])
