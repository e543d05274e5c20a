"""How many theorems a project had at earlier commits, from git's objects and the source scanner."""

from collections.abc import Iterable
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from posixpath import commonpath
from typing import NamedTuple

from tracker.errors import InputError
from tracker.files import MAX_FILE_BYTES, code_digest, decode, digest
from tracker.git import run_git
from tracker.lean.source.records import Rule
from tracker.lean.source.scan.declarations import scan
from tracker.repo.checkout import Checkout
from tracker.reports.site.facts import Moment
from tracker.workspace import Workspace

MAX_SAMPLES = 48
MIN_SAMPLES = 4
_BYTES_TO_SCAN = 160 * 2**20  # at worst every file differs in every sample, so large projects get fewer
_KIND = "history"
_LAST_DATE = 2**35


class Counts(NamedTuple):
    declarations: int
    with_holes: int


def read_history(workspace: Workspace, checkout: Checkout) -> list[Moment]:
    """Oldest first, along the first parents of the head commit. Nothing without git."""
    if not checkout.head:
        return []
    sources = workspace.sources
    size = sum(source.size for source in sources.files.values())
    log = run_git(
        checkout.repo, "rev-list", "--first-parent", "--timestamp", "--reverse", checkout.head, "--"
    )
    commits = [line.split() for line in log.splitlines()]
    wanted = max(MIN_SAMPLES, min(MAX_SAMPLES, _BYTES_TO_SCAN // max(1, size)))
    belongs = _Membership(workspace, checkout.blobs(checkout.head))
    counter = _BlobCounter(workspace, checkout)
    moments: list[Moment] = []
    for seconds, commit in sample(commits, wanted):
        counts = counter.count([blob for file, blob in checkout.blobs(commit).items() if belongs(file)])
        if counts is not None and (moments or counts.declarations):
            day = datetime.fromtimestamp(min(int(seconds), _LAST_DATE), UTC).date()
            moments.append(Moment(commit, day, *counts))
    return moments


def sample(commits: list[list[str]], wanted: int) -> list[list[str]]:
    """Every 2ⁿ-th commit and the last, so that a longer history mostly picks the same ones again."""
    stride = 1
    while len(commits) > stride * (wanted - 1):
        stride *= 2
    return [*commits[:-1:stride], *commits[-1:]]


class _Membership:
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


class _BlobCounter:
    def __init__(self, workspace: Workspace, checkout: Checkout) -> None:
        sources = workspace.sources
        self._cache = workspace.cache
        self._repo = checkout.repo
        # The project's own spellings of `sorry`, as it has them today.
        self._rules: list[Rule] = [
            rule for each in sources.files for rule in sources.summary(each).hole_rules
        ]
        self._stamp = digest(code_digest(), repr(self._rules))
        self._known: dict[str, Counts] = {}

    def count(self, blobs: list[str]) -> Counts | None:
        """None where a partial clone lacks one of them."""
        new = {blob: self._stamp for blob in blobs if blob not in self._known}
        self._known |= self._cache.get_many(_KIND, new, Counts)
        for blob in new.keys() - self._known.keys():
            if (content := self._read(blob)) is None:
                return None
            self._known[blob] = self._scan(content)
            self._cache.put(_KIND, blob, self._stamp, self._known[blob])
        found = [self._known[blob] for blob in blobs]
        return Counts(sum(each.declarations for each in found), sum(each.with_holes for each in found))

    def _read(self, blob: str) -> bytes | None:
        assert self._repo
        try:
            _, _, size, stream = self._repo.git.stream_object_data(blob)
            return stream.read() if size <= MAX_FILE_BYTES else b""
        except (ValueError, OSError):
            self._repo.git.clear_cache()  # git may have quit: start it afresh
            return None

    def _scan(self, content: bytes) -> Counts:
        try:
            found = scan(decode(content, ""), self._rules).declarations
        except InputError:  # Lean could not have read it either
            return Counts(0, 0)
        named = [declaration for declaration in found if declaration.kind != "example"]
        return Counts(len(named), sum(bool(declaration.holes) for declaration in named))
