"""What `problem` keeps for `verify`. It cannot be worked out again, so it is not in the cache.

problems/KEY/TEXT.lean      each text that was posed for a declaration; the names are digests
problems/KEY/meaning.json   what the declaration meant when it was last posed
problems/files/PATH         the digest of the text that was last written to a problem file
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from tracker.errors import InputError
from tracker.files import digest, read_text, write_text
from tracker.store.cache import Cache

_FOLDER, _MEANING = "problems", "meaning.json"


class PosedMeaning(Struct):
    lock: dict[str, Any]  # by key: the declaration, and the holes and axioms that it could see
    text: str  # of its module, up to it
    imports: str  # the digest of the project's modules that this text imported
    rested_on: list[str]


class KeptProblems:
    """They lie beside the cache, and like it they are ignored where a commit could have supplied them."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def keep(self, key: str, text: str, meaning: PosedMeaning) -> None:
        self._write(f"{digest(key)}/{digest(text)}.lean", text)
        self._write(f"{digest(key)}/{_MEANING}", msgspec.json.encode(meaning).decode())

    def texts(self, key: str) -> list[str]:
        directory = self._cache.directory
        files = sorted((directory / _FOLDER / digest(key)).glob("*.lean")) if directory else []
        texts = ((file.stem, self._read(f"{digest(key)}/{file.name}")) for file in files)
        return [text for name, text in texts if digest(text) == name]

    def meaning(self, key: str) -> PosedMeaning | None:
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(self._read(f"{digest(key)}/{_MEANING}"), type=PosedMeaning)
        return self._cache.get("problem", key, "1", PosedMeaning)  # where earlier versions kept it

    def note_written(self, path: Path, text: str) -> None:
        self._write(f"files/{digest(str(path))}", digest(text))

    def was_written(self, path: Path, text: str) -> bool:
        """Whether that is the text which `problem` last wrote to that file."""
        return self._read(f"files/{digest(str(path))}") == digest(text)

    def _read(self, name: str) -> str:
        with suppress(InputError):
            return read_text(self._cache.directory / _FOLDER / name, name) if self._cache.directory else ""
        return ""

    def _write(self, name: str, text: str) -> None:
        if self._cache.directory is None:
            return
        try:
            write_text(self._cache.prepare_directory() / _FOLDER / name, text)
        except OSError as error:
            self._cache.notice = (
                f"{self._cache.directory}: cannot keep the problem for `verify` ({error.strerror});"
                " choose another folder with --cache-dir"
            )
