"""Finds `sorry` under all its names, a project's own included."""

import re
from collections.abc import Iterable
from functools import partial

from msgspec import structs

from tracker.lean.names import PART, REST, WORD_END
from tracker.lean.source.records import Rule
from tracker.lean.source.scan.commands import Command
from tracker.lean.source.scan.lexer import Lexed
from tracker.lean.source.scan.rules import find_uses, key_token, tokens_of
from tracker.lean.source.scan.scopes import OpenNamespaces, Scope

_WORD_START = rf"(?<!{REST})(?<![.`])"
_TERMS = ("sorry", "sorryAx", "_root_.sorryAx", "sorry_using")
# These are tactics only by position: `stop` is a common name for a variable.
_TACTICS = ("admit", "stop", "plausible", "slim_check")
_HOLE = re.compile(rf"{_WORD_START}(?:{'|'.join(map(re.escape, _TERMS + _TACTICS))}){WORD_END}")
_BY = re.compile(rf"{_WORD_START}(?:by|decreasing_by|tactic){WORD_END}")
_BEFORE_TACTIC = re.compile(
    r"(?:[\n;·.|({]|=>|<;>|\b(?:by|decreasing_by|try|all_goals|any_goals|repeat|focus|classical|in))[^\S\n]*+\Z"
)
_AFTER_VARIABLE = re.compile(r"[^\S\n]*+(?:[-+*/=≠≤≥>:%]|<(?!;>|\|>))")
_AFTER_PATTERN = re.compile(r"[^\S\n]*+(?:=>|↦)")  # a constructor may be called `sorry`
_MAKES_SORRY = re.compile(
    rf"\b(?:admitGoal|mk(?:Labeled|Synthetic)?Sorry|mkSyntheticSorryFor|admit){WORD_END}|``sorryAx\b"
)
_BRANCH = re.compile(rf"{_WORD_START}(?:if|else|match|try|catch|unless){WORD_END}|<\|>|(?<=\s)\|\s")
_PATTERN_END = re.compile(r"\0*+\)\s*+(?:=>|↦|:=|\|\s)")
_SKIPS_PROOFS = re.compile(r"set_option\s++debug\.(byAsSorry|proofAsSorry)\s++(true|false)")
_KEYWORD = re.compile(PART)
_STATES = re.compile(r'macro\s++"\0++"\s*+(?:ppSpace\s++)?(\w++):(?:ident|declId)\b')
_NATIVE = re.compile(rf"{_WORD_START}native_decide{WORD_END}|\+native\b|\bnative\s*+:=\s*+true")


def may_have_holes(code: str) -> bool:
    """`orry` finds both `sorry` and `byAsSorry`."""
    return any(word in code for word in ("orry", *_TACTICS))


def is_native(code: str, start: int, end: int) -> bool:
    return bool(_NATIVE.search(code, start, end))


def written_holes(code: str, start: int, end: int) -> list[int]:
    """The offsets of Lean's own words for a hole."""
    found = []
    variables = set()
    tactics_from = None
    for hole in _HOLE.finditer(code, start, end):
        word, at = hole[0], hole.start()
        if word in _TACTICS:
            if tactics_from is None:
                tactics_from = by.end() if (by := _BY.search(code, start, end)) else end
            if at < tactics_from or _AFTER_VARIABLE.match(code, hole.end()) or not starts_tactic(code, at):
                variables.add(word)
            if word in variables:
                continue
        if not (_AFTER_PATTERN.match(code, hole.end()) and code[max(0, at - 2) : at] == "| "):
            found.append(at)
    return found


def starts_tactic(code: str, at: int) -> bool:
    before = code[max(0, at - 120) : at]
    return not before.strip() or bool(_BEFORE_TACTIC.search(before))


class SkippedProofs:
    """The options with which Lean puts `sorry` in the place of proofs."""

    def __init__(self, code: str, scope: Scope) -> None:
        self._code = code
        self._scope = scope
        self._options: dict[str, bool] = {}

    def note(self, command: Command) -> None:
        if found := _SKIPS_PROOFS.match(self._code, command.at, command.end):
            self._scope.on_exit(partial(setattr, self, "_options", self._options))
            self._options = self._options | {found[1]: found[2] == "true"}

    def holes(self, command: Command, kind: str) -> list[int]:
        if kind == "theorem" and self._options.get("proofAsSorry"):
            return [command.at]
        by = self._options.get("byAsSorry") and _BY.search(self._code, command.after, command.end)
        return [by.start()] if by else []


