"""Witnesses for the statements of a draft. Nothing is stored, since the draft may never land."""

from collections.abc import Mapping, Sequence
from contextlib import closing

import msgspec

from tracker.commands.witness.derived import read_meanings
from tracker.lean.elaborated.lowering import Lesson, LoweringError, lower
from tracker.lean.elaborated.worker import Worker, WorkerError
from tracker.lean.kernel.replay import processes
from tracker.witness.results import Result
from tracker.witness.runner.messages import DerivedJob
from tracker.witness.runner.pool import run_jobs
from tracker.witness.runner.process import DEFAULT_SECONDS, WorkerProcess
from tracker.workspace import Workspace


def examine(workspace: Workspace, worker: Worker, wanted: Mapping[str, Sequence[str]]) -> list[Result]:
    lesson = Lesson(read_meanings(workspace)[0], list(workspace.sources.files), workspace.layout.name)
    try:
        jobs = [
            DerivedJob(
                root=str(workspace.project.root),
                seconds=DEFAULT_SECONDS,
                name=lowered.name,
                module=lowered.module,
                lowered=msgspec.Raw(msgspec.json.encode(lowered)),
            )
            for lowered in lower(worker, wanted, lesson)
        ]
    except LoweringError as error:
        raise WorkerError(str(error)) from None
    with closing(run_jobs(jobs, min(processes(), len(jobs)), WorkerProcess.derive)) as finishing:
        results = {result.key: result for _, result in finishing}
    return [results[f"{job.module}:{job.name}"] for job in jobs]
