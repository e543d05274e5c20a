"""Running Lake and the programs of its toolchain."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import msgspec

from tracker.errors import InputError
from tracker.lean.lake.log import BuildLog, parse_log
from tracker.supervisor import supervised

T = TypeVar("T")

_MAX_ARGUMENT_CHARACTERS = 24_000 if os.name == "nt" else 200_000  # the systems take 32,767 and a million
# Otherwise compiled files may stay in Lake's artifact cache, where Lean's own tools do not look.
_RESTORE = {"LAKE_RESTORE_ARTIFACTS": "true"}


class LakeError(Exception):
    """Lake could not load the workspace."""


class Lake:
    def __init__(self, folder: Path) -> None:
        program = shutil.which("lake")
        if program is None:
            raise InputError(
                "`lake` is not on PATH; install Lean (https://lean-lang.org/install),"
                " or run `obligations status` for source evidence"
            )
        self._program = program
        self.folder = folder

    def build(self, targets: list[str], on_line: Callable[[BuildLog], None]) -> BuildLog:
        log = BuildLog()

        def read(line: str) -> None:
            log.read_line(line)
            on_line(log)

        for some in _batches(targets):
            log.failed |= self._run([self._program, "build", *some], read) != 0
        return log

    def query(self, targets: list[str], of: type[T], first: Sequence[str] = ()) -> tuple[BuildLog, list[T]]:
        """Each target's result, or none unless all are up to date. Nothing is built.

        The targets in `first` are asked for before the others, and their results are left out.
        """
        log, results = BuildLog(), []
        for some in _batches(targets) if targets else ():
            lines: list[str] = []
            if self._run([self._program, "query", "--json", "--no-build", *first, *some], lines.append):
                log = parse_log("".join(lines))
                log.failed = True
                return log, []
            try:
                results += [msgspec.json.decode(line, type=of) for line in lines[-len(some) :]]
            except msgspec.DecodeError as error:
                raise LakeError(f"`lake query` gave an unknown answer ({error})") from None
        return log, results

    def settings(self) -> str:
        """The lakefile as Lake evaluates it, in TOML."""
        with TemporaryDirectory() as folder:
            file = Path(folder, "lakefile.toml")
            self._ask("translate-config", "toml", str(file))
            return file.read_text("utf-8")

    @cached_property
    def environment(self) -> dict[str, str]:
        """What `lake env` sets. Asking also fetches dependencies and writes a missing manifest."""
        pairs = (line.rstrip("\r\n").partition("=") for line in self._ask("env"))
        return {name: value for name, equals, value in pairs if equals and name.isupper() and value}

    @property
    def sysroot(self) -> Path:
        return Path(self.environment["LEAN_SYSROOT"])

    @property
    def source_folders(self) -> list[Path]:
        """Of the libraries of all packages."""
        folders = (
            self.folder / it for it in self.environment.get("LEAN_SRC_PATH", "").split(os.pathsep) if it
        )
        return [folder for folder in folders if not folder.is_relative_to(self.sysroot)]

    @cached_property
    def version(self) -> str:
        found = re.search(r"version ([^,\s]+)", "".join(self.tool("lean", "--version")[1]))
        return found[1] if found else ""

    def searching_first(self, folder: Path) -> "Lake":
        """The same Lake, whose tools look for compiled modules in that folder before all others."""
        search_path = f"{folder}{os.pathsep}{self.environment['LEAN_PATH']}"
        other = copy(self)
        other.environment = self.environment | {"LEAN_PATH": search_path}
        return other

    def program(self, name: str) -> str | None:
        return shutil.which(name, path=self.sysroot / "bin")

    def tool(
        self, name: str, *arguments: str, variables: Mapping[str, str] | None = None
    ) -> tuple[int, list[str]]:
        """Runs a program of the toolchain as `lake env` would. Gives its exit code and its lines."""
        program = self.program(name)
        if program is None:
            return 127, [f"this toolchain has no `{name}`"]
        return self.run([program, *arguments], variables or {})

    def run(self, command: list[str], variables: Mapping[str, str]) -> tuple[int, list[str]]:
        """The same for any command."""
        lines: list[str] = []
        return self._run(command, lines.append, {**self.environment, **variables}), lines

    def start(self, command: list[str], variables: Mapping[str, str]) -> "subprocess.Popen[bytes]":
        """A program that reads its input and sees what `lake env` sets. Closing that input ends it."""
        return subprocess.Popen(
            supervised(command, "server"),
            cwd=self.folder,
            env={**os.environ, **self.environment, **variables},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def _ask(self, *arguments: str) -> list[str]:
        lines: list[str] = []
        if self._run([self._program, *arguments], lines.append):
            errors = [line.removeprefix("error: ") for line in lines if line.startswith("error")]
            raise LakeError((errors or lines or [f"`lake {arguments[0]}` failed"])[0].strip())
        return lines

    def _run(
        self, command: list[str], on_line: Callable[[str], None], variables: Mapping[str, str] = _RESTORE
    ) -> int:
        with subprocess.Popen(
            supervised(command),
            cwd=self.folder,
            env={**os.environ, **variables},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process:
            assert process.stdout
            for line in process.stdout:
                on_line(line)
            return process.wait()


def _batches(arguments: list[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    length = 0
    for argument in arguments:
        if batch and length + len(argument) > _MAX_ARGUMENT_CHARACTERS:
            yield batch
            batch, length = [], 0
        batch.append(argument)
        length += len(argument) + 3
    yield batch
