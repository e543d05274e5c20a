"""What the pages' scripts read. Each file is a script, because a page opened from disk may not fetch JSON."""

import json
from collections.abc import Callable
from typing import Any

from tracker.analysis.dag.guesses import is_fully_known
from tracker.analysis.status.chains import is_cause
from tracker.model import Node, Snapshot
from tracker.reports.graph.boxes import boxes_for
from tracker.reports.graph.view import is_folded, single
from tracker.reports.looks import LOOKS, SETTLED
from tracker.reports.site.addresses import node_page
from tracker.reports.site.graphs import Graphs, Tab

_SIGNS = {status: look.sign for status, look in LOOKS.items()}


def script(variable: str, values: dict[str, Any]) -> str:
    """Adds the values to a global object."""
    text = json.dumps(values, separators=(",", ":")).replace("<", "\\u003c")
    return f"Object.assign(window.{variable} ??= {{}}, {text});\n"


def panels_file(tab: Tab) -> str:
    """Has the side panels of the nodes whose home the tab is."""
    return tab.page.removesuffix("html") + "panels.js"


def whole_graph(snapshot: Snapshot, graphs: Graphs, label: Callable[[Node], str]) -> str:
    """Every focused or filtered view is a query on this. Nodes and declarations are known by position."""
    edges, known = graphs.with_lemmas.edges, snapshot.declarations
    nodes = [snapshot.nodes[key] for key in edges]
    number = {key: at for at, key in enumerate(edges)}
    homes = {tab: at for at, tab in enumerate(dict.fromkeys(graphs.home[key] for key in edges))}
    causes = {key for key, declaration in known.items() if is_cause(declaration, known)}
    leading = (key for key, each in known.items() if each.rests_on or each.may_rest_on or key in causes)
    unfinished = {key: at for at, key in enumerate(leading)}

    def positions(keys: list[str] | tuple[str, ...]) -> list[int]:
        return [unfinished[key] for key in keys if key in unfinished]

    def declaration_row(key: str) -> list[Any]:
        """What it rests on, its name if it is a cause itself, its node, and what it likely rests on too."""
        declaration, owner = known[key], graphs.frontier.owner(key)
        return [
            positions(declaration.rests_on),
            declaration.name * (key in causes),
            number.get(owner.full_id, -1) if owner else -1,
            positions(declaration.may_rest_on),
        ]

    boxes = boxes_for([graphs.marks.on(single(node, label(node))) for node in nodes])
    rows = [
        {
            "id": node.full_id,
            "label": box.vertex.label,
            "status": node.status,
            "role": node.plan.role,
            "page": node_page(node),
            "home": homes[graphs.home[node.full_id]],
            "box": [box.lines, box.note, box.width, box.height],
            "uses": [[number[used], kind] for used, kind in edges[node.full_id].items()],
            "lean": positions(node.declarations),
            **({"doubted": True} if box.vertex.doubted else {}),
            **({"ready": True} if box.vertex.ready else {}),
            **({} if is_fully_known(node) else {"guessed": True}),
            **({"folded": True} if is_folded(node) else {}),
        }
        for node, box in zip(nodes, boxes, strict=True)
    ]
    return script(
        "wholeGraph",
        {
            "signs": _SIGNS,
            "settled": sorted(SETTLED),
            "homes": [
                {"name": graphs.group_of(tab.members[0]), "page": tab.page, "panels": panels_file(tab)}
                for tab in homes
            ],
            "nodes": rows,
            "lean": list(map(declaration_row, unfinished)),
        },
    )
