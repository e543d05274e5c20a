"""`diff`, against a commit or a saved status."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from tracker.analysis.actual_edges import node_for
from tracker.analysis.gate.baseline import Baseline, Extras, baseline_of, parse_saved
from tracker.analysis.gate.changes import Diff, changes
from tracker.analysis.gate.present import Present
from tracker.analysis.gate.records import Lock
from tracker.analysis.missions import PROJECT_MISSION
from tracker.cache import Cache
from tracker.errors import InputError
from tracker.files import decode
from tracker.model import Node
from tracker.project import Project
from tracker.repo.revision import Revision
from tracker.workspace import Workspace

T = TypeVar("T")

MAX_SAVED_BYTES = 2**30

_SOURCES_ONLY = "A commit holds sources only, so a hole that is closed is not yet known to be proved."


def diff_saved(workspace: Workspace, path: Path, label: str = "") -> Diff:
    """`label` is what to call the saved state, if not by its file's name."""
    if not path.exists():
        raise InputError(f"{path}: no such file; save one with `obligations status --json`")
    if path.stat().st_size > MAX_SAVED_BYTES:
        raise InputError(f"{path}: larger than the limit of 1 GB; compare with a commit instead")
    before = parse_saved(decode(path.read_bytes(), str(path)), str(path))
    return changes(before, Present(workspace), label or path.name)


def diff_ref(workspace: Workspace, ref: str) -> Diff:
    """Both sides are read from source, since that is all a commit has."""
    project = workspace.project
    with (
        closing(Revision(project, ref)) as revision,
        closing(_WithoutBuilds(workspace.cache.directory)) as cache,
        TemporaryDirectory() as folder,
    ):
        present = Present(Workspace(project, cache=cache))
        try:
            root, config = revision.write_project(Path(folder).resolve())
            before = _baseline(Workspace(Project(root, config, project.cache_dir), cache=cache), present)
        except InputError as error:
            raise InputError(f"at `{ref}`, {error}") from None
        diff = changes(before, present, ref[:12] if ref == revision.commit else ref)
    if diff.closed:
        diff.notes.append(_SOURCES_ONLY)
    return diff


def _baseline(earlier: Workspace, present: Present) -> Baseline:
    if not (earlier.layout.lakefile or earlier.layout.files or earlier.project.missions_dir.is_dir()):
        nothing = Lock(basis=present.basis, nodes={}, axioms={})
        return Baseline({}, False, Extras(holes=[], axioms=[], ready=[]), nothing)
    then = Present(earlier)
    return baseline_of(then, () if then.has_plan else _in_edited_files(then, present))


def _in_edited_files(then: Present, present: Present) -> Iterator[Node]:
    """With no plan to say what matters, every declaration does that could have been edited."""
    for module, source in then.sources.files.items():
        now = present.sources.files.get(module)
        if not source.test and (now is None or _text(now.content) != _text(source.content)):
            for it in then.declarations.in_module(module):
                if it.kind != "example" and len(then.sources.find(it.name)) == 1:
                    yield node_for(it, PROJECT_MISSION, it.name, "infrastructure", declared=True)


def _text(content: bytes) -> bytes:
    return content.replace(b"\r\n", b"\n")


class _WithoutBuilds(Cache):
    """Lends the scans of unchanged files, but nothing that Lean said. It is never saved."""

    _HIDDEN = ("kernel", "log")

    def get_many(self, kind: str, stamps: Mapping[str, str], of: type[T]) -> dict[str, T]:
        return {} if kind.startswith(self._HIDDEN) else super().get_many(kind, stamps, of)

    def stamps(self, kind: str) -> dict[str, str]:
        return {} if kind.startswith(self._HIDDEN) else super().stamps(kind)
