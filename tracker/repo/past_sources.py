"""The project's Lean files as earlier commits have them, read from git's objects by the source scanner."""

from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime
from fnmatch import fnmatchcase
from posixpath import commonpath
from typing import Generic, TypeVar

from tracker.errors import InputError
from tracker.files import MAX_FILE_BYTES, code_digest, decode, digest
from tracker.lean.source.records import SourceDeclaration
from tracker.lean.source.scan.declarations import scan
from tracker.repo.checkout import Checkout
from tracker.workspace import Workspace

T = TypeVar("T")
_LAST_DATE = 2**35


def day_of(seconds: str) -> date:
    return datetime.fromtimestamp(min(int(seconds or 0), _LAST_DATE), UTC).date()


class Membership:
    """Old lakefiles are not read. A file that is gone counts unless its neighbours of today do not."""

    def __init__(self, workspace: Workspace, today: Iterable[str]) -> None:
        project = workspace.project
        self._counted = {source.file for source in workspace.sources.files.values() if not source.test}
        self._excluded = project.config.exclude
        self._root = project.relative(project.lean_root).removesuffix(".")
        others = {file for file in today if file.endswith(".lean")} - self._counted
        self._foreign = others | ({_top(file) for file in others} - {_top(file) for file in self._counted})

    def __call__(self, file: str) -> bool:
        if file in self._counted or not file.endswith(".lean"):
            return file in self._counted
        parts = file.split("/")
        return not (
            commonpath([self._root, file]) != self._root
            or {file, _top(file)} & self._foreign
            or parts[-1] == "lakefile.lean"
            or any(part.startswith(".") or part == "lake-packages" for part in parts)
            or any(fnmatchcase(file, glob) for glob in self._excluded)
        )


def _top(file: str) -> str:
    return file.partition("/")[0]


class BlobSummaries(Generic[T]):
    """What `summarize` makes of each version of a file. The cache keeps that, under `kind`."""

    def __init__(
        self,
        workspace: Workspace,
        checkout: Checkout,
        kind: str,
        record: type[T],
        summarize: Callable[[str, list[SourceDeclaration]], T],
    ) -> None:
        assert checkout.repo
        sources = workspace.sources
        self._git = checkout.repo.git
        self._cache, self._kind, self._record, self._summarize = workspace.cache, kind, record, summarize
        # The project's own spellings of `sorry`, as it has them today.
        self._rules = [rule for module in sources.files for rule in sources.summary(module).hole_rules]
        self._stamp = digest(code_digest(), repr(self._rules))
        self._known: dict[str, T] = {}

    def of(self, blobs: list[str]) -> list[T] | None:
        """None where a partial clone lacks one of them."""
        new = {blob: self._stamp for blob in blobs if blob not in self._known}
        self._known |= self._cache.get_many(self._kind, new, self._record)
        for blob in new.keys() - self._known.keys():
            if (content := self._read(blob)) is None:
                return None
            self._known[blob] = self._scan(content)
            self._cache.put(self._kind, blob, self._stamp, self._known[blob])
        return [self._known[blob] for blob in blobs]

    def size(self, blob: str) -> int:
        """In bytes. 0 for one that the clone lacks."""
        try:
            return self._git.get_object_header(blob)[2]
        except (ValueError, OSError):
            self._git.clear_cache()
            return 0

    def _read(self, blob: str) -> bytes | None:
        try:
            _, _, size, stream = self._git.stream_object_data(blob)
            return stream.read() if size <= MAX_FILE_BYTES else b""
        except (ValueError, OSError):
            self._git.clear_cache()  # git may have quit: start it afresh
            return None

    def _scan(self, content: bytes) -> T:
        try:
            text = decode(content, "")
            return self._summarize(text, scan(text, self._rules).declarations)
        except InputError:  # Lean could not have read it either
            return self._summarize("", [])
