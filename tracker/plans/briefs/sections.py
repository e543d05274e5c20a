"""Splitting a text into briefs, and a brief into its sections. Headings may be Markdown or bare lines."""

import re
from dataclasses import dataclass, field
from textwrap import dedent

MOTIVATION, GOAL, COMPANION, MILESTONES = "Motivation", "Goal", "Companion", "Milestones"
COMPANIONS, TARGETS = "Companion statements", "Formalization targets"
CLOSING = ("Significance", "Difficulty", "Formalization scope", "Selected references")
EXPECTED = (MOTIVATION, "Setting", TARGETS, GOAL, MILESTONES, *CLOSING)

_FIXED = {name.lower(): name for name in (*EXPECTED, COMPANION, COMPANIONS)} | {
    "references": CLOSING[-1],
    "formalization target": TARGETS,
    "companions": COMPANIONS,
    "companion statement": COMPANIONS,
    "companion results": COMPANIONS,
}
_MAX_HEADING = 200
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff]")
_HASHES = re.compile(r"(#{1,6}) *(.*?)[ #]*")
_EMPHASIS = re.compile(r"\*\*|(?<!\w)__|__(?!\w)")
_RULE = re.compile(r"([-=*_])\1{2,}")
_SECTION_NUMBER = re.compile(r"\d+(?:\.\d+)*[.)]? +")
_TITLED = re.compile(
    r"(goal|companion)(?: theorem| \d+)? *(\([^()]*\))? *(?:(?:[:—–]|- ) *(.*))?", re.IGNORECASE
)
_SUFFIXED = re.compile(r"(milestones|companion statements)\b *(.*)", re.IGNORECASE)
_SENTENCE = re.compile(r"^\d|\.$|^(?:are|is|were|have|will|must|should|can|may|follow|give)\b")


@dataclass
class Section:
    kind: str  # one of the names above; empty under any other heading, or under none
    heading: str
    line: int
    level: int = 0  # of a Markdown heading
    title: str = ""  # of a goal or a companion
    lines: list[str] = field(default_factory=list)  # those after the heading

    @property
    def text(self) -> str:
        return tidy(self.lines)


@dataclass
class Brief:
    title: str = ""
    sections: list[Section] = field(default_factory=list)

    def has(self, kind: str) -> bool:
        return any(section.kind == kind for section in self.sections)


def tidy(lines: list[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", dedent("\n".join(lines))).strip("\n")


def split_briefs(text: str) -> list[Brief]:
    """Those that have a known heading."""
    briefs = [Brief(sections=[Section("", "", 0)])]
    seen: set[str] = set()
    for number, written in enumerate(_INVISIBLE.sub("", text).splitlines(), 1):
        line = re.sub(r"\s", " ", written.expandtabs(4)).rstrip()
        brief = briefs[-1]
        current = brief.sections[-1]
        section = _heading(line.strip(), number, current, seen)
        if section is None:
            current.lines.append("" if _RULE.fullmatch(line.strip()) else line)
            continue
        if section.kind == MOTIVATION:
            title = _take_title(brief, is_first=not seen)
            if seen:
                briefs.append(brief := Brief())
                seen.clear()
            brief.title = title
        brief.sections.append(section)
        if section.kind:
            seen.add(section.kind)
    return briefs if seen else []


def _heading(line: str, number: int, current: Section, seen: set[str]) -> Section | None:
    if len(line) > _MAX_HEADING:
        return None
    hashes = _HASHES.fullmatch(line)
    level = len(hashes[1]) if hashes else 0
    text = _EMPHASIS.sub("", hashes[2] if hashes else line).strip()
    # A bare line with a number is an item of a list, unless the whole of it is a heading's name.
    name = _SECTION_NUMBER.sub("", text, count=1) if _SECTION_NUMBER.match(text) else text
    is_item = name != text and not level
    kind = _FIXED.get(name.rstrip(": ").lower().replace("formalis", "formaliz"), "")
    if kind and not (is_item and kind in (GOAL, COMPANION)) and (level or name[0].isupper()):
        return Section(kind, text.rstrip(": "), number, level)
    if level or (name[:1].isupper() and not is_item):
        if (titled := _TITLED.fullmatch(name)) and (level or GOAL not in seen or current.kind not in CLOSING):
            title = " ".join(filter(None, (titled[3], titled[2])))
            return Section(titled[1].capitalize(), text, number, level, title)
        if suffixed := _SUFFIXED.fullmatch(name):
            kind = _FIXED[suffixed[1].lower()]
            if level or not (kind in seen or _SENTENCE.search(suffixed[2])):
                return Section(kind, text.rstrip(": "), number, level)
    if level and line[level : level + 1] == " " and (level <= max(current.level, 1) or not current.kind):
        return Section("", text, number, level)
    return None


def _take_title(brief: Brief, *, is_first: bool) -> str:
    """A heading with nothing under it, or a file's one opening line, names the brief that follows."""
    last = brief.sections[-1]
    if last.kind:
        return ""
    if last.heading and not last.text:
        return brief.sections.pop().heading
    if is_first and last.level == 1:
        title, last.heading = last.heading, ""
        return title
    if is_first and not last.heading and "\n" not in last.text and len(last.text) <= _MAX_HEADING:
        return _EMPHASIS.sub("", brief.sections.pop().text)
    return ""
