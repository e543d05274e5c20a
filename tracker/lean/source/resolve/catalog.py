"""Everything that a project declares, in tables by the words that could mention it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection
from functools import cached_property
from itertools import islice

from tracker.lean import names
from tracker.lean.source.imports import Imported, ImportGraph
from tracker.lean.source.modules import Modules
from tracker.lean.source.records import Place, Rule, SourceDeclaration
from tracker.lean.source.scan.instances import is_letter
from tracker.lean.source.scan.rules import key_token

_FEW = 24


class Catalog:
    """Every list of places is sorted. Nothing here knows what a module can see: `Visibility` does."""

    def __init__(self, modules: Modules, wanted: Collection[str]) -> None:
        self.modules = modules
        self.by_last_part: dict[str, dict[str, list[Place]]] = {}  # by last component, then by namespace
        self.exports: dict[str, dict[str, list[Place]]] = {}  # the same, with positions among the exports
        self.rules: dict[str, list[Place]] = {}  # by key token, with positions among the rules
        self.namespaces: set[str] = set()
        self._instances: list[tuple[Place, SourceDeclaration]] = []
        self._owners: dict[str, dict[str, list[str]]] = {}
        self._named: dict[str, list[Place]] = {}
        modules.load(wanted)
        self._declarations = {module: modules.scan(module).declarations for module in wanted}
        for module in sorted(wanted):
            self._add(module)
        for namespace in list(self.namespaces):
            self.namespaces.update(names.enclosing(namespace))

    def declaration(self, place: Place) -> SourceDeclaration:
        return self._declarations[place[0]][place[1]]

    def rule(self, place: Place) -> Rule:
        return self.modules.scan(place[0]).rules[place[1]]

    def owners(self, field: str) -> dict[str, list[str]]:
        """The namespaces that have something called `field`, by their last component."""
        if field not in self._owners:
            owners = self._owners[field] = {}
            for namespace in filter(None, self.by_last_part.get(field, ())):
                owners.setdefault(names.last(namespace), []).append(namespace)
        return self._owners[field]

    def named(self, last: str) -> list[Place]:
        """All whose name, or that of a member, ends in this component."""
        if last not in self._named:
            self._named[last] = sorted(
                {it for places in self.by_last_part.get(last, {}).values() for it in places}
            )
        return self._named[last]

    @cached_property
    def instances_by_head(self) -> dict[str, list[Place]]:
        table: dict[str, list[Place]] = {}
        for place, instance in self._instances:
            for head in {*instance.heads, *instance.parents}:
                table.setdefault(head, []).append(place)
        return table

    @cached_property
    def instances_by_rarest_head(self) -> dict[str, list[Place]]:
        counts = Counter(head for _, instance in self._instances for head in instance.heads)
        table: dict[str, list[Place]] = {}
        for place, instance in self._instances:
            heads = [instance.heads[0], *(head for head in instance.heads if not is_letter(head))]
            table.setdefault(min(heads, key=counts.__getitem__), []).append(place)
        return table

    def _add(self, module: str) -> None:
        scan, by_last_part, namespaces = self.modules.scan(module), self.by_last_part, self.namespaces
        for position, declaration in enumerate(scan.declarations):
            if declaration.wanted or declaration.after_exit or declaration.kind == "example":
                continue
            place, name = (module, position), declaration.name
            last = names.last(name)
            namespace = name[: -len(last) - 1]
            by_last_part.setdefault(last, {}).setdefault(namespace, []).append(place)
            namespaces.add(name if declaration.members else namespace)
            for member in declaration.members:
                by_last_part.setdefault(member, {}).setdefault(name, []).append(place)
            if declaration.heads:
                self._instances.append((place, declaration))
                namespaces.add(declaration.scoped)
        for position, rule in enumerate(scan.rules):
            self.rules.setdefault(key_token(rule), []).append((module, position))
            namespaces.add(rule.namespace)
        for position, (namespace, _, name) in enumerate(scan.exports):
            self.exports.setdefault(name, {}).setdefault(namespace, []).append((module, position))
            namespaces.add(namespace)


class Visibility:
    """Picks out what belongs to one module or to its imports."""

    def __init__(self, graph: ImportGraph, module: str) -> None:
        self._module = module
        self.imported = Imported(graph, module)
        self._unexplored = graph.reach(module, set())
        self._explored: list[str] = []

    def among(self, places: list[Place]) -> list[Place]:
        if len(places) > _FEW:
            # A hundred thousand modules may each declare `solution`: go through the shorter list.
            self._explored += islice(self._unexplored, max(0, len(places) - len(self._explored)))
            if len(self._explored) < len(places):
                places = [it for module in sorted(self._explored) for it in in_module(places, module)]
        return [place for place in places if place[0] == self._module or place[0] in self.imported]


def in_module(places: list[Place], module: str) -> list[Place]:
    return places[bisect_left(places, (module, 0)) : bisect_left(places, (module + "\0", 0))]
