"""The issues that people have opened for tasks, as the start page asks them to. They have no marker."""

import re
from collections import defaultdict
from collections.abc import Iterable

from tracker.analysis.tasks.claims import IssueSubject, subject_of
from tracker.lean.names import split_key
from tracker.model import Snapshot
from tracker.repo.github.marker import read_marker
from tracker.repo.github.records import Issue

_WORD = re.compile(r"[^\s`\"“”,;()\[\]{}*]+")
_QUOTED = re.compile(r"`([^`\n]+)`|\"([^\"\n]+)\"|“([^”\n]+)”")
# A node may be called `goal` or `step`, and most titles with such a word are about something else.
_NO_PLAIN_WORD = re.compile(r"\w[_./:-]\w|[a-z][A-Z]|[^\W\d]\d")
_ASKING = re.compile(
    r"i(['’](d|ll|m))?|am|will|would|like|want|to|can|may|please|assign|me|(claim|work|fix|review|test)(ing)?"
    r"|(tak|prov|stat|formali[sz])(e|ing)|on|proof|of|witness|for|the|task|node|lemma|theorem|definition"
)
_ABOUT_A_WITNESS = re.compile(r"^test:|(?<!\S)witness(?![^\s:])", re.IGNORECASE)


def peoples_issues(snapshot: Snapshot, issues: Iterable[Issue]) -> dict[IssueSubject, list[int]]:
    """By task, the open issues whose titles name its node."""
    names, subjects = _Names(snapshot), set(map(subject_of, snapshot.tasks))
    linked = {node.plan.issue for node in snapshot.nodes.values()}
    found = defaultdict(list)
    for issue in issues:
        if not issue.is_open or issue.number in linked or read_marker(issue):
            continue
        named = names.as_whole(issue.title) or names.within(issue.title)
        # A text also names what the work uses, so it counts only where it leaves no doubt.
        if not named and issue.assignees and len(in_text := names.within(issue.body or "")) == 1:
            named = in_text
        for full_id in sorted(named):
            subject = IssueSubject(full_id, bool(_ABOUT_A_WITNESS.search(issue.title)))
            if subject in subjects:
                found[subject].append(issue.number)
    return dict(found)


class _Names:
    """Finds the full ids of the nodes that a text names. A name that two tasks share finds neither."""

    def __init__(self, snapshot: Snapshot) -> None:
        by_name, by_title = defaultdict(set), defaultdict(set)
        for node in (snapshot.nodes[task.node] for task in snapshot.tasks):
            for name in (node.full_id, node.id, *(split_key(written)[1] for written in node.plan.lean)):
                by_name[name].add(node.full_id)
            by_title[" ".join(_words(node.plan.title.casefold()))].add(node.full_id)
        self._by_name = {name: ids for name, ids in by_name.items() if len(ids) == 1}
        self._by_title = {title: ids for title, ids in by_title.items() if title and len(ids) == 1}

    def as_whole(self, title: str) -> set[str]:
        """A node's name or title, after no more than words such as "I'd like to prove"."""
        words = _words(title)
        for start, word in enumerate(words):
            rest = " ".join(words[start:])
            if found := self._by_name.get(rest) or self._by_title.get(rest.casefold()):
                return found
            if not _ASKING.fullmatch(word.casefold()):
                break
        return set()

    def within(self, text: str) -> set[str]:
        quoted = ("".join(groups) for groups in _QUOTED.findall(text))
        names = (*quoted, *filter(_NO_PLAIN_WORD.search, _words(text)))
        return {full_id for name in names for full_id in self._by_name.get(name, ())}


def _words(text: str) -> list[str]:
    return [bare for word in _WORD.findall(text) if (bare := word.rstrip(".:?!"))]
