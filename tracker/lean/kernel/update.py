"""Bringing the kernel facts up to date with the modules that Lake vouches for."""

from collections.abc import Callable, Mapping
from pathlib import Path

from tracker.graphs import dependents
from tracker.lean.builds.vouching import Compiled
from tracker.lean.inputs import Inputs
from tracker.lean.kernel import freshness
from tracker.lean.kernel.dependencies import Dependencies
from tracker.lean.kernel.facts import FactBuilder
from tracker.lean.kernel.reach import propagate
from tracker.lean.kernel.records import Constant, DependencyLine, Foreign, ModuleFacts, NamedLine, Reach
from tracker.lean.kernel.script import ReadRequest, ScriptOutput, read_compiled
from tracker.lean.kernel.store import KernelStore
from tracker.lean.kernel.suspects import Replays
from tracker.lean.lake.run import Lake
from tracker.lean.lake.traces import Tie, read_trace
from tracker.model import Problem
from tracker.problems import problem
from tracker.store.cache import Cache

Progress = Callable[[str, int, int], None]

_MODULES_PER_RUN = 2000  # each maps up to three files, and systems limit that


class KernelUpdate:
    def __init__(
        self, inputs: Inputs, store: KernelStore, cache: Cache, lake: Lake, progress: Progress
    ) -> None:
        self._inputs = inputs
        self._sources = inputs.sources
        self._store = store
        self._lake = lake
        self._progress = progress
        self.dependencies = Dependencies(inputs, cache, lake)
        self._replays = Replays(
            inputs, cache, lake, self.dependencies, lambda done, total: progress("Replaying", done, total)
        )
        self._raw_names: dict[str, dict[str, Constant]] = {}
        self.problems: list[Problem] = []
        self.stand_ins: Mapping[str, Constant] = {}  # see `digest_all`

    def forget_replays(self, modules: set[str]) -> None:
        """They are replayed and read again, although they have not changed."""
        self._replays.forget(modules)
        self.forget(modules)

    def forget(self, modules: set[str]) -> None:
        headers = self._store.headers
        for module in dependents(modules, headers, self._inputs.imports) & headers.keys():
            self._store.forget(module)

    def forget_dependencies(self) -> None:
        self.dependencies.forget()
        self._store.put_lookups({})

    def read(self, compiled: Mapping[str, Compiled], wanted: set[str], refused: Mapping[str, str]) -> None:
        """Reads those that lack facts, and finds the `wanted` names in dependencies.

        `refused` says of some modules why they, and all that import them, are no evidence.
        """
        unread = [it for it in self._sources.order if it in compiled and it not in self._store.headers]
        lookup = sorted(wanted) if unread or (compiled and wanted - self._store.lookups.keys()) else []
        for start in range(0, max(1, len(unread)) if unread or lookup else 0, _MODULES_PER_RUN):
            self._progress("Reading the compiled environment", start, len(unread))
            last = start + _MODULES_PER_RUN >= len(unread)
            self._read_some(
                unread[start : start + _MODULES_PER_RUN], compiled, lookup if last else [], refused
            )
        self.dependencies.save()

    def read_beside(
        self, sources: Mapping[str, Path], compiled: Mapping[str, Compiled]
    ) -> dict[str, ModuleFacts]:
        """Of modules that import the project, each compiled next to its source. Nothing is kept."""
        oleans = {name: self.dependencies.path(it.olean) for name, it in self.dependencies.places.items()}
        oleans |= {name: it.olean for name, it in compiled.items()}
        beside = {name: source.with_suffix(".olean") for name, source in sources.items()}
        request = ReadRequest(
            read=[(name, str(source)) for name, source in sources.items()],
            load=self._foreign_imports(compiled),
            files=[(name, str(olean)) for name, olean in (oleans | beside).items()],
            project=[*self._sources.files, *sources],
            lookup=[],
        )
        reading = read_compiled(self._lake, request, self.dependencies.index, bytes(self.dependencies.flags))
        doubts = {name: it.message for name, it in self._replays.unchecked(reading, [], oleans).items()}
        reaches = propagate(reading, lambda line: self._earlier_reach(reading, line), doubts)
        texts = {name: source.read_text("utf-8") for name, source in sources.items()}
        digests = self.dependencies.digests(reading)
        builder = FactBuilder(reading, reaches, texts, lambda line: self._earlier(reading, line), digests)
        return {name: builder.facts(name) for name in sources}

    def _read_some(
        self,
        modules: list[str],
        compiled: Mapping[str, Compiled],
        lookup: list[str],
        refusals: Mapping[str, str],
    ) -> None:
        dependencies = self.dependencies
        oleans = {name: dependencies.path(it.olean) for name, it in dependencies.places.items()}
        oleans |= {name: it.olean for name, it in compiled.items()}
        reading = self._run_script(modules, compiled, oleans, lookup)
        refused = self._refused(reading, compiled, refusals)
        accepted = [module for module in modules if module not in refused]
        unchecked = self._replays.unchecked(reading, accepted, oleans)
        for module in sorted(unchecked.keys() - self._sources.files.keys()):
            self._report(unchecked[module].code, module, unchecked[module].message)
        doubts = {module: it.message for module, it in unchecked.items()}
        reaches = propagate(reading, lambda line: self._earlier_reach(reading, line), doubts)
        texts = {module: self._sources.text(module) for module in modules}
        digests = dependencies.learn_digests(reading, refused)
        builder = FactBuilder(
            reading, reaches, texts, lambda line: self._earlier(reading, line), digests, self.stand_ins
        )
        reasons = set(doubts.values())
        for module in accepted:
            if all(it in self._store.headers for it in self._inputs.imports(module)):
                facts, trace = builder.facts(module), read_trace(oleans[module]).digest
                withheld = module in doubts or any(
                    not reasons.isdisjoint(it.reach.doubts) for it in facts.constants
                )
                self._store.put(module, facts, trace, unchecked.get(module), withheld=withheld)
        foreign = {
            number: line
            for number, line in reading.constants.items()
            if isinstance(line, DependencyLine) and reading.module_of(line) not in refused
        }
        dependencies.learn(
            (number, reading.key(line), reaches[number])
            for number, line in foreign.items()
            if reasons.isdisjoint(reaches[number].doubts)  # the next build replays those again
        )
        if lookup:
            self._store.put_lookups(
                {
                    name: [
                        Foreign(
                            reading.module_of(foreign[number]),
                            foreign[number].kind,
                            reaches[number],
                            digests.by_number[number],
                        )
                        for number in numbers
                        if number in foreign
                    ]
                    for name, numbers in reading.found.items()
                }
            )

    def _run_script(
        self, modules: list[str], compiled: Mapping[str, Compiled], oleans: dict[str, Path], lookup: list[str]
    ) -> ScriptOutput:
        inputs, dependencies = self._inputs, self.dependencies
        request = ReadRequest(
            read=[(it, str(inputs.project.root / self._sources.files[it].file)) for it in modules],
            load=self._foreign_imports(compiled),
            files=[(name, str(olean)) for name, olean in oleans.items()],
            project=list(self._sources.files),
            lookup=lookup,
        )
        reading = read_compiled(self._lake, request, dependencies.index, bytes(dependencies.flags))
        if reading.index:
            dependencies.grow_index(reading.index, reading.indexed)
        return reading

    def _foreign_imports(self, compiled: Mapping[str, Compiled]) -> list[str]:
        imported = {name for module in compiled for name in self._inputs.foreign_imports(module)}
        return sorted(filter(self.dependencies.is_available, {"Init", *imported}))

    def _refused(
        self, reading: ScriptOutput, compiled: Mapping[str, Compiled], given: Mapping[str, str]
    ) -> set[str]:
        """The modules that are no evidence, with all that import them."""
        ties = freshness.ties(reading, compiled)
        reasons = freshness.untied(reading, ties, compiled, self.dependencies.places, self._inputs)
        reasons |= {module: reason for module, reason in given.items() if module in reading.imports}
        for module, reason in reasons.items():
            self._report("unverified-module", module, reason)
        if uncompared := sorted(module for module, tie in ties.items() if tie is Tie.UNKNOWN):
            others = f" and {len(uncompared) - 1:,} more" if len(uncompared) > 1 else ""
            message = (
                f"this Lake records no hash that `{uncompared[0]}`{others} can be compared with, so a"
                " compiled file that was replaced by hand would go unnoticed"
            )
            self._report("trace-not-compared", "", message)
        return dependents(reasons, reading.imports, reading.imports.__getitem__)

    def _report(self, code: str, module: str, message: str) -> None:
        source = self._sources.files.get(module)
        self.problems.append(
            problem(code, source.file if source else self._inputs.layout.lakefile, 1, message)
        )

    def _earlier(self, reading: ScriptOutput, line: NamedLine) -> Constant | None:
        module = reading.module_of(line)
        if module not in self._store.headers:
            return None
        if module not in self._raw_names:
            facts = self._store.facts(module)
            self._raw_names[module] = {it.raw_name or it.name: it for it in facts.constants} if facts else {}
        return self._raw_names[module].get(line.name)

    def _earlier_reach(self, reading: ScriptOutput, line: NamedLine) -> Reach | None:
        constant = self._earlier(reading, line)
        return constant.reach if constant else self.dependencies.reaches.get(reading.key(line))
