"""From compiled statements to results: lowering, the searches, and Lean's word on what they suspect.

Nothing here reads or writes the cache, so it serves the project's statements and loose ones alike.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import msgspec
import psutil
from msgspec.structs import replace

from tracker.cluster import Cluster
from tracker.commands.witness.confirming import HUGE_POWER, NO_TACTIC, OPTIONS, Progress, withdrawn
from tracker.lean.elaborated import inspecting
from tracker.lean.elaborated.inspecting import CLAIM, PROOF, Target
from tracker.lean.elaborated.lowering import Lowering
from tracker.lean.elaborated.records import Inspection, Lowered
from tracker.witness.derived.proofs import proofs_of_instance, proofs_of_negation
from tracker.witness.findings import slips
from tracker.witness.results import Depth, Hole, Result
from tracker.witness.runner.messages import DerivedJob
from tracker.witness.runner.pool import run_jobs
from tracker.witness.runner.process import DEFAULT_SECONDS, WorkerProcess

_EMPTY_TYPE = ("Fin", 0)
_JOBS_FOR_ONE_PROCESS = 4  # starting another takes longer than these


@dataclass(frozen=True)
class DerivedOptions:
    confirm: bool = True
    force: bool = False
    seconds: float = DEFAULT_SECONDS
    width: int | None = None
    proved_depth: Depth = Depth.UNTIL_DECIDED
    cluster: Cluster | None = None


@dataclass(frozen=True)
class Subject:
    """A declaration that a worker can find."""

    lowering: Lowering
    target: Target
    module: str  # as results name it
    depth: Depth = Depth.FULL
    is_proved: bool = False
    is_only_a_check: bool = False  # of a meaning, and so not worth inspecting
    is_loose: bool = False  # no proof file can import it, so the worker checks its refutation
    source: Callable[[], str] | None = None  # of its file
    line: int = 0
    names: Callable[[], Iterable[str]] = tuple  # that it may have meant

    def of_steps(self) -> "Subject":
        return Subject(self.lowering, replace(self.target, steps=True), self.module, line=self.line)


class Steps(NamedTuple):
    key: str
    holes: list[Hole]


@dataclass
class _Entry:
    subject: Subject
    inspection: Inspection
    is_inspected: bool
    jobs: int = 0
    results: dict[int | None, Result] = field(default_factory=dict)  # by step, or the statement's own

    @property
    def key(self) -> str:
        return f"{self.subject.module}:{self.subject.target.name}"


class Examiner:
    """`process` is one that is running already, and takes a few jobs by itself."""

    def __init__(
        self, root: Path, settings: DerivedOptions, progress: Progress, process: WorkerProcess | None = None
    ) -> None:
        self._root, self._settings, self._progress, self._process = root, settings, progress, process
        self._entries: list[_Entry] = []
        self._jobs: list[DerivedJob] = []
        self._owners: dict[int, tuple[_Entry, int | None]] = {}  # by the identity of the job
        self._resumed: Lowering | None = None

    def add(self, subject: Subject) -> Inspection:
        """Lowers it at once."""
        self._progress("Reading the statements", 0, 0)
        if subject.is_only_a_check:
            lowered = subject.lowering.statement(subject.target.module, subject.target.name)
        else:
            lowered = inspecting.inspected(subject.lowering, subject.target, _EMPTY_TYPE)
        entry = _Entry(subject, lowered.inspection or Inspection(), lowered.inspection is not None)
        self._entries.append(entry)
        if subject.target.steps:
            for position, probe in enumerate(entry.inspection.probes):
                if probe.kind == "step":
                    self._add_job(entry, position, probe.lowered)
        else:
            self._add_job(entry, None, lowered)
        # The terms are in the jobs now, and a large library's would fill the memory twice.
        blank = Lowered(lowered.module, lowered.name)
        probes = tuple(replace(probe, lowered=blank) for probe in entry.inspection.probes)
        entry.inspection = replace(entry.inspection, probes=probes)
        return entry.inspection

    def results(self) -> Iterator[Result | Steps]:
        """Each as soon as it is final. Those that need Lean come last, in their first order."""
        finished: set[int] = set()
        for done, (job, result) in enumerate(self._searched(), 1):
            entry, position = self._owners[id(job)]
            entry.results[position] = result
            self._progress(f"Deriving witnesses: {job.name}", done, len(self._jobs))
            if len(entry.results) == entry.jobs and not self._needs_lean(entry):
                finished.add(id(entry))
                yield self._final(entry)
        rest = [entry for entry in self._entries if id(entry) not in finished]
        for done, entry in enumerate(rest):
            if self._needs_lean(entry):
                self._progress(f"Asking Lean: {entry.subject.target.name}", done, len(rest))
                self._ask_lean(entry)
            yield self._final(entry)

    def _add_job(self, entry: _Entry, position: int | None, lowered: Lowered) -> None:
        subject = entry.subject
        job = DerivedJob(
            root=str(self._root),
            seconds=self._settings.seconds,
            name=subject.target.name,
            module=subject.module,
            depth=subject.depth,
            lowered=msgspec.Raw(msgspec.json.encode(lowered)),
        )
        self._jobs.append(job)
        self._owners[id(job)] = entry, position
        entry.jobs += 1

    def _searched(self) -> Iterator[tuple[DerivedJob, Result]]:
        jobs, settings = self._jobs, self._settings
        if self._process and not settings.cluster and len(jobs) <= _JOBS_FOR_ONE_PROCESS:
            yield from ((job, self._process.derive(job)) for job in jobs)
        elif jobs:
            width = min(settings.width or psutil.cpu_count() or 1, len(jobs))
            with closing(run_jobs(jobs, width, WorkerProcess.derive, settings.cluster)) as finishing:
                yield from finishing

    def _needs_lean(self, entry: _Entry) -> bool:
        return any(
            result.suspects_vacuity or result.constant_probes or self._is_to_check(entry, result)
            for result in entry.results.values()
        )

    def _is_to_check(self, entry: _Entry, result: Result) -> bool:
        subject = entry.subject
        has_no_file = subject.is_loose or subject.target.steps or result.probe is not None
        is_wanted = self._settings.confirm and has_no_file and not subject.is_proved
        return is_wanted and bool(result.counterexample)

    def _ask_lean(self, entry: _Entry) -> None:
        lowering, target = entry.subject.lowering, entry.subject.target
        if lowering is not self._resumed:
            lowering.resume()
            self._resumed = lowering
        for position, result in entry.results.items():
            found = [inspecting.settled(lowering, target, probe) for probe in result.constant_probes]
            is_likely = result.outcome == "inconclusive"  # of an unsupported one, nothing is known
            if result.suspects_vacuity and (
                vacuity := inspecting.settled(lowering, target, None, is_likely=is_likely)
            ):
                message = vacuity.message.partition(": ")[2]
                result = replace(result, outcome="vacuous", message=message, blocker="")
                found.insert(0, vacuity)
            findings = list(dict.fromkeys([*result.findings, *filter(None, found)]))
            result = replace(result, findings=findings, suspects_vacuity=False, constant_probes=[])
            if self._is_to_check(entry, result):
                result = _checked(entry, result.probe if position is None else position, result)
            entry.results[position] = result

    def _final(self, entry: _Entry) -> Result | Steps:
        subject, inspection = entry.subject, entry.inspection
        if subject.target.steps and not entry.is_inspected:
            message = "Lean could not read the goals at its holes"
            unread = Hole(line=subject.line, goal="", outcome="inconclusive", message=message, cut_short=True)
            return Steps(entry.key, [unread])
        if subject.target.steps:
            holes = [Hole(line=probe.line, goal=probe.label) for probe in inspection.probes]
            for position, step in entry.results.items():
                hole = holes[position or 0]
                hole.outcome, hole.counterexample = step.outcome, step.counterexample
                hole.cut_short = step.cut_short
                hole.message = step.message + "; Lean confirms it" * step.is_checked
            return Steps(entry.key, holes)
        result = entry.results[None]
        result = replace(result, module=subject.module, is_only_a_check=subject.is_only_a_check)
        if subject.source:
            result.findings += slips.findings(
                inspection.variables, subject.source, subject.line, subject.names
            )
        if not (entry.is_inspected or subject.is_only_a_check):
            result.notes.append("Lean could not inspect it, so it may have findings that are not shown")
        if result.outcome == "refuted" and subject.is_proved:
            return replace(result, outcome="inconclusive", message=f"Lean proves it, yet {result.message}")
        return result


def _checked(entry: _Entry, probe: int | None, result: Result) -> Result:
    """The refutation, confirmed or withdrawn if Lean can do either."""
    if result.hints.has_huge_power:
        return replace(result, unconfirmed=HUGE_POWER)
    definitions = [name for name, is_private in entry.inspection.definitions if not is_private]

    def is_proved(proofs: Callable[..., Iterable[tuple[list[str], str]]]) -> bool:
        return any(
            inspecting.checks(
                entry.subject.lowering,
                entry.subject.target,
                probe,
                "".join([OPTIONS, *commands, f"\ntheorem {PROOF} {text}"]),
            )
            for commands, text in proofs(CLAIM, result.hints, definitions)
        )

    if is_proved(proofs_of_negation):
        return replace(result, outcome="refuted", is_checked=True)
    if is_proved(proofs_of_instance):
        return withdrawn(result)
    return replace(result, unconfirmed=NO_TACTIC)
