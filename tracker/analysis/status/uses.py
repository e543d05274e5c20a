"""What each declaration uses directly: by the kernel's word where there is a build, else by the sources."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import filterfalse
from typing import TYPE_CHECKING

from tracker.graphs import reachable
from tracker.lean.names import split_key
from tracker.lean.source.records import Place

if TYPE_CHECKING:
    from tracker.analysis.status.declarations import Declarations

_FEW_MODULES = 500


class Uses:
    """It takes and gives the keys of declarations. `solved` has the uses that solution files add."""

    def __init__(
        self,
        declarations: "Declarations",
        solved: Mapping[str, Sequence[str]],
        key_at: Callable[[Place], str],
    ) -> None:
        self._declarations, self._solved, self._key_at = declarations, solved, cache(key_at)
        self._sources, self._kernel = declarations.inputs.sources, declarations.kernel
        self._certain_references = cache(self._sources.references.certain)

    def of(self, key: str) -> Sequence[str]:
        """Those in the project, those that a plan names, and those with a hole."""
        if key in self._solved:
            return self._solved[key]
        module, declarations = split_key(key)[0], self._declarations
        if module not in self._sources.files:
            return []
        if (constant := declarations.constant(key)) and (facts := self._kernel.facts(module)):
            lookups = self._kernel.lookups
            used = (facts.foreign_names[position] for position in constant.foreign_uses if lookups)
            foreign = [f"{found.module}:{name}" for name in used for found in lookups.get(name, ())]
            owner = [f"{module}:{constant.owner}"] if constant.owner and not constant.uses else []
            return [
                *constant.uses,
                *owner,
                *dict.fromkeys(foreign + declarations.direct_foreign_holes(constant)),
            ]
        if (position := declarations.position(key)) is None:
            return [outer.key] if (outer := declarations.owner(key)) else []
        return list(map(self._key_at, self._sources.references.likely(module)[position]))

    def certain(self, key: str) -> Sequence[str]:
        """Those that are no guess from the source."""
        position = self._declarations.position(key)
        if position is None or key in self._solved or self._declarations.constant(key):
            return self.of(key)
        return list(map(self._key_at, self._certain_references(split_key(key)[0])[position]))

    def of_statement(self, key: str) -> list[str]:
        """Without kernel evidence: those uses that are not theorems."""
        if constant := self._declarations.constant(key):
            return list(constant.statement_uses)
        verdict = self._declarations.verdict
        return [used for used in self.of(key) if (found := verdict(used)) and found.kind != "theorem"]

    def prepare(self, keys: Iterable[str]) -> None:
        """Does on all cores what `of` would do for each key in turn."""
        sources, built = self._sources, self._kernel.headers
        modules = (split_key(key)[0] for key in keys if key not in self._solved)
        wanted = [module for module in modules if module in sources.files and module not in built]
        if len(sources.files) < _FEW_MODULES:  # their imports would follow one by one, on one core
            wanted = reachable(wanted, sources.imports.__getitem__)
        sources.references.prepare(filterfalse(built.__contains__, wanted))
