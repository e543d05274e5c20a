"""Runs a command, and ends it with all that it started once standard input closes.

The parent holds the other end, so nothing outlives it, however it dies.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Literal


def supervised(command: list[str], kind: Literal["tool", "server", "witness"] = "tool") -> list[str]:
    """The command to start in its place, with a pipe as standard input.

    A tool reads nothing, and the others are passed that input. A witness also runs apart from the terminal.
    """
    return [sys.executable, "-P", __file__, kind, *command]


def _relay_until_closed(child: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        while (data := os.read(0, 2**16)) and child.stdin:
            child.stdin.write(data)
            child.stdin.flush()
    import psutil

    doomed, frozen = [], [child.pid]
    for pid in frozen:
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            process.suspend()  # so that it starts nothing between the listing and the kill
            doomed.append(process)
            frozen += [below.pid for below in process.children()]
    for process in reversed(doomed):
        with suppress(psutil.Error):
            process.kill()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, lambda *_: None)
    is_apart = sys.argv[1] == "witness"
    stdin = subprocess.DEVNULL if sys.argv[1] == "tool" else subprocess.PIPE
    command = subprocess.Popen(sys.argv[2:], stdin=stdin, start_new_session=is_apart)
    threading.Thread(target=_relay_until_closed, args=[command], daemon=True).start()
    code = command.wait()
    if is_apart and sys.platform != "win32":
        with suppress(OSError):
            os.killpg(command.pid, signal.SIGKILL)  # also finds children whose parent has died
    os._exit(code if code >= 0 else 128 - code)
