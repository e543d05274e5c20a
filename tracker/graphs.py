"""Walks over graphs too large for networkx. An edge leads from a user to what it uses."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import reduce
from itertools import filterfalse
from operator import or_
from typing import TypeVar

V = TypeVar("V", bound=Hashable)
U = TypeVar("U", int, frozenset[str])  # a set, of bits or of names
Edges = Callable[[V], Iterable[V]]


def reachable(starts: Iterable[V], edges: Edges[V]) -> list[V]:
    """The starts and all that they lead to, nearest first."""
    order = list(dict.fromkeys(starts))
    seen = set(order)
    for vertex in order:
        for target in filterfalse(seen.__contains__, edges(vertex)):
            seen.add(target)
            order.append(target)
    return order


def closure(starts: Iterable[V], edges: Edges[V]) -> set[V]:
    """As `reachable`, but quicker, where the order does not matter."""
    seen = set(starts)
    layer = set(seen)
    while layer := set().union(*map(edges, layer)) - seen:
        seen |= layer
    return seen


def components(starts: Iterable[V], edges: Edges[V]) -> Iterator[list[V]]:
    """Strongly connected components, each after all that it uses (Tarjan, without recursion)."""
    finished = 1 << 62
    low: dict[V, int] = {}
    open_vertices: list[V] = []
    for start in starts:
        if start in low:
            continue
        low[start] = 0
        open_vertices.append(start)
        path = [(start, 0, iter(edges(start)))]
        while path:
            vertex, position, targets = path[-1]
            for target in targets:
                seen = low.get(target)
                if seen is None:
                    low[target] = len(open_vertices)
                    path.append((target, len(open_vertices), iter(edges(target))))
                    open_vertices.append(target)
                    break
                if seen < low[vertex]:
                    low[vertex] = seen
            else:
                path.pop()
                if low[vertex] < position:
                    low[path[-1][0]] = min(low[path[-1][0]], low[vertex])
                    continue
                component = open_vertices[position:]
                del open_vertices[position:]
                low.update(dict.fromkeys(component, finished))
                yield component


def gather(
    starts: Iterable[V], edges: Edges[V], own: Callable[[V], U], known: dict[V, U] | None = None
) -> dict[V, U]:
    """For each vertex reached, the union of `own` over all that it reaches, itself included.

    Axioms, holes and edges all propagate through this. `known` holds earlier results, and gains the new ones.
    """
    gathered = {} if known is None else known
    unknown = edges if known is None else lambda vertex: filterfalse(gathered.__contains__, edges(vertex))
    for component in components(filterfalse(gathered.__contains__, starts), unknown):
        union = reduce(or_, map(own, component))
        for vertex in component:
            for below in filter(None, map(gathered.get, edges(vertex))):
                if below is not union:
                    union = union | below if union else below
        gathered.update(dict.fromkeys(component, union))
    return gathered


def dependents(seeds: Iterable[V], vertices: Iterable[V], edges: Edges[V]) -> set[V]:
    """The seeds and all vertices that lead to one."""
    seeds = set(seeds)
    if not seeds:
        return seeds
    users: dict[V, list[V]] = {}
    for vertex in vertices:
        for target in edges(vertex):
            users.setdefault(target, []).append(vertex)
    return set(reachable(seeds, lambda vertex: users.get(vertex, ())))
