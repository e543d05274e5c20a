"""Chooses a blueprint's few goals: by what the project says of itself, and by what rests beneath them."""

import re
from dataclasses import dataclass
from functools import reduce
from operator import or_

from tracker.graphs import gather
from tracker.latex.source import escaped
from tracker.plans.blueprint.records import BlueprintNode

MAX_GOALS = 7
_MAX_GUESSED = 5  # no goal is added for its size alone once there are this many
_NOTABLE_SHARE = 0.1  # of the largest result's nodes, which a further goal must add
_NAMESAKE, _TITLED_SO, _MAIN_RESULT = 5, 4, 3  # above any number of mere mentions
_REFERENCE = re.compile(r"\\(?:[cC]?ref|autoref|hyperref)\*?\s*[{[]+([^{}[\]]*)")
_NAME = re.compile(r"[\w.':-]*\w'*")
_CODE_OR_ADDRESS = re.compile(r"```.*?```|`[^`\n]+`|https?://[^\s)>]+", re.DOTALL)
_CAPITALIZED = re.compile(r"\b[A-Z][a-z]+(?:[ -][A-Z][a-z]+){2,4}")
_README_OPENING = 1500  # characters
_MAIN = re.compile(r"(?i)^(?:(?:thm|theorem|cor|the)[:_ -])?main(?:[:_ -]?(?:thm|theorem|result))?$")


@dataclass(frozen=True)
class SelfDescription:
    names: list[str]  # of the libraries, and the blueprint's title
    readme: str
    introduction: str  # LaTeX


def choose_goals(nodes: list[BlueprintNode], uses: dict[str, set[str]], about: SelfDescription) -> None:
    """`uses` has each node's edges by id, those that Lean's source shows included."""
    bit = {node.id: 1 << number for number, node in enumerate(nodes)}
    beneath = gather(bit, lambda it: uses[it] & bit.keys(), bit.__getitem__)
    used = {target for user, targets in uses.items() for target in targets if target != user}
    claims = [node for node in nodes if not node.defines]
    if not claims:
        return
    size = {node.id: beneath[node.id].bit_count() for node in claims}
    notable = _NOTABLE_SHARE * max(size.values())
    prominence, keywords = _prominence(claims, about), _keywords(about)
    goals = [node for node in claims if prominence[node.id] >= _MAIN_RESULT]
    goals.sort(key=lambda node: (-prominence[node.id], node.id in used, -size[node.id]))
    del goals[MAX_GOALS:]
    covered = reduce(or_, (beneath[goal.id] for goal in goals), 0)

    # Further goals are the ends of the graph, and theorems that the project speaks of.
    spoken_of = {it.id for it in claims if prominence[it.id] or keywords & set(_split(f"{it.id} {it.title}"))}
    others = [
        it
        for it in claims
        if it not in goals and (it.id not in used or (it.is_theorem and it.id in spoken_of))
    ]
    if any(it.is_theorem for it in claims):
        others = [it for it in others if it.is_theorem or size[it.id] > max(2, 5 * notable)]

    def worth(node: BlueprintNode) -> float:
        weight = (1 if node.is_theorem else 0.4) * (3 if node.id in spoken_of else 1)
        weight *= 1 if node.labels else 0.2
        return weight * (beneath[node.id] & ~covered).bit_count() * (2 if prominence[node.id] else 1)

    while others and len(goals) < _MAX_GUESSED:
        best = max(others, key=lambda node: worth(node) * (0.9 if node.id in used else 1))
        if goals and worth(best) < max(notable, len(nodes) / 40):
            break
        others = [it for it in others if it is not best and not (it.title and it.title == best.title)]
        goals.append(best)
        covered |= beneath[best.id]
    titles: set[str] = set()
    for rank, goal in enumerate(goals, 1):
        goal.role, goal.goal_rank = "goal", rank
        if _words(goal.title or goal.id) in titles:
            goal.title = f"{goal.title} ({escaped(goal.id)})" if goal.title else ""
        titles.add(_words(goal.title or goal.id))


def _prominence(claims: list[BlueprintNode], about: SelfDescription) -> dict[str, int]:
    """How plainly the project calls each a goal: one of the ranks above, or else its number of mentions."""
    namesakes = {re.sub("blueprint|verso", "", _letters(name)) for name in about.names} - {""}
    quoted = {word for text in _CODE_OR_ADDRESS.findall(about.readme) for word in _NAME.findall(text)}
    readme = f" {_words(_CODE_OR_ADDRESS.sub(' ', about.readme))} "
    referred = {it.strip() for labels in _REFERENCE.findall(about.introduction) for it in labels.split(",")}

    def of(node: BlueprintNode) -> int:
        if _letters(node.id.rpartition(":")[2]) in namesakes:
            return _NAMESAKE
        if _letters(node.title) in namesakes:
            return _TITLED_SO
        if _MAIN.match(node.id) or _MAIN.match(node.title) or (node.in_introduction and node.is_theorem):
            return _MAIN_RESULT
        title = _words(node.title)
        in_readme = not quoted.isdisjoint([*node.labels, *node.lean]) or (
            " " in title and f" {title} " in readme
        )
        return in_readme + (not referred.isdisjoint(node.labels))

    return {node.id: of(node) for node in claims}


def _keywords(about: SelfDescription) -> set[str]:
    """The project's names of one word, and the initials of what its README opens with, such as `pnt`."""
    phrases = _CAPITALIZED.findall(_CODE_OR_ADDRESS.sub(" ", about.readme)[:_README_OPENING])
    initials = {"".join(word[0] for word in _words(phrase).split()) for phrase in phrases}
    return initials | {words[0] for words in map(_split, about.names) if len(words) == 1}


def _split(name: str) -> list[str]:
    """Into words, also where a capital follows a small letter."""
    return _words(re.sub("(?<=[a-z])(?=[A-Z])", " ", name)).split()


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def _letters(text: str) -> str:
    return _words(text).replace(" ", "")
