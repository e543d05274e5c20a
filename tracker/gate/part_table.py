"""Writing each definition's digest once, however many statements reach it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tracker.files import digest
from tracker.model import Meaning

Written = str | dict[str, str]  # a digest; or `itself`, and the variables and notation that bear on it

_ITSELF = "itself"
_BEARS_ON = " (for "  # as in `variable n (for foo)`
_SUFFIX = re.compile(r" #[0-9a-f]{12}\Z")


class _Part(NamedTuple):
    name: str
    digest: str
    context: tuple[tuple[str, str], ...]


class PartTable:
    """A part's label is its name, with a suffix where the name means several things."""

    def __init__(self, meanings: Iterable[Meaning | None]) -> None:
        parts = {part for meaning in meanings if meaning for part in _parts(meaning)}
        repeats = Counter(part.name for part in parts)
        self._labels = {
            part: part.name if repeats[part.name] == 1 and not _SUFFIX.search(part.name) else _suffixed(part)
            for part in parts
        }

    def labels_of(self, meaning: Meaning | None) -> list[str]:
        return sorted(self._labels[part] for part in _parts(meaning)) if meaning else []

    def written(self) -> dict[str, Written]:
        return {
            label: {_ITSELF: part.digest, **dict(part.context)} if part.context else part.digest
            for part, label in sorted(self._labels.items())
        }


def look_up(labels: list[str], table: dict[str, Written]) -> dict[str, str]:
    """The parts of a meaning. Raises `KeyError` for a label that the table lacks."""
    parts = {}
    for label in labels:
        name, written = _SUFFIX.sub("", label), table[label]
        for key, value in [(_ITSELF, written)] if isinstance(written, str) else written.items():
            parts[name if key == _ITSELF else f"{key}{_BEARS_ON}{name})"] = value
    return parts


def _parts(meaning: Meaning) -> list[_Part]:
    own: dict[str, str] = {}
    contexts = defaultdict(list)
    for name, value in meaning.parts.items():
        key, bears, owner = name.rpartition(_BEARS_ON)
        if bears and key != _ITSELF and owner.endswith(")") and owner[:-1] in meaning.parts:
            contexts[owner[:-1]].append((key, value))
        else:
            own[name] = value
    return [_Part(name, value, tuple(sorted(contexts[name]))) for name, value in own.items()]


def _suffixed(part: _Part) -> str:
    return f"{part.name} #{digest(part.digest, *(text for pair in part.context for text in pair))[:12]}"
