"""A laid-out view as SVG, which stands alone. In the pages, a style sheet and a script take it from there."""

from collections.abc import Callable, Iterator
from math import hypot

from markupsafe import Markup, escape

from tracker.reports.console import printable
from tracker.reports.graph.boxes import FONT_SIZE, LINE_HEIGHT, NOTE_HEIGHT, PADDING, SIGN_WIDTH, Box
from tracker.reports.graph.edges import EdgeKind
from tracker.reports.graph.layout import Arrow, Layout, Point
from tracker.reports.graph.view import Vertex
from tracker.reports.looks import LOOKS
from tracker.reports.progress import in_bar_order

EDGE_LINES: dict[EdgeKind, tuple[str, str]] = {  # colour and dashes
    "both": ("#66707d", "none"),
    "planned": ("#8a93a0", "6 4"),
    "actual": ("#b4690e", "1.5 3.5"),
    "mixed": ("#8a5cc7", "7 3 1.5 3"),
}
_INK = "#1b2129"
_READY = "#125fd0"
_HEAD = 7
_NOT_IN_XML = {0xFFFE: 0xFFFD, 0xFFFF: 0xFFFD}


def draw(title: str, layout: Layout, address: Callable[[Vertex], str] | None = None) -> Markup:
    """With `address`, each box is a link, and the ground is left to the page."""
    size = f'width="{layout.width}" height="{layout.height}"'
    number = {box.vertex.id: index for index, box in enumerate(layout.boxes)}
    pieces = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {layout.width} {layout.height}" '
        f'role="group" aria-label="{escape(title)}" font-family="Arial, Helvetica, sans-serif" '
        f'font-size="{FONT_SIZE}">',
        "" if address else f'<rect {size} fill="#fff"/>',
        "<defs>",
        *(
            f'<marker id="{head}-{kind}" class="{kind} {head}" viewBox="-1 0 10 8" refX="1" refY="4" '
            f'orient="auto" markerWidth="10" markerHeight="8" markerUnits="userSpaceOnUse">'
            f'<path d="M0 .8 7.5 4 0 7.2z" stroke="{colour}" fill="{fill or colour}"/></marker>'
            for head, fill in (("head", ""), ("hollow", "#fff"))
            for kind, (colour, _) in EDGE_LINES.items()
        ),
        '</defs><g class="edges" fill="none" stroke-width="1.3">',
        *(_arrow(arrow, number) for arrow in layout.arrows),
        '</g><g class="nodes">',
        *(_box(box, address(box.vertex) if address else "") for box in layout.boxes),
        "</g></svg>",
    ]
    return Markup(printable("\n".join(filter(None, pieces))).translate(_NOT_IN_XML))


def _arrow(arrow: Arrow, number: dict[str, int]) -> str:
    colour, dashes = EDGE_LINES[arrow.kind]
    start, *rest = (f"{x:.0f} {y:.0f}" for x, y in _with_room_for_the_head(arrow.curve))
    classes = " ".join(["edge", arrow.kind, *["indirect"] * arrow.indirect, *["faint"] * arrow.faint])
    opacity = ' opacity=".3"' * arrow.faint
    return (
        f'<path class="{classes}" data-ends="{number[arrow.user]} {number[arrow.used]}" '
        f'd="M{start}C{" ".join(rest)}" stroke="{colour}" stroke-dasharray="{dashes}"{opacity} '
        f'marker-end="url(#{"hollow" if arrow.indirect else "head"}-{arrow.kind})"/>'
    )


def _with_room_for_the_head(curve: list[Point]) -> list[Point]:
    (x, y), (from_x, from_y) = curve[-1], curve[-2] if curve[-2] != curve[-1] else curve[-3]
    back = _HEAD / (hypot(x - from_x, y - from_y) or 1)
    shift_x, shift_y = (from_x - x) * back, (from_y - y) * back
    return [*curve[:-2], *((x + shift_x, y + shift_y) for x, y in curve[-2:])]


