"""Placing boxes and arrows with Graphviz. It sees only sizes, never users' text."""

import re
from collections import Counter
from typing import NamedTuple
from unicodedata import east_asian_width

from tracker.reports.graph.view import EdgeKind, Edges, Vertex, View, depths, edges_to_draw

FONT_SIZE = 13
LINE_HEIGHT = 16
NOTE_HEIGHT = 13
BAR_HEIGHT = 30
PADDING = 9
SIGN_WIDTH = 18

_MARGIN = 12
_LINE_WIDTH = 150
_MAX_LINES = 3
_RANK_GAP = 44
_NODE_GAP = 14
_SCREEN = (1150, 640)
_MAX_EDGES = 1_200
_MAX_BENDS = 4_000  # edges times the ranks that they cross, past which routing them takes many seconds
_BREAKS = re.compile(r"(?<=[ ._/-])|(?<=[a-z])(?=[A-Z])")

Point = tuple[float, float]


class Box(NamedTuple):
    vertex: Vertex
    lines: list[str]
    width: int
    height: int
    x: float = 0  # of the top left corner
    y: float = 0


class Arrow(NamedTuple):
    user: str
    used: str
    kind: EdgeKind
    curve: list[Point]  # a start, then three points for each Bézier piece


class Layout(NamedTuple):
    width: int
    height: int
    across: bool  # whether arrows run from left to right, not downwards
    boxes: list[Box]
    arrows: list[Arrow]
    left_out: int  # edges that are not drawn


def lay_out(view: View) -> Layout:
    from pygraphviz import AGraph

    boxes = [_box(vertex) for vertex in view.vertices]
    if not boxes:
        return Layout(2 * _MARGIN, 2 * _MARGIN, False, [], [], 0)
    drawn = edges_to_draw(view.edges)
    depth = depths(drawn)
    pairs = _affordable(drawn, depth)
    across = _fits_better_across(boxes, depth, pairs)
    number = {box.vertex.id: index for index, box in enumerate(boxes)}
    graph = AGraph(directed=True, rankdir="LR" if across else "TB", pack=_NODE_GAP + 4, packmode="graph")
    graph.graph_attr.update(ranksep=_RANK_GAP / 72, nodesep=_NODE_GAP / 72, nslimit=8, mclimit=0.7)
    graph.node_attr.update(shape="box", fixedsize="true", label="")
    graph.edge_attr.update(arrowhead="none")
    for index, box in enumerate(boxes):
        graph.add_node(index, width=box.width / 72, height=box.height / 72)
    for user, used in pairs:
        graph.add_edge(number[used], number[user])
    rows = [line.split() for line in graph.draw(format="plain", prog="dot").decode().splitlines()]
    graph.close()
    width, height = (float(inches) * 72 for inches in rows[0][2:4])

    def point(x: str, y: str) -> Point:
        return float(x) * 72 + _MARGIN, height - float(y) * 72 + _MARGIN

    arrows = []
    for row in rows:
        if row[0] == "node":
            box, (x, y) = boxes[int(row[1])], point(row[2], row[3])
            boxes[int(row[1])] = box._replace(x=x - box.width / 2, y=y - box.height / 2)
        elif row[0] == "edge":
            used, user = (boxes[int(end)].vertex.id for end in row[1:3])
            curve = [point(row[at], row[at + 1]) for at in range(4, 4 + 2 * int(row[3]), 2)]
            arrows.append(Arrow(user, used, drawn[user][used], curve))
    left_out = sum(map(len, view.edges.values())) - len(arrows)
    return Layout(round(width) + 2 * _MARGIN, round(height) + 2 * _MARGIN, across, boxes, arrows, left_out)


def _affordable(edges: Edges, depth: dict[str, int]) -> list[tuple[str, str]]:
    """The shortest edges, as many as can be laid out quickly."""
    spans = [(max(1, depth[user] - depth[used]), user, used) for user in edges for used in edges[user]]
    kept, bends = set(), 0
    for span, user, used in sorted(spans)[:_MAX_EDGES]:
        if (bends := bends + span) <= _MAX_BENDS:
            kept.add((user, used))
    return [(user, used) for _, user, used in spans if (user, used) in kept]


def _fits_better_across(boxes: list[Box], depth: dict[str, int], pairs: list[tuple[str, str]]) -> bool:
    joined = {end for pair in pairs for end in pair}
    ranks = Counter(depth[key] for key in joined) or Counter([0])
    width = sum(box.width for box in boxes) / len(boxes)
    height = sum(box.height for box in boxes) / len(boxes)
    long, broad = len(ranks), max(ranks.values())
    across = max(long * (width + _RANK_GAP) / _SCREEN[0], broad * (height + _NODE_GAP) / _SCREEN[1])
    down = max(broad * (width + _NODE_GAP) / _SCREEN[0], long * (height + _RANK_GAP) / _SCREEN[1])
    return across < down and down > 0.8


def _box(vertex: Vertex) -> Box:
    is_part = vertex.role == "part"
    boldness = 1.09 if vertex.role in ("goal", "part") else 1
    lines = _wrap(vertex.label, _LINE_WIDTH + 20 * is_part)
    widest = max(*(_width(line) * boldness for line in lines), _width(vertex.note) * 0.9)
    width = max(widest, _LINE_WIDTH + 30) if is_part else widest + SIGN_WIDTH
    height = len(lines) * LINE_HEIGHT + NOTE_HEIGHT * bool(vertex.note) + BAR_HEIGHT * is_part
    return Box(vertex, lines, round(width) + 2 * PADDING + 2, height + 2 * PADDING - 4)


def _wrap(label: str, limit: int) -> list[str]:
    lines = [""]
    for word in _BREAKS.split(" ".join(label[:200].split())):
        for piece in (word[at : at + 22] for at in range(0, len(word), 22)):
            if lines[-1] and _width((lines[-1] + piece).rstrip()) > limit:
                lines.append("")
            lines[-1] += piece
    if len(lines) > _MAX_LINES:
        # Lean names differ at their ends, titles at their starts.
        is_name = " " not in label
        kept = lines[-_MAX_LINES:] if is_name else lines[:_MAX_LINES]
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
