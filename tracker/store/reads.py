"""All that a computation read, so that its result can be kept until some of that changes.

Reads are observed, not declared: a reader that is added later is covered without knowing of this module.
Python reports each `open` and each listing to an audit hook, and the `stat` calls are wrapped meanwhile.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, wraps
from os import readlink, stat
from stat import S_ISDIR
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from tracker.errors import InputError
from tracker.files import PACKAGE
from tracker.store.cache import FILE_NAME, TABLE_PREFIX, Cache
from tracker.store.file_index import FileEntry, FileIndex, outdated, signature

T = TypeVar("T")

# On Windows those of `os.path` do not go through `os.stat`.
_PROBES = [(os, name) for name in ("stat", "lstat", "access", "readlink")]
_PROBES += [(os.path, name) for name in ("exists", "isfile", "isdir", "islink")]
_LISTINGS = ("os.listdir", "os.scandir")
_UNREPEATABLE = ("subprocess.Popen", "os.system", "os.posix_spawn", "socket.connect")
_FRESH = "too fresh to tell"


class Changes(NamedTuple):
    """What differs now, by absolute path."""

    files: dict[str, FileEntry]
    folders: dict[str, str]

    def as_reads(self) -> "Reads":
        return Reads({path: _known(entry) for path, entry in self.files.items()}, self.folders)


class Reads(Struct):
    """By absolute path, but for the cache's `kinds`."""

    contents: dict[str, tuple[int, str]] = {}  # signature and digest
    listings: dict[str, str] = {}
    probes: dict[str, str] = {}  # of paths whose content was not read
    kinds: dict[str, str] = {}
    shared: set[str] = set()  # files that were opened, or that more than one reader asked the index for
    repeatable: bool = True  # false once another program was asked

    def changes(self, cache: Cache) -> Changes | None:
        """None if anything but the content of files and folders differs."""
        index = FileIndex(cache)
        if not (
            self.repeatable
            and all(cache.version(kind) == version for kind, version in self.kinds.items())
            and all(_probe(path) == found != _FRESH for path, found in self.probes.items())
        ):
            return None
        listings = {path: _listing(index, path) for path in self.listings}
        now = {path: _content(index, path) for path in outdated(self.contents)}
        return Changes(
            {path: entry for path, entry in now.items() if entry.digest != self.contents[path][1]},
            {path: found for path, found in listings.items() if found != self.listings[path]},
        )

    def amend(self, later: "Reads") -> None:
        self.contents |= later.contents
        self.listings |= later.listings


def _content(index: FileIndex, path: str) -> FileEntry:
    try:
        return index.look_up(path, path)
    except InputError as error:
        return FileEntry(str(error), 0, 0)


def _listing(index: FileIndex, path: str) -> str:
    try:
        return index.listing(path)
    except (OSError, ValueError) as error:
        return str(error)


def _probe(path: str) -> str:
    link = ""
    with suppress(OSError, ValueError):
        link = readlink(path)  # noqa: PTH115
    try:
        is_folder = S_ISDIR(stat(path).st_mode)  # noqa: PTH116
    except (OSError, ValueError):
        return f"missing {link}"
    if is_folder:
        return f"folder {link}"
    return f"{found} {link}" if (found := signature(path)) else _FRESH


class _Recorder:
    active: "_Recorder | None" = None

    def __init__(self, cache: Cache) -> None:
        self.reads = Reads()
        self._cache = cache
        self._index = FileIndex(cache)
        self._folder = str(cache.directory)
        # What the cache itself touches, and our own code, which has its digest.
        self._own = f"{self._folder}/{FILE_NAME}", f"{self._folder}/.", f"{PACKAGE}/"

    def note(self, seen: dict[str, Any], path: object, describe: Callable[[str], object]) -> None:
        """Looks before the reader does, so that an edit in between makes the result stale, never wrong."""
        if isinstance(path, str | bytes | os.PathLike):
            name = os.fsdecode(path)
            name = name if os.path.isabs(name) else os.path.join(os.getcwd(), name)  # noqa: PTH109, PTH117, PTH118
            if name not in seen and name != self._folder and not name.startswith(self._own):
                seen[name] = unobserved(describe, name)
            if seen is self.reads.contents:
                self.reads.shared.add(name)

    def on_audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self.note(self.reads.contents, arguments[0], lambda it: _known(_content(self._index, it)))
        elif event in _LISTINGS:
            self.note(self.reads.listings, arguments[0] or ".", lambda it: _listing(self._index, it))
        else:
            self.reads.repeatable = False

    def on_indexed(self, path: str, shown_as: str) -> FileEntry:
        try:
            entry = unobserved(self._index.look_up, path, shown_as)
        except InputError:
            self.note(self.reads.contents, path, lambda it: _known(_content(self._index, it)))
            raise
        if path in self.reads.contents:
            self.reads.shared.add(path)
        self.reads.contents.setdefault(path, _known(entry))
        return entry

    def on_kind(self, kind: str) -> None:
        """Tables are left out: their rows are worked out from what is recorded here."""
        if kind not in self.reads.kinds and not kind.startswith(TABLE_PREFIX):
            self.reads.kinds[kind] = self._cache.version(kind)


def unobserved(function: Callable[..., T], *arguments: str) -> T:
    """For reads that are recorded in another way."""
    before, _Recorder.active = _Recorder.active, None
    try:
        return function(*arguments)
    finally:
        _Recorder.active = before


def _known(entry: FileEntry) -> tuple[int, str]:
    return entry.signature, entry.digest


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    wanted = _Recorder.active and (event == "open" or event in _LISTINGS or event in _UNREPEATABLE)
    if wanted and _Recorder.active and "importlib" not in sys._getframe(1).f_code.co_filename:
        _Recorder.active.on_audit(event, arguments)


@cache
def _install_audit_hook() -> None:
    sys.addaudithook(_audit)  # Python has no way to remove one


def _observed(probe: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(probe)
    def call(path: object, *arguments: object, **options: object) -> Any:
        if recorder := _Recorder.active:
            recorder.note(recorder.reads.probes, path, _probe)
        return probe(path, *arguments, **options)

    return call


@contextmanager
def recording(cache: Cache) -> Iterator[Reads]:
    """Saves the cache before and after. Environment variables and the clock are not observed."""
    cache.save()
    _install_audit_hook()
    recorder, probes, on_read = _Recorder(cache), [(*it, getattr(*it)) for it in _PROBES], cache.on_read
    for module, name, probe in probes:
        setattr(module, name, _observed(probe))
    _Recorder.active, FileIndex.watcher, cache.on_read = recorder, recorder.on_indexed, recorder.on_kind
    try:
        yield (reads := recorder.reads)
    except InputError:
        cache.tables.clear()  # a folder that is no project gets no cache
        raise
    finally:
        _Recorder.active, FileIndex.watcher, cache.on_read = None, None, on_read
        for module, name, probe in probes:
            setattr(module, name, probe)
    for path in reads.probes.keys() & reads.contents.keys():
        if not os.path.islink(path):  # noqa: PTH114
            del reads.probes[path]  # its content says more, and touching it is then no change
    # What the computation itself put in the cache is no reason to repeat it.
    own = [kind for kind in cache.unsaved_kinds() if reads.kinds.get(kind) == cache.version(kind)]
    cache.save()
    reads.kinds |= {kind: cache.version(kind) for kind in own}
