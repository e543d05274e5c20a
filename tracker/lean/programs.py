"""Our Lean programs. Each is built once for a toolchain, in the user's cache folder.

As a script, one would be several times slower, and would hold Lean's library beside the project's imports.
Only one of the two can be mapped from its files, and copying the other takes seconds and 2 GB. So a program
is interpreted only where there is no C compiler.
"""

import os
import shutil
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from platformdirs import user_cache_path

from tracker.files import digest, write_text
from tracker.lean.lake.log import parse_log
from tracker.lean.lake.run import Lake, LakeError

_STACK_KILOBYTES = 1_000_000  # reserved and not used: our Lean code recurses as deep as terms nest
_NAME = "obligations-lean"
_SINGLE = "ObligationsScript"  # the library of a program that is one file
# Lake would copy all of Lean into the program, which is 200 MB. On Windows it shares the library by itself.
_LINKING = 'moreLinkArgs = ["-lleanshared"]' if sys.platform == "linux" else ""
# Most of the time goes into Lean's own library, so optimising would mainly make the build longer.
_LAKEFILE = f"""\
name = "obligationsProgram"
moreLeancArgs = ["-O0"]
[[lean_lib]]
name = "{{library}}"
globs = ["{{library}}.+"]
[[lean_exe]]
name = "{_NAME}"
root = "{{library}}.Main"
supportInterpreter = true
{_LINKING}
"""
# The project's own settings are not for this package.
_APART = {"LEAN_PATH": "", "LEAN_SRC_PATH": "", "LAKE_ARTIFACT_CACHE": "false"}


def program_command(lake: Lake, source: Path) -> tuple[list[str], Mapping[str, str]]:
    """With the variables that it needs. The source is one file, or a folder with a `Main.lean`."""
    folder = _build_folder(lake, _digest_of(source))
    with FileLock(folder / "lock"):
        if not (folder / "Run.lean").exists():
            _build(lake, source, folder)
    if program := shutil.which(_NAME, path=folder / ".lake/build/bin"):
        libraries = filter(None, (str(lake.sysroot / "lib/lean"), lake.environment.get("LD_LIBRARY_PATH")))
        return [program], {
            "LEAN_STACK_SIZE_KB": str(_STACK_KILOBYTES),
            "LD_LIBRARY_PATH": os.pathsep.join(libraries),
        }
    command = [str(lake.program("lean")), f"--tstack={_STACK_KILOBYTES}", "--run", str(folder / "Run.lean")]
    return command, {
        "LEAN_PATH": lake.searching_first(folder / ".lake/build/lib/lean").environment["LEAN_PATH"]
    }


def run_program(lake: Lake, source: Path, *arguments: str) -> tuple[int, list[str]]:
    """Gives the exit code and the lines printed, which are Lean's complaint if it cannot be built."""
    try:
        command, variables = program_command(lake, source)
    except LakeError as error:
        return 1, [f"{source.name}: {error}"]
    return lake.run([*command, *arguments], variables)


@cache
def _digest_of(source: Path) -> str:
    files = sorted(source.rglob("*.lean")) if source.is_dir() else [source]
    return digest(_LAKEFILE, *(file.read_bytes() for file in files))


def _build(lake: Lake, source: Path, folder: Path) -> None:
    """`Run.lean` is written last, and so marks a build that has come to its end."""
    library = source.name if source.is_dir() else _SINGLE
    if source.is_dir():
        shutil.copytree(source, folder / library, copy_function=shutil.copyfile, dirs_exist_ok=True)
    else:
        (folder / library).mkdir(exist_ok=True)
        shutil.copyfile(source, folder / library / "Main.lean")
    write_text(folder / "lakefile.toml", _LAKEFILE.format(library=library))
    for target in (_NAME, f"+{library}.Main"):
        code, lines = lake.tool("lake", "--dir", str(folder), "build", "--quiet", target, variables=_APART)
        if code == 0:
            write_text(folder / "Run.lean", f"import {library}.Main\n")
            return
    log = parse_log("".join(lines))
    errors = [*(message.text for message in log.messages if message.error), *log.failures]
    raise LakeError(" ".join(errors[0].split())[:300] if errors else f"Lake stopped with code {code}")


def _build_folder(lake: Lake, stamp: str) -> Path:
    """It is temporary if the user's cache cannot be written."""
    name = digest(stamp, str(lake.sysroot), lake.environment.get("LEAN_GITHASH", ""))
    with suppress(OSError):
        (folder := user_cache_path("obligations") / "scripts" / name).mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return folder
    return Path(_temporary_folder(name).name)


@cache
def _temporary_folder(name: str) -> "TemporaryDirectory[str]":
    return TemporaryDirectory(name)
