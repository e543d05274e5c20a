"""Our part of an issue: a hidden marker, then our text, then a line that ends it. The rest is people's.

The marker holds digests of the title and text that we wrote, so either is replaced only while it is ours.
"""

import re
from dataclasses import dataclass

import msgspec
from msgspec import Struct

from tracker.analysis.tasks.claims import IssueSubject
from tracker.files import digest
from tracker.repo.github.records import Issue

VERSION = 1
_MARKER = re.compile(r"<!-- obligations-task (\{[^<>\n]*\}) -->")


class Marker(Struct, kw_only=True, frozen=True, omit_defaults=True):
    version: int
    node: str = ""
    witness: bool = False
    stage: str = ""  # the task's action, `waiting` or `done`
    lean: tuple[str, ...] = ()  # keys, which outlast the node's id
    title: str = ""
    text: str = ""

    @property
    def subject(self) -> IssueSubject:
        return IssueSubject(self.node, self.witness)


@dataclass(frozen=True)
class Content:
    """What an issue should say. An empty title or text leaves the present one."""

    subject: IssueSubject
    stage: str
    lean: tuple[str, ...]
    title: str = ""
    text: str = ""


def read_marker(issue: Issue) -> Marker | None:
    found = _MARKER.search(issue.body or "")
    try:
        return msgspec.json.decode(found[1], type=Marker) if found else None
    except (msgspec.DecodeError, RecursionError):
        return None


def new_fields(content: Content) -> dict[str, str]:
    marker = _marker(content, _digest(content.title), _digest(content.text))
    return {"title": content.title, "body": _start(marker) + _rest(content.text)}


def changed_fields(issue: Issue, content: Content) -> dict[str, str]:
    """Only what differs from the issue as it is."""
    body, old = issue.body or "", read_marker(issue)
    start = _MARKER.search(body)
    if old is None or start is None:
        return {}
    title, text, after = old.title, old.text, body[start.end() :]
    fields = {}
    if content.title and _digest(issue.title) == old.title != _digest(content.title):
        fields["title"], title = content.title, _digest(content.title)
    if content.text and is_text_ours(issue) and old.text != _digest(content.text):
        text, after = _digest(content.text), _rest(content.text) + after.partition(_end(old.text))[2]
    if (new := _marker(content, title, text)) != old:
        fields["body"] = body[: start.start()] + _start(new) + after
    return fields


def is_text_ours(issue: Issue) -> bool:
    marker = read_marker(issue)
    if marker is None:
        return False
    text, end, _ = _MARKER.split(issue.body or "", maxsplit=1)[-1].partition(_end(marker.text))
    return bool(end) and _digest(text) == marker.text


def _marker(content: Content, title: str, text: str) -> Marker:
    return Marker(
        version=VERSION,
        node=content.subject.node,
        witness=content.subject.witness,
        stage=content.stage,
        lean=content.lean,
        title=title,
        text=text,
    )


def _start(marker: Marker) -> str:
    # No id can end the comment, or be taken for a mention where the body is shown raw.
    data = re.sub(r"[<>@#]|-(?=-)", lambda it: f"\\u{ord(it[0]):04x}", msgspec.json.encode(marker).decode())
    return f"<!-- obligations-task {data} -->"


def _rest(text: str) -> str:
    return f"\n\n{text}\n\n{_end(_digest(text))}"


def _end(text_digest: str) -> str:
    """No text can hold its own digest, so a statement cannot imitate this line."""
    return f"<!-- /obligations-task {text_digest} -->"


def _digest(text: str) -> str:
    """Blind to spacing: GitHub's editor changes every line end of a body that someone adds to."""
    return digest(*text.split())[:16]
