"""A diagram as HTML: formulas placed over a picture of the arrows.

Lengths are in ems, and a point is a complex number whose imaginary part grows downward.
The size of a formula is estimated, since the pages work without scripts.
"""

from collections.abc import Callable
from itertools import accumulate, groupby
from math import radians, tan
from typing import NamedTuple
from unicodedata import category

from tracker.reports.prose.diagrams.records import Arrow, Cell, Diagram, Label, UnknownSyntaxError
from tracker.reports.prose.plain_text import plain_text

_MAX_CELLS, _MAX_ARROWS = 40, 200  # the first, in each direction
_COLUMN_GAP, _ROW_PITCH, _HEIGHT, _MARGIN, _SMALL = 2.6, 3.8, 1.2, 0.3, 0.75
_STEPS = 80  # points along an arrow
_WIDTHS = {"Lu": 0.74, "Sm": 1.1, "Ps": 0.39, "Pe": 0.39, "Po": 0.42, "Lm": 0.4, "No": 0.4, "Zs": 0.3}
_WIDTHS |= {"Mn": 0, "Pc": -0.15, "Sk": -0.15}  # accents, and the `_` and `^` before a script
_HEAD = (-0.3 - 0.24j, -0.17 - 0.07j, 0, -0.17 + 0.07j, -0.3 + 0.24j)
_HOOK = (0, 0.14 + 0.06j, 0.2 + 0.19j, 0.14 + 0.32j, 0.38j)
# Each tip's lines, for an end at 0 that points to the right.
_TIPS: dict[str, list[tuple[complex, ...]]] = {
    "": [],
    "head": [_HEAD],
    "two heads": [_HEAD, tuple(point - 0.22 for point in _HEAD)],
    "tail": [tuple(-point for point in _HEAD)],
    "bar": [(-0.22j, 0.22j)],
    "hook": [_HOOK],
    "other hook": [tuple(point.conjugate() for point in _HOOK)],
}


class _Box(NamedTuple):
    centre: complex
    size: complex = 0
    html: str = ""
    style: str = ""

    def holds(self, point: complex) -> bool:
        apart, reach = point - self.centre, self.size / 2 + _MARGIN * (1 + 1j)
        return abs(apart.real) < reach.real and abs(apart.imag) < reach.imag


def draw(diagram: Diagram, to_html: Callable[[str], str]) -> str:
    """`to_html` converts a formula."""
    if not diagram.cells or len(diagram.arrows) > _MAX_ARROWS:
        raise UnknownSyntaxError
    drawing = _Drawing(diagram, to_html)
    for arrow in diagram.arrows:
        drawing.add(arrow)
    return drawing.html()


