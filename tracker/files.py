"""Reading and writing users' files, and where our own are."""

import hashlib
import os
import posixpath
import re
import shutil
from fnmatch import translate
from functools import cache
from pathlib import Path

from tracker.errors import FileChanged, InputError

MAX_FILE_BYTES = 64 * 2**20
PACKAGE = Path(__file__).parent


def read_bytes(path: Path | str, shown_as: str) -> bytes:
    """The content of a file, which is called `shown_as` in errors."""
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (a Path per file is slow at Mathlib's size)
            if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
                raise InputError(f"{shown_as}: larger than the limit of 64 MB; split or exclude it")
            return file.read()
    except OSError as error:
        raise InputError(f"{shown_as}: cannot be read ({error.strerror}); check the path") from None


def decode(content: bytes, shown_as: str) -> str:
    """UTF-8 text without a byte-order mark and with `\\n` for line ends."""
    try:
        return content.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{shown_as}:{line}: not UTF-8; save the file as UTF-8") from None


def decode_loosely(content: bytes) -> str:
    """The same for what is only searched or shown, where a byte that is no UTF-8 need not stop a command."""
    return content.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def encode(content: str | bytes) -> bytes:
    """For output. A character that UTF-8 lacks, as from a broken file name, becomes `?`."""
    return content.encode("utf-8", "replace") if isinstance(content, str) else content


def read_text(path: Path, shown_as: str) -> str:
    return decode(read_bytes(path, shown_as), shown_as)


def write_text(path: Path, text: str, *, replacing: bytes | None = None) -> None:
    """Replaces `path` in one step, so that an interruption leaves the old content or the new.

    The file keeps its permissions. With `replacing`, it is written only if that is still its content.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            if path.is_file():
                shutil.copymode(path, draft)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if replacing is not None and path.read_bytes() != replacing:  # as late as it can be asked
            raise FileChanged(f"{path}: edited while this ran, so it was not written; run the command again")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def path_pattern(globs: list[str]) -> re.Pattern[str]:
    """Matches the files that a glob names, and those in a folder that it names."""
    patterns = []
    for written in globs:
        glob = posixpath.normpath(written.replace("\\", "/")).lstrip("/")
        for spelling in {glob, glob.replace("**/", "")}:
            patterns += [translate(spelling), translate(f"{spelling}/*")]
    return re.compile("|".join(patterns) or "(?!)")


def digest(*parts: str | bytes) -> str:
    """128 bits of SHA-256 over the parts, in hexadecimal."""
    state = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        state.update(b"%d:" % len(data))
        state.update(data)
    return state.hexdigest()[:32]


@cache
def code_digest() -> str:
    """Identifies all of our code, so that what another version cached is not reused."""
    parts: list[str | bytes] = []
    for folder, subfolders, names in os.walk(PACKAGE):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        for name in sorted(names):
            if name.endswith((".py", ".lean")):
                parts += name, read_bytes(f"{folder}/{name}", name)
    return digest(*parts)


def templates_dir() -> Path:
    """Inside the package when installed from a wheel, beside it in a checkout."""
    packaged = PACKAGE / "templates"
    return packaged if packaged.is_dir() else PACKAGE.parent / "templates"
