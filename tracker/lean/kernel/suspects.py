"""Which compiled modules are not taken at their word, and why."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from tracker.files import read_bytes
from tracker.graphs import dependents
from tracker.lean.inputs import Inputs, modules_among
from tracker.lean.kernel.records import REJECTED, DependencyLine
from tracker.lean.kernel.replay import KERNEL_OFF, PASSED, UNAVAILABLE, replay
from tracker.lean.kernel.script import Reading
from tracker.lean.lake.run import Lake
from tracker.lean.lake.traces import contradicts_trace, options_of, trace_digest
from tracker.model import Problem
from tracker.store.cache import Cache

_VERDICTS = "kernel-replay"


class Doubts:
    def __init__(
        self, inputs: Inputs, cache: Cache, lake: Lake, on_replay: Callable[[int, int], None]
    ) -> None:
        self._inputs = inputs
        self._files = inputs.sources.files
        self._cache = cache
        self._lake = lake
        self._on_replay = on_replay

    def unverified(self, reading: Reading) -> tuple[set[str], list[Problem]]:
        """Modules whose freshness cannot be vouched for, with all that import them."""
        reasons = {}
        known = self._files.keys() | self._foreign_sources.keys()
        for module in reading.modules:
            name, olean = module.name, Path(module.olean)
            if name in reading.hashes:
                imports = {reading.modules[number].name for number in module.imports} & self._files.keys()
                unseen = imports - set(self._inputs.imports(name))
                if unseen or contradicts_trace(olean, reading.hashes[name]):
                    shown = self._inputs.project.relative(olean)
                    reasons[name] = f"{shown} was not compiled from this source; delete it and build again"
            elif not (name in known or olean.is_relative_to(self._lake.sysroot)):
                reasons[name] = f"`{name}` is from outside the project and its manifest, so edits go unseen"
        lakefile = self._inputs.layout.lakefile
        problems = [
            Problem(
                "unverified-module",
                "error",
                self._files[name].file if name in self._files else lakefile,
                1,
                reason,
            )
            for name, reason in reasons.items()
        ]
        return _importers(reading, set(reasons)), problems

    def unchecked(self, reading: Reading, modules: list[str]) -> dict[str, str]:
        """By module, why it is unchecked: it may have switched the kernel off, and no replay clears it."""
        oleans = {it.name: Path(it.olean) for it in reading.modules}
        switches = {name for name, olean in oleans.items() if self._may_switch_kernel_off(name, olean)}
        followed = {
            reading.module_of(it) for it in reading.constants.values() if isinstance(it, DependencyLine)
        }
        suspects = _importers(reading, switches) & {*modules, *followed}
        verdicts = self._stored_verdicts({module: oleans[module] for module in modules})
        verdicts |= self.verdicts({module: oleans[module] for module in sorted(suspects)})
        return {module: _doubt(module, verdict) for module, verdict in verdicts.items() if verdict != PASSED}

    def verdicts(self, oleans: dict[str, Path]) -> dict[str, str]:
        """Replays the modules that have not been replayed as they are now."""
        verdicts = self._stored_verdicts(oleans)
        waiting = {module: olean for module, olean in oleans.items() if module not in verdicts}
        verdicts |= replay(self._lake, waiting, self._on_replay)
        for module, stamp in self._stamps(waiting).items():
            self._cache.put(_VERDICTS, module, stamp, verdicts[module])
        return verdicts

    def _may_switch_kernel_off(self, module: str, olean: Path) -> bool:
        if module in self._files:
            texts = self._files[module].content, options_of(olean), *self._inputs.layout.settings.values()
            return any(map(KERNEL_OFF.search, texts))
        # Dependencies hold tools that name the other ways without using them on the project's behalf.
        return any(
            file.startswith(self._switching_packages) or b"skipKernelTC" in read_bytes(file, file)
            for file in self._foreign_sources.get(module, ())
        )

    @cached_property
    def _switching_packages(self) -> tuple[str, ...]:
        lakefiles = (file for file in self._inputs.foreign_files if "/lakefile." in file)
        return tuple(it.rpartition("/")[0] + "/" for it in lakefiles if b"skipKernelTC" in read_bytes(it, it))

    @cached_property
    def _foreign_sources(self) -> dict[str, list[str]]:
        return modules_among(self._inputs.foreign_files)

    def _stamps(self, oleans: dict[str, Path]) -> dict[str, str]:
        inputs = self._inputs
        return {
            module: trace_digest(olean)
            + (inputs.stamp(module) if module in self._files else inputs.environment)
            for module, olean in oleans.items()
        }

    def _stored_verdicts(self, oleans: dict[str, Path]) -> dict[str, str]:
        return self._cache.get_many(_VERDICTS, self._stamps(oleans), str)


def _doubt(module: str, verdict: str) -> str:
    if verdict == UNAVAILABLE:
        return f"{module} could not be replayed through the kernel: {verdict}"
    return f"{REJECTED} {module}: {verdict}"


def _importers(reading: Reading, modules: set[str]) -> set[str]:
    imports = {it.name: [reading.modules[number].name for number in it.imports] for it in reading.modules}
    return dependents(modules, imports, imports.__getitem__)
