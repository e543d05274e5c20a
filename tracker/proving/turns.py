"""Taking turns among the answers that are judged at once in one checkout.

A write outdates the verdict on every answer to that module or an importer, which must then be judged again.
So each answer draws a numbered ticket, and can wait for the earlier ones that are in its way. A ticket is a
locked file, so it ends with its process. Turns only save work: no verdict or write relies on them.
"""

import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from tracker.files import digest
from tracker.lean.kernel.replay import processes
from tracker.lean.kernel.update import Progress
from tracker.workspace import Workspace

_FOLDER = ".lake/obligations-turns"  # not in the cache folder, which two runs need not share
_PATIENCE_SECONDS = 600  # for each earlier answer, since one may never come to an end
_CORES_PER_ANSWER = 2  # Lean checks the proofs of a file side by side


class Needs(StrEnum):
    """What must stay as it is during a turn."""

    IMPORTS = auto()
    MODULE = auto()  # with its imports
    PROJECT = auto()


class _Ticket(NamedTuple):
    number: int
    module: str  # a digest of its name
    needs: Needs
    writes: bool

    @classmethod
    def at(cls, path: Path) -> "_Ticket":
        number, module, needs, writes = path.stem.split("-")
        return cls(int(number), module, Needs(needs), writes == "True")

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
def taking_turn(
    workspace: Workspace, modules: Collection[str], needs: Needs, *, writes: bool = False
) -> Iterator[Turn]:
    sources, folder = workspace.sources, workspace.project.lean_root / _FOLDER
    names = {digest(module): module for module in sources.files}

    def outdates(writer: _Ticket, other: _Ticket) -> bool:
        if not writer.writes:
            return False
        if other.needs == Needs.PROJECT:
            return True
        if writer.module == other.module:
            return other.needs == Needs.MODULE
        return other.module in names and names.get(writer.module) in sources.closure(names[other.module])

    with ExitStack() as held:
        earlier, own = list[_Ticket](), set[_Ticket]()
        # A checkout that cannot be written, as in a container, is judged without a ticket.
        with suppress(OSError), FileLock(folder / "drawing.lock"):
            live = (path for path in folder.glob("*.ticket") if not _has_ended(path, within=0))
            earlier = sorted(map(_Ticket.at, live))
            # The time keeps a number from coming up again while someone may still wait for it.
            number = max([time.time_ns(), *(ticket.number + 1 for ticket in earlier)])
            own = {_Ticket(number, digest(module), needs, writes) for module in modules}
            for path in (folder / ticket.file_name for ticket in own):
                held.callback(_remove, path)
                held.enter_context(FileLock(path))
        ahead = (it for it in earlier if any(outdates(it, mine) or outdates(mine, it) for mine in own))
        yield Turn(
            [folder / ticket.file_name for ticket in ahead],
            has_free_cores=(len(earlier) + 1) * _CORES_PER_ANSWER <= processes(),
        )


@contextmanager
def undisturbed(workspace: Workspace, modules: Collection[str], progress: Progress) -> Iterator[None]:
    """Meanwhile no answer is written to those modules or their imports, so a build of them stays current."""
    with taking_turn(workspace, modules, Needs.MODULE) as turn:
        turn.wait(progress)
        yield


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
