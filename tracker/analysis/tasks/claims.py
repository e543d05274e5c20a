"""Who has claimed each task, by the plan, and as the last `sync` saw it."""

from msgspec import Struct

from tracker.model import Node, Task
from tracker.store.cache import Cache

_PLACE = ("claims", "issues", "1")  # kind, slot and stamp


class IssueSubject(Struct, frozen=True):
    """What one issue is about: a node's Lean work, from `state` to `prove`, or else its witness."""

    node: str  # full id
    witness: bool = False


class Claims(Struct):
    issues: dict[IssueSubject, list[int]] = {}  # the open ones, be they ours or people's own
    assignees: dict[int, list[str]] = {}  # of every open issue that has any
    read_at: float | None = None  # in seconds since 1970


def subject_of(task: Task) -> IssueSubject:
    return IssueSubject(task.node, task.action == "witness")


def store_claims(cache: Cache, claims: Claims) -> None:
    cache.put(*_PLACE, claims)


def attach_claims(cache: Cache, tasks: list[Task], nodes: dict[str, Node]) -> None:
    claims = cache.get(*_PLACE, Claims) or Claims()
    for task in tasks:
        numbers = [*filter(None, [task.issue]), *claims.issues.get(subject_of(task), ())]
        assignee = "" if task.action == "witness" else nodes[task.node].plan.assignee
        logins = [assignee, *(it for number in numbers for it in claims.assignees.get(number, ()))]
        task.issue = min(numbers, key=lambda number: number not in claims.assignees, default=None)
        task.claimed_by = list(dict.fromkeys(filter(None, logins)))
        task.claims_read = claims.read_at
