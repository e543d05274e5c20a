"""Following holes and axioms through the likely references of modules that have no kernel evidence."""

from collections.abc import Callable, Mapping, Sequence

from tracker.analysis.module_table import Taint
from tracker.analysis.verdicts import own_axioms
from tracker.graphs import components
from tracker.lean import names
from tracker.lean.log import Message
from tracker.lean.source.index import SourceIndex
from tracker.lean.source.records import Place

Landed = Mapping[int | None, Sequence[Message]]
Unsound = dict[int, tuple[str, frozenset[str]]]  # by position: the key, and the axioms reached

# In a large project with few holes, a search for their names spares resolving nearly every module.
_LARGE_PROJECT_BYTES = 20 * 2**20
_FEW_NAMES = 24


def spread(
    sources: SourceIndex, landed: Mapping[str, Landed], compiled: Callable[[str], Unsound | None]
) -> dict[str, dict[int, Taint]]:
    """By module and position. `compiled` answers for the modules that have kernel evidence."""
    unsound: dict[str, Unsound] = {}
    passing: set[str] = set()  # modules whose importers can see something unsound
    taints: dict[str, dict[int, Taint]] = {}
    large = sum(len(source.content) for source in sources.files.values()) > _LARGE_PROJECT_BYTES
    words: set[bytes] = set()
    for module in sources.order:
        summary = sources.summary(module)
        inherits = not passing.isdisjoint(summary.imports)
        if inherits:
            passing.add(module)
        found = compiled(module)
        if found is None:
            if inherits and large and len(words) <= _FEW_NAMES:
                inherits = any(word in sources.files[module].content for word in words)
            follow = inherits or summary.spreads or module in landed
            if not (follow or summary.suspect):
                continue
            taints[module], found = _spread_within(sources, module, landed.get(module, {}), unsound, follow)
        if found:
            unsound[module] = found
            passing.add(module)
            if len(words) <= _FEW_NAMES:
                words.update(names.parts(names.split_key(key)[1])[-1].encode() for key, _ in found.values())
    return taints


def _spread_within(
    sources: SourceIndex, module: str, landed: Landed, unsound: Mapping[str, Unsound], follow: bool
) -> tuple[dict[int, Taint], Unsound]:
    written = sources.declarations(module)
    references: Sequence[Sequence[Place]] = sources.references(module) if follow else [()] * len(written)
    taints: dict[int, Taint] = {}
    own: Unsound = {}

    def leads(position: int) -> list[tuple[str, frozenset[str]]]:
        tables = ((own if other == module else unsound.get(other), at) for other, at in references[position])
        return [table[at] for table, at in tables if table and at in table]

    def local(position: int) -> list[int]:
        return [at for other, at in references[position] if other == module]

    everything = range(len(written))
    cyclic = any(it.mutual for it in written)
    for group in components(everything, local) if cyclic else ([position] for position in everything):
        axioms: set[str] = set()
        for position in group:
            axioms.update(
                own_axioms(written[position], landed.get(position, ())), *(it for _, it in leads(position))
            )
        if not axioms:
            continue
        for position in group:
            one = written[position]
            if not (one.wanted or one.after_exit or one.kind == "example"):
                own[position] = f"{module}:{one.name}", frozenset(axioms)
        for position in group:
            keys = {key for key, _ in leads(position)} - {f"{module}:{written[position].name}"}
            taints[position] = tuple(sorted(axioms)), tuple(sorted(keys))
    return taints, own
