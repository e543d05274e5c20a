"""All that source evidence knows of a project. Constructing it loads only a summary of each module."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, TypeVar

from msgspec import msgpack

from tracker.files import code_digest
from tracker.graphs import reachable
from tracker.lean.fingerprints import Described, Fingerprint, PartGraph
from tracker.lean.source.modules import MANY_MODULES, PARALLEL_FROM_BYTES, Modules
from tracker.lean.source.records import (
    DeclarationText,
    Item,
    ModuleReferences,
    ModuleSummary,
    PartText,
    Place,
    SourceDeclaration,
    SourceFile,
    StatementText,
)
from tracker.model import Meaning, Problem
from tracker.parallel import map_on_all_cores
from tracker.problems import problem
from tracker.store.cache import Cache
from tracker.store.table import BUCKETS, Table

if TYPE_CHECKING:  # their patterns are slow to compile, and a warm run needs none
    from tracker.lean.source.fingerprint.meaning import Meanings
    from tracker.lean.source.resolve.references import ReferenceFinder
    from tracker.lean.source.resolve.resolver import Resolver
    from tracker.lean.source.scan.lexer import Lexed

T = TypeVar("T")

_WORD_BYTE = re.compile(rb"\w")
_PARTIAL_CATALOGS = 3  # after so many, making the whole one is quicker


def occurrences(word: bytes, content: bytes) -> int:
    """As a whole word. A pattern for each word would take longer to compile than to run."""
    around = pairwise(content.split(word))
    return sum(not _WORD_BYTE.search(before[-1:] + after[:1]) for before, after in around)


class SourceIndex:
    def __init__(self, files: list[SourceFile], cache: Cache) -> None:
        self._modules = Modules(files, cache)
        self.files = self._modules.files
        self._cache = cache
        self._references: dict[str, list[list[Place]]] = {}
        self._guesses: dict[str, dict[int, list[Place]]] = {}
        self._reference_rows = Table.shared(cache, "references", ModuleReferences)
        self._shared_places: dict[Place, Place] = {}
        self._referrer: ReferenceFinder | None = None
        self._catalogued: set[str] = set()  # the modules that it knows
        self._rebuilt = 0

    @property
    def order(self) -> list[str]:
        """Imports first."""
        return self._modules.graph.order

    @property
    def rank(self) -> dict[str, int]:
        """Each module's position in `order`."""
        return self._modules.graph.rank

    @property
    def imports(self) -> dict[str, tuple[str, ...]]:
        """Each module's direct imports within the project."""
        return self._modules.graph.imports

    def summary(self, module: str) -> ModuleSummary:
        return self._modules.summaries[module]

    def deep_digest(self, module: str) -> str:
        """Of its content and that of its project imports, all the way down."""
        return self._modules.deep_digest(module)

    def scan_digest(self, module: str) -> str:
        """Of its content, and of what its imports add to its scan."""
        return self._modules.row(module)[1]

    def closure(self, module: str) -> set[str]:
        """The project's modules that it sees, itself included."""
        return set(self._modules.graph.reach(module, set()))

    def text(self, module: str) -> str:
        return self._modules.text(module)

    def load_all(self) -> None:
        """For a caller that will ask for the declarations of most modules."""
        self._modules.load(self.files)

    def declarations(self, module: str) -> list[SourceDeclaration]:
        return self._modules.scan(module).declarations

    def mentions(self, module: str, words: frozenset[bytes]) -> bool:
        """Whether its text has one of these as a whole word."""
        source = self.files[module]
        return any(word in source.content and occurrences(word, source.content) for word in words)

    def texts(self, module: str, position: int) -> DeclarationText:
        from tracker.lean.source.scan.texts import declaration_text

        written = self.declarations(module)[position]
        return declaration_text(self.lexed(module), written.span, written.kind)

    def lexed(self, module: str) -> "Lexed":
        return self._modules.lexed(module)

    def find(self, name: str) -> list[Place]:
        """The declarations of that full name, in any module."""
        return list(self._places.get(name, ()))

    def names(self) -> Iterable[str]:
        return self._places.keys()

    def references(self, module: str) -> list[list[Place]]:
        """For each declaration, those of the project that it likely uses."""
        if self._is_lone(module):
            return [[]]
        if module not in self._references:
            self.resolve([module])
        return self._references[module]

    def certain_references(self, module: str) -> list[list[Place]]:
        """Without the guesses: instances that might apply, and fields of values whose type is not written."""
        likely, guesses = self.references(module), self._guesses.get(module)
        if not guesses:
            return likely
        return [
            [it for it in some if it not in guesses[at]] if at in guesses else some
            for at, some in enumerate(likely)
        ]

    def resolve(self, modules: Iterable[str]) -> None:
        """Finds the references of many modules at once, on all cores."""
        rows, deep_digest, missing = self._reference_rows, self._modules.deep_digest, []
        for module in dict.fromkeys(modules):
            if module not in self._references and not self._is_lone(module):
                if (found := rows.get(module, deep_digest(module))) is None:
                    missing.append(module)
                else:
                    self._keep_references(module, found)
        if not missing:
            return
        of_module, size = self._referrer_for(missing).of_module, sum(self.files[it].size for it in missing)
        missing.sort(key=self.rank.__getitem__)
        results = map_on_all_cores(
            lambda module: msgpack.encode(of_module(module)), missing, worth_it=size >= PARALLEL_FROM_BYTES
        )
        for module, encoded in zip(missing, results, strict=True):
            rows.put(module, deep_digest(module), encoded)
            self._keep_references(module, rows.decode(encoded))
        if len(missing) > BUCKETS:
            rows.flush()

    def fingerprint(self, module: str, position: int) -> Fingerprint:
        """It is the same for two declarations that differ only in their names."""
        item, parts = Item((module, position)), self._parts
        text = self._remembered("meaning", item, StatementText, lambda: self._meanings.statement(item.place))
        uses = tuple(parts[used] for used in text.uses)
        return Fingerprint(text.digest, text.context, uses, parts[item] if text.leads_back else None)

    def free_memory(self) -> None:
        """Drops what resolving needed. Whatever is asked for again is loaded again."""
        self._referrer, self._catalogued = None, set()
        for name in ("_resolver", "_meanings"):
            vars(self).pop(name, None)
        self._modules.free_memory()

    def forget_small_modules(self) -> None:
        """In a project of very many, drops those with one declaration. They can be loaded again."""
        if len(self.files) > MANY_MODULES:
            self._references = {module: it for module, it in self._references.items() if len(it) > 1}
            self._shared_places = {}
            self._modules.forget_small_scans()

    def meaning(self, module: str, position: int) -> Meaning:
        found = self.fingerprint(module, position)
        return Meaning(found.statement, dict(sorted(found.parts.items())))

    @cached_property
    def _parts(self) -> PartGraph[Item]:
        return PartGraph(
            lambda item: Described(
                *self._remembered("part", item, PartText, lambda: self._meanings.part(item))
            )
        )

    def _remembered(self, kind: str, item: Item, of: type[T], make: Callable[[], T]) -> T:
        module, position = item.place
        slot, stamp = f"{module}:{position}:{item.is_rule:d}", code_digest() + self.deep_digest(module)
        found = self._cache.get(kind, slot, stamp, of)
        if found is None:
            found = make()
            self._cache.put(kind, slot, stamp, found)
        return found

    @cached_property
    def problems(self) -> list[Problem]:
        files, graph = self.files, self._modules.graph
        message = "this comment or string never ends, and hides the rest of the file; close it"
        problems = [
            problem("unclosed-text", files[module].file, line, message, evidence="source")
            for module in files
            if (line := self.summary(module).unclosed)
        ]
        for module, other in graph.cycles:
            message = f"{module} imports {other}, which leads back to it; remove one of the imports"
            before = self.text(module).partition(f"import {other}")
            line = before[0].count("\n") + 1 if before[1] else 1
            problems.append(problem("import-cycle", files[module].file, line, message, evidence="source"))
        return problems

    def _referrer_for(self, modules: list[str]) -> "ReferenceFinder":
        """A catalog of what they import will do, which in a large project may be a small part of it."""
        from tracker.lean.source.resolve.catalog import Catalog
        from tracker.lean.source.resolve.references import ReferenceFinder
        from tracker.lean.source.resolve.resolver import Resolver

        if self._referrer is None or not self._catalogued.issuperset(modules):
            many = len(self._catalogued) + len(modules) > len(self.files) // 3
            seen = self.files if many else reachable([*self._catalogued, *modules], self.imports.__getitem__)
            whole = len(seen) == len(self.files) or self._rebuilt >= _PARTIAL_CATALOGS
            self._catalogued, self._rebuilt = set(self.files if whole else seen), self._rebuilt + 1
            self._referrer = ReferenceFinder(
                self._resolver if whole else Resolver(Catalog(self._modules, seen))
            )
        return self._referrer

    def _is_lone(self, module: str) -> bool:
        """One declaration that can use nothing. Some projects have a hundred thousand such files."""
        summary = self.summary(module)
        return not self.imports[module] and summary.declarations + summary.examples == 1

    def _keep_references(self, module: str, found: ModuleReferences) -> None:
        share = self._shared_places.setdefault
        self._references[module] = [list(map(share, places, places)) for places in found.likely]
        if found.guessed:
            self._guesses[module] = found.guessed

    @cached_property
    def _resolver(self) -> "Resolver":
        from tracker.lean.source.resolve.catalog import Catalog
        from tracker.lean.source.resolve.resolver import Resolver

        return Resolver(Catalog(self._modules, self.files))

    @cached_property
    def _meanings(self) -> "Meanings":
        from tracker.lean.source.fingerprint.meaning import Meanings

        return Meanings(self._resolver)

    @cached_property
    def _places(self) -> dict[str, list[Place]]:
        self._modules.load(self.files)
        places: dict[str, list[Place]] = {}
        for module in self.files:
            for position, declaration in enumerate(self.declarations(module)):
                places.setdefault(declaration.name, []).append((module, position))
        return places
