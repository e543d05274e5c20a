"""Reads the content of a `tikzcd` environment."""

import re
from typing import Any

from tracker.reports.prose.diagrams.records import Arrow, Cell, Diagram, Label, UnknownSyntaxError

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
_ARROW = re.compile(r"\\(?:arrow|ar|([udlr]{1,2})ar)(?![a-zA-Z])")
_SPACING = re.compile(r"\A\s*\[\s*[-+]?[\d.]+\s*[a-z]{2}\s*\]")
_NUMBER = re.compile(r"(-?(?:\d{1,4}(?:\.\d*)?|\.\d+))\s*(em|ex|pt|mm|cm)?")
_EMS = {"em": 1.0, "ex": 0.43, "pt": 0.1, "mm": 0.28, "cm": 2.85}
_SHIFT_STEP = 0.24  # ems
_ONLY_LAYOUT = re.compile(
    r"(?:\w+ )?sep|cramped|scale|shorten.*|(?:start|end) anchor|crossing over|[xy]shift|font|sloppy|baseline"
    r"|colou?r|text|red|blue|green|gr[ae]y|black|orange|purple|(?:very )?thi(?:ck|n)|"
)
_POSITIONS = {"at start": 0, "very near start": 0.125, "near start": 0.25, "midway": 0.5}
_POSITIONS |= {"near end": 0.75, "very near end": 0.875, "at end": 1}
_STYLES: dict[str, dict[str, Any]] = {
    **{name: {} for name in ("rightarrow", "to head", "->")},
    **{name: {"head": ""} for name in ("no head", "dash", "-")},
    **{name: {"head": "", "is_double": True} for name in ("equal", "equals")},
    **{name: {"tail": "bar"} for name in ("maps to", "mapsto", "|->")},
    **{name: {"tail": "hook"} for name in ("hook", "hookrightarrow")},
    **{name: {"tail": "tail"} for name in ("tail", "rightarrowtail")},
    **{name: {"head": "two heads"} for name in ("two heads", "twoheadrightarrow", "->>")},
    **{name: {"tail": "head", "head": ""} for name in ("leftarrow", "<-")},
    **{name: {"tail": "head"} for name in ("leftrightarrow", "tail reversed", "<->")},
    **{name: {"line": "dashed"} for name in ("dashed", "dashrightarrow")},
    "hook'": {"tail": "other hook"},
    "hookleftarrow": {"tail": "head", "head": "other hook"},
    "twoheadleftarrow": {"tail": "two heads", "head": ""},
    "Rightarrow": {"is_double": True},
    "Leftarrow": {"is_double": True, "tail": "head", "head": ""},
    "Leftrightarrow": {"is_double": True, "tail": "head"},
    "dotted": {"line": "dotted"},
    "phantom": {"line": "none"},
}


def read_tikzcd(text: str) -> Diagram:
    options, text = _enclosed(text, "[")
    separator = "&"
    for key, value in _keys(options or ""):
        if key == "ampersand replacement":
            separator = value
        elif not _ONLY_LAYOUT.fullmatch(key):
            raise UnknownSyntaxError
    diagram = Diagram()
    for row, line in enumerate(_split(text, "\\\\")):
        for column, cell in enumerate(_split(_SPACING.sub("", line), separator)):
            _read_cell(_SPACING.sub("", cell), (row, column), diagram)
    return diagram


def _read_cell(text: str, cell: Cell, diagram: Diagram) -> None:
    content = ""
    while found := _ARROW.search(text):
        content += text[: found.start()]
        arrow, text = _read_arrow(text[found.end() :], found[1] or "", cell)
        diagram.arrows.append(arrow)
    content = (content + text).strip()
    if content.startswith("|["):
        raise UnknownSyntaxError
    if content.strip("{} "):
        diagram.cells[cell] = content


