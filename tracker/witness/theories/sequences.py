"""Drawing the entries of a list, an array or a string, as programs and their premises need them.

Chance seldom gives a sorted list, a permutation of another or a run of 256, so each of these is one choice.
"""

from contextlib import suppress
from typing import Any

from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.types import Range, Type

SHORT = 6  # each length up to this is as likely as all the long ones together

_LONG = 24  # a longer list is made of a few runs
_MAX_MENTIONED, _MAX_SIZES = 4096, 8
_MAX_RUNS = 3
_ARRANGEMENTS = ("ascending", "strictly ascending", "descending")


def draw_entries(bound: str, entry: Type, source: Source, span: Range, nesting: int) -> list[Any]:
    """Only an input's outermost lists are long. `bound` words that, with `{}` for the greatest length."""
    if nesting > 1:
        source.bounds.add("only short lists or strings deep inside an input")
        return _each_drawn(entry, source.count(0, SHORT >> nesting), source, span, nesting)
    sizes = [] if nesting else _mentioned_sizes(entry)
    source.bounds.add(bound.format(f"{max([_LONG >> nesting, *sizes]):,}"))
    forms = ["long", *["mentioned"] * bool(sizes), *["as long", "related"] * bool(source.sequences)]
    short = SHORT - 2 * nesting
    form = source.count(0, short + len(forms))
    match forms[form - short - 1] if form > short else "short":
        case "short":
            entries = _arranged(entry, _each_drawn(entry, form, source, span, nesting), source)
        case "long":
            entries = _of_length(entry, source.count(0, _LONG >> nesting), source, span, nesting)
        case "mentioned":
            entries = _of_length(entry, sizes[source.count(0, len(sizes) - 1)], source, span, nesting)
        case relation:
            of, earlier = source.sequences[-1 - source.count(0, len(source.sequences) - 1)]
            if relation == "related" and of is entry:
                entries = _related(earlier, source)
            else:
                entries = _of_length(entry, len(earlier), source, span, nesting)
    source.sequences.append((entry, entries))
    return entries


def draw_exactly(entry: Type, length: int, source: Source, span: Range, nesting: int) -> list[Any]:
    if length <= _LONG:
        return _each_drawn(entry, length, source, span, nesting)
    entry.context.spend(length >> 4)
    source.bounds.add(f"only a few runs in more than {_LONG} entries")
    return _of_length(entry, length, source, span, nesting)


def _mentioned_sizes(entry: Type) -> list[int]:
    numbers = [n for n in entry.context.literals if type(n) is int and SHORT < n <= _MAX_MENTIONED]
    return sorted({n + step for n in numbers[:_MAX_SIZES] for step in (0, 1)})


def _each_drawn(entry: Type, length: int, source: Source, span: Range, nesting: int) -> list[Any]:
    return [entry.draw(source, span, nesting + 1) for _ in range(length)]


def _of_length(entry: Type, length: int, source: Source, span: Range, nesting: int) -> list[Any]:
    if length <= SHORT or (length <= _LONG and not source.count(0, 1)):
        return _arranged(entry, _each_drawn(entry, length, source, span, nesting), source)
    entries = [entry.draw(source, span, nesting + 1)] * length
    for _ in range(source.count(0, _MAX_RUNS - 1)):
        start = source.count(0, length - 1)
        entries[start:] = [entry.draw(source, span, nesting + 1)] * (length - start)
    return entries


def _arranged(entry: Type, entries: list[Any], source: Source) -> list[Any]:
    """By Python's order, which for numbers, characters, strings and their lists is Lean's."""
    if len(entries) < 3 or not entry.is_plain or not source.count(0, 1):
        return entries
    arrangement = _ARRANGEMENTS[source.count(0, len(_ARRANGEMENTS) - 1)]
    with suppress(TypeError):
        kept = set(entries) if arrangement == "strictly ascending" else entries
        return sorted(kept, reverse=arrangement == "descending")
    return entries


def _related(earlier: list[Any], source: Source) -> list[Any]:
    """A copy, a permutation, a slice or a sublist."""
    entries, way = list(earlier), source.count(0, 3)
    if way == 1:
        for at in range(min(len(entries) - 1, _LONG)):
            other = source.count(at, len(entries) - 1)
            entries[at], entries[other] = entries[other], entries[at]
    elif way == 2:
        start = source.count(0, len(entries))
        return entries[start : source.count(start, len(entries))]
    elif way == 3:
        return [value for value in entries[:_LONG] if source.count(0, 1)]
    return entries
