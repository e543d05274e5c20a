"""Users' words as HTML, for the templates. Each piece is converted once, however many pages show it."""

import posixpath
import re
from functools import cache, partial
from urllib.parse import unquote

from markupsafe import Markup, escape

from tracker.model import Declaration, Mission, Node, Problem, Snapshot
from tracker.reports.prose.mission_prose import MissionProse, plain_prose
from tracker.reports.prose.placeholders import View
from tracker.reports.site.addresses import link_to
from tracker.reports.site.facts import ProjectFacts

_FIRST_HEADING = re.compile(r"\A\s*#[ \t][^\n]*")
_VERSO_ROLE = re.compile(r"(?<![\w`])\{[a-z]\w*(?: [^{}`\n]{1,80})?\}(?=`)")  # as in {name}`Nat.add`
_PLACES_TO_BREAK = re.compile(r"(?<=[^\W_]{2}[._])(?=\w\w)(?!(?:lean|toml|tex|py)\b)|(?<=\w/)")


class SiteProse:
    def __init__(self, snapshot: Snapshot, facts: ProjectFacts) -> None:
        self._facts = facts
        self._prose = {
            mission.id: MissionProse(mission, link_to, partial(_link_to_file, facts, mission))
            for mission in snapshot.missions
        }
        self._docstrings = plain_prose("")
        self._converted: dict[tuple[str, View], Markup] = {}

    def of_mission(self, mission: str) -> MissionProse:
        return self._prose[mission]

    def title(self, node: Node) -> Markup:
        title = self._prose[node.mission].title(node)
        return breakable(node.id) if title == escape(node.id) else title

    def page_heading(self, node: Node) -> Markup:
        """The title or, failing that, the number in the text."""
        return (Markup() if node.plan.title else self._prose[node.mission].number(node)) or self.title(node)

    def label(self, node: Node) -> str:
        return self._prose[node.mission].label(node)

    def heading(self, mission: Mission, text: str) -> Markup:
        return escape(text) if mission.plan.kind == "project" else self._prose[mission.id].heading(text)

    def statement(self, node: Node, view: View = "excerpt") -> Markup:
        """The plan's words or, failing those, the docstring."""
        if (key := (node.full_id, view)) not in self._converted:
            prose = self._prose[node.mission]
            docs = (each.doc for each in self._facts.declarations(node) if each.doc)
            planned = prose.statement(node, view)
            self._converted[key] = planned or prose.markdown(_VERSO_ROLE.sub("", next(docs, "")), node)
        return self._converted[key]

    def docstring(self, declaration: Declaration) -> Markup:
        return self._docstrings.markdown(_VERSO_ROLE.sub("", declaration.doc))

    def proof(self, node: Node) -> Markup:
        return self._prose[node.mission].proof(node)

    def remark(self, node: Node, text: str) -> Markup:
        return self._prose[node.mission].markdown(text, node)

    def readme(self, mission: Mission) -> Markup:
        """Without its title: the page has one."""
        return self._prose[mission.id].markdown(_FIRST_HEADING.sub("", mission.plan.readme))

    def problems(self, mission: Mission) -> list[Problem]:
        """Of what has been converted so far."""
        return list(self._prose[mission.id].problems)

    def faults(self) -> list[Problem]:
        """The same for all missions, with each occurrence apart."""
        return [fault for prose in self._prose.values() for fault in prose.failures.occurrences()]


@cache
def breakable(name: str) -> Markup:
    """A name or path, which may wrap after a dot, a slash or an underscore."""
    return Markup("<wbr>").join(_PLACES_TO_BREAK.split(name))


def with_code(message: str) -> Markup:
    """One of our messages, whose `quotations` are code."""
    pieces = re.split("`([^`]+)`", message)
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(breakable(each)) if at % 2 else each for at, each in enumerate(pieces))


def web_address(text: str) -> str:
    """Of a link or an arXiv or DOI number; nothing for any other text."""
    if re.fullmatch(r"https?://\S+", text, re.IGNORECASE):
        return text
    if found := re.search(r"\barXiv:\s*(\d{4}\.\d{4,5}(?:v\d+)?|[a-z-]+/\d{7})", text, re.IGNORECASE):
        return f"https://arxiv.org/abs/{found[1]}"
    found = re.fullmatch(r"doi:\s*(10\.\d+/[\w./()-]+)", text, re.IGNORECASE)
    return f"https://doi.org/{found[1]}" if found else ""


def shown_source(facts: ProjectFacts, declaration: Declaration) -> str:
    """A theorem's statement with all that it assumes, or a whole definition."""
    statement = declaration.statement
    if statement and declaration.kind in ("theorem", "axiom", "example"):
        return declaration.shown
    whole = facts.source_text(declaration.key)
    source = whole[max(0, whole.rfind(statement)) :] if statement else whole
    if declaration.signature:
        return f"{declaration.signature}\n\n-- as written\n{source}" if source else declaration.signature
    return f"variable {declaration.variables}\n{source}" if declaration.variables else source


def _link_to_file(facts: ProjectFacts, mission: Mission, path: str) -> str:
    file = posixpath.join("obligations", mission.id, unquote(path.partition("#")[0]))
    return facts.permalink(posixpath.normpath(file), 0)
