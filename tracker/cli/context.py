"""What every command starts from."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from tracker.cluster import Cluster
    from tracker.lean.lake.log import BuildLog
    from tracker.project import Project
    from tracker.results import Results
    from tracker.workspace import Workspace

LogOption = Annotated[
    Path | None,
    typer.Option("--log", metavar="FILE", help="Use this saved `lake build` output; - for stdin."),
]
ClusterOption = Annotated[
    str | None,
    typer.Option(
        "--cluster", metavar="ADDRESS", help="Run on this Dask scheduler, or that of this scheduler file."
    ),
]


@dataclass(frozen=True)
class Options:
    directory: Path
    cache_dir: Path | None


def user_path(context: typer.Context, path: Path) -> Path:
    """A path from the command line, which counts from `-C` as in git."""
    options: Options = context.obj
    return options.directory / path


def open_workspace(context: typer.Context, log: Path | None = None) -> "Workspace":
    """The project at `-C`. Its cache is saved when the command ends."""
    return open_results(context, log, late=False).workspace


def open_results(context: typer.Context, log: Path | None = None, *, late: bool = True) -> "Results":
    """The same project, for a command that reads its stored snapshot."""
    from tracker.project import find_project
    from tracker.reports.console import warn
    from tracker.results import Results
    from tracker.store.cache import Cache

    options: Options = context.obj
    project = find_project(options.directory, options.cache_dir)
    cache = Cache(project.cache_dir)
    results = Results(project, cache, _read_log(context, log) if log else None, late=late)

    def close() -> None:
        cache.save()
        cache.close()
        if cache.notice:
            warn(cache.notice)

    context.call_on_close(close)
    # A reference cycle keeps the results alive until exit, since freeing a large project takes seconds.
    kept: list[object] = [results]
    kept.append(kept)
    return results


def open_cluster(context: typer.Context, address: str | None, project: "Project") -> "Cluster | None":
    """That of `--cluster`, until the command ends."""
    if address is None:
        return None
    from tracker.cluster import Cluster
    from tracker.errors import InputError
    from tracker.reports.console import warn

    file = user_path(context, Path(address))
    if address.endswith(".json") and not file.is_file():
        raise InputError(f"--cluster {address}: no such file; start `dask scheduler --scheduler-file` first")
    cluster = Cluster(file if file.is_file() else address, project.root)
    context.call_on_close(cluster.close)
    if not cluster.threads:
        warn(f"the cluster at {address} has no worker yet, so its jobs will wait for one")
    return cluster


def _read_log(context: typer.Context, path: Path) -> "BuildLog":
    from tracker.files import decode, read_bytes
    from tracker.lean.lake.log import parse_log
    from tracker.reports.console import warn

    piped = str(path) == "-"
    name = "standard input" if piped else str(path)
    text = decode(sys.stdin.buffer.read() if piped else read_bytes(user_path(context, path), name), name)
    log = parse_log(text)
    if not log.recognised:
        warn(f"{name}: no `lake build` output in it; save a log with `lake build > build.log 2>&1`")
    return log
