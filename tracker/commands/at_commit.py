"""A commit and the work tree side by side, both read from source, since that is all a commit has."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from tracker.project import Project
from tracker.repo.revision import Revision
from tracker.store.cache import Cache
from tracker.workspace import Workspace

T = TypeVar("T")


@contextmanager
def at_commit(workspace: Workspace, revision: Revision) -> Iterator[Workspace | None]:
    """None where the commit has no project yet."""
    with _without_builds(workspace) as cache, TemporaryDirectory() as folder:
        root, config = revision.write_project(Path(folder).resolve())
        earlier = Workspace(Project(root, config, workspace.project.cache_dir), cache=cache)
        exists = earlier.layout.lakefile or earlier.layout.files or earlier.project.missions_dir.is_dir()
        yield earlier if exists else None


@contextmanager
def side_by_side(workspace: Workspace, revision: Revision) -> Iterator[tuple[Workspace | None, Workspace]]:
    with at_commit(workspace, revision) as earlier, ExitStack() as stack:
        cache = earlier.cache if earlier else stack.enter_context(_without_builds(workspace))
        yield earlier, Workspace(workspace.project, cache=cache)


def _without_builds(workspace: Workspace) -> "closing[Cache]":
    return closing(_WithoutBuilds(workspace.cache.directory))


class _WithoutBuilds(Cache):
    """Lends the scans of unchanged files, but nothing that Lean said. It is never saved."""

    _HIDDEN = ("kernel", "log", "doubts")

    def get_many(self, kind: str, stamps: Mapping[str, str], of: type[T]) -> dict[str, T]:
        return {} if kind.startswith(self._HIDDEN) else super().get_many(kind, stamps, of)

    def stamps(self, kind: str) -> dict[str, str]:
        return {} if kind.startswith(self._HIDDEN) else super().stamps(kind)
