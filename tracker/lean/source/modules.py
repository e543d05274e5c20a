"""The scans of a project's modules, each made once for its content and loaded when it is needed."""

import sys
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from msgspec import Raw, msgpack

from tracker.files import decode, digest
from tracker.lean.source.imports import ImportGraph
from tracker.lean.source.records import ModuleSummary, Rule, Scan, SourceFile
from tracker.parallel import map_on_all_cores
from tracker.store.cache import Cache
from tracker.store.table import Table

if TYPE_CHECKING:
    from tracker.lean.source.scan.lexer import Lexed

PARALLEL_FROM_BYTES = 2**18  # less work than this does not pay for a process
MANY_MODULES = 10_000  # with more, memory is dearer than reading something twice
_LEXED_CHARACTERS = 16 * 2**20  # how much text stays lexed


class Modules:
    """The scanner is imported only when there is something to scan: its patterns are slow to compile."""

    def __init__(self, files: list[SourceFile], cache: Cache) -> None:
        self.files = {file.module: file for file in files}
        self.cache = cache
        self._summary_rows = Table.shared(cache, "summaries", ModuleSummary)
        self._scan_rows = Table.shared(cache, "scans", Scan)
        self._scans: dict[str, Scan] = {}
        self._lexed: dict[str, Lexed] = {}
        self._lexed_size = 0
        self._deep_digests: dict[str, str] = {}
        self._imported_holes: dict[str, tuple[list[Rule], str]] = {}  # with their digest
        for module in self.files:  # a million imports may share far fewer strings
            sys.intern(module)
        stored = ((it.module, self._summary_rows.get(it.module, it.digest)) for it in files)
        self.summaries = {module: _with_shared_names(found) for module, found in stored if found}
        if missing := [file for file in files if file.module not in self.summaries]:
            self._scan_afresh(missing)
        for table in cache.tables.values():
            table.flush()
        if any(summary.hole_rules for summary in self.summaries.values()):
            self._apply_hole_rules()

    @cached_property
    def graph(self) -> ImportGraph:
        return ImportGraph({module: self.summaries[module].imports for module in self.files})

    def text(self, module: str) -> str:
        file = self.files[module]
        text = decode(file.content, file.file)
        self._let_go(file)
        return text

    def lexed(self, module: str) -> "Lexed":
        if module not in self._lexed:
            from tracker.lean.source.scan.lexer import Lexed

            if self._lexed_size > _LEXED_CHARACTERS:
                self._lexed, self._lexed_size = {}, 0
            self._lexed[module] = Lexed(self.text(module))
            self._lexed_size += self.files[module].size + 4000
        return self._lexed[module]

    def scan(self, module: str) -> Scan:
        found = self._scans.get(module)
        if found is None:
            found = self._scans[module] = self._scan_rows.get(*self.row(module)) or self._rescan(module)
        return found

    def load(self, modules: Iterable[str]) -> None:
        for module in modules:
            self.scan(module)
        self._scan_rows.flush()

    def free_memory(self) -> None:
        self._lexed, self._lexed_size, self._deep_digests = {}, 0, {}
        for file in self.files.values():
            self._let_go(file)

    def forget_small_scans(self) -> None:
        self._scans = {module: it for module, it in self._scans.items() if len(it.declarations) > 1}

    def deep_digest(self, module: str) -> str:
        if not self._deep_digests:
            graph, digests = self.graph, self._deep_digests
            # Lean cannot build a cycle, so one that depends on every file is good enough there.
            everything = digest(*(self.files[name].digest for name in graph.order)) if graph.cycles else ""
            for name in graph.order:
                below = "".join(digests.get(other, everything) for other in graph.imports[name])
                digests[name] = digest(self.files[name].digest, below)
        return self._deep_digests[module]

    def row(self, module: str) -> tuple[str, str]:
        """The key and stamp of its scan, which has a second row where it imports a spelling of `sorry`."""
        stamp, holes = self.files[module].digest, self._imported_holes.get(module)
        return (f"{module} +holes", stamp + holes[1]) if holes else (module, stamp)

    def _let_go(self, file: SourceFile) -> None:
        if file.late and len(self.files) > MANY_MODULES:
            file.loaded = None

    def _scan_afresh(self, files: list[SourceFile]) -> None:
        from tracker.lean.source.scan.declarations import summary_and_scan

        def scan(file: SourceFile) -> bytes:
            return msgpack.encode(summary_and_scan(decode(file.content, file.file), (), file.file))

        split = msgpack.Decoder(tuple[Raw, Raw]).decode
        results = map_on_all_cores(scan, files, worth_it=sum(it.size for it in files) >= PARALLEL_FROM_BYTES)
        for file, result in zip(files, results, strict=True):
            summary, found = map(bytes, split(result))
            self._let_go(file)
            self.summaries[file.module] = _with_shared_names(self._summary_rows.decode(summary))
            self._summary_rows.put(file.module, file.digest, summary)
            self._scan_rows.put(file.module, file.digest, found)
        self._scan_rows.flush()

    def _rescan(self, module: str) -> Scan:
        from tracker.lean.source.scan.declarations import summary_and_scan

        rules = self._imported_holes[module][0] if module in self._imported_holes else ()
        self.summaries[module], found = summary_and_scan(self.text(module), rules, self.files[module].file)
        self._summary_rows.put(*self.row(module), msgpack.encode(self.summaries[module]))
        self._scan_rows.put(*self.row(module), msgpack.encode(found))
        return found

    def _apply_hole_rules(self) -> None:
        """Scans again each module that imports spellings of `sorry` and seems to use them."""
        searches = Table.shared(self.cache, "hole-words", list[str])
        offered: dict[str, frozenset[Rule]] = {}
        for module in self.graph.order:
            sets = list(filter(None, map(offered.get, self.graph.imports[module])))
            rules = max(sets, key=len, default=frozenset())
            for other in sets:
                rules = rules if other is rules or other <= rules else rules | other
            if rules:
                file, (words, of_words) = self.files[module], _first_words(rules)
                if (found := searches.get(module, file.digest + of_words)) is None:
                    found = [word for word in words if word.encode() in file.content]
                    searches.put(module, file.digest + of_words, msgpack.encode(found))
                if found:
                    self._import_hole_rules(module, [it for it in rules if it.atoms[0].split()[0] in found])
            if own := self.summaries[module].hole_rules:
                rules |= {
                    Rule(it.atoms, 0, 0, 0, it.namespace, category=it.category, hole=True) for it in own
                }
            offered[module] = rules

    def _import_hole_rules(self, module: str, rules: list[Rule]) -> None:
        described = sorted(repr((rule.atoms, rule.namespace, rule.category)) for rule in rules)
        self._imported_holes[module] = rules, digest(*described)
        if summary := self._summary_rows.get(*self.row(module)):
            self.summaries[module] = summary
        else:
            self._rescan(module)


def _with_shared_names(summary: ModuleSummary) -> ModuleSummary:
    summary.imports = tuple(map(sys.intern, summary.imports))
    return summary


@lru_cache
def _first_words(rules: frozenset[Rule]) -> tuple[list[str], str]:
    """With their digest."""
    words = sorted({rule.atoms[0].split()[0] for rule in rules})
    return words, digest(*words)
