"""Cutting a module's text after one declaration, so that it can stand as a file of its own."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from string import ascii_letters

from tracker.lean.source.records import SourceDeclaration
from tracker.lean.source.scan.lexer import blank

_IMPORT = re.compile(r"(?:(?:public|meta)\s+)*import\s+(?:all\s+)?(?:«[^»]*»|[\w.'!?])+")
_HEADER = re.compile(rf"(?:\s*(?:module|prelude|{_IMPORT.pattern})(?![\w.']))*")
_MARK = "-- from the lakefile"
_END_OF_MUTUAL = re.compile(r"(?<![\w.])end\b")


def end_of_header(text: str) -> int:
    """Past its last import, or 0."""
    header = _HEADER.match(blank(text))
    return header.end() if header else 0


def imports_in(text: str) -> list[str]:
    """Its import commands, as they are written."""
    return [
        text[found.start() : found.end()] for found in _IMPORT.finditer(blank(text), 0, end_of_header(text))
    ]


def up_to(text: str, declarations: Sequence[SourceDeclaration], position: int) -> str:
    """The text without all that follows that declaration."""
    return text[: _end_of(text, declarations, position)] + "\n"


def _end_of(text: str, declarations: Sequence[SourceDeclaration], position: int) -> int:
    """Past the declaration, or past the `mutual` block that it is in."""
    declaration = declarations[position]
    if not declaration.mutual:
        return declaration.end
    last = max(it.end for it in declarations if it.mutual == declaration.mutual)
    found = _END_OF_MUTUAL.search(blank(text), last)
    return found.end() if found else last


def with_named_examples(text: str, declarations: Sequence[SourceDeclaration]) -> str:
    """Makes definitions of those with a hole, so that Lean keeps them. Nothing moves."""
    starts = [it.keyword for it in declarations if it.kind == "example" and it.holes]
    for start, (first, second) in zip(starts, product(ascii_letters, repeat=2), strict=False):
        text = f"{text[:start]}def ϡ{first}{second}{text[start + len('example') :]}"
    return text


def with_options(text: str, options: Mapping[str, str], *, same_lines: bool = False) -> str:
    """They follow the imports. With `same_lines`, on the line of the last."""
    at = end_of_header(text)
    settings = [f"set_option {name} {value}" for name, value in options.items()]
    if same_lines:
        return f"{text[:at]} {' '.join(settings)} {text[at:]}" if settings else text
    lines = "".join(f"\n{it} {_MARK}" for it in settings)
    if not at:
        return f"{lines[1:]}\n{text}" if lines else text
    line_end = re.compile(r"[ \t]*(?:--.*)?(?=\n)").match(text, at)
    return (
        text[: line_end.end()] + lines + text[line_end.end() :]
        if line_end
        else f"{text[:at]}{lines}\n{text[at:]}"
    )
