"""Which stretches of a declaration's shown text can be links. Lean's word counts where there is a build."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from tracker.analysis.status.mentions import Imported, Mention, Mentions
from tracker.model import Declaration
from tracker.reports.site.addresses import documentation

_WORD = r"[^\W\d][\w'!?]*"
_NAME = re.compile(rf"(?<![\w'])\.?{_WORD}(?:\.{_WORD})*")
_BINDERS = re.compile(rf"(?:[(\[{{⦃∀∃]|\bfun\b) *((?:{_WORD} +)*{_WORD}) *(?::(?!=)|,|=>|↦)")


def find_mentions(
    mentions: Mentions, declaration: Declaration, text: str, definitions: Mapping[str, Declaration]
) -> list[Mention]:
    """In order. `definitions` are those of the project that the text may name."""
    printed = mentions.printed(declaration)
    exact = [it for it in printed.mentions if _is_worth_a_link(it, text)] if printed else []
    written_from = len(declaration.signature) if printed else 0
    if written_from >= len(text):
        return _apart(it for it in exact if it.end <= len(text))
    imported = {it.name: it for it in printed.imported} if printed else {}
    candidates: dict[str, Declaration | Imported] = {**imported, **definitions}
    others = mentions.other_names(declaration.key) - candidates.keys() if candidates else set()
    named = _named(text, candidates, {_last(name) for name in others}, _last(declaration.name))
    guessed = [*mentions.notation(declaration, text), *(it for it in named if _is_worth_a_link(it, text))]
    return _apart([*exact, *(it for it in guessed if it.start >= written_from)])


def _is_worth_a_link(mention: Mention, text: str) -> bool:
    """Lean's own notation, such as `=`, `+` and numerals, needs no explaining."""
    target = mention.target
    if not isinstance(target, Imported):
        return True
    is_named = _last(text[mention.start : mention.end]) == _last(target.name)
    return bool(documentation(target.module, target.name)) and (
        is_named or target.module.partition(".")[0] != "Init"
    )


def _apart(mentions: Iterable[Mention]) -> list[Mention]:
    """Of two that overlap, the earlier or else the longer."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda it: (it.start, -it.end)):
        if not kept or kept[-1].end <= mention.start:
            kept.append(mention)
    return kept


def _last(name: str) -> str:
    return name.rpartition(".")[2]


def _named(
    text: str, candidates: Mapping[str, Declaration | Imported], shared: set[str], own_name: str
) -> Iterator[Mention]:
    """A word is linked where it can mean only one of the candidates, in full or by dot notation.

    `shared` are the last words of other names that it may mean.
    """
    by_ending = defaultdict(list)
    for name, candidate in candidates.items():
        by_ending[_last(name)].append((f".{name}", candidate))
    bound = {word for binders in _BINDERS.findall(text) for word in binders.split()}
    for match in _NAME.finditer(text):
        end, words = match.start() - 1, match[0].split(".")
        for count, word in enumerate(words, 1):
            end += len(word) + 1
            alike = by_ending.get(word, []) if count > 1 or not (word in bound or word == own_name) else []
            in_full = [it for it in alike if it[0].endswith("." + ".".join(words[:count]))]
            # Before a dot stands a value, or a namespace. `Nat.size` is no `size` of ours.
            is_value = words[0] in bound or not words[0][:1].isupper()
            dotted = [it for it in alike if count > 1 and (is_value or it[0].startswith(f".{words[0]}."))]
            if len(meant := {it.key: it for _, it in in_full or dotted * (word not in shared)}) == 1:
                yield Mention(end - len(word), end, meant.popitem()[1])
