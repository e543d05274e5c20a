"""What `verify` and `attempt` share: Lake, builds on demand, and the last commit."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache, partial

from tracker.commands.at_commit import at_commit
from tracker.commands.build import build_project
from tracker.commands.proving.examining import examine
from tracker.errors import InputError
from tracker.lean.builds.preparing import open_lake
from tracker.lean.kernel.update import Progress
from tracker.lean.lake.run import LakeError
from tracker.lean.lake.traces import read_trace
from tracker.proving.bench import Bench
from tracker.proving.records import Leeway
from tracker.proving.targets import find_definitions
from tracker.proving.views import View
from tracker.repo.revision import Revision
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

        yield Bench(lake, partial(_built, progress=progress), head, examine, progress, seconds, leeway)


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
