"""Witnesses of statements that are no part of the project: files, texts and drafts. Nothing is stored."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from tracker.commands.witness.confirming import Progress
from tracker.commands.witness.derived import DerivedRun, lesson_for, read_meanings
from tracker.commands.witness.examining import DerivedOptions, Examiner, Steps, Subject
from tracker.errors import InputError
from tracker.files import read_text
from tracker.lean.elaborated.compiling import Source, weak_options
from tracker.lean.elaborated.inspecting import Target
from tracker.lean.elaborated.lowering import Lesson, Lowering, LoweringError, lowerings, worker_faults
from tracker.lean.elaborated.worker import (
    CompileError,
    Import,
    ImportFailed,
    NotInstalled,
    Request,
    Worker,
    WorkerError,
)
from tracker.lean.lake.options import all_options
from tracker.lean.lake.run import Lake, LakeError
from tracker.lean.source.scan.declarations import summary_and_scan
from tracker.model import Declaration, Status
from tracker.problems import problem
from tracker.witness.findings.gathering import gathered
from tracker.witness.results import Depth, Hole, Result, undecided
from tracker.witness.runner.process import WorkerProcess
from tracker.workspace import Workspace

_MODULE = "ObligationsLoose"
_MAX_ERRORS = 3  # of one file


class LooseText(NamedTuple):
    shown_as: str
    text: str


class _Adopt(Request, tag="adopt"):
    source: Source


class _Declared(Struct, rename="camel"):
    name: str
    line: int
    is_statement: bool
    has_hole: bool
    is_proved: bool


class _Adopted(Struct):
    errors: list[CompileError]
    declarations: list[_Declared] = []


def examine_files(
    workspace: Workspace, path: Path, shown_as: Path, settings: DerivedOptions, progress: Progress
) -> DerivedRun:
    """One Lean file, or all that are in a folder. One that cannot be read gives a problem."""
    if not path.exists():
        raise InputError(f"--file {shown_as}: no such file or folder")
    below = (file.relative_to(path) for file in sorted(path.rglob("*.lean")))
    inside = [it for it in below if it.name != "lakefile.lean" and not any(p[0] == "." for p in it.parts)]
    if path.is_dir() and not inside:
        raise InputError(f"--file {shown_as}: this folder has no .lean file")
    texts, unread = [], []
    for file in inside or [Path()]:
        shown = (shown_as / file).as_posix()
        try:
            texts.append(LooseText(shown, read_text(path / file, shown)))
        except InputError as error:
            unread.append(problem("unreadable-input", shown, 1, str(error).removeprefix(f"{shown}: ")))
    with closing(LooseStatements(workspace)) as loose:
        run = loose.examine(texts, settings, progress)
    run.problems += unread
    return run


class LooseStatements:
    """Keeps its processes for later texts with the same imports, so it must not outlive a build."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._worker, self._process = Worker(Lake(workspace.project.lean_root)), WorkerProcess()

    def close(self) -> None:
        self._worker.close()
        self._process.close()

    @cached_property
    def _lesson(self) -> Lesson:
        return _lesson_of(self._workspace, self._process)

    def examine(self, texts: Sequence[LooseText], settings: DerivedOptions, progress: Progress) -> DerivedRun:
        """A text that does not compile gives problems, and the others go on."""
        run = DerivedRun()
        examiner = Examiner(self._workspace.project.root, settings, progress, self._process)
        mentions: dict[str, set[str]] = {}
        headers: dict[LooseText, tuple[str, ...]] = {}
        for text in texts:
            try:
                headers[text] = summary_and_scan(text.text, (), text.shown_as)[0].imports
            except InputError as error:
                run.problems.append(problem("unreadable-input", text.shown_as, 1, str(error)))
        try:
            # In this order each set of imports is loaded once.
            for text in sorted(headers, key=headers.__getitem__):
                self._add(text, Import.of(*headers[text]), examiner, run, mentions)
            with worker_faults(self._worker):
                results = _gathered(examiner, mentions)
        except (LakeError, LoweringError, NotInstalled) as error:
            run.fault = f"witnesses cannot be derived: {error}"
            return run
        order = {text.shown_as: position for position, text in enumerate(texts)}
        run.results = sorted(results, key=lambda it: (order[it.module], run.places[it.key].line))
        return run

    def _add(
        self,
        text: LooseText,
        imports: Import,
        examiner: Examiner,
        run: DerivedRun,
        mentions: dict[str, set[str]],
    ) -> None:
        options = weak_options(all_options(self._workspace.layout.config, _MODULE))
        adoption = _Adopt(Source(text.text, text.shown_as, _MODULE, options))
        lowering = Lowering(self._worker, imports, self._lesson, adoption)
        try:
            adopted = lowering.adopt(_Adopted)
        except NotInstalled:
            raise
        except ImportFailed as failure:
            adopted = _Adopted(failure.errors)
        except WorkerError as error:
            adopted = _Adopted([CompileError(1, f"Lean did not come to an end: {error}")])
        for fault in adopted.errors[:_MAX_ERRORS]:
            message = f"it does not compile, so none of it was examined: {' '.join(fault.text.split())[:400]}"
            run.problems.append(problem("lean-error", text.shown_as, fault.line, message))
        if not (adopted.errors or any(it.is_statement for it in adopted.declarations)):
            run.notices.append(
                f"{text.shown_as} has no theorem; Lean keeps no `example`, so give each a name"
            )
        names = [it.name.rpartition(".")[2] for it in adopted.declarations if not it.is_statement]
        for declared in (it for it in adopted.declarations if it.is_statement):
            place = _place(text.shown_as, declared)
            run.places[place.key] = place
            subject = Subject(
                lowering,
                Target(_MODULE, declared.name),
                text.shown_as,
                Depth.UNTIL_DECIDED if declared.is_proved else Depth.FULL,
                is_proved=declared.is_proved,
                is_loose=True,
                source=lambda: text.text,
                line=declared.line,
                names=names.copy,
            )
            mentions[place.key] = {name for name, _ in examiner.add(subject).definitions}
            if declared.has_hole:
                examiner.add(subject.of_steps())


