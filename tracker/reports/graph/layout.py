"""Placing boxes and arrows with Graphviz. It sees only sizes, never users' text."""

from collections import Counter, defaultdict
from typing import NamedTuple

from tracker.graphs import components
from tracker.reports.graph.boxes import Box, boxes_for
from tracker.reports.graph.edges import EdgeKind, depths, without_cycles
from tracker.reports.graph.view import Pair, View

_MARGIN = 12
_RANK_GAP = 36
_NODE_GAP = 14
_PIECE_GAP = 22
_SCREEN = (1300, 620)
_MAX_EDGES = 1_200
_MAX_BENDS = 4_000  # edges times the ranks that they cross, past which routing them takes many seconds

Point = tuple[float, float]


class Arrow(NamedTuple):
    user: str
    used: str
    kind: EdgeKind
    indirect: bool
    faint: bool
    curve: list[Point]  # a start, then three points for each Bézier piece


class Layout(NamedTuple):
    width: int
    height: int
    boxes: list[Box]
    arrows: list[Arrow]


class _Piece(NamedTuple):
    """Boxes that arrows connect, and the rectangle around them."""

    ids: list[str]
    left: float
    top: float
    width: float
    height: float


def lay_out(view: View) -> Layout:
    boxes = boxes_for(view.vertices)
    if not boxes:
        return Layout(2 * _MARGIN, 2 * _MARGIN, [], [])
    depth = depths(without_cycles(view.edges))
    pairs = [(user, used) for user, uses in view.edges.items() for used in uses]
    neighbours = defaultdict(list)
    for user, used in pairs:
        neighbours[user].append(used)
        neighbours[used].append(user)
    connected = list(components((box.vertex.id for box in boxes), neighbours.__getitem__))
    across = _fits_better_across(boxes, Counter(depth[key] for key in max(connected, key=len)))
    routed = _affordable(pairs, depth, view.faint)
    arrows = [Arrow(*it, view.edges[it[0]][it[1]], it in view.indirect, it in view.faint, []) for it in pairs]
    boxes, curves = _run_dot(boxes, [it for it in arrows if (it.user, it.used) in routed], across)
    placed = {box.vertex.id: box for box in boxes}
    arrows = [
        it._replace(curve=curves.get((it.user, it.used)) or _straight(placed[it.used], placed[it.user]))
        for it in arrows
    ]
    with_goal = {vertex.id for vertex in view.vertices if vertex.has_goal}
    width, height, shifts = _packed([_piece(ids, boxes, arrows) for ids in connected], with_goal)
    return Layout(
        round(width) + 2 * _MARGIN,
        round(height) + 2 * _MARGIN,
        [
            box._replace(x=box.x + shifts[box.vertex.id][0], y=box.y + shifts[box.vertex.id][1])
            for box in boxes
        ],
        [arrow._replace(curve=_shifted(arrow.curve, *shifts[arrow.user])) for arrow in arrows],
    )


def _run_dot(
    boxes: list[Box], arrows: list[Arrow], across: bool
) -> tuple[list[Box], dict[Pair, list[Point]]]:
    from pygraphviz import AGraph

    number = {box.vertex.id: str(index) for index, box in enumerate(boxes)}
    source = [
        f"digraph {{ rankdir={'LR' if across else 'TB'}; pack=true; packmode=array; nslimit=8; mclimit=0.7;",
        f"ranksep={_RANK_GAP / 72:.3f}; nodesep={_NODE_GAP / 72:.3f};",
        'node [shape=box, fixedsize=true, label=""]; edge [arrowhead=none];',
        *(
            f"{at} [width={box.width / 72:.3f}, height={box.height / 72:.3f}];"
            for at, box in enumerate(boxes)
        ),
        *(f"{number[it.used]} -> {number[it.user]} [weight={1 if it.faint else 4}];" for it in arrows),
        "}",
    ]
    graph = AGraph(string="\n".join(source))
    rows = [line.split() for line in graph.draw(format="plain", prog="dot").decode().splitlines()]
    graph.close()
    centres = {row[1]: _points(row[2:4])[0] for row in rows if row[0] == "node"}
    curves = {(row[1], row[2]): _points(row[4 : 4 + 2 * int(row[3])]) for row in rows if row[0] == "edge"}
    placed = ((box, *centres[number[box.vertex.id]]) for box in boxes)
    return (
        [box._replace(x=x - box.width / 2, y=y - box.height / 2) for box, x, y in placed],
        {(it.user, it.used): curves.get((number[it.used], number[it.user]), []) for it in arrows},
    )


