"""What the latest commits did to the project's statements, as their sources show."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from tracker.files import digest
from tracker.git import run_git
from tracker.lean.names import NAME, split_key
from tracker.lean.source.records import SourceDeclaration
from tracker.lean.source.scan.lexer import LITERAL, Lexed
from tracker.lean.source.scan.signatures import signature
from tracker.model import Status
from tracker.repo.checkout import Checkout
from tracker.repo.past_sources import BlobSummaries, Membership, day_of
from tracker.reports.site.facts import Change, ChangeKind, Commit, LatestChanges
from tracker.workspace import Workspace

_COMMITS_TO_LIST = 12
_COMMITS_TO_READ = 300
_BYTES_TO_SCAN = 16 * 2**20
_LEAN_FILES = ":(top,glob)**/*.lean"
_KEYWORD_AND_NAME = re.compile(rf"\w+\s*(?:{NAME})?")
_ORDER: tuple[ChangeKind, ...] = ("proved", "written", "opened", "restated", "defined")


class Stated(NamedTuple):
    """A declaration in one version of a file."""

    name: str
    is_theorem: bool
    is_unfinished: bool  # it has a hole of its own, or is an axiom
    statement: str  # a digest of its text up to the proof or body, without its name, comments and layout


class _Logged(NamedTuple):
    commit: str
    seconds: str
    has_parent: bool
    subject: str
    blobs: dict[str, tuple[str, str]]  # by file, before and after; empty where it did not exist


_Placed = tuple[str, Stated]  # with its file


def latest_changes(workspace: Workspace, checkout: Checkout) -> LatestChanges:
    """Of declarations that have or had a hole, and of those that a plan names."""
    if not checkout.head:
        return LatestChanges([], 0)
    belongs = Membership(workspace, checkout.blobs(checkout.head))
    outlines = BlobSummaries(workspace, checkout, "changes", list[Stated], _outline)
    planned = {split_key(name)[1] for plan in workspace.plans for node in plan.nodes for name in node.lean}
    sources = workspace.sources
    outline_today = cache(lambda module: _outline(sources.text(module), sources.declarations(module)))
    commits: list[Commit] = []
    changed_later: set[str] = set()
    sizes: dict[str, int] = {}
    read = 0
    for age, logged in enumerate(_log(checkout)):
        blobs = {file: pair for file, pair in logged.blobs.items() if belongs(file)}
        sizes |= {blob: outlines.size(blob) for pair in blobs.values() for blob in pair if blob}
        # The oldest commit of a shallow clone only seems to add every file.
        if sum(sizes.values()) > _BYTES_TO_SCAN or (checkout.is_shallow and not logged.has_parent):
            break
        before, after = (_side(outlines, {file: pair[at] for file, pair in blobs.items()}) for at in (0, 1))
        if before is None or after is None:
            break
        read += 1
        changes = [
            _as_of_today(workspace, kind, placed, changed_later, outline_today)
            for kind, placed in _differences(before, after, planned)
        ]
        changed_later.update(change.name for change in changes)
        if changes:
            commits.append(
                Commit(logged.commit, day_of(logged.seconds), logged.subject, age, _kinds_in_turn(changes))
            )
        if len(commits) == _COMMITS_TO_LIST:
            break
    return LatestChanges(commits, read)


def _kinds_in_turn(changes: list[Change]) -> list[Change]:
    """So that the first few show every kind that the commit has."""
    by_kind = ([change for change in changes if change.kind == kind] for kind in _ORDER)
    return [change for turn in zip_longest(*by_kind) for change in turn if change]


def commit_of(checkout: Checkout, file: str) -> Commit | None:
    """The one that last changed a file, if the file is as that left it."""
    is_committed = bool(checkout.head) and checkout.is_committed(file)
    logged = next(_log(checkout, 1, f":(top,literal){checkout.prefix}{file}"), None) if is_committed else None
    if logged is None or (checkout.is_shallow and not logged.has_parent):
        return None
    since = f"{logged.commit}..{checkout.head}"
    age = run_git(checkout.repo, "rev-list", "--first-parent", "--count", since, "--", _LEAN_FILES)
    return Commit(logged.commit, day_of(logged.seconds), logged.subject, int(age or 0), [])


def _log(checkout: Checkout, most: int = _COMMITS_TO_READ, paths: str = _LEAN_FILES) -> Iterator[_Logged]:
    """Newest first. A merge counts for all that it brought to the first parent."""
    options = (
        "--first-parent -m --root --raw -z --no-abbrev --no-renames --no-color --no-notes --encoding=UTF-8"
    )
    log = run_git(
        checkout.repo,
        *("-c", "log.follow=false", "-c", "log.diffMerges=first-parent", "log", *options.split()),
        *(f"--max-count={most}", "--format=%x00%H %ct %P%x00%s", checkout.head, "--", paths),
    )
    fields = iter(log.split("\0"))
    logged = None
    for field in filter(None, (field.strip() for field in fields)):
        if not field.startswith(":"):
            yield from [logged] if logged else []
            commit, seconds, *parents = field.split(" ")
            logged = _Logged(commit, seconds, bool(parents), next(fields, ""), {})
        elif (path := next(fields, "")).startswith(checkout.prefix) and logged:
            old_mode, new_mode, old, new, _ = field[1:].split()
            pair = old * old_mode.startswith("100"), new * new_mode.startswith("100")
            logged.blobs[path.removeprefix(checkout.prefix)] = pair
    yield from [logged] if logged else []


def _outline(text: str, declarations: list[SourceDeclaration]) -> list[Stated]:
    code = Lexed(text).quoted

    def statement(written: SourceDeclaration) -> str:
        head = None if written.anonymous else _KEYWORD_AND_NAME.match(code, written.keyword)
        start = head.end() if head else written.keyword
        end = signature(code, written.keyword, written.end, inductive=written.kind == "inductive").body
        words = code[start:end]
        if LITERAL in words:
            words = "".join(text[at] if code[at] == LITERAL else code[at] for at in range(start, end))
        return digest(written.kind, "".join(words.split()))

    return [
        Stated(
            written.name,
            written.kind == "theorem",
            bool(written.holes) or written.wanted or written.kind == "axiom",
            statement(written),
        )
        for written in declarations
        if written.kind != "example" and not written.after_exit
    ]


def _side(outlines: BlobSummaries[list[Stated]], blobs: dict[str, str]) -> list[_Placed] | None:
    present = {file: blob for file, blob in blobs.items() if blob}
    if (found := outlines.of(list(present.values()))) is None:
        return None
    return [(file, stated) for file, outline in zip(present, found, strict=True) for stated in outline]


def _differences(
    before: list[_Placed], after: list[_Placed], planned: set[str]
) -> Iterator[tuple[ChangeKind, _Placed]]:
    for placed, old in _with_predecessors(before, after):
        new = placed[1]
        was_unfinished = bool(old and old.is_unfinished)
        if not (new.is_unfinished or was_unfinished or new.name in planned):
            continue
        if old and old.statement != new.statement:
            yield "restated", placed
        if new.is_unfinished and not was_unfinished:
            yield "opened", placed
        elif not new.is_unfinished and (was_unfinished or not old):
            yield "written" if new.is_theorem else "defined", placed


def _with_predecessors(before: list[_Placed], after: list[_Placed]) -> list[tuple[_Placed, Stated | None]]:
    """A declaration may have stayed, moved to another file, or been renamed with its statement unchanged."""
    found: dict[_Placed, Stated | None] = dict.fromkeys(after)
    left = before
    for identity in (_by_place, _by_name, _by_statement):
        unmatched = [placed for placed, old in found.items() if old is None]
        repeats = Counter(map(identity, left))
        candidates = {identity(placed): placed for placed in left if repeats[identity(placed)] == 1}
        taken = set()
        for placed in unmatched:
            if old := candidates.pop(identity(placed), None):
                found[placed] = old[1]
                taken.add(old)
        left = [placed for placed in left if placed not in taken]
    return list(found.items())


def _by_place(placed: _Placed) -> str:
    return f"{placed[0]}:{placed[1].name}"


def _by_name(placed: _Placed) -> str:
    return placed[1].name


def _by_statement(placed: _Placed) -> str:
    return placed[1].statement


def _as_of_today(
    workspace: Workspace,
    kind: ChangeKind,
    placed: _Placed,
    changed_later: set[str],
    outline_today: Callable[[str], list[Stated]],
) -> Change:
    """A proof is called proved only if the kernel accepts the same statement today, with no hole since."""
    file, stated = placed
    namesakes = [found for found in workspace.declarations.find_verdicts(stated.name) if found.file]
    in_place = [found for found in namesakes if found.file == file]
    today = (in_place or namesakes)[0] if in_place or len(namesakes) == 1 else None
    if kind == "written" and today and today.status == Status.PROVED and stated.name not in changed_later:
        kind = "proved" if stated in outline_today(today.module) else kind
    return Change(kind, stated.name, file, today)
