"""Reading a plan's files, which on a stranger's checkout may point anywhere."""

from collections.abc import Collection
from pathlib import Path

from tracker.errors import InputError
from tracker.project import Project


def is_inside(project: Project, path: Path) -> bool:
    """Whether `path` stays in the project once `..` and symbolic links are followed."""
    return project.disk.resolve(path).is_relative_to(project.root)


def is_publishable(project: Project, path: Path, suffixes: Collection[str]) -> bool:
    """Whether it leads to a file of one of those kinds in the project. What a plan reads ends up on pages."""
    real = project.disk.resolve(path)
    return real.is_relative_to(project.root) and real.suffix.lower() in suffixes


def read_inside(project: Project, path: Path) -> str:
    file = project.relative(path)
    if not is_publishable(project, path, [path.suffix]):
        raise InputError(
            f"{file}: links to a file outside the project, or of another kind; put a copy in its place"
        )
    return project.disk.read_text(path, file)
