"""Which compiled modules the kernel may not have checked, and what replaying them shows.

Any metaprogram can add a declaration that the kernel has not seen, and no reading of the text can rule that
out. So every module is a suspect, except the toolchain's and those of Mathlib and the packages that it pins.
"""

from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from pathlib import Path

from tracker.graphs import dependents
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
        """Mathlib's modules, which would take hours to replay, unless one of them names the option."""
        places, imports = self._dependencies.places, reading.imports
        known = {name: places[name] for name in imports.keys() & places.keys()}
        of_mathlib = {
            name
            for name, place in known.items()
            if not self._mathlib_folders.isdisjoint(Path(place.source).parents)
        }
        doubted = (name for name, place in known.items() if name not in of_mathlib or place.names_option)
        return of_mathlib - dependents(doubted, imports, imports.__getitem__)

    @cached_property
    def _mathlib_folders(self) -> set[Path]:
        return {Path(self._inputs.from_lean_root(folder)) for folder in self._inputs.mathlib_packages}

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
