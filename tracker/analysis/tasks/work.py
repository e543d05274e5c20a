"""What each node needs. A declaration that several nodes name is the work of one of them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from tracker.analysis.status.chains import is_cause
from tracker.analysis.status.verdicts import needs_attention
from tracker.graphs import components
from tracker.model import Action, Declaration, Node, Status

FINISHED = (Status.PROVED, Status.UNCHECKED)  # nobody has anything to write
ACTIONS: dict[Status, Action] = {
    Status.DISPROVED: "review",
    Status.BROKEN: "fix",
    Status.UNSTATED: "state",
    Status.OPEN: "prove",
}


@dataclass
class Work:
    actions: dict[str, Action] = field(default_factory=dict)  # by full id
    declarations: dict[str, list[str]] = field(default_factory=dict)  # the keys that are each node's to do
    done_by: dict[str, str] = field(default_factory=dict)  # for a node without a task, the one that has it
    held: set[str] = field(default_factory=set)
    to_mend: set[str] = field(default_factory=set)  # unstated only because the plan is out of date


def find_work(nodes: dict[str, Node], declarations: Mapping[str, Declaration]) -> Work:
    work = Work(to_mend=_to_mend(nodes))
    needed = {full_id: action for full_id, node in nodes.items() if (action := _action(node, declarations))}
    owners: dict[str, str] = {}
    for full_id in sorted(needed, key=lambda it: _precedence(nodes[it], needed[it])):
        node, action = nodes[full_id], needed[full_id]
        faulty = [] if action == "state" else _faulty(node, declarations)
        own = [key for key in faulty if owners.setdefault(key, full_id) == full_id]
        if faulty and not own and not is_suspect(node):
            work.done_by[full_id] = owners[faulty[0]]
        elif node.plan.hold:
            work.held.add(full_id)
        elif not (node.plan.cited and action == "prove"):
            work.actions[full_id] = "review" if full_id in work.to_mend else action
            work.declarations[full_id] = own if len(own) < len(faulty) else []
    return work


def _precedence(node: Node, action: Action) -> tuple[object, ...]:
    """A node that withholds a declaration takes it, else the one that the maintainer said most of."""
    plan = node.plan
    withholds = action == "review" or plan.hold or plan.cited
    said = (plan.issue, plan.assignee, plan.difficulty, plan.statement)
    return not withholds, -plan.priority, len(node.declarations), *(not it for it in said)


def _faulty(node: Node, declarations: Mapping[str, Declaration]) -> list[str]:
    """The keys of the declarations that give it its status."""
    named = (it for it in map(declarations.__getitem__, node.declarations) if it.status == node.status)
    return [it.key for it in named if it.status in ACTIONS or needs_review(it, declarations)]


def is_suspect(node: Node) -> bool:
    return node.witness.needs_review or bool(node.former_doubt)


def _action(node: Node, declarations: Mapping[str, Declaration]) -> Action | None:
    if is_suspect(node):
        return "review"
    if node.status in ACTIONS:
        return ACTIONS[node.status]
    named = map(declarations.__getitem__, node.declarations)
    return "review" if any(needs_review(it, declarations) for it in named) else None


def needs_review(declaration: Declaration, declarations: Mapping[str, Declaration]) -> bool:
    if declaration.status == Status.UNCHECKED:
        return needs_attention(declaration) and not declaration.rests_on
    return bool(declaration.file) and is_cause(declaration, declarations)


def _to_mend(nodes: dict[str, Node]) -> set[str]:
    """The unstated nodes that are marked as stated, or whose users were all finished without them."""
    unstated = {it for it, node in nodes.items() if node.status == Status.UNSTATED and not is_suspect(node)}
    users = defaultdict(list)
    for full_id, node in nodes.items() if unstated else ():
        for used in unstated.intersection(node.planned_uses) - {full_id}:
            users[used].append(full_id)
    unneeded: set[str] = set()
    for component in components(
        sorted(unstated), lambda it: [user for user in users[it] if user in unstated]
    ):
        above = [user for it in component for user in users[it] if user not in component]
        if above and all(nodes[user].status in FINISHED or user in unneeded for user in above):
            unneeded.update(component)
    return unneeded | {it for it in unstated if nodes[it].plan.marked_by_hand}
