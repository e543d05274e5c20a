"""The gate's verdict in the terminal and as JSON."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from rich.console import Console

from tracker.gate.codes import GATE_CODES, RELOCKABLE
from tracker.gate.verdict import GateVerdict
from tracker.model import Problem
from tracker.reports.console import plain, plural, problem_text, say
from tracker.reports.status.document import problem_document

SCHEMA = 1

_ERRORS_OF_A_CODE = 25
_OTHERS_OF_A_CODE = 5


def verdict_document(verdict: GateVerdict) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "passed": verdict.passed,
        "needs_approval": verdict.needs_approval,
        "locked": verdict.guarded,
        "findings": list(map(problem_document, verdict.findings)),
        "approved": list(map(problem_document, verdict.approved)),
        "accepted": list(map(problem_document, verdict.accepted)),
    }


def print_verdict(out: Console, verdict: GateVerdict) -> None:
    shown, hidden = _abridged(verdict.findings)
    for problem in shown:
        say(out, problem_text(problem))
    if hidden:
        counts = ", ".join(f"{count:,} {code} ({severity})" for (severity, code), count in hidden.items())
        say(out, plain(f"Not shown: {counts}. --json lists all.", "dim"))
    for problem in verdict.approved:
        say(out, ("approved: ", "green"), plain(problem.message))
    if verdict.findings or verdict.approved:
        out.print()
    say(out, ("Passed.", "bold green") if verdict.passed else ("Failed.", "bold red"), f" {tally(verdict)}")
    for line in next_steps(verdict):
        say(out, line)


def _abridged(findings: list[Problem]) -> tuple[list[Problem], Counter[tuple[str, str]]]:
    """The first few of each kind, so that one kind cannot bury another, and the counts of the rest."""
    seen: Counter[tuple[str, str]] = Counter()
    hidden: Counter[tuple[str, str]] = Counter()
    shown = []
    for problem in findings:
        kind = problem.severity, problem.code
        seen[kind] += 1
        limit = _ERRORS_OF_A_CODE if problem.severity == "error" else _OTHERS_OF_A_CODE
        if seen[kind] <= limit and not is_advice(problem):
            shown.append(problem)
        else:
            hidden[kind] += 1
    return shown, hidden


def is_advice(problem: Problem) -> bool:
    """A note on the plan, which is for `status --problems` to list."""
    return problem.severity == "info" and problem.code not in GATE_CODES


def by_code(problems: list[Problem]) -> list[list[Problem]]:
    groups = defaultdict(list)
    for problem in problems:
        groups[problem.code].append(problem)
    return list(groups.values())


def tally(verdict: GateVerdict) -> str:
    counts = Counter(problem.severity for problem in verdict.findings)
    parts = [plural(counts[severity], severity) for severity in ("error", "warning") if counts[severity]]
    parts += [f"{len(verdict.approved):,} approved"] * bool(verdict.approved)
    parts += [f"{len(verdict.accepted):,} accepted"] * bool(verdict.accepted)
    guarded = f"{plural(verdict.guarded, 'node')} locked." if verdict.guarded else "Nothing is guarded."
    return f"{', '.join(parts)}. {guarded}" if parts else guarded


def next_steps(verdict: GateVerdict) -> Iterator[str]:
    """In words that are plain text and Markdown alike."""
    if verdict.needs_approval:
        yield (
            "A change cannot approve itself. If this is meant, commit what `obligations lock` writes"
            " and ask a maintainer to approve it (the Action's `approve` input, or `--approve`)."
        )
    elif any(problem.code in RELOCKABLE for problem in verdict.errors):
        yield "If this is meant, run `obligations lock` and commit the lock."
    elif verdict.passed and verdict.unlocked:
        yield f"The lock lacks new work on {plural(verdict.unlocked, 'node')}; `obligations lock` guards it."
