"""Telling the live site of changes to the sources, the plan, the commit and the evidence."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from watchfiles import watch

from tracker.commands.serve.live_site import LiveSite
from tracker.project import Project
from tracker.reports.prose.figures import FIGURE_SUFFIXES
from tracker.store.cache import FILE_NAME

_READ = (
    *(".lean", ".toml", ".json", ".yaml", ".yml", "lean-toolchain", ".py", ".md", "HEAD"),
    *(".tex", ".sty", ".cls", ".bib", ".cfg", ".html", ".css", ".js", *FIGURE_SUFFIXES),
)
_NOT_OURS = ("node_modules", "__pycache__", "lake-packages")
_MARKS_OF_OUTPUT = {"obligations-site.json", "obligations-badges.json", "pyvenv.cfg"}
_QUIET_MILLISECONDS = 40


def follow_changes(site: LiveSite, started: Callable[[], None]) -> None:
    """Until it is interrupted. `started` is called once, when no change can be missed any more."""
    is_first = True
    while True:
        folders = _folders(site.project)
        # Each is watched alone: a recursive watch would take in all of Mathlib, under .lake.
        batches = watch(
            *folders,
            recursive=False,
            watch_filter=None,
            step=_QUIET_MILLISECONDS,
            rust_timeout=200,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        with suppress(FileNotFoundError):  # a folder went before it was watched
            for number, batch in enumerate(batches):
                paths = {Path(path) for _, path in batch}
                if number == 0 and is_first:
                    started()
                    site.report_faults()
                # What happened between two watches is not known.
                is_edit = (number == 0 and not is_first) or any(map(_is_read, paths))
                is_first = False
                if is_edit or any(path.name.startswith(FILE_NAME) for path in paths):
                    site.changed(only_the_cache=not is_edit)
                may_differ = is_edit or any(path in folders or path.is_dir() for path in paths)
                if may_differ and _folders(site.project) != folders:
                    break


def _is_read(path: Path) -> bool:
    return path.name.endswith(_READ) and not path.name.startswith(".")


def _folders(project: Project) -> dict[Path, int]:
    """With their inodes, since a folder that is made again needs a new watch."""
    found = [project.cache_dir, project.root / ".git" / "logs", project.root / ".github"]
    for top in dict.fromkeys([project.root, project.lean_root]):
        for folder, below, files in os.walk(top):
            is_output = folder != str(top) and not _MARKS_OF_OUTPUT.isdisjoint(files)
            below[:] = [it for it in below if not (is_output or it.startswith(".") or it in _NOT_OURS)]
            found += [] if is_output else [Path(folder)]
    inodes = {}
    for path in found:
        with suppress(OSError):
            inodes[path] = path.stat().st_ino
    return inodes
