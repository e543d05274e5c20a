"""The parts of a declaration: binders, type, body, and the fields or constructors of a type."""

import re
from typing import NamedTuple

from tracker.lean.source import names
from tracker.lean.source.lexer import DOCSTRING
from tracker.lean.source.names import NAME, REST, WORD_END

OPENING = "([{⟨⦃⟦"
CLOSING = ")]}⟩⦄⟧"

_WORDS = "where|let|letI|have|haveI|obtain|match|fun|deriving|extends"
_MARK = re.compile(rf"[(\[{{⟨⦃⟦)\]}}⟩⦄⟧|]|:[:=]?|(?<!{REST})(?<!\.)(?:{_WORDS}){WORD_END}")
_ALTERNATIVE = re.compile(r"(?<=\s)\|(?:\s|(?![|>])[^|\n]{1,200}=>)")
_BAR_FOLLOWS = re.compile(r"\s*+\|")
_MEMBER_PREFIX = rf"(?:(?:{DOCSTRING}|@\[[^\]\n]{{0,200}}\]|private\s|protected\s|public\s)\s*+){{0,4}}"
_CONSTRUCTOR = re.compile(rf"(?<=\s)\|\s*+{_MEMBER_PREFIX}({NAME})")
_LINE = re.compile(r"(?:\n|\A)([^\S\n]*+)(?=\S)")
_FIELD = re.compile(rf"{_MEMBER_PREFIX}[(\[{{]?((?:{NAME}[ ]*+)+)")
_NEXT_FIELD = re.compile(rf"\)[ ]*+\(((?:{NAME}[ ]++){{1,32}}):")
_WHERE = re.compile(r"where(?<=\swhere)\s")


class Signature(NamedTuple):
    colon: int  # the offset of the `:` before the type; that of the body where there is none
    body: int  # the offset of `:=`, `where` or the first `|`; the end where there is none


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
        elif token not in (":=", "where", "deriving"):
            definitions += 1
        elif token == ":=" and definitions:
            definitions -= 1
        else:
            end = at
            break
    return Signature(colon if colon >= 0 else end, end)


def constructors(code: str, body: int, end: int) -> list[str]:
    return _CONSTRUCTOR.findall(code, body, end)


def fields(code: str, body: int, end: int) -> list[tuple[str, int, int]]:
    """What a `where` block declares: each name, with the offsets of what follows it."""
    start = body + (5 if code.startswith("where", body) else 2)
    block = code[start:end]
    lines = [
        (line.end(), len(line[1]) if block[line.start()] == "\n" else -1) for line in _LINE.finditer(block)
    ]
    indent = next((indent for _, indent in lines if indent >= 0), 0)
    starts = [offset for offset, own in lines if own <= indent]
    found = []
    for offset, following in zip(starts, [*starts[1:], len(block)], strict=False):
        if (field := _FIELD.match(block, offset, following)) and not field[1].startswith("deriving "):
            for group in (field, *_NEXT_FIELD.finditer(block, offset, following)):
                words = group[1].split() if block.startswith(":", group.end(1)) else group[1].split()[:1]
                found += [(word, start + group.end(1), start + following) for word in words]
    return found


def members(code: str, kind: str, start: int, end: int) -> tuple[str, ...]:
    """The names that a declaration brings along under its own."""
    if kind == "inductive":
        return tuple(constructors(code, signature(code, start, end, inductive=True).body, end))
    body = signature(code, start, end).body
    if kind != "structure":
        helpers = _WHERE.search(code, body + 1, end)
        body = helpers.start() if helpers else end
    return tuple(name for name, _, _ in fields(code, body, end)) if body < end else ()


_TYPE_TOKEN = re.compile(rf"{NAME}|[→×⊕]")
_INSTANCE_BINDER = re.compile(rf"\[(?:{NAME} : )?({NAME})")
_BOUND = re.compile(r"[({⦃]([^:(){}⦃⦄]*+):")
_VARIABLE = re.compile(r"_.*|.[0-9₀-₉ₐ-ₜᵢ-ᵪ']*|fun|Type|Sort")
SYMBOL_NAMES = {"ℕ": "Nat", "ℤ": "Int", "ℚ": "Rat", "ℝ": "Real", "ℂ": "Complex"}
_TYPE_FORMERS = {"→": "Forall", "×": "Prod", "⊕": "Sum", **SYMBOL_NAMES}


def instance_heads(code: str, start: int, parts: Signature) -> tuple[str, ...]:
    """The last components of the constants in an instance's type, the class first."""
    bound = " ".join(_BOUND.findall(code, start, parts.body)).split()
    heads = {}
    for position, word in enumerate(_TYPE_TOKEN.findall(code, parts.colon, parts.body)):
        if word in _TYPE_FORMERS:
            heads[_TYPE_FORMERS[word]] = None
        elif not position or not (_VARIABLE.fullmatch(word) or word in bound[:64]):
            heads[names.last(word)] = None
    return tuple(heads)


def instance_name(code: str, start: int, colon: int, heads: tuple[str, ...], namespace: str) -> str:
    """Lean derives the name from the elaborated type, of which we see only the text."""
    seen = set(namespace.split("."))
    name = "inst" + "".join(head[0].upper() + head[1:] for head in heads if head not in seen)
    seen.update(heads)
    for word in map(names.last, _INSTANCE_BINDER.findall(code, start, colon)):
        if word not in seen:
            seen.add(word)
            name += f"Of{word}"
    return name.replace("«", "").replace("»", "").replace("\0", "")
