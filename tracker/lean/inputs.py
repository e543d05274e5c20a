"""Everything that a compiled module depends on, by content. Evidence counts while its stamp is unchanged."""

import os
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path, PurePath

import msgspec
from msgspec import Struct

from tracker.files import code_digest, decode_loosely, digest
from tracker.graphs import dependents, reachable
from tracker.lean import names
from tracker.lean.lake.answers import Watched, stored_watched
from tracker.lean.lake.layout import MANIFEST, OVERRIDES, Layout, lean_files
from tracker.lean.source.index import SourceIndex
from tracker.project import LAKEFILES, Project
from tracker.store.cache import Cache
from tracker.store.file_index import FileIndex

_IMPORT = re.compile(r"\bimport\s+(?:all\s+)?((?:«[^»]*»|[\w.'!?])+)")


class _Package(Struct):
    name: str
    dir: str = ""  # only a path dependency has one
    sub_dir: str | None = msgspec.field(default=None, name="subDir")


class _Manifest(Struct, rename="camel"):
    packages_dir: str = ".lake/packages"
    packages: list[_Package] = []


class Inputs:
    def __init__(self, project: Project, layout: Layout, sources: SourceIndex, cache: Cache) -> None:
        self.project = project
        self.layout = layout
        self.sources = sources
        self.cache = cache
        self._disk = project.disk
        self._index = FileIndex(cache)
        self._root = project.lean_root

    @cached_property
    def watched(self) -> Watched:
        return stored_watched(self.cache)

    @cached_property
    def packages(self) -> dict[str, Path]:
        """The folder of each dependency in the manifest, fetched or not."""
        manifest = self._manifest(MANIFEST)
        folders = {}
        for package in manifest.packages + self._manifest(OVERRIDES).packages:
            name = package.name.strip("«»")
            folder = package.dir or f"{manifest.packages_dir}/{name}/{package.sub_dir or ''}"
            folders[name] = self._disk.resolve(self._root / folder)
        return folders

    @cached_property
    def vendored(self) -> list[Path]:
        """The folders of the packages that are the project's own files, and no checkout or download."""
        root = self.project.root
        inside = (folder for folder in self.packages.values() if folder.is_relative_to(root))
        return [
            folder
            for folder in inside
            if not (".lake" in folder.relative_to(root).parts or self._disk.kind(folder / ".git"))
        ]

    @cached_property
    def foreign_files(self) -> list[str]:
        """Absolute paths of the sources that the project may import, besides its own and the toolchain's."""
        folders = [
            *self.packages.values(),
            *(self._disk.resolve(self._root / it) for it in self.watched.source_folders),
        ]
        files = []
        for folder in map(Path.as_posix, folders):
            lakefiles = (name for name in LAKEFILES if self._disk.is_file(f"{folder}/{name}"))
            files += [f"{folder}/{path}" for path in (*sorted(lean_files(self._disk, folder)), *lakefiles)]
        return files + self._outside_imports[0]

    @cached_property
    def foreign_digest(self) -> str:
        return digest(*(file.rpartition("/")[2] + self._digest_of(file) for file in self.foreign_files))

    @property
    def imported_from_outside(self) -> list[str]:
        """Modules of the project that an excluded file imports, where the project imports that file."""
        return self._outside_imports[1]

    @cached_property
    def environment(self) -> str:
        """Digests the lakefile, the manifest, `lean-toolchain` and the inputs of all dependencies."""
        return digest(
            code_digest(),
            *(digest(name, content) for name, content in self.layout.settings.items()),
            self.foreign_digest,
            *(self._digest_of(f"{self.project.root.as_posix()}/{file}") for file in self.layout.rivals),
            *map(self.digest_of_files, self.watched.included_by_dependencies.values()),
            *map(self._own_stamp, self.imported_from_outside),
        )

    def stamp(self, module: str) -> str:
        return f"{self.environment}-{self._own_stamp(module)}"

    @cached_property
    def whole_stamp(self) -> str:
        """Changes with any input of any module."""
        sources = (source.module + source.digest for source in self.layout.files)
        return digest(self.environment, *sources, *map(self.digest_of_files, self.watched.included.values()))

    def digest_of_files(self, paths: Iterable[str]) -> str:
        """Of files given from the Lean root, whether they exist or not."""
        files = (self._root / path for path in paths)
        return digest(*(self._digest_of(it.as_posix()) if self._disk.is_file(it) else "" for it in files))

    def from_lean_root(self, path: Path | str) -> str:
        """A path as the cache holds it, so that the project can be moved."""
        with suppress(ValueError):  # it is on another drive
            path = os.path.relpath(path, self._root)
        return PurePath(path).as_posix()

    @cached_property
    def modules_by_path(self) -> dict[str, str]:
        """Modules by path from the Lean root, as Lake's messages give it."""
        project = self.project
        prefix = "" if self._root == project.root else project.relative(self._root) + "/"
        return {source.file.removeprefix(prefix): source.module for source in self.layout.files}

    def imports(self, module: str) -> list[str]:
        """Its direct imports within the project."""
        return [name for name in self.sources.summary(module).imports if name in self.sources.files]

    def foreign_imports(self, module: str) -> list[str]:
        return [name for name in self.sources.summary(module).imports if name not in self.sources.files]

    def outermost(self, modules: Collection[str]) -> list[str]:
        """Those that none of the others imports."""
        return sorted(set(modules).difference(*map(self.imports, modules)))

    def _digest_of(self, path: str) -> str:
        return self._disk.indexed(self._index, path).digest

    def _own_stamp(self, module: str) -> str:
        return self.sources.deep_digest(module) + self._included_digests.get(module, "")

    @cached_property
    def _included_digests(self) -> dict[str, str]:
        """By module, of the files that it and its imports read with `include_str`."""
        digests: dict[str, str] = {}
        for module, paths in self.watched.included.items():
            own = self.digest_of_files(paths)
            for user in dependents([module], self.sources.files, self.imports):
                digests[user] = digest(digests.get(user, ""), own)
        return digests

    def _manifest(self, name: str) -> _Manifest:
        with suppress(msgspec.DecodeError):  # Lake will say what is wrong with it
            return msgspec.json.decode(self.layout.settings.get(name, b"{}"), type=_Manifest)
        return _Manifest()

    @cached_property
    def _outside_imports(self) -> tuple[list[str], list[str]]:
        """The excluded and unclaimed files that the project imports, and the modules that those import."""
        if not self.layout.outside:
            return [], []
        own, root = self.sources.files, self.project.root.as_posix()
        outside = _modules_among(self.layout.outside)

        def files_of(name: str) -> list[str]:
            return [] if name in own else [f"{root}/{file}" for file in outside.get(name, ())]

        def imports_of(name: str) -> list[str]:
            texts = (decode_loosely(self._disk.read_bytes(file, file)) for file in files_of(name))
            return [names.join(names.parts(it)) for text in texts for it in _IMPORT.findall(text)]

        reached = sorted(reachable((it for module in own for it in self.foreign_imports(module)), imports_of))
        return [file for name in reached for file in files_of(name)], [it for it in reached if it in own]


def _modules_among(files: list[str]) -> dict[str, list[str]]:
    """The files that each module name could mean, whatever their source folder is."""
    meanings: dict[str, list[str]] = {}
    for file in files:
        path = file.removesuffix(".lean").split("/")
        for start in range(len(path)):
            meanings.setdefault(names.join(path[start:]), []).append(file)
    return meanings
