"""All that someone needs to know to start on a task."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tracker.lean.names import split_key
from tracker.model import Action, Declaration, Node, Snapshot, Status, Task
from tracker.reports.console import plural
from tracker.reports.relations import Relations

VERBS: dict[Action, str] = {
    "prove": "Prove",
    "state": "State",
    "fix": "Fix",
    "review": "Review",
    "witness": "Test",
}
_SKETCH = 40  # characters: a prose proof any shorter gives nothing to follow
_UNKNOWN = "unknown"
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
    difficulty: str
    estimated: bool  # whether the difficulty is our guess, not the author's

    @property
    def headline(self) -> str:
        return f"{VERBS[self.task.action]}: {self.title}"

    @property
    def instruction(self) -> str:
        """Markdown of our own, with none of the users' text."""
        node = self.node
        match self.task.action:
            case "prove" if any(each.solutions is not None for each in self.declarations):
                return "Prove the same statement in a solution file. The statement's own `sorry` stays."
            case "prove":
                return "Replace each `sorry` with a proof."
            case "fix":
                return "Mend the error that Lean reports."
            case "state" if node.missing:
                return "The plan gives a Lean name that is not found. State it, or correct the name."
            case "state" if node.plan.role == "definition":
                return "Write the definition in Lean, and give its name in the plan."
            case "state":
                return (
                    "Write the statement in Lean, with `sorry` for its proof, and give its name in the plan."
                )
            case "witness" if node.witness.outcome == "error":
                return "Its numeric witness fails to run. Mend the witness."
            case "witness":
                return "Write a numeric witness that tests the statement."
        if node.status == Status.DISPROVED or node.witness.outcome == "refuted":
            return "The statement appears to be false. Find out why and repair it; do not try to prove it."
        if node.witness.outcome == "vacuous":
            return "No case met its premises, so it may say nothing. Check them before anyone proves it."
        if any(declaration.extra_axioms for declaration in self.declarations):
            return "It rests on an extra axiom. Replace that with a proof, or allow it in `config.toml`."
        return "Lean has not confirmed it, and building again will not help. Remove the cause."

    @property
    def causes(self) -> list[str]:
        """What the instruction refers to, where Lean or the plan names it."""
        if self.task.action == "state":
            return [f"not found: {name}" for name in self.node.missing]
        if self.task.action not in ("fix", "review"):
            return []
        axioms = [f"axiom {name}" for each in self.declarations for name in each.extra_axioms]
        faulty = (each for each in self.declarations if each.status in (Status.BROKEN, Status.UNCHECKED))
        return list(dict.fromkeys([*axioms, *(each.reason for each in faulty if each.reason)]))

    @property
    def effect(self) -> str:
        """What finishing it brings; empty where that is only the node itself."""
        task = self.task
        unlocks = f"finishes {plural(task.unlocks, 'more node')}"
        waiting = (
            "1 goal or milestone waits" if task.waiting == 1 else f"{task.waiting:,} goals or milestones wait"
        )
        return "; ".join([unlocks] * bool(task.unlocks) + [f"{waiting} on it"] * bool(task.waiting))

    @property
    def witness_text(self) -> str:
        witness = self.node.witness
        if witness.outcome == "none":
            return "not run yet" if witness.file else "none"
        return f"{witness.outcome}: {witness.detail}" if witness.detail else witness.outcome

    @property
    def difficulty_text(self) -> str:
        guessed = self.estimated and self.difficulty != _UNKNOWN
        return f"{self.difficulty} (estimate)" if guessed else self.difficulty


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
            difficulty=by_author or _estimate(task, node, declarations, may_use),
            estimated=not by_author,
        )


def usable_name(node: Node) -> str:
    """What to write in a proof that uses it."""
    return ", ".join(split_key(name)[1] for name in node.plan.lean) or node.id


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
    if task.action == "review":
        return _UNKNOWN
    lean_size = sum(len(declaration.statement) for declaration in declarations)
    score = max(lean_size, len(node.plan.statement)) / 250
    if task.action == "prove":
        lemmas = sum(used.plan.role != "definition" for used in may_use)
        holes = sum(len(declaration.holes) for declaration in declarations)
        score += 3 * any(each.kind in ("def", "instance") for each in declarations)  # something to construct
        score += 2 * (0 < len(node.plan.proof) < _SKETCH)  # "Omitted for now" leaves it all to find
        score += _ROLE_WEIGHT[node.plan.role] + len(node.plan.proof) / 500 + (lemmas + max(0, holes - 1)) / 3
    score += len(task.blocked_by)
    return "easy" if score < 2 else "medium" if score < 4 else "hard"


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rstrip() + "…"


def some_of(names: list[str], limit: int) -> str:
    rest = f" and {len(names) - limit:,} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + rest
