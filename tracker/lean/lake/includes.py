"""The files that `include_str` reads. Lake does not know of them, so it rebuilds nothing when they change."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from tracker.lean.source.scan.lexer import blank

KEYWORD = b"include_str"

_STRING = r'"[^"\n]*"'
_PATH = rf"{_STRING}(?:\s*/\s*{_STRING})*+"
_USE = re.compile(
    rf"(?<![\w.«])include_str(?![\w'])\s*+(?:\(\s*({_PATH})\s*\)|({_PATH})(?!\s*(?:[/.]|\+\+|\|>|<\|)))?"
)
_MACRO = re.compile(r"`\(|\b(?:notation|infix[lr]?|prefix|postfix)\b")
_LAST_WORD = re.compile(r'([^\s"/\\{}]+)"')


class Included(NamedTuple):
    paths: list[str]  # those that are spelled out
    computed: bool  # some other path is not
    by_macro: bool  # so a file is read wherever the macro is used, and counted from there


def find_included(text: str, file: str) -> Included:
    """The paths are counted from the same folder as `file` is."""
    paths, computed, by_macro = [], False, False
    code = blank(text)
    for use in _USE.finditer(code):
        written = text[slice(*use.span(use.lastindex))] if use.lastindex else ""
        if written and "\\" not in written:
            parts = re.findall(r'"([^"]*)"', written)
            paths.append(posixpath.normpath(posixpath.join(posixpath.dirname(file), *parts)))
        else:
            computed = True
        command = re.split(r"\n(?=[^\s|])", code[: use.start()])[-1]
        by_macro |= bool(_MACRO.search(command))
    return Included(paths, computed, by_macro)


def likely_paths(root: Path, sources: Iterable[str]) -> list[str]:
    """For a path that is computed: the files under `root` whose names end as a string in the sources does."""
    endings = tuple({word for text in sources for word in _LAST_WORD.findall(text)})
    return sorted(path for path in _files(root) if path.endswith(endings))


def _files(root: Path) -> Iterator[str]:
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = set(subfolders) - {".git", ".lake", ".obligations", ".venv"}
        yield from (Path(folder, name).relative_to(root).as_posix() for name in names)
