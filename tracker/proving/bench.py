"""What judging needs from outside: Lean, builds, the last commit and witnesses."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from tracker.lean.elaborated.worker import Worker
from tracker.lean.kernel.update import Progress
from tracker.lean.lake.run import Lake
from tracker.proving.records import Examined, Leeway, Reason
from tracker.proving.views import View
from tracker.witness.results import Result
from tracker.workspace import Workspace

# Derives a witness for each of those names, by module, from the compiled files that the worker sees.
Examine = Callable[[Workspace, Worker, Mapping[str, Sequence[str]]], list[Result]]

_OUTCOMES = ("false-step", "vacuous-premises")  # findings that a row shows as its outcome


@dataclass(frozen=True)
class Bench:
    lake: Lake
    build: Callable[[Workspace, Collection[str]], Workspace]  # gives the project with those modules built
    head: Callable[[], View | None]  # the last commit
    examine: Examine
    progress: Progress
    seconds: float | None = None  # for compiling an answer
    leeway: Leeway = field(default_factory=Leeway)


def examined_rows(results: list[Result]) -> list[Examined]:
    """A hole that stands for a whole proof has the row of its statement."""
    rows = []
    for result in results:
        findings = "".join(
            f"; it {found.message}" for found in result.findings if found.code not in _OUTCOMES
        )
        rows.append(Examined(result.name, None, result.outcome, result.message + findings))
        if [(hole.outcome, hole.message) for hole in result.holes] != [(result.outcome, result.message)]:
            rows += (
                Examined(result.name, number, hole.outcome, hole.message, hole.goal)
                for number, hole in enumerate(result.holes, 1)
            )
    return rows


def faults_among(rows: list[Examined], prefix: str = "") -> list[Reason]:
    return [
        Reason(row.outcome, f"{prefix}{row.subject} is {row.outcome}: {row.detail}")
        for row in rows
        if row.outcome in ("refuted", "vacuous")
    ]
