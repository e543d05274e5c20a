"""Who has claimed each task, as the last `sync` saw it."""

from msgspec import Struct

from tracker.model import Task
from tracker.store.cache import Cache

_PLACE = ("claims", "issues", "1")  # kind, slot and stamp


class Subject(Struct, frozen=True):
    """What one issue is about: a node's Lean work, from `state` to `prove`, or else its witness."""

    node: str  # full id
    witness: bool = False


class Claims(Struct):
    issues: dict[Subject, list[int]] = {}  # the open ones that `sync` keeps
    assignees: dict[int, list[str]] = {}  # of every open issue that has any


def subject_of(task: Task) -> Subject:
    return Subject(task.node, task.action == "witness")


def store_claims(cache: Cache, claims: Claims) -> None:
    cache.put(*_PLACE, claims)


def attach_claims(cache: Cache, tasks: list[Task]) -> None:
    claims = cache.get(*_PLACE, Claims)
    if claims is None:
        return
    for task in tasks:
        numbers = [*filter(None, [task.issue]), *claims.issues.get(subject_of(task), ())]
        if numbers:
            task.issue = numbers[0]
            task.claimed_by = list(dict.fromkeys(it for n in numbers for it in claims.assignees.get(n, ())))
