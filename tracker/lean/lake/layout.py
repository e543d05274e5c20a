"""Which files are the project, and which modules they are."""

import os
import posixpath
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fnmatch import translate
from pathlib import Path

from tracker.files import decode, digest, read_bytes
from tracker.lean import names
from tracker.lean.lake.lakefile import Lakefile, Target, parse_lakefile
from tracker.lean.source.records import SourceFile
from tracker.project import LAKEFILES, Project
from tracker.store.file_index import FileIndex

MANIFEST = "lake-manifest.json"
OVERRIDES = ".lake/package-overrides.json"  # replaces entries of the manifest
TOOLCHAIN = "lean-toolchain"
PACKAGE_DEFAULTS = "@"


@dataclass(frozen=True)
class Layout:
    name: str
    lakefile: str  # empty for a bare folder
    build_dir: Path
    requires: list[str]
    settings: dict[str, bytes]  # the lakefile, the manifest and `lean-toolchain`, where they exist
    files: list[SourceFile]
    default_targets: list[str]  # for `lake build`
    outside: list[str]  # Lean files under the Lean root that are excluded or in no library

    @property
    def toolchain(self) -> str:
        return decode(self.settings.get(TOOLCHAIN, b""), TOOLCHAIN).strip()

    @property
    def manifest_digest(self) -> str:
        manifest = self.settings.get(MANIFEST)
        return digest(manifest.replace(b"\r\n", b"\n")) if manifest else ""


def read_layout(project: Project, index: FileIndex | None = None) -> Layout:
    """With an `index`, a file that it knows is read only when its text is needed."""
    lean_root, root = project.lean_root, str(project.root)
    prefix = "" if lean_root == project.root else project.relative(lean_root) + "/"
    settings = {
        name: read_bytes(lean_root / name, prefix + name)
        for name in (*LAKEFILES, MANIFEST, OVERRIDES, TOOLCHAIN)
        if (lean_root / name).is_file()
    }
    name = next((name for name in LAKEFILES if name in settings), "")
    lakefile = parse_lakefile(decode(settings[name], prefix + name), prefix + name) if name else Lakefile()
    claims = _Claims(lakefile)
    excluded = _exclusion(project.config.exclude)
    files: dict[str, SourceFile] = {}
    outside = []
    unlisted = set()  # modules that are excluded, yet exist for Lake
    for path in sorted(lean_files(str(lean_root)), key=lambda path: (path.count("/"), path)):
        file = prefix + path
        module, test = claims.module_of(path)
        if not module or module in files or excluded.match(file) or excluded.match(path):
            outside.append(file)
            unlisted.add(module)
            continue
        if index:
            stamp, size, _, content = index.entry(f"{root}/{file}", file)
        else:
            content = read_bytes(f"{root}/{file}", file)
            stamp, size = digest(content), len(content)
        files[module] = SourceFile(module, file, content, stamp, test, size, root, late=bool(index))
    return Layout(
        name=lakefile.name or project.root.name,
        lakefile=prefix + name if name else "",
        build_dir=lean_root / lakefile.build_dir,
        requires=[requirement.name for requirement in lakefile.require],
        settings=settings,
        files=sorted(files.values(), key=lambda source: source.file),
        default_targets=_default_targets(lakefile, {*files, *unlisted}),
        outside=outside,
    )


def _default_targets(lakefile: Lakefile, modules: Collection[str]) -> list[str]:
    """Lake fails on a library that is a folder with no root file. Its modules are asked for instead."""
    rootless = {
        library.name
        for library in lakefile.libraries
        if library.name in lakefile.default_targets
        and not (library.globs or library.roots or library.name in modules)
    }
    within = [f"+{module}" for module in modules if module.partition(".")[0] in rootless] if rootless else []
    if not within:
        return [PACKAGE_DEFAULTS]
    return [target for target in lakefile.default_targets if target not in rootless] + sorted(within)


def lean_files(root: str) -> Iterator[str]:
    """POSIX paths from `root`, without hidden folders, nested Lake projects and the lakefile."""
    seen: set[str] = set()
    folders = [""]
    linked: list[str] = []
    while folders or linked:
        # Links come last, so that a folder reached both ways goes by its own name.
        folder = folders.pop() if folders else linked.pop()
        real = os.path.realpath(f"{root}/{folder}")
        if real in seen:
            continue
        seen.add(real)
        try:
            entries = [entry for entry in os.scandir(real) if not entry.name.startswith(".")]
        except OSError:
            continue
        if folder and any(entry.name in LAKEFILES for entry in entries):
            continue
        for entry in entries:
            try:
                if entry.is_dir():
                    (linked if entry.is_symlink() else folders).append(f"{folder}{entry.name}/")
                elif entry.name.endswith(".lean") and entry.name not in LAKEFILES and entry.is_file():
                    yield folder + entry.name
            except OSError:  # a link that leads to itself
                continue


def _exclusion(globs: list[str]) -> re.Pattern[str]:
    """Matches the files that a glob names, and those in a folder that it names."""
    patterns = []
    for written in globs:
        glob = posixpath.normpath(written.replace("\\", "/")).lstrip("/")
        for spelling in {glob, glob.replace("**/", "")}:
            patterns += [translate(spelling), translate(f"{spelling}/*")]
    return re.compile("|".join(patterns) or "(?!)")


class _Claims:
    """The paths that the lakefile's targets claim: a file by its stem, a folder with its slash."""

    def __init__(self, lakefile: Lakefile) -> None:
        self._claims: dict[str, tuple[str, bool]] = {}
        targets = [*lakefile.libraries, *lakefile.executables]
        driver = names.parts(lakefile.test_driver)
        for target in sorted(targets, key=lambda target: names.parts(target.name) == driver):
            folder = posixpath.normpath(f"{lakefile.src_dir}/{target.src_dir}".replace("\\", "/")) + "/"
            folder = folder.removeprefix("./")
            for path in _claimed_paths(target):
                self._claims.setdefault(folder + path, (folder, names.parts(target.name) == driver))
        if not targets:
            self._claims[""] = "", False

    def module_of(self, path: str) -> tuple[str, bool]:
        """The module's name (empty if no target claims the file), and whether it is a test."""
        stem = claimed = path.removesuffix(".lean")
        while claimed not in self._claims:
            if not claimed:
                return "", False
            claimed = claimed[: claimed.rfind("/", 0, -1) + 1]
        folder, test = self._claims[claimed]
        return names.join(stem.removeprefix(folder).split("/")), test


def _claimed_paths(target: Target) -> Iterator[str]:
    roots = [target.root or target.name] if target.roots is None else target.roots
    globs = [target.globs] if isinstance(target.globs, str) else target.globs
    for glob in [*(f"{root}.*" for root in roots), *globs]:
        path = "/".join(names.parts(glob.removesuffix(".*").removesuffix(".+")))
        if not glob.endswith(".+"):
            yield path
        # Lake builds a module below a plain glob only when that glob is also a root.
        if glob.endswith((".*", ".+")):
            yield f"{path}/"
