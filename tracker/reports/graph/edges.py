"""The whole graph, and the edges that a picture of some of its nodes needs.

The plan's edges and Lean's are two relations. A path in one never stands in for an edge of the other.
templates/site/query.js does the same for the views that are made in the browser.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import Literal

import networkx

from tracker.graphs import components, gather, reachable
from tracker.model import Node, Snapshot

# `mixed` stands for a path through nodes that are not drawn, part of it only planned and part only in Lean.
EdgeKind = Literal["both", "planned", "actual", "mixed"]
Edges = dict[str, dict[str, EdgeKind]]  # by the node that uses, then by the node that is used
Relation = dict[str, list[str]]

_FEW_EDGES = 12


def edges_between(snapshot: Snapshot, shown: Callable[[Node], bool]) -> Edges:
    """The edges of the nodes shown. Those that pass through other nodes lead on to where they come out."""
    nodes = snapshot.nodes
    hidden = {full_id for full_id, node in nodes.items() if not shown(node)}

    def shown_among(uses: Iterable[str]) -> frozenset[str]:
        return frozenset(used for used in uses if used in nodes and used not in hidden)

    comes_out = gather(
        hidden,
        lambda key: hidden.intersection(nodes[key].actual_uses),
        lambda key: shown_among(nodes[key].actual_uses),
    )

    def ends(uses: list[str]) -> frozenset[str]:
        return shown_among(uses).union(*filter(None, map(comes_out.get, uses)))

    edges: Edges = {}
    for full_id, node in nodes.items():
        if full_id not in hidden:
            planned, actual = ends(node.planned_uses), ends(node.actual_uses) - {full_id}
            edges[full_id] = {
                used: kind_of(used in planned, used in actual) for used in sorted(planned | actual)
            }
    return edges


def kind_of(planned: bool, actual: bool) -> EdgeKind:
    return ("both" if actual else "planned") if planned else "actual" if actual else "mixed"


def joined(one: EdgeKind, other: EdgeKind) -> EdgeKind:
    """The kind of an edge that stands for these two."""
    return one if one == other else "both"


class Graph:
    def __init__(self, edges: Edges) -> None:
        self.edges = edges

    @cached_property
    def users(self) -> Relation:
        users: Relation = {key: [] for key in self.edges}
        for user, uses in self.edges.items():
            for used in uses:
                users[used].append(user)
        return users

    def among(self, keys: Collection[str]) -> Edges:
        """Edges by which one of `keys` reaches another exactly when it does in the whole graph.

        That holds for planned edges, for Lean's, and for both together. Unless there are few, those that a
        longer path of the same kind implies are left out.
        """
        planned, actual, either = (self._contracted(relation, keys) for relation in self._relations)
        is_few = sum(map(len, either.values())) <= _FEW_EDGES
        needed = (planned, actual) if is_few else (reduced(planned), reduced(actual))
        drawn: Edges = {
            key: {
                used: kind_of(used in planned[key], used in actual[key])
                for used in sorted({*needed[0][key], *needed[1][key]})
            }
            for key in keys
        }
        if any(len(either[key]) > len({*planned[key], *actual[key]}) for key in keys):
            for key, uses in reduced(either).items():
                for used in uses:
                    if used not in drawn[key] and used not in reachable([key], drawn.__getitem__):
                        drawn[key][used] = "mixed"
        return drawn

    @cached_property
    def _relations(self) -> list[Relation]:
        """Planned edges, Lean's, and all."""
        return [
            {key: [used for used, kind in uses.items() if kind != other] for key, uses in self.edges.items()}
            for other in ("actual", "planned", "")
        ]

    @cached_property
    def _levels(self) -> dict[str, int]:
        """No node reaches one of a higher level."""
        order = components(self.edges, self.edges.__getitem__)
        return {key: level for level, cycle in enumerate(order) for key in cycle}

    def _contracted(self, relation: Relation, keys: Collection[str]) -> Relation:
        """Each path through other nodes becomes an edge."""
        kept, levels = frozenset(keys), self._levels
        lowest = min(map(levels.__getitem__, kept), default=0)

        def hidden_uses(key: str) -> list[str]:
            return [used for used in relation[key] if used not in kept and levels[used] >= lowest]

        starts = [used for key in keys for used in hidden_uses(key)]
        ends = gather(starts, hidden_uses, lambda key: kept.intersection(relation[key]))
        beyond = {key: frozenset[str]().union(*map(ends.__getitem__, hidden_uses(key))) for key in keys}
        return {key: sorted(kept.intersection(relation[key]) | beyond[key] - {key}) for key in keys}


def as_digraph(edges: Mapping[str, Iterable[str]]) -> "networkx.DiGraph[str]":
    graph: networkx.DiGraph[str] = networkx.DiGraph()
    graph.add_nodes_from(edges)
    graph.add_edges_from((user, used) for user, uses in edges.items() for used in uses)
    return graph


def _condensed(edges: Mapping[str, Iterable[str]]) -> tuple[dict[int, list[int]], dict[str, int]]:
    """Numbers each cycle or lone vertex. Gives what each uses, lowest first, and each vertex's number."""
    graph = networkx.condensation(as_digraph(edges))
    lowest_first = reversed(list(networkx.topological_sort(graph)))
    return {it: list(graph[it]) for it in lowest_first}, graph.graph["mapping"]


def reduced(relation: Relation) -> Relation:
    """The transitive reduction. The edges of a cycle all stay.

    networkx's own takes a search from each vertex, which is too slow for a dense picture.
    """
    cycles, number = _condensed(relation)
    below: dict[int, int] = defaultdict(int)  # the cycles that each reaches, without itself
    implied: dict[int, int] = defaultdict(int)
    for at, uses in cycles.items():
        for other in uses:
            implied[at] |= below[other]
            below[at] |= below[other] | 1 << other
    return {
        key: [used for used in uses if not implied[number[key]] >> number[used] & 1]
        for key, uses in relation.items()
    }


def without_cycles(edges: Edges) -> Edges:
    """Within each cycle, only the edges to earlier vertices stay."""
    position, cycle = {key: at for at, key in enumerate(edges)}, _condensed(edges)[1]
    return {
        key: {
            it: kind for it, kind in uses.items() if cycle[it] != cycle[key] or position[it] < position[key]
        }
        for key, uses in edges.items()
    }


def depths(edges: Edges) -> dict[str, int]:
    """The length of the longest chain below each vertex. A cycle is one step."""
    cycles, number = _condensed(edges)
    found: dict[int, int] = {}
    for at, uses in cycles.items():
        found[at] = 1 + max(map(found.__getitem__, uses), default=-1)
    return {key: found[number[key]] for key in edges}
