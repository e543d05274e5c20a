"""All the text of one mission, with its macros and cross-references."""

import re
from collections.abc import Callable
from textwrap import shorten

from markupsafe import Markup, escape

from tracker.model import Mission, Node, Problem
from tracker.reports.prose.latex import latex_to_html
from tracker.reports.prose.macros import read_definitions
from tracker.reports.prose.markdown import markdown_to_html
from tracker.reports.prose.maths import Maths, plain_text

_EQUATION_LABEL = re.compile(r"\\label\{([^{}]{1,200})\}")
_FORMULA = re.compile(r"\$([^$]+)\$")
_DIGEST = re.compile(r"[0-9a-f]{8}")  # the id of a blueprint's node that has no label and no Lean name
_OPENING_WORDS = 56  # characters of its statement that then stand for a title
_SHOWN_OF_A_FORMULA = 60


class MissionProse:
    """`link_to_node` and `link_to_file` give addresses, or nothing where there is none."""

    def __init__(
        self,
        mission: Mission,
        link_to_node: Callable[[Node], str] = lambda node: "",
        link_to_file: Callable[[str], str] = lambda path: "",
    ) -> None:
        self.problems: dict[Problem, None] = {}  # of formulas that did not render, each once
        self._mission = mission
        self._in_latex = mission.plan.kind == "blueprint"
        self._link_to_node = link_to_node
        self._link_to_file = link_to_file
        self._nodes = {node.id: node for node in mission.nodes if node.declared}
        self._equations: dict[str, tuple[str, Node]] = {}
        for node in self._nodes.values():
            for label in _EQUATION_LABEL.findall(node.plan.statement + node.plan.proof):
                if label not in self._nodes:
                    self._equations.setdefault(label, (str(len(self._equations) + 1), node))
        self._macros = read_definitions(mission.plan.macros)[0] | read_definitions(mission.plan.readme)[0]
        self.maths = Maths(self._macros, lambda label: self._equations.get(label, ("",))[0])
        self._titles: dict[str, Markup] = {}

    def title(self, node: Node) -> Markup:
        """One line without links, so that it can be the text of one."""
        if node.id not in self._titles:
            self._titles[node.id] = escape(node.id)  # what a title that refers to itself gets
            if node.plan.title:
                self._titles[node.id] = self.heading(node.plan.title, node)
            elif self._in_latex and _DIGEST.fullmatch(node.id) and node.plan.statement:
                words = plain_text(self.text(node.plan.statement, node))
                self._titles[node.id] = escape(shorten(words, _OPENING_WORDS, placeholder="…"))
        return self._titles[node.id]

    def label(self, node: Node) -> str:
        """The title as plain text."""
        return plain_text(self.title(node)) or node.id

    def heading(self, text: str, node: Node | None = None) -> Markup:
        """Outside a blueprint only its formulas are markup: a `C*`-algebra starts no emphasis."""
        if self._in_latex:
            html = latex_to_html(text, self._macros, self.maths, lambda _, label: escape(label))
        else:
            html = Markup().join(
                self.maths.render(piece, display=False) if at % 2 else piece
                for at, piece in enumerate(_FORMULA.split(text))
            )
        self._report_failures(node)
        return Markup(re.sub("</?a\\b[^>]*>", "", html))

    def text(self, text: str, node: Node) -> Markup:
        """A statement or a proof, in the language of its plan."""
        if not (self._in_latex and node.declared):
            return self.markdown(text, node)
        html = latex_to_html(text, self._macros, self.maths, self._reference)
        self._report_failures(node)
        return html

    def markdown(self, text: str, node: Node | None = None) -> Markup:
        html = markdown_to_html(text, self.maths, self._address) if text.strip() else Markup()
        self._report_failures(node)
        return html

    def _address(self, written: str) -> str:
        """Where a link in Markdown leads. One that would be dead in the pages leads nowhere."""
        if written.lower().startswith(("https://", "http://", "mailto:")):
            return written
        target = written.removeprefix("#")
        return (
            self._link_to_node(self._nodes[target]) if target in self._nodes else self._link_to_file(written)
        )

    def _reference(self, command: str, label: str) -> Markup:
        if label in self._nodes:
            node = self._nodes[label]
            shown = self.title(node)
        elif label in self._equations:
            number, node = self._equations[label]
            shown = escape(number if command == "ref" else f"({number})")
        else:
            return Markup('<span class="label">{}</span>').format(label)
        address = self._link_to_node(node)
        return Markup('<a href="{}">{}</a>').format(address, shown) if address else shown

    def _report_failures(self, node: Node | None) -> None:
        file, line = (node.plan.file, node.plan.line) if node else (self._mission.plan.file, 0)
        for source, reason in self.maths.failures:
            formula = " ".join(source.split())
            if len(formula) > _SHOWN_OF_A_FORMULA:
                formula = formula[:_SHOWN_OF_A_FORMULA] + "…"
            message = f"`{formula}` is shown as source: {reason[:1].lower()}{reason[1:]}"
            self.problems[Problem("formula", "info", file, line, message, node.full_id if node else "")] = (
                None
            )
        self.maths.failures.clear()
