"""What there is to do, best first."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from tracker.analysis.dag.outline import Outline, Vertex
from tracker.analysis.tasks.work import ACTIONS, FINISHED, Work, is_suspect, needs_review
from tracker.model import Action, Declaration, Node, Status, Task

# `waiting` takes one bit per goal or milestone in each node, and only breaks ties.
MAX_WAITING_COUNTED = 4096

_ORDER: tuple[Action, ...] = ("fix", "review", "prove", "state", "witness")
_RESTING = (Status.CONDITIONAL, Status.AXIOMATIC)
_SEVERAL = -1  # no vertex has this number


def vertex_of(
    node: Node, numbers: Mapping[str, int], work: Work, declarations: Mapping[str, Declaration]
) -> Vertex:
    """A refuted witness gives a node a task, but only its Lean holds other nodes back."""
    full_id = node.full_id
    return Vertex(
        full_id=full_id,
        status=node.status,
        role=node.plan.role,
        priority=node.plan.priority,
        actual_uses=tuple(map(numbers.__getitem__, node.actual_uses)),
        planned_uses=tuple(map(numbers.__getitem__, node.planned_uses)),
        done_by=numbers[work.done_by[full_id]] if full_id in work.done_by else None,
        is_obstacle=node.status in ACTIONS
        or any(needs_review(declarations[key], declarations) for key in node.declarations),
        is_suspect=is_suspect(node),
        to_mend=full_id in work.to_mend,
        outside_plan=node.outside_plan,
    )


def unranked_tasks(
    nodes: Iterable[Node], work: Work, outline: Outline, numbers: Mapping[str, int]
) -> Iterator[Task]:
    for node in nodes:
        if action := work.actions.get(full_id := node.full_id):
            is_writing = action in ("state", "prove")
            uses = dict.fromkeys(node.planned_uses + node.actual_uses if is_writing else ())
            used = (outline.vertices[numbers[it]] for it in uses if it != full_id)
            blocked_by = [it.full_id for it in used if it.status == Status.UNSTATED and not it.to_mend]
            yield Task(
                node=full_id,
                action=action,
                ready=not (blocked_by or (is_writing and node.plan.marked_not_ready)),
                unlocks=0,
                waiting=0,
                blocked_by=blocked_by,
                issue=node.plan.issue,
                declarations=work.declarations[full_id],
                mends_plan=full_id in work.to_mend,
            )
        if _lacks_witness(node) and not node.plan.hold:
            yield Task(node=full_id, action="witness", ready=True, unlocks=0, waiting=0)


def rank_tasks(tasks: list[Task], outline: Outline, numbers: Mapping[str, int]) -> None:
    """Sets what each unlocks and what waits for it, and sorts them. Equals keep their order."""
    unlocks, waiting = _unlocks(outline), _waiting(outline)
    for task in tasks:
        if task.action != "witness":
            number = numbers[task.node]
            task.unlocks, task.waiting = unlocks[number], 0 if task.mends_plan else waiting[number]

    def rank(task: Task) -> tuple[object, ...]:
        node = outline.vertices[numbers[task.node]]
        # Whether to keep an axiom, and how to mend the plan, are for maintainers to say.
        for_maintainers = task.action == "review" and node.status == Status.AXIOMATIC and not node.is_suspect
        is_aside = task.mends_plan, for_maintainers, node.outside_plan and task.action == "prove"
        return (
            not task.ready,
            -node.priority,
            is_aside,
            -task.unlocks,
            -task.waiting,
            _ORDER.index(task.action),
        )

    tasks.sort(key=rank)


def _lacks_witness(node: Node) -> bool:
    witness = node.witness
    has_none = witness.is_undecided or (witness.outcome == "none" and not witness.file)
    return witness.outcome == "error" or (node.plan.wants_witness and has_none)


def _unlocks(outline: Outline) -> Counter[int]:
    """Counts, for each node, the others that wait for it and for nothing else."""
    vertices, done = outline.vertices, (Status.PROVED, Status.CITED)
    uses = [() if it.status in done else it.actual_uses for it in vertices]
    waits_for: list[int | None] = [None] * len(vertices)
    unlocks: Counter[int] = Counter()
    for component in outline.components(uses):
        if _SEVERAL in map(waits_for.__getitem__, uses[component[0]]):  # as most do in a large graph
            for number in component:
                waits_for[number] = _SEVERAL
            continue
        obstacles: set[int | None] = set()
        for number in component:
            obstacles.update(map(waits_for.__getitem__, uses[number]))
            if (it := vertices[number]).is_obstacle and it.status not in done:
                obstacles.add(number if it.done_by is None else it.done_by)
        obstacles.discard(None)
        only = _SEVERAL if len(obstacles) > 1 else next(iter(obstacles), None)
        if only is None:
            continue
        for number in component:
            waits_for[number] = only
            if only not in (_SEVERAL, number) and (
                vertices[number].status in _RESTING or vertices[number].done_by is not None
            ):
                unlocks[only] += 1
    return unlocks


def _waiting(outline: Outline) -> list[int]:
    """For each node, the unfinished goals and milestones above it."""
    vertices, done = outline.vertices, (*FINISHED, Status.CITED)
    waits = [it.status not in done and not it.to_mend for it in vertices]
    uses = [_awaits(it) if is_waiting else () for it, is_waiting in zip(vertices, waits, strict=True)]
    awaited = (at for at, it in enumerate(vertices) if waits[at] and it.role in ("goal", "milestone"))
    own = {number: 1 << bit for bit, number in enumerate(islice(awaited, MAX_WAITING_COUNTED))}
    above, counts = [own.get(number, 0) for number in range(len(vertices))], [0] * len(vertices)
    for component in reversed(list(outline.components(uses))):
        bits = 0
        for number in component:
            bits, above[number] = bits | above[number], 0
        for number in component if bits else ():
            counts[number] = bits.bit_count() - (number in own)
            for used in uses[number]:
                above[used] |= bits
    return counts


def _awaits(node: Vertex) -> tuple[int, ...]:
    """A node whose proof is written waits only for what that uses, whatever was planned."""
    twin = () if node.done_by is None else (node.done_by,)
    return twin + node.actual_uses + (() if node.status in _RESTING else node.planned_uses)
