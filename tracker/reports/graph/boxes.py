"""The lines and the size of each box, worked out without a font."""

import re
from typing import NamedTuple
from unicodedata import east_asian_width

from tracker.reports.graph.view import Vertex

FONT_SIZE = 13
LINE_HEIGHT = 16
PADDING = 9
SIGN_WIDTH = 18

_NOTE_HEIGHT = 13
_BAR_HEIGHT = 30
_LINE_WIDTH = 140
_PART_WIDTH = 122
_MAX_LINES = 3
_BREAKS = re.compile(r"(?<=[ ._/-])|(?<=[a-z])(?=[A-Z])")


class Box(NamedTuple):
    vertex: Vertex
    lines: list[str]
    width: int
    height: int
    x: float = 0  # of the top left corner
    y: float = 0


def box_for(vertex: Vertex) -> Box:
    is_part = vertex.role == "part"
    boldness = 1.09 if vertex.role in ("goal", "part") else 1
    lines = _wrap(vertex.label, _PART_WIDTH - 8 if is_part else _LINE_WIDTH, _MAX_LINES + is_part)
    widest = max(*(_width(line) * boldness for line in lines), _width(vertex.note) * 0.9)
    width = max(widest, _PART_WIDTH, 30 * len(vertex.counts)) if is_part else widest + SIGN_WIDTH
    height = len(lines) * LINE_HEIGHT + _NOTE_HEIGHT * bool(vertex.note) + _BAR_HEIGHT * is_part
    return Box(vertex, lines, round(width) + 2 * PADDING + 2, height + 2 * PADDING - 4)


def _wrap(label: str, limit: int, most: int) -> list[str]:
    lines = [""]
    for word in _BREAKS.split(" ".join(label[:200].split())):
        for piece in (word[at : at + 22] for at in range(0, len(word), 22)):
            if lines[-1] and _width((lines[-1] + piece).rstrip()) > limit:
                lines.append("")
            lines[-1] += piece
    if len(lines) > most:
        # Lean names differ at their ends, titles at their starts.
        is_name = " " not in label
        kept = lines[-most:] if is_name else lines[:most]
        lines = ["…" + kept[0], *kept[1:]] if is_name else [*kept[:-1], kept[-1].rstrip() + "…"]
    return [line.rstrip() for line in lines]


def _width(text: str) -> float:
    """In Arial, roughly."""
    return FONT_SIZE * sum(map(_ems, text))


def _ems(character: str) -> float:
    if character in " .,:;'|!ijlftrI()[]/-":
        return 0.31
    if character in "mwMW@%…" or east_asian_width(character) in "WF":
        return 0.92
    return 0.56 if character.islower() or character.isdigit() or character == "_" else 0.71
