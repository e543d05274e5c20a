"""`status` in the terminal: one screen, or one mission in full."""

from bisect import bisect
from collections import Counter
from itertools import accumulate

from msgspec.structs import replace
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from tracker.model import Freshness, Goal, Mission, Node, Snapshot, Status, Task, percent
from tracker.reports.console import (
    STATUS_STYLES,
    brief,
    cropped,
    place,
    plain,
    plural,
    problem_text,
    say,
    status_text,
    witness_text,
)
from tracker.reports.coverage import coverage_text, has_begun
from tracker.reports.progress import in_bar_order

_BAR_WIDTH = 30
_SHADES = {Status.PROVED: "█", Status.UNCHECKED: "▒", Status.AXIOMATIC: "░", Status.CONDITIONAL: "░"}
_SETTLED = (Status.PROVED, Status.CITED, Status.UNCHECKED)
TASKS_SHOWN = 3
_PROBLEM_CHARACTERS = 320
_NAME_COLUMN = 44
_NODES_UNCUT, _NODES_IF_CUT = 30, 8


def print_status(out: Console, snapshot: Snapshot, *, with_nodes: bool, in_full: bool) -> None:
    """Unless `in_full`, a large mission's nodes and problems are cut to fit a screen."""
    is_short = with_nodes and all(len(_listed(it)) <= _NODES_UNCUT for it in snapshot.missions)
    is_short = is_short and sum(it.severity != "info" for it in snapshot.problems) <= _NODES_UNCUT
    for mission in snapshot.missions:
        _print_progress(out, mission)
        if with_nodes:
            _print_nodes(out, mission, in_full)
        else:
            _print_goals(out, mission)
        out.print()
    if snapshot.tasks:
        _print_tasks(out, snapshot)
    if snapshot.problems:
        _print_problems(out, snapshot, in_full or is_short)
    say(out, ("Evidence", "bold"), f"  {freshness_line(snapshot.freshness)}")


def print_all_problems(out: Console, snapshot: Snapshot) -> None:
    for problem in snapshot.problems:
        say(out, problem_text(problem))
    say(out, (f"{_severities(snapshot) or 'No problems'}.", "bold"))


def freshness_line(freshness: Freshness) -> str:
    modules = plural(freshness.modules, "module")
    if not freshness.modules:
        return "none: there is no Lean file yet."
    if freshness.current == freshness.modules:
        return f"kernel, current for {'all ' if freshness.modules > 1 else 'the '}{modules}."
    if not (freshness.current or freshness.stale or freshness.failed):
        return "source only, so nothing is proved yet. Run `obligations build`."
    unbuilt = freshness.modules - freshness.current - freshness.stale - freshness.failed
    others = {"failed": freshness.failed, "changed": freshness.stale, "not built": unbuilt}
    rest = ", ".join(f"{count:,} {word}" for word, count in others.items() if count)
    step = "Mend the errors, then run" if freshness.failed else "Run"
    flag = "" if freshness.failed or freshness.stale else " --all"
    return f"kernel for {freshness.current:,} of {modules}; {rest}. {step} `obligations build{flag}`."


def bar(counts: dict[Status, int]) -> Text:
    """Every status that occurs gets a cell, so the bar is full only when the work is."""
    total, spare = sum(counts.values()), _BAR_WIDTH - len(counts)
    ends = [
        round(spare * upto / total) + number for number, upto in enumerate(accumulate(counts.values()), 1)
    ]
    widths = (end - start for start, end in zip([0, *ends], ends, strict=False))
    cells = [
        (_SHADES.get(it, "·") * width, STATUS_STYLES[it]) for it, width in zip(counts, widths, strict=True)
    ]
    return Text.assemble(*cells) if cells else Text("·" * _BAR_WIDTH)


def _print_progress(out: Console, mission: Mission) -> None:
    title = f"  {mission.title}" if mission.title != mission.id else ""
    out.print(cropped(Text.assemble(plain(mission.id, "bold"), plain(title)), out.width))
    counts = in_bar_order(mission.progress)
    judged = counts.copy()
    judged.pop(Status.CITED, None)
    total, proved = sum(judged.values()), judged.get(Status.PROVED, 0)
    things = plural(total, "declaration" if mission.plan.kind == "project" else "node")
    say(out, bar(judged), f"  {proved:,} of {things} proved ({percent(proved, total)}%)", indent=2)
    if rest := [Text.assemble(f"{n:,} ", status_text(it)) for it, n in counts.items() if it != Status.PROVED]:
        say(out, Text(", ").join(rest), indent=2)
    if outside := mission.outside_plan:
        say(out, f"outside the plan: {plural(outside, 'declaration')} with a hole", indent=2)
    if has_begun(mission.witnesses):
        say(out, "witnesses: ", coverage_text(mission.witnesses, mission.blockers), indent=2)


