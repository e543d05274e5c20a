"""All the text of one mission, with its macros and cross-references."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from textwrap import shorten
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from tracker.latex.macros import Macro
from tracker.latex.source import Passage, Place
from tracker.latex.stream import read_definitions
from tracker.model import Mission, Node, Plan, Problem
from tracker.reports.prose.failures import Failures
from tracker.reports.prose.latex import PROTECTED, LatexWriter
from tracker.reports.prose.markdown import markdown_to_html
from tracker.reports.prose.placeholders import Placeholders, View
from tracker.reports.prose.plain_text import plain_text
from tracker.reports.prose.references import CrossReferences, LabelTarget

if TYPE_CHECKING:
    from tracker.plans.blueprint.book import Book
    from tracker.reports.prose.typesetter import Surroundings, Typesetter

_EQUATION_LABEL = re.compile(r"\\label\{([^{}]{1,200})\}")
_FORMULA = re.compile(r"\$([^$]+)\$")
_DIGEST = re.compile(r"[0-9a-f]{8}")  # the id of a blueprint's node that has no label and no Lean name
_OPENING_WORDS = 56  # characters of its statement that then stand for a title


class MissionProse:
    """`link_to_node` and `link_to_file` give addresses, or nothing where there is none."""

    def __init__(
        self,
        mission: Mission,
        link_to_node: Callable[[Node], str] = lambda node: "",
        link_to_file: Callable[[str], str] = lambda path: "",
    ) -> None:
        self.typesetter: Typesetter | None = None
        self._mission = mission
        self._in_latex = mission.plan.kind == "blueprint"
        self._link_to_node = link_to_node
        self._link_to_file = link_to_file
        self._nodes = {node.id: node for node in mission.nodes if node.declared}
        self._titles: dict[str, Markup] = {}
        self._title_counts = Counter(_title_key(node) for node in self._nodes.values() if node.plan.title)
        self._book_statements: dict[str, str] = {}
        self.failures = Failures()
        self._placeholders = Placeholders()
        self._references = CrossReferences(self._placeholders, self.failures, self._node_as_target)

    def typeset(self, book: "Book", surroundings: "Surroundings") -> None:
        """From here on, texts and references have the numbers of the whole document."""
        from tracker.reports.prose.typesetter import Typesetter

        self.typesetter = Typesetter(book, surroundings, self._placeholders, self._references, self.failures)
        self.typesetter.typeset()
        self._book_statements = book.statements

    def fill(self, html: str, view: View) -> Markup:
        """Finishes a text of the typesetter's."""
        return self._placeholders.fill(html, view)

    def statement(self, node: Node, view: View) -> Markup:
        if self.typesetter and node.declared and self._book_statements.get(node.id) == node.plan.statement:
            return self.fill(self.typesetter.statements.get(node.id, ""), view)
        return self.text(node.plan.statement, node)

    def proof(self, node: Node) -> Markup:
        if self.typesetter and node.declared and node.id in self._book_statements:
            return self.fill(self.typesetter.proofs.get(node.id, ""), "node")
        return self.text(node.plan.proof, node)

    @cached_property
    def _writer(self) -> LatexWriter:
        macros: dict[str, Macro] = self.typesetter.macros if self.typesetter else {}
        if not self.typesetter:
            read_definitions(Passage(self._mission.plan.macros), macros, PROTECTED)
            self._number_equations()
        read_definitions(Passage(self._mission.plan.readme.replace("%", " ")), macros, PROTECTED)
        return self.typesetter or LatexWriter(macros, self._placeholders, self._references, self.failures)

    @property
    def problems(self) -> list[Problem]:
        """Of what has been converted so far."""
        return self.failures.problems()

    def title(self, node: Node) -> Markup:
        """One line without links, so that it can be the text of one."""
        if node.plan.title or not (number := self.number(node)):
            return self._name(node)
        return Markup('{} <span class="muted">({})</span>').format(number, self._name(node))

    def number(self, node: Node) -> Markup:
        """What a blueprint's text calls the node, such as `Lemma 3.18`, if it numbers it."""
        target = self.typesetter.node_targets.get(node.id) if self.typesetter and node.declared else None
        return (
            self.fill(f"{target.caption} {target.number}", "title") if target and target.number else Markup()
        )

    def label(self, node: Node) -> str:
        """Plain text for a box of the graph, where a number would say little."""
        return plain_text(self._name(node)) or node.id

    def _name(self, node: Node) -> Markup:
        if node.id not in self._titles:
            self._titles[node.id] = escape(node.id)  # what a title that refers to itself gets
            if node.plan.title:
                is_shared = self._title_counts[_title_key(node)] > 1
                which = Markup(" ({})").format(node.id) if is_shared else ""
                self._titles[node.id] = self.heading(node.plan.title, node) + which
            elif self._in_latex and _DIGEST.fullmatch(node.id) and node.plan.statement:
                words = plain_text(self.statement(node, "title"))
                self._titles[node.id] = escape(shorten(words, _OPENING_WORDS, placeholder="…"))
        return self._titles[node.id]

    def heading(self, text: str, node: Node | None = None) -> Markup:
        """Outside a blueprint only its formulas are markup: a `C*`-algebra starts no emphasis."""
        if self._in_latex:
            html = self._latex(text, node, "title")
        else:
            html = Markup().join(
                self._formula(piece, False, node) if at % 2 else piece
                for at, piece in enumerate(_FORMULA.split(text))
            )
        return Markup(re.sub("</?a\\b[^>]*>", "", html))

    def text(self, text: str, node: Node) -> Markup:
        """A statement or a proof, in the language of its plan."""
        return (
            self._latex(text, node, "excerpt")
            if self._in_latex and node.declared
            else self.markdown(text, node)
        )

    def markdown(self, text: str, node: Node | None = None) -> Markup:
        if not text.strip():
            return Markup()
        return markdown_to_html(
            text, lambda latex, display: self._formula(latex, display, node), self._address
        )

    def _latex(self, text: str, node: Node | None, view: View) -> Markup:
        return self._placeholders.fill(self._writer.html(text, self._place(node)), view)

    def _formula(self, latex: str, display: bool, node: Node | None) -> Markup:
        return self._placeholders.fill(
            self._writer.formula(latex, self._place(node), display=display), "excerpt"
        )

    def _place(self, node: Node | None) -> Place:
        self.failures.node = node.full_id if node else ""
        return (node.plan.file, node.plan.line) if node else (self._mission.plan.file, 0)

    def _address(self, written: str) -> str:
        """Where a link in Markdown leads. One that would be dead in the pages leads nowhere."""
        if written.lower().startswith(("https://", "http://", "mailto:")):
            return written
        target = written.removeprefix("#")
        return (
            self._link_to_node(self._nodes[target]) if target in self._nodes else self._link_to_file(written)
        )

    def _number_equations(self) -> None:
        """Those that have a label, across the mission."""
        targets = self._references.targets
        for node in self._nodes.values():
            for label in _EQUATION_LABEL.findall(node.plan.statement + node.plan.proof):
                if label not in self._nodes and label not in targets:
                    number, page = str(len(targets) + 1), self._link_to_node(node)
                    targets[label] = LabelTarget(
                        kind="equation", caption="Equation", number=number, node_page=page
                    )

    def _node_as_target(self, label: str) -> LabelTarget | None:
        if not (node := self._nodes.get(label)):
            return None
        title = self._placeholders.hold(lambda _: self.title(node))
        return LabelTarget(
            kind="node", caption="", title=title, node_page=self._link_to_node(node), is_node=True
        )


def plain_prose(file: str, link_to_file: Callable[[str], str] = lambda path: "") -> MissionProse:
    """For Markdown that belongs to no mission."""
    plan = Plan(id="", kind="project", file=file)
    mission = Mission(id="", title="", plan=plan, nodes=[], counts={}, progress={})
    return MissionProse(mission, link_to_file=link_to_file)


def _title_key(node: Node) -> str:
    return " ".join(node.plan.title.lower().split())
