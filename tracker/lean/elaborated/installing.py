"""Building the worker, once for each toolchain.

It is a program of its own, because a script would hold Lean's library beside the project's imports. Only one
of the two can be mapped from its files, and copying the other takes seconds and 2 GB.
"""

import os
import shutil
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from filelock import FileLock

from tracker.files import digest, write_text
from tracker.lean.lake.log import parse_log
from tracker.lean.lake.run import Lake, LakeError
from tracker.lean.scripts import STACK_KILOBYTES, tools_folder

_SOURCES = Path(__file__).with_name("ObligationsWorker")
_NAME = "obligations-worker"
# Lake would copy all of Lean into the program, which is 200 MB. On Windows it shares the library by itself.
_LINKING = 'moreLinkArgs = ["-lleanshared"]' if sys.platform == "linux" else ""
# Its time goes into Lean's own library, so optimising it would only make the build longer.
_LAKEFILE = f"""\
name = "obligationsWorker"
moreLeancArgs = ["-O0"]
[[lean_lib]]
name = "ObligationsWorker"
globs = ["ObligationsWorker.+"]
[[lean_exe]]
name = "{_NAME}"
root = "ObligationsWorker.Main"
supportInterpreter = true
{_LINKING}
"""
# The project's own settings are not for this package.
_APART = {"LEAN_PATH": "", "LEAN_SRC_PATH": "", "LAKE_ARTIFACT_CACHE": "false"}


def worker_command(lake: Lake) -> tuple[list[str], Mapping[str, str]]:
    """With the variables that it needs. Without a C compiler, Lean interprets the worker."""
    folder = tools_folder(lake, _sources_digest())
    with FileLock(folder / "lock"):
        if not (folder / "Run.lean").exists():
            _build(lake, folder)
    if program := shutil.which(_NAME, path=folder / ".lake/build/bin"):
        libraries = filter(None, (str(lake.sysroot / "lib/lean"), lake.environment.get("LD_LIBRARY_PATH")))
        return [program], {
            "LEAN_STACK_SIZE_KB": str(STACK_KILOBYTES),
            "LD_LIBRARY_PATH": os.pathsep.join(libraries),
        }
    command = [str(lake.program("lean")), f"--tstack={STACK_KILOBYTES}", "--run", str(folder / "Run.lean")]
    return command, {
        "LEAN_PATH": lake.searching_first(folder / ".lake/build/lib/lean").environment["LEAN_PATH"]
    }


@cache
def _sources_digest() -> str:
    return digest(_LAKEFILE, *(file.read_bytes() for file in sorted(_SOURCES.rglob("*.lean"))))


def _build(lake: Lake, folder: Path) -> None:
    """`Run.lean` is written last, and so marks a build that has come to its end."""
    shutil.copytree(_SOURCES, folder / _SOURCES.name, copy_function=shutil.copyfile, dirs_exist_ok=True)
    write_text(folder / "lakefile.toml", _LAKEFILE)
    for target in (_NAME, "+ObligationsWorker.Main"):
        code, lines = lake.tool("lake", "--dir", str(folder), "build", "--quiet", target, variables=_APART)
        if code == 0:
            write_text(folder / "Run.lean", "import ObligationsWorker.Main\n")
            return
    log = parse_log("".join(lines))
    errors = [*(message.text for message in log.messages if message.error), *log.failures]
    raise LakeError(" ".join(errors[0].split())[:300] if errors else f"Lake stopped with code {code}")
