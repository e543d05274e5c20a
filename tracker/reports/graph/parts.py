"""Splitting a large mission into parts that are each small enough to read."""

import re
from collections import defaultdict
from collections.abc import Callable
from math import ceil
from posixpath import commonprefix, splitext
from typing import NamedTuple

from tracker.model import Node
from tracker.reports.graph.edges import Edges

MAX_PART = 90
_MANY_PARTS = 30
_FEW_PIECES = 4
_MODULE = re.compile(r"\w+(?:\.\w+)+")
_NUMBER = re.compile(r"\d+")
_OTHERS = "Other nodes"


class Part(NamedTuple):
    title: str
    group: str  # its box on a map, which the many pieces of one long chapter or file share
    members: list[Node]


def by_group(parts: list[Part]) -> dict[str, list[Node]]:
    groups: dict[str, list[Node]] = defaultdict(list)
    for part in parts:
        groups[part.group] += part.members
    return groups


def split_into_parts(
    nodes: list[Node], edges: Edges, label: Callable[[Node], str], heading: Callable[[str], str]
) -> list[Part]:
    """By the plan's groups where it has any, else by goal or, with very many goals, by file."""
    names = {node.full_id: node.plan.group for node in nodes if node.plan.group and node.declared}
    if len(set(names.values())) < 2:
        goals = [node for node in nodes if node.plan.role == "goal"]
        names = {goal.full_id: label(goal) for goal in goals}
        if len(goals) > _MANY_PARTS:
            nodes = sorted(nodes, key=lambda node: _NUMBER.sub(lambda it: it[0].zfill(9), node.plan.file))
            common = commonprefix([node.plan.file for node in nodes]).rfind("/") + 1
            names = {node.full_id: splitext(node.plan.file[common:])[0] for node in nodes}
    else:
        headings = {group: heading(group) for group in dict.fromkeys(names.values())}
        names = {full_id: headings[group] for full_id, group in names.items()}
    _spread(names, edges, {node.full_id for node in nodes})
    groups = defaultdict(list)
    for node in nodes:
        groups[names.get(node.full_id) or node.plan.group or _OTHERS].append(node)
    parts: dict[str, Part] = {}
    named = _without_library(groups)
    for name, members in _merge_small(named) if len(named) > _MANY_PARTS else named.items():
        pieces = ceil(len(members) / MAX_PART)
        size = ceil(len(members) / pieces)
        for number in range(pieces):
            title = f"{name} ({number + 1} of {pieces})" if pieces > 1 else name
            while title in parts:
                title += "′"
            if piece := members[number * size : (number + 1) * size]:
                parts[title] = Part(title, name if pieces > _FEW_PIECES else title, piece)
    return list(parts.values())


def _without_library(groups: dict[str, list[Node]]) -> dict[str, list[Node]]:
    """Names of modules lose the first component that they all share."""
    modules = list(filter(_MODULE.fullmatch, groups))
    short = {name: name.partition(".")[2] for name in modules}
    if len(modules) < 2 or "." not in commonprefix(modules) or not groups.keys().isdisjoint(short.values()):
        return groups
    return {short.get(name, name): members for name, members in groups.items()}


def _spread(names: dict[str, str], edges: Edges, members: set[str]) -> None:
    """A node with no part joins that of the nearest node that uses it."""
    queue = list(names)
    for full_id in queue:
        for used in edges[full_id]:
            if used in members and used not in names:
                names[used] = names[full_id]
                queue.append(used)


def _merge_small(groups: dict[str, list[Node]]) -> list[tuple[str, list[Node]]]:
    runs: list[tuple[list[str], list[Node]]] = []
    for name, members in groups.items():
        if not runs or len(runs[-1][1]) + len(members) > MAX_PART * 2 // 3:
            runs.append(([], []))
        runs[-1][0].append(name)
        runs[-1][1].extend(members)
    return [
        (names[0] if len(names) == 1 else f"{names[0]} to {names[-1]}", members) for names, members in runs
    ]
