"""Everything that a compiled module depends on, by content. Evidence counts while its stamp is unchanged."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec import Struct

from tracker.files import code_digest, digest, read_bytes
from tracker.lean import names
from tracker.lean.lake.layout import MANIFEST, OVERRIDES, Layout, lean_files
from tracker.lean.source.index import SourceIndex
from tracker.project import LAKEFILES, Project


class _Package(Struct):
    name: str
    dir: str = ""  # only a path dependency has one
    sub_dir: str | None = msgspec.field(default=None, name="subDir")


class _Manifest(Struct, rename="camel"):
    packages_dir: str = ".lake/packages"
    packages: list[_Package] = []


class Inputs:
    def __init__(self, project: Project, layout: Layout, sources: SourceIndex) -> None:
        self.project = project
        self.layout = layout
        self.sources = sources

    @cached_property
    def packages(self) -> dict[str, Path]:
        """The folder of each dependency in the manifest, fetched or not."""
        manifest = self._manifest(MANIFEST)
        folders = {}
        for package in manifest.packages + self._manifest(OVERRIDES).packages:
            name = package.name.strip("«»")
            folder = package.dir or f"{manifest.packages_dir}/{name}/{package.sub_dir or ''}"
            folders[name] = (self.project.lean_root / folder).resolve()
        return folders

    @cached_property
    def foreign_files(self) -> list[str]:
        """Absolute paths of the sources that the project may import, besides its own and the toolchain's."""
        files = [
            f"{folder.as_posix()}/{path}"
            for folder in self.packages.values()
            for path in (
                *sorted(lean_files(str(folder))),
                *(name for name in LAKEFILES if (folder / name).is_file()),
            )
        ]
        if self._imports_outside_file():
            files += [f"{self.project.root.as_posix()}/{file}" for file in self.layout.outside]
        return files

    @cached_property
    def environment(self) -> str:
        """Digests the lakefile, the manifest, `lean-toolchain` and the sources of all dependencies."""
        settings = (digest(name, content) for name, content in self.layout.settings.items())
        foreign = (digest(file.rpartition("/")[2], read_bytes(file, file)) for file in self.foreign_files)
        return digest(code_digest(), *settings, *foreign)

    def stamp(self, module: str) -> str:
        return f"{self.environment}-{self.sources.deep_digest(module)}"

    @cached_property
    def whole_stamp(self) -> str:
        """Changes with any input of any module."""
        return digest(self.environment, *(source.module + source.digest for source in self.layout.files))

    @cached_property
    def modules_by_path(self) -> dict[str, str]:
        """Modules by path from the Lean root, as Lake's messages give it."""
        project = self.project
        prefix = "" if project.lean_root == project.root else project.relative(project.lean_root) + "/"
        return {source.file.removeprefix(prefix): source.module for source in self.layout.files}

    def imports(self, module: str) -> list[str]:
        """Its direct imports within the project."""
        return [name for name in self.sources.summary(module).imports if name in self.sources.files]

    def _manifest(self, name: str) -> _Manifest:
        with suppress(msgspec.DecodeError):  # Lake will say what is wrong with it
            return msgspec.json.decode(self.layout.settings.get(name, b"{}"), type=_Manifest)
        return _Manifest()

    def _imports_outside_file(self) -> bool:
        if not self.layout.outside:
            return False
        imported = {name for module in self.sources.files for name in self.sources.summary(module).imports}
        return not modules_among(self.layout.outside).keys().isdisjoint(imported - self.sources.files.keys())


def modules_among(files: list[str]) -> dict[str, list[str]]:
    """The files that each module name could mean, whatever their source folder is."""
    meanings: dict[str, list[str]] = {}
    for file in files:
        path = file.removesuffix(".lean").split("/")
        for start in range(len(path)):
            meanings.setdefault(names.join(path[start:]), []).append(file)
    return meanings
