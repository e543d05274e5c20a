"""The `blueprint` plan, kept in the cache for as long as the files that it was read from are unchanged."""

import re
from pathlib import Path

from msgspec import Struct

from tracker.cache import Cache
from tracker.files import code_digest, digest
from tracker.lean.source.index import SourceIndex
from tracker.model import Plan, Problem
from tracker.plans.blueprint.includes import Includes
from tracker.plans.blueprint.records import PLAN_ID, BlueprintNode
from tracker.plans.inputs import is_file
from tracker.project import Project

_MAIN_FILES = ("web.tex", "content.tex")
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
    stamp = digest(file, code_digest("plans/blueprint"))
    if modules:
        contents = (part for it in sources.files.values() for part in (it.module, it.file, it.digest))
        stamp = digest(stamp, code_digest("lean/source"), *contents)
    reading = cache.get("blueprint", PLAN_ID, stamp, _Reading)
    if not reading or any(includes.probe(name)[0] != found for name, found in reading.probed.items()):
        reading = _read(includes, main, file, sources, modules)
        cache.put("blueprint", PLAN_ID, stamp, reading)
    if not main and not reading.nodes:
        return None
    return Plan(
        id=PLAN_ID,
        kind="blueprint",
        file=file,
        title=reading.title or "Blueprint",
        macros=reading.macros,
        nodes=[*reading.nodes],
        problems=reading.problems,
    )


def _tagged_modules(sources: SourceIndex) -> list[str]:
    """Those that may hold an attribute. This is all that a project without LeanArchitect pays."""
    files = sources.files.values()
    return [it.module for it in files if b"blueprint" in it.content and re.search(_ATTRIBUTE, it.content)]


def _read(
    includes: Includes, main: Path | None, file: str, sources: SourceIndex, modules: list[str]
) -> _Reading:
    from tracker.plans.blueprint.architect import read_tags
    from tracker.plans.blueprint.document import Document
    from tracker.plans.blueprint.nodes import make_nodes

    document = Document(includes, read_tags(sources, modules))
    document.read(main.name if main else None, (file, 1))
    nodes = make_nodes(document)
    problems = list(dict.fromkeys(document.problems))
    return _Reading(includes.probed, document.title, "\n".join(document.macros), nodes, problems)
