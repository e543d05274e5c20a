"""Bringing the kernel facts up to date with the modules that Lake has confirmed."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from tracker.cache import Cache
from tracker.files import digest, read_bytes
from tracker.graphs import dependents
from tracker.lean.inputs import Inputs, modules_among
from tracker.lean.kernel.facts import FactBuilder
from tracker.lean.kernel.reach import propagate
from tracker.lean.kernel.records import REJECTED, Constant, DependencyLine, Foreign, NamedLine, Reach
from tracker.lean.kernel.replay import KERNEL_OFF, PASSED, UNAVAILABLE, replay
from tracker.lean.kernel.script import Reading, read_compiled
from tracker.lean.kernel.store import KernelStore
from tracker.lean.kernel.traces import contradicts_trace, trace_digest
from tracker.lean.lake import Lake
from tracker.model import Problem

Progress = Callable[[str, int, int], None]

_VERDICTS, _DEPENDENCIES = "kernel-replay", "kernel-dependencies"
_MODULES_PER_RUN = 2000  # each maps up to three files, and systems limit that


class KernelUpdate:
    def __init__(
        self, inputs: Inputs, store: KernelStore, cache: Cache, lake: Lake, progress: Progress
    ) -> None:
        self._inputs = inputs
        self._sources = inputs.sources
        self._store = store
        self._cache = cache
        self._lake = lake
        self._progress = progress
        self._raw_names: dict[str, dict[str, Constant]] = {}
        self.problems: list[Problem] = []

    def recheck(self, oleans: dict[str, Path]) -> None:
        """Replays the modules not replayed yet, and forgets what was read on trust from those that fail."""
        verdicts = self._verdicts(oleans)
        headers = self._store.headers
        self.forget(
            {it for it, verdict in verdicts.items() if it in headers and verdict and not headers[it].doubt}
        )

    def forget(self, modules: set[str]) -> None:
        for module in (
            dependents(modules, self._store.headers, self._inputs.imports) & self._store.headers.keys()
        ):
            self._store.forget(module)

    def forget_dependencies(self) -> None:
        self._cache.forget(_DEPENDENCIES, "")
        self._store.put_lookups({})

    def read(self, oleans: dict[str, Path], wanted: set[str]) -> None:
        """Reads those of the modules that lack facts, and finds the `wanted` names in dependencies."""
        unread = [it for it in self._sources.order if it in oleans and it not in self._store.headers]
        lookup = sorted(wanted) if unread or (oleans and wanted - self._store.lookups.keys()) else []
        if not (unread or lookup):
            return
        for start in range(0, max(1, len(unread)), _MODULES_PER_RUN):
            self._progress("Reading the compiled environment", start, len(unread))
            last = start + _MODULES_PER_RUN >= len(unread)
            self._read_some(unread[start : start + _MODULES_PER_RUN], oleans, lookup if last else [])
        self._cache.put(_DEPENDENCIES, "", self._dependency_stamp, _grouped(self._dependencies))

    @cached_property
    def _dependency_stamp(self) -> str:
        return digest(self._inputs.environment, self._lake.environment.get("LEAN_GITHASH", ""))

    @cached_property
    def _dependencies(self) -> dict[str, Reach]:
        groups = self._cache.get(_DEPENDENCIES, "", self._dependency_stamp, list[tuple[Reach, list[str]]])
        return {key: reach for reach, keys in groups or () for key in keys}

    @cached_property
    def _foreign_sources(self) -> dict[str, list[str]]:
        return modules_among(self._inputs.foreign_files)

    def _read_some(self, modules: list[str], oleans: dict[str, Path], lookup: list[str]) -> None:
        files = self._sources.files
        imported = {name for module in oleans for name in self._sources.summary(module).imports}
        reading = read_compiled(
            self._lake,
            read={module: self._inputs.project.root / files[module].file for module in modules},
            load=sorted({"Init", *imported - files.keys()}) if lookup else [],
            project=list(files),
            known=[key for key in self._dependencies if not lookup or key.partition(":")[2] not in lookup],
            lookup=lookup,
        )
        refused = self._refused(reading)
        doubts = self._doubts(reading, [module for module in modules if module not in refused])
        reaches = propagate(reading, lambda line: self._earlier_reach(reading, line), doubts)
        texts = {module: self._sources.text(module) for module in modules}
        builder = FactBuilder(reading, reaches, texts, lambda line: self._earlier(reading, line))
        for module in modules:
            if module not in refused and all(
                it in self._store.headers for it in self._inputs.imports(module)
            ):
                self._store.put(
                    module, builder.facts(module), trace_digest(oleans[module]), doubts.get(module, "")
                )
        foreign = {
            number: line
            for number, line in reading.constants.items()
            if isinstance(line, DependencyLine) and reading.module_of(line) not in refused
        }
        self._dependencies.update((reading.key(line), reaches[number]) for number, line in foreign.items())
        if lookup:
            self._store.put_lookups(
                {
                    name: [
                        Foreign(reading.module_of(foreign[number]), foreign[number].kind, reaches[number])
                        for number in numbers
                        if number in foreign
                    ]
                    for name, numbers in reading.found.items()
                }
            )

    def _earlier(self, reading: Reading, line: NamedLine) -> Constant | None:
        module = reading.module_of(line)
        if module not in self._store.headers:
            return None
        if module not in self._raw_names:
            facts = self._store.facts(module)
            self._raw_names[module] = {it.raw_name or it.name: it for it in facts.constants} if facts else {}
        return self._raw_names[module].get(line.name)

    def _earlier_reach(self, reading: Reading, line: NamedLine) -> Reach | None:
        constant = self._earlier(reading, line)
        return constant.reach if constant else self._dependencies.get(reading.key(line))

    def _refused(self, reading: Reading) -> set[str]:
        """Modules whose freshness cannot be vouched for, and all that import them."""
        files, sysroot = self._sources.files, self._lake.sysroot
        reasons = {}
        for module in reading.modules:
            name, olean = module.name, Path(module.olean)
            if name in reading.hashes:
                imports = {reading.modules[number].name for number in module.imports} & files.keys()
                if contradicts_trace(olean, reading.hashes[name]) or imports - set(
                    self._inputs.imports(name)
                ):
                    reasons[name] = f"{olean} was not compiled from this source; delete it and build again"
            elif not (name in files or olean.is_relative_to(sysroot) or name in self._foreign_sources):
                reasons[name] = (
                    f"the source of `{name}` is outside the project and its manifest, so edits go unseen"
                )
        for name, reason in reasons.items():
            file = files[name].file if name in files else self._inputs.layout.lakefile
            self.problems.append(Problem("unverified-module", "error", file, 1, reason))
        return _importers(reading, set(reasons))

    def _doubts(self, reading: Reading, modules: list[str]) -> dict[str, str]:
        """By module, why it is unchecked: it may have switched the kernel off, and no replay clears it."""
        files = self._sources.files
        switches = {
            it.name
            for it in reading.modules
            if it.name in files and KERNEL_OFF.search(files[it.name].content)
        }
        for module in reading.modules:
            for file in () if module.name in files else self._foreign_sources.get(module.name, ()):
                if b"skipKernelTC" in read_bytes(file, file) + self._lakefile_above(file):
                    switches.add(module.name)
        if any(map(KERNEL_OFF.search, self._inputs.layout.settings.values())):
            switches.update(modules)
        followed = {
            reading.module_of(it) for it in reading.constants.values() if isinstance(it, DependencyLine)
        }
        oleans = {it.name: Path(it.olean) for it in reading.modules}
        suspects = _importers(reading, switches) & {*modules, *followed}
        verdicts = self._stored_verdicts({module: oleans[module] for module in modules})
        verdicts |= self._verdicts({module: oleans[module] for module in sorted(suspects)})
        return {module: _doubt(module, verdict) for module, verdict in verdicts.items() if verdict != PASSED}

    def _lakefile_above(self, file: str) -> bytes:
        lakefiles = (it for it in self._foreign_lakefiles if file.startswith(it.rpartition("/")[0] + "/"))
        return b"".join(self._foreign_lakefiles[it] for it in lakefiles)

    @cached_property
    def _foreign_lakefiles(self) -> dict[str, bytes]:
        return {it: read_bytes(it, it) for it in self._inputs.foreign_files if "/lakefile." in it}

    def _verdict_stamps(self, oleans: dict[str, Path]) -> dict[str, str]:
        inputs = self._inputs
        return {
            module: trace_digest(olean)
            + (inputs.stamp(module) if module in inputs.sources.files else inputs.environment)
            for module, olean in oleans.items()
        }

    def _stored_verdicts(self, oleans: dict[str, Path]) -> dict[str, str]:
        return self._cache.get_many(_VERDICTS, self._verdict_stamps(oleans), str)

    def _verdicts(self, oleans: dict[str, Path]) -> dict[str, str]:
        verdicts = self._stored_verdicts(oleans)
        waiting = {module: olean for module, olean in oleans.items() if module not in verdicts}
        verdicts |= replay(self._lake, waiting, lambda done, total: self._progress("Replaying", done, total))
        for module, stamp in self._verdict_stamps(waiting).items():
            self._cache.put(_VERDICTS, module, stamp, verdicts[module])
        return verdicts


def _doubt(module: str, verdict: str) -> str:
    if verdict == UNAVAILABLE:
        return f"{module} could not be replayed through the kernel: {verdict}"
    return f"{REJECTED} {module}: {verdict}"


def _importers(reading: Reading, modules: set[str]) -> set[str]:
    imports = {it.name: [reading.modules[number].name for number in it.imports] for it in reading.modules}
    return dependents(modules, imports, imports.__getitem__)


def _grouped(reaches: dict[str, Reach]) -> list[tuple[Reach, list[str]]]:
    groups: dict[Reach, list[str]] = {}
    for key, reach in reaches.items():
        groups.setdefault(reach, []).append(key)
    return list(groups.items())
