"""Kernel facts in the cache. Only those of modules whose inputs are unchanged can be had."""

from functools import cached_property

import msgspec

from tracker.files import digest
from tracker.lean.inputs import Inputs
from tracker.lean.kernel.records import Constant, Foreign, ModuleFacts, ModuleHeader, Uncleared
from tracker.store.cache import Cache

_HEADERS, _FACTS, _LOOKUPS = "kernel", "kernel-facts", "kernel-lookups"


class KernelStore:
    def __init__(self, inputs: Inputs, cache: Cache) -> None:
        self._inputs = inputs
        self._cache = cache
        self._facts: dict[str, ModuleFacts | None] = {}
        self._by_name: dict[str, dict[str, Constant]] = {}

    @cached_property
    def ever_read(self) -> set[str]:
        return self._cache.stamps(_HEADERS).keys() & self._inputs.sources.files.keys()

    @cached_property
    def headers(self) -> dict[str, ModuleHeader]:
        """The modules with current evidence. Each has it for all its imports too."""
        stamps = {module: self._inputs.stamp(module) for module in self.ever_read}
        stored = self._cache.get_many(_HEADERS, stamps, ModuleHeader)
        current: dict[str, ModuleHeader] = {}
        for module in self._inputs.sources.order if stored else ():
            if module in stored and all(name in current for name in self._inputs.imports(module)):
                current[module] = stored[module]
        return current

    def facts(self, module: str) -> ModuleFacts | None:
        if module not in self._facts and (header := self.headers.get(module)):
            self._facts[module] = self._cache.get(_FACTS, module, header.digest, ModuleFacts)
        return self._facts.get(module)

    def intact(self) -> set[str]:
        """The current modules whose facts can still be loaded."""
        stamps = {module: header.digest for module, header in self.headers.items()}
        return set(self._cache.get_many(_FACTS, stamps, msgspec.Raw))

    def constants(self, module: str) -> dict[str, Constant]:
        """By user name. A written declaration wins over a private auxiliary of the same name."""
        if module not in self._by_name:
            facts = self.facts(module)
            ranked = sorted(facts.constants, key=lambda it: (it.written, not it.owner)) if facts else []
            self._by_name[module] = {constant.name: constant for constant in ranked}
        return self._by_name[module]

    def put(
        self, module: str, facts: ModuleFacts, trace: str, doubt: Uncleared | None, *, withheld: bool
    ) -> None:
        encoded = msgspec.msgpack.encode(facts)
        header = ModuleHeader(digest(encoded), trace, doubt, withheld)
        self._cache.put_encoded(_FACTS, module, header.digest, encoded)
        self._cache.put(_HEADERS, module, self._inputs.stamp(module), header)
        self.headers[module] = header
        self._facts[module] = facts
        self._by_name.pop(module, None)

    def forget(self, module: str) -> None:
        self._cache.forget(_HEADERS, module)
        self.headers.pop(module, None)
        self._facts.pop(module, None)
        self._by_name.pop(module, None)

    @cached_property
    def lookups(self) -> dict[str, list[Foreign]]:
        """What dependencies have under the names that plans give: nothing, where the list is empty."""
        if not self.headers:
            return {}
        return self._cache.get(_LOOKUPS, "", self._lookup_stamp(), dict[str, list[Foreign]]) or {}

    def put_lookups(self, lookups: dict[str, list[Foreign]]) -> None:
        self.lookups = lookups
        self._cache.put(_LOOKUPS, "", self._lookup_stamp(), lookups)

    def _lookup_stamp(self) -> str:
        sources = self._inputs.sources
        imported = {name for module in sources.files for name in sources.summary(module).imports}
        return digest(self._inputs.environment, *sorted(imported - sources.files.keys()))
