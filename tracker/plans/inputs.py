"""Reading a plan's files, which on a stranger's checkout may point anywhere."""

import os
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


def read_inside(project: Project, path: Path) -> str:
    file = project.relative(path)
    if not is_inside(project, path):
        raise InputError(f"{file}: links to a file outside the project; put a copy in its place")
    return read_text(path, file)
