"""Cuts a module into its commands, without knowing the grammar of what is inside them."""

import re

from msgspec import Struct

from tracker.lean.names import NAME, WORD_END, words
from tracker.lean.source.records import Kind
from tracker.lean.source.scan.lexer import DOCSTRING, MODULE_DOC

DECLARATION_KINDS: dict[str, Kind] = {
    "theorem": "theorem",
    "lemma": "theorem",
    "alias": "theorem",
    "proof_wanted": "theorem",
    "theorem_wanted": "theorem",
    "def": "def",
    "abbrev": "def",
    "irreducible_def": "def",
    "def_wanted": "def",
    "instance": "instance",
    "instance_wanted": "instance",
    "axiom": "axiom",
    "opaque": "opaque",
    "structure": "structure",
    "class": "structure",
    "class abbrev": "structure",
    "inductive": "inductive",
    "coinductive": "inductive",
    "class inductive": "inductive",
    "example": "example",
}
NOTATIONS = {"notation", "notation3", "infix", "infixl", "infixr", "prefix", "postfix", "binder_predicate"}
RULE_KEYWORDS = NOTATIONS | {"syntax", "macro", "elab", "macro_rules", "elab_rules"}
_SCOPING = {"namespace", "section", "end", "mutual", "open", "export", "variable", "include", "omit"}
_OTHERS = {"universe", "set_option", "deriving instance", "initialize", "builtin_initialize", "grind_pattern"}
_OTHERS |= {"declare_syntax_cat", "add_decl_doc", "unif_hint", "run_cmd", "simproc", "dsimproc", "recall"}
# Ordinary identifiers in a project that does not import them.
_UNRESERVED = {"lemma", "alias", "irreducible_def", "notation3", "recall", "coinductive"}
_MODIFIERS = "private protected public noncomputable unsafe partial nonrec meta local"

_BRACKETS = r"\[[^\[\]]*+\]"
for _ in range(5):
    _BRACKETS = rf"\[[^\[\]]*+(?:{_BRACKETS}[^\[\]]*+)*\]"
ATTRIBUTES = re.compile(f"@{_BRACKETS}")


def _any_of(keywords: set[str]) -> str:
    """Grouped by first letter, which makes the search several times faster."""
    groups: dict[str, list[str]] = {}
    for word in sorted(keywords, reverse=True):
        groups.setdefault(word[0], []).append(word[1:].replace(" ", r"\s++"))
    return "|".join(f"{first}(?:{'|'.join(rests)})" for first, rests in groups.items())


_KEYWORDS = {*DECLARATION_KINDS, *RULE_KEYWORDS, *_SCOPING, *_OTHERS}
_KEYWORD = rf"(?:{_any_of(_KEYWORDS)}){WORD_END}|attribute\s*+{_BRACKETS}|#[a-z]\w++"
_PREFIX = (
    rf"(?:{DOCSTRING}|@{_BRACKETS}|scoped\s*+{_BRACKETS}"
    rf"|(?:{_any_of({*_MODIFIERS.split(), 'scoped'})}){WORD_END})\s*+"
)
_FIRST_WORDS = {*_KEYWORDS, *_MODIFIERS.split(), "scoped", "attribute"}
# Three letters rule out most words at little cost.
_INITIALS = "".join(f"[{''.join(sorted({word[at] for word in _FIRST_WORDS}))}]" for at in range(3))
_CANDIDATE = re.compile(
    rf"[ \n\t](?={_INITIALS}|[@#{DOCSTRING}]|(?<=\n)\S)(?:({_KEYWORD})|((?:{_PREFIX})+)({_KEYWORD})?|(?<=\n))"
)
_IN_A_TERM = re.compile(rf"(?:\s*+(?!in\s|{_KEYWORD})[^\s@{DOCSTRING}]++){{1,64}}\s++in\s++")
# All imports but the last. Skipping them saves time in a file that has many.
_IMPORTS = re.compile(r"\s*(?:(?:public )?import [A-Z][\w.]*+\n)+(?=(?:public )?import )")
_WORD = re.compile(NAME)
_CONTINUATIONS = words(
    "where with by fun match if then else do let have show calc from at using in extends deriving finally"
    " termination_by termination_by? decreasing_by partial_fixpoint inductive_fixpoint coinductive_fixpoint"
    " sorry admit stop exact all_goals"
)
_UNFINISHED = re.compile(r"(?::=|=>|[,;:=↦→←↔∧∨+<>≤≥$(\[{⟨]|<\||\b(?:by|do|where|with|then|else|from))\Z")
_BODY = re.compile(r":=|\bwhere\b|=>|\|")


