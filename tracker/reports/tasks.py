"""All that someone needs to know to start on a task."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tracker.model import Action, Declaration, Node, Snapshot, Status, Task
from tracker.reports.relations import Relations

INSTRUCTIONS: dict[Action, str] = {
    "state": "Write the statement in Lean, with `sorry` for its proof.",
    "prove": "Replace each `sorry` with a proof.",
    "fix": "Mend the error that Lean reports.",
    "witness": "Write a numeric witness that tests the statement.",
    "review": "The statement appears to be false. Find out why and repair it; do not try to prove it.",
}
_ROLE_WEIGHT = {"definition": 0, "infrastructure": 0, "milestone": 1, "companion": 2, "goal": 4}


@dataclass(frozen=True)
class TaskFacts:
    task: Task
    node: Node
    title: str
    statement: str  # the plan's prose, which may be empty
    in_latex: bool  # whether that is LaTeX, not Markdown
    declarations: list[Declaration]  # the Lean statements
    file: str  # where the work is: in Lean where there is a declaration, else in the plan
    line: int
    may_use: list[Node]  # what it uses that is stated
    blocked_by: list[Node]
    used_by: list[Node]
    difficulty: str
    estimated: bool  # whether the difficulty is our guess, not the author's

    @property
    def instruction(self) -> str:
        """One sentence of Markdown."""
        return INSTRUCTIONS[self.task.action]

    @property
    def difficulty_text(self) -> str:
        return f"{self.difficulty} (estimate)" if self.estimated else self.difficulty


def task_facts(snapshot: Snapshot, tasks: Iterable[Task]) -> Iterator[TaskFacts]:
    relations = Relations(snapshot)
    in_latex = {mission.id for mission in snapshot.missions if mission.plan.kind == "blueprint"}
    for task in tasks:
        node = snapshot.nodes[task.node]
        declarations = declarations_of(snapshot, node)
        blockers = set(task.blocked_by)
        may_use = [used for used in relations.uses(node) if used.full_id not in blockers]
        file, line = _place(task, node, declarations)
        by_author = node.plan.difficulty if task.action in ("state", "prove") else ""
        yield TaskFacts(
            task=task,
            node=node,
            title=node.plan.title or node.id,
            statement=node.plan.statement,
            in_latex=node.declared and node.mission in in_latex,
            declarations=declarations,
            file=file,
            line=line,
            may_use=may_use,
            blocked_by=[snapshot.nodes[full_id] for full_id in task.blocked_by],
            used_by=relations.used_by(node),
            difficulty=by_author or _estimate(task, node, declarations, may_use),
            estimated=not by_author,
        )


def declarations_of(snapshot: Snapshot, node: Node) -> list[Declaration]:
    return [snapshot.declarations[key] for key in node.declarations if key in snapshot.declarations]


def _place(task: Task, node: Node, declarations: list[Declaration]) -> tuple[str, int]:
    in_project = [declaration for declaration in declarations if declaration.file]
    if task.action == "witness" and node.witness.file:
        return node.witness.file, node.witness.line
    if task.action in ("state", "witness") or not in_project:
        return node.plan.file, node.plan.line
    wanted = Status.BROKEN if task.action == "fix" else Status.OPEN
    chosen = next((each for each in in_project if each.status == wanted), in_project[0])
    return chosen.file, chosen.line


def _estimate(task: Task, node: Node, declarations: list[Declaration], may_use: list[Node]) -> str:
    """A guess from sizes alone: it knows nothing of the mathematics."""
    lean_size = sum(len(declaration.statement) for declaration in declarations)
    score = max(lean_size, len(node.plan.statement)) / 250
    if task.action == "prove":
        lemmas = sum(used.plan.role != "definition" for used in may_use)
        holes = sum(len(declaration.holes) for declaration in declarations)
        score += _ROLE_WEIGHT[node.plan.role] + len(node.plan.proof) / 500 + (lemmas + max(0, holes - 1)) / 3
    score += len(task.blocked_by)
    return "small" if score < 2 else "medium" if score < 4 else "large"
