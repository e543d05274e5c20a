"""The stored snapshot, kept current. The analysis runs only when something that it read has changed."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from tracker.analysis.status.wording import with_words
from tracker.errors import FileChanged
from tracker.files import code_digest, decode, digest, read_bytes
from tracker.lean.elaborated.signatures import Signatures
from tracker.model import Declaration, Status
from tracker.project import Project
from tracker.store.cache import Cache
from tracker.store.file_index import Entry
from tracker.store.reads import Reads, recording
from tracker.store.snapshot_rows import Head, RowsLost, SnapshotRows

if TYPE_CHECKING:
    from tracker.lean.lake.log import BuildLog
    from tracker.lean.source.scan.lexer import Lexed
    from tracker.workspace import Workspace

T = TypeVar("T")
_KIND = "results"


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
        self._signatures = Signatures(cache)
        self._lexed: tuple[str, Lexed] | None = None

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
        return query(self._rows())

    @cached_property
    def workspace(self) -> "Workspace":
        """For what the rows do not hold."""
        from tracker.workspace import Workspace

        return Workspace(self.project, log=self._log, cache=self.cache, late=self._late)

    def with_texts(self, declaration: Declaration) -> Declaration:
        return with_words(declaration, self.lexed(declaration), self._signatures)

    def lexed(self, declaration: Declaration) -> "Lexed | None":
        """Its file, if the scanner found it there."""
        from tracker.lean.source.scan.lexer import Lexed

        if declaration.span is None:
            return None
        if not self._lexed or self._lexed[0] != declaration.file:
            self._lexed = declaration.file, Lexed(self._text(declaration))
        return self._lexed[1]

    def _start_over(self) -> None:
        self._lexed = None
        vars(self).pop("workspace", None)

    def _text(self, declaration: Declaration) -> str:
        if not self._late:
            return self.workspace.sources.text(declaration.module)
        path = f"{self.project.root}/{declaration.file}"
        content = read_bytes(path, declaration.file)
        if digest(content) != self._reads.contents[path][1]:
            raise FileChanged(declaration.file)
        return decode(content, declaration.file)

    def _stored(self) -> SnapshotRows | None:
        head, reads = self.cache.get(_KIND, "head", self._stamp, tuple[Head, Reads]) or (None, None)
        if not (head and reads) or (edits := reads.edited_files(self.cache)) is None:
            return None
        self._reads = reads
        return SnapshotRows.stored(self.cache, head) if not edits or self._absorb(edits, head) else None

    def _absorb(self, edits: dict[str, Entry], head: Head) -> bool:
        """Keeps the rows where the edits change no verdict, edge or line in them."""
        from tracker.lean.source.edits import ModuleUse, absorb

        freshness = head.overview.freshness
        if freshness.current or freshness.failed or not self._reads.shared.isdisjoint(edits):
            return False
        uses = self.cache.get(_KIND, "modules", head.stamp, list[ModuleUse]) or []
        found = absorb(edits, self._reads.contents, uses, str(self.project.root), self.cache)
        overview = head.overview
        tallies = [overview.totals, *(it.progress for it in overview.missions if it.plan.kind == "project")]
        if found is None or (
            found.added and overview.totals.get(Status.UNCHECKED, 0) <= max(0, -found.added)
        ):
            return False
        for tally in tallies if found.added else ():
            tally[Status.UNCHECKED] += found.added
        head.moved |= found.moved
        self._reads.contents |= {path: (entry.signature, entry.digest) for path, entry in edits.items()}
        self.cache.put(_KIND, "head", self._stamp, (head, self._reads))
        return True

    def _worked_out(self) -> SnapshotRows:
        from tracker.lean.source.edits import module_uses

        workspace = self.workspace
        with recording(self.cache) as self._reads:
            _ = workspace.snapshot_without_texts
        rows = self._rows()
        with suppress(
            UnicodeError, OverflowError
        ):  # MessagePack holds no broken file name, and no huge number
            rows.store(self.cache)
            self.cache.put(_KIND, "modules", rows.head.stamp, module_uses(workspace.sources))
            self.cache.put(_KIND, "head", self._stamp, (rows.head, self._reads))
        return rows

    def _rows(self) -> SnapshotRows:
        snapshot, verdict = self.workspace.snapshot_without_texts, self.workspace.declarations.verdict
        solutions = (key for it in snapshot.declarations.values() for key in it.solutions or ())
        return SnapshotRows.of(snapshot, {key: it for key in solutions if (it := verdict(key))})
