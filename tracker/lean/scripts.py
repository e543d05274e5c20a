"""Running the trusted Lean scripts. Each is compiled once for a toolchain, which saves seconds."""

import os
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from platformdirs import user_cache_path

from tracker.files import digest
from tracker.lean.lake.run import Lake

STACK_KILOBYTES = 1_000_000  # reserved and not used: our Lean code recurses as deep as terms nest

_MODULE = "ObligationsScript"


def run_script(lake: Lake, script: Path, *arguments: str) -> tuple[int, list[str]]:
    """As `lean --run` would. Gives the exit code and the lines printed."""
    folder = tools_folder(lake, digest(script.read_bytes()))
    with FileLock(folder / "lock"):
        if not (runner := folder / "Run.lean").exists():
            source = shutil.copyfile(script, folder / f"{_MODULE}.lean")
            code, lines = lake.tool(
                "lean", f"--root={folder}", "-o", str(source.with_suffix(".olean")), str(source)
            )
            if code:
                return code, [line.replace(str(source), script.name) for line in lines]
            runner.write_text(f"import {_MODULE}\n")
    return lake.searching_first(folder).tool(
        "lean", f"--tstack={STACK_KILOBYTES}", "--run", str(runner), *arguments
    )


def tools_folder(lake: Lake, stamp: str) -> Path:
    """Where to build something for this toolchain. It is temporary if the user's cache cannot be written."""
    name = digest(stamp, str(lake.sysroot), lake.environment.get("LEAN_GITHASH", ""))
    with suppress(OSError):
        (folder := user_cache_path("obligations") / "scripts" / name).mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return folder
    return Path(_temporary_folder(name).name)


@cache
def _temporary_folder(name: str) -> "TemporaryDirectory[str]":
    return TemporaryDirectory(name)
