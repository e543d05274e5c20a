"""The scans of a project's modules, each made once for its content and loaded when it is needed."""

import sys
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import msgpack

from tracker.files import code_digest, decode, digest
from tracker.lean.source.imports import ImportGraph
from tracker.lean.source.records import ModuleSummary, Rule, Scan, SourceFile
from tracker.store.cache import Cache

if TYPE_CHECKING:
    from tracker.lean.source.scan.lexer import Lexed

_LEXED_CHARACTERS = 32 * 2**20  # how much text stays lexed


class Modules:
    """The scanner is imported only when there is something to scan: its patterns are slow to compile."""

    def __init__(self, files: list[SourceFile], cache: Cache) -> None:
        self.files = {file.module: file for file in files}
        self.cache = cache
        self.version = code_digest()[:12]
        self._scans: dict[str, Scan] = {}
        self._lexed: dict[str, Lexed] = {}
        self._lexed_size = 0
        self._deep_digests: dict[str, str] = {}
        self._imported_holes: dict[str, tuple[list[Rule], str]] = {}  # with their digest
        self.summaries = cache.get_many("summary", self._stamps(self.files), ModuleSummary)
        if missing := [file for file in files if file.module not in self.summaries]:
            self._scan_afresh(missing)
        for summary in self.summaries.values():  # there may be a million imports of far fewer names
            summary.imports = tuple(map(sys.intern, summary.imports))
        if any(summary.hole_rules for summary in self.summaries.values()):
            self._apply_hole_rules()

    @cached_property
    def graph(self) -> ImportGraph:
        return ImportGraph({module: self.summaries[module].imports for module in self.files})

    def text(self, module: str) -> str:
        file = self.files[module]
        return decode(file.content, file.file)

    def lexed(self, module: str) -> "Lexed":
        if module not in self._lexed:
            from tracker.lean.source.scan.lexer import Lexed

            if self._lexed_size > _LEXED_CHARACTERS:
                self._lexed, self._lexed_size = {}, 0
            self._lexed[module] = Lexed(self.text(module))
            self._lexed_size += len(self.files[module].content) + 1000
        return self._lexed[module]

    def scan(self, module: str) -> Scan:
        if module not in self._scans:
            self.load([module])
        return self._scans[module]

    def load(self, modules: Iterable[str]) -> None:
        """Fetches many scans at once."""
        wanted = [module for module in modules if module not in self._scans]
        for suffix in ("", "+holes"):
            some = [module for module in wanted if (module in self._imported_holes) == bool(suffix)]
            self._scans |= self.cache.get_many("scan" + suffix, self._stamps(some), Scan)
        for module in wanted:
            if module not in self._scans:
                self._rescan(module)

    def deep_digest(self, module: str) -> str:
        if not self._deep_digests:
            graph, digests = self.graph, self._deep_digests
            # Lean cannot build a cycle, so one that depends on every file is good enough there.
            everything = digest(*(self.files[name].digest for name in graph.order)) if graph.cycles else ""
            for name in graph.order:
                below = "".join(digests.get(other, everything) for other in graph.imports[name])
                digests[name] = digest(self.files[name].digest, below)
        return self._deep_digests[module]

    def _stamps(self, modules: Iterable[str]) -> dict[str, str]:
        files, holes, version = self.files, self._imported_holes, self.version
        return {m: version + files[m].digest + (holes[m][1] if m in holes else "") for m in modules}

    def _scan_afresh(self, files: list[SourceFile]) -> None:
        from tracker.lean.source.scan.workers import scan_files

        decoder = msgpack.Decoder(ModuleSummary)
        for file, (summary, found) in scan_files(files):
            self.summaries[file.module] = decoder.decode(summary)
            self.cache.put_encoded("summary", file.module, self.version + file.digest, summary)
            self.cache.put_encoded("scan", file.module, self.version + file.digest, found)

    def _rescan(self, module: str) -> None:
        from tracker.lean.source.scan.declarations import summary_and_scan

        rules = self._imported_holes[module][0] if module in self._imported_holes else ()
        summary, found = summary_and_scan(self.text(module), rules, self.files[module].file)
        self.summaries[module], self._scans[module] = summary, found
        suffix, stamp = "+holes" if rules else "", self._stamps([module])[module]
        self.cache.put("scan" + suffix, module, stamp, found)
        self.cache.put("summary" + suffix, module, stamp, summary)

    def _apply_hole_rules(self) -> None:
        """Finding who imports a spelling of `sorry` means a search of the text, so that is cached too."""
        stamp = digest(self.version, "".join(module + file.digest for module, file in self.files.items()))
        known = self.cache.get("hole-rules", "", stamp, dict[str, list[Rule]])
        if known is None:
            self.cache.put("hole-rules", "", stamp, dict(self._spread_hole_rules()))
        for module, rules in (known or {}).items():
            self._import_hole_rules(module, rules)

    def _spread_hole_rules(self) -> Iterator[tuple[str, list[Rule]]]:
        """Each module that imports such rules and seems to use them. It may define more in their terms."""
        offered: dict[str, frozenset[Rule]] = {}
        for module in self.graph.order:
            sets = [offered[name] for name in self.graph.imports[module] if name in offered]
            rules = max(sets, key=len, default=frozenset())
            for other in sets:
                rules = rules if other is rules or other <= rules else rules | other
            content = self.files[module].content
            if used := [rule for rule in rules if rule.atoms[0].split()[0].encode() in content]:
                self._import_hole_rules(module, used)
                yield module, used
            if own := self.summaries[module].hole_rules:
                rules = rules | {
                    Rule(rule.atoms, 0, 0, 0, rule.namespace, category=rule.category, hole=True)
                    for rule in own
                }
            if rules:
                offered[module] = rules

    def _import_hole_rules(self, module: str, rules: list[Rule]) -> None:
        described = sorted(repr((rule.atoms, rule.namespace, rule.category)) for rule in rules)
        self._imported_holes[module] = rules, digest(*described)
        stamp = self._stamps([module])[module]
        if summary := self.cache.get("summary+holes", module, stamp, ModuleSummary):
            self.summaries[module] = summary
        else:
            self._rescan(module)
