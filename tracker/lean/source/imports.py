"""The graph of imports among a project's modules."""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import filterfalse


class ImportGraph:
    def __init__(self, imports: Mapping[str, tuple[str, ...]]) -> None:
        self.imports = {
            module: found if len(own := tuple(filter(imports.__contains__, found))) == len(found) else own
            for module, found in imports.items()
        }
        self.order: list[str] = []  # imports first, but for the edge that closes a cycle
        self.cycles: list[tuple[str, str]] = []  # such edges
        self.rank: dict[str, int] = {}
        self.first_below: dict[str, int] = {}  # a module sees every rank from this up to its own
        imported = set().union(*self.imports.values())
        for root in sorted(imports, key=lambda module: (module in imported, module)):
            if root not in self.first_below:
                self._visit(root)

    def _visit(self, root: str) -> None:
        self.first_below[root] = len(self.order)
        stack = [(root, iter(self.imports[root]))]
        while stack:
            module, pending = stack[-1]
            for name in filterfalse(self.rank.__contains__, pending):
                if name not in self.first_below:
                    self.first_below[name] = len(self.order)
                    stack.append((name, iter(self.imports[name])))
                    break
                self.cycles.append((module, name))
            else:
                stack.pop()
                self.rank[module] = len(self.order)
                self.order.append(module)

    def reach(self, module: str, seen: set[str]) -> Iterator[str]:
        """The module and all that it imports, nearest first, but for what is `seen`; adds them to that."""
        queue = [] if module in seen else [module]
        seen.add(module)
        for current in queue:
            yield current
            for name in self.imports[current]:
                if name not in seen:
                    seen.add(name)
                    queue.append(name)


class Imported:
    """The modules that one module imports, directly or not, explored only as far as questions need."""

    def __init__(self, graph: ImportGraph, module: str) -> None:
        self._graph = graph
        self._rank = graph.rank[module]
        self._first_below = graph.first_below[module]
        self._seen = set(graph.imports[module])
        self._frontier = sorted(-graph.rank[name] for name in self._seen)

    def __contains__(self, module: str) -> bool:
        graph = self._graph
        rank = graph.rank[module]
        if rank >= self._first_below:
            return rank < self._rank
        while module not in self._seen and self._frontier and -self._frontier[0] > rank:
            current = graph.order[-self._frontier[0]]
            if graph.first_below[current] <= rank:
                return True
            heappop(self._frontier)
            for name in graph.imports[current]:
                if name not in self._seen:
                    self._seen.add(name)
                    heappush(self._frontier, -graph.rank[name])
        return module in self._seen
