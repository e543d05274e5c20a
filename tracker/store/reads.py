"""All that a computation read, so that its result can be kept until some of that changes."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from tracker.errors import InputError
from tracker.files import digest
from tracker.store.cache import Cache
from tracker.store.disk import DISK, Disk
from tracker.store.file_index import FileEntry, FileIndex, outdated, signature

_UNREADABLE = "unreadable"


class Reads(Struct):
    """By absolute path, but for `versions`."""

    contents: dict[str, tuple[int, str]] = {}  # signature and digest
    listings: dict[str, str] = {}
    kinds: dict[str, str] = {}
    real_paths: dict[str, str] = {}
    sizes: dict[str, int] = {}
    versions: dict[str, str] = {}  # of each kind of cache entry

    def are_current(self, cache: Cache) -> bool:
        index = FileIndex(cache)
        return (
            cache.has_versions(self.versions)
            and all(DISK.kind(path) == kind for path, kind in self.kinds.items())
            and all(DISK.real_path(path) == real for path, real in self.real_paths.items())
            and all(DISK.size(path) == size for path, size in self.sizes.items())
            and all(_listing(index, path) == listing for path, listing in self.listings.items())
            and all(_digest(index, path) == self.contents[path][1] for path in outdated(self.contents))
        )


class RecordingDisk(Disk):
    """It keeps the first answer about each path, so an edit in between makes a result stale, never wrong."""

    def __init__(self, cache: Cache) -> None:
        self.reads = Reads()
        self._index = FileIndex(cache)

    def read_bytes(self, path: Path | str, shown_as: str) -> bytes:
        before = signature(name := str(path))
        with self._noting_failure(name):
            content = super().read_bytes(path, shown_as)
        self.reads.contents.setdefault(name, (before, digest(content)))
        return content

    def indexed(self, index: FileIndex, path: str, shown_as: str = "") -> FileEntry:
        with self._noting_failure(path):
            entry = super().indexed(index, path, shown_as)
        self.reads.contents.setdefault(path, (entry.signature, entry.digest))
        return entry

    def entries(self, folder: Path | str) -> list[os.DirEntry[str]]:
        if (name := str(folder)) not in self.reads.listings:
            self.reads.listings[name] = _listing(self._index, name)
        return super().entries(folder)

    def kind(self, path: Path | str) -> str:
        return self.reads.kinds.setdefault(str(path), super().kind(path))

    def real_path(self, path: Path | str) -> str:
        if (name := str(path)) not in self.reads.real_paths:
            self.reads.real_paths[name] = super().real_path(path)
        return self.reads.real_paths[name]

    def size(self, path: Path | str) -> int:
        return self.reads.sizes.setdefault(str(path), super().size(path))

    @contextmanager
    def _noting_failure(self, path: str) -> Iterator[None]:
        try:
            yield
        except InputError:
            self.reads.contents.setdefault(path, (0, _UNREADABLE))
            raise


def _digest(index: FileIndex, path: str) -> str:
    try:
        return index.look_up(path, path).digest
    except InputError:
        return _UNREADABLE


def _listing(index: FileIndex, path: str) -> str:
    try:
        return index.listing(path)
    except (OSError, ValueError):
        return _UNREADABLE


@contextmanager
def recording(cache: Cache) -> Iterator[RecordingDisk]:
    """Also records the kinds of cache entry that are read. Saves the cache before and after."""
    cache.save()
    disk = RecordingDisk(cache)
    cache.versions_read = disk.reads.versions
    try:
        yield disk
        cache.save()
    except InputError:
        cache.tables.clear()  # a folder that is no project gets no cache
        raise
    finally:
        cache.versions_read = None