def _straight(start: Box, end: Box) -> list[Point]:
    """From border to border, whatever lies between."""

    def towards(box: Box, other: Box) -> Point:
        x, y = box.x + box.width / 2, box.y + box.height / 2
        right, down = other.x + other.width / 2 - x, other.y + other.height / 2 - y
        share = 0.5 / max(abs(right) / box.width, abs(down) / box.height, 0.5)
        return x + right * share, y + down * share

    return [towards(start, end)] * 2 + [towards(end, start)] * 2


def _points(inches: list[str]) -> list[Point]:
    return [(float(x) * 72, float(y) * -72) for x, y in zip(inches[::2], inches[1::2], strict=True)]


def _shifted(points: list[Point], right: float, down: float) -> list[Point]:
    return [(x + right, y + down) for x, y in points]


def _piece(ids: list[str], boxes: list[Box], arrows: list[Arrow]) -> _Piece:
    members = set(ids)
    own = [box for box in boxes if box.vertex.id in members]
    points = [(box.x, box.y) for box in own] + [(box.x + box.width, box.y + box.height) for box in own]
    xs, ys = zip(
        *points, *(at for arrow in arrows if arrow.user in members for at in arrow.curve), strict=True
    )
    return _Piece(ids, min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def _packed(pieces: list[_Piece], first: set[str]) -> tuple[float, float, dict[str, Point]]:
    """The size, and how far each box moves. Graphviz's own packing ignores the shape of a screen.

    A piece with one of the boxes `first` goes at the top left.
    """
    pieces = sorted(pieces, key=lambda piece: (first.isdisjoint(piece.ids), -piece.height))
    widest = max(piece.width for piece in pieces)
    tries = (_shelved(pieces, max(widest, _SCREEN[0] * share)) for share in (0.6, 0.8, 1, 1.2, 1.5, 2, 3))
    return min(tries, key=lambda packing: _shrinkage(*packing[:2]))


def _shelved(pieces: list[_Piece], limit: float) -> tuple[float, float, dict[str, Point]]:
    """Each piece takes the first free rectangle that holds it, and leaves one beside and one below."""
    free = [(0.0, 0.0, limit, float("inf"))]
    shifts: dict[str, Point] = {}
    right = bottom = 0.0
    for piece in pieces:
        at = next(at for at, room in enumerate(free) if room[2] >= piece.width and room[3] >= piece.height)
        x, y, width, height = free[at]
        taken_width, taken_height = piece.width + _PIECE_GAP, piece.height + _PIECE_GAP
        free[at : at + 1] = [
            (x + taken_width, y, width - taken_width, piece.height),
            (x, y + taken_height, width, height - taken_height),
        ]
        shifts.update(dict.fromkeys(piece.ids, (x - piece.left + _MARGIN, y - piece.top + _MARGIN)))
        right, bottom = max(right, x + piece.width), max(bottom, y + piece.height)
    return right, bottom, shifts


def _affordable(pairs: list[Pair], depth: dict[str, int], faint: set[Pair]) -> set[Pair]:
    """As many edges as can be led around the boxes quickly, the short ones first."""
    spans = [
        ((user, used) in faint, max(1, abs(depth[user] - depth[used])), user, used) for user, used in pairs
    ]
    kept, bends = set(), 0
    for _, span, user, used in sorted(spans)[:_MAX_EDGES]:
        if (bends := bends + span) <= _MAX_BENDS:
            kept.add((user, used))
    return kept


def _fits_better_across(boxes: list[Box], ranks: Counter[int]) -> bool:
    width = sum(box.width for box in boxes) / len(boxes)
    height = sum(box.height for box in boxes) / len(boxes)
    long, broad = len(ranks), max(ranks.values())
    across = _shrinkage(long * (width + _RANK_GAP), broad * (height + _NODE_GAP))
    down = _shrinkage(broad * (width + _NODE_GAP), long * (height + _RANK_GAP))
    return across < down and down > 0.8


def _shrinkage(width: float, height: float) -> float:
    """How many times too large it is for a screen."""
    return max(width / _SCREEN[0], height / _SCREEN[1])
