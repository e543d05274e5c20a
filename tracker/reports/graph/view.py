"""Choosing the boxes of a picture: single nodes, and groups that stand for several."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from typing import Literal

from msgspec import Struct

from tracker.model import Node, Status, worst
from tracker.reports.console import plural
from tracker.reports.graph.edges import Edges, Graph, joined, reduced, without_cycles
from tracker.reports.looks import SETTLED

MAX_DRAWN_NODES = 400  # layout takes seconds at a thousand, and minutes soon after
_FEW_NEIGHBOURS = 8
_DOUBTING = ("refuted", "vacuous")

Side = Literal["", "used", "user"]
Pair = tuple[str, str]  # the box that uses, and the box that is used


class Vertex(Struct, kw_only=True):
    id: str
    label: str
    status: Status
    role: str  # a node's, or `part` for a group
    note: str = ""  # in small print
    doubted: bool = False  # by its witness
    ready: int = 0  # how many of the nodes that it stands for can be worked on now
    has_goal: bool = False  # of a group: the main goal is among its members
    outside: bool = False  # shown only because it has an edge with something in the view
    members: list[str] = []  # of a group: full ids
    counts: dict[Status, int] = {}  # of a group
    side: Side = ""  # of a group outside: whether the view uses its members, or they use the view


class View(Struct):
    title: str
    vertices: list[Vertex]
    edges: Edges  # all of them are drawn
    indirect: set[Pair] = set()  # those that pass through nodes that are not drawn singly
    faint: set[Pair] = set()  # those of groups that a longer path of the picture runs beside
    implied: int = 0  # edges between single nodes that a longer path of their kind stands for


def is_folded(node: Node) -> bool:
    """Whether it is a finished lemma that no plan names."""
    return not node.declared and node.status in SETTLED


def tally(nodes: list[Node]) -> Counter[Status]:
    """Of those that count towards progress, if there are any."""
    return Counter(node.status for node in nodes if node.declared) or Counter(node.status for node in nodes)


def single(node: Node, label: str, *, elsewhere: str = "") -> Vertex:
    """`elsewhere` names the part or mission of a node that is outside the view."""
    doubted = node.witness.needs_review
    doubt = f"witness {node.witness.outcome}" if node.witness.outcome in _DOUBTING else "needs review"
    is_goal = node.plan.role == "goal" and node.mission != "project"
    return Vertex(
        id=node.full_id,
        label=label,
        status=node.status,
        role=node.plan.role,
        note=doubt if doubted else elsewhere or "goal" * is_goal,
        doubted=doubted,
        outside=bool(elsewhere),
    )


def group(name: str, nodes: list[Node], side: Side = "") -> Vertex:
    counts = Counter(node.status for node in nodes) if side else tally(nodes)
    number, uncounted = plural(len(nodes), "node"), len(nodes) - counts.total()
    found = f"+ {uncounted:,} found in Lean" if uncounted else ""
    return Vertex(
        id=f"{side}:{name}" if side else name,
        label=name,
        status=worst(counts),
        role="part",
        note={"": found, "used": f"{number} used here", "user": f"{number} using these"}[side],
        outside=bool(side),
        members=[node.full_id for node in nodes],
        counts=dict(counts),
        side=side,
    )


def neighbours(
    members: list[Node],
    nodes: Mapping[str, Node],
    graph: Graph,
    label: Callable[[Node], str],
    group_of: Callable[[Node], str],
    *,
    few: int = _FEW_NEIGHBOURS,
) -> list[Vertex]:
    """Boxes for all that the members use directly, and all that use them. More than a few are grouped."""
    inside = {node.full_id for node in members}
    groups: dict[tuple[Side, str], list[Node]] = defaultdict(list)
    sides: dict[Side, Mapping[str, list[str]] | Edges] = {"used": graph.edges, "user": graph.users}
    for side, ends in sides.items():
        for key in dict.fromkeys(end for node in members for end in ends[node.full_id] if end not in inside):
            groups[side, group_of(nodes[key])].append(nodes[key])
    is_few = sum(map(len, groups.values())) <= few
    alone = {node.full_id: node for found in groups.values() if is_few or len(found) == 1 for node in found}
    grouped = {key: [node for node in found if node.full_id not in alone] for key, found in groups.items()}
    return [
        *(single(node, label(node), elsewhere=group_of(node)) for node in alone.values()),
        *(group(name, found, side) for (side, name), found in grouped.items() if found),
    ]


def connect(title: str, vertices: list[Vertex], graph: Graph) -> View:
    """Single nodes reach each other as in the whole graph. A group has the edges of its members.

    A group outside has only those with the view itself, and only on its side, so no path leads through it.
    """
    singles = [vertex.id for vertex in vertices if not vertex.members]
    among = graph.among(singles)
    indirect = {(key, used) for key in singles for used in among[key] if used not in graph.edges[key]}
    implied = sum(used in among and used not in among[key] for key in singles for used in graph.edges[key])
    edges: Edges = {vertex.id: among.get(vertex.id, {}) for vertex in vertices}
    holder = {key: it for it in vertices if it.side != "user" for key in it.members or [it.id]}
    of_groups = set()
    for user in (vertex for vertex in vertices if vertex.side != "used"):
        uses = edges[user.id]
        for key, kind in (edge for it in user.members or [user.id] for edge in graph.edges[it].items()):
            used = holder.get(key, user)
            if used is not user and (user.members or used.members) and not (user.outside and used.outside):
                uses[used.id] = joined(uses.get(used.id, kind), kind)
                of_groups.add((user.id, used.id))
    forward = {key: list(uses) for key, uses in without_cycles(edges).items()}
    needed = reduced(forward)
    faint = {(user, used) for user, used in of_groups if used in forward[user] and used not in needed[user]}
    return View(title, vertices, edges, indirect, faint, implied)
