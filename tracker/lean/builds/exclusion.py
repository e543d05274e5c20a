"""Keeping builds apart from each other, and from the writing of a proof."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from tracker.errors import InputError
from tracker.store.cache import Cache


@contextmanager
def no_other_build(cache: Cache, progress: Callable[[str, int, int], None]) -> Iterator[None]:
    """Two builds at once would overwrite each other's compiled files, and an edit would waste one."""
    try:
        lock = FileLock(cache.prepare_directory() / "build.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            progress("Waiting for another build", 0, 0)
            lock.acquire()
    except OSError as error:
        remedy = "choose another folder with --cache-dir"
        raise InputError(f"{cache.directory}: cannot write the cache ({error.strerror}); {remedy}") from None
    try:
        yield
    finally:
        lock.release()
