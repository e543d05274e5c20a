"""The content digests of files, without reading again those that have not changed."""

import os
import time

from tracker.files import code_digest, digest, read_bytes
from tracker.store.cache import Cache

KIND = "file-index"
# Some file systems count time in steps of two seconds, so a second edit may leave the same times.
SETTLED_AFTER_NS = 3 * 10**9

Signature = tuple[int, int, int, int]


def signature(status: os.stat_result) -> Signature:
    """No edit keeps all of it: a program can set the mtime, but not the ctime."""
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def is_settled(status: os.stat_result, now_ns: int) -> bool:
    """Whether any edit after `now_ns` is sure to change the signature."""
    return max(status.st_mtime_ns, status.st_ctime_ns) < now_ns - SETTLED_AFTER_NS


class FileIndex:
    """What it learns is written by the cache's next `save`."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._folders: dict[str, dict[str, tuple[Signature, str]]] = {}

    def digest(self, path: str, shown_as: str = "") -> str:
        """Equals `digest(read_bytes(path, shown_as))` at this moment, and fails as that does."""
        folder, _, name = path.rpartition("/")
        known = self._folders.get(folder)
        if known is None:
            stored = self._cache.get(KIND, folder, code_digest(), dict[str, tuple[Signature, str]])
            known = self._folders[folder] = stored or {}
        now = time.time_ns()
        try:
            status = os.stat(path)  # noqa: PTH116 (a Path per file is slow)
        except OSError:
            return digest(read_bytes(path, shown_as or path))
        entry = known.get(name)
        if entry and entry[0] == signature(status):
            return entry[1]
        found = digest(read_bytes(path, shown_as or path))
        if is_settled(status, now):
            known[name] = signature(status), found
            self._cache.put_later(KIND, folder, code_digest(), known)
        return found
