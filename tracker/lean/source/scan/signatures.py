"""The parts of a declaration: binders, type, body, and the fields or constructors of a type."""

import re
from typing import NamedTuple

from tracker.lean import names
from tracker.lean.names import NAME, REST, WORD_END
from tracker.lean.source.scan.lexer import DOCSTRING

SYMBOL_NAMES = {"ℕ": "Nat", "ℤ": "Int", "ℚ": "Rat", "ℝ": "Real", "ℂ": "Complex"}
OPENING = "([{⟨⦃⟦"
CLOSING = ")]}⟩⦄⟧"

_WORDS = "where|let|letI|have|haveI|obtain|match|fun|deriving|extends"
_MARK = re.compile(rf"[(\[{{⟨⦃⟦)\]}}⟩⦄⟧|←]|:[:=]?|(?<!{REST})(?<!\.)(?:{_WORDS}){WORD_END}")
_ALTERNATIVE = re.compile(r"(?<=\s)\|(?:\s(?:(?!:=).){1,300}?|(?![|>])[^|\n]{1,200})(?:=>|↦)", re.DOTALL)
_BAR_FOLLOWS = re.compile(r"\s*+\|")
_MEMBER_PREFIX = rf"(?:(?:{DOCSTRING}|@\[[^\]\n]{{0,200}}\]|private\s|protected\s|public\s)\s*+){{0,4}}"
_CONSTRUCTOR = re.compile(rf"(?<=\s)\|\s*+{_MEMBER_PREFIX}({NAME})")
_LINE = re.compile(r"(?:\n|\A)([^\S\n]*+)(?=\S)")
_FIELD = re.compile(rf"{_MEMBER_PREFIX}[(\[{{]?((?:{NAME}[ ]*+)+)")
_NEXT_FIELD = re.compile(rf"\)[ ]*+\(((?:{NAME}[ ]++){{1,32}}):")
_NAME = re.compile(NAME)
_COLON = re.compile(":(?!=)")
_BOUND = re.compile(r"[({⦃]([^:(){}⦃⦄]*+):")
_EXTENDS = re.compile(r"extends(?<=\sextends)\s")
_PARENT = re.compile(rf"(?:extends\s|,)\s*+(?:\w++\s*+:\s*+)?({NAME})")
_WHERE = re.compile(r"where(?<=\swhere)\s")


class Signature(NamedTuple):
    colon: int  # the offset of the `:` before the type; that of the body where there is none
    body: int  # the offset of `:=`, `where` or the first `|`; the end where there is none


class Member(NamedTuple):
    """A field, a constructor or a `where` helper."""

    name: str
    start: int  # offsets: of the name,
    after: int  # past the names that share its type,
    end: int  # and of the next member


def signature(code: str, start: int, end: int, *, inductive: bool = False) -> Signature:
    depth = definitions = 0
    colon = -1
    alternatives = -1  # the column of those of a `match` in the type; 0 before the first
    for mark in _MARK.finditer(code, start, end):
        token, at = mark[0], mark.start()
        if token in OPENING:
            depth += 1
        elif token in CLOSING:
            depth = max(0, depth - 1)
        elif depth or token in ("::", "extends"):
            continue
        elif token == ":":
            colon = at if colon < 0 else colon
        elif token == "|":
            if not (_ALTERNATIVE.match(code, at) or (inductive and code[at - 1].isspace())):
                continue
            column = at - code.rfind("\n", max(0, at - 200), at)
            if alternatives == 0:
                alternatives = column
            elif alternatives < 0 or column < alternatives <= 200:
                end = at
                break
        elif token in ("match", "fun"):
            if alternatives < 0 and (token == "match" or _BAR_FOLLOWS.match(code, mark.end())):
                alternatives = 0
        elif token == "←":
            definitions = max(0, definitions - 1)
        elif token not in (":=", "where", "deriving"):
            definitions += 1
        elif token == ":=" and definitions:
            definitions -= 1
        else:
            end = at
            break
    return Signature(colon if colon >= 0 else end, end)


def bound_names(code: str, start: int, end: int) -> set[str]:
    """Those in groups such as `(a b : T)`."""
    return set(" ".join(_BOUND.findall(code, start, end)).split())


def constructors(code: str, body: int, end: int) -> list[Member]:
    found = list(_CONSTRUCTOR.finditer(code, body, end))
    ends = [*(following.start() for following in found[1:]), end]
    return [Member(one[1], *one.span(1), stop) for one, stop in zip(found, ends, strict=False)]


def fields(code: str, body: int, end: int) -> list[Member]:
    """What a `where` block declares."""
    start = body + (5 if code.startswith("where", body) else 2)
    block = code[start:end]
    lines = [
        (line.end(), len(line[1]) if block[line.start()] == "\n" else -1) for line in _LINE.finditer(block)
    ]
    indent = next((indent for _, indent in lines if indent >= 0), 0)
    starts = [start + offset for offset, own in lines if own <= indent]
    found = []
    for offset, following in zip(starts, [*starts[1:], end], strict=False):
        if (field := _FIELD.match(code, offset, following)) and not field[1].startswith("deriving "):
            groups = [field]
            if code[field.start(1) - 1] == "(":
                groups += _NEXT_FIELD.finditer(code, offset, following)
            for group, stop in zip(groups, [*(it.start() for it in groups[1:]), following], strict=True):
                words = list(_NAME.finditer(code, *group.span(1)))
                words = words if _COLON.match(code, group.end(1)) else words[:1]
                found += [Member(word[0], word.start(), words[-1].end(), stop) for word in words]
    return found


def helpers_start(code: str, body: int, end: int) -> int:
    """The offset of the `where` that follows a body; the end if none does."""
    helpers = _WHERE.search(code, body + 1, end)
    return helpers.start() if helpers else end


def members(code: str, kind: str, start: int, end: int) -> tuple[str, ...]:
    """The names that a declaration brings along under its own."""
    body = signature(code, start, end, inductive=kind == "inductive").body
    if kind not in ("structure", "inductive"):
        body = helpers_start(code, body, end)
    return tuple(member.name for member in (constructors if kind == "inductive" else fields)(code, body, end))


def defaults(code: str, start: int, end: int) -> list[tuple[str, int, int]]:
    """The fields of a structure that have a default, each with the offsets of that."""
    declared = fields(code, signature(code, start, end).body, end)
    values = {span: signature(code, *span).body for span in {(it.after, it.end) for it in declared}}
    return [(it.name, at, it.end) for it in declared if (at := values[it.after, it.end]) < it.end]


def parents(code: str, start: int, end: int) -> tuple[str, ...]:
    clause = _EXTENDS.search(code, start, end)
    stop = signature(code, start, end).body if clause else end
    return tuple(map(names.last, _PARENT.findall(code, clause.start(), stop))) if clause else ()
