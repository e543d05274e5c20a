"""Changing many files of a folder so that, whenever the process is killed, it shows all changes or none."""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_AT_FDCWD = -100
_EXCHANGE = 2  # RENAME_EXCHANGE on Linux, RENAME_SWAP on macOS


@contextmanager
def out_of_sight(folder: Path) -> Iterator[Path]:
    """Gives where the folder is for the moment, while a copy made of hard links stands in for it.

    Files must be replaced there, not written to. Where no copy can stand in, the folder stays where it is.
    """
    folder = folder.resolve()
    aside = folder.parent / f".{folder.name}.obligations-swap"
    if not _can_move(folder):
        yield folder
        return
    shutil.rmtree(aside, ignore_errors=True)  # that of a run that was killed
    try:
        shutil.copytree(folder, aside, symlinks=True, copy_function=os.link)
        _exchange(folder, aside)
    except OSError:
        shutil.rmtree(aside, ignore_errors=True)
        yield folder
        return
    try:
        yield aside
        _exchange(folder, aside)
    finally:
        shutil.rmtree(aside, ignore_errors=True)


def _can_move(folder: Path) -> bool:
    """A checkout, or the folder that we work in, has other writers, whose files the copy would lose."""
    is_in_use = Path.cwd().is_relative_to(folder) or (folder / ".git").exists()
    return sys.platform in ("linux", "darwin") and not is_in_use and not os.path.ismount(folder)


def _exchange(one: Path, other: Path) -> None:
    """In one step, which Python's `os` does not offer."""
    library, first, second = ctypes.CDLL(None, use_errno=True), os.fsencode(one), os.fsencode(other)
    if hasattr(library, "renameat2"):
        failed = library.renameat2(_AT_FDCWD, first, _AT_FDCWD, second, _EXCHANGE)
    else:
        failed = not hasattr(library, "renamex_np") or library.renamex_np(first, second, _EXCHANGE)
    if failed:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
