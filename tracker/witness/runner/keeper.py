"""Relays jobs to a worker, and ends it with all that it started once the runner lets go or dies.

A worker cannot do that itself: a witness may hold its interpreter for ever.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import psutil


def _relay(worker: subprocess.Popen[bytes]) -> None:
    assert worker.stdin
    with suppress(OSError):
        while data := os.read(0, 2**16):
            worker.stdin.write(data)
            worker.stdin.flush()
    with suppress(psutil.Error):
        top = psutil.Process(worker.pid)
        top.suspend()
        for process in top.children(recursive=True):
            with suppress(psutil.Error):
                process.kill()
    worker.kill()


if __name__ == "__main__":
    command = [sys.executable, "-P", "-B", "-m", "tracker.witness.runner.worker"]
    child = subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)
    threading.Thread(target=_relay, args=[child], daemon=True).start()
    code = child.wait()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)  # what a dead worker started has no parent to be found by
    os._exit(code if code >= 0 else 128 - code)
