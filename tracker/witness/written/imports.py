"""Which file of the project an `import` in a witness means. The reader and the loader share this rule."""

import os
import sys
from pathlib import Path

from tracker.files import PACKAGE
from tracker.store.disk import DISK, Disk


def find_module(
    name: str, level: int, importer: Path, mission: Path, root: Path, disk: Disk = DISK
) -> list[Path]:
    """The file or folder of each part of a dotted name, or nothing if the project does not have it.

    An absolute name is looked for beside the witness, then in `obligations/`, then in the project's root.
    """
    parts = name.split(".") if name else []
    if level:
        base = importer.parents[min(level, len(importer.parents)) - 1]
        return (_walk(disk, base, parts) if parts else [base]) if base.is_relative_to(root) else []
    if parts[0] == "tracker":
        return []
    for base in (mission, root / "obligations", root):
        chain = _walk(disk, base, parts)
        if chain and (any(map(disk.is_file, chain)) or _is_namespace(disk, chain, parts[0])):
            return chain
    return []


def find_on_path(name: str, root: Path) -> list[Path]:
    """The same, in the folders of the project that a witness has put on `sys.path`."""
    parts = name.split(".")
    for folder in (Path(entry).resolve() for entry in sys.path):
        chain = _walk(DISK, folder, parts) if is_own(folder, root) else []
        if any(path.is_file() and is_own(path, root) for path in chain):
            return chain
    return []


def is_own(path: Path, root: Path) -> bool:
    """False also for what is installed, though an environment may lie inside the project."""
    installed = "site-packages" in path.parts or any(
        map(path.is_relative_to, (PACKAGE, Path(os.__file__).parent))
    )
    return path.is_relative_to(root) and not installed


def submodule(package: Path, name: str, disk: Disk = DISK) -> Path | None:
    """What `from package import name` loads, where that is a module."""
    if package.name == "__init__.py":
        package = package.parent
    return next(iter(_walk(disk, package, [name])), None)


def _walk(disk: Disk, folder: Path, parts: list[str]) -> list[Path]:
    chain = []
    for part in parts:
        candidates = (folder / part / "__init__.py", folder / f"{part}.py")
        folder /= part
        found = next(filter(disk.is_file, candidates), folder if disk.is_dir(folder) else None)
        if found is None:
            return []
        chain.append(found)
    return chain


def _is_namespace(disk: Disk, chain: list[Path], top: str) -> bool:
    """As in Python, a plain folder yields to an installed module: a mission may be called `random`."""
    from importlib.machinery import PathFinder

    has_code = any(entry.name.endswith(".py") for entry in disk.entries(chain[-1]))
    if top in sys.stdlib_module_names or not (top == "obligations" or has_code):
        return False
    installed = PathFinder.find_spec(top)
    return installed is None or installed.origin is None
