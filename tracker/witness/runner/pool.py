"""Running many witnesses side by side."""

import queue
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed

from tracker.witness.runner.messages import Job
from tracker.witness.runner.process import Finished, WorkerProcess


def run_jobs(jobs: Sequence[Job], width: int) -> Generator[tuple[Job, Finished], None, None]:
    """In the order in which they finish. Closing the generator ends every worker."""
    workers = [WorkerProcess() for _ in range(width)]
    idle = queue.SimpleQueue[WorkerProcess]()
    for worker in workers:
        idle.put(worker)

    def run(job: Job) -> tuple[Job, Finished]:
        worker = idle.get()
        try:
            return job, worker.run(job)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(width)
    try:
        for future in as_completed([threads.submit(run, job) for job in jobs]):
            yield future.result()
    finally:
        for worker in workers:
            worker.interrupt()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.close()
