"""The edges that a brief spells out, as in "follows from Milestone 1" or "is used in Milestone 4"."""

import re
from collections import Counter

from tracker.graphs import reachable
from tracker.model import Role
from tracker.plans.briefs.items import Item

_NUMBER = r"\(?\d{1,3}\)?(?![.,]\d|\d)"
_MENTION = re.compile(
    rf"(?i)\bmilestones?[ ~]+({_NUMBER}"
    rf"(?:\s*(?:[-–]|to|through|,\s*(?:and)?|and|&|with)\s*(?:milestone )?{_NUMBER})*)"
)
_RANGE = re.compile(r"(\d+)\)?(?:\s*(?:[-–]|to|through)\s*(?:[mM]ilestone )?\(?(\d+))?")
# The last of these words before a mention says which way the edge goes, or that there is none.
_CUE = re.compile(
    r"(?i)(?P<none>\b(?:not|no|never|without)\b[^,;]*"
    r"|\b(?:unlike|cf|see|compare|as in|independent(?:ly)? of)\b)"
    r"|(?P<users>\b(?:(?:used|needed|required|applied) (?:in|by|for|to)|feeds?|implies|yields|leads to)\b)"
    r"|\b(?:from|by|us(?:es?|ing)|via|needs|requires|appl(?:y|ies|ying)|combin(?:es?|ing)"
    r"|(?:consequence|corollary) of"
    r"|(?:rel(?:y|ies)|depends?|rests?|builds?|based) (?:up)?on|in view of|thanks to|together with)\b"
)
_SENTENCE_END = re.compile(r"(?<!\bcf)[.;!?]\s")


def stated_uses(nodes: list[tuple[Role, Item]]) -> list[list[int]]:
    """For each node, the positions of those that it uses. A mere mention is no edge."""
    numbers = Counter(item.number for role, item in nodes if role == "milestone")
    positions = {
        it.number: at
        for at, (role, it) in enumerate(nodes)
        if role == "milestone" and numbers[it.number] == 1
    }
    uses: list[list[int]] = [[] for _ in nodes]
    for position, (_, item) in enumerate(nodes):
        text = " ".join(item.statement.replace("*", "").split())
        for mention in _MENTION.finditer(text):
            before = _SENTENCE_END.split(text[max(0, mention.start() - 120) : mention.start()])[-1]
            cues = list(_CUE.finditer(before))
            if not cues or cues[-1]["none"]:
                continue
            mentioned = (
                n
                for first, last in _RANGE.findall(mention[1])
                for n in range(int(first), int(last or first) + 1)
            )
            for other in (positions[it] for it in mentioned if it in positions):
                user, used = (other, position) if cues[-1]["users"] else (position, other)
                if used not in uses[user] and user not in reachable([used], uses.__getitem__):
                    uses[user].append(used)
    return uses
