"""Deriving witnesses: lowering statements, searching them, and keeping the results."""

import re
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import cached_property, partial

from msgspec.structs import replace

from tracker.analysis.dag.derived import (
    STATING_KINDS,
    current_results,
    is_statement,
    statement_stamps,
    steps_stamps,
)
from tracker.analysis.dag.findings import reviewed
from tracker.commands.witness.confirming import Progress, awaits_lean, confirm
from tracker.commands.witness.examining import DerivedOptions, Examiner, Steps, Subject
from tracker.errors import InputError
from tracker.lean.elaborated.grouping import importable_together
from tracker.lean.elaborated.inspecting import Target
from tracker.lean.elaborated.lowering import Lesson, Lowering, LoweringError, lowerings, worker_faults
from tracker.lean.elaborated.records import Vocabulary
from tracker.lean.elaborated.worker import NotInstalled, Worker
from tracker.lean.lake.run import Lake, LakeError
from tracker.model import Declaration, Problem, Status
from tracker.problems import problem
from tracker.project import STANDARD_AXIOMS
from tracker.witness.derived import stored
from tracker.witness.results import Depth, Hole, Result, undecided
from tracker.witness.runner.messages import DerivedJob
from tracker.witness.runner.process import DEFAULT_SECONDS, WorkerProcess
from tracker.workspace import Workspace

_ONLY_A_HOLE = re.compile(r"\s*:=\s*(by\s+)?(sorry|admit)\s*")
_SECONDS_BETWEEN_SAVES = 5  # a run on a cluster can take days, and end with a kill


@dataclass
class DerivedRun:
    results: list[Result] = field(default_factory=list)  # in the order of the files
    places: dict[str, Declaration] = field(default_factory=dict)  # by key
    problems: list[Problem] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # what was skipped, and why
    reused: int = 0
    fault: str = ""  # why Lean could not be run; the command must fail, once the written witnesses have run

    @property
    def failed(self) -> bool:
        return any(it.outcome == "refuted" for it in self.results) or any(
            it.severity == "error" for it in self.problems
        )


def derive_witnesses(
    workspace: Workspace, progress: Progress, statements: list[Declaration], settings: DerivedOptions
) -> DerivedRun:
    """Stores each result as it comes. The workspace's snapshot stays that of before the run."""
    derivation = _Derivation(workspace, progress, settings)
    try:
        with derivation.processes:
            derivation.processes.callback(workspace.cache.save)
            derivation.derive(statements)
    except LakeError as error:
        derivation.run.fault = f"witnesses cannot be derived: {error}; run `obligations build`"
    except (LoweringError, NotInstalled) as error:
        derivation.run.fault = (
            f"witnesses cannot be derived: {error}; run `obligations build`, and report it if it stays"
        )
    return derivation.run


def read_meanings(workspace: Workspace, process: WorkerProcess) -> tuple[Vocabulary, dict[str, str]]:
    """With the digests of their files. A worker runs the project's Python, which may hang or crash."""
    root = workspace.project.root
    before = stored.file_digests(workspace.project, ())
    report = process.ask(DerivedJob(root=str(root), seconds=DEFAULT_SECONDS))
    if report.vocabulary is None:
        raise InputError(f"{stored.MEANINGS_FILE}: cannot be loaded: {report.fault}")
    return report.vocabulary, report.read | before


def lesson_for(workspace: Workspace, vocabulary: Vocabulary) -> Lesson:
    return Lesson(vocabulary, list(workspace.sources.files), workspace.layout.name)


