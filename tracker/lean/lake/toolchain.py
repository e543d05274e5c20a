"""Whether the Lean that runs is the one that `lean-toolchain` asks for."""

import re

_VERSION = re.compile(r"nightly-\d{4}-\d\d-\d\d|\d+\.\d+\.\d+(?:-rc\d+)?")


def mismatch(asked: str, running: str) -> str:
    """In words, or empty. A name that holds no version, such as `stable`, matches any."""
    wanted = _VERSION.search(asked.rpartition(":")[2])
    if not (wanted and running) or wanted[0] in _VERSION.findall(running):
        return ""
    return (
        f"it asks for Lean {wanted[0]}, but the `lake` on PATH runs Lean {running}, and that was used;"
        " use elan's `lake`, or correct this file"
    )
