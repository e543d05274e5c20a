"""What a target of `obligations witness` stands for."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.analysis.dag.derived import is_statement
from tracker.analysis.dag.pairing import Pair, pair_witnesses
from tracker.analysis.dag.selection import Subject, find_subject
from tracker.errors import InputError
from tracker.model import Declaration, Node, Problem, Status
from tracker.toml_input import suggestion
from tracker.witness.results import Depth
from tracker.workspace import Workspace


class Selection(NamedTuple):
    pairs: list[Pair]  # the written witnesses
    statements: list[Declaration]  # to derive a witness from
    proved_depth: Depth  # how hard to search those that are proved
    concerns: Callable[[Problem], bool]


def select(workspace: Workspace, target: str, *, everything: bool = False) -> Selection:
    """A mission, a node, a Lean name, a file or `file::function`. `everything` adds all that is proved."""
    pairs, snapshot, declarations = all_pairs(workspace), workspace.snapshot, workspace.declarations
    depth = Depth.FULL if everything else Depth.UNTIL_DECIDED
    if not target:
        statements = _statements(workspace, list(snapshot.nodes.values()), everything)
        statements |= {it.key: it for it in declarations.unfinished() if is_statement(it, declarations)}
        if everything:
            statements |= {it.key: it for it in declarations.listed() if it.kind == "theorem"}
        return Selection(pairs, list(statements.values()), depth, lambda _: True)
    mission, missions = (
        target.rstrip("/").removeprefix("obligations/"),
        {it.id: it for it in snapshot.missions},
    )
    if mission in missions:
        return Selection(
            [pair for pair in pairs if pair.node.mission == mission],
            list(_statements(workspace, missions[mission].nodes, everything).values()),
            depth,
            lambda it: it.node.startswith(f"{mission}/") or it.file.startswith(f"obligations/{mission}/"),
        )
    chosen, named = [pair for pair in pairs if target in (pair.found.file, pair.found.key)], []
    nodes = {pair.node.full_id for pair in chosen}
    if not chosen:
        try:
            subject = _find(workspace, target)
        except InputError:
            if hint := suggestion(target, missions):
                raise InputError(f"no mission or node is called `{target}`{hint}") from None
            raise
        chosen = [pair for pair in pairs if pair.node is subject.node]
        named = [it for it in subject.declarations if is_statement(it, declarations)]
        if not (chosen or any(it.evidence == "kernel" for it in named)):
            node = find_node(workspace, target).full_id
            built = "`obligations build` lets one be derived, and " if named else ""
            raise InputError(f"`{node}` has no witness; {built}`obligations witness --new {node}` starts one")
        nodes = {subject.node.full_id} if subject.node else set()
    return Selection(
        chosen, named, Depth.FULL, lambda it: it.node in nodes or (not it.node and it.file == target)
    )


def find_node(workspace: Workspace, name: str) -> Node:
    if (node := _find(workspace, name).node) is None:
        raise InputError(f'no node names `{name}`; add one to a mission, with `lean = "{name}"`')
    return node


def all_pairs(workspace: Workspace) -> list[Pair]:
    nodes = workspace.snapshot.nodes
    return pair_witnesses(workspace.project, workspace.cache, nodes, workspace.declarations)[0]


def _find(workspace: Workspace, name: str) -> Subject:
    return find_subject(workspace.snapshot, workspace.declarations, workspace.sources.names, name)


def _statements(workspace: Workspace, nodes: list[Node], everything: bool) -> dict[str, Declaration]:
    """By key: what the planned nodes state, and all that is unfinished in the others."""
    found = ((node, workspace.snapshot.declarations[key]) for node in nodes for key in node.declarations)
    return {
        it.key: it
        for node, it in found
        if (it.file and it.status != Status.PROVED)
        or ((node.declared or everything) and is_statement(it, workspace.declarations))
    }
