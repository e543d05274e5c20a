"""The stored snapshot, kept current. The analysis runs only when something that it read has changed."""

import dataclasses
import gc
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from tracker.analysis.status.stored_texts import StoredTexts
from tracker.errors import FileChanged
from tracker.files import code_digest, decode, digest, read_bytes
from tracker.model import Declaration
from tracker.project import Project
from tracker.store.cache import Cache
from tracker.store.reads import Reads, recording
from tracker.store.snapshot_rows import Head, RowsLost, SnapshotRows

if TYPE_CHECKING:
    from tracker.lean.lake.log import BuildLog
    from tracker.workspace import Workspace

T = TypeVar("T")
_KIND = "results"


@contextmanager
def _without_collections() -> Iterator[None]:
    """Loading and analysing make millions of records, and next to no garbage."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Results:
    """Equal to `Workspace.snapshot`. What is worked out from a given `log` is not kept."""

    def __init__(
        self, project: Project, cache: Cache, log: "BuildLog | None" = None, *, late: bool = True
    ) -> None:
        """`late` allows the stored rows, and with them reading a source only when its text is needed."""
        self.project = project
        self.cache = cache
        self._log = log
        self._stamp = digest(code_digest(), repr(project))
        self._late = late and log is None and cache.directory is not None
        self._reads = Reads()
        self.texts = StoredTexts(cache, self._text)

    def read(self, query: Callable[[SnapshotRows], T]) -> T:
        """`query` runs again if files or rows change under it, so it must not print."""
        if self._late:
            with suppress(FileChanged, RowsLost):
                if rows := self._stored():
                    return query(rows)
            self._start_over()
            with suppress(FileChanged, RowsLost):
                return query(self._worked_out())
            self._start_over()
            self._late = False  # files keep changing, so read them all at once
        return query(self._rows(""))

    @cached_property
    def workspace(self) -> "Workspace":
        """For what the rows do not hold."""
        return self._open(self.project)

    def _start_over(self) -> None:
        self.texts = StoredTexts(self.cache, self._text)
        vars(self).pop("workspace", None)

    def _text(self, declaration: Declaration) -> str:
        if not self._late:
            return self.workspace.sources.text(declaration.module)
        path = f"{self.project.root}/{declaration.file}"
        content = read_bytes(path, declaration.file)
        if digest(content) != self._reads.contents[path][1]:
            raise FileChanged(declaration.file)
        return decode(content, declaration.file)

    @_without_collections()
    def _stored(self) -> SnapshotRows | None:
        head = self.cache.get(_KIND, "head", self._stamp, Head)
        reads = head and self.cache.get(_KIND, "reads", head.stamp, Reads)
        if not (head and reads and reads.are_current(self.cache)):
            return None
        self._reads = reads
        return SnapshotRows.stored(self.cache, head)

    @_without_collections()
    def _worked_out(self) -> SnapshotRows:
        with recording(self.cache) as disk:
            self.workspace, self._reads = self._open(dataclasses.replace(self.project, disk=disk)), disk.reads
            _ = self.workspace.snapshot_without_texts
        rows = self._rows(os.urandom(16).hex())
        with suppress(UnicodeError, OverflowError):  # MessagePack holds no broken file name or huge number
            rows.store(self.cache)
            self.cache.put(_KIND, "reads", rows.head.stamp, self._reads)
            # This names all else by its stamp, so a kill before it leaves the old result whole.
            self.cache.put(_KIND, "head", self._stamp, rows.head)
        return rows

    def _open(self, project: Project) -> "Workspace":
        from tracker.workspace import Workspace

        return Workspace(project, log=self._log, cache=self.cache, late=self._late)

    def _rows(self, stamp: str) -> SnapshotRows:
        snapshot, verdict = self.workspace.snapshot_without_texts, self.workspace.declarations.verdict
        solutions = (key for it in snapshot.declarations.values() for key in it.solutions or ())
        return SnapshotRows.of(stamp, snapshot, {key: it for key in solutions if (it := verdict(key))})
