"""Which files are the project, and which modules they are."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from tracker.errors import InputError
from tracker.files import decode, digest, path_pattern
from tracker.lean import names
from tracker.lean.lake.answers import stored_settings
from tracker.lean.lake.lakefile import Lakefile, Target, parse_lakefile
from tracker.lean.lake.traces import read_trace
from tracker.lean.source.records import SourceFile
from tracker.model import Problem
from tracker.problems import problem
from tracker.project import LAKEFILES, Project
from tracker.store.cache import Cache
from tracker.store.disk import Disk
from tracker.store.file_index import FileIndex

MANIFEST = "lake-manifest.json"
OVERRIDES = ".lake/package-overrides.json"  # replaces entries of the manifest
TOOLCHAIN = "lean-toolchain"
PACKAGE_DEFAULTS = "@"

Claim = tuple[
    int, str, bool
]  # the rank of the target that claims a file, its module, and whether it is a test


@dataclass(frozen=True)
class Layout:
    name: str
    lakefile: str  # empty for a bare folder
    lean_root: Path
    config: Lakefile  # as Lake evaluated it, else as its text reads
    settings: dict[str, bytes]  # the lakefile, the manifest and `lean-toolchain`, where they exist
    files: list[SourceFile]
    default_targets: list[str]  # for `lake build`
    outside: list[str]  # Lean files under the Lean root that are excluded or in no library
    nested_packages: list[str]  # the lakefiles of others below it, which it neither requires nor excludes
    rivals: list[str]  # other files for the same modules, in other libraries; which one counts can change
    preferred_libraries: list[
        str
    ]  # those whose file for a module Lake takes only when it comes to them first

    @property
    def requires(self) -> list[str]:
        return [requirement.name for requirement in self.config.require]

    @property
    def source_folders(self) -> list[Path]:
        targets = [*self.config.libraries, *self.config.executables]
        return [self.lean_root / self.config.src_dir / target.src_dir for target in targets]

    @property
    def olean_folder(self) -> Path:
        return self.lean_root / self.config.build_dir / self.config.lean_lib_dir

    def olean_place(self, module: str) -> Path:
        """Where Lake compiles a module of the project to."""
        return _olean_in(self.olean_folder, module)

    @property
    def problems(self) -> list[Problem]:
        message = "only Lake can work out this setting, so sources may be missed; run `obligations build`"
        line = self.config.computed_at
        return [problem("lakefile-guessed", self.lakefile, line, message)] if line else []

    @property
    def toolchain(self) -> str:
        return decode(self.settings.get(TOOLCHAIN, b""), TOOLCHAIN).strip()

    @property
    def manifest_digest(self) -> str:
        manifest = self.settings.get(MANIFEST)
        return digest(manifest.replace(b"\r\n", b"\n")) if manifest else ""


def read_layout(project: Project, cache: Cache | None = None, *, late: bool = False) -> Layout:
    """A `cache` may hold Lake's own answer. With `late`, a file that it knows is read only when needed."""
    disk, lean_root, root = project.disk, project.lean_root, str(project.root)
    prefix = "" if lean_root == project.root else project.relative(lean_root) + "/"
    settings = {
        name: disk.read_bytes(lean_root / name, prefix + name)
        for name in (*LAKEFILES, MANIFEST, OVERRIDES, TOOLCHAIN)
        if disk.is_file(lean_root / name)
    }
    name = next((name for name in LAKEFILES if name in settings), "")
    lakefile = Lakefile()
    if name:
        text = decode(settings[name], prefix + name)
        lakefile = (cache and stored_settings(cache, text)) or parse_lakefile(text, prefix + name)
    claims = _Claims(lakefile, lean_root, disk)
    excluded = path_pattern(project.config.exclude)
    index = FileIndex(cache) if cache and late else None
    files: dict[str, SourceFile] = {}
    outside = []
    unlisted = set()  # modules that are excluded, yet exist for Lake
    rivals = []
    claimed = [(claims.module_of(path), path) for path in claims.files()]
    claimed.sort(key=lambda it: (it[0][0], it[1].count("/"), it[1]))
    overruling = _compiled_instead(disk, claimed, lean_root / lakefile.build_dir / lakefile.lean_lib_dir)
    for (_, module, test), path in [*overruling, *(it for it in claimed if it not in overruling)]:
        file = posixpath.normpath(prefix + path) if path[0] == "." else prefix + path
        if not module or module in files or excluded.match(file) or excluded.match(path):
            outside.append(file)
            unlisted.add(module)
            rivals += [file] * (module in files)
            continue
        if not file.isascii() and re.search("[\ud800-\udfff]", file):
            raise InputError(f"{file}: its name is not UTF-8, so Lean cannot import it; rename or exclude it")
        if index:
            stamp, size, _, content = disk.indexed(index, f"{root}/{file}", file)
        else:
            content = disk.read_bytes(f"{root}/{file}", file)
            stamp, size = digest(content), len(content)
        files[module] = SourceFile(module, file, content, stamp, test, size, root, late=bool(index))
    return Layout(
        name=lakefile.name.strip("«»") or project.root.name,
        lakefile=prefix + name if name else "",
        lean_root=lean_root,
        config=lakefile,
        settings=settings,
        files=sorted(files.values(), key=lambda source: source.file),
        default_targets=_default_targets(lakefile, {*files, *unlisted}),
        outside=outside,
        nested_packages=[
            prefix + it
            for it in sorted(claims.nested)
            if not (excluded.match(prefix + it) or excluded.match(it))
            and _is_unread(posixpath.dirname(it), lakefile, project, [*files.values()], prefix)
        ],
        rivals=rivals,
        preferred_libraries=[
            library.name
            for rank, library in enumerate(lakefile.libraries[::-1])
            if any(claim[0] == rank for claim, _ in overruling)
        ],
    )


