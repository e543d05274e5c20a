"""How many declarations a project had at earlier commits, and how many of them had a hole."""

from collections import defaultdict
from typing import NamedTuple

from tracker.git import run_git
from tracker.lean.source.records import SourceDeclaration
from tracker.model import Status
from tracker.repo.checkout import Checkout
from tracker.repo.past_sources import BlobSummaries, Membership, day_of
from tracker.reports.site.facts import History, Moment
from tracker.workspace import Workspace

MAX_SAMPLES = 48
MIN_SAMPLES = 4
_BYTES_TO_SCAN = 160 * 2**20  # at worst every file differs in every sample, so large projects get fewer


class Counts(NamedTuple):
    declarations: int
    with_holes: list[str]  # their names


def read_history(workspace: Workspace, checkout: Checkout) -> History:
    """Along the first parents of the head commit. Empty without git."""
    if not checkout.head:
        return History([])
    size = sum(source.size for source in workspace.sources.files.values())
    log = run_git(
        checkout.repo, "rev-list", "--first-parent", "--timestamp", "--reverse", checkout.head, "--"
    )
    commits = [line.split() for line in log.splitlines()]
    wanted = max(MIN_SAMPLES, min(MAX_SAMPLES, _BYTES_TO_SCAN // max(1, size)))
    belongs = Membership(workspace, checkout.blobs(checkout.head))
    counter = BlobSummaries(workspace, checkout, "history", Counts, _count)
    solved = _solved_elsewhere(workspace)
    moments: list[Moment] = []
    unread = 0
    for seconds, commit in sample(commits, wanted):
        blobs = {file: blob for file, blob in checkout.blobs(commit).items() if belongs(file)}
        if (counts := counter.of(list(blobs.values()))) is None:
            unread += 1
            continue
        holes = [(file, name) for file, own in zip(blobs, counts, strict=True) for name in own.with_holes]
        left_out = sum(name in solved.get(file, ()) for file, name in holes)
        declarations = sum(own.declarations for own in counts) - left_out
        if moments or declarations:
            moments.append(Moment(commit, day_of(seconds), declarations, len(holes) - left_out))
    return History(
        moments,
        shallow_commits=len(commits) * checkout.is_shallow,
        unread_commits=unread,
        solved_elsewhere=sum(map(len, solved.values())),
    )


def sample(commits: list[list[str]], wanted: int) -> list[list[str]]:
    """Every 2ⁿ-th commit and the last, so that a longer history mostly picks the same ones again."""
    stride = 1
    while len(commits) > stride * (wanted - 1):
        stride *= 2
    return [*commits[:-1:stride], *commits[-1:]]


def _count(_: str, declarations: list[SourceDeclaration]) -> Counts:
    """As everywhere, an example counts only while it has a hole."""
    counted = [each for each in declarations if each.kind != "example" or each.holes]
    return Counts(len(counted), [each.name for each in counted if each.holes or each.wanted])


def _solved_elsewhere(workspace: Workspace) -> dict[str, set[str]]:
    """By file, the statements whose `sorry` is no hole today, since another file has the proof."""
    solved = defaultdict(set)
    for key, statement in workspace.statements.statements.items():
        if (found := workspace.declarations.verdict(key)) and found.status != Status.OPEN:
            solved[statement.file].add(statement.name)
    return solved
