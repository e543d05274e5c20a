"""The lines and the size of each box, worked out without a font."""

import re
from collections import Counter
from typing import NamedTuple
from unicodedata import east_asian_width

from msgspec.structs import replace

from tracker.reports.graph.view import Vertex

FONT_SIZE = 13
LINE_HEIGHT = 16
NOTE_HEIGHT = 13
PADDING = 9
SIGN_WIDTH = 18

_BAR_HEIGHT = 30
_LINE_WIDTH = 140
_PART_WIDTH = 122
_MAX_LINES = 3
_MAX_NOTE = 26
_BREAKS = re.compile(r"(?<=[ ._/-])|(?<=[a-z])(?=[A-Z])")


class Box(NamedTuple):
    vertex: Vertex
    lines: list[str]
    note: str
    width: int
    height: int
    x: float = 0  # of the top left corner
    y: float = 0


def boxes_for(vertices: list[Vertex]) -> list[Box]:
    """Boxes that would read the same show the end of their ids too."""
    boxes = list(map(_box_for, vertices))
    alike = Counter((*box.lines, box.note) for box in boxes)
    return [
        _box_for(replace(box.vertex, note=box.vertex.id.rpartition("/")[2]))
        if alike[*box.lines, box.note] > 1 and not box.vertex.doubted
        else box
        for box in boxes
    ]


def _box_for(vertex: Vertex) -> Box:
    is_part = vertex.role == "part"
    boldness = 1.09 if vertex.role in ("goal", "part") else 1
    lines = _wrap(vertex.label, _PART_WIDTH - 8 if is_part else _LINE_WIDTH, _MAX_LINES + is_part)
    note = _shortened(vertex.note, _MAX_NOTE)
    widest = max(*(_width(line) * boldness for line in lines), _width(note) * 0.9)
    width = max(widest, _PART_WIDTH, 30 * len(vertex.counts)) if is_part else widest + SIGN_WIDTH
    height = len(lines) * LINE_HEIGHT + NOTE_HEIGHT * bool(vertex.note) + _BAR_HEIGHT * is_part
    return Box(vertex, lines, note, round(width) + 2 * PADDING + 2, height + 2 * PADDING - 4)


def _wrap(label: str, limit: int, most: int) -> list[str]:
    lines = [""]
    for word in _BREAKS.split(_shortened(label, 200)):
        for piece in (word[at : at + 22] for at in range(0, len(word), 22)):
            if lines[-1] and _width((lines[-1] + piece).rstrip()) > limit:
                lines.append("")
            lines[-1] += piece
    if len(lines) > most:
        # Lean names differ at their ends. Titles differ at their starts, or in a bracket at the end.
        if " " not in label:
            lines = ["…" + lines[-most], *lines[1 - most :]]
        elif label.endswith(")"):
            lines = [*lines[: most - 2], lines[most - 2].rstrip() + "…", _ending(label, limit)]
        else:
            lines = [*lines[: most - 1], lines[most - 1].rstrip() + "…"]
    return [line.rstrip() for line in lines]


def _shortened(text: str, most: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[: most * 2 // 3]}…{line[1 - most // 3 :]}"


def _ending(label: str, limit: int) -> str:
    """As much of its last bracket as fits on a line."""
    ending = whole = " ".join(label[max(0, label.rfind("(")) :][-200:].split())
    while _width(ending) > limit:
        ending = ending[1:]
    return ending if ending == whole else "…" + ending[1:]


def _width(text: str) -> float:
    """In Arial, roughly."""
    return FONT_SIZE * sum(map(_ems, text))


def _ems(character: str) -> float:
    if character in " .,:;'|!ijlftrI()[]/-":
        return 0.31
    if character in "mwMW@%…" or east_asian_width(character) in "WF":
        return 0.92
    return 0.56 if character.islower() or character.isdigit() or character == "_" else 0.71
