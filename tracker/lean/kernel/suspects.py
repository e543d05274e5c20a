"""Which compiled modules the kernel may not have checked, and what replaying them shows."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from tracker.files import read_bytes
from tracker.lean.inputs import Inputs
from tracker.lean.kernel import switches
from tracker.lean.kernel.dependencies import Dependencies
from tracker.lean.kernel.records import DependencyLine, Uncleared
from tracker.lean.kernel.replay import PASSED, UNAVAILABLE, is_final, replay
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
        """By module, why it is unchecked: it may have switched the kernel off, and no replay clears it."""
        lines = reading.constants.values()
        followed = {reading.module_of(it) for it in lines if isinstance(it, DependencyLine)}
        suspects = self._suspects(reading, oleans) & {*modules, *followed} & oleans.keys()
        verdicts = self._known_verdicts({module: oleans[module] for module in modules})
        verdicts |= self.verdicts({module: oleans[module] for module in sorted(suspects)})
        return {module: _reason(module, verdict) for module, verdict in verdicts.items() if verdict != PASSED}

    def verdicts(self, oleans: Mapping[str, Path]) -> dict[str, str]:
        """Replays the modules that have not been replayed as they are now."""
        verdicts = self._known_verdicts(oleans)
        waiting = {module: olean for module, olean in oleans.items() if module not in verdicts}
        self._of_this_build |= replay(self._lake, waiting, self._on_progress)
        for module, stamp in self._stamps(waiting).items():
            verdicts[module] = self._of_this_build[module]
            if is_final(verdicts[module]):
                self._cache.put(_VERDICTS, module, stamp, verdicts[module])
        return verdicts

    def _suspects(self, reading: ScriptOutput, oleans: Mapping[str, Path]) -> set[str]:
        imports, places = reading.imports, self._dependencies.places
        in_settings = any(map(switches.KERNEL_OFF.search, self._inputs.layout.settings.values()))
        mentions = switches.Mentions(set(), set())
        for module in imports.keys() & oleans.keys():
            if module in self._files:
                texts = self._files[module].content, read_trace(oleans[module]).options
                if in_settings or any(map(switches.KERNEL_OFF.search, texts)):
                    mentions.everywhere.add(module)
            elif places[module].has_option_set:
                mentions.everywhere.add(module)
            elif places[module].names_option:
                mentions.in_text.add(module)
        return switches.suspects(imports, mentions, self._text, self._files.__contains__)

    def _text(self, module: str) -> str:
        if module in self._files:
            return self._inputs.sources.text(module)
        place = self._dependencies.places.get(module)
        return (
            read_bytes(self._dependencies.path(place.source), module).decode(errors="replace")
            if place
            else ""
        )

    def _stamps(self, oleans: Mapping[str, Path]) -> dict[str, str]:
        inputs = self._inputs
        return {
            module: read_trace(olean).digest
            + (inputs.stamp(module) if module in self._files else inputs.environment)
            for module, olean in oleans.items()
        }

    def _known_verdicts(self, oleans: Mapping[str, Path]) -> dict[str, str]:
        recent = {
            module: self._of_this_build[module] for module in oleans.keys() & self._of_this_build.keys()
        }
        return self._cache.get_many(_VERDICTS, self._stamps(oleans), str) | recent


def _reason(module: str, verdict: str) -> Uncleared:
    if verdict == UNAVAILABLE:
        return Uncleared(
            "replay-unavailable", f"{module} could not be replayed through the kernel: {verdict}"
        )
    return Uncleared("replay-failed", f"leanchecker rejects {module}: {verdict}")
