"""Entering changed, added and deleted files in the graph of modules."""

from tracker.graphs import regrouped
from tracker.lean.lake.layout import Layout, read_layout
from tracker.lean.source.index import SourceIndex
from tracker.lean.source.records import ModuleSummary, SourceFile
from tracker.plans.statements.prove2me import is_solution_module
from tracker.project import Project
from tracker.store.cache import Cache
from tracker.store.file_index import FileEntry, FileIndex, listed_names, names_digest
from tracker.store.reads import Changes, Reads
from tracker.update.modules import ModuleGraph, ModuleRow

_NOTHING = ModuleSummary((), 0, False)


class NotLocal(Exception):
    """The change may matter anywhere, so the whole analysis must run."""


class Edits:
    """Of whole files, only solutions may come and go. `changes` gains the added ones."""

    def __init__(
        self, project: Project, cache: Cache, modules: ModuleGraph, reads: Reads, changes: Changes
    ) -> None:
        self.project, self.cache, self.modules = project, cache, modules
        self._reads, self._changes, self._root = reads, changes, f"{project.root}/"
        added, deleted = self._compare_folders()
        self.layout = self._add_all(added)
        by_path = self._changed_modules()
        self.edited = list(by_path.values())
        self.former_imports = {it for number in self.edited for it in modules[number].imports}
        gone = {by_path[path] for path in deleted}
        self.added_modules = sum(not it.test for it in self.layout.files) - sum(
            not modules[it].test for it in gone
        )
        # An edit that breaks a circle changes the verdicts of all that was in it, whatever they use.
        edited = set(self.edited)
        self.former_groups = [it for it in modules.index.groups if not edited.isdisjoint(it)]
        self._connect(gone)
        if not any(map(is_solution_module, modules.index.names)):  # then the layout itself is in doubt
            raise NotLocal

    def source(self, number: int) -> SourceFile:
        it = self.modules[number]
        path = self._root + it.file
        entry = self._changes.files.get(path) or FileEntry(self._reads.contents[path][1], it.size, 0)
        return SourceFile(it.name, it.file, entry.content, entry.digest, it.test, entry.size, self._root[:-1])

    def _compare_folders(self) -> tuple[list[str], list[str]]:
        """The paths of the Lean files that were added, and deleted. Nothing else in a folder may differ."""
        added: list[str] = []
        deleted: list[str] = []
        for folder, listing in self._changes.folders.items():
            inside = f"{folder}/".removeprefix(self._root)
            files = (file[len(inside) :] for file in self.modules.index.files if file.startswith(inside))
            before, names = {it for it in files if it and "/" not in it}, listed_names(folder, self.cache)
            now = {it for it in names if it.endswith(".lean") and not it.startswith(".")}
            former = names_digest(before.union(set(names) - now))
            if (former, names_digest(names)) != (self._reads.listings[folder], listing):
                raise NotLocal
            added += (f"{folder}/{name}" for name in now - before)
            deleted += (f"{folder}/{name}" for name in before - now)
        return added, deleted

    def _changed_modules(self) -> dict[str, int]:
        """Their numbers, by path."""
        paths, files = self._changes.files, self.modules.index.files
        changed = {path.removeprefix(self._root) for path in paths}
        by_path = {self._root + file: at for at, file in enumerate(files) if file in changed}
        if len(by_path) < len(paths) or not self._reads.shared.isdisjoint(paths):
            raise NotLocal
        return by_path

    def _add_all(self, paths: list[str]) -> Layout:
        """Gives the project's layout, with only those files."""
        among = [it.removeprefix(f"{self.project.lean_root}/") for it in paths]
        layout = read_layout(self.project, self.cache, among=among)
        if sorted(paths) != [self._root + it.file for it in layout.files]:
            raise NotLocal
        for source in layout.files:
            self._add(source)
        return layout

    def _add(self, source: SourceFile) -> None:
        name, path, index = source.module, self._root + source.file, self.modules.index
        if name in self.modules.numbers or name in index.foreign_imports or not is_solution_module(name):
            raise NotLocal
        self._changes.files[path] = FileIndex(self.cache).look_up(path, source.file)
        number = self.modules.numbers[name] = len(index.names)
        self.modules[number] = ModuleRow(name, source.file, source.test, 0)
        index.names.append(name)
        index.files.append(source.file)

    def _connect(self, deleted: set[int]) -> None:
        modules, index = self.modules, self.modules.index
        sources = {it: self.source(it) for it in self.edited}
        scanned = SourceIndex([it for number, it in sources.items() if number not in deleted], self.cache)
        for number, source in sources.items():
            index.size += source.size - modules[number].size
            modules[number].size = source.size
            modules.connect(number, _NOTHING if number in deleted else scanned.summary(source.module))
        for number in deleted:
            if modules[number].importers or not is_solution_module(modules[number].name):
                raise NotLocal
            modules[number].is_deleted, index.names[number], index.files[number] = True, "", ""
        changed = {*self.edited, *(it for number in self.edited for it in modules[number].partners)}
        index.groups = regrouped(index.groups, modules.needs, changed)
