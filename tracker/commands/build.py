"""A build of a whole project: what its plans ask Lake for, and what came of it."""

from collections.abc import Sequence
from contextlib import closing

from tracker.analysis.status.lean_problems import freshness, lean_problems
from tracker.errors import InputError
from tracker.gate.lock_file import locked_modules
from tracker.lean.build import Build, BuildRequest, Evidence
from tracker.lean.builds.exclusion import no_other_build
from tracker.lean.builds.preparing import load_workspace, open_lake, require_built_mathlib
from tracker.lean.kernel.update import Progress
from tracker.lean.lake.run import Lake
from tracker.lean.names import split_key
from tracker.model import Built
from tracker.project import Project
from tracker.store.cache import Cache
from tracker.workspace import Workspace

_FAILURES = ("replay-failed", "replay-unavailable", "no-evidence")


def build_project(
    project: Project,
    progress: Progress,
    *,
    targets: Sequence[str] = (),
    everything: bool = False,
    recheck: bool = False,
    build_dependencies: bool = False,
) -> Built:
    """A workspace that is opened afterwards sees the new evidence."""
    if option := next((target for target in targets if target.startswith("-")), None):
        raise InputError(f"`{option}` is no target; options cannot be passed on to Lake")
    # This cache is saved only at the end, after checking that no file was edited during the build.
    with closing(Cache(project.cache_dir)) as cache:
        first = Workspace(project, cache=cache)
        if not first.layout.lakefile:
            _ = first.plans  # refuses a folder that is no project at all
        lake = open_lake(first.layout)
        if not build_dependencies:
            require_built_mathlib(first.inputs)
        with no_other_build(cache, progress):
            load_workspace(lake, first.layout, cache)
            workspace = Workspace(project, cache=cache)
            if not build_dependencies:
                require_built_mathlib(workspace.inputs)  # Lake may have just said where it is
            after = _run(workspace, lake, progress, targets, everything, recheck)
            # Where two libraries hold a module, Lake may just have compiled the other file.
            if workspace.layout.rivals:
                again = Workspace(project, cache=cache)
                if again.layout.rivals != workspace.layout.rivals:
                    after = _run(again, lake, progress, targets, everything, recheck)
        sources = after.inputs.sources
        unbuilt = (it for it in sources.files.values() if not (it.test or it.module in after.kernel.headers))
        problems = [*lean_problems(sources, after.kernel, after.log), *after.remarks]
        return Built(
            problems,
            freshness(sources, after.kernel, after.log),
            [] if after.lake_failed else [source.file for source in unbuilt],
            after.lake_failed or any(it.code in _FAILURES for it in problems),
        )


def _run(
    workspace: Workspace,
    lake: Lake,
    progress: Progress,
    targets: Sequence[str],
    everything: bool,
    recheck: bool,
) -> Evidence:
    modules, names = _wanted(workspace)
    request = BuildRequest(
        targets=list(targets),
        modules=set(workspace.sources.files) if everything else set() if targets else modules,
        names=names,
        recheck=recheck,
    )
    build = Build(lake, workspace.inputs, workspace.cache, request, progress)
    return build.run(lambda: workspace.reopened().inputs)


def _wanted(workspace: Workspace) -> tuple[set[str], set[str]]:
    """The modules that plans name, or else the lock, and the names that the sources lack."""
    sources = workspace.sources
    modules = {module for plan in workspace.plans for module in plan.build_modules}
    if not workspace.plans:
        modules.update(locked_modules(workspace.project.root, workspace.cache))
    cited = (split_key(it.name)[1] for plan in workspace.plans for it in plan.cited_names)
    names = {name for name in cited if not sources.find(name)}
    for written in (name for plan in workspace.plans for node in plan.nodes for name in node.lean):
        module, name = split_key(written)
        if module in sources.files:
            modules.add(module)
        elif not module and (places := sources.find(name)):
            modules.update(place[0] for place in places)
        else:
            names.add(name)
    return modules & sources.files.keys(), names
