"""A brief as a `mission.toml` and a README. Every word of it goes into one of the two, and none is added."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

import tomlkit
from tomlkit.items import String

from tracker.model import Role
from tracker.plans.briefs.edges import stated_uses
from tracker.plans.briefs.items import Item, list_items
from tracker.plans.briefs.sections import COMPANION, COMPANIONS, EXPECTED, GOAL, MILESTONES, Brief, Section

_MAX_ID = 40
_ROLES: dict[str, Role] = {
    GOAL: "goal",
    COMPANION: "companion",
    COMPANIONS: "companion",
    MILESTONES: "milestone",
}


@dataclass
class Draft:
    title: str
    nodes: list[tuple[Role, Item]] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)
    warnings: list[tuple[int, str]] = field(default_factory=list)  # by line of the brief

    def readme(self) -> str:
        return "\n\n".join(filter(None, [f"# {self.title}" if self.title else "", *self.prose])) + "\n"

    def mission_file(self) -> str:
        nodes = tomlkit.table(is_super_table=True)
        taken: set[str] = set()
        counts: Counter[Role] = Counter()
        ids = []
        for role, item in self.nodes:
            counts[role] += 1
            ids.append(unique(slug(item.title) or f"{role}-{counts[role]}", taken))
        for node_id, (role, item), used in zip(ids, self.nodes, stated_uses(self.nodes), strict=True):
            texts = {"title": item.title, "statement": item.statement}
            uses = {"uses": [ids[position] for position in used]} if used else {}
            nodes[node_id] = (
                {"role": role} | {key: _quoted(text) for key, text in texts.items() if text} | uses
            )
        return tomlkit.dumps(({"title": _quoted(self.title)} if self.title else {}) | {"nodes": nodes})


def draft_mission(brief: Brief) -> Draft:
    goal = next((section.title for section in brief.sections if section.kind == GOAL), "")
    draft = Draft(brief.title or goal)
    for section in brief.sections:
        prose, items = _split(section)
        if prose or not items:
            draft.prose += f"## {section.heading}" if section.heading else "", prose
        if section.kind == MILESTONES and not items:
            draft.warnings.append(
                (section.line, "there is no numbered list here, so no milestone was written")
            )
        for item in items:
            draft.nodes.append((_ROLES[section.kind], item))
            if not item.statement:
                draft.warnings.append((item.line, f"this {_ROLES[section.kind]} has no statement; add it"))
            elif item.lacks_formula:
                message = f"this {_ROLES[section.kind]} seems to have lost a formula or its end; complete it"
                draft.warnings.append((item.line, message))
    if missing := [kind for kind in EXPECTED if not brief.has(kind)]:
        start = next(section for section in brief.sections if section.kind)
        cut = "; it may be cut short" if EXPECTED[-1] in missing else ""
        draft.warnings.append((start.line, f"this brief has no {', no '.join(missing)}{cut}"))
    draft.warnings.sort()
    return draft


def slug(text: str) -> str:
    """The first words that fit an id, without maths, accents or a reference in brackets."""
    text = unicodedata.normalize("NFKD", re.sub(r"\$[^$]*\$", " ", text[:400]))
    text = "".join(
        letter for letter in text.lower() if not unicodedata.combining(letter) and letter not in "'’"
    )
    words = re.findall(r"[a-z0-9]+", re.sub(r"\(.*\)", " ", text)) or re.findall(r"[^\W_]+", text)
    joined = "-".join(words)
    return joined if len(joined) <= _MAX_ID else joined[: _MAX_ID + 1].rsplit("-", 1)[0]


def unique(wanted: str, taken: set[str]) -> str:
    chosen, number = wanted, 1
    while chosen in taken:
        number += 1
        chosen = f"{wanted}-{number}"
    taken.add(chosen)
    return chosen


def _split(section: Section) -> tuple[str, list[Item]]:
    """What goes into the README, and what becomes nodes."""
    if section.kind not in _ROLES:
        return section.text, []
    if section.kind in (GOAL, COMPANION):
        return "", [Item(section.title, section.text, section.line)]
    prose, items = list_items(section)
    if section.kind == COMPANIONS and prose and not items:
        return "", [Item(section.heading, prose, section.line)]
    return prose, items


def _quoted(text: str) -> String:
    """Between single quotes where possible, so that LaTeX reads as it was written."""
    if "'''" in text or text.endswith("'") or not ("\\" in text or "\n" in text):
        return tomlkit.string(text)
    return tomlkit.string(text, literal=True, multiline="\n" in text or "'" in text)
