"""The project as a commit has it, from git's objects: no checkout, and no hook or filter runs."""

import posixpath
from functools import cached_property
from pathlib import Path

from tracker.errors import InputError
from tracker.files import MAX_FILE_BYTES, decode
from tracker.git import run_git
from tracker.project import CONFIG_FILE, Config, Project, find_lean_root, parse_config
from tracker.repo.checkout import open_checkout

# What sources, plans and witnesses are written in. `lean-toolchain` has no suffix.
_SUFFIXES = ("", ".lean", ".toml", ".json", ".tex", ".sty", ".cfg", ".md", ".py")


class Revision:
    def __init__(self, project: Project, ref: str) -> None:
        checkout = open_checkout(project)
        if checkout.repo is None:
            raise InputError(
                f"cannot read `{ref}`: {project.root} is in no git repository, or git is missing"
            )
        self._repo = checkout.repo
        self.ref = ref
        self.prefix = checkout.prefix
        # Peeled in a second step, because a ref such as `:/text` would swallow the suffix.
        named = self._resolve(ref)
        self.commit = named and self._resolve(f"{named}^{{commit}}")
        if not self.commit:
            raise InputError(f"`{ref}` is no commit of this repository; check the spelling, or fetch it")

    @property
    def label(self) -> str:
        return self.ref[:12] if self.ref == self.commit else self.ref

    @cached_property
    def blobs(self) -> dict[str, str]:
        """The hash of each regular file, by its path from the top of the repository."""
        listing = run_git(self._repo, "ls-tree", "-r", "-z", "--full-tree", self.commit)
        if not (listing or self._is_empty()):
            raise self._incomplete("the list of files")
        entries = (entry.partition("\t") for entry in listing.split("\0") if entry.startswith("100"))
        return {path: about.rpartition(" ")[2] for about, _, path in entries}

    def content(self, file: str) -> bytes | None:
        """Of a file given from the project root. None if the commit has no such file."""
        path = self.prefix + file
        return self._read(path) if path in self.blobs else None

    def write_project(self, top: Path) -> tuple[Path, Config]:
        """Writes what the readers need below `top`, and gives the project's root there and its settings."""
        config = parse_config(decode(self.content(CONFIG_FILE) or b"", CONFIG_FILE))
        root = top / self.prefix
        lean_root = (root / config.lean_root).resolve()
        if not lean_root.is_relative_to(top):
            raise InputError(f"{CONFIG_FILE}: `lean_root` leaves the repository, so git has no record of it")
        folders = (self.prefix, f"{lean_root.relative_to(top).as_posix()}/".removeprefix("./"))
        for folder in (root, lean_root):
            folder.mkdir(parents=True, exist_ok=True)
        for path in self.blobs:
            if (
                path.startswith(folders)
                and posixpath.splitext(path)[1].lower() in _SUFFIXES
                and _is_plain(path)
            ):
                (top / path).parent.mkdir(parents=True, exist_ok=True)
                (top / path).write_bytes(self._read(path, skip_large=not path.endswith(".lean")))
        find_lean_root(root, config)
        return root, config

    def merge_base(self, other: "Revision") -> str:
        if not (base := run_git(self._repo, "merge-base", self.commit, other.commit)):
            raise InputError(f"`{self.ref}` and `{other.ref}` have no commit in common; fetch more history")
        return base

    def close(self) -> None:
        self._repo.close()

    def _resolve(self, name: str) -> str:
        found = run_git(self._repo, "rev-parse", "--verify", "--quiet", "--end-of-options", name)
        return found if found.isalnum() else ""

    def _is_empty(self) -> bool:
        return run_git(self._repo, "cat-file", "-s", f"{self.commit}^{{tree}}") == "0"

    def _read(self, path: str, *, skip_large: bool = False) -> bytes:
        try:
            _, _, size, stream = self._repo.git.stream_object_data(self.blobs[path])
        except (ValueError, OSError):
            raise self._incomplete(path) from None
        if size <= MAX_FILE_BYTES:
            return stream.read()
        if not skip_large:
            raise InputError(f"{path}: larger than the limit of 64 MB at `{self.ref}`")
        return b""

    def _incomplete(self, what: str) -> InputError:
        return InputError(f"this clone lacks {what} at `{self.ref}`; fetch that commit without a filter")


def _is_plain(path: str) -> bool:
    """Git stores any name in a tree, also one that would lead out of the folder on some system."""
    return not ({"..", "", ".git"} & set(path.split("/")) or "\\" in path or ":" in path)
