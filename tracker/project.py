"""Finding a project's root and reading its `config.toml`."""

from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from os.path import relpath
from pathlib import Path, PurePath
from typing import Any

from msgspec import Struct

from tracker.errors import InputError
from tracker.files import read_text
from tracker.store.disk import DISK, Disk
from tracker.toml_input import TomlFile

CONFIG_FILE = "obligations/config.toml"
LAKEFILES = ("lakefile.lean", "lakefile.toml")  # in Lake's order of preference
BLUEPRINT_FILES = ("web.tex", "content.tex")  # in blueprint/src, the first that exists
STANDARD_AXIOMS = ("propext", "Classical.choice", "Quot.sound")
SORRY_AXIOM = "sorryAx"
# Before Lean 4.29 all native evaluation rests on these. Later it adds axioms with names of the second kind.
NATIVE_AXIOMS = ("Lean.ofReduceBool", "Lean.ofReduceNat", "Lean.trustCompiler")
_ANY_NATIVE_AXIOM = "«any declaration»._native.native_decide.ax_1"


class Config(Struct, kw_only=True):
    lean_root: str = "."
    allowed_axioms: list[str] = []
    exclude: list[str] = []
    repository: str = ""
    check: dict[str, Any] = {}  # the gate's table, which the gate validates
    tasks: dict[str, Any] = {}  # likewise, for the task list

    def allows(self, axiom: str) -> bool:
        if axiom == SORRY_AXIOM:
            return False
        if axiom in NATIVE_AXIOMS and self.allows(_ANY_NATIVE_AXIOM):
            return True
        return axiom in STANDARD_AXIOMS or any(fnmatchcase(axiom, glob) for glob in self.allowed_axioms)


@dataclass(frozen=True)
class Project:
    root: Path
    config: Config
    cache_dir: Path
    disk: Disk = field(default=DISK, repr=False, compare=False)  # all that the analysis reads goes through it

    @property
    def lean_root(self) -> Path:
        return self.disk.resolve(self.root / self.config.lean_root)

    @property
    def missions_dir(self) -> Path:
        return self.root / "obligations"

    def relative(self, path: Path) -> str:
        """A path as reports spell it."""
        return PurePath(relpath(path, self.root)).as_posix()


def find_project(start: Path, cache_dir: Path | None = None) -> Project:
    """The project around `start`. Without a config or a lakefile, `start` is a bare folder of Lean files."""
    if not start.is_dir():
        raise InputError(f"{start}: no such folder; pass the project's folder to -C")
    start = start.resolve()
    folders = [start, *start.parents]
    root = (
        next((folder for folder in folders if (folder / CONFIG_FILE).is_file()), None)
        or next((folder for folder in folders if any((folder / name).is_file() for name in LAKEFILES)), None)
        or start
    )
    path = root / CONFIG_FILE
    config = parse_config(read_text(path, CONFIG_FILE)) if path.is_file() else Config()
    find_lean_root(root, config)
    project = Project(root, config, cache_dir.absolute() if cache_dir else root / ".obligations")
    if not project.lean_root.is_dir():
        what = f"`lean_root` is `{config.lean_root}`, which is no folder"
        raise InputError(f"{CONFIG_FILE}: {what}; give it from the project root, {root}")
    return project


def has_blueprint(disk: Disk, folder: Path) -> bool:
    return any(disk.is_file(folder / "blueprint" / "src" / name) for name in BLUEPRINT_FILES)


def find_lean_root(root: Path, config: Config) -> None:
    """Where a blueprint has no lakefile beside it, sets `lean_root` to the one subfolder that has Lean."""
    if (
        config.lean_root != "."
        or not has_blueprint(DISK, root)
        or any((root / it).is_file() for it in LAKEFILES)
    ):
        return
    folders = {path.parent for name in LAKEFILES for path in root.glob(f"[!.]*/{name}")}
    packages = [it for it in folders if any(path.name not in LAKEFILES for path in it.rglob("*.lean"))]
    if len(packages) == 1 and not any(root.glob("*.lean")):
        config.lean_root = packages[0].name


def no_lean_error(project: Project) -> InputError:
    """For a folder with neither a lakefile nor Lean files of its own."""
    nested = sorted(path.parent.name for name in LAKEFILES for path in project.lean_root.glob(f"*/{name}"))
    remedy = "change to one, or name it with -C"
    if nested:
        folder = project.relative(project.lean_root / nested[0])
        remedy = (
            f'there is one in {folder}/: pass `-C {folder}`, or set `lean_root = "{folder}"` in {CONFIG_FILE}'
        )
    return InputError(f"{project.lean_root}: no Lean project here (no lakefile and no .lean file); {remedy}")


def parse_config(text: str) -> Config:
    file = TomlFile(text, CONFIG_FILE)
    config = file.convert(file.data, Config)
    if SORRY_AXIOM in config.allowed_axioms:
        raise file.error(("allowed_axioms",), "`sorryAx` is a hole and cannot be allowed; remove it")
    config.lean_root = config.lean_root.replace("\\", "/")
    return config