def _compiled_instead(
    disk: Disk, claimed: list[tuple[Claim, str]], olean_folder: Path
) -> list[tuple[Claim, str]]:
    """The files that Lake last compiled, although a file of better rank is the same module.

    An import means the file of the later library. But a library that is built as a target brings its own
    file, so only the trace can tell.
    """
    holders = Counter(module for (_, module, _), _ in claimed if module)
    found = []
    for module in (module for module, count in holders.items() if count > 1):
        candidates = [candidate for candidate in claimed if candidate[0][1] == module]
        source = read_trace(_olean_in(olean_folder, module), disk).source
        matching = (candidate for candidate in candidates if source.endswith(f"/{candidate[1]}"))
        compiled = max(matching, key=lambda candidate: len(candidate[1]), default=candidates[0])
        found += [compiled] * (compiled != candidates[0])
    return found


def _olean_in(folder: Path, module: str) -> Path:
    return folder / ("/".join(names.parts(module)) + ".olean")


def _is_unread(
    folder: str, lakefile: Lakefile, project: Project, files: list[SourceFile], prefix: str
) -> bool:
    """Whether a package in that folder has Lean files, and the project neither requires nor claims them."""
    required = {posixpath.normpath(it.path) for it in lakefile.require if it.path}
    is_claimed = any(it.file.startswith(f"{prefix}{folder}/") for it in files)
    return (
        folder not in required
        and not is_claimed
        and any(lean_files(project.disk, str(project.lean_root / folder)))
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


def lean_files(disk: Disk, root: str, nested: list[str] | None = None) -> Iterator[str]:
    """POSIX paths from `root`, without hidden folders, the lakefile and nested Lake projects.

    `nested` gets the lakefiles of those.
    """
    seen: set[str] = set()
    folders = [""]
    linked: list[str] = []
    while folders or linked:
        # Links come last, so that a folder reached both ways goes by its own name.
        folder = folders.pop() if folders else linked.pop()
        real = disk.real_path(f"{root}/{folder}")
        if real in seen:
            continue
        seen.add(real)
        entries = [entry for entry in disk.entries(real) if not entry.name.startswith(".")]
        if folder and (lakefiles := [entry.name for entry in entries if entry.name in LAKEFILES]):
            if nested is not None:
                nested.append(folder + min(lakefiles))
            continue
        for entry in entries:
            try:
                if entry.is_dir():
                    (linked if entry.is_symlink() else folders).append(f"{folder}{entry.name}/")
                elif entry.name.endswith(".lean") and entry.name not in LAKEFILES and entry.is_file():
                    yield folder + entry.name
            except OSError:  # a link that leads to itself
                continue


class _Claims:
    """The paths that the lakefile's targets claim: a file by its stem, a folder with its slash."""

    def __init__(self, lakefile: Lakefile, root: Path, disk: Disk) -> None:
        self._disk = disk
        self.nested: list[str] = []  # lakefiles, once `files` has walked
        self._root = root
        self._claims: dict[str, tuple[int, str, bool]] = {}
        targets = [*lakefile.libraries, *lakefile.executables]
        driver = names.parts(lakefile.test_driver)
        # Where two files have one module's name, Lake takes that of the later library.
        ranks = {id(it): rank for rank, it in enumerate([*lakefile.libraries[::-1], *lakefile.executables])}
        for target in sorted(targets, key=lambda target: names.parts(target.name) == driver):
            written = posixpath.join(lakefile.src_dir, target.src_dir).replace("\\", "/")
            folder = f"{Path(os.path.relpath(root / written, root)).as_posix()}/".removeprefix("./")
            for path in _claimed_paths(target):
                claim = ranks[id(target)], folder, names.parts(target.name) == driver
                self._claims.setdefault(folder + path, claim)
        if not targets:
            self._claims[""] = 0, "", False

    def files(self) -> set[str]:
        """All Lean files, and the claimed ones in places that a walk passes over or does not reach."""
        disk, root = self._disk, self._root
        found = set(lean_files(disk, str(root), self.nested))
        for path, (_, folder, _) in self._claims.items():
            steps = [Path(folder), *Path(folder).parents[:-1]] if folder else []
            if any(it.name.startswith(".") or _has_lakefile(disk, root / it) for it in steps):
                if path.endswith("/"):
                    found.update(path + below for below in lean_files(disk, str(root / path)))
                elif disk.is_file(root / f"{path}.lean"):
                    found.add(f"{path}.lean")
        return found

    def module_of(self, path: str) -> Claim:
        """The module's name is empty if nothing claims the file."""
        stem = claimed = path.removesuffix(".lean")
        while claimed not in self._claims:
            if not claimed:
                return 0, "", False
            claimed = claimed[: claimed.rfind("/", 0, -1) + 1]
        rank, folder, test = self._claims[claimed]
        return rank, names.join(stem.removeprefix(folder).split("/")), test


def _has_lakefile(disk: Disk, folder: Path) -> bool:
    return any(disk.is_file(folder / name) for name in LAKEFILES)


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
