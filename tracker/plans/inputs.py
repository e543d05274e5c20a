"""Reading a plan's files, which on a stranger's checkout may point anywhere."""

import os
from collections.abc import Collection
from pathlib import Path

from tracker.errors import InputError
from tracker.files import read_text
from tracker.project import Project


def is_inside(project: Project, path: Path) -> bool:
    """Whether `path` stays in the project once `..` and symbolic links are followed."""
    return Path(os.path.realpath(path)).is_relative_to(project.root)


def is_file(path: Path) -> bool:
    """False too for a name that the system refuses, where `Path.is_file` raises."""
    return os.path.isfile(path)  # noqa: PTH113


def is_publishable(project: Project, path: Path, suffixes: Collection[str]) -> bool:
    """Whether it leads to a file of one of those kinds in the project. What a plan reads ends up on pages."""
    real = Path(os.path.realpath(path))
    return real.is_relative_to(project.root) and real.suffix.lower() in suffixes


def read_inside(project: Project, path: Path) -> str:
    file = project.relative(path)
    if not is_publishable(project, path, [path.suffix]):
        raise InputError(
            f"{file}: links to a file outside the project, or of another kind; put a copy in its place"
        )
    return read_text(path, file)
