"""A diagram as its source describes it."""

from dataclasses import dataclass, field

Cell = tuple[int, int]  # row and column, from 0


class UnknownSyntaxError(Exception):
    pass


@dataclass
class Label:
    latex: str
    side: int = 1  # 1 is left of the arrow, -1 is right, and 0 is on it
    position: float = 0.5  # along the arrow
    rotation: float = 0  # degrees, anticlockwise
    name: str = ""  # by which a later arrow starts or ends here


@dataclass
class Arrow:
    source: Cell | str  # or the name of a label
    target: Cell | str
    labels: list[Label] = field(default_factory=list)
    tail: str = ""  # this and `head` are among the tips of `drawing.py`
    head: str = "head"
    line: str = "solid"  # dashed, dotted or none
    is_double: bool = False
    bend: float = 0  # degrees to the left
    bulge: float = 0  # ems to the left
    shift: float = 0  # ems to the left


@dataclass
class Diagram:
    cells: dict[Cell, str] = field(default_factory=dict)  # LaTeX
    arrows: list[Arrow] = field(default_factory=list)
