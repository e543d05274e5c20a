"""Running many witnesses side by side."""

import queue
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import TypeVar

from tracker.witness.runner.process import WorkerProcess

J = TypeVar("J")
R = TypeVar("R")


def run_jobs(
    jobs: Sequence[J], width: int, perform: Callable[[WorkerProcess, J], R]
) -> Generator[tuple[J, R], None, None]:
    """In the order in which they finish. Closing the generator ends every worker."""
    workers = [WorkerProcess() for _ in range(width)]
    idle = queue.SimpleQueue[WorkerProcess]()
    for worker in workers:
        idle.put(worker)

    def run(job: J) -> tuple[J, R]:
        worker = idle.get()
        try:
            return job, perform(worker, job)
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
