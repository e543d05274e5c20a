"""Tasks in GitHub Markdown: a checklist, and the body of one task's issue."""

from collections.abc import Callable, Iterable, Iterator
from textwrap import indent

from tracker.model import HoleGoal
from tracker.reports.check.markdown import with_code
from tracker.reports.console import place
from tracker.reports.markdown import code, fence, inline, link
from tracker.reports.tasks.facts import TaskFacts, clipped, some_of, usable_name

Permalink = Callable[[str, int], str]

# Together these keep a body well below the 65,536 characters that GitHub takes.
_MAX_BLOCK = 5_000
_MAX_LINE = 200
_MAX_ITEMS = 12


def checklist(tasks: Iterable[TaskFacts], permalink: Permalink | None = None) -> str:
    items = []
    for facts in tasks:
        task = facts.task
        state = "ready" if task.ready else "not ready"
        head = f"- [ ] **{inline(facts.headline)}** ({state}, {inline(facts.claim_text)})"
        items.append(f"{head}\n\n{indent(task_body(facts, permalink), '  ')}")
    return "\n\n".join(items) or "No tasks."


def task_body(facts: TaskFacts, permalink: Permalink | None = None) -> str:
    """It leaves out the claim, which an issue shows by itself."""
    lean = "\n\n".join(filter(None, (each.shown for each in facts.declarations)))
    blocks = [(facts.statement, "latex" if facts.in_latex else "markdown"), (lean, "lean")]
    goals = "\n\n".join(_goal(facts, hole) for hole in facts.goals)
    comments = "\n\n".join(indent(comment, "-- ") for comment in facts.comments)
    errors = "\n\n".join(filter(_is_long, facts.causes))
    blocks += [(comments, "lean"), (goals, "lean"), (errors, "text")]
    fences = [fence(clipped(text, _MAX_BLOCK), language) for text, language in blocks if text.strip()]
    rows = "\n".join(f"- {name}: {value}" for name, value in _rows(facts, permalink) if value)
    return "\n\n".join([facts.instruction, *fences, rows])


def _goal(facts: TaskFacts, hole: HoleGoal) -> str:
    outcome = facts.hole_witness(hole)
    return f"-- to show at line {hole.line}\n{hole.goal}" + f"\n-- its witness: {outcome}" * bool(outcome)


def _rows(facts: TaskFacts, permalink: Permalink | None) -> Iterator[tuple[str, str]]:
    address = permalink(facts.file, facts.line) if permalink else ""
    yield "Node", _names([facts.task.node])
    yield "Where", link(code(place(facts.file, facts.line)), address)
    yield "Cause", _names([cause for cause in facts.causes if not _is_long(cause)])
    yield "Waits for", _names([node.full_id for node in facts.blocked_by])
    yield "May use", _names([usable_name(node) for node in facts.may_use])
    yield "Effect", facts.effect
    yield "Witness", inline(clipped(facts.witness_text, _MAX_LINE))
    yield "Difficulty", with_code(clipped(facts.difficulty_text, _MAX_LINE))
    yield "Tags", _names(facts.node.plan.tags)
    yield "Plan", "no planned node rests on it" * facts.node.outside_plan
    yield "Check", code(clipped(facts.check_command, _MAX_BLOCK))


def _names(names: list[str]) -> str:
    return some_of([code(clipped(name, _MAX_LINE)) for name in names], _MAX_ITEMS)


def _is_long(cause: str) -> bool:
    return "\n" in cause or len(cause) > _MAX_LINE
