"""The holes that no planned node rests on. They are work too, but no part of any plan's progress."""

from collections.abc import Container

from tracker.analysis.dag.actual_edges import link, naming, undeclared_node
from tracker.analysis.status.declarations import Declarations
from tracker.model import Declaration, Node, Status

_WORK = (Status.OPEN, Status.BROKEN, Status.DISPROVED)  # one that is disproved still needs a review


def nodes_outside(nodes: dict[str, Node], missions: list[str], declarations: Declarations) -> list[Node]:
    """Each joins the mission whose files are nearest to its own."""
    named = naming(list(nodes.values()))
    if not (holes := _unnamed_holes(named, declarations)):
        return []
    homes, taken = _homes({it.module for it in holes}, missions, nodes), set(nodes)
    found = [undeclared_node(it, homes[it.module], taken) for it in holes]
    for node in found:
        node.outside_plan = True
    declarations.uses.prepare(it.key for it in holes)
    link(found, named | naming(found), declarations.uses.of)
    return found


def _unnamed_holes(named: Container[str], declarations: Declarations) -> list[Declaration]:
    """A sketch of a proof that is kept apart from its statement belongs to that statement's task."""
    sketches = declarations.solutions()
    return [
        it
        for it in declarations.unfinished()
        if it.status in _WORK and it.key not in named and it.key not in sketches
    ]


def _homes(modules: set[str], missions: list[str], nodes: dict[str, Node]) -> dict[str, str]:
    owners = {key.partition(":")[0]: it.mission for it in reversed(nodes.values()) for key in it.declarations}
    by_prefix: dict[tuple[str, ...], str] = {(): missions[0]}
    for module, mission in reversed(owners.items()):
        for prefix in _prefixes(module):
            by_prefix.setdefault(prefix, mission)
    return {it: next(by_prefix[prefix] for prefix in _prefixes(it) if prefix in by_prefix) for it in modules}


def _prefixes(module: str) -> list[tuple[str, ...]]:
    """The longest first."""
    parts = tuple(module.split("."))
    return [parts[:length] for length in range(len(parts), -1, -1)]