def _print_goals(out: Console, mission: Mission) -> None:
    for goal in mission.leading_goals:
        say(out, plain(f"goal {goal.id}: "), status_text(goal.status), plain(_resting(goal)), indent=2)
    if others := mission.goals - len(mission.leading_goals):
        more = f"and {plural(others, 'more goal')}: `obligations status {mission.id}`"
        say(out, plain(more, "dim"), indent=2)


def _resting(goal: Goal) -> str:
    """Goes on from its status. A single hole or axiom is named."""
    below = goal.rests_on

    def some(holes: list[str], axioms: list[str]) -> str:
        kinds = ((names, noun) for names, noun in ((holes, "hole"), (axioms, "axiom")) if names)
        return " and ".join(
            names[0] if len(names) == 1 else plural(len(names), noun) for names, noun in kinds
        )

    certain, likely = some(below.holes, below.axioms), some(below.likely_holes, below.likely_axioms)
    if goal.status not in (Status.CONDITIONAL, Status.AXIOMATIC) or not certain:
        return f", and likely rests on {likely}" if likely else ""
    return f" on {certain}{'' if below.complete else ' at least'}" + f", and likely on {likely}" * bool(
        likely
    )


def _listed(mission: Mission) -> list[Node]:
    """Finished lemmas that no plan names are folded away."""
    return [it for it in mission.nodes if it.declared or it.status not in (Status.PROVED, Status.UNCHECKED)]


def _urgency(node: Node) -> tuple[bool, bool, bool, bool]:
    is_wrong = node.status in (Status.DISPROVED, Status.BROKEN) or node.witness.outcome == "refuted"
    return not is_wrong, node.status in _SETTLED, node.plan.role != "goal", node.status != Status.OPEN


def _print_nodes(out: Console, mission: Mission, in_full: bool) -> None:
    shown = listed = _listed(mission)
    if not in_full and len(listed) > _NODES_UNCUT:
        shown = sorted(listed, key=_urgency)[:_NODES_IF_CUT]
    width = min(_NAME_COLUMN, max((cell_len(node.id) for node in shown), default=0))
    if shown:
        out.print()
    for node in shown:
        name, status = plain(node.id), status_text(node.status)
        name.pad_right(max(0, width - name.cell_len))
        status.align("left", 12)
        found = "outside the plan" if node.outside_plan else "discovered"
        role = f"  {node.plan.role if node.declared else found:<15} "
        witness = witness_text(node.witness.outcome) if node.witness.file else ""
        remark = " (stand-in)" * bool(node.witness.stand_in) + " (thinly)" * node.witness.is_thin
        say(out, status, name, (role, "dim"), witness, remark, indent=2, hang=12)
    if cut := len(listed) - len(shown):
        say(out, plain(f"and {cut:,} more: `obligations status {mission.id} --all`", "dim"), indent=2)
    elif folded := len(mission.nodes) - len(shown):
        say(out, (f"and {plural(folded, 'discovered lemma')} without a hole", "dim"), indent=2)


def _print_tasks(out: Console, snapshot: Snapshot) -> None:
    ready = sum(task.ready for task in snapshot.tasks)
    say(
        out,
        ("Next", "bold"),
        f"  {ready:,} of {plural(len(snapshot.tasks), 'task')} ready: `obligations tasks`",
    )
    for task in snapshot.tasks[:TASKS_SHOWN]:
        say(out, _task_text(snapshot, task), indent=2, hang=8)
    out.print()


def _task_text(snapshot: Snapshot, task: Task) -> Text:
    node = snapshot.nodes[task.node]
    written = next((it for key in node.declarations if (it := snapshot.declarations[key]).file), node.plan)
    name = node.id if len(snapshot.missions) == 1 else node.full_id
    unlocks = f" (unlocks {task.unlocks:,})" if task.unlocks else ""
    return Text.assemble(
        f"{task.action:<8}", plain(name + unlocks), plain(f"  {place(written.file, written.line)}", "dim")
    )


def _print_problems(out: Console, snapshot: Snapshot, in_full: bool) -> None:
    shown = [problem for problem in snapshot.problems if problem.severity != "info"]
    if not in_full:
        # Long messages must not push the missions off the screen.
        shown = [replace(problem, message=brief(problem.message)) for problem in shown]
        lengths = accumulate(len(problem.file + problem.message) for problem in shown)
        shown = shown[: max(1, bisect(list(lengths), _PROBLEM_CHARACTERS))]
    hint = ": `obligations status --problems`" if len(snapshot.problems) > len(shown) else ""
    say(out, ("Problems", "bold"), f"  {_severities(snapshot)}{hint}")
    for problem in shown:
        say(out, problem_text(problem), indent=2)
    out.print()


def _severities(snapshot: Snapshot) -> str:
    counts = Counter(problem.severity for problem in snapshot.problems)
    return ", ".join(
        plural(count, "note" if severity == "info" else severity) for severity, count in counts.items()
    )
