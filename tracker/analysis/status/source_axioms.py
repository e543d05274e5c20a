"""Following holes and axioms through the likely references of modules that have no kernel evidence."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import repeat
from sys import intern

from msgspec import Struct

from tracker.analysis.status.log_messages import MessagesByPosition
from tracker.analysis.status.verdicts import Reached, own_axioms
from tracker.graphs import gather, reachable
from tracker.lean import names
from tracker.lean.source.index import SourceIndex, occurrences
from tracker.lean.source.modules import MANY_MODULES
from tracker.lean.source.records import Place

# In a large project with few holes, a search for their names spares resolving nearly every module.
_LARGE_PROJECT_BYTES = 20 * 2**20
_FEW_NAMES = 24
_SHORT_FILE_BYTES = 4096
_ANY_WORD = frozenset([b""])


class Unsound(Struct, gc=False):
    key: str
    axioms: frozenset[str]


class SourceAxioms:
    def __init__(
        self,
        sources: SourceIndex,
        messages: Mapping[str, MessagesByPosition],
        compiled: Callable[[str], dict[int, Unsound] | None],
    ) -> None:
        """`compiled` answers by position for the modules that have kernel evidence."""
        self.reached: dict[str, dict[int, Reached]] = {}  # by module and position
        self._sources = sources
        self._messages = messages
        self._compiled = compiled
        self._large = sum(source.size for source in sources.files.values()) > _LARGE_PROJECT_BYTES
        self._visited: set[str] = set()
        self._unsound: dict[Place, Unsound] = {}
        # For each module whose importers can see something unsound: the words that could name it.
        self._passed_on: dict[str, frozenset[bytes]] = {}

    def follow(self, modules: Iterable[str]) -> None:
        """Fills in `reached` for those modules and their imports."""
        imports, visited = self._sources.imports, self._visited
        wanted = set(modules) - visited
        if len(wanted) + len(visited) < len(imports):
            wanted = set(reachable(wanted, lambda module: set(imports[module]) - visited))
        visited |= wanted
        depths: dict[str, int] = {}
        layers: dict[int, list[str]] = {}
        for module in sorted(wanted, key=self._sources.rank.__getitem__):
            depth = depths[module] = 1 + max(map(depths.get, imports[module], repeat(0)), default=0)
            layers.setdefault(depth, []).append(module)
        if not self._large:
            self._sources.references.prepare(self._likely_followed(depths))
        for layer in layers.values():
            uncompiled = [module for module in layer if not self._take_compiled(module)]
            followed = dict.fromkeys(filter(self._needs_references, uncompiled))
            self._sources.references.prepare(followed)
            for module in uncompiled:
                needed = module in followed or self._sources.summary(module).suspect
                self._pass_on(module, self._within(module, module in followed) if needed else [])
        if len(visited) == len(imports):  # nothing is left to follow
            self._unsound, self._passed_on = {}, {}
            vars(self).pop("_imported", None)
        if len(wanted) > MANY_MODULES:
            self._sources.free_memory()

    def _likely_followed(self, modules: Iterable[str]) -> list[str]:
        """Those that have a hole or import one. Resolving them all at once keeps every core busy."""
        likely: dict[str, None] = {}
        for module in modules:
            if self._sources.summary(module).spreads or likely.keys() & self._sources.imports[module]:
                likely[module] = None
        return [module for module in likely if self._compiled(module) is None]

    def _take_compiled(self, module: str) -> bool:
        found = self._compiled(module)
        if found is not None:
            self._unsound.update(((module, position), it) for position, it in found.items())
            self._pass_on(module, list(found.values()))
        return found is not None

    def _within(self, module: str, follow: bool) -> list[Unsound]:
        """Fills in `reached`, and gives those declarations that pass something unsound on to their users."""
        written, messages = self._sources.declarations(module), self._messages.get(module, {})
        references = self._sources.references.certain(module) if follow else [[]] * len(written)
        unsound = self._unsound

        def own(position: int) -> frozenset[str]:
            imported = {it.axioms for it in filter(None, map(unsound.get, references[position]))}
            return frozenset(own_axioms(written[position], messages.get(position, ()))).union(*imported)

        def local(position: int) -> list[int]:
            return [at for other, at in references[position] if other == module]

        gathered = gather(range(len(written)), local, own) if len(written) != 1 else {0: own(0)}
        found = {at: _shared(axioms) for at, axioms in gathered.items() if axioms}
        usable = {
            (module, at): Unsound(intern(f"{module}:{one.name}"), axioms)
            for at, (axioms, _) in found.items()
            if not ((one := written[at]).wanted or one.after_exit or one.kind == "example")
        }
        unsound.update(usable)
        self.reached[module] = {
            at: (ordered, tuple(sorted([it.key for it in filter(None, map(unsound.get, references[at]))])))
            for at, (_, ordered) in found.items()
        }
        return list(usable.values())

    def _pass_on(self, module: str, own: list[Unsound]) -> None:
        if module in self._imported and (words := self._words(module, own)):
            self._passed_on[module] = words

    @cached_property
    def _imported(self) -> set[str]:
        return set().union(*self._sources.imports.values())

    def _words(self, module: str, own: Iterable[Unsound] = ()) -> frozenset[bytes]:
        """Those that could name one of `own`, or something unsound that the module imports."""
        inherited = list(filter(None, map(self._passed_on.get, self._sources.imports[module])))
        if _ANY_WORD in inherited:
            return _ANY_WORD
        words = frozenset([_word(names.split_key(it.key)[1]) for it in own]).union(*inherited)
        return _ANY_WORD if len(words) > (_FEW_NAMES if self._large else 0) else words

    def _is_written_for_a_hole(self, module: str) -> bool:
        """A short file that imports one itself will use it, so reading it to make sure would be wasted."""
        sources = self._sources
        is_short = sources.files[module].size < _SHORT_FILE_BYTES
        return is_short and any(sources.summary(it).spreads for it in sources.imports[module])

    def _needs_references(self, module: str) -> bool:
        words = self._words(module)
        if words is _ANY_WORD or module in self._messages:
            return True
        if words and (self._is_written_for_a_hole(module) or self._sources.mentions(module, words)):
            return True
        spreads = self._sources.summary(module).spreads
        if not (spreads and self._large):
            return spreads
        written, source = self._sources.declarations(module), self._sources.files[module]
        unsound = (it for it in written if len(written) > 1 and own_axioms(it, ()))
        return any(it.kind == "instance" or occurrences(_word(it.name), source.content) > 1 for it in unsound)


@lru_cache  # most declarations reach one of a few sets
def _shared(axioms: frozenset[str]) -> tuple[frozenset[str], tuple[str, ...]]:
    return axioms, tuple(sorted(axioms))


def _word(name: str) -> bytes:
    return (names.parts(name)[-1] or name).encode()
