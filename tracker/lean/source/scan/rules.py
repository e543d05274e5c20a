"""A project's own notations and macros: what a use of each spells out, and what it stands for."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from tracker.lean.names import FIRST, NAME, REST
from tracker.lean.source.records import Rule
from tracker.lean.source.scan.commands import NOTATIONS, Command
from tracker.lean.source.scan.lexer import Lexed

_SCOPED = re.compile(rf"\b(local)\b|\bscoped\b(?:\s*+\[\s*+({NAME}))?")
_HEAD_TOKEN = re.compile(r'"\0++"(\?)?|[()]|=>|↦|<\|>')
_CATEGORY = re.compile(r":\s*+(\w++)\s*+\Z")
_ALTERNATIVE = re.compile(r"\|\s*+`\((\0*+)\)\s*+(?:=>|↦|(?=\|))")
_QUOTED_CATEGORY = re.compile(r"\s*+(\w++)\s*+\|(?!\|)")
_PATTERN_TOKEN = re.compile(
    rf"(\$\[[^\]$]*+(?:\$[^\]$]*+){{0,8}}\][?*,]*+|%?\$(?:{NAME}|\([^()]*+\))?(?::\w++)?(?:,?\*)?)|\s++|{NAME}|."
)
_IS_WORD = re.compile(REST).match
_TOKEN = re.compile(rf"{FIRST}{REST}*+|\S")
_DECLARES = re.compile(
    r"\b(?:addDecl|addAndCompile|elabCommand|elabDeclaration)"
    r"|`\([^`]{0,300}?\b(?:theorem|lemma|def|abbrev|instance|axiom|opaque|structure|class|inductive)\s"
)
_COMMAND_PARSER = re.compile(r'\bcommand_parser\b[^"]{0,400}+"(\0++)"')
_MAX_ATOM = 200


def read_rules(lexed: Lexed, command: Command, namespace: str) -> Iterator[Rule]:
    local, scoped = reach_of(lexed.code, command, namespace)
    parts = _alternatives if command.keyword.endswith("_rules") else _definition
    for atoms, start, body, end, category in parts(lexed, command):
        if atoms:
            spelled = tuple(atom[:_MAX_ATOM] for atom in atoms)
            category = "" if category == "term" else category
            yield Rule(
                spelled, start, body, end, scoped, local, category, notation=command.keyword in NOTATIONS
            )


def declaring_commands(lexed: Lexed, rules: Iterable[Rule]) -> list[str]:
    """The first words of the commands that a module defines, if it has the means to declare something."""
    if "command" not in lexed.text or not _DECLARES.search(lexed.quoted):
        return []
    parsers = (lexed.text[slice(*it.span(1))] for it in _COMMAND_PARSER.finditer(lexed.code))
    atoms = [*(rule.atoms[0] for rule in rules if rule.category == "command"), *parsers]
    return sorted({word for atom in atoms for word in atom.split()[:1]})


def reach_of(code: str, command: Command, namespace: str) -> tuple[bool, str]:
    """Whether the command is `local`, and the namespace to which it is `scoped`."""
    modifier = _SCOPED.search(code, command.start, command.at)
    local = bool(modifier and modifier[1])
    return local, (modifier[2] or namespace) if modifier and not local else ""


def _definition(lexed: Lexed, command: Command) -> Iterator[tuple[list[str], int, int, int, str]]:
    required: list[str] = []
    optional: list[str] = []
    depth, arrow, body = 0, command.end, command.end
    for token in _HEAD_TOKEN.finditer(lexed.code, command.after, command.end):
        if token[0] in "()":
            depth += 1 if token[0] == "(" else -1
        elif token[0] == "<|>":
            del required[depth <= 0 : len(required) * (depth <= 0)]
        elif token[0][0] == '"':
            written = lexed.text[token.start() + 1 : token.end() - 1 - bool(token[1])]
            if atom := re.sub(r"\\(.)", r"\1", written).strip():
                (optional if depth or token[1] else required).append(atom)
        elif depth <= 0:
            arrow, body = token.span()
            break
    named = _CATEGORY.search(lexed.code, max(command.after, arrow - 80), arrow)
    category = named[1] if named and command.keyword not in NOTATIONS else ""
    yield required or optional[:1], command.at, body, command.end, category


def _alternatives(lexed: Lexed, command: Command) -> Iterator[tuple[list[str], int, int, int, str]]:
    found: list[re.Match[str]] = []
    outermost = None
    for alternative in _ALTERNATIVE.finditer(lexed.code, command.after, command.end):
        at = alternative.start()
        column = at - lexed.code.rfind("\n", max(0, at - 200), at)
        outermost = column if outermost is None else min(column, outermost)
        # Deeper ones belong to a `match` on the right side, unless all are on one line.
        if column == outermost or "\n" not in lexed.code[max(found[-1].end(), at - 200) : at]:
            found.append(alternative)
    body = end = following = command.end
    parts = []
    for alternative in reversed(found):
        if alternative[0].endswith(("=>", "↦")):
            body, end = alternative.end(), following
        following = alternative.start()
        start, stop = alternative.span(1)
        category = _QUOTED_CATEGORY.match(lexed.quoted, start, stop)
        atoms = _literal_runs(lexed.quoted[category.end() if category else start : stop])
        parts.append((atoms, following, body, end, category[1] if category else ""))
    return reversed(parts)


def _literal_runs(pattern: str) -> list[str]:
    """What stands between the antiquotations."""
    pieces = _PATTERN_TOKEN.sub(lambda token: "\0" if token[1] else token[0], pattern).split("\0")
    return [" ".join(piece.split()) for piece in pieces if piece.strip()]


def tokens_of(code: str, start: int, end: int) -> set[str]:
    """Words without dots, and single symbols."""
    return set(_TOKEN.findall(code, start, end))


def key_token(rule: Rule) -> str:
    """One of `tokens_of` every use of the rule, and as rare a one as can be guessed."""
    tokens: list[str] = _TOKEN.findall(rule.atoms[0])
    return next((token for token in tokens if not token.isascii() or token.isalpha()), tokens[0])


@lru_cache(maxsize=4096)
def atom_pattern(atom: str) -> re.Pattern[str]:
    """Finds the atom as a token, however it is spaced."""
    first, *rest = (re.escape(piece) for piece in atom.split() or [atom])
    before = rf"(?<!(?:{REST}|[.`]){first})" if _IS_WORD(atom[0]) else ""
    after = f"(?!{REST})" if _IS_WORD(atom[-1]) else ""
    return re.compile(r"\s*+".join([first + before, *rest]) + after)


def is_used(rule: Rule, code: str, start: int, end: int) -> bool:
    return all(atom_pattern(atom).search(code, start, end) for atom in rule.atoms)


def find_uses(rule: Rule, code: str, start: int, end: int) -> list[int]:
    """The offsets at which the rule seems to be used."""
    if not is_used(rule, code, start, end):
        return []
    return [use.start() for use in atom_pattern(rule.atoms[0]).finditer(code, start, end)]