class _Derivation:
    def __init__(self, workspace: Workspace, progress: Progress, settings: DerivedOptions) -> None:
        self.workspace, self.progress, self.settings = workspace, progress, settings
        self.run = DerivedRun()
        self.processes = ExitStack()
        self.declarations, self.cache = workspace.declarations, workspace.cache
        self.results: dict[str, Result] = {}
        self.process = self.processes.enter_context(closing(WorkerProcess()))
        self.only_checks: set[str] = set()  # keys of the theorems that were not asked for, and test a meaning
        self.depths: dict[str, Depth] = {}  # by key

    def derive(self, statements: list[Declaration]) -> None:
        run, settings = self.run, self.settings
        compiled = [it for it in statements if it.evidence == "kernel" and it.kind != "example"]
        if examples := sum(it.kind == "example" for it in statements):
            run.notices.append(
                f"Lean keeps no `example`, so {examples:,} had no witness derived; give each a name"
            )
        if skipped := sum(it.kind in STATING_KINDS for it in statements if it.evidence != "kernel"):
            which = "1 statement that has" if skipped == 1 else f"{skipped:,} statements that have"
            run.notices.append(
                f"no witness was derived for {which} no current build; run `obligations build`"
            )
        if not compiled:
            return
        has_meanings = (self.workspace.project.root / stored.MEANINGS_FILE).is_file()
        meanings = read_meanings(self.workspace, self.process) if has_meanings else None
        checks = self._checks_of(meanings[0]) if meanings else []
        run.places = {it.key: it for it in (*checks, *compiled)}
        self.depths = {it.key: Depth.BRIEF for it in checks} | self._depths_of(compiled)
        self.only_checks = run.places.keys() - {it.key for it in compiled}
        if not settings.force:
            current = current_results(self.cache, run.places, self.declarations)
            self.results = {key: result for key, result in current.items() if self._is_enough(result)}
        run.reused = sum(it.key in self.results for it in compiled)
        pending = [it for key, it in run.places.items() if key not in self.results]
        stepped = self._with_unexamined_steps(compiled)
        if (pending or stepped) and self.worker:
            self._search(
                self.worker, pending, stepped, *(meanings or read_meanings(self.workspace, self.process))
            )
        unproved = (self.results.get(it.key) for it in compiled if it.file and it.status != Status.PROVED)
        doubted = awaits_lean(self.workspace, list(filter(None, unproved))) if settings.confirm else []
        if doubted and self.worker:
            self.results |= confirm(self.workspace, self.worker, doubted, self.progress)
        self._report(sorted(compiled, key=lambda it: (it.file, it.line)))

    def _is_enough(self, stored_result: Result) -> bool:
        key = stored_result.key
        lacks_findings = stored_result.is_only_a_check and key not in self.only_checks
        return stored_result.depth >= self.depths[key] and not (stored_result.cut_short or lacks_findings)

    @cached_property
    def worker(self) -> Worker | None:
        """Lowering and confirming share it, and so load the imports once if they need the same."""
        try:
            return self.processes.enter_context(closing(Worker(Lake(self.workspace.project.lean_root))))
        except InputError:
            self.run.notices.append("no witness was derived or confirmed, because `lake` is not on PATH")
            return None

    def _depths_of(self, statements: list[Declaration]) -> dict[str, Depth]:
        """By key. A proved statement needs no long search where a written witness speaks for its node."""
        nodes, usual = self.workspace.snapshot.nodes.values(), self.settings.proved_depth
        unwritten = {key for node in nodes if not node.witness.digest for key in node.declarations}

        def depth(statement: Declaration) -> Depth:
            if statement.status != Status.PROVED or usual == Depth.FULL:
                return Depth.FULL
            return usual if statement.key in unwritten else Depth.BRIEF

        return {it.key: depth(it) for it in statements}

    def _checks_of(self, vocabulary: Vocabulary) -> list[Declaration]:
        """The proved theorems that mention a constant with a meaning, and so test it."""
        names = {*vocabulary.meanings, *vocabulary.real_classes}
        proved = (
            it for it in self.declarations.listed() if it.kind == "theorem" and it.status == Status.PROVED
        )
        return [
            it for it in proved if not names.isdisjoint(self.declarations.statements.mentioned_names(it.key))
        ]

    def _with_unexamined_steps(self, statements: list[Declaration]) -> list[Declaration]:
        """A proof that is nothing but `sorry` has one step, the statement, and so needs no Lean."""
        stamps = steps_stamps((it.key for it in statements), self.declarations)
        kept = {} if self.settings.force else stored.load_steps(self.cache, stamps)
        known = {key for key, holes in kept.items() if not any(hole.cut_short for hole in holes)}
        found = []
        for place in (it for it in statements if it.key in stamps and it.key not in known):
            texts = self.declarations.statements
            proof = texts.with_proof(place.key).rpartition(texts.text(place.key) or "\0")[2]
            if not _ONLY_A_HOLE.fullmatch(proof):
                found.append(place)
            elif is_statement(place, self.declarations):
                holes = [Hole(line=line, goal="") for line in place.holes]
                stored.store_steps(self.cache, place.key, stamps[place.key], holes)
        return found

    def _search(
        self,
        worker: Worker,
        pending: list[Declaration],
        stepped: list[Declaration],
        vocabulary: Vocabulary,
        files: dict[str, str],
    ) -> None:
        stamps = statement_stamps((it.key for it in pending), self.declarations)
        stamps_of_steps = steps_stamps((it.key for it in stepped), self.declarations)

        def keep(result: Result) -> None:
            if result.outcome == "refuted" and not self.run.places[result.key].file:
                result = replace(result, unconfirmed="it is not asked about the statements of a dependency")
            self.results[result.key] = result
            if result.key in stamps:
                stored.store_result(self.cache, stamps[result.key], result, files)

        wanted: dict[str, list[tuple[Declaration, bool]]] = {}
        for place in pending:
            if place.kind in ("theorem", "axiom", "instance"):
                wanted.setdefault(place.module, []).append((place, False))
            else:
                reason = "it is a definition, and states nothing"
                keep(undecided(place.module, place.name, reason, outcome="unsupported"))
        for place in stepped:
            wanted.setdefault(place.module, []).append((place, True))
        self.progress("Reading the statements", 0, 0)
        examiner = Examiner(self.workspace.project.root, self.settings, self.progress, self.process)
        lesson = lesson_for(self.workspace, vocabulary)
        unimportable: dict[str, str] = {}
        with worker_faults(worker):
            for lowering, module in lowerings(worker, self._groups(list(wanted)), lesson, unimportable):
                for place, of_steps in wanted[module]:
                    subject = self._subject(lowering, place)
                    examiner.add(subject.of_steps() if of_steps else subject)
            for module, reason in unimportable.items():
                for place in (place for place, of_steps in wanted[module] if not of_steps):
                    # Another command may have been compiling it just then, so the next run tries again.
                    unread = undecided(module, place.name, reason, outcome="unsupported")
                    keep(replace(unread, cut_short=True))
            saved = time.monotonic()
            for found in examiner.results():
                if isinstance(found, Steps):
                    stored.store_steps(self.cache, found.key, stamps_of_steps[found.key], found.holes)
                else:
                    keep(found)
                if time.monotonic() > saved + _SECONDS_BETWEEN_SAVES:
                    self.cache.save()
                    saved = time.monotonic()

    def _subject(self, lowering: Lowering, place: Declaration) -> Subject:
        sources = self.workspace.sources
        return Subject(
            lowering,
            Target(place.module, place.name),
            place.module,
            self.depths[place.key],
            is_proved=place.status == Status.PROVED,
            is_only_a_check=place.key in self.only_checks,
            source=partial(sources.text, place.module) if place.file else None,
            line=place.line,
            names=lambda: self._definition_names,
        )

    @cached_property
    def _definition_names(self) -> list[str]:
        return [
            it.name.rpartition(".")[2] for it in self.declarations.listed() if it.kind not in STATING_KINDS
        ]

    def _groups(self, modules: list[str]) -> list[list[str]]:
        """The modules of dependencies join the first, which is split if they do not import together."""
        sources = self.workspace.sources
        first, *others = importable_together(sources, [it for it in modules if it in sources.files]) or [[]]
        return [[*first, *(it for it in modules if it not in sources.files)], *others] if modules else []

    def _report(self, asked: list[Declaration]) -> None:
        run = self.run
        for key, result in self.results.items():
            place = run.places[key]
            if place.status == Status.PROVED and result.counterexample:
                run.problems.append(_contradiction(result, place))
        nodes = self.workspace.snapshot.nodes
        node_of = {key: full_id for full_id, node in reversed(nodes.items()) for key in node.declarations}
        found = {it.key: self.results[it.key] for it in asked if it.key in self.results}
        found = reviewed(self.cache, found, self.declarations)
        run.results = [replace(result, node=node_of.get(key, "")) for key, result in found.items()]


def _contradiction(result: Result, place: Declaration) -> Problem:
    if result.meanings:
        message = f"`{place.name}` is proved, yet {result.message}; correct that in {stored.MEANINGS_FILE}"
        return problem("meaning-contradicted", place.file, place.line, message)
    cause = "this is a fault of `obligations`, so please report it"
    if assumed := [it for it in place.axioms if it not in STANDARD_AXIOMS]:
        cause = f"unless an axiom that it rests on is false, such as `{assumed[0]}`, {cause}"
    message = f"`{place.name}`: {result.message}; {cause}"
    return problem("proved-but-refuted", place.file, place.line, message, severity="warning")
