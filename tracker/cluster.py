"""A Dask cluster as a standard executor. Its workers must see the project's files, at the same path.

A job is a module-level function whose arguments and result pickle. If its worker dies, it runs on another.
"""

import logging
import pickle
import uuid
from collections.abc import Callable
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import ExitStack, suppress
from functools import cache, partial
from pathlib import Path
from socket import gethostname
from tempfile import NamedTemporaryFile
from typing import Any, ParamSpec, TypeVar

from tracker.errors import InputError
from tracker.files import code_digest

P = ParamSpec("P")
T = TypeVar("T")

_CONNECT_SECONDS = 10


class Cluster(Executor):
    """`address` is a scheduler's, or the path of its scheduler file. Closing leaves the cluster running."""

    def __init__(self, address: str | Path, root: Path) -> None:
        self._address = address
        self._waiting: dict[Future[Any], Any] = {}  # each with Dask's own future
        with ExitStack() as stack:
            self._client = _connect(address)
            stack.callback(self._client.close)
            self._landmark = _landmark(root, stack)
            self._opened = stack.pop_all()

    @property
    def threads(self) -> int:
        """Of the workers that it has now."""
        try:
            return sum(self._client.nthreads().values())
        except Exception as error:
            raise self._failure(error) from None

    @property
    def width(self) -> int:
        """How many jobs to keep going at once."""
        return max(1, self.threads)

    def submit(self, function: Callable[P, T], /, *arguments: P.args, **keywords: P.kwargs) -> Future[T]:
        # Dask would look inside the arguments for tasks of its own, and unpickle them before any check.
        job = pickle.dumps(partial(function, *arguments, **keywords))
        key = f"obligations-{uuid.uuid4().hex}"
        try:
            remote = self._client.submit(_run_job, code_digest(), str(self._landmark), job, key=key)
        except Exception as error:
            raise self._failure(error) from None
        future = Future[T]()
        self._waiting[future] = remote
        future.add_done_callback(self._forget)
        remote.add_done_callback(partial(self._pass_on, future))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Of the jobs so far. More may be submitted until `close`."""
        for future in list(self._waiting):
            if cancel_futures:
                future.cancel()
            elif wait:
                future.exception()

    def close(self) -> None:
        self.shutdown(cancel_futures=True)
        self._opened.close()

    def _pass_on(self, future: Future[Any], remote: Any) -> None:
        if future.done():
            return
        try:
            result, error = pickle.loads(remote.result())
        except BaseException as fault:
            result, error = None, self._failure(fault)
        with suppress(InvalidStateError):  # it was cancelled meanwhile
            if error:
                future.set_exception(error)
            else:
                future.set_result(result)

    def _forget(self, future: Future[Any]) -> None:
        """Dask drops a job, or its result, once no client holds its future."""
        self._waiting.pop(future).release()
        if future.cancelled():
            future.set_running_or_notify_cancel()  # which wakes those who wait for it

    def _failure(self, error: BaseException) -> InputError:
        words = " ".join(f"{type(error).__name__}: {error}".split())[:300]
        remedy = "check that it is up, with this version of obligations everywhere, and run the command again"
        return InputError(f"--cluster {self._address}: the cluster failed ({words}); {remedy}")


def _connect(address: str | Path) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--cluster needs Dask; run `pip install 'lean-obligations[cluster]'`") from None
    if not str(address).strip():  # for which Dask would start a cluster of its own
        raise InputError("--cluster is empty; give a scheduler's address, such as tcp://HOST:8786")
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # a failure becomes one line of ours
    place = {"scheduler_file": str(address)} if isinstance(address, Path) else {"address": address}
    try:
        return Client(**place, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        words = " ".join(str(error).split())[:200]
        raise InputError(
            f"--cluster {address}: no Dask scheduler answers ({words}); start one with `dask scheduler`"
        ) from None


def _landmark(root: Path, stack: ExitStack) -> Path:
    """A new file, which tells this checkout from a copy at the same path. In a read-only one, its folder."""
    folder = root / ".lake" if (root / ".lake").is_dir() else root
    with suppress(OSError):
        return Path(stack.enter_context(NamedTemporaryFile(dir=folder, prefix=".obligations-cluster-")).name)
    return root


def _run_job(code: str, landmark: str, job: bytes) -> bytes:
    """On a worker. Gives the result and the error, so that an error of the job is not taken for Dask's."""
    try:
        _check_worker(code, landmark)
        return pickle.dumps((pickle.loads(job)(), None))
    except Exception as error:
        return pickle.dumps((None, error))


@cache
def _check_worker(code: str, landmark: str) -> None:
    worker = f"--cluster: the worker on {gethostname()}"
    if code != code_digest():
        raise InputError(f"{worker} runs another version of obligations; install this one, and restart it")
    if not Path(landmark).exists():
        raise InputError(f"{worker} does not see {landmark}; share the checkout with it, at the same path")
