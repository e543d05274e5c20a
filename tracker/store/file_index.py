"""The digests of files and folders, without reading again those that have not changed."""

import os
from collections.abc import Mapping
from operator import attrgetter
from time import time_ns
from typing import NamedTuple

from msgspec import msgpack

from tracker.files import digest, read_bytes
from tracker.parallel import map_on_all_cores
from tracker.store.cache import Cache
from tracker.store.table import Table

# Some file systems count time in steps of two seconds, so a second edit may leave the same times.
SETTLED_AFTER_NS = 3 * 10**9
_SIGNED = attrgetter("st_size", "st_mtime_ns", "st_ctime_ns", "st_ino")
_STATS_AT_ONCE, _MANY_STATS = 1000, 20_000
_LINK = "/"  # no name starts so


class FileEntry(NamedTuple):
    digest: str
    size: int
    signature: int
    content: bytes | None = None  # where the file had to be read


def signature(path: str) -> int:
    """Changes with any edit, since no program can set the ctime. 0 if the path is missing or too fresh."""
    now = time_ns()
    try:
        status = os.stat(path)  # noqa: PTH116 (a Path per file is slow)
    except (OSError, ValueError):
        return 0
    if status.st_ctime_ns > now - SETTLED_AFTER_NS or status.st_mtime_ns > now - SETTLED_AFTER_NS:
        return 0
    return hash(_SIGNED(status))


def outdated(known: Mapping[str, tuple[int, str]]) -> list[str]:
    """The paths that no longer have the signature that is known of them, or had none."""
    paths = list(known)

    def among(start: int) -> bytes:
        found = []
        for path in paths[start : start + _STATS_AT_ONCE]:
            try:
                if hash(_SIGNED(os.stat(path))) != known[path][0]:  # noqa: PTH116
                    found.append(path)
            except (OSError, ValueError):
                found.append(path)
        return msgpack.encode(found)

    results = map_on_all_cores(among, range(0, len(paths), _STATS_AT_ONCE), worth_it=len(paths) > _MANY_STATS)
    return [path for result in results for path in msgpack.decode(result)]


class FileIndex:
    """What it learns is written by the cache's next `save`."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._table = Table.shared(cache, "files", tuple[str, int])

    def look_up(self, path: str, shown_as: str) -> FileEntry:
        """The digest equals that of `read_bytes(path, shown_as)` at this moment. Both fail alike."""
        stamp = signature(path)
        if known := self._table.get(path, stamp):
            return FileEntry(*known, stamp)
        content = read_bytes(path, shown_as)
        found = digest(content), len(content)
        if stamp:
            self._table.put(path, stamp, msgpack.encode(found))
        return FileEntry(*found, stamp, content)

    def listing(self, folder: str) -> str:
        """Digests the names and kinds of what a folder holds, the cache's own folder apart."""
        stamp = signature(folder)
        if known := self._table.get(f"{folder}/", stamp):
            return known[0]
        names = _listed_names(folder, self._cache)
        found = digest("\0".join(sorted(names))), 0
        # A link can come to mean something else while its folder stays as it is.
        if stamp and not any(name.startswith(_LINK) for name in names):
            self._table.put(f"{folder}/", stamp, msgpack.encode(found))
        return found[0]


def _listed_names(folder: str, cache: Cache) -> list[str]:
    """A plain file is listed by its bare name."""
    own = str(cache.directory)
    entries = [entry for entry in os.scandir(folder) if entry.path != own]
    links = [f"{_LINK}{it.name}{os.path.isdir(it)}{os.path.isfile(it)}" for it in entries if it.is_symlink()]  # noqa: PTH112, PTH113
    return [it.name + "/" * it.is_dir(follow_symlinks=False) for it in entries] + links
