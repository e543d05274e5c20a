"""Taking turns among the answers that are judged at once in one checkout.

A write outdates the verdict on every answer to that module or an importer, which must then be judged again.
So each answer draws a numbered ticket, and can wait for the earlier ones that are in its way. A ticket is a
locked file, so it ends with its process. Turns only save work: no verdict or write relies on them.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from tracker.files import digest
from tracker.graphs import dependents
from tracker.lean.kernel.replay import processes
from tracker.lean.kernel.update import Progress
from tracker.workspace import Workspace

_FOLDER = ".lake/obligations-turns"  # not in the cache folder, which two runs need not share
_PATIENCE_SECONDS = 600  # for each earlier answer, since one may never come to an end
_CORES_PER_ANSWER = 2  # Lean checks the proofs of a file side by side


class _Ticket(NamedTuple):
    number: int
    module: str  # a digest of its name
    writes: bool
    is_wide: bool  # its module's importers are judged with it, and so all that those import

    @classmethod
    def at(cls, path: Path) -> "_Ticket":
        number, module, writes, is_wide = path.stem.split("-")
        return cls(int(number), module, writes == "True", is_wide == "True")

    @property
    def file_name(self) -> str:
        return "-".join(map(str, self)) + ".ticket"


@dataclass
class Turn:
    ahead: list[Path]  # the earlier tickets that are in its way
    has_free_cores: bool  # on which to judge it meanwhile, so that a wrong answer is refused at once

    def wait(self, progress: Progress) -> None:
        while self.ahead:
            progress("Waiting for another answer", 0, 0)
            _has_ended(ticket := self.ahead.pop(0), within=_PATIENCE_SECONDS)
            _remove(ticket)  # also one that has not, so that later answers do not wait for it again


@contextmanager
def taking_turn(workspace: Workspace, module: str, *, writes: bool, is_wide: bool = False) -> Iterator[Turn]:
    sources, folder = workspace.sources, workspace.project.lean_root / _FOLDER
    below = set(map(digest, sources.closure(module) - {module}))
    above = set(map(digest, dependents([module], sources.files, workspace.inputs.imports) - {module}))
    with FileLock(folder / "drawing.lock"):
        earlier = sorted(
            _Ticket.at(path) for path in folder.glob("*.ticket") if not _has_ended(path, within=0)
        )
        # The time keeps a number from coming up again while someone may still wait for it.
        number = max([time.time_ns(), *(ticket.number + 1 for ticket in earlier)])
        own = FileLock(path := folder / _Ticket(number, digest(module), writes, is_wide).file_name)
        own.acquire()

    def is_in_the_way(ticket: _Ticket) -> bool:
        if (ticket.writes and is_wide) or (writes and ticket.is_wide):
            return True
        if ticket.module == digest(module):
            return ticket.writes and writes
        return (ticket.writes and ticket.module in below) or (writes and ticket.module in above)

    try:
        yield Turn(
            [folder / ticket.file_name for ticket in earlier if is_in_the_way(ticket)],
            has_free_cores=(len(earlier) + 1) * _CORES_PER_ANSWER <= processes(),
        )
    finally:
        own.release()
        _remove(path)


def _has_ended(ticket: Path, *, within: float) -> bool:
    try:
        with FileLock(ticket, timeout=within):
            pass
    except Timeout:
        return False
    _remove(ticket)
    return True


def _remove(ticket: Path) -> None:
    with suppress(OSError):  # another has done so, or has it open on Windows and will
        ticket.unlink()