class HoleRules:
    """The project's spellings of `sorry` that are in force, as a scan moves through a module."""

    def __init__(self, imported: Iterable[Rule], scope: Scope, namespaces: OpenNamespaces) -> None:
        self._scope = scope
        self._namespaces = namespaces
        self.by_token: dict[str, dict[tuple[tuple[str, ...], str], Rule]] = {}
        self._declared: dict[str, Rule] = {}  # each `syntax`, by its first token
        for rule in imported:
            self._add(rule)

    def uses(self, code: str, start: int, end: int) -> list[int]:
        tokens: Iterable[str] = self.by_token
        if len(self.by_token) > 16:
            tokens = tokens_of(code, start, end) & self.by_token.keys()
        return [
            offset
            for token in tokens
            for rule in self.by_token[token].values()
            if rule.category != "command" and self._in_force(rule)
            for offset in find_uses(rule, code, start, end)
        ]

    def statement_at(self, code: str, start: int) -> int:
        """Past the keyword, if a command of the project's that states an unproved theorem starts here."""
        keyword = _KEYWORD.match(code, start)
        rules = self.by_token.get(keyword[0], {}).values() if keyword else ()
        found = any(rule.category == "command" and self._in_force(rule) for rule in rules)
        return keyword.end() if keyword and found else 0

    def _in_force(self, rule: Rule) -> bool:
        return not rule.namespace or rule.namespace in self._namespaces

    def learn(self, lexed: Lexed, rule: Rule) -> Rule:
        """The rule, marked if it expands to a hole."""
        token = key_token(rule)
        if rule.body == rule.end:
            self._declared[token] = rule
            return rule
        if lexed.code[rule.start] == "|" and (syntax := self._declared.get(token)):
            rule = structs.replace(
                rule,
                namespace=rule.namespace or syntax.namespace,
                local=rule.local or syntax.local,
                category=syntax.category,
            )
        if (rule.category != "command" or _states_theorem(lexed, rule)) and self._expands_to_hole(
            lexed, rule
        ):
            rule = structs.replace(rule, hole=True)
            self._add(rule)
        return rule

    def _add(self, rule: Rule) -> None:
        rules = self.by_token.setdefault(key_token(rule), {})
        key = rule.atoms, rule.namespace
        if key not in rules:
            rules[key] = rule
            if rule.local:
                self._scope.on_exit(partial(rules.pop, key))

    def _expands_to_hole(self, lexed: Lexed, rule: Rule) -> bool:
        code, start, end = lexed.code, rule.body, rule.end
        written = written_holes(lexed.quoted, start, end) + self.uses(lexed.quoted, start, end)
        written += [call.start() for call in _MAKES_SORRY.finditer(code, start, end)]
        if not written:
            return False
        branch = (
            _BRANCH.search(code, start, end)
            if lexed.quoted[start:end] != code[start:end] or "do" in code[start:end]
            else None
        )
        lines = [line for line in code[start:end].split("\n")[1:] if line.strip()]
        margin = min((len(line) - len(line.lstrip()) for line in lines), default=0)
        for at in sorted(written)[-32:]:
            if code[at] == "\0" and _PATTERN_END.match(code, at, end):
                continue
            line = code[code.rfind("\n", start, at) + 1 or start : at]
            outermost = len(line) - len(line.lstrip()) == margin and not _BRANCH.search(line)
            if not branch or at < branch.start() or outermost:
                return True
        return False


def _states_theorem(lexed: Lexed, rule: Rule) -> bool:
    """Whether it is `macro "keyword" name:ident … : command`, for a theorem of that name."""
    head = _STATES.match(lexed.code, rule.start)
    return bool(head and re.search(rf"(?:theorem|lemma)\s+\${head[1]}\b", lexed.quoted[rule.body : rule.end]))
