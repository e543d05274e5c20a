"""Which compiled modules the kernel may not have checked, and what replaying them shows.

Any metaprogram can add a declaration that the kernel has not seen, and no reading of the text can rule that
out. So every module is a suspect, except the toolchain's, Mathlib's, and those that Mathlib imports.
"""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from tracker.graphs import closure, dependents
from tracker.lean.inputs import Inputs
from tracker.lean.kernel.dependencies import Dependencies
from tracker.lean.kernel.records import DependencyLine, Uncleared
from tracker.lean.kernel.replay import PASSED, is_final, replay
from tracker.lean.kernel.script import ScriptOutput
from tracker.lean.lake.run import Lake
from tracker.lean.lake.traces import read_trace
from tracker.store.cache import Cache

_VERDICTS = "kernel-replay"


class Replays:
    def __init__(
        self,
        inputs: Inputs,
        cache: Cache,
        lake: Lake,
        dependencies: Dependencies,
        on_progress: Callable[[int, int], None],
    ) -> None:
        self._inputs = inputs
        self._files = inputs.sources.files
        self._cache = cache
        self._lake = lake
        self._dependencies = dependencies
        self._on_progress = on_progress
        self._of_this_build: dict[str, str] = {}

    def unchecked(
        self, reading: ScriptOutput, modules: Collection[str], oleans: Mapping[str, Path]
    ) -> dict[str, Uncleared]:
        """Of those modules, and of the dependencies that they rest on: why no replay clears one."""
        lines = reading.constants.values()
        followed = {reading.module_of(line) for line in lines if isinstance(line, DependencyLine)}
        suspects = {*modules, *(followed - self._trusted(reading))} & oleans.keys()
        verdicts = self._verdicts({module: oleans[module] for module in sorted(suspects)})
        return {module: _reason(module, verdict) for module, verdict in verdicts.items() if verdict != PASSED}

    def forget(self, modules: Collection[str]) -> None:
        for module in modules:
            self._cache.forget(_VERDICTS, module)

    def _verdicts(self, oleans: Mapping[str, Path]) -> dict[str, str]:
        """Replays the modules that have not been replayed as they are now."""
        stamps = self._stamps(oleans)
        verdicts = self._cache.get_many(_VERDICTS, stamps, str)
        verdicts |= {module: self._of_this_build[module] for module in oleans.keys() & self._of_this_build}
        waiting = {module: olean for module, olean in oleans.items() if module not in verdicts}
        replayed = replay(self._lake, waiting, self._on_progress)
        self._of_this_build |= replayed
        for module, verdict in replayed.items():
            if is_final(verdict):
                self._cache.put(_VERDICTS, module, stamps[module], verdict)
        return verdicts | replayed

    def _trusted(self, reading: ScriptOutput) -> set[str]:
        """Mathlib's modules and their imports, which would take hours to replay.

        Not those that name the option or are among the project's own files, nor any that import such a one.
        """
        places, imports, inputs = self._dependencies.places, reading.imports, self._inputs
        if (mathlib := inputs.packages.get("mathlib")) is None:
            return set()
        sources = {
            name: self._dependencies.path(places[name].source).resolve() for name in imports.keys() & places
        }
        of_mathlib = (name for name, source in sources.items() if source.is_relative_to(mathlib))
        doubted = (
            name
            for name, source in sources.items()
            if places[name].names_option or any(map(source.is_relative_to, inputs.vendored))
        )
        return closure(of_mathlib, imports.__getitem__) - dependents(doubted, imports, imports.__getitem__)

    def _stamps(self, oleans: Mapping[str, Path]) -> dict[str, str]:
        inputs = self._inputs
        return {
            module: read_trace(olean).digest
            + (inputs.stamp(module) if module in self._files else inputs.environment)
            for module, olean in oleans.items()
        }


def _reason(module: str, verdict: str) -> Uncleared:
    if is_final(verdict):
        return Uncleared("replay-failed", f"leanchecker rejects {module}: {verdict}")
    return Uncleared("replay-unavailable", f"{module} could not be replayed through the kernel: {verdict}")
