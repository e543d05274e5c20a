"""All that someone needs to know to start on a task."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from tracker.lean.names import split_key
from tracker.model import Action, Declaration, HoleGoal, Node, Snapshot, Status, Task
from tracker.reports import checks
from tracker.reports.console import plural
from tracker.reports.coverage import COVERAGE_WORDS
from tracker.reports.relations import Relations

VERBS: dict[Action, str] = {
    "prove": "Prove",
    "state": "State",
    "fix": "Fix",
    "review": "Review",
    "witness": "Test",
}
UNRATED = "unrated"
_PROOFS_SHOWN = 3
_WITH_A_REASON = (Status.DISPROVED, Status.BROKEN, Status.UNCHECKED)
_EASY = ("easy", "trivial", "small", "low", "beginner", "good first issue", "1")


@dataclass(frozen=True)
class TaskFacts:
    task: Task
    node: Node
    title: str
    statement: str  # the plan's prose, else the docstring; it may be empty
    in_latex: bool  # whether that is LaTeX, not Markdown
    declarations: list[Declaration]  # the Lean statements
    file: str  # where the work is: in Lean where there is a declaration, else in the plan
    line: int
    may_use: list[Node]  # what it uses that is stated
    used: list[Declaration]  # those of its direct uses that lead to a hole
    blocked_by: list[Node]
    difficulty: str
    estimated: bool  # whether the difficulty is not the author's

    @property
    def headline(self) -> str:
        return f"{'Mend the plan' if self.task.mends_plan else VERBS[self.task.action]}: {self.title}"

    @property
    def instruction(self) -> str:
        """Markdown of our own, with none of the users' text."""
        node = self.node
        match self.task.action:
            case "review" if self.task.mends_plan:
                why = "It is marked as stated" if node.plan.marked_by_hand else "All that uses it is finished"
                return (
                    f"{why}, yet it has no Lean declaration. Give the plan the right name, or drop the node."
                )
            case "prove" if any(each.solutions is not None for each in self.declarations):
                return "Prove the same statement in a solution file. The statement's own `sorry` stays."
            case "prove" if any(
                each.status == Status.OPEN and each.kind in ("def", "instance") for each in self.declarations
            ):
                return "Replace each `sorry` with a proof, or with the data that it stands for."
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
            case "witness" if node.witness.is_undecided:
                return "The witness that was derived decides nothing. Write one that tests the statement."
            case "witness":
                return "Write a numeric witness that tests the statement."
        if node.status == Status.DISPROVED or node.witness.outcome == "refuted":
            return "The statement appears to be false. Find out why and repair it; do not try to prove it."
        if node.former_doubt:
            return "An earlier build put it in doubt. Run `obligations build` before anyone works on it."
        if node.witness.open_findings:
            return "A search found what may be a mistake in it. Mend that, or accept it with a reason."
        if node.witness.needs_review:
            return "No case met its premises, so it may say nothing. Check them before anyone proves it."
        if any(declaration.extra_axioms for declaration in self.declarations):
            return "It rests on an extra axiom. Replace that with a proof, or allow it in `config.toml`."
        return "Lean has not confirmed it, and building again will not help. Remove the cause."

    @property
    def causes(self) -> list[str]:
        """What the instruction refers to, where Lean or the plan names it."""
        if self.task.action == "state" or self.task.mends_plan:
            return [f"not found: {name}" for name in self.node.missing]
        if self.task.action not in ("fix", "review"):
            return []
        if self.node.former_doubt:
            return [f"at that build, {self.node.former_doubt}"]
        findings = [finding.text for finding in self.node.witness.open_findings]
        axioms = [f"axiom {name}" for each in self.declarations for name in each.extra_axioms]
        faulty = (each for each in self.declarations if each.status in _WITH_A_REASON)
        return list(dict.fromkeys([*findings, *axioms, *(each.reason for each in faulty if each.reason)]))

    @property
    def effect(self) -> str:
        """What finishing it brings; empty where that is only the node itself."""
        task = self.task
        likely = "likely " * (
            self.node.evidence != "kernel"
        )  # the source does not show all that they rest on
        unlocks = f"{likely}finishes {plural(task.unlocks, 'more node')}"
        waiting = (
            "1 goal or milestone waits" if task.waiting == 1 else f"{task.waiting:,} goals or milestones wait"
        )
        return "; ".join([unlocks] * bool(task.unlocks) + [f"{waiting} on it"] * bool(task.waiting))

    @property
    def witness_text(self) -> str:
        witness = self.node.witness
        if witness.outcome == "none":
            reasons = {"not run": "not run yet", "not built": "not run yet; it needs a build"}
            return reasons.get(self.node.coverage or "", "none")
        outcome = COVERAGE_WORDS["thin"] if witness.is_thin else witness.outcome
        text = f"{outcome}: {witness.detail}" if witness.detail else outcome
        return f"the statement is {text}" if self._doubted_lines and witness.outcome == "supported" else text

    @property
    def difficulty_text(self) -> str:
        closes = some_of(self.task.closes_with, _PROOFS_SHOWN)
        return f"{self.difficulty}: closes with {closes}" if closes else self.difficulty

    @property
    def is_good_first(self) -> bool:
        """Only the maintainer's word, or a tactic that closes it, makes it so."""
        return self.suits_newcomer and (bool(self.task.closes_with) or self.difficulty.lower() in _EASY)

    @property
    def suits_newcomer(self) -> bool:
        """It is free work in Lean or on a witness. A review is a decision, which is for maintainers."""
        return self.task.ready and not self.task.claimed_by and self.task.action != "review"

    @property
    def claim_text(self) -> str:
        """No task is called unclaimed until `sync` has looked on GitHub."""
        task = self.task
        if task.claimed_by:
            return f"claimed by {holders_text(task)}"
        return f"unclaimed as of {time_text(task.claims_read)}" if task.claims_read else "claims not read"

    @property
    def comments(self) -> list[str]:
        """What the authors wrote above the declarations and beside their holes."""
        return list(dict.fromkeys(comment for each in self.declarations for comment in each.comments))

    @property
    def goals(self) -> list[HoleGoal]:
        """At the holes to fill, or those that a finding is about, where a build has shown them."""
        holes = (hole for each in self.declarations for hole in each.goals if hole.goal)
        return [hole for hole in holes if self.task.action == "prove" or hole.line in self._doubted_lines]

    def hole_witness(self, hole: HoleGoal) -> str:
        """What came of testing the goal at that hole. The holes of one line are not told apart."""
        names = {each.name for each in self.declarations if hole in each.goals}
        outcomes = (
            outcome for name, line, outcome in self.node.witness.holes if name in names and line == hole.line
        )
        return ", ".join(dict.fromkeys(outcome for outcome in outcomes if outcome != "none"))

    @property
    def _doubted_lines(self) -> set[int]:
        return {finding.line for finding in self.node.witness.open_findings if finding.line}

    @property
    def check_command(self) -> str:
        """It passes once the task is done."""
        return checks.check_command(self.task, self.declarations, self.used)

    @property
    def is_proof(self) -> bool:
        return checks.is_proof(self.task, self.declarations)


