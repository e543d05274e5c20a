"""Entering changed, added and deleted files in the ledger's graph of modules."""

from functools import cached_property

from tracker.graphs import regrouped
from tracker.lean.lake.layout import read_layout
from tracker.lean.source.index import SourceIndex
from tracker.lean.source.records import SourceFile
from tracker.plans.statements.prove2me import is_solution_module
from tracker.project import Project
from tracker.store.cache import Cache
from tracker.store.file_index import Entry, FileIndex, listed_names, names_digest
from tracker.store.reads import Changes, Reads
from tracker.update.ledger import Ledger, Module


class NotLocal(Exception):
    """The change may matter anywhere, so the whole analysis must run."""


class Edited:
    """A project just after some changes. Of whole files, only solutions may come and go."""

    def __init__(
        self, project: Project, cache: Cache, ledger: Ledger, reads: Reads, changes: Changes
    ) -> None:
        self.project, self.cache, self.ledger = project, cache, ledger
        self._reads, self._changes, self._root = reads, changes, str(project.root)
        present = [(at, it) for at, it in enumerate(ledger.modules) if not it.is_deleted]
        self.numbers = {it.name: at for at, it in present}
        self._by_file = {it.file: at for at, it in present}
        added, deleted = self._compare_folders()
        lean_root = f"{project.lean_root}/"
        self.layout = read_layout(project, cache, among=[it.removeprefix(lean_root) for it in added])
        if len(self.layout.files) < len(added):
            raise NotLocal
        for path, source in zip(sorted(added), self.layout.files, strict=True):
            self._add(path, source)
        self.modules = [self._number(path) for path in changes.files]
        self.former_imports = {it for module in self.modules for it in ledger.modules[module].imports}
        self._connect({self._number(path) for path in deleted})
        self.whole_size = sum(it.size for it in ledger.modules)

    def source(self, module: int) -> SourceFile:
        it = self.ledger.modules[module]
        path = f"{self._root}/{it.file}"
        entry = self._changes.files.get(path) or Entry(self._reads.contents[path][1], it.size, 0)
        return SourceFile(it.name, it.file, entry.content, entry.digest, it.test, entry.size, self._root)

    def importers(self, module: int) -> list[int]:
        """Without those that only gather imports, each of which would bring in the whole project."""
        known, found = self.ledger.modules, self._importers
        return [it for it in found[module] if not known[it].is_empty or found[it]]

    @cached_property
    def _importers(self) -> list[list[int]]:
        importers: list[list[int]] = [[] for _ in self.ledger.modules]
        for number, module in enumerate(self.ledger.modules):
            for imported in module.imports:
                importers[imported].append(number)
        return importers

    def _number(self, path: str) -> int:
        number = self._by_file.get(path.removeprefix(f"{self._root}/"))
        if number is None or path in self._reads.shared:
            raise NotLocal
        return number

    def _compare_folders(self) -> tuple[list[str], list[str]]:
        """The paths of the Lean files that were added, and deleted. Nothing else in a folder may differ."""
        added: list[str] = []
        deleted: list[str] = []
        for folder, listing in self._changes.folders.items():
            inside = f"{folder}/".removeprefix(f"{self._root}/")
            files = (file[len(inside) :] for file in self._by_file if file.startswith(inside))
            before, names = {it for it in files if "/" not in it}, listed_names(folder, self.cache)
            now = {it for it in names if it.endswith(".lean") and not it.startswith(".")}
            former = names_digest(before.union(set(names) - now))
            if (former, names_digest(names)) != (self._reads.listings[folder], listing):
                raise NotLocal
            added += (f"{folder}/{name}" for name in now - before)
            deleted += (f"{folder}/{name}" for name in before - now)
        return added, deleted

    def _add(self, path: str, source: SourceFile) -> None:
        name, ledger = source.module, self.ledger
        is_new = name not in self.numbers and name not in ledger.foreign_imports
        if not (is_new and is_solution_module(name) and path == f"{self._root}/{source.file}"):
            raise NotLocal
        self._changes.files[path] = FileIndex(self.cache).look_up(path, source.file)
        self.numbers[name] = self._by_file[source.file] = len(ledger.modules)
        ledger.modules.append(Module(name, source.file, source.test, 0))

    def _connect(self, deleted: set[int]) -> None:
        ledger = self.ledger
        sources = {it: self.source(it) for it in self.modules if it not in deleted}
        scanned = SourceIndex(list(sources.values()), self.cache)
        for number, source in sources.items():
            ledger.modules[number].size = source.size
            ledger.connect(number, scanned.summary(source.module), self.numbers)
        for number in deleted:
            it = ledger.modules[number]
            it.imports, it.size, it.is_deleted = (), 0, True
        if any(self._importers[it] or not is_solution_module(ledger.modules[it].name) for it in deleted):
            raise NotLocal
        changed = {*self.modules, *(it for module in self.modules for it in ledger.modules[module].partners)}
        ledger.groups = regrouped(ledger.groups, ledger.needs, changed)
