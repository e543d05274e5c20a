"""Digests of the project's files that a result depends on."""

from pathlib import Path

from tracker.errors import InputError
from tracker.files import digest
from tracker.store.disk import DISK, Disk


def file_digest(root: Path, file: str, disk: Disk = DISK) -> str:
    """Empty for a file that is gone or is not the project's. Line ends and a byte-order mark do not count."""
    try:
        content = disk.read_bytes(inside(disk, root, root / file), file)
    except (InputError, ValueError):
        return ""
    return digest(content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n"))


def inside(disk: Disk, root: Path, path: Path) -> Path:
    """The same path, which must be that of a file in the project once links are resolved."""
    if not disk.is_file(path) or not disk.resolve(path).is_relative_to(root):
        raise InputError(f"{path.name}: not a file of this project; replace the link with the file")
    return path
