"""The command in a process of its own, forked from one that has already imported everything.

Importing and compiling patterns is most of what a command costs on a small project.
"""

import multiprocessing
import os
import pkgutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import tracker

_CONTEXT = multiprocessing.get_context("forkserver")
_NOT_PRELOADED = (
    "tracker.__main__",
    "tracker.witness.",
    "tracker.supervisor",
)  # these run in other processes
_modules = (it.name for it in pkgutil.walk_packages(tracker.__path__, "tracker."))
_CONTEXT.set_forkserver_preload(
    ["pytest", __name__, *(it for it in _modules if not it.startswith(_NOT_PRELOADED))]
)


def run(arguments, env, stdin):
    with TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("in", "out", "err")]
        streams[0].write_text(stdin, encoding="utf-8")
        process = _CONTEXT.Process(target=_main, args=(arguments, env, Path.cwd(), streams))
        process.start()
        try:
            process.join()
        finally:
            process.kill()  # where the test ran out of time
        out, err = (path.read_text(encoding="utf-8") for path in streams[1:])
    return subprocess.CompletedProcess(arguments, process.exitcode, out, err)


def _main(arguments, env, cwd, streams):
    from tracker.cli.app import main

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for number, (name, path) in enumerate(zip(("stdin", "stdout", "stderr"), streams, strict=True)):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND), number)
        setattr(sys, name, os.fdopen(number, "w" if number else "r", encoding="utf-8", closefd=False))
    sys.argv = ["obligations", *arguments]
    main()
