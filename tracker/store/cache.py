"""The disposable SQLite cache. Whatever goes wrong with it costs time, never a wrong answer.

A value lives in a *slot* (a module's name, say) of some *kind*, under a *stamp* that digests all that
it was computed from. It is returned only for the same stamp.
"""

import os
import sqlite3
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol, TypeVar

import msgspec

from tracker.errors import InputError
from tracker.files import write_text
from tracker.git import is_tracked

T = TypeVar("T")

FILE_NAME = "cache-1.sqlite"
TABLE_PREFIX = "table:"  # of the kinds that hold a `Table`
_SCHEMA = """create table if not exists entry (
    kind text, slot text, stamp text, checksum integer, value blob, primary key (kind, slot))"""
_SLOTS_PER_QUERY = 500
_WAIT_SECONDS = 20
_TABLE_BYTES_HELD = 2**25  # beyond this they are written early, which their stamps make safe


class Buffer(Protocol):
    """Holds rows that it puts into the cache when it is flushed, as a `Table` does."""

    def flush(self) -> None: ...


class Cache:
    """Evidence stays in memory until `save`. With no directory, it stays there for good."""

    def __init__(self, directory: Path | None) -> None:
        self.directory = directory
        self.notice = ""  # for the user, when what was on disk could not be used
        self._unsaved: dict[tuple[str, str], tuple[str, bytes]] = {}
        self.tables: dict[str, Buffer] = {}
        # Where this is set, it gets the version of each kind when that is first read.
        self.versions_read: dict[str, str] | None = None
        self._table_bytes = 0
        self._connection: sqlite3.Connection | None = None
        self._process = 0  # that opened it
        # A commit could have supplied the cache, and with it any status that it likes.
        if directory and (directory / FILE_NAME).exists() and is_tracked(directory):
            self.directory = None
            self.notice = f"{directory}: ignored, because git tracks it; run `git rm -r --cached` on it"

    def get(self, kind: str, slot: str, stamp: str, of: type[T]) -> T | None:
        return self.get_many(kind, {slot: stamp}, of).get(slot)

    def get_many(self, kind: str, stamps: Mapping[str, str], of: type[T]) -> dict[str, T]:
        """The values of those slots whose stamps match."""
        self._note_read(kind)
        slots = list(stamps)
        stored: dict[str, tuple[str, bytes]] = {}
        for start in range(0, len(slots), _SLOTS_PER_QUERY):
            some = slots[start : start + _SLOTS_PER_QUERY]
            marks = ",".join("?" * len(some))
            query = f"select slot, stamp, checksum, value from entry where kind = ? and slot in ({marks})"
            for slot, stamp, checksum, value in self._select(query, kind, *some):
                if isinstance(value, bytes) and zlib.crc32(value) == checksum:
                    stored[slot] = stamp, value
        values: dict[str, T] = {}
        for slot, wanted in stamps.items():
            stamp, value = self._unsaved.get((kind, slot)) or stored.get(slot) or (None, b"")
            if stamp == wanted:
                with suppress(msgspec.DecodeError):
                    values[slot] = msgspec.msgpack.decode(value, type=of)
        return values

    def stamps(self, kind: str) -> dict[str, str]:
        """The stamp of every filled slot."""
        self._note_read(kind)
        stored = dict(self._select("select slot, stamp from entry where kind = ?", kind))
        return stored | {slot: stamp for (of, slot), (stamp, _) in self._unsaved.items() if of == kind}

    def has_versions(self, versions: Mapping[str, str]) -> bool:
        """Whether no other command has saved any of those kinds since."""
        return all(self.version(kind) == version for kind, version in versions.items())

    def version(self, kind: str) -> str:
        """Changes whenever any command saves a value of that kind, since a replaced row gets a new rowid."""
        return str(self._select("select count(*), max(rowid) from entry where kind = ? group by kind", kind))

    def put(self, kind: str, slot: str, stamp: str, value: object) -> None:
        self.put_encoded(kind, slot, stamp, msgspec.msgpack.encode(value))

    def put_encoded(self, kind: str, slot: str, stamp: str, value: bytes) -> None:
        """For a value that is already MessagePack."""
        self._unsaved[kind, slot] = stamp, value
        self._table_bytes += len(value) * kind.startswith(TABLE_PREFIX)
        if self._table_bytes > _TABLE_BYTES_HELD and self.directory:
            self._table_bytes = 0
            with suppress(OSError, sqlite3.Error):  # then they stay in memory, and `save` tries again
                self._write(self.directory, [key for key in self._unsaved if key[0].startswith(TABLE_PREFIX)])

    def forget(self, kind: str, slot: str) -> None:
        self.put(kind, slot, "forgotten", None)

    def save(self, *, required: bool = False) -> None:
        """Writes all or nothing. A failure is an error only where the results are `required` later."""
        for table in self.tables.values():
            table.flush()
        if not self._unsaved:
            return
        if self.directory is None:
            if required and self.notice:
                raise InputError(self.notice)
            return
        # What this command saves is no news to it, unless another has saved that kind meanwhile.
        versions = self.versions_read or {}
        own = [
            kind
            for kind in {kind for kind, _ in self._unsaved} & versions.keys()
            if versions[kind] == self.version(kind)
        ]
        try:
            try:
                self._write(self.directory, list(self._unsaved))
            except sqlite3.DatabaseError as error:
                if not self._discard_if_corrupt(error):
                    raise
                self._write(self.directory, list(self._unsaved))
        except (OSError, sqlite3.Error) as error:
            if required:
                remedy = "free some space, or choose another folder with --cache-dir"
                raise InputError(f"{self.directory}: cannot write the cache ({error}); {remedy}") from None
        versions.update((kind, self.version(kind)) for kind in own)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def prepare_directory(self) -> Path:
        """Creates the folder, which ignores itself in git."""
        if self.directory is None:
            raise InputError(self.notice or "this command needs a cache folder; pass --cache-dir")
        if not self.directory.is_dir() or not any(self.directory.iterdir()):
            write_text(self.directory / ".gitignore", "*\n")
        return self.directory

    def _note_read(self, kind: str) -> None:
        """Tables are left out, since their rows are only worked out from files."""
        versions = self.versions_read
        if versions is not None and kind not in versions and not kind.startswith(TABLE_PREFIX):
            versions[kind] = self.version(kind)

    def _write(self, directory: Path, keys: list[tuple[str, str]]) -> None:
        self.prepare_directory()
        rows = (
            (*key, stamp, zlib.crc32(value), value) for key in keys for stamp, value in [self._unsaved[key]]
        )
        with self._connect(directory) as connection:
            connection.execute(_SCHEMA)
            connection.executemany("replace into entry values (?, ?, ?, ?, ?)", rows)
        for key in keys:
            del self._unsaved[key]

    def _connect(self, directory: Path) -> sqlite3.Connection:
        if self._connection and self._process != os.getpid():  # SQLite must not be used across a fork
            self._inherited, self._connection = self._connection, None  # nor closed there
        if self._connection is None:
            self._process = os.getpid()
            path = directory / FILE_NAME
            if path.is_symlink():
                raise OSError(f"{FILE_NAME} is a symbolic link")
            self._connection = sqlite3.connect(path, timeout=_WAIT_SECONDS)
        return self._connection

    def _select(self, query: str, *arguments: str) -> list[Any]:
        if self.directory is None or not (self._connection or (self.directory / FILE_NAME).exists()):
            return []
        try:
            return self._connect(self.directory).execute(query, arguments).fetchall()
        except sqlite3.DatabaseError as error:
            self._discard_if_corrupt(error)
        except (OSError, UnicodeError):
            pass
        return []

    def _discard_if_corrupt(self, error: sqlite3.DatabaseError) -> bool:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        foreign = code == sqlite3.SQLITE_ERROR and "no such table" not in str(error)
        if self.directory is None or not (foreign or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)):
            return False
        self.close()
        path = self.directory / FILE_NAME
        self.notice = f"{path}: the cache was corrupt and starts afresh; run `obligations build` again"
        with suppress(OSError):
            path.unlink()
        return True
