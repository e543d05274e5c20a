"""What `problem` keeps for `verify`, and what provers answered. Unlike a cache, it cannot be redone.

problems/KEY/TEXT.lean      each text that was posed for a declaration; the names are digests
problems/KEY/meaning.json   what the declaration meant when it was last posed
problems/KEY/answers/*.json each answer of a prover, in the order in which they were asked for
problems/files/PATH         the digest of the text that was last written to a problem file
"""

import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import msgspec
from msgspec import Struct

from tracker.errors import InputError
from tracker.files import digest, read_text, write_text
from tracker.store.cache import Cache

_FOLDER, _MEANING, _ANSWERS = "problems", "meaning.json", "answers"


class PosedMeaning(Struct):
    lock: dict[str, Any]  # by key: the declaration, and the holes and axioms that it could see
    text: str  # of its module, up to it
    imports: str  # the digest of the project's modules that this text imported
    rested_on: list[str]


class KeptAnswer(Struct):
    """One run of a prover. No verdict is kept, since each must come from Lean."""

    name: str  # of its file
    command: str
    declaration: str  # a digest of the text that the declaration had
    meaning: str  # a digest of what it said; empty without a build
    given: str
    seconds: int  # that the prover was allowed
    text: str = ""
    fault: str = ""  # why there is no text
    is_mishap: bool = False  # the prover did not come to its end, so it may be asked again

    @classmethod
    def awaited(cls, command: str, declaration: str, meaning: str, given: str, seconds: int) -> "KeptAnswer":
        return cls(f"{time.time_ns()}-{uuid4().hex[:8]}.json", command, declaration, meaning, given, seconds)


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

    def keep_answer(self, key: str, answer: KeptAnswer) -> None:
        """Any thread may call it."""
        self._write(f"{digest(key)}/{_ANSWERS}/{answer.name}", msgspec.json.encode(answer).decode())

    def answers(self, key: str) -> list[KeptAnswer]:
        folder, directory, found = f"{digest(key)}/{_ANSWERS}", self._cache.directory, []
        for file in sorted((directory / _FOLDER / folder).glob("*.json")) if directory else ():
            with suppress(msgspec.DecodeError):
                found.append(msgspec.json.decode(self._read(f"{folder}/{file.name}"), type=KeptAnswer))
        return found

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
                f"{self._cache.directory}: cannot keep problems and answers ({error.strerror});"
                " choose another folder with --cache-dir"
            )
