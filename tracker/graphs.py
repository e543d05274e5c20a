"""Walks over graphs too large for networkx. An edge leads from a user to what it uses."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

V = TypeVar("V", bound=Hashable)
Edges = Callable[[V], Iterable[V]]


def reachable(starts: Iterable[V], edges: Edges[V]) -> list[V]:
    """The starts and all that they lead to, nearest first."""
    order = list(dict.fromkeys(starts))
    seen = set(order)
    for vertex in order:
        for target in edges(vertex):
            if target not in seen:
                seen.add(target)
                order.append(target)
    return order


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


def gather(starts: Iterable[V], edges: Edges[V], own: Callable[[V], int]) -> dict[V, int]:
    """For each vertex reached, the union of the bit sets `own` over all that it reaches, itself included."""
    gathered: dict[V, int] = {}
    for component in components(starts, edges):
        bits = 0
        for vertex in component:
            bits |= own(vertex)
            for target in edges(vertex):
                bits |= gathered.get(target, 0)
        gathered.update(dict.fromkeys(component, bits))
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
