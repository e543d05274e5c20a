"""Which of a module's constants a person wrote, and which declaration each of the others is part of."""

from tracker.lean import names
from tracker.lean.kernel.records import ConstantLine, Range

_DECLARED_KINDS = ("theorem", "def", "axiom", "opaque", "inductive")


def owners(constants: list[ConstantLine]) -> dict[int, ConstantLine]:
    """By number, for each auxiliary: equations, matchers, constructors, fields, `where` helpers."""
    standing: dict[str, ConstantLine] = {}
    owned = {}
    for constant in sorted(constants, key=lambda it: (len(it.user_name), it.range is None)):
        enclosing = (standing.get(prefix) for prefix in names.prefixes(constant.user_name))
        owner = next((it for it in enclosing if it and _is_part_of(constant, it)), None)
        if owner:
            owned[constant.number] = owner
        elif constant.range:
            standing.setdefault(constant.user_name, constant)
    return owned


def is_written(constant: ConstantLine, lines: list[str]) -> bool:
    """Having a range is not enough: generated constants point at what generated them."""
    place = constant.range
    if place is None or constant.kind not in _DECLARED_KINDS or not 0 < place.line <= len(lines):
        return False
    text = lines[place.line - 1][place.column : place.name_end_column]
    return text == "instance" or names.parts(text)[-1:] == names.parts(constant.user_name)[-1:]


def _is_part_of(constant: ConstantLine, owner: ConstantLine) -> bool:
    return constant.range is None or constant.kind == "constructor" or _encloses(owner.range, constant.range)


def _encloses(outer: Range | None, inner: Range) -> bool:
    return outer is not None and outer[:2] <= inner[:2] and inner[2:4] <= outer[2:4]
