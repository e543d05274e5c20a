"""Following holes and axioms through the likely references of modules that have no kernel evidence."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from sys import intern

from tracker.analysis.status.module_table import Taint
from tracker.analysis.status.verdicts import own_axioms
from tracker.graphs import components, reachable
from tracker.lean import names
from tracker.lean.lake.log import Message
from tracker.lean.source.index import SourceIndex
from tracker.lean.source.records import Place

Landed = Mapping[int | None, Sequence[Message]]
Unsound = dict[int, tuple[str, frozenset[str]]]  # by position: the key, and the axioms reached

# In a large project with few holes, a search for their names spares resolving nearly every module.
_LARGE_PROJECT_BYTES = 20 * 2**20
_FEW_NAMES = 24
_ANY_WORD = frozenset([b""])
_WORD_BYTE = re.compile(rb"\w")


class Spreading:
    def __init__(
        self, sources: SourceIndex, landed: Mapping[str, Landed], compiled: Callable[[str], Unsound | None]
    ) -> None:
        """`compiled` answers for the modules that have kernel evidence."""
        self._sources = sources
        self._landed = landed
        self._compiled = compiled
        self._large = sum(len(source.content) for source in sources.files.values()) > _LARGE_PROJECT_BYTES
        self._unvisited = {module: position for position, module in enumerate(sources.order)}
        self._taints: dict[str, dict[int, Taint]] = {}
        self._unsound: dict[str, Unsound] = {}
        # For each module whose importers can see something unsound: the words that could name it.
        self._passed_on: dict[str, frozenset[bytes]] = {}

    def through(self, modules: Iterable[str]) -> dict[str, dict[int, Taint]]:
        """By module and position, for at least those modules and their imports."""

        def unvisited(some: Iterable[str]) -> list[str]:
            return [it for it in some if it in self._unvisited]

        wanted = reachable(unvisited(modules), lambda it: unvisited(self._sources.summary(it).imports))
        for _, module in sorted((self._unvisited.pop(it), it) for it in wanted):
            self._visit(module)
        return self._taints

    def _visit(self, module: str) -> None:
        summary = self._sources.summary(module)
        inherited = [self._passed_on[it] for it in summary.imports if it in self._passed_on]
        words = self._merged(inherited)
        found = self._compiled(module)
        if found is None:
            follow = module in self._landed or self._may_use(module, words) or self._may_use_own(module)
            if follow or summary.suspect:
                landed = self._landed.get(module, {})
                self._taints[module], found = _spread_within(
                    self._sources, module, landed, self._unsound, follow
                )
        if found:
            self._unsound[module] = found
            words = self._merged(
                [words, frozenset(_word(names.split_key(key)[1]) for key, _ in found.values())]
            )
        if words:
            self._passed_on[module] = words

    def _merged(self, sets: list[frozenset[bytes]]) -> frozenset[bytes]:
        if _ANY_WORD in sets:
            return _ANY_WORD
        words = frozenset[bytes]().union(*sets)
        return _ANY_WORD if len(words) > (_FEW_NAMES if self._large else 0) else words

    def _may_use(self, module: str, words: frozenset[bytes]) -> bool:
        content = self._sources.files[module].content
        return words is _ANY_WORD or any(word in content and _occurrences(word, content) for word in words)

    def _may_use_own(self, module: str) -> bool:
        spreads = self._sources.summary(module).spreads
        if not (spreads and self._large):
            return spreads
        content = self._sources.files[module].content
        unsound = (it for it in self._sources.declarations(module) if own_axioms(it, ()))
        return any(it.kind == "instance" or _occurrences(_word(it.name), content) > 1 for it in unsound)


@lru_cache  # most declarations reach one of a few sets
def _shared(axioms: frozenset[str]) -> tuple[frozenset[str], tuple[str, ...]]:
    return axioms, tuple(sorted(axioms))


def _occurrences(word: bytes, content: bytes) -> int:
    """As a whole word. A pattern for each word would take longer to compile than to run."""
    around = pairwise(content.split(word))
    return sum(not _WORD_BYTE.search(before[-1:] + after[:1]) for before, after in around)


def _word(name: str) -> bytes:
    return (names.parts(name)[-1] or name).encode()


def _spread_within(
    sources: SourceIndex, module: str, landed: Landed, unsound: Mapping[str, Unsound], follow: bool
) -> tuple[dict[int, Taint], Unsound]:
    written = sources.declarations(module)
    references: Sequence[Sequence[Place]] = sources.references(module) if follow else [()] * len(written)
    taints: dict[int, Taint] = {}
    own: Unsound = {}

    def leads(position: int) -> list[tuple[str, frozenset[str]]]:
        tables = ((own if other == module else unsound.get(other), at) for other, at in references[position])
        return [table[at] for table, at in tables if table and at in table]

    def local(position: int) -> list[int]:
        return [at for other, at in references[position] if other == module]

    everything = range(len(written))
    cyclic = any(it.mutual for it in written)
    for group in components(everything, local) if cyclic else ([position] for position in everything):
        axioms: set[str] = set()
        for position in group:
            axioms.update(
                own_axioms(written[position], landed.get(position, ())), *(it for _, it in leads(position))
            )
        if not axioms:
            continue
        unordered, ordered = _shared(frozenset(axioms))
        for position in group:
            one = written[position]
            if not (one.wanted or one.after_exit or one.kind == "example"):
                own[position] = intern(f"{module}:{one.name}"), unordered
        for position in group:
            keys = {key for key, _ in leads(position)} - {f"{module}:{written[position].name}"}
            taints[position] = ordered, tuple(sorted(keys))
    return taints, own
