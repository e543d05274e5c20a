"""The `blueprint` plan, kept in the cache for as long as the files that it was read from are unchanged."""

import re
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from tracker.files import code_digest, digest
from tracker.graphs import dependents
from tracker.lean.source.index import SourceIndex
from tracker.model import CitedName, Plan
from tracker.plans.blueprint.book import Book
from tracker.plans.blueprint.includes import Includes
from tracker.plans.blueprint.records import PLAN_ID, Block, BlueprintNode
from tracker.problems import problem
from tracker.project import BLUEPRINT_FILES, Project
from tracker.store.cache import Cache

if TYPE_CHECKING:  # a warm run reads no LaTeX
    from tracker.plans.blueprint.reader import BlueprintReader

_LARGE_PROJECT = 2000  # modules
_ATTRIBUTE = rb"[\[,=]\s*blueprint\b|\bblueprint_comment\b"


class _Reading(Struct):
    probed: dict[str, str]
    plan: Plan  # without its nodes, which are of a class of their own
    nodes: list[BlueprintNode]


class _Document(NamedTuple):
    file: str
    folder: str
    reader: "BlueprintReader"
    nodes: list[BlueprintNode]
    owners: dict[Block, BlueprintNode]


class Blueprint:
    """A project's blueprint in LaTeX, in attributes or in Verso. Each part is read when it is asked for."""

    def __init__(self, project: Project, sources: SourceIndex, cache: Cache) -> None:
        self._project, self._sources, self._cache = project, sources, cache
        folders = [root / "blueprint" / "src" for root in (project.root, project.lean_root)]
        self._main = next(
            (it / name for it in folders for name in BLUEPRINT_FILES if project.disk.is_file(it / name)), None
        )
        self._folder = self._main.parent if self._main else project.lean_root
        self._verso, self._tagged = _modules(sources)

    def plan(self) -> Plan | None:
        if not (self._main or self._tagged or self._verso):
            return None
        reading = self._cached() or self._read()[0]
        reading.plan.nodes = [*reading.nodes]
        return reading.plan if self._main or reading.nodes else None

    def book(self) -> Book:
        reading = self._cached()
        return (reading and self._cache.get("book", PLAN_ID, self._stamp(), Book)) or self._read()[1]

    def blocks(self) -> dict[str, list[Block]]:
        """By id, each node's statements and proofs as the files now have them."""
        blocks: dict[str, list[Block]] = {}
        for block, node in self._read()[2].items():
            blocks.setdefault(node.id, []).append(block)
        return blocks

    def _cached(self) -> _Reading | None:
        reading = self._cache.get("blueprint", PLAN_ID, self._stamp(), _Reading)
        includes = Includes(self._project, self._folder)
        is_current = reading and all(includes.probe(name)[0] == it for name, it in reading.probed.items())
        return reading if is_current else None

    def _stamp(self) -> str:
        files = self._sources.files.values() if self._tagged or self._verso else ()
        contents = (part for it in files for part in (it.module, it.file, it.digest))
        main = self._project.relative(self._main or self._folder)
        return digest(main, code_digest(), *self._libraries(), *contents)

    def _libraries(self) -> list[str]:
        return [module for module in self._sources.files if "." not in module]

    def _read(self) -> tuple[_Reading, Book, dict[Block, BlueprintNode]]:
        includes = Includes(self._project, self._folder)
        chosen = self._read_as(includes, in_verso=False) if self._main or not self._verso else None
        if self._verso:
            # During a port from LaTeX, the Verso blueprint is used once it has half as many nodes.
            ported = self._read_as(Includes(self._project, self._project.lean_root), in_verso=True)
            if chosen and 2 * len(ported.nodes) < len(chosen.nodes):
                chosen, ported = ported, chosen
            chosen, other = ported, chosen
            if other and other.nodes and other.file:
                message = (
                    f"this blueprint is not read, since the project also has {chosen.file}; keep only one"
                )
                chosen.reader.problems.append(problem("unread-blueprint", other.file, 1, message))
        assert chosen
        file, folder, reader, nodes, owners = chosen
        self._choose_goals(nodes, owners, reader, includes)
        plan = Plan(
            id=PLAN_ID,
            kind="blueprint",
            file=file,
            title=reader.title or "Blueprint",
            macros="\n".join(reader.macros),
            cited_names=[
                CitedName(name, *place, owners[block].id if block in owners else "")
                for name, place, block in reader.blocks.cited
            ],
            problems=list(dict.fromkeys(reader.problems)),
        )
        reading, book = _Reading(includes.probed, plan, nodes), reader.book.finish(folder, owners)
        self._cache.put("blueprint", PLAN_ID, self._stamp(), reading)
        self._cache.put("book", PLAN_ID, self._stamp(), book)
        return reading, book, owners

    def _read_as(self, includes: Includes, *, in_verso: bool) -> _Document:
        from tracker.plans.blueprint.architect import read_tags
        from tracker.plans.blueprint.nodes import make_nodes
        from tracker.plans.blueprint.reader import BlueprintReader

        items = read_tags(self._sources, self._tagged, self._cache)
        first = self._sources.files[(self._tagged or self._verso)[0]].file if self._tagged or in_verso else ""
        if not in_verso:
            reader, file = (
                BlueprintReader(includes, items),
                self._project.relative(self._main) if self._main else first,
            )
            reader.read(self._main.name if self._main else None, (file, 1))
            return _Document(file, self._project.relative(self._folder), reader, *make_nodes(reader.blocks))
        from tracker.plans.blueprint.verso import VersoBlueprint

        verso = VersoBlueprint(self._sources, self._verso, items)
        reader, file = BlueprintReader(includes, verso.items), verso.file or first
        reader.read(verso.main, (file, 1))
        nodes, owners = make_nodes(reader.blocks)
        verso.add_details(nodes)
        reader.problems += verso.problems
        return _Document(file, self._project.relative(self._project.lean_root), reader, nodes, owners)

    def _choose_goals(
        self,
        nodes: list[BlueprintNode],
        owners: dict[Block, BlueprintNode],
        reader: "BlueprintReader",
        includes: Includes,
    ) -> None:
        from tracker.plans.blueprint.goals import SelfDescription, choose_goals

        ids = {block.tag.label: node.id for block, node in owners.items() if block.tag}
        uses = {node.id: set(node.use_places) for node in nodes}
        for block, node in owners.items():
            uses[node.id].update(ids[it] for it in (block.tag.reaches if block.tag else ()))
        readme = includes.text_of(self._project.root / "README.md")
        about = SelfDescription([*self._libraries(), reader.title], readme, "".join(reader.introduction))
        choose_goals(nodes, uses, about)


def _modules(sources: SourceIndex) -> tuple[list[str], list[str]]:
    """Those that see verso-blueprint, imports first, and those that may hold an attribute.

    A large project is searched for attributes only if it imports something that defines them.
    """
    files = sources.files
    imports = {name for module in files for name in sources.summary(module).imports}
    packages = {name for name in imports if name.partition(".")[0] == "VersoBlueprint"}
    verso = []
    if packages:
        importers = (it for it in files if not packages.isdisjoint(sources.summary(it).imports))
        seeing = dependents(importers, files, lambda it: sources.summary(it).imports)
        verso = [it for it in sources.order if it in seeing and not files[it].test]
    if len(files) > _LARGE_PROJECT and "Architect" not in imports and not packages:
        return [], []
    tagged = (it for it in files.values() if b"blueprint" in it.content and re.search(_ATTRIBUTE, it.content))
    return verso, [source.module for source in tagged]
