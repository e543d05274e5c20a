"""Tasks in the terminal."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from tracker.model import Snapshot, Task
from tracker.reports.console import console, place, plain, plural, say
from tracker.reports.status.terminal import freshness_line
from tracker.reports.tasks.facts import TaskFacts, clipped, holders_text, some_of, time_text, usable_name

_MAX_PROSE = 400
_MAX_LEAN_LINES = 12
_MAX_GOALS = 3
_CODE = ("lean", "to show", "cause", "check")
_MAX_NAMES = 6
_INDENT = 3
_LABEL_WIDTH = 12


def print_tasks(snapshot: Snapshot, shown: list[TaskFacts], matching: list[Task]) -> None:
    out = console()
    for rank, facts in enumerate(shown, 1):
        _print_task(out, f"{rank}. ", facts)
        out.print()
    say(out, _summary(snapshot, len(shown), matching))
    if matching:
        say(out, (_claims_line(matching[0]), "dim"))
    if held := snapshot.held:
        say(out, plain(f"Held, and so offered to nobody: {some_of(held, _MAX_NAMES)}."))


def print_claim(taken: TaskFacts | None, released: list[str], refusal: str) -> None:
    out = console()
    if taken:
        _print_task(out, "Claimed: ", taken)
    elif released:
        say(out, plain(f"Released {some_of(released, _MAX_NAMES)}."))
    else:
        say(out, plain(refusal or "There was no claim to release."))


def _print_task(out: Console, prefix: str, facts: TaskFacts) -> None:
    task = facts.task
    say(
        out,
        plain(f"{prefix}{task.action} {task.node}", "bold"),
        "  ",
        ("ready", "green") if task.ready else ("not ready", "yellow"),
        (", outside the plan" * facts.node.outside_plan, "dim"),
        hang=_INDENT,
    )
    for name, value in _rows(facts):
        for number, line in enumerate(value.splitlines()):
            label = f"{'' if number else name:<{_LABEL_WIDTH}}"
            if name in _CODE:  # as it is written, for copying
                out.print(Text.assemble(" " * _INDENT, (label, "dim"), plain(line)), soft_wrap=True)
            else:
                say(out, (label, "dim"), plain(line), indent=_INDENT, hang=_LABEL_WIDTH)


def _claims_line(task: Task) -> str:
    if task.claims_read:
        return f"Claims on GitHub are as of {time_text(task.claims_read)}."
    return "Claims on GitHub were not read; `obligations sync` reads them."


def _summary(snapshot: Snapshot, shown: int, matching: list[Task]) -> str:
    if matching:
        summary = f"{plural(len(matching), 'task')}, {sum(task.ready for task in matching):,} ready."
        return summary + f" These are the best {shown:,}; --limit 0 lists all." * (shown < len(matching))
    if snapshot.tasks:
        return f"None of the {plural(len(snapshot.tasks), 'task')} matches."
    return f"No tasks. Evidence: {freshness_line(snapshot.freshness)}"


def _ends(lines: list[str]) -> list[str]:
    """The conclusion comes last, so it is the middle that is left out."""
    half = _MAX_LEAN_LINES // 2
    return lines if len(lines) <= _MAX_LEAN_LINES + 1 else [*lines[:half], "  …", *lines[-half:]]


def _rows(facts: TaskFacts) -> Iterator[tuple[str, str]]:
    task = facts.task
    lean = [line for each in facts.declarations for line in each.shown.splitlines()]
    yield "title", facts.node.plan.title
    yield "where", place(facts.file, facts.line)
    yield "statement", clipped(" ".join(facts.statement.split()), _MAX_PROSE)
    yield "lean", "\n".join(_ends(lean))
    comments = (clipped(" ".join(comment.split()), _MAX_PROSE) for comment in facts.comments[:_MAX_GOALS])
    yield "comment", "\n".join(comments)
    for hole in facts.goals[:_MAX_GOALS]:  # the hypotheses are in `show`
        yield (
            "to show",
            "\n".join(_ends(f"line {hole.line}: ⊢{str(hole.goal).rpartition('⊢')[2]}".splitlines())),
        )
        yield "", f"its witness: {outcome}" if (outcome := facts.hole_witness(hole)) else ""
    if more := len(facts.goals[_MAX_GOALS:]):
        yield "", f"and {plural(more, 'more hole')}"
    yield "to do", facts.instruction
    yield "cause", "\n".join(facts.causes)
    yield "waits for", some_of(task.blocked_by, _MAX_NAMES)
    yield "may use", some_of([usable_name(node) for node in facts.may_use], _MAX_NAMES)
    yield "effect", facts.effect
    yield "witness", facts.witness_text
    yield "difficulty", facts.difficulty_text
    yield "tags", ", ".join(facts.node.plan.tags)
    yield "priority", str(facts.node.plan.priority or "")
    yield "check", facts.check_command
    issue = f" (issue {task.issue})" if task.issue else ""
    yield "claimed by", (holders_text(task) or ("nobody" if task.claims_read else "nobody known")) + issue
