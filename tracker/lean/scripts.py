"""Running our Lean scripts. Each is compiled once for a toolchain, which saves seconds on every run."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from tracker.files import digest
from tracker.lean.lake.run import Lake

_MODULE = "ObligationsScript"
_STACK = "--tstack=1000000"  # kilobytes, reserved and not used: scripts recurse as deep as terms nest


def run_script(
    lake: Lake, script: Path, *arguments: str, seconds: float | None = None
) -> tuple[int, list[str]]:
    """As `lean --run` would. Gives the exit code and the lines printed."""
    folder = _compiled(lake, script)
    if not folder.is_dir():
        return lake.tool("lean", _STACK, "--run", str(script), *arguments, seconds=seconds)
    runner = str(folder / "Run.lean")
    return lake.tool("lean", _STACK, "--run", runner, *arguments, search_first=folder, seconds=seconds)


def run_command(lake: Lake, script: Path, imports: Iterable[str], command: str) -> tuple[int, list[str]]:
    """Runs a command that the script defines, in a file that imports those modules too."""
    folder = _compiled(lake, script)
    definition = f"import {_MODULE}" if folder.is_dir() else script.read_text("utf-8")
    with TemporaryDirectory() as temporary:
        lines = [*(f"import {it}" for it in imports), definition, command]
        (file := Path(temporary, "Run.lean")).write_text("\n".join(lines), "utf-8")
        return lake.tool("lean", _STACK, str(file), search_first=folder)


def _compiled(lake: Lake, script: Path) -> Path:
    """The folder of its compiled file. Where that cannot be written, the script runs uncompiled."""
    toolchain = str(lake.sysroot), lake.environment.get("LEAN_GITHASH", "")
    folder = user_cache_path("obligations") / "scripts" / digest(script.read_bytes(), *toolchain)
    if not folder.is_dir():
        with suppress(OSError):
            _compile(lake, script, folder)
    return folder


def _compile(lake: Lake, script: Path, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as temporary:
        draft = Path(temporary, "draft")
        draft.mkdir()
        source = shutil.copyfile(script, draft / f"{_MODULE}.lean")
        (draft / "Run.lean").write_text(f"import {_MODULE}\n")
        if lake.tool("lean", f"--root={draft}", "-o", str(source.with_suffix(".olean")), str(source))[0] == 0:
            draft.rename(folder)
