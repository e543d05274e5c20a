"""What there is to do, best first."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import chain

from tracker.analysis.tasks.work import ACTIONS, FINISHED, Work, is_suspect, needs_review
from tracker.graphs import components, gather
from tracker.model import Action, Declaration, Node, Status, Task

# `waiting` takes one bit per goal or milestone in each node, and only breaks ties.
MAX_WAITING_COUNTED = 4096

_ORDER: tuple[Action, ...] = ("fix", "review", "prove", "state", "witness")
_RESTING = (Status.CONDITIONAL, Status.AXIOMATIC)
_SEVERAL = "several"  # no full id: those have a slash


def rank_tasks(nodes: dict[str, Node], work: Work, declarations: Mapping[str, Declaration]) -> list[Task]:
    unlocks = _unlocks(nodes, work, declarations)
    waiting = _waiting(nodes, work)
    tasks = []
    for full_id, node in nodes.items():
        if action := work.actions.get(full_id):
            is_writing = action in ("state", "prove")
            uses = dict.fromkeys(node.planned_uses + node.actual_uses if is_writing else ())
            unstated = (used for used in uses if nodes[used].status == Status.UNSTATED and used != full_id)
            blocked_by = [used for used in unstated if used not in work.to_mend]
            tasks.append(
                Task(
                    node=full_id,
                    action=action,
                    ready=not (blocked_by or (is_writing and node.plan.marked_not_ready)),
                    unlocks=unlocks[full_id],
                    waiting=0 if full_id in work.to_mend else waiting.get(full_id, 0),
                    blocked_by=blocked_by,
                    issue=node.plan.issue,
                    declarations=work.declarations[full_id],
                    mends_plan=full_id in work.to_mend,
                )
            )
        if _lacks_witness(node) and not node.plan.hold:
            tasks.append(Task(node=full_id, action="witness", ready=True, unlocks=0, waiting=0))

    def rank(task: Task) -> tuple[object, ...]:
        node = nodes[task.node]
        # Whether to keep an axiom, and how to mend the plan, are for maintainers to say.
        for_maintainers = task.action == "review" and node.status == Status.AXIOMATIC and not is_suspect(node)
        is_aside = task.mends_plan, for_maintainers, node.outside_plan and task.action == "prove"
        return (
            not task.ready,
            -node.plan.priority,
            is_aside,
            -task.unlocks,
            -task.waiting,
            _ORDER.index(task.action),
        )

    return sorted(tasks, key=rank)


def _lacks_witness(node: Node) -> bool:
    witness = node.witness
    return witness.outcome == "error" or (
        node.plan.wants_witness and witness.outcome == "none" and not witness.file
    )


def _unlocks(nodes: dict[str, Node], work: Work, declarations: Mapping[str, Declaration]) -> Counter[str]:
    """Counts, for each node, the others that wait for it and for nothing else."""
    unfinished = {it: None for it, node in nodes.items() if node.status not in (Status.PROVED, Status.CITED)}

    def uses(full_id: str) -> list[str]:
        return list(filter(unfinished.__contains__, nodes[full_id].actual_uses))

    waits_for: dict[str, str | None] = {}
    unlocks: Counter[str] = Counter()
    for component in components(unfinished, uses):
        obstacles = {*map(waits_for.get, chain.from_iterable(map(uses, component)))}
        obstacles.update(
            work.done_by.get(it, it) for it in component if _is_obstacle(nodes[it], declarations)
        )
        obstacles.discard(None)
        only = _SEVERAL if len(obstacles) > 1 else next(iter(obstacles), None)
        for full_id in component:
            waits_for[full_id] = only
            if only and only != full_id and (nodes[full_id].status in _RESTING or full_id in work.done_by):
                unlocks[only] += 1
    return unlocks


def _is_obstacle(node: Node, declarations: Mapping[str, Declaration]) -> bool:
    """A refuted witness gives a node a task, but only its Lean holds other nodes back."""
    return node.status in ACTIONS or any(
        needs_review(declarations[key], declarations) for key in node.declarations
    )


def _waiting(nodes: dict[str, Node], work: Work) -> dict[str, int]:
    """A node whose proof is written waits only for what that uses, whatever was planned."""
    unfinished = {
        it: node
        for it, node in nodes.items()
        if node.status not in (*FINISHED, Status.CITED) and it not in work.to_mend
    }
    awaited = [it for it, node in unfinished.items() if node.plan.role in ("goal", "milestone")]
    positions = {full_id: position for position, full_id in enumerate(awaited[:MAX_WAITING_COUNTED])}
    users: dict[str, list[str]] = defaultdict(list)
    for full_id, node in unfinished.items():
        twin = [work.done_by[full_id]] if full_id in work.done_by else []
        for used in twin + node.actual_uses + ([] if node.status in _RESTING else node.planned_uses):
            users[used].append(full_id)
    above = gather(
        users, lambda it: users.get(it, ()), lambda it: 1 << positions[it] if it in positions else 0
    )
    return {full_id: bits.bit_count() - (full_id in positions) for full_id, bits in above.items()}
