"""Compiling, replaying and reading another text for a module, in a folder outside the work tree."""

import shutil
from collections.abc import Collection, Iterable, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tracker.files import digest, write_text
from tracker.graphs import reachable
from tracker.lean.builds.vouching import Compiled
from tracker.lean.elaborated.compiling import compile_as
from tracker.lean.elaborated.worker import CompileError, Worker
from tracker.lean.inputs import Inputs
from tracker.lean.kernel.records import Constant
from tracker.lean.kernel.replay import processes
from tracker.lean.kernel.script import ScriptError
from tracker.lean.kernel.store import KernelStore
from tracker.lean.kernel.update import KernelUpdate, Progress
from tracker.lean.lake.layout import Layout
from tracker.lean.lake.run import Lake
from tracker.lean.lake.traces import OLEAN_PARTS
from tracker.lean.source.index import SourceIndex
from tracker.lean.source.records import SourceFile
from tracker.lean.source.scan.declarations import summary_and_scan
from tracker.proving.records import Refused
from tracker.proving.views import View
from tracker.store.cache import Cache
from tracker.workspace import Workspace

# What importing a module reads: `.olean` and `.ir`, each with the parts that newer versions add.
_IMPORTED_PARTS = (*OLEAN_PARTS, ".ir", ".ir.sig")


@dataclass(frozen=True)
class Draft:
    """A declaration that has an error is open in the view, since Lean puts a hole in the error's place."""

    view: View
    errors: dict[str, list[CompileError]]  # by module
    lake: Lake  # whose tools find the draft's compiled files, for as long as its `Drafts` are open


def imports_of(workspace: Workspace, module: str, text: str) -> list[str]:
    """The project's modules that a text for that module imports, directly or not."""
    direct = summary_and_scan(text, (), module)[0].imports
    return reachable((name for name in direct if name in workspace.sources.files), workspace.inputs.imports)


class Drafts(ExitStack):
    """Compiles drafts, and keeps their compiled files until it is closed."""

    def __init__(self, lake: Lake, progress: Progress) -> None:
        super().__init__()
        self._lake = lake
        self._progress = progress

    def compile(
        self,
        workspace: Workspace,
        texts: Mapping[str, str],
        importers: Collection[str] = (),
        *,
        seconds: float | None = None,
        stand_ins: Mapping[str, Constant] = {},
    ) -> Draft:
        """Those modules with those texts, and the importers over them. Their own imports must be built."""
        built = workspace.kernel.headers
        below = [name for module, text in texts.items() for name in _built_imports(workspace, module, text)]
        files = {
            name: workspace.sources.files[name]
            for name in reachable([*below, *importers], workspace.inputs.imports)
        }
        for module, text in texts.items():
            content = text.encode()
            files[module] = SourceFile(module, workspace.sources.files[module].file, content, digest(content))
        layout = replace(workspace.layout, files=list(files.values()))
        folder = Path(self.enter_context(TemporaryDirectory())).resolve()
        lake = self._lake.searching_first(folder)
        # This cache is never saved, so nothing that is learnt of the draft passes for evidence later.
        with closing(Cache(workspace.cache.directory)) as cache:
            inputs = Inputs(workspace.project, layout, SourceIndex(layout.files, cache), cache)
            inputs.environment = (
                workspace.inputs.environment
            )  # the stored facts of its imports are under this
            stale = {*texts, *importers, *(files.keys() - built.keys())}
            _link_compiled(layout, folder, stale)
            fresh, errors = _compile(inputs, lake, stale, folder, self._progress, seconds)
            kept = {
                name: Compiled(layout.olean_place(name), workspace.project.root / files[name].file)
                for name in files.keys() - stale
            }
            store = KernelStore(inputs, cache)
            update = KernelUpdate(inputs, store, cache, lake, self._progress)
            update.stand_ins = stand_ins
            update.forget(stale)
            _read(inputs, update, kept, fresh)
        return Draft(View.by_lean_alone(inputs, store), errors, lake)

    def untouched(self, workspace: Workspace, module: str, importers: Collection[str] = ()) -> Draft:
        """Today's modules. Those with an error have no compiled file, so they become a draft too."""
        # The facts are loaded here and now, since another run's build may replace them in the cache.
        if all(map(workspace.kernel.facts, (module, *importers))):
            return Draft(View.by_lean_alone(workspace.inputs, workspace.kernel), {}, self._lake)
        return self.compile(workspace, {module: workspace.sources.text(module)}, importers)


def _built_imports(workspace: Workspace, module: str, text: str) -> list[str]:
    below = imports_of(workspace, module, text)
    if module in below:
        raise Refused("does-not-compile", f"it imports `{module}`, which it is to replace")
    if unbuilt := [name for name in below if name not in workspace.kernel.headers]:
        raise Refused("does-not-compile", f"it imports `{unbuilt[0]}`, which does not build")
    return below


def _link_compiled(layout: Layout, folder: Path, left_out: Iterable[str]) -> None:
    """Lean looks for all modules of a library in one folder, so the built ones must be beside the drafts."""
    drafted = {
        layout.olean_place(module).with_suffix(part) for module in left_out for part in _IMPORTED_PARTS
    }
    for file in layout.olean_folder.rglob("*"):
        if file.name.endswith(_IMPORTED_PARTS) and file not in drafted:
            link = folder / file.relative_to(layout.olean_folder)
            link.parent.mkdir(parents=True, exist_ok=True)
            try:
                link.symlink_to(file)
            except OSError:  # Windows lets few users make links
                shutil.copyfile(file, link)


def _compile(
    inputs: Inputs, lake: Lake, modules: set[str], folder: Path, progress: Progress, seconds: float | None
) -> tuple[dict[str, Compiled], dict[str, list[CompileError]]]:
    """Side by side, each after its imports. One whose import has no compiled file is left out."""
    layout, sources = inputs.layout, inputs.sources
    fresh: dict[str, Compiled] = {}
    errors: dict[str, list[CompileError]] = {}
    waiting = [module for module in sources.order if module in modules]
    running: dict[Future[list[CompileError]], tuple[str, Compiled]] = {}

    # The workers are closed here too, so that Ctrl-C does not wait for Lean.
    with ThreadPoolExecutor(processes()) as pool, ExitStack() as workers:
        while True:
            for module in [it for it in waiting if modules.intersection(inputs.imports(it)) <= fresh.keys()]:
                waiting.remove(module)
                olean = folder / layout.olean_place(module).relative_to(layout.olean_folder)
                text, file = sources.text(module), inputs.project.root / sources.files[module].file
                write_text(source := olean.with_suffix(".lean"), text)
                worker = workers.enter_context(closing(Worker(lake)))
                future = pool.submit(compile_as, worker, layout.config, module, file, text, olean, seconds)
                running[future] = module, Compiled(olean, source, by_lake=False)
            if not running:
                return fresh, errors
            progress("Compiling", len(errors), len(modules))
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                module, compiled = running.pop(future)
                errors[module] = future.result()
                if compiled.olean.is_file():
                    fresh[module] = compiled


def _read(
    inputs: Inputs, update: KernelUpdate, kept: dict[str, Compiled], fresh: dict[str, Compiled]
) -> None:
    try:
        update.dependencies.locate(kept)
        update.dependencies.locate_imports(
            name for module in fresh for name in inputs.foreign_imports(module)
        )
        update.read(kept | fresh, set(), {})
    except ScriptError as error:
        raise Refused("unchecked", f"the compiled file cannot be read: {error}") from None
    if faults := [problem.message for problem in update.problems if problem.severity != "info"]:
        raise Refused("unchecked", *faults)
