"""`obligations build`: run Lake, ask it what is current, read that, and keep what no edit has overtaken."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from tracker.errors import InputError
from tracker.graphs import dependents
from tracker.lean.builds import edits, log_evidence
from tracker.lean.builds.vouching import Compiled, current_among
from tracker.lean.builds.watching import Includers, find_watched
from tracker.lean.elaborated.describing import described
from tracker.lean.inputs import Inputs
from tracker.lean.kernel.script import ScriptError
from tracker.lean.kernel.store import KernelStore
from tracker.lean.kernel.update import KernelUpdate, Progress
from tracker.lean.lake import toolchain
from tracker.lean.lake.layout import TOOLCHAIN
from tracker.lean.lake.log import BuildLog
from tracker.lean.lake.run import Lake, LakeError
from tracker.lean.lake.traces import discard_compiled, read_trace
from tracker.model import Problem
from tracker.problems import problem
from tracker.store.cache import Cache
from tracker.toml_input import suggestion

_UNKNOWN_TARGET = ("unknown", "invalid", "ill-formed", "package '")
_TARGET_REMEDY = "; name a library, an executable or a module of this project"


@dataclass(frozen=True)
class BuildRequest:
    targets: list[str]  # Lake's; none means the default ones
    modules: set[str]  # to build as well
    names: set[str]  # to find in dependencies
    recheck: bool  # also replay the modules that have passed before


@dataclass(frozen=True)
class Evidence:
    """As it stands when the build has ended."""

    inputs: Inputs
    kernel: KernelStore
    log: log_evidence.LogEvidence
    lake_failed: bool
    remarks: list[Problem]  # on this run, and not kept


class Build:
    def __init__(
        self, lake: Lake, inputs: Inputs, cache: Cache, request: BuildRequest, progress: Progress
    ) -> None:
        self._lake = lake
        self._inputs = inputs
        self._modules = inputs.sources.files.keys()
        self._cache = cache
        self._request = request
        self._progress = progress
        self._notes: list[Problem] = []  # problems that leave the evidence whole
        self._remarks: list[Problem] = []
        with suppress(LakeError):  # the build will say it again
            find_watched(lake, inputs, cache)
            self._notes += self._wrong_toolchain()
        self._store = KernelStore(inputs, cache)
        self._update = KernelUpdate(inputs, self._store, cache, lake, progress)
        self._includers = Includers(inputs, cache)

    def run(self, reread: Callable[[], Inputs]) -> Evidence:
        """Leaves all that it learns in the cache, failures included."""
        inputs, store, update = self._inputs, self._store, self._update
        before = edits.signatures(inputs)
        _ = store.headers, inputs.whole_stamp  # taken now: what changes from here on is an edit
        log = self._run_lake()
        evidence = log_evidence.from_log(log, inputs)
        failed = {module for module, some in evidence.messages.items() if any(it.error for it in some)}
        problems = evidence.outcome.problems
        try:
            self._read((failed | set(log.failed_targets)) & self._modules if log.failed else set())
        except (ScriptError, LakeError) as error:
            version = f" on Lean {self._lake.version}" if isinstance(error, ScriptError) else ""
            message = (
                f"cannot read the compiled environment{version}, so there is only source and log evidence:"
                f" {error}"
            )
            problems.append(problem("kernel-unreadable", inputs.layout.lakefile, 1, message))
        problems += update.problems
        if not log.failed and (reason := self._why_no_evidence(problems)):
            message = f"the build gave kernel evidence for no module: {reason}"
            problems.append(problem("no-evidence", inputs.layout.lakefile, 1, message))
        incomplete = ("build-failed", "kernel-unreadable", "unverified-module", "no-evidence")
        evidence.outcome.complete = not (
            self._request.targets or any(it.code in incomplete for it in problems)
        )
        if edited := edits.edited_modules(inputs, reread(), before):
            evidence = self._withdraw(edited)
        evidence.outcome.problems += self._notes
        log_evidence.save(evidence, set(store.headers), inputs, self._cache)
        self._cache.save(required=True)
        return Evidence(inputs, store, evidence, log.failed, self._remarks)

    def _wrong_toolchain(self) -> list[Problem]:
        layout = self._inputs.layout
        message = toolchain.mismatch(layout.toolchain, self._lake.version) if layout.toolchain else ""
        file = self._inputs.project.relative(layout.lean_root / TOOLCHAIN)
        return [problem("toolchain-mismatch", file, 1, message)] if message else []

    def _run_lake(self) -> BuildLog:
        inputs, request = self._inputs, self._request
        self._progress("Building", 0, 0)
        self._includers.discard_outdated()
        for olean in map(inputs.layout.olean_place, self._modules - self._store.headers.keys()):
            if not olean.with_suffix(".trace").exists():  # Lake would judge it by its age alone
                discard_compiled(olean)
        wanted = request.targets or inputs.layout.default_targets
        wanted = list(dict.fromkeys([*wanted, *(f"+{it}" for it in inputs.outermost(request.modules))]))
        log = self._lake.build(wanted, lambda log: self._progress(f"Building {log.job}", *log.jobs))
        self._refuse_unknown_target(log)
        return log

    def _refuse_unknown_target(self, log: BuildLog) -> None:
        for failure in log.failures if self._request.targets and not log.job else ():
            if failure.startswith(_UNKNOWN_TARGET):
                raise InputError(f"lake: {failure}{_TARGET_REMEDY}")
        # Lake takes any name below a library's root for a module, and fails only when it wants the file.
        sourceless = {it.partition(":")[0] for it in log.failures if "no such file" in it.lower()}
        for target in self._request.targets:
            if (name := _module_named(target)) in sourceless and name not in self._modules:
                hint = suggestion(name, self._modules) or _TARGET_REMEDY
                raise InputError(f"`{target}` is no target: no file holds a module of that name{hint}")

    def _read(self, failed: set[str]) -> None:
        update = self._update
        kept, fresh = self._compiled(failed)
        if not (kept or fresh):
            return
        compiled = kept | fresh
        update.dependencies.locate(fresh, kept)
        if self._request.recheck:
            update.forget_replays(set(compiled))
        unread = compiled.keys() - self._store.headers.keys()
        with described(self._lake, self._cache, self._inputs.sources, unread, self._on_lacking_signatures):
            update.read(compiled, self._request.names, self._with_stale_includes(compiled))

    def _on_lacking_signatures(self, modules: list[str], fault: str) -> None:
        if lacking := [it for it in modules if it in self._store.headers]:
            others = f" and {len(lacking) - 1:,} more" if len(lacking) > 1 else ""
            message = (
                f"Lean {self._lake.version} gave no signatures or goals for `{lacking[0]}`{others}: {fault}"
            )
            self._remarks.append(
                problem("no-signatures", self._inputs.sources.files[lacking[0]].file, 1, message)
            )

    def _compiled(self, failed: set[str]) -> tuple[dict[str, Compiled], dict[str, Compiled]]:
        """The modules whose facts still hold, and the others that Lake vouches for."""
        inputs, store = self._inputs, self._store
        oleans = {module: inputs.layout.olean_place(module) for module in self._modules}
        traces = {module: read_trace(olean) for module, olean in oleans.items()}
        intact = store.intact()
        recompiled = {
            module
            for module, header in store.headers.items()
            if module not in intact
            or header.withheld
            or (traces[module].dep_hash and header.trace != traces[module].digest)
        }
        self._update.forget(failed | recompiled)
        kept = {
            module: Compiled(oleans[module], inputs.project.root / inputs.sources.files[module].file)
            for module in store.headers
            if traces[module].dep_hash and oleans[module].is_file()
        }
        absent = {module for module, trace in traces.items() if not trace.dep_hash}
        hopeless = dependents(failed | absent, self._modules, inputs.imports)
        return kept, current_among(self._lake, inputs, self._modules - kept.keys() - hopeless)

    def _with_stale_includes(self, compiled: dict[str, Compiled]) -> dict[str, str]:
        """By module, why it is no evidence."""
        dependencies = self._update.dependencies
        modules = {it.source: module for module, it in dependencies.places.items()}
        oleans = {it.source: dependencies.path(it.olean) for it in dependencies.places.values()}
        stale = self._includers.record(oleans | {module: it.olean for module, it in compiled.items()})
        return {
            modules.get(key, key): (
                f"`{modules.get(key, key)}` came from Lake's artifact cache, which does not notice a change"
                " to a file that `include_str` reads; run `lake cache clean`, or switch that cache off"
            )
            for key in stale
        }

    def _why_no_evidence(self, problems: list[Problem]) -> str:
        """Empty unless modules were asked for and none of them has any."""
        layout, targets, known = self._inputs.layout, self._request.targets, self._store.headers.keys()
        named = {_module_named(target) for target in targets}
        libraries = {it.name for it in (*layout.config.libraries, *layout.config.executables)}
        if targets and named <= self._modules:
            lacking = named.isdisjoint(known)
        elif targets and not named & {"", layout.name, *libraries, *self._modules}:
            lacking = False  # a dependency, or a target that compiles no Lean
        else:
            lacking = not known and bool(self._modules or layout.outside)
        if not lacking:
            return ""
        if problems:
            return f"see `{problems[0].code}`"
        if not self._modules:
            return (
                f"{layout.outside[0]} is excluded or in no library of the lakefile, and so is every Lean file"
            )
        return "Lake built none of the project's; give the lakefile a default target, or pass --all"

    def _withdraw(self, edited: set[str]) -> log_evidence.LogEvidence:
        self._update.forget(edited)
        self._update.forget_dependencies()
        self._includers.forget()
        files = self._inputs.sources.files
        file = files[min(edited)].file if len(edited) < len(files) else self._inputs.layout.lakefile
        message = "edited during the build, so it is not confirmed; run `obligations build` again"
        return log_evidence.LogEvidence(
            outcome=log_evidence.Outcome([problem("edited-during-build", file, 1, message)])
        )


def _module_named(target: str) -> str:
    """`[@PACKAGE/][+]NAME[:FACET]` without all but the name."""
    return target.partition(":")[0].rpartition("/")[2].lstrip("@+")
