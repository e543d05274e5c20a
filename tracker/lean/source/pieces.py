"""A module's text cut into its commands, so that two versions can be compared a command at a time."""

import re
from dataclasses import dataclass
from itertools import pairwise

from tracker.lean.source.excerpts import end_of_header
from tracker.lean.source.records import SourceDeclaration
from tracker.lean.source.scan.commands import commands
from tracker.lean.source.scan.declarations import scan
from tracker.lean.source.scan.lexer import Lexed, blank
from tracker.lean.source.scan.texts import declaration_text

_WRAPPER = re.compile(r"\sin\Z")  # as in `open Nat in`, which belongs to the command after it


@dataclass(frozen=True)
class Piece:
    """One command with the comments around it. Its five texts, in this order, give it back exactly."""

    lead: str  # the blank lines and comments above it
    wrappers: tuple[str, ...]
    modifiers: str  # the docstring, attributes and words such as `private`
    body: str  # from the keyword to the last token
    trail: str  # the rest of its last line
    keyword: str
    declaration: SourceDeclaration | None
    statement: str  # of a declaration, the body without its proof or value

    @property
    def before_body(self) -> str:
        return self.lead + "".join(self.wrappers) + self.modifiers

    @property
    def text(self) -> str:
        return self.before_body + self.body + self.trail

    @property
    def identity(self) -> str:
        """What stays the same when its proof, its comments or its layout change."""
        if self.declaration and not self.declaration.anonymous:
            return self.declaration.name
        return code_of(self.statement or self.body)


@dataclass(frozen=True)
class Pieces:
    header: str  # up to the end of the last import's line
    pieces: list[Piece]
    tail: str  # the comments after the last command


def code_of(text: str) -> str:
    """Without comments and layout."""
    return " ".join(blank(text).split())


def cut_into_pieces(text: str) -> Pieces:
    lexed = Lexed(text)
    declarations = {declaration.keyword: declaration for declaration in scan(text).declarations}
    imports_end = end_of_header(text)
    # The imports are blanked, so that none of them is taken for a command.
    code = " " * (imports_end - 1) + "\n"[:imports_end] + lexed.code[imports_end:]
    found = [command for command in commands(code) if command.end > command.start]
    starts = [*(command.start for command in found), len(text)]
    position = header_end = _end_of_line(code, imports_end, starts[0]) if imports_end else 0
    pieces = []
    wrapper_starts: list[int] = []
    for command, following in zip(found, starts[1:], strict=True):
        if _WRAPPER.search(code, command.at, command.end) and following < len(text):
            wrapper_starts.append(command.start)
            continue
        borders = [*wrapper_starts, command.start]
        end = _end_of_line(code, command.end, following)
        declaration = declarations.get(command.at)
        pieces.append(
            Piece(
                lead=text[position : borders[0]],
                wrappers=tuple(text[start:stop] for start, stop in pairwise(borders)),
                modifiers=text[command.start : command.at],
                body=text[command.at : command.end],
                trail=text[command.end : end],
                keyword=command.keyword,
                declaration=declaration,
                statement=_statement(lexed, declaration) if declaration else "",
            )
        )
        position, wrapper_starts = end, []
    return Pieces(text[:header_end], pieces, text[position:])


def _statement(lexed: Lexed, declaration: SourceDeclaration) -> str:
    return declaration_text(lexed, declaration.span, declaration.kind).statement


def _end_of_line(code: str, offset: int, limit: int) -> int:
    """Past the first line end that is in no comment. `code` has none inside comments."""
    found = code.find("\n", offset, limit)
    return limit if found < 0 else found + 1
