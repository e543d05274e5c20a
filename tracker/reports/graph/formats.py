"""A view as DOT, Mermaid, GraphML or JSON."""

import re
from typing import Any

import networkx

from tracker.model import Snapshot
from tracker.reports.console import printable
from tracker.reports.graph.edges import EdgeKind
from tracker.reports.graph.svg import EDGE_LINES, counts_in_words
from tracker.reports.graph.view import View
from tracker.reports.looks import LOOKS

_DOT_LINES = {"both": "solid", "planned": "dashed", "actual": "dotted"}
_MERMAID_ARROWS = {"both": "-->", "planned": "-.->", "actual": "==>", "mixed": "--o"}
_SPECIAL_IN_MERMAID = re.compile(r"[^\w ,.+=-]|(?<![^\W_])_|_(?![^\W_])")
_MAX_LABEL = 200


def as_dot(view: View) -> str:
    lines = [
        f"digraph {_dot_name(view.title)} {{",
        "  rankdir=LR;",
        '  node [shape=box, fontname="Helvetica"];',
    ]
    for vertex in view.vertices:
        look = LOOKS[vertex.status]
        # In a label, though not in a name, Graphviz reads entities.
        label = _dot_text(_shortened(vertex.label).replace("&", "&amp;"))
        style = "filled" + ",rounded" * (vertex.role != "definition") + ",bold" * (vertex.role == "goal")
        lines.append(
            f'  {_dot_name(vertex.id)} [label="{label}\\n{look.sign} {vertex.status}", style="{style}", '
            f'color="{look.line}", fillcolor="{look.fill}"];'
        )
    for user, used, kind in _edges(view):
        looks = f'style={_DOT_LINES[kind]}, color="{EDGE_LINES[kind][0]}"'
        lines.append(f"  {_dot_name(used)} -> {_dot_name(user)} [{looks}];")
    return "\n".join([*lines, "}"])


def as_mermaid(view: View, remark: str = "") -> str:
    name = {vertex.id: f"n{number}" for number, vertex in enumerate(view.vertices)}
    lines = ["flowchart LR"]
    if remark:
        lines.append(f'  remark["Folded {_mermaid_text(remark)}"]')
    for vertex in view.vertices:
        state = counts_in_words(vertex) if vertex.members else f"{LOOKS[vertex.status].sign} {vertex.status}"
        text = f'"{_mermaid_text(_shortened(vertex.label))}<br>{state}"'
        shape = f"[{text}]" if vertex.role == "definition" else f"({text})"
        lines.append(f"  {name[vertex.id]}{shape}:::{vertex.status}")
    lines += [f"  {name[used]} {_MERMAID_ARROWS[kind]} {name[user]}" for user, used, kind in _edges(view)]
    present = {vertex.status for vertex in view.vertices}
    for status, look in LOOKS.items():
        if status in present:
            lines.append(f"  classDef {status} fill:{look.fill},stroke:{look.line},color:#1b2129")
    return "\n".join(lines)


def as_document(view: View, snapshot: Snapshot) -> dict[str, Any]:
    nodes = [snapshot.nodes[vertex.id] for vertex in view.vertices]
    return {
        "schema": 1,
        "nodes": [
            {
                "id": node.full_id,
                "mission": node.mission,
                "title": node.plan.title,
                "role": node.plan.role,
                "declared": node.declared,
                "status": node.status,
                "evidence": node.evidence,
                "ready": bool(vertex.ready),
            }
            for node, vertex in zip(nodes, view.vertices, strict=True)
        ],
        "edges": [
            {"from": used, "to": user, "planned": kind != "actual", "actual": kind != "planned"}
            for user, used, kind in _edges(view)
        ],
    }


def as_graphml(view: View, snapshot: Snapshot) -> str:
    """The JSON's nodes and edges, for Gephi, yEd, Cytoscape and networkx."""
    document = as_document(view, snapshot)
    graph: networkx.DiGraph[str] = networkx.DiGraph()
    for vertex, node in zip(view.vertices, document["nodes"], strict=True):
        fields = {
            key: it if isinstance(it, bool) else _visible(" ".join(it.split())) for key, it in node.items()
        }
        del fields["id"]
        graph.add_node(_visible(vertex.id), label=_visible(_shortened(vertex.label)), **fields)
    for edge in document["edges"]:
        graph.add_edge(_visible(edge.pop("from")), _visible(edge.pop("to")), **edge)
    return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *networkx.generate_graphml(graph)])


def _edges(view: View) -> list[tuple[str, str, EdgeKind]]:
    return [(user, used, kind) for user, uses in view.edges.items() for used, kind in uses.items()]


def _shortened(label: str) -> str:
    line = printable(" ".join(label.split()))
    return line if len(line) <= _MAX_LABEL else line[:_MAX_LABEL] + "…"


def _mermaid_text(text: str) -> str:
    return _SPECIAL_IN_MERMAID.sub(lambda found: f"#{ord(found[0])};", text)


def _dot_text(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"')


def _dot_name(name: str) -> str:
    """Distinct for distinct names."""
    return f'"{_visible(_dot_text(name))}"'


def _visible(text: str) -> str:
    return "".join(each if each.isprintable() else f"\\u{ord(each):04x}" for each in text)