def examine_compiled(
    workspace: Workspace, worker: Worker, wanted: Mapping[str, Sequence[str]], progress: Progress
) -> list[Result]:
    """By module, declarations that the worker's Lake finds, as in a draft. Raises if Lean cannot be run."""
    unimportable: dict[str, str] = {}
    with closing(WorkerProcess()) as process, worker_faults(worker):
        examiner = Examiner(workspace.project.root, DerivedOptions(confirm=False), progress, process)
        for lowering, module in lowerings(
            worker, [list(wanted)], _lesson_of(workspace, process), unimportable
        ):
            for name in wanted[module]:
                examiner.add(subject := Subject(lowering, Target(module, name), module))
                examiner.add(subject.of_steps())
        results = _gathered(examiner, {})
    return results + [undecided(it, name, why) for it, why in unimportable.items() for name in wanted[it]]


def _lesson_of(workspace: Workspace, process: WorkerProcess) -> Lesson:
    return lesson_for(workspace, read_meanings(workspace, process)[0])


def _gathered(examiner: Examiner, mentions: Mapping[str, set[str]]) -> list[Result]:
    """`mentions` has, by key, the definitions that each statement reaches."""
    results: dict[str, Result] = {}
    holes: dict[str, list[Hole]] = {}
    for found in examiner.results():
        if isinstance(found, Steps):
            holes[found.key] = found.holes
        else:
            results[found.key] = found

    def users_beside(result: Result) -> Callable[[str], Iterable[Result | None]]:
        return lambda definition: [
            other
            for other in results.values()
            if other.module == result.module and definition in mentions.get(other.key, (definition,))
        ]

    return [gathered(result, holes.get(key, ()), users_beside(result)) for key, result in results.items()]


def _place(file: str, declared: _Declared) -> Declaration:
    return Declaration(
        name=declared.name,
        module=file,
        file=file,
        line=declared.line,
        end_line=declared.line,
        kind="theorem",
        status=Status.UNCHECKED if declared.is_proved else Status.OPEN,
        evidence="log",
    )
