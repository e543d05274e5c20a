"""`check`, by the rules of the work tree and, if asked, by those of a commit."""

from contextlib import closing
from dataclasses import replace

from tracker.commands.at_commit import side_by_side
from tracker.errors import InputError
from tracker.files import decode
from tracker.gate.codes import finding
from tracker.gate.lock_file import parse_lock, read_lock
from tracker.gate.lost_proofs import SinceCommit
from tracker.gate.project_state import ProjectState
from tracker.gate.records import LOCK_FILE, Lock
from tracker.gate.settings import config_text, parse_settings
from tracker.gate.verdict import GateVerdict, Rules, judge
from tracker.model import Problem
from tracker.project import CONFIG_FILE, LAKEFILES, Project
from tracker.repo.revision import Revision
from tracker.workspace import Workspace


def run_check(workspace: Workspace, *, base: str | None = None, approve: bool = False) -> GateVerdict:
    project = workspace.project
    head = Rules(read_lock(project.root), parse_settings(config_text(project.root)))
    state = ProjectState(workspace)
    if base is None:
        return judge(state, head)
    with closing(Revision(project, base)) as revision:
        theirs = _rules_at(revision, project)
        try:
            theirs.losses.extend(_losses(workspace, state, revision, theirs.lock))
        except InputError as error:
            if not theirs.faults:
                theirs.faults.append(finding("base-unreadable", "", 0, f"at `{revision.ref}`, {error}"))
    # Git stores a link as a link, so the next pull request would find nothing there.
    linked = [
        finding(code, file, 1, f"{file} is behind a symbolic link, where `--base` cannot read it")
        for code, file in (("lock-loosened", LOCK_FILE), ("setting-loosened", CONFIG_FILE))
        if (path := project.root / file).exists() and path.resolve() != path
    ]
    return judge(state, head, replace(theirs, faults=[*theirs.faults, *linked]), approve=approve)


def _losses(
    workspace: Workspace, state: ProjectState, revision: Revision, lock: Lock | None
) -> list[Problem]:
    with side_by_side(workspace, revision) as (earlier, written):
        if earlier is None:
            return []
        since = SinceCommit(ProjectState(earlier), ProjectState(written), state, revision.label, lock)
        return list(since.findings())


def _rules_at(revision: Revision, project: Project) -> Rules:
    """A fault there is a finding and no refusal, so that the pull request which mends it can be approved."""
    config, locked = revision.content(CONFIG_FILE), revision.content(LOCK_FILE)
    settings, lock, faults = parse_settings(""), None, []
    try:
        settings = parse_settings(decode(config or b"", CONFIG_FILE))
    except InputError as error:
        faults.append(finding("base-unreadable", CONFIG_FILE, 1, f"at `{revision.ref}`, {error}"))
    try:
        lock = None if locked is None else parse_lock(decode(locked, LOCK_FILE))
    except InputError as error:
        faults.append(finding("base-unreadable", LOCK_FILE, 1, f"at `{revision.ref}`, {error}"))
    if locked is None and config is None and (left := _lock_left_behind(revision, project)):
        message = f"the project's root has moved: at `{revision.ref}` the lock is {left}"
        faults.append(finding("lock-loosened", LOCK_FILE, 1, message))
    return Rules(lock, settings, faults)


def _lock_left_behind(revision: Revision, project: Project) -> str:
    """Adding or deleting a `config.toml` or a lakefile can move the root away from the lock."""
    here, blobs = revision.prefix, revision.blobs
    had_lakefile = any(here + name in blobs for name in LAKEFILES)
    is_same_root = had_lakefile and not (project.root / CONFIG_FILE).is_file()
    for path in blobs:
        if f"/{path}".endswith(f"/{LOCK_FILE}"):
            there = path.removesuffix(LOCK_FILE)
            above, below = here.startswith(there), there.startswith(here)
            if (above and there + CONFIG_FILE in blobs) or ((above or below) and not is_same_root):
                return path
    return ""
