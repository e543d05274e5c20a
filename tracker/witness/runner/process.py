"""One worker as the runner sees it, whose witness may hang, fill the memory or end the process."""

import marshal
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from typing import IO, NamedTuple

import msgspec
import psutil
from msgspec.structs import replace

from tracker.files import decode_loosely
from tracker.supervisor import supervised
from tracker.witness.results import Point, Result, case_token, undecided
from tracker.witness.runner.messages import LAST_INPUT_BYTES, DerivedJob, Job, Report

DEFAULT_SECONDS = 30.0

_START_SECONDS = 120
_POLL_SECONDS = 0.1
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # the order of a set must not change the search
    "PYTHONUTF8": "1",
    "HYPOTHESIS_STORAGE_DIRECTORY": os.devnull,  # else it leaves a folder in the project
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


class Finished(NamedTuple):
    result: Result
    read: dict[str, str]


class WorkerProcess:
    """Starts on first use, and again after a witness has ended it."""

    def __init__(self) -> None:
        self._running: _Running | None = None
        self._closed = False

    def run(self, job: Job) -> Finished:
        report, at = self._complete(job)
        if report.result and not report.fault:
            return Finished(report.result, report.read)
        return Finished(_cut_off(job, report.result, report.fault, at), report.read)

    def derive(self, job: DerivedJob) -> Result:
        """A search that is cut off keeps what it had found."""
        report = self.ask(job)
        if report.result and not report.fault:
            return report.result
        fault = report.fault.partition("; look for")[0].partition("; narrow")[0]
        if report.is_internal:
            reason, notes = "a fault of `obligations` ended its search, so please report it", [fault]
        else:
            reason, notes = f"its search was cut off: {fault}", []
        if found := report.result:
            return replace(found, cut_short=True, notes=[*found.notes, reason, *notes])
        return replace(undecided(job.module, job.name, reason), cut_short=True, notes=notes)

    def ask(self, job: DerivedJob) -> Report:
        return self._complete(job)[0]

    def _complete(self, job: Job | DerivedJob) -> tuple[Report, Point | None]:
        """The last report with an answer. After a fault it has that too, and comes with the last input."""
        running = self._running = self._running or _Running()
        try:
            return self._follow(running, job)
        except BaseException:  # such as another plugin's time limit, after which the worker is in mid-job
            self.close()
            raise

    def _follow(self, running: "_Running", job: Job | DerivedJob) -> tuple[Report, Point | None]:
        answer = Report()
        with suppress(OSError):
            running.send(job)
        limit, started = job.seconds, None
        while True:
            try:
                line = running.lines.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                line = None
            if line == b"":
                fault = running.cause_of_death()
                break
            if line:
                started = started or time.monotonic()
                report = msgspec.json.decode(line, type=Report)
                if report.done:
                    return answer, None
                if fault := report.fault:
                    answer.is_internal = report.is_internal
                    break
                limit *= max(report.effort or 1, 1)
                answer = report if report.result or report.vocabulary else answer
            elif self._closed or time.monotonic() > (
                started + limit if started else running.born + _START_SECONDS
            ):
                fault = f"timed out after {limit:g} s; look for an endless loop, or raise --timeout"
                break
            elif running.is_too_large():
                fault = "it took more than a quarter of the memory; narrow the ranges"
                break
        self._running = None
        answer.fault = fault
        return answer, running.end()

    def interrupt(self) -> None:
        """From another thread: makes `run` return soon."""
        self._closed = True

    def close(self) -> None:
        if self._running:
            self._running.end()
            self._running = None


class _Running:
    def __init__(self) -> None:
        self.born = time.monotonic()
        self.last_input = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 (closed by `end`)
        self.last_input.truncate(LAST_INPUT_BYTES)
        self.supervisor = subprocess.Popen(
            supervised([sys.executable, "-P", "-B", "-m", "tracker.witness.runner.worker"], "witness"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.last_input,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,  # Ctrl-C is for the runner alone
        )
        self.lines = queue.SimpleQueue[bytes]()
        threading.Thread(target=self._listen, args=[self.supervisor.stdout], daemon=True).start()

    def send(self, job: Job | DerivedJob) -> None:
        assert self.supervisor.stdin
        self.born = time.monotonic()
        self.supervisor.stdin.write(msgspec.json.encode(job) + b"\n")
        self.supervisor.stdin.flush()

    def is_too_large(self) -> bool:
        with suppress(psutil.Error):
            workers = psutil.Process(self.supervisor.pid).children()
            return any(it.memory_info().rss > psutil.virtual_memory().total / 4 for it in workers)
        return False

    def cause_of_death(self) -> str:
        code = self.supervisor.wait()
        self.last_input.seek(0)
        if (written := self.last_input.read()).startswith(b"Traceback"):
            return f"the worker did not start: {decode_loosely(written).strip(chr(0)).splitlines()[-1]}"
        return f"it ended its process ({f'signal {code - 128}' if code > 128 else f'exit code {code}'})"

    def end(self) -> Point | None:
        """Gives the input that was being tried."""
        assert self.supervisor.stdin
        with suppress(OSError):
            self.supervisor.stdin.close()
        self.supervisor.wait()
        with self.last_input, suppress(ValueError, TypeError, EOFError):
            self.last_input.seek(0)
            numbers, plan, pin = marshal.loads(self.last_input.read())
            text = ", ".join(f"{name}={'…' if it is None else it}" for name, it in numbers.items())
            return Point(
                inputs=numbers, text=text, case=text if text and "…" not in text else case_token(plan, pin)
            )
        return None

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe:
            for line in pipe:
                if line.endswith(b"\n"):
                    self.lines.put(line)
        self.lines.put(b"")


def _cut_off(job: Job, result: Result | None, fault: str, at: Point | None) -> Result:
    where = f"; at {at.text}" if at and at.text else ""
    if result is None:
        found = job.found
        return Result(
            node=found.likely_node,
            name=found.name,
            file=found.file,
            line=found.line,
            outcome="error",
            message=f"{fault}{where}",
            error_at=at,
        )
    result.cut_short = True
    step = "the search without a premise" if result.outcome in ("supported", "vacuous") else "shrinking"
    result.notes.append(f"{step} was cut off: {fault}{where}")
    return result
