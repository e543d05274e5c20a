"""Links from a statement's names and notation to their definitions, and the pages that show those."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from tracker.analysis.status.mentions import Imported, Mention
from tracker.graphs import reachable
from tracker.model import Declaration, Node
from tracker.reports.graph.view import is_folded
from tracker.reports.publish import file_name
from tracker.reports.site.addresses import ROOT, documentation, link_to
from tracker.reports.site.facts import ProjectFacts
from tracker.reports.site.highlight import MAX_CHARACTERS, Link, highlight
from tracker.reports.site.mentions import find_mentions
from tracker.reports.site.prose import shown_source


class Linked(NamedTuple):
    html: Markup
    unnamed: list[Declaration]  # the definitions that the text does not show, as in an implicit argument


class _Read(NamedTuple):
    text: str
    mentions: list[Mention]
    definitions: list[Declaration]


class Definitions:
    def __init__(self, facts: ProjectFacts, node_of: Callable[[Declaration], Node | None]) -> None:
        self._facts = facts
        self._node_of = node_of
        self._read = cache(self._read_once)

    def linked(self, declaration: Declaration) -> Linked:
        text, mentions, definitions = self._read(declaration.key)
        named = {it.target.key for it in mentions if isinstance(it.target, Declaration)}
        unnamed = [it for it in definitions if it.key not in named and it.kind != "instance"]
        return Linked(highlight(text, tuple(map(self._link, mentions))) if text else Markup(), unnamed)

    def address(self, definition: Declaration) -> str:
        if node := self._paged_node(definition):
            return f"{link_to(node)}#{self.anchor(definition)}"
        return f"{ROOT}{_page(definition.module)}#{file_name(definition.name)}"

    def anchor(self, declaration: Declaration) -> str:
        """On the page of a node that names it."""
        return f"lean-{file_name(declaration.name)}"

    def documentation(self, declaration: Declaration) -> str:
        """The address, for one of Mathlib or of Lean itself."""
        return "" if declaration.file else documentation(declaration.module, declaration.name)

    def pages(self, nodes: Iterable[Node]) -> dict[str, list[Declaration]]:
        """By page, all that the statements on those nodes' pages lead to and that is no node."""

        def mentioned(key: str) -> list[str]:
            return [it.key for it in self._read(key).definitions]

        pages = defaultdict(list)
        starts = sorted(key for node in nodes if not is_folded(node) for key in node.declarations)
        reached = reachable((used for key in starts for used in mentioned(key)), mentioned)
        for definition in filter(None, map(self._facts.declaration, reached)):
            if not self._paged_node(definition):
                pages[_page(definition.module)].append(definition)
        return pages

    def _paged_node(self, definition: Declaration) -> Node | None:
        node = self._node_of(definition)
        return node if node and not is_folded(node) else None

    def _link(self, mention: Mention) -> Link:
        start, end, target = mention
        if isinstance(target, Declaration):
            return Link(start, end, self.address(target), target.name)
        if isinstance(target, Imported):
            return Link(start, end, documentation(*target), target.name, is_imported=True)
        return Link(start, end, self._facts.permalink(target.file, target.line), target.text)

    def _read_once(self, key: str) -> _Read:
        """From source, only the definitions that the text shows can be trusted."""
        declaration = self._facts.declaration(key)
        if not (declaration and (text := shown_source(self._facts, declaration))):
            return _Read("", [], [])
        candidates = self._facts.mentions.definitions(key)
        mentions = find_mentions(self._facts.mentions, declaration, text[:MAX_CHARACTERS], candidates)
        found = [*candidates.values()] if declaration.evidence == "kernel" else []
        found += [it.target for it in mentions if isinstance(it.target, Declaration)]
        return _Read(text, mentions, list({it.key: it for it in found}.values()))


def _page(module: str) -> str:
    return f"definitions/{file_name(module)}.html"