def _read_arrow(text: str, direction: str, cell: Cell) -> tuple[Arrow, str]:
    """With the text after it. The older syntax has the direction and the labels in braces."""
    options, text = _enclosed(text, "[")
    arrow, common = Arrow(cell, _moved(cell, direction)), Label("")
    quoted: list[tuple[str, str]] = []  # each label, and its own options
    for option in _split(options or "", ","):
        if option.strip().startswith('"'):
            _, latex, *own = _split(option, '"')
            quoted.append((latex, re.sub(r"\A\s*'", "swap,", '"'.join(own))))
        else:
            for key, value in _keys(option):
                _set_arrow_option(arrow, common, key, value, cell)
    is_older = bool(direction)
    if arrow.source == arrow.target:
        written, text = _enclosed(text, "{")
        arrow.target, is_older = _end(written or "", cell), True
    while is_older and re.match(r"\s*[\[{]", text):
        style, text = _enclosed(text, "[")
        written, text = _enclosed(text, "{")
        quoted.append((written or "", style or ""))
    for latex, own_options in quoted:
        label = Label(latex, common.side, common.position)
        for key, value in _keys(",".join(map(_unbraced, _split(own_options, ",")))):
            _set_label_option(label, key, value)
        arrow.labels.append(label)
    return arrow, text


def _set_arrow_option(arrow: Arrow, common: Label, key: str, value: str, cell: Cell) -> None:
    """`common` takes what holds for all its labels."""
    leftward = -1 if key.endswith("right") else 1
    if re.fullmatch("[udlr]+", key):
        arrow.target = _moved(arrow.target if isinstance(arrow.target, tuple) else cell, key)
    elif key in ("from", "to"):
        setattr(arrow, "source" if key == "from" else "target", _end(value, cell))
    elif key in _STYLES:
        vars(arrow).update(_STYLES[key])
        common.side *= key != "phantom"
    elif key == "draw":
        arrow.line = "none" if value == "none" else arrow.line
    elif key in ("bend left", "bend right"):
        arrow.bend = leftward * _number(value or "30")
    elif key in ("shift left", "shift right"):
        arrow.shift += leftward * _number(value or "1", _SHIFT_STEP)
    elif key == "curve" and value.startswith("height"):  # as the editor quiver writes it
        arrow.bulge = -_number(value.partition("=")[2])
    else:
        _set_label_option(common, key, value)


def _set_label_option(label: Label, key: str, value: str) -> None:
    if key in ("swap", "'"):
        label.side = -label.side
    elif key in ("description", "marking") or (key, value) == ("anchor", "center"):
        label.side = 0
    elif key == "pos" or key in _POSITIONS:
        label.position = min(1, max(0, _number(value))) if key == "pos" else _POSITIONS[key]
    elif key == "rotate":
        label.rotation = _number(value)
    elif key == "name":
        label.name = value
    elif not _ONLY_LAYOUT.fullmatch(key):
        raise UnknownSyntaxError


def _end(written: str, cell: Cell) -> Cell | str:
    if found := re.fullmatch(r"([1-9]\d?)-([1-9]\d?)", written):
        return int(found[1]) - 1, int(found[2]) - 1
    return _moved(cell, written) if re.fullmatch("[udlr]+", written) else written


def _moved(cell: Cell, steps: str) -> Cell:
    return cell[0] + steps.count("d") - steps.count("u"), cell[1] + steps.count("r") - steps.count("l")


def _number(written: str, unit: float = 1) -> float:
    """A length in ems, or else a multiple of `unit`."""
    if not (found := _NUMBER.fullmatch(written.strip())):
        raise UnknownSyntaxError
    return float(found[1]) * _EMS.get(found[2], unit)


def _keys(options: str) -> list[tuple[str, str]]:
    pairs = (option.partition("=") for option in _split(options, ","))
    return [(" ".join(key.split()), _unbraced(value)) for key, _, value in pairs]


def _unbraced(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if text.startswith("{") and text.endswith("}") else text


def _enclosed(text: str, opening: str) -> tuple[str | None, str]:
    """What the bracket or brace at its start holds, if there is one, and the rest."""
    if not text.lstrip().startswith(opening):
        return None, text
    inside = text.lstrip()[1:]
    first, *rest = _split(inside, "]" if opening == "[" else "}")
    if not rest:
        raise UnknownSyntaxError
    return first, inside[len(first) + 1 :]


def _split(text: str, separator: str) -> list[str]:
    """Outside groups and quotation marks."""
    pieces, start, depth, is_quoted = [], 0, 0, False
    for token in _TOKEN.finditer(text):
        if token[0] == separator and depth == 0 and not is_quoted:
            pieces.append(text[start : token.start()])
            start = token.end()
        elif token[0] == '"' and depth == 0:
            is_quoted = not is_quoted
        else:
            depth += (token[0] == "{") - (token[0] == "}")
    return [*pieces, text[start:]]
