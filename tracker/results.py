"""The stored snapshot, kept current. The analysis runs only when something that it read has changed."""

import gc
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.analysis.status.wording import with_words
from tracker.errors import FileChanged, InputError
from tracker.files import code_digest, decode, digest, read_bytes
from tracker.lean.elaborated.signatures import Signatures
from tracker.model import Declaration, Status
from tracker.project import Project
from tracker.store.cache import Cache
from tracker.store.reads import Changes, Reads, recording
from tracker.store.snapshot_rows import Head, NodePlace, RowsLost, SnapshotRows

if TYPE_CHECKING:
    from tracker.lean.lake.log import BuildLog
    from tracker.lean.source.scan.lexer import Lexed
    from tracker.workspace import Workspace

T = TypeVar("T")
_KIND = "results"
_MAX_REPLACED_ROWS = 20_000  # every command loads them all


class _State(Struct):
    """Written last, and names all else by its stamp."""

    head: Head
    ledger: str  # empty if the project has none
    later_reads: Reads  # what updates have taken in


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
        return query(self._rows("", {}))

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

    @_without_collections()
    def _stored(self) -> SnapshotRows | None:
        state = self.cache.get(_KIND, "head", self._stamp, _State)
        reads = state and self.cache.get(_KIND, "reads", state.head.stamp, Reads)
        if not (state and reads):
            return None
        reads.amend(state.later_reads)
        if (changes := reads.changes(self.cache)) is None:
            return None
        self._reads, rows = reads, SnapshotRows.stored(self.cache, state.head)
        if any(changes):
            if len(state.head.nodes) + len(state.head.declarations) > _MAX_REPLACED_ROWS:
                return None
            if not (self._update(changes, state, rows) if state.ledger else self._absorb(changes, rows)):
                return None
            for it in (reads, state.later_reads):
                it.amend(changes.as_reads())
            self.cache.put(_KIND, "head", self._stamp, state)
        return rows

    def _update(self, changes: Changes, state: _State, rows: SnapshotRows) -> bool:
        """Works out what depends on the changes, and no more."""
        from tracker.update.edits import Edits, NotLocal
        from tracker.update.ledger import Ledger
        from tracker.update.modules import ModuleGraph
        from tracker.update.rows import update_rows

        if (ledger := self.cache.get(_KIND, "ledger", state.ledger, Ledger)) is None:
            return False
        modules = ModuleGraph(ledger.modules, self.cache, rows.head.stamp)
        try:
            update_rows(Edits(self.project, self.cache, modules, self._reads, changes), ledger, rows)
        except (NotLocal, InputError, OSError):  # the whole analysis says what is wrong
            return False
        state.ledger = os.urandom(16).hex()
        self.cache.put(_KIND, "ledger", state.ledger, ledger)
        return True

    def _absorb(self, changes: Changes, rows: SnapshotRows) -> bool:
        """Keeps the rows where the edits change no verdict, edge or line in them."""
        from tracker.lean.source.edits import ModuleUse, absorb

        overview, reads = rows.overview, self._reads
        is_built = overview.freshness.current or overview.freshness.failed
        if is_built or changes.folders or not reads.shared.isdisjoint(changes.files):
            return False
        uses = self.cache.get(_KIND, "modules", rows.head.stamp, list[ModuleUse]) or []
        found = absorb(changes.files, reads.contents, uses, str(self.project.root), self.cache)
        tallies = [overview.totals, *(it.progress for it in overview.missions if it.plan.kind == "project")]
        if found is None or (
            found.added and overview.totals.get(Status.UNCHECKED, 0) <= max(0, -found.added)
        ):
            return False
        for tally in tallies if found.added else ():
            tally[Status.UNCHECKED] += found.added
        for key, (end_line, span) in found.moved.items():
            if declaration := rows.declaration(key):
                rows.put_declaration(replace(declaration, end_line=end_line, span=span))
        return True

    @_without_collections()
    def _worked_out(self) -> SnapshotRows:
        from tracker.lean.source.edits import module_uses
        from tracker.update.ledger import ledger_of

        workspace = self.workspace
        with recording(self.cache) as self._reads:
            _ = workspace.snapshot_without_texts
        stamp = os.urandom(16).hex()
        ledger = ledger_of(workspace, stamp)
        rows = self._rows(stamp, ledger.places if ledger else {})
        with suppress(UnicodeError, OverflowError):  # MessagePack holds no broken file name or huge number
            rows.store(self.cache)
            self.cache.put(_KIND, "ledger", stamp, ledger)
            self.cache.put(_KIND, "modules", stamp, [] if ledger else module_uses(workspace.sources))
            self.cache.put(_KIND, "reads", stamp, self._reads)
            self.cache.put(_KIND, "head", self._stamp, _State(rows.head, stamp if ledger else "", Reads()))
        return rows

    def _rows(self, stamp: str, places: Mapping[int, NodePlace]) -> SnapshotRows:
        snapshot, verdict = self.workspace.snapshot_without_texts, self.workspace.declarations.verdict
        solutions = (key for it in snapshot.declarations.values() for key in it.solutions or ())
        return SnapshotRows.of(
            stamp, snapshot, {key: it for key in solutions if (it := verdict(key))}, places
        )
