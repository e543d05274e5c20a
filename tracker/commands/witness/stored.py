"""The stored derived results, for pytest."""

from contextlib import closing
from pathlib import Path

from tracker.errors import InputError
from tracker.project import find_project
from tracker.store.cache import FILE_NAME, Cache
from tracker.witness.results import Result


def derived_beside(file: Path) -> list[Result]:
    """Those of the mission that a `mission.toml` defines. A lakefile stands for all other nodes."""
    try:
        project = find_project(file.parent)
    except InputError:
        return []
    if not (project.cache_dir / FILE_NAME).exists():
        return []
    from tracker.analysis.dag.findings import reviewed_results
    from tracker.witness.derived.stored import keys_with_results
    from tracker.workspace import Workspace

    with closing(Cache(project.cache_dir)) as cache:
        if not keys_with_results(cache):
            return []
        workspace = Workspace(project, cache=cache)
        own = project.relative(file.resolve()) if file.name == "mission.toml" else ""
        missions = workspace.snapshot_without_texts.missions
        missions = [it for it in missions if (it.plan.file if it.plan.kind == "mission" else "") == own]
        keys = dict.fromkeys(key for it in missions for node in it.nodes for key in node.declarations)
        results = reviewed_results(cache, keys, workspace.declarations)
    return [results[key] for key in keys if key in results]
