"""Running many witnesses side by side, on this machine or on a cluster."""

import queue
import threading
import uuid
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from itertools import islice
from typing import TypeVar

from tracker.cluster import Cluster
from tracker.witness.runner.process import WorkerProcess

J = TypeVar("J")
R = TypeVar("R")

_LEAST_AHEAD = (
    500  # jobs that a cluster is given at once: enough for workers that join, and for it to grow by
)
_IDLE_SECONDS = 10


def run_jobs(
    jobs: Sequence[J], width: int, perform: Callable[[WorkerProcess, J], R], cluster: Cluster | None = None
) -> Generator[tuple[J, R], None, None]:
    """In the order in which they finish. Closing the generator ends the work. A cluster has its own width."""
    return _on_cluster(jobs, perform, cluster) if cluster else _here(jobs, width, perform)


def _here(
    jobs: Sequence[J], width: int, perform: Callable[[WorkerProcess, J], R]
) -> Generator[tuple[J, R], None, None]:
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


def _on_cluster(
    jobs: Sequence[J], perform: Callable[[WorkerProcess, J], R], cluster: Cluster
) -> Generator[tuple[J, R], None, None]:
    """All jobs of a large library at once would fill the scheduler's memory."""
    run, unsent = uuid.uuid4().hex, iter(jobs)
    sent: dict[Future[R], J] = {}
    finished = queue.SimpleQueue[Future[R]]()

    def send(count: int) -> None:
        for job in islice(unsent, count):
            sent[future := cluster.submit(_perform_there, run, perform, job)] = job
            future.add_done_callback(finished.put)

    try:
        send(max(_LEAST_AHEAD, 4 * cluster.width))
        while sent:
            future = finished.get()
            yield sent.pop(future), future.result()
            send(1)
    finally:
        for future in sent:
            future.cancel()


class _IdleProcesses:
    """Those of one worker of a cluster, between its jobs. Nothing tells it that a run has ended.

    A process serves one run only, since it keeps the project's meanings as it first read them.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: dict[WorkerProcess, tuple[str, threading.Timer]] = {}

    def take(self, run: str) -> WorkerProcess:
        with self._lock:
            for process, (own_run, timer) in self._idle.items():
                if own_run == run:
                    timer.cancel()
                    del self._idle[process]
                    return process
        return WorkerProcess()

    def give_back(self, run: str, process: WorkerProcess) -> None:
        def end() -> None:
            with self._lock:
                if self._idle.get(process) == (run, timer):
                    del self._idle[process]
                    process.close()

        timer = threading.Timer(_IDLE_SECONDS, end)
        timer.daemon = True
        with self._lock:
            self._idle[process] = run, timer
            timer.start()


_idle = _IdleProcesses()


def _perform_there(run: str, perform: Callable[[WorkerProcess, J], R], job: J) -> R:
    process = _idle.take(run)
    try:
        return perform(process, job)
    finally:
        _idle.give_back(run, process)
