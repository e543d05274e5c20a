"""The holes that no planned node rests on. They are work too, but no part of any plan's progress."""

from tracker.analysis.dag.actual_edges import link, naming, node_for
from tracker.analysis.status.declarations import Declarations
from tracker.model import Node, Status


def nodes_outside(nodes: dict[str, Node], missions: list[str], declarations: Declarations) -> list[Node]:
    """Each joins the mission whose files are nearest to its own."""
    named = naming(list(nodes.values()))
    # A sketch of a proof that is kept apart from its statement belongs to that statement's task.
    sketches = declarations.solutions()
    holes = [
        it
        for it in declarations.unfinished()
        if it.status in (Status.OPEN, Status.BROKEN) and it.key not in named and it.key not in sketches
    ]
    if not holes:
        return []
    homes = _homes({it.module for it in holes}, missions, nodes)
    taken, found = set(nodes), []
    for it in holes:
        mission = homes[it.module]
        node_id = it.key if f"{mission}/{it.name}" in taken else it.name
        found.append(node_for(it, mission, node_id, "infrastructure", declared=False))
        found[-1].outside_plan = True
        taken.add(found[-1].full_id)
    declarations.prepare_uses(it.key for it in holes)
    link(found, named | naming(found), declarations.uses)
    return found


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
