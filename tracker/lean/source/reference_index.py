"""Which of the project's declarations each one likely uses, as far as the sources show."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import msgpack

from tracker.graphs import reachable
from tracker.lean.source.modules import PARALLEL_FROM_BYTES, Modules
from tracker.lean.source.records import ModuleReferences, Place
from tracker.parallel import map_on_all_cores
from tracker.store.cache import Cache
from tracker.store.table import BUCKETS, Table

if TYPE_CHECKING:  # their patterns are slow to compile, and a warm run needs none
    from tracker.lean.source.resolve.references import ReferenceFinder
    from tracker.lean.source.resolve.resolver import Resolver

_PARTIAL_CATALOGS = 3  # after so many, making the whole one is quicker


class ReferenceIndex:
    def __init__(self, modules: Modules, cache: Cache) -> None:
        self._modules, self._files = modules, modules.files
        self._likely: dict[str, list[list[Place]]] = {}
        self._guesses: dict[str, dict[int, list[Place]]] = {}
        self._rows = Table.shared(cache, "references", ModuleReferences)
        self._shared_places: dict[Place, Place] = {}
        self._finder: ReferenceFinder | None = None
        self._catalogued: set[str] = set()  # the modules that the finder knows
        self._rebuilt = 0

    def likely(self, module: str) -> list[list[Place]]:
        """For each declaration of the module."""
        if self._is_lone(module):
            return [[]]
        if module not in self._likely:
            self.prepare([module])
        return self._likely[module]

    def certain(self, module: str) -> list[list[Place]]:
        """Without the guesses: instances that might apply, and fields of values whose type is not written."""
        likely, guesses = self.likely(module), self._guesses.get(module)
        if not guesses:
            return likely
        return [
            [place for place in places if place not in guesses[at]] if at in guesses else places
            for at, places in enumerate(likely)
        ]

    def prepare(self, modules: Iterable[str]) -> None:
        """Finds the references of many modules at once, on all cores."""
        rows, deep_digest, missing = self._rows, self._modules.deep_digest, []
        for module in dict.fromkeys(modules):
            if module not in self._likely and not self._is_lone(module):
                if (found := rows.get(module, deep_digest(module))) is None:
                    missing.append(module)
                else:
                    self._keep(module, found)
        if not missing:
            return
        of_module, size = self._finder_for(missing).of_module, sum(self._files[name].size for name in missing)
        missing.sort(key=self._modules.graph.rank.__getitem__)
        results = map_on_all_cores(
            lambda module: msgpack.encode(of_module(module)), missing, worth_it=size >= PARALLEL_FROM_BYTES
        )
        for module, encoded in zip(missing, results, strict=True):
            rows.put(module, deep_digest(module), encoded)
            self._keep(module, rows.decode(encoded))
        if len(missing) > BUCKETS:
            rows.flush()

    @cached_property
    def resolver(self) -> "Resolver":
        """One that knows every module."""
        from tracker.lean.source.resolve.catalog import Catalog
        from tracker.lean.source.resolve.resolver import Resolver

        return Resolver(Catalog(self._modules, self._files))

    def free_memory(self) -> None:
        self._finder, self._catalogued = None, set()
        vars(self).pop("resolver", None)

    def forget_small_modules(self) -> None:
        self._likely = {module: places for module, places in self._likely.items() if len(places) > 1}
        self._shared_places = {}

    def _finder_for(self, modules: list[str]) -> "ReferenceFinder":
        """A catalog of what they import will do, which in a large project may be a small part of it."""
        from tracker.lean.source.resolve.catalog import Catalog
        from tracker.lean.source.resolve.references import ReferenceFinder
        from tracker.lean.source.resolve.resolver import Resolver

        if self._finder is None or not self._catalogued.issuperset(modules):
            files, imports = self._files, self._modules.graph.imports
            many = len(self._catalogued) + len(modules) > len(files) // 3
            seen = files if many else reachable([*self._catalogued, *modules], imports.__getitem__)
            whole = len(seen) == len(files) or self._rebuilt >= _PARTIAL_CATALOGS
            self._catalogued, self._rebuilt = set(files if whole else seen), self._rebuilt + 1
            self._finder = ReferenceFinder(self.resolver if whole else Resolver(Catalog(self._modules, seen)))
        return self._finder

    def _is_lone(self, module: str) -> bool:
        """One declaration that can use nothing. Some projects have a hundred thousand such files."""
        summary = self._modules.summaries[module]
        return not self._modules.graph.imports[module] and summary.declarations + summary.examples == 1

    def _keep(self, module: str, found: ModuleReferences) -> None:
        share = self._shared_places.setdefault
        self._likely[module] = [list(map(share, places, places)) for places in found.likely]
        if found.guessed:
            self._guesses[module] = found.guessed
