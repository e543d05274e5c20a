"""Declarations with their fingerprints: of the work tree, of a commit, or with one module's text replaced."""

from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tracker.analysis.status.declarations import Declarations
from tracker.analysis.status.module_tables import ModuleTables
from tracker.commands.build import build_project
from tracker.files import digest
from tracker.gate.fingerprints import Fingerprints
from tracker.graphs import reachable
from tracker.lean.elaborated.compiling import compile_as
from tracker.lean.inputs import Inputs
from tracker.lean.kernel.script import ScriptError
from tracker.lean.kernel.store import KernelStore
from tracker.lean.kernel.update import KernelUpdate, Progress
from tracker.lean.lake.log_evidence import LogEvidence
from tracker.lean.lake.run import Lake
from tracker.lean.lake.traces import read_trace
from tracker.lean.lake.vouching import Compiled
from tracker.lean.source.index import SourceIndex
from tracker.lean.source.records import SourceFile
from tracker.lean.source.scan.declarations import summary_and_scan
from tracker.model import Declaration
from tracker.store.cache import Cache
from tracker.workspace import Workspace


class Refused(Exception):
    """The text gives no evidence. The arguments are a reason's code and its messages."""


@dataclass(frozen=True)
class View:
    inputs: Inputs
    kernel: KernelStore
    declarations: Declarations
    fingerprints: Fingerprints

    @classmethod
    def of(cls, workspace: Workspace) -> "View":
        fingerprints = Fingerprints(workspace.inputs, workspace.kernel)
        return cls(workspace.inputs, workspace.kernel, workspace.declarations, fingerprints)

    def find(self, like: Declaration) -> Declaration | None:
        """The same declaration, in the same file or another."""
        if found := self.declarations.verdict(like.key):
            return found
        namesakes = [it for it in self.declarations.find_verdicts(like.name) if it.file]
        return namesakes[0] if len(namesakes) == 1 else None

    def imports_digest(self, module: str) -> str:
        sources = self.inputs.sources
        below = sorted(sources.closure(module) - {module})
        return digest(*(part for it in below for part in (it, sources.text(it))))


def imports_of(workspace: Workspace, module: str, text: str) -> list[str]:
    """The project's modules that a text for that module imports, directly or not."""
    direct = summary_and_scan(text, (), module)[0].imports
    return reachable((it for it in direct if it in workspace.sources.files), workspace.inputs.imports)


def built(workspace: Workspace, modules: list[str], progress: Progress) -> Workspace:
    """The same project after building those of the modules that need it."""
    headers, place = workspace.kernel.headers, workspace.layout.olean_place
    lacking = [
        it
        for it in modules
        if not (it in headers and place(it).is_file() and read_trace(place(it)).digest == headers[it].trace)
    ]
    if not lacking:
        return workspace
    workspace.cache.save()
    build_project(
        workspace.project, progress, targets=[f"+{it}" for it in workspace.inputs.outermost(lacking)]
    )
    return Workspace(workspace.project, cache=workspace.cache)


def with_text(
    workspace: Workspace, lake: Lake, module: str, text: str, progress: Progress, seconds: float | None = None
) -> View:
    """Compiles, replays and reads the text as that module, apart from the project. Needs built imports."""
    below = imports_of(workspace, module, text)
    if module in below:
        raise Refused("does-not-compile", f"it imports `{module}`, which it is to replace")
    if unbuilt := [it for it in below if it not in workspace.kernel.headers]:
        raise Refused("does-not-compile", f"it imports `{unbuilt[0]}`, which does not build")
    layout, files, root = workspace.layout, workspace.sources.files, workspace.project.root
    content = text.encode()
    own = SourceFile(module, files[module].file, content, digest(content))
    with closing(Cache(workspace.cache.directory)) as cache, TemporaryDirectory() as folder:  # never saved
        progress("Compiling", 0, 0)
        fresh, errors = compile_as(lake, layout.config, module, text, Path(folder).resolve(), seconds)
        if fresh is None:
            raise Refused("does-not-compile", *errors)
        layout = replace(layout, files=[*(files[it] for it in below), own])
        inputs = Inputs(workspace.project, layout, SourceIndex(layout.files, cache), cache)
        inputs.environment = (
            workspace.inputs.environment
        )  # that of the whole project, which the facts are under
        store = KernelStore(inputs, cache)
        update = KernelUpdate(inputs, store, cache, lake, progress)
        update.forget({module})
        compiled = {it: Compiled(layout.olean_place(it), root / files[it].file) for it in below}
        try:
            update.dependencies.locate(below)
            update.dependencies.locate_imports(inputs.foreign_imports(module))
            update.recheck({module: fresh})
            update.read(compiled | {module: fresh}, set(), {})
        except ScriptError as error:
            raise Refused("unchecked", f"the compiled file cannot be read: {error}") from None
        if faults := [it.message for it in update.problems if it.severity != "info"]:
            raise Refused("unchecked", *faults)
    tables = ModuleTables(inputs, store, LogEvidence())
    return View(inputs, store, Declarations(tables), Fingerprints(inputs, store))
