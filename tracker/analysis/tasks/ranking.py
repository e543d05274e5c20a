"""What there is to do, best first."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import chain

from tracker.analysis.status.chains import is_cause
from tracker.analysis.status.verdicts import needs_attention
from tracker.graphs import components, gather
from tracker.model import Action, Declaration, Node, Status, Task

# `waiting` takes one bit per goal or milestone in each node, and only breaks ties.
MAX_WAITING_COUNTED = 4096

_BY_STATUS: dict[Status, Action] = {
    Status.DISPROVED: "review",
    Status.BROKEN: "fix",
    Status.UNSTATED: "state",
    Status.OPEN: "prove",
}
_ORDER: tuple[Action, ...] = ("fix", "review", "prove", "state", "witness")
_SEVERAL = "several"  # no full id: those have a slash


def rank_tasks(nodes: dict[str, Node], declarations: Mapping[str, Declaration]) -> list[Task]:
    actions = {full_id: action for full_id, node in nodes.items() if (action := _action(node, declarations))}
    unlocks = _unlocks(nodes, set(actions), declarations)
    waiting = _waiting(nodes)
    tasks = []
    for full_id, node in nodes.items():
        if action := actions.get(full_id):
            uses = dict.fromkeys(node.planned_uses + node.actual_uses if action in ("state", "prove") else ())
            blocked_by = [used for used in uses if nodes[used].status == Status.UNSTATED and used != full_id]
            tasks.append(
                Task(
                    node=full_id,
                    action=action,
                    ready=not (blocked_by or (action in ("state", "prove") and node.plan.marked_not_ready)),
                    unlocks=unlocks[full_id],
                    waiting=waiting.get(full_id, 0),
                    blocked_by=blocked_by,
                    issue=node.plan.issue,
                )
            )
        if _lacks_witness(node):
            tasks.append(Task(node=full_id, action="witness", ready=True, unlocks=0, waiting=0))
    return sorted(tasks, key=lambda it: (not it.ready, -it.unlocks, -it.waiting, _ORDER.index(it.action)))


def _action(node: Node, declarations: Mapping[str, Declaration]) -> Action | None:
    if node.witness.outcome in ("refuted", "vacuous"):
        return "review"
    if node.status in _BY_STATUS:
        return _BY_STATUS[node.status]
    for declaration in map(declarations.__getitem__, node.declarations):
        if (
            declaration.file
            and is_cause(declaration, declarations)
            and declaration.status != Status.UNCHECKED
        ):
            return "review"
        if needs_attention(declaration) and not declaration.rests_on:
            return "review"
    return None


def _lacks_witness(node: Node) -> bool:
    witness = node.witness
    return witness.outcome == "error" or (
        node.plan.wants_witness and witness.outcome == "none" and not witness.file
    )


def _unlocks(
    nodes: dict[str, Node], with_work: set[str], declarations: Mapping[str, Declaration]
) -> Counter[str]:
    """Counts, for each node, the others that wait for it and for nothing else."""
    unfinished = {it: None for it, node in nodes.items() if node.status not in (Status.PROVED, Status.CITED)}

    def uses(full_id: str) -> list[str]:
        return list(filter(unfinished.__contains__, nodes[full_id].actual_uses))

    waits_for: dict[str, str | None] = {}
    unlocks: Counter[str] = Counter()
    for component in components(unfinished, uses):
        obstacles = {*map(waits_for.get, chain.from_iterable(map(uses, component)))}
        obstacles.update(it for it in component if it in with_work and _is_obstacle(nodes[it], declarations))
        obstacles.discard(None)
        only = _SEVERAL if len(obstacles) > 1 else next(iter(obstacles), None)
        for full_id in component:
            waits_for[full_id] = only
            if only and only != full_id and nodes[full_id].status in (Status.CONDITIONAL, Status.AXIOMATIC):
                unlocks[only] += 1
    return unlocks


def _is_obstacle(node: Node, declarations: Mapping[str, Declaration]) -> bool:
    """A refuted witness gives a node a task, but only its Lean holds other nodes back."""
    return node.status in _BY_STATUS or any(
        is_cause(declarations[key], declarations) for key in node.declarations
    )


def _waiting(nodes: dict[str, Node]) -> dict[str, int]:
    awaited = [
        it
        for it, node in nodes.items()
        if node.plan.role in ("goal", "milestone") and node.status != Status.PROVED
    ]
    positions = {full_id: position for position, full_id in enumerate(awaited[:MAX_WAITING_COUNTED])}
    users: dict[str, list[str]] = defaultdict(list)
    for full_id, node in nodes.items():
        for used in node.planned_uses + node.actual_uses if node.status != Status.PROVED else ():
            users[used].append(full_id)
    above = gather(
        users, lambda it: users.get(it, ()), lambda it: 1 << positions[it] if it in positions else 0
    )
    return {full_id: bits.bit_count() - (full_id in positions) for full_id, bits in above.items()}
