"""Earlier states to compare with: statuses that earlier runs saved, and commits that the clone may lack."""

from contextlib import suppress
from pathlib import Path

import msgspec

from tracker.commands.diff import diff_ref, diff_saved
from tracker.errors import InputError
from tracker.files import write_text
from tracker.gate.changes import Diff
from tracker.git import fetch_commit, run_git
from tracker.repo.checkout import Checkout
from tracker.reports.status.document import saved_status
from tracker.workspace import Workspace

KEPT_STATUSES = 10


def save_status(workspace: Workspace, commit: str) -> Path:
    path = _saved(workspace, commit)
    write_text(path, msgspec.json.encode(saved_status(workspace)).decode())
    others = sorted(set(path.parent.iterdir()) - {path}, key=lambda it: it.stat().st_mtime, reverse=True)
    for old in others[KEPT_STATUSES - 1 :]:
        old.unlink()
    return path


def diff_since(workspace: Workspace, checkout: Checkout, commit: str) -> Diff:
    """Only a saved status knows what Lean had confirmed, so it comes first."""
    with suppress(InputError):
        return diff_saved(workspace, _saved(workspace, commit), commit[:12])
    require_commit(checkout, commit)
    return diff_ref(workspace, commit)


def require_commit(checkout: Checkout, commit: str) -> None:
    """actions/checkout fetches a single commit unless it is told otherwise."""

    def is_here() -> bool:
        return run_git(checkout.repo, "cat-file", "-t", "--end-of-options", commit) == "commit"

    if checkout.repo and not is_here():
        fetch_commit(checkout.repo, commit)
    if not is_here():
        raise InputError(f"the clone lacks the base, {commit[:12]}; give actions/checkout `fetch-depth: 0`")


def _saved(workspace: Workspace, commit: str) -> Path:
    return workspace.project.cache_dir / "statuses" / f"{commit}.json"