class _Drawing:
    def __init__(self, diagram: Diagram, to_html: Callable[[str], str]) -> None:
        self._to_html = to_html
        self._ends: dict[Cell | str, _Box] = dict(self._place_cells(diagram))
        self._boxes = [box for box in self._ends.values() if box.html]
        self._lines: list[tuple[list[complex], str]] = []  # each with its class

    def add(self, arrow: Arrow) -> None:
        source, target = self._ends.get(arrow.source), self._ends.get(arrow.target)
        if not (source and target) or abs(target.centre - source.centre) < _MARGIN:
            raise UnknownSyntaxError
        curve = _curve(arrow, source.centre, target.centre)
        points = [point for point in curve if not (source.holds(point) or target.holds(point))]
        if len(points) < 2:
            raise UnknownSyntaxError
        labels = [
            (label, self._label(label, points, is_small=arrow.line != "none")) for label in arrow.labels
        ]
        self._boxes += [box for _, box in labels if box.html]
        if arrow.line == "none":
            return
        # A label on the line interrupts it.
        gaps = [box._replace(size=box.size - _MARGIN) for label, box in labels if box.html and not label.side]
        for is_hidden, run in groupby(points, lambda point: any(gap.holds(point) for gap in gaps)):
            if not is_hidden:
                self._add_shaft(arrow, list(run), points)
        for tip, end, before in ((arrow.head, points[-1], points[-2]), (arrow.tail, points[0], points[1])):
            outward = _unit(end - before) * (1.3 if arrow.is_double else 1)
            self._lines += [([end + point * outward for point in line], "solid") for line in _TIPS[tip]]

    def html(self) -> str:
        corners = [box.centre + sign * box.size / 2 for box in self._boxes for sign in (1, -1)]
        corners += [point for line, _ in self._lines for point in line]
        origin = complex(min(it.real for it in corners) - _MARGIN, min(it.imag for it in corners) - _MARGIN)
        width = max(it.real for it in corners) + _MARGIN - origin.real
        height = max(it.imag for it in corners) + _MARGIN - origin.imag
        lines = "".join(
            f'<polyline class="{style}" points="{" ".join(_coordinates(it - origin) for it in line)}"/>'
            for line, style in self._lines
        )
        formulas = "".join(
            f'<span style="left:{(box.centre - origin).real:.2f}em;top:{(box.centre - origin).imag:.2f}em'
            f'{box.style}">{box.html}</span>'
            for box in self._boxes
        )
        return (
            f'<span class="diagram" style="width:{width:.2f}em;height:{height:.2f}em">'
            f'<svg viewBox="0 0 {width:.2f} {height:.2f}" aria-hidden="true">{lines}</svg>{formulas}</span>'
        )

    def _place_cells(self, diagram: Diagram) -> list[tuple[Cell, _Box]]:
        ends = (end for it in diagram.arrows for end in (it.source, it.target) if isinstance(end, tuple))
        html = dict.fromkeys(ends, "") | {cell: self._to_html(it) for cell, it in diagram.cells.items()}
        if not all(0 <= index < _MAX_CELLS for cell in html for index in cell):
            raise UnknownSyntaxError
        widths, gaps = [0.0] * _MAX_CELLS, [_COLUMN_GAP] * _MAX_CELLS
        for (_, column), formula in html.items():
            widths[column] = max(widths[column], _width(formula))
        for arrow in diagram.arrows:  # a short arrow across is at least as long as its labels
            if isinstance(arrow.source, tuple) and isinstance(arrow.target, tuple):
                left, right = sorted((arrow.source[1], arrow.target[1]))
                for label in arrow.labels if right == left + 1 else ():
                    gaps[left] = max(gaps[left], _SMALL * _width(self._to_html(label.latex)) + 1.4)
        lefts = [0, *accumulate(width + gap for width, gap in zip(widths, gaps, strict=True))]
        return [
            (
                (row, column),
                _Box(
                    complex(lefts[column] + widths[column] / 2, row * _ROW_PITCH),
                    complex(_width(formula), _HEIGHT) if formula else 0,
                    formula,
                ),
            )
            for (row, column), formula in html.items()
        ]

    def _label(self, label: Label, points: list[complex], *, is_small: bool) -> _Box:
        index = round(label.position * (len(points) - 2))
        html = self._to_html(label.latex) if label.latex.strip("{} ") else ""
        size = (_SMALL if is_small else 1) * complex(_width(html), _HEIGHT)
        left = _left(points[index + 1] - points[index])
        distance = 0.15 + (abs(left.real) * (size.real + _MARGIN) + abs(left.imag) * size.imag) / 2
        style = f";rotate:{-label.rotation:g}deg" if label.rotation else ""
        shown = f"<small>{html}</small>" if html and is_small else html
        box = _Box(points[index] + label.side * distance * left, size, shown, style)
        if label.name:
            self._ends[label.name] = box if html else _Box(points[index])
        return box

    def _add_shaft(self, arrow: Arrow, run: list[complex], whole: list[complex]) -> None:
        if arrow.is_double:  # its two lines stop where they meet a head
            ends = [end for end, tip in ((whole[0], arrow.tail), (whole[-1], arrow.head)) if tip]
            run = [point for point in run if all(abs(point - end) > 0.2 for end in ends)]
        if len(run) < 2:
            return
        run = [*run[:-1:4], run[-1]] if arrow.bend or arrow.bulge else [run[0], run[-1]]
        aside = 0.1 * _left(run[-1] - run[0])
        for shift in (aside, -aside) if arrow.is_double else (0,):
            self._lines.append(([point + shift for point in run], arrow.line))


def _curve(arrow: Arrow, start: complex, end: complex) -> list[complex]:
    left = _left(end - start)
    bulge = 1.5 * arrow.bulge + abs(end - start) / 2 * tan(radians(max(-55, min(55, arrow.bend))))
    control = (start + end) / 2 + bulge * left
    shares = (step / _STEPS for step in range(_STEPS + 1))
    return [
        (1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end + arrow.shift * left for t in shares
    ]


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def _left(direction: complex) -> complex:
    return _unit(direction) * -1j


def _coordinates(point: complex) -> str:
    return f"{point.real:.2f},{point.imag:.2f}"


def _width(html: str) -> float:
    return sum(_WIDTHS.get(category(character), 0.54) for character in plain_text(html))