class Command(Struct, gc=False):
    keyword: str  # empty for a command that we do not know
    start: int  # offsets: of the docstring, attributes and modifiers,
    at: int  # of the keyword,
    after: int  # past the keyword,
    end: int  # and past the last token


def commands(code: str) -> list[Command]:
    """A command runs from its keyword to the next one, or to an unknown word in the first column."""
    found = [current := Command("", 0, 0, 0, 0)]
    unindented = False  # the current command has lines in the first column
    wrappers: list[Command] = []  # `open … in` and `set_option … in`, which terms may hold too
    wrapped = -1
    # The padding lets the first line match like any other, and shifts each match by one.
    imports = _IMPORTS.match(code)
    for match in _CANDIDATE.finditer("\n" + code, imports.end() if imports else 0):
        start, after = match.start(), match.end() - 1
        keyword = match[1] or match[3]
        if keyword:
            at = after - len(keyword)
            if keyword not in _KEYWORDS:
                keyword = "attribute" if keyword[:2] == "at" else " ".join(keyword.split())
            doubtful = at == start and (keyword in _UNRESERVED or keyword[0] == "#")
            if doubtful and start != wrapped and not _starts_command(code, keyword, start, current):
                continue
        elif start and code[start - 1] != "\n":
            continue
        elif code[start] != MODULE_DOC and (unindented or _continues(code, current, start, after)):
            unindented = unindented or _is_unindented(code, start, after)
            continue
        else:
            keyword, at = "", after
        command = Command(keyword, start, at, after, 0)
        if wrappers and start != wrapped:
            wrappers = []
        if (
            keyword in ("open", "set_option")
            and (wrappers or _may_be_term(code, current, start))
            and (wrapper := _IN_A_TERM.match(code, after))
        ):
            wrappers.append(command)
            wrapped = wrapper.end()
            continue
        if wrappers:
            found += wrappers
            wrappers = []
        found.append(current := command)
        unindented = False
    end = len(code)
    for command in reversed(found):
        command.end = max(command.after, command.start + len(code[command.start : end].rstrip()))
        end = command.start
    return found


def _before(code: str, offset: int) -> str:
    """The last tokens before `offset`."""
    start = offset
    while start and not (text := code[max(0, start - 256) : start].rstrip()):
        start = max(0, start - 256)
    return text[-8:] if start else ""


def _indent(code: str, offset: int) -> int | None:
    """None unless only white space precedes `offset` on its line."""
    _, newline, line = code[max(0, offset - 128) : offset].rpartition("\n")
    return None if line.strip() or (offset > 128 and not newline) else len(line)


def _starts_command(code: str, keyword: str, start: int, current: Command) -> bool:
    if keyword == "#exit" or (keyword[0] != "#" and code[start - 1 : start] == "\n"):
        return True
    before = _before(code, start)
    if before.endswith((" in", "\nin")) or current.keyword not in DECLARATION_KINDS:
        return True
    indent = _indent(code, start)
    if indent is None:
        return keyword in ("#eval", "#print", "#reduce") or (keyword == "lemma" and _is_lemma(code, start))
    return indent <= (_indent(code, current.start) or 0) and not _UNFINISHED.search(before)


def _is_lemma(code: str, start: int) -> bool:
    return bool(re.match(rf"lemma +{NAME} +(?:[({{\[][^:=\n]*)?:(?!=)", code[start : start + 200]))


def _may_be_term(code: str, current: Command, start: int) -> bool:
    return code[start - 1 : start] != "\n" or bool(_UNFINISHED.search(_before(code, start)))


def _continues(code: str, current: Command, start: int, after: int) -> bool:
    """Whether a line that begins in the first column with no keyword belongs to the command above."""
    word = _WORD.match(code, after)
    if not word or word[0] in _CONTINUATIONS:
        return True
    if current.keyword not in DECLARATION_KINDS and current.keyword not in RULE_KEYWORDS:
        return False
    if _UNFINISHED.search(_before(code, start)):
        return True
    if start != after or current.keyword in ("axiom", "opaque", "syntax") or "wanted" in current.keyword:
        return False
    text = code[current.after : start]
    return not _BODY.search(text) or sum(map(text.count, "([{⟨")) > sum(map(text.count, ")]}⟩"))


def _is_unindented(code: str, start: int, after: int) -> bool:
    """Whether, after this line of a command, any word in the first column may be a tactic or a field."""
    word = _WORD.match(code, after)
    if word and word[0] not in _CONTINUATIONS:
        return True
    return bool(re.search(r"\b(?:by|do)\Z", _before(code, start)))
