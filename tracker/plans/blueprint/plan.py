"""The `blueprint` plan, kept in the cache for as long as the files that it was read from are unchanged."""

import re
from pathlib import Path

from msgspec import Struct

from tracker.files import code_digest, digest
from tracker.lean.source.index import SourceIndex
from tracker.model import Plan, Problem
from tracker.plans.blueprint.includes import Includes
from tracker.plans.blueprint.records import PLAN_ID, BlueprintNode
from tracker.plans.inputs import is_file
from tracker.project import Project
from tracker.store.cache import Cache

_MAIN_FILES = ("web.tex", "content.tex")
_LARGE_PROJECT = 2000  # modules
_ATTRIBUTE = rb"[\[,=]\s*blueprint\b|\bblueprint_comment\b"


class _Reading(Struct):
    probed: dict[str, str]
    title: str
    macros: str
    nodes: list[BlueprintNode]
    problems: list[Problem]


def read_blueprint(project: Project, sources: SourceIndex, cache: Cache) -> Plan | None:
    folders = [root / "blueprint" / "src" for root in (project.root, project.lean_root)]
    main = next((it / name for it in folders for name in _MAIN_FILES if is_file(it / name)), None)
    modules = _tagged_modules(sources)
    if not main and not modules:
        return None
    file = project.relative(main) if main else sources.files[modules[0]].file
    includes = Includes(project, main.parent if main else folders[0])
    stamp = digest(file, code_digest())
    if modules:
        contents = (part for it in sources.files.values() for part in (it.module, it.file, it.digest))
        stamp = digest(stamp, *contents)
    reading = cache.get("blueprint", PLAN_ID, stamp, _Reading)
    if not reading or any(includes.probe(name)[0] != found for name, found in reading.probed.items()):
        reading = _read(includes, main, file, sources, modules)
        cache.put("blueprint", PLAN_ID, stamp, reading)
    if not main and not reading.nodes:
        return None
    _promote_namesake(reading.nodes, sources)
    return Plan(
        id=PLAN_ID,
        kind="blueprint",
        file=file,
        title=reading.title or "Blueprint",
        macros=reading.macros,
        nodes=[*reading.nodes],
        problems=reading.problems,
    )


def _promote_namesake(nodes: list[BlueprintNode], sources: SourceIndex) -> None:
    """The result that a library is named after is a goal, though it is often written as a corollary."""
    libraries = {module.lower() for module in sources.files if "." not in module}
    used = {use for node in nodes for use in node.use_places}
    for node in nodes:
        if node.id.rpartition(":")[2].lower() in libraries and not (node.defines or node.id in used):
            node.role = "goal"


def _tagged_modules(sources: SourceIndex) -> list[str]:
    """Those that may hold an attribute. A large project is not searched unless it imports LeanArchitect."""
    files = sources.files.values()
    imports = (name for module in sources.files for name in sources.summary(module).imports)
    if len(files) > _LARGE_PROJECT and "Architect" not in imports:
        return []
    return [it.module for it in files if b"blueprint" in it.content and re.search(_ATTRIBUTE, it.content)]


def _read(
    includes: Includes, main: Path | None, file: str, sources: SourceIndex, modules: list[str]
) -> _Reading:
    from tracker.plans.blueprint.architect import read_tags
    from tracker.plans.blueprint.nodes import make_nodes
    from tracker.plans.blueprint.reader import BlueprintReader

    reader = BlueprintReader(includes, read_tags(sources, modules))
    reader.read(main.name if main else None, (file, 1))
    nodes = make_nodes(reader)
    problems = list(dict.fromkeys(reader.problems))
    return _Reading(includes.probed, reader.title, "\n".join(reader.macros), nodes, problems)
