"""Where `claim` keeps its claims: one file, which all work trees of a clone share.

It is no part of the cache, since that may be deleted at any time and differs between work trees.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from tracker.errors import InputError
from tracker.files import decode_loosely, digest, read_bytes, write_text
from tracker.model import Action, Task
from tracker.project import Project
from tracker.store.cache import Cache

VERSION = 1


class Claim(Struct, kw_only=True, frozen=True):
    node: str  # full id
    action: Action
    holder: str
    until: float  # in seconds since 1970
    tree: str  # the project's root in the work tree where it was made
    declarations: tuple[str, ...] = ()  # keys
    is_done: bool = False  # in that work tree; the others do not have the work yet, and must still keep off

    def covers(self, task: Task) -> bool:
        """An error in the node is taken for the holder's work in progress."""
        is_own_error = task.action == "fix" and self.action != "witness"
        return task.node == self.node and (task.action == self.action or is_own_error)


class _Stored(Struct):
    version: int
    claims: list[Claim] = []


class ClaimFile:
    def __init__(self, project: Project) -> None:
        self.tree = str(project.root)
        self.path = _shared_path(project.root) or project.root / ".obligations" / "claims.json"

    def read(self) -> list[Claim]:
        """Those whose time has not run out. This needs no lock, since the file is replaced in one step."""
        if not self.path.exists():
            return []
        try:
            stored = msgspec.json.decode(read_bytes(self.path, str(self.path)), type=_Stored)
        except msgspec.DecodeError as error:
            raise InputError(f"{self.path}: damaged ({error}); delete it, which ends every claim") from None
        if stored.version > VERSION:
            raise InputError(f"{self.path}: written by a newer obligations; upgrade this one")
        return [claim for claim in stored.claims if claim.until > time.time()]

    @contextmanager
    def editing(self) -> Iterator[list[Claim]]:
        """The claims, to be changed in place. Others wait meanwhile, and a kill frees the lock."""
        from filelock import FileLock

        Cache(self.path.parent).prepare_directory()
        with FileLock(self.path.with_suffix(".lock")):
            before = self.read()
            claims = list(before)
            yield claims
            if claims != before:
                write_text(self.path, msgspec.json.encode(_Stored(VERSION, claims)).decode())


def _shared_path(root: Path) -> Path | None:
    """In the folder that git shares between work trees, as gitrepository-layout(5) describes it.

    Every `tasks` asks this, so it does without GitPython, which is slow to import.
    """
    top = next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), None)
    if top is None:
        return None
    folder = top / ".git"
    if folder.is_file():
        folder = top / _first_line(folder).removeprefix("gitdir:").strip()
    if (folder / "commondir").is_file():
        folder /= _first_line(folder / "commondir")
    if not (folder / "HEAD").is_file():
        return None
    # One repository may hold several projects.
    return folder.resolve() / "obligations" / f"claims-{digest(root.relative_to(top).as_posix())[:12]}.json"


def _first_line(path: Path) -> str:
    return decode_loosely(read_bytes(path, str(path))).partition("\n")[0]
