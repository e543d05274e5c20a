"""The statements in a section: the items of its list, with their titles."""

import re
from dataclasses import dataclass
from itertools import pairwise

from tracker.plans.briefs.sections import Section, tidy

_NUMBERED = re.compile(
    r"(?P<indent> *)(?P<lead>#+ +|\*\*)?(?P<open>\(?)(?P<number>\d{1,3})"
    r"\\?(?P<close>[.)])(?: +|$|(?=[A-Z*]))"
)
_BULLETED = re.compile(r"(?P<indent> *)[-*+•] +")
_BOLD_LED = re.compile(r"(?P<indent>)(?:(?P<lead>#+ +)|(?=\*\*))")
_BOLD_TITLE = re.compile(r"\*\*(.{1,200}?)\*\*( \([^()]*\))?[.:]?(?: [—–-] )?\s*")
# Up to the first full stop or colon that is outside brackets and maths, and ends no abbreviation.
_PLAIN_TITLE = re.compile(
    r"((?:\((?:[^()\n]|\([^()\n]*\))*\)|\$[^$\n]*\$|[^($\n]){1,100}?)"
    r"(?:(?<!\b[A-Zp])(?<!\bpp)(?<!\b[Ee]q)(?<!\bvs)(?<!\bcf)(?<!\bal)"
    r"(?<!Thm)(?<!Sec)(?<!App)\.(?:\s|$)|:\s| — )"
)
_OPENS_A_CLAIM = re.compile(r"(?:Let|If|For|Suppose|Assume|Fix|Given|When|There|Every|Under|With)\b")
_EXPECTS_FORMULA = re.compile(
    r"(?i)(?:[:,]|\b(?:then|that|is|are|has|have|satisfy|satisfies|by|equals|gives|and|holds|of|as|to))$"
)
_FORMULA = re.compile(r"\$|\\\[|\\begin|[-*+•(\d]|(?!where\b|with\b|for\b)[^\n]{0,60}[=<>≤≥∈⊆→]")


@dataclass
class Item:
    title: str
    statement: str
    line: int
    number: int = 0  # as its list numbers it

    @property
    def lacks_formula(self) -> bool:
        """Whether a paragraph leads up to a displayed formula that is not there."""
        paragraphs = [paragraph.strip() for paragraph in self.statement.split("\n\n")]
        return any(
            _EXPECTS_FORMULA.search(one[-20:]) and not _FORMULA.match(other) and "$$" not in one[:2]
            for one, other in pairwise([*paragraphs, ""])
        )


def list_items(section: Section) -> tuple[str, list[Item]]:
    """The text before the list, and its items. Whatever follows an item's marker is that item's."""
    lines = section.lines
    starts = min(filter(None, (_numbered(lines), _marked(lines, _BULLETED))), key=_outermost, default=None)
    starts = starts or _marked(lines, _BOLD_LED)
    items = []
    for (start, marker), end in zip(starts, [*(at for at, _ in starts[1:]), len(lines)], strict=False):
        first, rest = lines[start][marker.end() :], tidy([*lines[start + 1 : end]])
        lead = marker.groupdict().get("lead") or ""
        if lead:
            first = f"**{first}" if lead == "**" else f"**{first}**"
        gap = "\n" if lines[start + 1 : end][:1] != [""] else "\n\n"
        items.append(_item(f"{first}{gap}{rest}".strip(), section.line + 1 + start))
        items[-1].number = int(marker.groupdict().get("number") or len(items))
    return tidy(lines[: starts[0][0]] if starts else lines), items


Starts = list[tuple[int, re.Match[str]]]


def _outermost(starts: Starts) -> tuple[int, bool]:
    return len(starts[0][1]["indent"]), starts[0][1].re is _BULLETED


def _marked(lines: list[str], pattern: re.Pattern[str]) -> Starts:
    """The markers that are not nested under the first."""
    found = [(at, marker) for at, line in enumerate(lines) if (marker := pattern.match(line))]
    return [(at, marker) for at, marker in found if len(marker["indent"]) <= len(found[0][1]["indent"]) + 1]


def _numbered(lines: list[str]) -> Starts:
    """A number out of turn starts an item only where a sentence does, as a wrapped line may open with one."""
    found = _marked(lines, _NUMBERED)
    found = [it for it in found if not it[1]["open"]] or found  # `(3)` is more often an equation's number
    starts: Starts = []
    for at, marker in found:
        if starts:
            previous = starts[-1][1]
            in_turn = int(marker["number"]) == int(previous["number"]) + 1
            follows_break = at == starts[-1][0] + 1 and marker["number"] == previous["number"]
            if marker["close"] != previous["close"] or not (
                in_turn or follows_break or lines[at - 1][-1:] in ("", ".", "$")
            ):
                continue
        starts.append((at, marker))
    return starts


def _item(text: str, line: int) -> Item:
    """A title in bold is taken out of the statement. One that is only a guess stays in it too."""
    if bold := _BOLD_TITLE.match(text):
        title = bold[1].strip().rstrip(".:") + (bold[2] or "")
        rest = text[bold.end() :]
        return Item(
            title,
            text if rest[:1].islower() and not bold[0].rstrip("* ").endswith((":", ".")) else rest,
            line,
        )
    plain = None if _OPENS_A_CLAIM.match(text) else _PLAIN_TITLE.match(text[:300])
    return Item(plain[1].strip() if plain else "", text, line)
