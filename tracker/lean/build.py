"""`obligations build`: run Lake, find out what is current, read it, and keep what no edit has overtaken."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tracker.errors import InputError
from tracker.graphs import dependents, reachable
from tracker.lean.inputs import Inputs
from tracker.lean.kernel.script import ScriptError
from tracker.lean.kernel.store import KernelStore
from tracker.lean.kernel.update import KernelUpdate, Progress
from tracker.lean.lake import log_evidence
from tracker.lean.lake.layout import MANIFEST
from tracker.lean.lake.log import BuildLog
from tracker.lean.lake.run import Lake, LakeError
from tracker.lean.lake.traces import olean_of, trace_digest
from tracker.model import Problem
from tracker.store.cache import Cache

_MAX_CONFIRMATIONS = 40
# Any Mathlib build has this; a cache fetched for some modules only need not have `Mathlib.olean`.
_MATHLIB_PROBES = ("lib/lean/Mathlib/Init.olean", "lib/Mathlib/Init.olean", "lib/Mathlib/Logic/Basic.olean")

Signatures = dict[str, tuple[int, ...]]


@dataclass(frozen=True)
class Request:
    targets: list[str]  # Lake's; none means the default ones
    modules: set[str]  # to build as well
    names: set[str]  # to find in dependencies
    recheck: bool


@dataclass(frozen=True)
class Evidence:
    """As it stands when the build has ended."""

    inputs: Inputs
    kernel: KernelStore
    log: log_evidence.LogEvidence
    lake_failed: bool


def prepare(inputs: Inputs, *, build_dependencies: bool) -> tuple[Lake, bool]:
    """Checks that a build can start. Also says whether Lake has just fetched or written inputs."""
    layout, folder = inputs.layout, inputs.project.lean_root
    if not layout.lakefile:
        raise InputError(
            f"{folder}: no lakefile to build with; run `lake init` there,"
            " or set `lean_root` in obligations/config.toml"
        )
    lake = Lake(folder)
    if not build_dependencies:
        _require_built_mathlib(inputs)
    packages = inputs.packages
    if MANIFEST in layout.settings and all(map(Path.is_dir, packages.values())):
        return lake, False
    with suppress(LakeError):  # the build will say it again
        _ = lake.environment
    return lake, True


def _require_built_mathlib(inputs: Inputs) -> None:
    folder = inputs.packages.get("mathlib")
    if folder is None and "mathlib" in inputs.layout.requires:
        folder = inputs.project.lean_root / ".lake/packages/mathlib"
    if folder and not any((folder / ".lake/build" / probe).is_file() for probe in _MATHLIB_PROBES):
        raise InputError(
            f"{inputs.layout.lakefile}: Mathlib is required but not built; run `lake exe cache get` first,"
            " or pass --build-deps to compile it, which takes hours"
        )


def build(
    lake: Lake,
    inputs: Inputs,
    reread: Callable[[], Inputs],
    cache: Cache,
    request: Request,
    progress: Progress,
) -> Evidence:
    """Leaves all that it learns in the cache, failures included."""
    before = _signatures(inputs)
    store = KernelStore(inputs, cache)
    update = KernelUpdate(inputs, store, cache, lake, progress)
    _ = store.headers, inputs.whole_stamp  # taken now: what changes from here on is an edit during the build

    progress("Building", 0, 0)
    wanted = (request.targets or inputs.layout.default_targets) + _module_targets(request.modules, inputs)
    log = lake.build(list(dict.fromkeys(wanted)), lambda log: progress(f"Building {log.job}", *log.jobs))
    _refuse_unknown_target(log, request)
    evidence = log_evidence.from_log(log, inputs)
    failed = {module for module, some in evidence.messages.items() if any(it.error for it in some)}
    failed = (failed | set(log.failed_targets)) & inputs.sources.files.keys() if log.failed else set()

    oleans = {module: olean for module in inputs.sources.files if (olean := olean_of(inputs.layout, module))}
    intact = store.intact()
    recompiled = {
        module
        for module, header in store.headers.items()
        if module not in intact or (module in oleans and header.trace != trace_digest(oleans[module]))
    }
    update.forget(failed | recompiled)
    oleans = _confirmed(lake, inputs, oleans, failed, store)
    try:
        if request.recheck:
            update.recheck(oleans)
        update.read(oleans, request.names)
    except (ScriptError, LakeError) as error:
        message = f"cannot read the compiled environment, so there is only source and log evidence: {error}"
        update.problems.append(Problem("kernel-unreadable", "warning", inputs.layout.lakefile, 1, message))
    evidence.outcome.problems += update.problems
    evidence.outcome.complete = not (evidence.outcome.problems or request.targets)

    if edited := _edited(inputs, reread(), before):
        update.forget(edited)
        update.forget_dependencies()
        message = "edited during the build, so it is not confirmed; run `obligations build` again"
        file = inputs.sources.files[min(edited)].file if len(edited) < len(oleans) else inputs.layout.lakefile
        evidence = log_evidence.LogEvidence()
        evidence.outcome.problems.append(Problem("edited-during-build", "warning", file, 1, message))
    log_evidence.save(evidence, set(store.headers), inputs, cache)
    cache.save(required=True)
    return Evidence(inputs, store, evidence, log.failed)


def _module_targets(modules: set[str], inputs: Inputs) -> list[str]:
    implied = {name for module in modules for name in inputs.imports(module)}
    return [f"+{module}" for module in sorted(modules - implied)]


def _refuse_unknown_target(log: BuildLog, request: Request) -> None:
    for failure in log.failures if request.targets and not log.job else ():
        if failure.startswith(("unknown", "invalid", "ill-formed")):
            raise InputError(f"lake: {failure}; name a library, an executable or a module of this project")


def _confirmed(
    lake: Lake, inputs: Inputs, oleans: dict[str, Path], failed: set[str], store: KernelStore
) -> dict[str, Path]:
    """The compiled files that are current. One on disk may be stale, and a log's silence proves nothing."""
    modules = inputs.sources.files.keys()
    current = oleans.keys() & store.headers.keys()
    doubtful = modules - current - dependents(failed | (modules - oleans.keys()), modules, inputs.imports)
    groups = [doubtful]
    for _ in range(_MAX_CONFIRMATIONS):
        groups = [group - current for group in groups if group - current]
        if not groups:
            break
        group = groups.pop()
        log = lake.build(_module_targets(group, inputs) or [f"+{min(group)}"], lambda _: None, "--no-build")
        stale = dependents(modules & log.failed_targets, modules, inputs.imports)
        if not log.failed:
            current |= oleans.keys() & reachable(group, inputs.imports)
        elif stale & group:
            groups.append(group - stale)
        elif len(group) > 1:  # Lake named none of them
            ordered = [module for module in inputs.sources.order if module in group]
            groups += [set(ordered[len(group) // 2 :]), set(ordered[: len(group) // 2])]
    return {module: olean for module, olean in oleans.items() if module in current}


def _signatures(inputs: Inputs) -> Signatures:
    """Times of last change, which show an edit even if it is undone before the build ends."""
    project = inputs.project
    paths = [
        *(project.root / source.file for source in inputs.layout.files),
        *(project.lean_root / name for name in inputs.layout.settings),
        *map(Path, inputs.foreign_files),
    ]
    signatures: Signatures = {}
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            signatures[str(path)] = status.st_mtime_ns, status.st_ctime_ns, status.st_ino
    return signatures


def _edited(before: Inputs, after: Inputs, signatures: Signatures) -> set[str]:
    touched = {path for path, _ in signatures.items() ^ _signatures(before).items()}
    modules = {str(before.project.root / source.file): source.module for source in before.layout.files}
    if touched - modules.keys() or before.environment != after.environment:
        return set(before.sources.files)
    digests = {source.module: source.digest for source in after.layout.files}
    rewritten = {
        source.module for source in before.layout.files if digests.get(source.module) != source.digest
    }
    return rewritten | {modules[path] for path in touched}
