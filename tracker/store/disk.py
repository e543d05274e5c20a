"""The one way in which readers get at a project's files, so that what they read can be recorded."""

import os
from pathlib import Path

from tracker.files import decode, read_bytes
from tracker.store.file_index import FileEntry, FileIndex

FILE, FOLDER, NOTHING = "file", "folder", ""


class Disk:
    """This one records nothing; `reads.RecordingDisk` does."""

    def read_bytes(self, path: Path | str, shown_as: str) -> bytes:
        return read_bytes(path, shown_as)

    def indexed(self, index: FileIndex, path: str, shown_as: str = "") -> FileEntry:
        """The file's digest, and its content only if the index did not know that."""
        return index.look_up(path, shown_as or path)

    def entries(self, folder: Path | str) -> list[os.DirEntry[str]]:
        """Empty for what is no folder, or cannot be read."""
        try:
            return list(os.scandir(folder))
        except OSError:
            return []

    def kind(self, path: Path | str) -> str:
        """Of what the path leads to. Unlike `Path.is_file`, it takes a name that the system refuses."""
        return FILE if os.path.isfile(path) else FOLDER if os.path.isdir(path) else NOTHING  # noqa: PTH112, PTH113

    def real_path(self, path: Path | str) -> str:
        """With `..` and symbolic links followed."""
        return os.path.realpath(path)

    def size(self, path: Path | str) -> int:
        """In bytes; 0 where there is no file."""
        return os.path.getsize(path) if os.path.isfile(path) else 0  # noqa: PTH113, PTH202

    def read_text(self, path: Path, shown_as: str) -> str:
        return decode(self.read_bytes(path, shown_as), shown_as)

    def resolve(self, path: Path) -> Path:
        return Path(self.real_path(path))

    def is_file(self, path: Path | str) -> bool:
        return self.kind(path) == FILE

    def is_dir(self, path: Path | str) -> bool:
        return self.kind(path) == FOLDER


DISK = Disk()
