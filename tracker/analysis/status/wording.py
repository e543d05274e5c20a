"""The words that show a declaration: Lean's own where it is built, else those of its source."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.lean.elaborated.signatures import Signatures
from tracker.model import Declaration

if TYPE_CHECKING:
    from tracker.lean.source.scan.lexer import Lexed


def with_words(declaration: Declaration, lexed: "Lexed | None", signatures: Signatures) -> Declaration:
    """`lexed` is its file, if the scanner found it there."""
    from tracker.lean.source.scan.comments import hole_comments
    from tracker.lean.source.scan.texts import declaration_text

    filled = replace(
        declaration, signature=signatures.signature(declaration), goals=signatures.goals(declaration)
    )
    if lexed and declaration.span:
        texts = declaration_text(lexed, declaration.span, declaration.kind)
        filled.doc, filled.statement = texts.doc, texts.statement
        if declaration.holes:
            filled.comments = hole_comments(lexed, declaration.span, declaration.holes)
        if not filled.signature and "variable" in lexed.code:
            from tracker.lean.source.resolve.in_force import possible_variables

            filled.variables = possible_variables(
                lexed, declaration.span, theorem=declaration.kind == "theorem"
            )
    return filled
