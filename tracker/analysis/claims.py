"""Who has claimed each task, as the last `sync` saw it."""

from tracker.cache import Cache
from tracker.model import Node, Task


def attach_claims(cache: Cache, tasks: list[Task], nodes: dict[str, Node]) -> None:
    return None
