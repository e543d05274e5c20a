"""Where a declaration's text uses the project's own notation, and what that stands for."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import category

from tracker.lean.names import NAME
from tracker.lean.source.index import SourceIndex
from tracker.lean.source.records import Place
from tracker.lean.source.scan.rules import atom_pattern, tokens_of

_OPENING, _CLOSING = "([{⟨⦃⟦⟪⌊⌈", ")]}⟩⦄⟧⟫⌋⌉"
# A project may overload these, and then only Lean can tell which meaning a use has.
_LEANS_OWN = {*"([{⟨|‖+-*/^%<>=≤≥≠∈∉⊂⊆∪∩∧∨¬→↔∀∃∑∏∫×∘•#!⊤⊥⊔⊓∣,:;", "⁻¹", "++", "::"}
_HEAD = re.compile(rf"[\s(@]*({NAME})")
_LONGEST_USE = 400  # characters
_AFTER_THE_BRACKET = 3  # characters that may still belong to a closing atom, as in `]ₘ`
_SHOWN_OF_A_RULE = 200


class Notation(NamedTuple):
    file: str
    line: int
    text: str  # its definition, on one line
    head: str  # the key of the project's declaration that it applies, if it applies one


def notation_uses(sources: SourceIndex, place: Place, text: str) -> Iterator[tuple[int, int, Notation]]:
    """The first atom of each use in `text`, which is read as if it stood at the declaration's place."""
    if not sources.sees_rules(place[0]):  # the resolver loads every module
        return
    resolver = sources.references.resolver
    scope, _ = resolver.at_declaration(place)
    fitting: dict[int, list[tuple[tuple[int, int], Place]]] = {}  # by offset: how well each rule fits there
    for found in sorted(scope.rules_in(tokens_of(text, 0, len(text)), text, 0, len(text))):
        rule = resolver.catalog.rule(found)
        if rule.category or rule.atoms[0] in _LEANS_OWN:
            continue
        for use in atom_pattern(rule.atoms[0]).finditer(text):
            if not _goes_on(text, use.end()) and _follow_in_order(rule.atoms[1:], text, use.end()):
                fitting.setdefault(use.start(), []).append(((use.end(), len(rule.atoms)), found))
    for start, rules in fitting.items():
        best = max(fit for fit, _ in rules)
        notations = [_notation(sources, found) for fit, found in rules if fit == best]
        if len({notation.head for notation in notations}) == 1:
            yield start, best[0], notations[0]


def _notation(sources: SourceIndex, place: Place) -> Notation:
    resolver, module = sources.references.resolver, place[0]
    rule, lexed = resolver.catalog.rule(place), sources.lexed(module)
    head = ""
    if rule.notation and (name := _HEAD.match(lexed.code, rule.body, rule.end)):
        meanings, fields = resolver.at_rule(place)[0].resolve(name[1])
        if len(meanings) == 1 and not fields:
            head = f"{meanings[0].place[0]}:{meanings[0].name}"
    written = " ".join(lexed.text[rule.start : rule.end].partition("\n\n")[0].split())
    line = lexed.text.count("\n", 0, rule.start) + 1
    return Notation(sources.files[module].file, line, written[:_SHOWN_OF_A_RULE], head)


def _goes_on(text: str, end: int) -> bool:
    """Whether a subscript or a superscript makes another symbol of it, as `⊗ₜ` is not `⊗`."""
    return end < len(text) and text[end - 1] not in _OPENING and category(text[end]) in ("Lm", "No")


def _follow_in_order(atoms: tuple[str, ...], text: str, start: int) -> bool:
    outermost, position = _without_inner_brackets(text[start : start + _LONGEST_USE]) if atoms else "", 0
    for atom in atoms:
        if not (found := atom_pattern(atom).search(outermost, position)):
            return False
        position = found.end()
    return True


def _without_inner_brackets(text: str) -> str:
    """Up to the bracket that closes what was opened before the text."""
    kept: list[str] = []
    depth = 0
    for offset, character in enumerate(text):
        depth -= character in _CLOSING
        if depth < 0:
            return "".join(kept) + text[offset : offset + 1 + _AFTER_THE_BRACKET]
        if depth == 0:
            kept.append(character)
        depth += character in _OPENING
    return "".join(kept)
