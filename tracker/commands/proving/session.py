"""What `verify` and `attempt` share: Lake, builds on demand, the last commit, and what follows a write."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache, partial

from tracker.commands.at_commit import at_commit
from tracker.commands.build import build_project
from tracker.errors import InputError
from tracker.lean.builds.preparing import open_lake
from tracker.lean.elaborated.worker import Worker, WorkerError
from tracker.lean.kernel.update import Progress
from tracker.lean.lake.run import LakeError
from tracker.lean.lake.traces import read_trace
from tracker.model import Declaration, Status
from tracker.proving.bench import Bench
from tracker.proving.problems import pose
from tracker.proving.records import Leeway, Verification
from tracker.proving.targets import find_definitions
from tracker.proving.views import View
from tracker.repo.revision import Revision
from tracker.witness.results import Result
from tracker.workspace import Workspace


@contextmanager
def open_bench(
    workspace: Workspace,
    progress: Progress,
    seconds: float | None = None,
    *,
    sketch: bool = False,
    fill: Sequence[str] = (),
) -> Iterator[Bench]:
    leeway = Leeway(sketch, find_definitions(workspace, fill))
    lake = open_lake(workspace.layout)
    try:
        _ = lake.environment  # asked once, before any thread needs it
    except LakeError as error:
        raise InputError(f"lake: {error}; mend it so that `lake build` runs") from None
    with ExitStack() as stack:

        @cache
        def head() -> View | None:
            with suppress(InputError):
                revision = stack.enter_context(closing(Revision(workspace.project, "HEAD")))
                earlier = stack.enter_context(at_commit(workspace, revision))
                return View.of(earlier) if earlier else None
            return None

        yield Bench(
            lake,
            partial(_built, progress=progress),
            head,
            partial(_examined, progress=progress),
            progress,
            seconds,
            leeway,
        )


def after_writing(bench: Bench, workspace: Workspace, task: Declaration, result: Verification) -> Workspace:
    """The project with the answer built, so that `status` shows it."""
    workspace = bench.build(workspace.reopened(), [task.module])
    if result.kind == "sketch":
        return with_steps_as_tasks(workspace, [*result.lemmas, task.key], bench.progress)
    return workspace


def with_steps_as_tasks(workspace: Workspace, keys: Collection[str], progress: Progress) -> Workspace:
    """Of a sketch that is in place. Each step gets its witness, and a record of what it means.

    No commit has the new lemmas, so nothing else would tell `verify` later whether one was altered.
    """
    from tracker.commands.witness.derived import derive_witnesses  # slow to import
    from tracker.commands.witness.examining import DerivedOptions

    found = filter(None, map(workspace.declarations.verdict, keys))
    steps = [step for step in found if step.status == Status.OPEN and step.position is not None]
    for step in steps:
        pose(workspace, step)
    # A fault here only leaves them without a witness, which `tasks` says. It must not hide the verdict.
    with suppress(InputError):
        derive_witnesses(workspace, progress, steps, DerivedOptions(confirm=False))
    return workspace.reopened()


def _examined(
    workspace: Workspace, worker: Worker, wanted: Mapping[str, Sequence[str]], progress: Progress
) -> list[Result]:
    from tracker.commands.witness.loose import (
        examine_compiled,
    )  # slow to import, and a plain proof needs none
    from tracker.lean.elaborated.lowering import LoweringError

    try:
        return examine_compiled(workspace, worker, wanted, progress)
    except LoweringError as error:
        raise WorkerError(str(error)) from None


def _built(workspace: Workspace, modules: Collection[str], progress: Progress) -> Workspace:
    """The same project after building those of the modules that need it."""
    headers, place = workspace.kernel.headers, workspace.layout.olean_place
    lacking = [
        module
        for module in modules
        if module not in headers
        or not place(module).is_file()
        or read_trace(place(module)).digest != headers[module].trace
    ]
    if not lacking:
        return workspace
    workspace.cache.save()
    targets = [f"+{module}" for module in workspace.inputs.outermost(lacking)]
    build_project(workspace.project, progress, targets=targets)
    return workspace.reopened()
