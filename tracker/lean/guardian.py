"""Runs a command, and ends it with all its children once standard input closes.

The parent holds the other end, so no build outlives it, however it dies.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress


def _end_with_parent(child: subprocess.Popen[bytes]) -> None:
    os.read(0, 1)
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
    command = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    threading.Thread(target=_end_with_parent, args=[command], daemon=True).start()
    code = command.wait()
    os._exit(code if code >= 0 else 128 - code)
