"""What a prover is told beside its problem file."""

from collections.abc import Sequence
from typing import Any

from tracker.model import Declaration, Node, Status
from tracker.proving.problems import ProblemFile
from tracker.proving.records import Leeway, Reason
from tracker.proving.refuted import refuted_among
from tracker.proving.targets import target_for
from tracker.proving.views import View
from tracker.workspace import Workspace

_MOST_USABLE = 200


def briefing(
    workspace: Workspace,
    declaration: Declaration,
    problem: ProblemFile,
    leeway: Leeway,
    earlier: Sequence[tuple[str, list[Reason]]],
) -> dict[str, Any]:
    """`earlier` has its refused answers."""
    nodes = [
        node
        for node in workspace.snapshot_without_texts.nodes.values()
        if declaration.key in node.declarations
    ]
    witness = nodes[0].witness if nodes else None
    fillable = filter(None, map(workspace.declarations.verdict, leeway.fills))
    return {
        "schema": 1,
        "name": problem.name,
        "module": problem.module,
        "file": problem.file,
        "signature": problem.signature,
        "statement": next(filter(None, (node.plan.statement for node in nodes)), ""),
        "proof": next(filter(None, (node.plan.proof for node in nodes)), ""),
        "holes": problem.holes,
        "may_use": [
            {"name": used.name, "module": used.module, "signature": used.shown, "status": used.status}
            for used in _usable(workspace, declaration, nodes)
        ],
        "witness": {
            "outcome": witness.outcome if witness else "none",
            "detail": witness.detail if witness else "",
        },
        "accepts": ["proof", "disproof", *["sketch"] * leeway.sketch],
        "may_fill": [definition.name for definition in fillable],
        "earlier": [
            {"text": text, "reasons": [reason._asdict() for reason in reasons]} for text, reasons in earlier
        ],
    }


def _usable(workspace: Workspace, declaration: Declaration, nodes: list[Node]) -> list[Declaration]:
    """What the plan gives it, then the open theorems in its reach that `verify` lets it rest on."""
    snapshot, declarations = workspace.snapshot_without_texts, workspace.declarations
    target = target_for(snapshot, declarations, declaration)
    planned = [
        key for node in nodes for used in node.planned_uses for key in snapshot.nodes[used].declarations
    ]
    imported, used_before = (
        workspace.sources.closure(declaration.module),
        declarations.beneath([declaration.key]),
    )
    holes = [
        hole
        for hole in declarations.unfinished()
        if hole.status == Status.OPEN
        and hole.kind == "theorem"
        and hole.module in imported
        and (hole.line < declaration.line if hole.module == declaration.module else not hole.private)
        and (
            hole.key in used_before
            or (hole.key not in target.users if target.planned is None else hole.key in target.planned)
        )
    ]
    holes.sort(key=lambda hole: (hole.module != declaration.module, -hole.line))
    keys = list(dict.fromkeys([*planned, *(hole.key for hole in holes)]))[:_MOST_USABLE]
    refuted = refuted_among(workspace, View.of(workspace), keys)
    return list(
        filter(None, (declarations.get(key) for key in keys if key not in {*refuted, declaration.key}))
    )