def _box(box: Box, address: str) -> str:
    vertex, look = box.vertex, LOOKS[box.vertex.status]
    is_part = vertex.role == "part"
    state = counts_in_words(vertex) if is_part else f"{vertex.role}, {vertex.status}"
    ready = (f"{vertex.ready:,} ready" if is_part else "ready") * bool(vertex.ready)
    state = ", ".join(filter(None, [state, ready, "has the main goal" * vertex.has_goal]))
    traits = {
        vertex.status: not is_part,
        "outside": vertex.outside,
        "ready": ready,
        "has-goal": vertex.has_goal,
    }
    classes = " ".join(["node", vertex.role, *(name for name, applies in traits.items() if applies)])
    flags = _flag("ready", ready, box.width, _READY) + _flag("goal", "goal" * vertex.has_goal, 0, _INK)
    tag = "a" if address else "g"
    link = f' href="{escape(address)}"' if address else ""
    corner = 1 if vertex.role == "definition" else 9
    fill, line = ("#fff", "#8a93a0") if is_part else ("#fff" if vertex.outside else look.fill, look.line)
    return (
        f'<{tag}{link} class="{classes}" data-id="{escape(vertex.id)}" '
        f'transform="translate({box.x:.0f} {box.y:.0f})"><title>{escape(vertex.label)} ({state})</title>'
        f'<rect class="box" width="{box.width}" height="{box.height}" rx="{corner}" fill="{fill}" '
        f'stroke="{line}" stroke-width="{2.5 if vertex.role == "goal" or vertex.has_goal else 1}"/>'
        f"{''.join(_contents(box))}{flags}</{tag}>"
    )


def _flag(name: str, text: str, right: int, colour: str) -> str:
    """On a box's top edge: at its `right` end, or without that at its left. picture.js draws the same."""
    if not text:
        return ""
    width = 6 * len(text) + 8
    x = right - width - 5 if right else 5
    return (
        f'<g class="flag {name}-flag">'
        f'<rect x="{x}" y="-8" width="{width}" height="13" rx="6.5" fill="{colour}"/>'
        f'<text x="{x + width / 2}" y="2" font-size="10" text-anchor="middle" fill="#fff">{text}</text></g>'
    )


def _contents(box: Box) -> Iterator[str]:
    vertex, look = box.vertex, LOOKS[box.vertex.status]
    left = PADDING if vertex.role == "part" else PADDING + SIGN_WIDTH
    weight = ' font-weight="bold"' if vertex.role in ("goal", "part") else ""
    baseline = PADDING - 6
    for line in box.lines:
        baseline += LINE_HEIGHT
        yield f'<text x="{left}" y="{baseline}" fill="{_INK}"{weight}>{escape(line)}</text>'
    if vertex.note:
        looks = 'class="doubt" fill="#c01c28"' if vertex.doubted else 'class="note" fill="#59626e"'
        yield f'<text {looks} x="{left}" y="{baseline + 14}" font-size="11">{escape(box.note)}</text>'
    if vertex.role != "part":
        yield (
            f'<text class="sign" x="{PADDING + 6}" y="{box.height / 2 + 4.5}" text-anchor="middle" '
            f'font-weight="bold" fill="{look.line}">{look.sign}</text>'
        )
        return
    baseline += NOTE_HEIGHT * bool(vertex.note)
    x, unit = float(left), (box.width - 2 * PADDING) / sum(vertex.counts.values())
    for status, each in LOOKS.items():
        if width := vertex.counts.get(status, 0) * unit:
            place = f'x="{x:.1f}" y="{baseline + 8}" width="{width:.1f}" height="6"'
            yield f'<rect class="share {status}" {place} fill="{each.line}"/>'
            x += width
    signs = (f"{LOOKS[status].sign}\u2009{count}" for status, count in in_bar_order(vertex.counts).items())
    counts = counts_in_words(vertex) if len(vertex.counts) == 1 else "\u2002 ".join(signs)
    yield f'<text class="note" x="{left}" y="{baseline + 29}" font-size="11" fill="#59626e">{counts}</text>'


def counts_in_words(group: Vertex) -> str:
    return ", ".join(f"{count} {status}" for status, count in in_bar_order(group.counts).items())
