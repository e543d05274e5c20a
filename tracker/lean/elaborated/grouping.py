"""Modules that define the same name cannot be imported together, so the worker takes them in groups."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from tracker.graphs import gather, reachable
from tracker.lean.elaborated.worker import Import, ImportFailed, Worker
from tracker.lean.names import split_key
from tracker.lean.source.index import SourceIndex


def importable_together(
    sources: SourceIndex, modules: Sequence[str], most: float = math.inf
) -> list[list[str]]:
    """As far as the sources show. Modules that fit none of the first `most` groups are left out."""
    if len(modules) < 2:
        return [list(modules)] if modules else []

    def own_imports(module: str) -> list[str]:
        return [name for name in sources.imports[module] if name in sources.files]

    declared = {
        module: [it.name for it in sources.declarations(module) if not (it.private or it.anonymous)]
        for module in reachable(modules, own_imports)
    }
    counts = Counter(chain.from_iterable(declared.values()))
    contested = gather(
        modules,
        own_imports,
        lambda module: frozenset(f"{module}:{name}" for name in declared[module] if counts[name] > 1),
    )
    groups: list[tuple[dict[str, str], list[str]]] = []  # each with the module that has each contested name
    for module in modules:
        needed = {name: owner for owner, name in map(split_key, contested[module])}
        for owners, group in groups:
            if all(owners.get(name, owner) == owner for name, owner in needed.items()):
                owners.update(needed)
                group.append(module)
                break
        else:
            groups += [(needed, [module])] * (len(groups) < most)
    return [group for _, group in groups]


def imported(
    worker: Worker, groups: Sequence[Sequence[str]], failures: dict[str, str]
) -> Iterator[tuple[Import, Sequence[str]]]:
    """Has the worker import each group in turn, and yields an empty one for each import that fails.

    A group that fails is halved. `failures` gets Lean's words about each module that fails even alone.
    """
    pending = list(reversed(groups))
    while pending:
        group = pending.pop()
        try:
            worker.prepare(imports := Import.of(*group))
        except ImportFailed as failure:
            if half := len(group) // 2:
                pending += [group[half:], group[:half]]
            else:
                failures[group[0]] = str(failure)
            group = []
        yield imports, group
