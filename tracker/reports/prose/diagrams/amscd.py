"""Reads the content of a `CD` environment, whose rows hold objects and vertical arrows in turn."""

import re

from tracker.reports.prose.diagrams.records import Arrow, Cell, Diagram, Label, UnknownSyntaxError

_LABEL = r"((?:\\[a-zA-Z]+|\\.|\{(?:[^{}]|\{[^{}]*\})*+\}|(?!\1)[^{}\\@])*+)"
_ARROW = re.compile(rf"@(?:([<>VA]){_LABEL}\1{_LABEL}\1|([=|.]))")


def read_amscd(text: str) -> Diagram:
    diagram = Diagram()
    for number, line in enumerate(text.split("\\\\")):
        row, is_between = divmod(number, 2)
        arrows, objects = list(_ARROW.finditer(line)), _ARROW.split(line)[:: _ARROW.groups + 1]
        kinds = {found[1] or found[4] for found in arrows}
        has_stray_text = any("@" in it or (is_between and it.strip()) for it in objects)
        if has_stray_text or not kinds <= set("VA|." if is_between else "<>=."):
            raise UnknownSyntaxError
        diagram.cells |= {(row, column): it.strip() for column, it in enumerate(objects) if it.strip()}
        for column, found in enumerate(arrows):
            if found[4] != ".":
                following = (row + 1, column) if is_between else (row, column + 1)
                diagram.arrows.append(_arrow(found, (row, column), following))
    return diagram


def _arrow(found: re.Match[str], first: Cell, second: Cell) -> Arrow:
    """The first label stands above a horizontal arrow, and left of a vertical one."""
    if found[4]:
        return Arrow(first, second, head="", is_double=True)
    side = 1 if found[1] in ">A" else -1
    labels = [Label(latex, at) for latex, at in ((found[2], side), (found[3], -side)) if latex.strip()]
    return Arrow(first, second, labels) if found[1] in ">V" else Arrow(second, first, labels)
