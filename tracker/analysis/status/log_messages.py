"""Which declaration each of a log's messages is about."""

from bisect import bisect_right
from collections.abc import Iterable

from tracker.lean.lake.log import Message
from tracker.lean.source.records import SourceDeclaration

MessagesByPosition = dict[int | None, list[Message]]  # None is for errors outside all declarations


def by_declaration(messages: Iterable[Message], declarations: list[SourceDeclaration]) -> MessagesByPosition:
    starts = [(it.start_line, it.start_column) for it in declarations]

    def around(line: int, column: int) -> int | None:
        position = bisect_right(starts, (line, column)) - 1
        return position if position >= 0 and line <= declarations[position].end_line else None

    found: MessagesByPosition = {}
    for message in messages:
        position = around(message.line, message.column)
        declaration = None if position is None else declarations[position]
        if _is_printed_text(message, declaration):
            continue
        if message.error or (declaration and not _blames_a_sibling(declaration, declarations)):
            found.setdefault(position, []).append(message)
    return found


def _is_printed_text(message: Message, declaration: SourceDeclaration | None) -> bool:
    """Lean reports command by command, so a "message" that goes back is the output of an `#eval`."""
    if message.error or declaration is None or declaration.mutual:
        return False
    return message.after_info > declaration.end_line


def _blames_a_sibling(declaration: SourceDeclaration, declarations: list[SourceDeclaration]) -> bool:
    """In a `mutual` block the sorry warning goes to the first member, whichever has the hole."""
    if declaration.holes or not declaration.mutual:
        return False
    return any(other.holes for other in declarations if other.mutual == declaration.mutual)
