"""The texts of declarations that come from stored rows, for which no source has been read yet."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tracker.analysis.status.wording import with_words
from tracker.lean.elaborated.signatures import Signatures
from tracker.model import Declaration
from tracker.store.cache import Cache

if TYPE_CHECKING:
    from tracker.lean.source.scan.lexer import Lexed


class StoredTexts:
    """It keeps the last file, so ask for the declarations of one file in a row."""

    def __init__(self, cache: Cache, read_file_of: Callable[[Declaration], str]) -> None:
        self._signatures, self._read_file_of = Signatures(cache), read_file_of
        self._last: tuple[str, Lexed] | None = None

    def filled_in(self, declaration: Declaration) -> Declaration:
        return with_words(declaration, self.lexed(declaration), self._signatures)

    def lexed(self, declaration: Declaration) -> "Lexed | None":
        """Its file, if the scanner found it there."""
        from tracker.lean.source.scan.lexer import Lexed

        if declaration.span is None:
            return None
        if not self._last or self._last[0] != declaration.file:
            self._last = declaration.file, Lexed(self._read_file_of(declaration))
        return self._last[1]