def first_tasks(tasks: Iterable[TaskFacts], count: int) -> list[TaskFacts]:
    """For a newcomer: those known to be easy, else the best that suit one, with proofs first.

    One with a comment comes after its equals, since that may well say that someone is at work on it.
    """
    suitable = [each for each in tasks if each.suits_newcomer]
    easy = [each for each in suitable if each.is_good_first]
    return sorted(easy or suitable, key=lambda each: (each.task.action != "prove", bool(each.comments)))[
        :count
    ]


def holders_text(task: Task) -> str:
    return ", ".join(task.claimed_by) + (
        f" until {time_text(task.claimed_until)}" if task.claimed_until else ""
    )


def time_text(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"


def difficulty_of(task: Task, node: Node) -> str:
    by_author = node.plan.difficulty if task.action in ("state", "prove") else ""
    return by_author or ("easy" if task.closes_with else UNRATED)


def task_facts(snapshot: Snapshot, tasks: Iterable[Task]) -> Iterator[TaskFacts]:
    relations = Relations(snapshot)
    in_latex = {mission.id for mission in snapshot.missions if mission.plan.kind == "blueprint"}
    for task in tasks:
        node = snapshot.nodes[task.node]
        declarations = declarations_of(snapshot, node)
        if task.declarations:
            declarations = [each for each in declarations if each.key in task.declarations]
        file, line = _place(task, node, declarations)
        difficulty = difficulty_of(task, node)
        yield TaskFacts(
            task=task,
            node=node,
            title=node.plan.title or node.id,
            statement=node.plan.statement or next((each.doc for each in declarations if each.doc), ""),
            in_latex=bool(node.plan.statement) and node.declared and node.mission in in_latex,
            declarations=declarations,
            file=file,
            line=line,
            may_use=[used for used in relations.uses(node) if used.status != Status.UNSTATED],
            used=[
                snapshot.declarations[key]
                for each in declarations
                for key in each.rests_on
                if key in snapshot.declarations
            ],
            blocked_by=[snapshot.nodes[full_id] for full_id in task.blocked_by],
            difficulty=difficulty,
            estimated=difficulty != node.plan.difficulty,
        )


def usable_name(node: Node) -> str:
    """What to write in a proof that uses it."""
    return ", ".join(split_key(name)[1] for name in node.plan.lean) or node.id


def declarations_of(snapshot: Snapshot, node: Node) -> list[Declaration]:
    return [snapshot.declarations[key] for key in node.declarations if key in snapshot.declarations]


def _place(task: Task, node: Node, declarations: list[Declaration]) -> tuple[str, int]:
    in_project = [declaration for declaration in declarations if declaration.file]
    if task.action == "witness" and node.witness.origin == "written":
        return node.witness.file, node.witness.line
    if task.action in ("state", "witness") or not in_project:
        return node.plan.file, node.plan.line
    wanted = Status.BROKEN if task.action == "fix" else Status.OPEN
    chosen = next((each for each in in_project if each.status == wanted), in_project[0])
    return chosen.file, chosen.line


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rstrip() + "…"


def some_of(names: list[str], limit: int) -> str:
    rest = f" and {len(names) - limit:,} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + rest
