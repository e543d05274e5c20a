"""The process that runs witnesses, one job at a time. Its standard error is the file of the last input."""

import io
import marshal
import mmap
import os
import sys
import time
import warnings
from collections.abc import Container
from contextlib import redirect_stdout
from pathlib import Path
from typing import IO, Any

import msgspec
from msgspec.structs import replace

from tracker.errors import InputError
from tracker.lean.elaborated.records import Lowered
from tracker.witness.digests import file_digest
from tracker.witness.errors import WitnessError
from tracker.witness.findings.search import examine as examine_statement
from tracker.witness.meanings import Meanings, load_meanings
from tracker.witness.results import Depth, Result
from tracker.witness.runner.messages import LAST_INPUT_BYTES, DerivedJob, Job, Report
from tracker.witness.theories import THEORIES
from tracker.witness.written.examine import examine
from tracker.witness.written.imports import is_own
from tracker.witness.written.points import error_text
from tracker.witness.written.subject import Call, LoadedWitness

_BRIEF_EFFORT = 0.1
_MAX_PRINTED_LINES = 100


class Worker:
    def __init__(self, reports: IO[bytes], last_input: mmap.mmap) -> None:
        self.reports = reports
        self.last_input = last_input
        self.opened: set[str] = set()
        self.meanings: Meanings | None = None
        sys.addaudithook(self._on_event)

    def serve(self, job: Job) -> None:
        root, search_path, modules = Path(job.root), list(sys.path), set(sys.modules)
        os.chdir(root)
        self.opened.clear()
        self._write_last_input(None)
        self.send(Report())  # starts the clock
        printed = io.StringIO()

        def on_load(subject: LoadedWitness) -> None:
            subject.announce = self._announce
            self.send(Report(effort=float(subject.floats.domains.effort)))

        with redirect_stdout(printed if job.case else sys.stdout):
            for result in examine(root, job.found, job.seconds, job.case, on_load):
                lines = dict.fromkeys(printed.getvalue().splitlines())  # every precision prints them anew
                result.printed = list(lines)[:_MAX_PRINTED_LINES]
                self.send(Report(result=result, read=self._digests(root, job.found.code)))
        sys.path[:] = search_path
        for name in set(sys.modules) - modules:
            if is_own(Path(getattr(sys.modules[name], "__file__", None) or ""), root):
                del sys.modules[name]
        self.send(Report(done=True))

    def derive(self, job: DerivedJob) -> None:
        root = Path(job.root)
        os.chdir(root)
        self.send(Report())  # starts the clock
        self.meanings = self.meanings or load_meanings(root)
        if lowered := msgspec.json.decode(job.lowered, type=Lowered | None):
            self.send(Report(result=self._derived(job, lowered, self.meanings)))
        else:
            self.send(Report(vocabulary=self.meanings.vocabulary, read=self._digests(root, ())))
        self.send(Report(done=True))

    def _derived(self, job: DerivedJob, lowered: Lowered, meanings: Meanings) -> Result:
        """Half of the time limit is for searching, which leaves the rest for a slow case and the wording."""
        deadline = time.monotonic() + job.seconds / 2

        def search(effort: float) -> Result:
            result = examine_statement(
                lowered,
                THEORIES,
                meanings.functions,
                seconds=deadline - time.monotonic(),
                effort=effort,
                premises=job.depth == Depth.FULL,
                persists=effort == 1,
                on_finding=lambda found: self.send(Report(result=replace(found, cut_short=True))),
            )
            return replace(result, depth=job.depth)

        if job.depth == Depth.FULL:
            return search(1)
        brief = search(_BRIEF_EFFORT)
        is_weak = brief.is_thin or (brief.outcome == "inconclusive" and not brief.counterexample)
        if job.depth == Depth.BRIEF or brief.cut_short or not is_weak:
            return brief
        self.send(Report(result=replace(brief, cut_short=True)))
        return search(1)

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str) and not arguments[2] & (os.O_WRONLY | os.O_RDWR):
            self.opened.add(os.path.abspath(arguments[0]))  # noqa: PTH100 (`resolve` would be slow here)

    def _digests(self, root: Path, known: Container[str]) -> dict[str, str]:
        own = [path for path in map(Path, list(self.opened)) if is_own(path, root) and path.suffix != ".pyc"]
        files = {path.relative_to(root).as_posix() for path in own if ".hypothesis" not in path.parts}
        return {file: file_digest(root, file) for file in sorted(files) if file not in known}

    def _announce(self, call: Call) -> None:
        numbers = {name: it if type(it) in (int, float, bool) else None for name, it in call.inputs.items()}
        self._write_last_input((numbers, call.trial.plan, call.trial.pin))

    def _write_last_input(self, content: Any) -> None:
        data = marshal.dumps(content)[:LAST_INPUT_BYTES]
        self.last_input[: len(data)] = data

    def send(self, report: Report) -> None:
        self.reports.write(msgspec.json.encode(report) + b"\n")
        self.reports.flush()


def main() -> None:
    jobs, reports, last_input = (
        os.fdopen(os.dup(0), "rb"),
        os.fdopen(os.dup(1), "wb"),
        mmap.mmap(2, LAST_INPUT_BYTES),
    )
    # Whatever a witness prints or reads must not mix with the messages.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    warnings.simplefilter("ignore")
    worker = Worker(reports, last_input)
    for line in jobs:
        job = msgspec.json.decode(line, type=Job | DerivedJob)
        try:
            if isinstance(job, Job):
                worker.serve(job)
            else:
                worker.derive(job)
        except BaseException as error:
            is_internal = not isinstance(error, WitnessError | InputError)
            worker.send(Report(fault=error_text(error, Path(job.root)), is_internal=is_internal))


if __name__ == "__main__":
    main()
