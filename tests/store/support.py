"""The stored rows and a result from nothing, in one form."""

import shutil
import sqlite3
from contextlib import closing

import msgspec

from tracker.analysis.status.chains import beneath
from tracker.project import find_project
from tracker.results import Results
from tracker.store.cache import FILE_NAME, Cache
from tracker.workspace import Workspace


def plain(overview, nodes, declarations):
    missions = [msgspec.structs.replace(it, nodes=[], plan=None) for it in overview.missions]
    snapshot = msgspec.structs.replace(overview, missions=missions, nodes={}, declarations=declarations)
    return msgspec.to_builtins([snapshot, nodes])


def stored(folder):
    """What the rows hold, and whether the analysis ran."""
    project = find_project(folder.root)
    results = Results(project, Cache(project.cache_dir))

    def query(rows):
        nodes = [node for mission in rows.overview.missions for node in rows.nodes_of(mission.id)]
        found = beneath((key for node in nodes for key in node.declarations), rows.declaration)
        return plain(rows.overview, nodes, {key: results.texts.filled_in(it) for key, it in found.items()})

    found = results.read(query)
    results.cache.save(required=True)
    results.cache.close()
    return found, "workspace" in vars(results)


def cold(folder):
    """With only what builds have left in the cache."""
    project = find_project(folder.root, folder.root.parent / "cold")
    shutil.rmtree(project.cache_dir, ignore_errors=True)
    shutil.copytree(folder.root / ".obligations", project.cache_dir)
    with closing(sqlite3.connect(project.cache_dir / FILE_NAME)) as database, database:
        database.execute("delete from entry where kind like 'table:%' or kind = 'results'")
    workspace = Workspace(project)
    snapshot = workspace.snapshot
    workspace.cache.close()
    return plain(snapshot, [node for it in snapshot.missions for node in it.nodes], snapshot.declarations)
