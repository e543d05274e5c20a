"""Running Lake and the programs of its toolchain."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

from tracker.errors import InputError
from tracker.lean.lake.log import BuildLog
from tracker.supervisor import supervised

_MAX_ARGUMENT_CHARACTERS = 24_000  # Windows takes 32,767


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
        self._folder = folder

    def build(self, targets: list[str], on_line: Callable[[BuildLog], None], *options: str) -> BuildLog:
        log = BuildLog()

        def read(line: str) -> None:
            log.read_line(line)
            on_line(log)

        for some in _batches(targets):
            log.failed |= self._run([self._program, "build", *options, *some], read) != 0
        return log

    @cached_property
    def environment(self) -> dict[str, str]:
        """What `lake env` sets. Asking also fetches dependencies and writes a missing manifest."""
        lines: list[str] = []
        if self._run([self._program, "env"], lines.append):
            errors = [line.removeprefix("error: ") for line in lines if line.startswith("error")]
            raise LakeError((errors or lines or ["`lake env` failed"])[0].strip())
        pairs = (line.rstrip("\r\n").partition("=") for line in lines)
        return {name: value for name, equals, value in pairs if equals and name.isupper() and value}

    @property
    def sysroot(self) -> Path:
        return Path(self.environment["LEAN_SYSROOT"])

    def tool(self, name: str, *arguments: str, search_first: Path | None = None) -> tuple[int, list[str]]:
        """Runs a program of the toolchain as `lake env` would. Gives its exit code and its lines."""
        environment = os.environ | self.environment
        if search_first:
            environment["LEAN_PATH"] = f"{search_first}{os.pathsep}{environment['LEAN_PATH']}"
        program = shutil.which(name, path=self.sysroot / "bin")
        if program is None:
            return 127, [f"this toolchain has no `{name}`"]
        lines: list[str] = []
        return self._run([program, *arguments], lines.append, environment), lines

    def _run(
        self, command: list[str], on_line: Callable[[str], None], environment: dict[str, str] | None = None
    ) -> int:
        with subprocess.Popen(
            supervised(command),
            cwd=self._folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process:
            for line in process.stdout or ():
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
