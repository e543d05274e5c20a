"""Testing one statement after another, with Lean kept loaded for as long as that is right."""

from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from tracker.commands.build import build_project
from tracker.commands.witness.derived import read_meanings
from tracker.commands.witness.examining import DerivedOptions
from tracker.commands.witness.loose import LooseStatements, LooseText
from tracker.errors import InputError
from tracker.files import digest
from tracker.lean.kernel.update import Progress
from tracker.lean.names import parts
from tracker.lean.source.scan.declarations import summary_and_scan
from tracker.project import Project
from tracker.proving.turns import undisturbed
from tracker.reports.witness import witness_document
from tracker.store.cache import Cache
from tracker.store.file_index import signature
from tracker.store.reads import Reads, recording
from tracker.witness.derived.stored import MEANINGS_FILE, file_digests
from tracker.witness.runner.process import WorkerProcess
from tracker.workspace import Workspace

_SHOWN_AS = "statement.lean"
_OLEAN_FOLDER = ".lake/build/lib/lean"


@dataclass
class _Loaded:
    """The processes, and what they hold as it was when they started."""

    loose: LooseStatements
    project: Project
    imports: tuple[str, ...]
    stamp: str  # of the imports' sources
    reads: Reads  # that the stamp was worked out from; looking at these is several times quicker
    compiled: dict[str, int]  # the signatures of the places where the imports' compiled files may be
    meanings: dict[str, str]  # the digests of their Python files

    def is_for(self, project: Project, imports: tuple[str, ...]) -> bool:
        """But for the imports' sources."""
        return (
            (project, imports) == (self.project, self.imports)
            and all(signature(path) == known for path, known in self.compiled.items())
            and file_digests(project, self.meanings) == self.meanings
        )


class WarmStatements:
    def __init__(self) -> None:
        self._loaded: _Loaded | None = None

    def examine(
        self, project: Project, cache: Cache, text: str, progress: Progress, *, confirm: bool
    ) -> dict[str, Any]:
        imports = summary_and_scan(text, (), _SHOWN_AS)[0].imports
        loaded = self._loaded
        if loaded and loaded.is_for(project, imports) and loaded.reads.are_current(cache):
            return self._examine(loaded, text, progress, confirm=confirm)
        workspace = Workspace(project, cache=cache)
        # Lean loads the imports only with the first text, and another agent's proof must not come between.
        with undisturbed(workspace, workspace.sources.files.keys() & imports, progress):
            loaded = self._load(project, cache, imports, progress)
            return self._examine(loaded, text, progress, confirm=confirm)

    def _examine(self, loaded: _Loaded, text: str, progress: Progress, *, confirm: bool) -> dict[str, Any]:
        try:
            run = loaded.loose.examine(
                [LooseText(_SHOWN_AS, text)], DerivedOptions(confirm=confirm), progress
            )
            if run.fault:
                raise InputError(run.fault)
        except BaseException:
            self.close()
            raise
        return witness_document([], run.problems, run.results, run.notices)

    def close(self) -> None:
        if self._loaded:
            self._loaded.loose.close()
        self._loaded = None

    def _load(self, project: Project, cache: Cache, imports: tuple[str, ...], progress: Progress) -> _Loaded:
        """Builds the project's modules among the imports, lest a statement be tested on old definitions."""
        if unbuilt := _unbuilt(Workspace(project, cache=cache), imports):
            self.close()
            cache.save()
            build_project(project, progress, targets=[f"+{module}" for module in unbuilt])
        with recording(cache) as disk:
            workspace = Workspace(replace(project, disk=disk), cache=cache)
            unbuilt, stamp = _unbuilt(workspace, imports), _stamp(workspace, imports)
        if unbuilt:
            raise InputError(f"`{unbuilt[0]}` is imported, but does not build; `status` has its errors")
        if self._loaded and self._loaded.stamp == stamp and self._loaded.is_for(project, imports):
            self._loaded.reads = disk.reads
            return self._loaded
        self.close()
        workspace = Workspace(project, cache=cache)
        compiled, meanings = _compiled(workspace, imports), _meanings(workspace)
        self._loaded = _Loaded(
            LooseStatements(workspace), project, imports, stamp, disk.reads, compiled, meanings
        )
        return self._loaded


def _unbuilt(workspace: Workspace, imports: tuple[str, ...]) -> list[str]:
    own = (module for module in imports if module in workspace.sources.files)
    return [
        module
        for module in own
        if module not in workspace.kernel.headers
        or not workspace.project.disk.is_file(workspace.layout.olean_place(module))
    ]


def _stamp(workspace: Workspace, imports: tuple[str, ...]) -> str:
    """An edit of a module that is not imported leaves it the same."""
    inputs, files = workspace.inputs, workspace.sources.files
    return digest(
        inputs.environment, *files, *(inputs.stamp(module) for module in imports if module in files)
    )


def _compiled(workspace: Workspace, imports: tuple[str, ...]) -> dict[str, int]:
    """These show a build of a dependency, which no source does."""
    folders = [folder / _OLEAN_FOLDER for folder in workspace.inputs.packages.values()]
    paths = (f"{folder.joinpath(*parts(module))}.olean" for folder in folders for module in imports)
    return {path: signature(path) for path in paths}


def _meanings(workspace: Workspace) -> dict[str, str]:
    """Only running their file shows which others it imports."""
    if not (workspace.project.root / MEANINGS_FILE).is_file():
        return file_digests(workspace.project, ())
    with closing(WorkerProcess()) as process:
        return read_meanings(workspace, process)[1]
