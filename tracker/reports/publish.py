"""Writing a generated folder, which may also hold files that are not ours.

A list in the folder says which files we wrote. New ones are drafted apart and moved into place only
once all are complete, so a failure leaves the earlier ones as they were.
"""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

import msgspec
from filelock import FileLock

from tracker.errors import InputError
from tracker.files import digest, encode, read_bytes, write_text

_SCHEMA = 1
_LOCK = ".obligations.lock"
_DRAFTS = ".obligations-drafts"
_OUR_NAME = re.compile(r"(?:[\w-]+/)*[\w-]+(?:\.[a-z]+)+", re.ASCII)
_PLAIN_ID = re.compile(r"[a-z0-9]+(?:[-_][a-z0-9]+)*")
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d|index")
_MAX_NAME = 48

Files = Iterable[tuple[str, str | bytes]]  # a path within the folder, and the content


class _Listing(msgspec.Struct):
    schema: int
    files: dict[str, list[str]] = {}  # digests: two while a file is being replaced


@cache
def file_name(name: str) -> str:
    """Safe in addresses and on every file system, and distinct even where case is ignored."""
    if len(name) <= _MAX_NAME and _PLAIN_ID.fullmatch(name) and not _RESERVED.fullmatch(name):
        return name
    readable = re.sub("[^a-z0-9]+", "-", name.lower())[:_MAX_NAME].strip("-")
    return f"{readable or 'x'}--{digest(name)[:12]}"


def publish(*folders: tuple[Path, str, Files]) -> None:
    """Each folder comes with the kind of its files, and the first holds the others. All are drafted first."""
    with ExitStack() as stack:
        drafted = [stack.enter_context(_drafted(*folder)) for folder in folders]
        for folder in reversed(drafted):
            folder.replace()


@contextmanager
def _drafted(path: Path, kind: str, files: Files) -> Iterator["_Folder"]:
    try:
        path.mkdir(parents=True, exist_ok=True)
        _refuse_links(path, _LOCK)
        with FileLock(path / _LOCK):
            folder = _Folder(path, kind)
            shutil.rmtree(folder.drafts, ignore_errors=True)  # those of a run that was killed
            folder.drafts.mkdir()
            try:
                for name, text in files:
                    folder.draft(name, encode(text))
                yield folder
            finally:
                shutil.rmtree(folder.drafts, ignore_errors=True)
    except OSError as error:
        remedy = "free some space, or choose another folder with --out"
        raise InputError(f"{path}: cannot write the {kind} ({error.strerror}); {remedy}") from None


class _Folder:
    def __init__(self, path: Path, kind: str) -> None:
        self.path = path
        self.drafts = path / _DRAFTS
        self._list = path / f"obligations-{kind}.json"
        self._earlier = self._read_list()
        self._digests: dict[str, list[str]] = {}
        self._changed: list[str] = []
        self._folders = {""}  # those that are safe to write into

    def draft(self, name: str, content: bytes) -> None:
        self._digests[name] = [digest(content)]
        target = self.path / name
        if (folder := name.rpartition("/")[0]) not in self._folders:
            _refuse_links(self.path, folder)
            if blocking := [parent for parent in target.parents[: name.count("/")] if parent.is_file()]:
                raise _in_the_way(blocking[0])
            self._folders.add(folder)
        if os.path.lexists(target):
            _refuse_links(target.parent, target.name)
            if target.is_file() and target.read_bytes() == content:
                return
            if target.is_dir() or name not in self._earlier:
                raise _in_the_way(target)
        (self.drafts / str(len(self._changed))).write_bytes(content)
        self._changed.append(name)

    def replace(self) -> None:
        """If this is cut short, the list holds the old and the new files, so that the next run mends it."""
        path, drafts, listing = self.path, self.drafts, self._list
        # All that needs space on the disk comes before the first file moves.
        for folder in self._folders:
            (path / folder).mkdir(parents=True, exist_ok=True)
        write_text(drafts / "after", _listed(self._digests))
        both = {name: [*self._earlier.get(name, []), *new] for name, new in self._digests.items()}
        write_text(drafts / "during", _listed(self._earlier | both))
        (drafts / "during").replace(listing)
        for number, name in enumerate(self._changed):
            (drafts / str(number)).replace(path / name)
        for name in self._earlier.keys() - self._digests.keys():
            self._remove(name)
        (drafts / "after").replace(listing)

    def _remove(self, name: str) -> None:
        """Only a file that is still as we wrote it."""
        target = self.path / name
        with suppress(OSError, InputError):
            _refuse_links(self.path, name)
            if target.is_file() and digest(target.read_bytes()) in self._earlier[name]:
                target.unlink()
            for parent in target.parents[: name.count("/")]:
                parent.rmdir()

    def _read_list(self) -> dict[str, list[str]]:
        if not self._list.exists():
            return {}
        content = read_bytes(self._list, str(self._list))
        try:
            if msgspec.json.decode(content, type=_Version).schema > _SCHEMA:
                raise InputError(
                    f"{self._list}: written by a newer obligations; upgrade, or use another --out"
                )
            listing = msgspec.json.decode(content, type=_Listing)
        except msgspec.DecodeError:
            raise InputError(f"{self._list}: damaged; restore it, or use another --out") from None
        return {name: digests for name, digests in listing.files.items() if _OUR_NAME.fullmatch(name)}


class _Version(msgspec.Struct):
    schema: int


def _listed(files: dict[str, list[str]]) -> str:
    return msgspec.json.encode(_Listing(_SCHEMA, files), order="deterministic").decode() + "\n"


def _in_the_way(path: Path) -> InputError:
    remedy = "give --out a folder of its own, such as a new one inside this one"
    return InputError(f"{path}: is in the way, and obligations did not write it; {remedy}")


def _refuse_links(folder: Path, name: str) -> None:
    """A checkout could bring a link that sends our files elsewhere."""
    for part in name.split("/"):
        folder /= part
        if folder.is_symlink():
            raise InputError(f"{folder}: is a symbolic link; remove it, or choose another folder with --out")
