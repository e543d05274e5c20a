"""The Lean process that holds a project's imports and answers requests about them.

`ObligationsWorker/Main.lean` is the other side. This is the one place that starts it, times it, and starts it
again. A request that crashes it or takes too long loses its own answer and no other.
"""

import queue
import signal
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import IO, TypeVar

import msgspec
import psutil
from msgspec import Raw, Struct

from tracker.files import decode_loosely
from tracker.lean.lake.run import Lake, LakeError
from tracker.lean.programs import program_command

T = TypeVar("T")

SOURCE = Path(__file__).with_name("ObligationsWorker")

_POLL_SECONDS = 0.2
_LEAST_MEMORY_LIMIT = 4 * 2**30


class Request(Struct, tag_field="job"):
    """The worker's structure for the same job explains the fields."""


class Import(Request, tag="import"):
    text: str
    module: str = ""

    @classmethod
    def of(cls, *modules: str) -> "Import":
        return cls("".join(f"import {module}\n" for module in modules))


class CompileError(Struct, frozen=True):
    line: int  # 0 where Lean did not come to an end
    text: str


class WorkerError(Exception):
    """A request got no answer. The message says why."""


class NotInstalled(WorkerError):
    """The worker does not compile on this toolchain."""


class ImportFailed(WorkerError):
    def __init__(self, errors: list[CompileError]) -> None:
        super().__init__(" ".join(errors[0].text.split())[:300])
        self.errors = errors


class _Reply(Struct):
    answer: Raw = Raw(b"null")
    fault: str | None = None


class Worker:
    """Its process starts on first use. It must not outlive a build, which may outdate its imports."""

    def __init__(self, lake: Lake) -> None:
        self.lake = lake
        self._is_closed = False
        self._process: _Process | None = None
        self._prepared: list[tuple[Request, Raw]] = []  # what this process has been told, with its answers

    def prepare(self, imports: Import, *steps: Request) -> None:
        """Makes sure that a process with those imports has taken the steps, which later requests build on."""
        if self._prepared and self._prepared[0][0] != imports:
            self._end_process()
        if not self._process:
            assert not self._is_closed
            self._process = _Process(self.lake)
            if errors := self.ask(imports, list[CompileError]):
                self._end_process()
                raise ImportFailed(errors)
            self._prepared = [(imports, Raw())]
        for step in steps:
            if not any(step is taken for taken, _ in self._prepared):
                self._prepared.append((step, self.ask(step, Raw)))

    def answer_to(self, step: Request, of: type[T]) -> T:
        """Of one that `prepare` has taken."""
        return msgspec.json.decode(next(answer for taken, answer in self._prepared if taken is step), type=of)

    def ask(
        self, request: Request, of: type[T], seconds: float | None = None, *, is_search: bool = False
    ) -> T:
        """After `prepare`. A search, which may grow without end, is also limited in its memory."""
        assert self._process
        try:
            line = self._process.reply(msgspec.json.encode(request), seconds, is_search=is_search)
            reply = msgspec.json.decode(line, type=_Reply)
            if reply.fault is None:
                return msgspec.json.decode(reply.answer, type=of)
            raise WorkerError(" ".join(reply.fault.split())[:300])
        except BaseException as error:  # after any of them, nothing is known of the process's state
            self._end_process()
            if isinstance(error, RecursionError | msgspec.DecodeError):
                raise WorkerError(f"its answer cannot be read ({error})") from None
            raise

    def close(self) -> None:
        """Another thread may call it, to cut a request short."""
        self._is_closed = True
        self._end_process()

    def _end_process(self) -> None:
        process, self._process, self._prepared = self._process, None, []
        if process:
            process.end()


class _Process:
    def __init__(self, lake: Lake) -> None:
        _ = lake.environment  # a failure here is the project's, and stays a `LakeError`
        try:
            self._supervisor = lake.start(*program_command(lake, SOURCE))
        except LakeError as error:
            raise NotInstalled(str(error)) from None
        self._replies = queue.SimpleQueue[bytes]()
        self._complaints = deque[str](maxlen=3)  # the last other lines that it has printed
        threading.Thread(target=self._listen, args=[self._supervisor.stdout], daemon=True).start()

    def reply(self, request: bytes, seconds: float | None, *, is_search: bool) -> bytes:
        assert self._supervisor.stdin
        self._complaints.clear()
        with suppress(OSError):  # it has ended, as the loop will find
            self._supervisor.stdin.write(request + b"\n")
            self._supervisor.stdin.flush()
        started = time.monotonic()
        while True:
            with suppress(queue.Empty):
                if line := self._replies.get(timeout=_POLL_SECONDS):
                    return line
                if (code := self._supervisor.wait()) == 128 + signal.SIGINT:
                    raise KeyboardInterrupt  # in this thread too, which would else start it again
                cause = " ".join(self._complaints)[:300] or "perhaps for lack of memory"
                raise WorkerError(f"it stopped with code {code}: {cause}")
            if seconds and time.monotonic() - started > seconds:
                raise WorkerError(f"it took more than {seconds:g} s")
            if is_search and self._own_memory() > max(
                _LEAST_MEMORY_LIMIT, psutil.virtual_memory().total // 4
            ):
                raise WorkerError("it took too much memory")

    def end(self) -> None:
        assert self._supervisor.stdin
        with suppress(OSError):
            self._supervisor.stdin.close()
        self._supervisor.wait()

    def _own_memory(self) -> int:
        """Without the compiled files that it has mapped, where the system tells them apart."""
        with suppress(psutil.Error):
            memories = [child.memory_info() for child in psutil.Process(self._supervisor.pid).children()]
            return sum(memory.rss - getattr(memory, "shared", 0) for memory in memories)
        return 0

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe:
            for line in pipe:
                if line.startswith((b'{"answer":', b'{"fault":')):
                    self._replies.put(line)
                elif text := decode_loosely(line).strip():
                    self._complaints.append(text)
        self._replies.put(b"")
