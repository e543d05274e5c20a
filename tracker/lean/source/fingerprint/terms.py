"""A stretch of code as tokens in nested brackets, and the ways to cut a run of them into parts."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Container, Iterator
from itertools import pairwise
from operator import attrgetter

from msgspec import Struct

from tracker.lean import names
from tracker.lean.names import words
from tracker.lean.source.scan.lexer import DOCSTRING, LITERAL, MODULE_DOC, Lexed
from tracker.lean.source.scan.signatures import CLOSING, OPENING

MAX_DEPTH = 40  # brackets that lie deeper are plain tokens

_TOKEN = re.compile(
    rf"\.\.++|(\.?{names.NAME})|\.?\d++|{LITERAL}++|:=|=>|==|!=|<;>|<->|->|<-|<=|>=|<\|(?!>)|\|>|/\\|\\/|//|::"
    rf"|[^\s{DOCSTRING}{MODULE_DOC}]"
)
_SYNONYMS = {"->": "→", "<->": "↔", "<-": "←", "<=": "≤", ">=": "≥", "/\\": "∧", "\\/": "∨", "↦": "=>"}
_SYNONYMS |= {"λ": "fun", "forall": "∀"}
KEYWORDS = words(
    "fun if then else match with let letI have haveI do by from show in at where for return mut rec"
    " extends deriving termination_by decreasing_by suffices calc using"
)
_TAKES_A_COMMA = frozenset("∀∃∑∏ΣΠ⋃⋂⨆⨅∫")
_AFTER_A_BODY = frozenset(("where", "termination_by", "termination_by?", "decreasing_by", "deriving"))
_TAKES_BARS = frozenset(("with", "first", "obtain", "rintro", "fun"))


class Token(Struct, gc=False):
    """A bracket holds its `items`, and ends where it closes."""

    text: str  # one spelling for `->` and `→`; a literal as written
    start: int = -1
    end: int = -1
    column: int = 0
    first: bool = False  # on its line
    word: bool = False  # a name, or a field with its dot
    items: "list[Token] | None" = None


Tokens = list[Token]


def parse(lexed: Lexed, start: int, end: int) -> Tokens:
    text = lexed.text
    top: Tokens = []
    run, open_brackets, unmatched = top, [Token("", items=top)], 0
    line_start, previous = text.rfind("\n", max(0, start - 400), start) + 1, start
    for found in _TOKEN.finditer(lexed.quoted, start, end):
        at, stop = found.span()
        newline = text.rfind("\n", previous, at)
        line_start, previous = max(line_start, newline + 1), stop
        written = _SYNONYMS.get(found[0]) or text[at:stop]
        word = bool(found[1]) and found[0] not in _SYNONYMS and written not in KEYWORDS
        token = Token(
            names.canonical(written) if word else written, at, stop, at - line_start, newline >= 0, word
        )
        if found[0] in CLOSING and not unmatched and len(open_brackets) > 1:
            open_brackets.pop().end = stop
            run = open_brackets[-1].items or top
            continue
        run.append(token)
        if found[0] in OPENING and len(open_brackets) <= MAX_DEPTH:
            run = token.items = []
            open_brackets.append(token)
        elif found[0] in OPENING:
            unmatched += 1
        elif found[0] in CLOSING and unmatched:
            unmatched -= 1
    return top


def flatten(run: Tokens) -> Iterator[Token]:
    for token in run:
        yield token
        if token.items is not None:
            yield from flatten(token.items)
            yield Token(CLOSING[OPENING.index(token.text)], token.end - 1, token.end)


def index_of(run: Tokens, texts: Container[str], start: int = 0) -> int:
    """The length of the run where none of the texts is in it."""
    return next((index for index in range(start, len(run)) if run[index].text in texts), len(run))


def index_at(run: Tokens, offset: int) -> int:
    return bisect_left(run, offset, key=attrgetter("start"))


def components(run: Tokens) -> list[Tokens]:
    """What stands between the commas, other than those of `∀ x,`, `match a, b with` and `| a, b =>`."""
    parts: list[Tokens] = [[]]
    awaited, in_patterns = 0, False
    for token in run:
        text = token.text
        if text == "," and not (awaited or in_patterns):
            parts.append([])
            continue
        awaited += (text in _TAKES_A_COMMA) - (text == "," and awaited > 0)
        if text == "match" or (text == "|" and token.first):
            in_patterns = True
        elif text == "=>":
            in_patterns = False
        parts[-1].append(token)
    return parts


def entries(run: Tokens) -> list[Tokens]:
    """The fields or helpers of a block, which start in one column."""
    column = next((token.column for token in run if token.first), 0)
    column = min(column, run[0].column) if len(run) > 1 and run[0].first else column
    parts: list[Tokens] = []
    for token in run:
        if not parts or (token.first and token.column <= column and _may_start_entry(token)):
            parts.append([])
        parts[-1].append(token)
    return parts


def _may_start_entry(token: Token) -> bool:
    return token.word or token.text in ("@", "(", "[", "{", "..", "deriving")


def block_end(run: Tokens, keyword: int) -> int:
    """Past the tactics, or the measure, that follow the keyword at that index."""
    if keyword + 1 == len(run):
        return keyword + 1
    head, following = run[keyword], run[keyword + 1]
    margin = head.column + 1 if head.first and not following.first else following.column
    conditions, bars = 0, False
    for index in range(keyword + 1, len(run)):
        token = run[index]
        conditions += (token.text == "if") - (token.text == "else")
        bars = bars or token.text in _TAKES_BARS
        dedented = token.first and token.column < margin
        if (
            dedented
            or conditions < 0
            or token.text in _AFTER_A_BODY
            or (token.text == "|" and not bars and _is_alternative(run, index))
        ):
            return index
    return len(run)


def _is_alternative(run: Tokens, bar: int) -> bool:
    return bar + 1 < len(run) and run[bar - 1].end < run[bar].start and run[bar].end < run[bar + 1].start


def do_dedents(run: Tokens) -> Counter[int]:
    """How many blocks of a `do` end before each index. There, indentation has a meaning."""
    ends: Counter[int] = Counter()
    columns: list[int] = []
    for index, (before, token) in enumerate(pairwise(run), 1):
        while columns and token.first and token.column < columns[-1]:
            columns.pop()
            ends[index] += token.text not in ("else", "|")
        if before.text == "do" or (columns and before.text in ("then", "else", "=>")):
            columns.append(token.column)
    return ends


def step_end(run: Tokens, start: int) -> int:
    """Past the tactic, `have` or `let` at that index, and before its `;`."""
    head, nested = run[start], False
    for index in range(start + 1, len(run)):
        token = run[index]
        if token.first and (token.column <= head.column or (token.text == "|" and head.word and not nested)):
            return index
        if token.text in (";", "<;>") and not nested:
            return index
        if run[index - 1].text == "=>" and head.text in ("|", "case", "next"):
            return index
        nested = nested or token.text in ("by", "do", "match")
    return len(run)


def steps(run: Tokens) -> Iterator[Tokens]:
    """The tactics of a block, at whatever depth of `·` and cases."""
    start = 0
    while start < len(run):
        if run[start].text in (";", "<;>", "·", ".", "all_goals", "any_goals", "try", "repeat", "classical"):
            start += 1
        else:
            end = step_end(run, start)
            yield run[start:end]
            start = end
