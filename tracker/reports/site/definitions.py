"""Links from the names in a statement to the project's definitions, and the pages that show those."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from tracker.graphs import reachable
from tracker.model import Declaration, Node
from tracker.reports.graph.view import is_folded
from tracker.reports.publish import file_name
from tracker.reports.site.addresses import ROOT, link_to
from tracker.reports.site.facts import ProjectFacts
from tracker.reports.site.highlight import MAX_CHARACTERS, Link, highlight
from tracker.reports.site.prose import shown_source

_WORD = r"[^\W\d][\w'!?]*"
_NAME = re.compile(rf"(?<![\w'])\.?{_WORD}(?:\.{_WORD})*")
_BINDERS = re.compile(rf"(?:[(\[{{⦃∀∃]|\bfun\b) *((?:{_WORD} +)*{_WORD}) *(?::(?!=)|,|=>|↦)")


class Linked(NamedTuple):
    html: Markup
    unnamed: list[Declaration]  # the definitions that the text does not spell, as behind a notation


class Definitions:
    def __init__(self, facts: ProjectFacts, node_of: Callable[[Declaration], Node | None]) -> None:
        self._facts = facts
        self._node_of = node_of
        self._mentions = cache(self._find_mentions)

    def linked(self, declaration: Declaration) -> Linked:
        source, spans, definitions = self._mentions(declaration.key)
        links = tuple(Link(start, end, self.address(it), it.name) for start, end, it in spans)
        named = {it.key for _, _, it in spans}
        unnamed = [it for it in definitions if it.key not in named and it.kind != "instance"]
        return Linked(
            highlight(source, links) if source else Markup(),
            unnamed,
        )

    def address(self, definition: Declaration) -> str:
        if node := self._paged_node(definition):
            return link_to(node)
        return f"{ROOT}{_page(definition.module)}#{file_name(definition.name)}"

    def pages(self, starts: list[str]) -> dict[str, list[Declaration]]:
        """By page, all that those keys' statements lead to and that is no node."""

        def mentioned(key: str) -> list[str]:
            return [it.key for it in self._mentions(key)[2]]

        pages = defaultdict(list)
        reached = reachable((used for key in starts for used in mentioned(key)), mentioned)
        for definition in filter(None, map(self._facts.declaration, reached)):
            if not self._paged_node(definition):
                pages[_page(definition.module)].append(definition)
        return pages

    def _paged_node(self, definition: Declaration) -> Node | None:
        node = self._node_of(definition)
        return node if node and not is_folded(node) else None

    def _find_mentions(self, key: str) -> tuple[str, list[tuple[int, int, Declaration]], list[Declaration]]:
        """The text, where it names definitions, and all of those. From source, only names can be trusted."""
        declaration = self._facts.declaration(key)
        if not (declaration and (source := shown_source(self._facts, declaration))):
            return "", [], []
        candidates = self._facts.definitions(key)
        others = self._facts.other_names(key) - candidates.keys() if candidates else ()
        spans = _spans(source[:MAX_CHARACTERS], candidates, {name.rpartition(".")[2] for name in others})
        found = candidates.values() if declaration.evidence == "kernel" else [it for _, _, it in spans]
        return source, spans, list({it.key: it for it in found}.values())


def _page(module: str) -> str:
    return f"definitions/{file_name(module)}.html"


def _spans(
    source: str, candidates: dict[str, Declaration], shared: set[str]
) -> list[tuple[int, int, Declaration]]:
    """A word is linked where it can mean only one of the candidates, in full or by dot notation.

    `shared` are the last words of other names that it may mean.
    """
    by_ending = defaultdict(list)
    for name, definition in candidates.items():
        by_ending[name.rpartition(".")[2]].append((f".{name}", definition))
    bound = {word for binders in _BINDERS.findall(source) for word in binders.split()}
    spans = []
    for match in _NAME.finditer(source):
        end, words = match.start() - 1, match[0].split(".")
        for count, word in enumerate(words, 1):
            end += len(word) + 1
            alike = by_ending.get(word, []) if count > 1 or word not in bound else []
            in_full = [it for it in alike if it[0].endswith("." + ".".join(words[:count]))]
            # Before a dot stands a value, or a namespace. `Nat.size` is no `size` of ours.
            is_value = words[0] in bound or not words[0][:1].isupper()
            dotted = [it for it in alike if count > 1 and (is_value or it[0].startswith(f".{words[0]}."))]
            if len(meant := {it.key: it for _, it in in_full or dotted * (word not in shared)}) == 1:
                spans.append((end - len(word), end, meant.popitem()[1]))
    return spans
