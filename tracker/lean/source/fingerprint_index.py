"""What each statement says, as far as the sources show, kept from one run to the next."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from tracker.files import code_digest
from tracker.lean.fingerprints import Described, Fingerprint, PartGraph
from tracker.lean.source.modules import Modules
from tracker.lean.source.records import Item, PartText, StatementText
from tracker.lean.source.reference_index import ReferenceIndex
from tracker.model import Meaning
from tracker.store.cache import Cache

if TYPE_CHECKING:  # its patterns are slow to compile, and a warm run needs none
    from tracker.lean.source.fingerprint.meaning import Meanings

T = TypeVar("T")


class FingerprintIndex:
    def __init__(self, modules: Modules, references: ReferenceIndex, cache: Cache) -> None:
        self._modules, self._references, self._cache = modules, references, cache
        self._parts = PartGraph[Item](self._described)

    def of(self, module: str, position: int) -> Fingerprint:
        """It is the same for two declarations that differ only in their names."""
        item, parts = Item((module, position)), self._parts
        text = self._remembered("meaning", item, StatementText, lambda: self._meanings.statement(item.place))
        uses = tuple(parts[used] for used in text.uses)
        return Fingerprint(text.digest, text.context, uses, parts[item] if text.leads_back else None)

    def meaning(self, module: str, position: int) -> Meaning:
        found = self.of(module, position)
        return Meaning(found.statement, dict(sorted(found.parts.items())))

    def free_memory(self) -> None:
        vars(self).pop("_meanings", None)

    def _described(self, item: Item) -> Described[Item]:
        return Described(*self._remembered("part", item, PartText, lambda: self._meanings.part(item)))

    def _remembered(self, kind: str, item: Item, of: type[T], make: Callable[[], T]) -> T:
        module, position = item.place
        slot, stamp = (
            f"{module}:{position}:{item.is_rule:d}",
            code_digest() + self._modules.deep_digest(module),
        )
        found = self._cache.get(kind, slot, stamp, of)
        if found is None:
            found = make()
            self._cache.put(kind, slot, stamp, found)
        return found

    @cached_property
    def _meanings(self) -> "Meanings":
        from tracker.lean.source.fingerprint.meaning import Meanings

        return Meanings(self._references.resolver)
