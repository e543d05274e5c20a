"""Finds a lock's entry by declaration, where the version that wrote it read the plan differently."""

import re

from msgspec.structs import replace

from tracker.analysis.dag.missions import PROJECT_MISSION
from tracker.gate.project_state import ProjectState
from tracker.gate.records import LockEntry
from tracker.lean.names import split_key
from tracker.lean.source.scan.lexer import blank, verso_documents
from tracker.model import Node, Status, weakest, worst
from tracker.plans.blueprint.records import PLAN_ID as BLUEPRINT
from tracker.plans.blueprint.records import BlueprintNode
from tracker.plans.statements.records import PLAN_ID as STATEMENTS


def locked_node(state: ProjectState, full_id: str, entry: LockEntry) -> Node | None:
    """The node that the entry guards, with any of its names that the plan no longer gives it."""
    mission = full_id.partition("/")[0]
    # A Verso blueprint takes over from one in LaTeX, and from the mission of statement files.
    has_moved = (mission == STATEMENTS and all(it.id != STATEMENTS for it in state.snapshot.missions)) or (
        mission == BLUEPRINT and any(it.code == "unread-blueprint" for it in state.snapshot.problems)
    )
    node = state.node(full_id, entry.module)
    if node is None and has_moved and entry.statements:
        node = state.stand_in(full_id, next(iter(entry.statements)))
    if node is None:
        return None
    cited = node.plan.cites if isinstance(node.plan, BlueprintNode) else ()
    kept = [
        it for it in entry.statements if (has_moved or split_key(it)[1] in cited) and it not in node.missing
    ]
    return _with_names(node, kept, state) if kept else node


def was_prose(state: ProjectState, full_id: str) -> bool:
    """Whether the entry is of a declaration that was made up from the text of a Verso document."""
    mission, _, name = full_id.partition("/")
    if mission != PROJECT_MISSION:
        return False
    last = re.escape(split_key(name)[1].rpartition(".")[2])
    declares = re.compile(rf"\b(?:axiom|theorem|lemma|def|instance|opaque|structure|class)\s+\S*{last}")
    texts = (
        state.sources.text(module) for module, it in state.sources.files.items() if b"#doc" in it.content
    )
    return any(
        declares.search(text, start, end) and not declares.search(blank(text), start, end)
        for text in texts
        for _, start, end in verso_documents(text)
    )


def _with_names(node: Node, names: list[str], state: ProjectState) -> Node:
    found = {name: state.declarations.find(name) for name in names}
    declarations = [*state.named(node), *(it for some in found.values() for it in some)]
    missing = [*node.missing, *(name for name, some in found.items() if not some)]
    statuses = [it.status for it in declarations] + [node.status] * bool(node.plan.lean)
    return replace(
        node,
        plan=replace(node.plan, marked_stated=True),
        declarations=list(dict.fromkeys(it.key for it in declarations)),
        missing=missing,
        status=worst([*statuses, *[Status.UNCHECKED] * len(missing)]),
        evidence="source" if missing else weakest(it.evidence for it in declarations),
    )
