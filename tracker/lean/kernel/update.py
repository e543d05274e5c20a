"""Bringing the kernel facts up to date with the modules that Lake has confirmed."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from tracker.files import digest
from tracker.graphs import dependents
from tracker.lean.inputs import Inputs
from tracker.lean.kernel.facts import FactBuilder
from tracker.lean.kernel.reach import propagate
from tracker.lean.kernel.records import Constant, DependencyLine, Foreign, NamedLine, Reach
from tracker.lean.kernel.script import Reading, read_compiled
from tracker.lean.kernel.store import KernelStore
from tracker.lean.kernel.suspects import Doubts
from tracker.lean.lake.run import Lake
from tracker.lean.lake.traces import trace_digest
from tracker.model import Problem
from tracker.store.cache import Cache

Progress = Callable[[str, int, int], None]

_DEPENDENCIES = "kernel-dependencies"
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
        self._doubts = Doubts(inputs, cache, lake, lambda done, total: progress("Replaying", done, total))
        self._raw_names: dict[str, dict[str, Constant]] = {}
        self.problems: list[Problem] = []

    def recheck(self, oleans: dict[str, Path]) -> None:
        """Replays the modules not replayed yet, and forgets what was read on trust from those that fail."""
        verdicts = self._doubts.verdicts(oleans)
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
        refused, problems = self._doubts.unverified(reading)
        self.problems += problems
        doubts = self._doubts.unchecked(reading, [module for module in modules if module not in refused])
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


def _grouped(reaches: dict[str, Reach]) -> list[tuple[Reach, list[str]]]:
    groups: dict[Reach, list[str]] = {}
    for key, reach in reaches.items():
        groups.setdefault(reach, []).append(key)
    return list(groups.items())
