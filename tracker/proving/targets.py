"""Which declarations a task is about, and which open work their proofs may rest on."""

from collections.abc import Sequence
from dataclasses import dataclass

from tracker.analysis.dag.selection import find_subject
from tracker.analysis.status.declarations import Declarations
from tracker.errors import InputError
from tracker.graphs import dependents, reachable
from tracker.model import Declaration, Node, Snapshot, Status
from tracker.workspace import Workspace

_UNFINISHED = (Status.OPEN, Status.BROKEN)


@dataclass(frozen=True)
class ProofTarget:
    declaration: Declaration
    planned: set[str] | None  # keys of all that its plan lets it rest on; None where no plan says
    users: set[str]  # keys of the nodes that a plan builds on it, which cannot prove it in turn


def find_targets(workspace: Workspace, name: str) -> list[ProofTarget]:
    snapshot, declarations = workspace.snapshot_without_texts, workspace.declarations
    subject = find_subject(snapshot, declarations, workspace.sources.names, name)
    own = [it for it in subject.declarations if it.position is not None]
    if (subject.node and subject.node.missing and len(subject.declarations) != 1) or not subject.declarations:
        raise InputError(f"`{name}` is not stated in Lean; state it, then run `obligations build`")
    if not own:
        raise InputError(f"`{name}` is not written in a file of this project, so there is nothing to prove")
    return [target_for(snapshot, declarations, it) for it in own]


def find_target(workspace: Workspace, name: str) -> ProofTarget:
    """Of a node's declarations, the one that is unfinished."""
    targets = find_targets(workspace, name)
    chosen = [it for it in targets if it.declaration.status in _UNFINISHED] or targets
    if len(chosen) > 1:
        names = ", ".join(f"`{it.declaration.name}`" for it in chosen[:5])
        raise InputError(f"`{name}` has several declarations; name one of {names}")
    return chosen[0]


def require_name(declaration: Declaration) -> None:
    if declaration.kind == "example":
        where = f"{declaration.file}:{declaration.line}"
        raise InputError(f"{where}: Lean keeps no `example`, so make it a `theorem`, or pass --action prove")


def target_for(snapshot: Snapshot, declarations: Declarations, declaration: Declaration) -> ProofTarget:
    nodes = snapshot.nodes
    with_edges = {it.id for it in snapshot.missions if it.plan.kind in ("mission", "blueprint")}
    naming = [
        it
        for it in nodes.values()
        if it.declared and it.mission in with_edges and declaration.key in it.declarations
    ]
    if not naming:
        return ProofTarget(declaration, None, set())
    starts = [it.full_id for it in naming]
    if any(it.plan.infers_uses for it in naming):
        return ProofTarget(declaration, None, _keys(_users(nodes, starts)))
    used = [nodes[it] for it in reachable(starts, lambda it: nodes[it].planned_uses)]
    stated = (
        *declarations.statements.definitions(declaration.key),
        *declarations.uses.of_statement(declaration.key),
    )
    return ProofTarget(
        declaration, set(declarations.beneath((_keys(used) | set(stated)) - {declaration.key})), set()
    )


def _users(nodes: dict[str, Node], starts: list[str]) -> list[Node]:
    return [nodes[it] for it in dependents(starts, nodes, lambda it: nodes[it].planned_uses) - set(starts)]


def _keys(nodes: list[Node]) -> set[str]:
    return {key for node in nodes for key in node.declarations}


def find_definitions(workspace: Workspace, names: Sequence[str]) -> tuple[str, ...]:
    """The keys of those that `--fill` names."""
    keys: list[str] = []
    for name in names:
        found = [
            it.declaration.key for it in find_targets(workspace, name) if it.declaration.kind != "theorem"
        ]
        if not found:
            raise InputError(f"--fill: `{name}` is a theorem; name a definition that has a hole for data")
        keys += found
    return tuple(keys)
