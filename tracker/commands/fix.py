"""Writing what the audit is sure of back into the plans."""

from collections import defaultdict
from dataclasses import dataclass, field
from difflib import unified_diff

from tracker.analysis.dag.corrections import corrections, link
from tracker.analysis.dag.selection import find_subject
from tracker.errors import InputError
from tracker.model import Node, Status
from tracker.plans.blueprint.plan import Blueprint
from tracker.plans.blueprint.records import BlueprintNode
from tracker.plans.editing.latex import LatexEditor
from tracker.plans.editing.mission import correct_mission
from tracker.plans.editing.records import Correction, NotEditable
from tracker.plans.editing.texts import EditedTexts
from tracker.plans.editing.verso import correct_verso
from tracker.plans.mission_file import FILE_NAME
from tracker.workspace import Workspace

_MAX_ROUNDS = 4  # a node that gets its Lean name only then has marks and uses to compare


@dataclass
class Fixed:
    changes: dict[str, tuple[str, str]] = field(default_factory=dict)  # by file, its text before and after
    left: list[str] = field(default_factory=list)  # what is wrong for sure, but has to be mended by hand
    guessed: list[str] = field(default_factory=list)  # the Lean names that were guessed
    unchecked: int = 0  # nodes with Lean names and without kernel evidence

    def diff(self) -> list[str]:
        lines: list[str] = []
        for file, texts in self.changes.items():
            before, after = (text.removeprefix("\ufeff").splitlines() for text in texts)
            lines += unified_diff(before, after, f"a/{file}", f"b/{file}", lineterm="")
        return lines


def fix_plans(workspace: Workspace, name: str | None, *, apply: bool) -> Fixed:
    """With a `name`, only that node changes, and it may get a Lean name that is only likely."""
    fixed, only = Fixed(), _named_node(workspace, name).full_id if name else None
    for _ in range(_MAX_ROUNDS):
        texts = _edit(workspace, only, fixed)
        for file, (before, after) in (changes := texts.changes()).items():
            fixed.changes[file] = fixed.changes.get(file, (before,))[0], after
        if not (apply and changes):
            break
        texts.write()
        workspace = workspace.reopened()
    return fixed


def _named_node(workspace: Workspace, name: str) -> Node:
    node = find_subject(workspace.snapshot, workspace.declarations, workspace.sources.names, name).node
    if node is None or not node.declared:
        raise InputError(f"no plan has a node for `{name}`; `obligations status` lists the nodes")
    return node


def _edit(workspace: Workspace, only: str | None, fixed: Fixed) -> EditedTexts:
    snapshot, declarations = workspace.snapshot, workspace.declarations
    found, doubts = corrections(snapshot, declarations)
    nodes = [it for it in snapshot.nodes.values() if it.declared and only in (None, it.full_id)]
    if not fixed.changes:  # editing a Verso file outdates its build
        fixed.unchecked = sum(
            bool(it.plan.lean) and it.evidence != "kernel" and it.status != Status.UNSTATED for it in nodes
        )
    found = [it for it in found if only in (None, f"{it.mission}/{it.node.id}")]
    if only and nodes[0].status == Status.UNSTATED:
        linked = link(nodes[0], snapshot, declarations)
        fixed.guessed += linked.names.values()
        found += [linked] if linked.names else []
        doubts += [] if linked.names else [(nodes[0], "no declaration is likely to state it")]
    texts = EditedTexts(workspace.project)
    left = [(node.plan, why) for node, why in doubts if only in (None, node.full_id)]
    left += [(it.node, why) for it, why in _write_into(texts, found, workspace)]
    fixed.left = [f"{node.file}:{node.line}: `{node.id}` is left to you: {why}" for node, why in left]
    return texts


def _write_into(
    texts: EditedTexts, found: list[Correction], workspace: Workspace
) -> list[tuple[Correction, str]]:
    """Gives those that cannot be written, and why."""
    refused = []
    in_blueprint = [it for it in found if isinstance(it.node, BlueprintNode)]
    blocks = Blueprint(workspace.project, workspace.sources, workspace.cache).blocks() if in_blueprint else {}
    by_file: dict[str, list[Correction]] = defaultdict(list)
    for correction in found:
        node = correction.node
        try:
            with texts.all_or_nothing():
                if isinstance(node, BlueprintNode) and node.has_marks:
                    LatexEditor(blocks, texts).correct(correction)
                elif isinstance(node, BlueprintNode):
                    correct_verso(correction, blocks[node.id], texts)
                elif node.file.endswith(f"/{FILE_NAME}"):
                    by_file[node.file].append(correction)
                else:
                    raise NotEditable("no plan writes it")
        except NotEditable as reason:
            refused.append((correction, str(reason)))
    for file, some in by_file.items():
        try:
            correct_mission(some, texts[file])
        except NotEditable as reason:
            refused += [(it, str(reason)) for it in some]
    return refused
