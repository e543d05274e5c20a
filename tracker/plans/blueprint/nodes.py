"""Turns statements and proofs into nodes: ids, owners of proofs, edges and roles."""

from collections import Counter

from tracker.files import digest
from tracker.latex.source import prose
from tracker.plans.blueprint.blocks import Blocks
from tracker.plans.blueprint.records import PLAN_ID, Block, BlueprintNode
from tracker.problems import problem

_DEFINITIONS = ("def", "dfn", "déf", "notation", "construction", "structure", "convention")
_THEOREMS = ("theorem", "thm", "théorème")


def make_nodes(found: Blocks) -> tuple[list[BlueprintNode], dict[Block, BlueprintNode]]:
    """The nodes, and the node of each block that has one. Adds to the problems."""
    groups, by_label = _group_statements(found)
    nodes: dict[Block, BlueprintNode] = {}  # by the first statement of each group
    taken = Counter(by_label.keys())
    by_chapter = len({block.chapter for block in groups}) > 1
    for first, blocks in groups.items():
        statement = "\n\n".join(dict.fromkeys(filter(None, (prose(block.text) for block in blocks))))
        labels = tuple(label for label in first.labels if by_label[label] is first)
        defines = _kind(first, found).startswith(_DEFINITIONS)
        nodes[first] = BlueprintNode(
            id=labels[0] if labels else _unlabelled_id(first, statement, taken),
            labels=labels,
            role="definition" if defines else "milestone",
            defines=defines,
            is_theorem=_kind(first, found).startswith(_THEOREMS),
            in_introduction=first.in_introduction,
            file=first.place[0],
            line=first.place[1],
            statement=statement,
            group=first.chapter if by_chapter else first.section or first.chapter,
        )
    owners = {block: nodes[first] for first, blocks in groups.items() for block in blocks}
    ids = {label: nodes[first].id for label, first in by_label.items()}
    _own_proofs(found, owners, {label: nodes[first] for label, first in by_label.items()})
    for block, node in owners.items():
        for label in (*block.labels, *block.inner_labels):
            ids.setdefault(label, node.id)
    unowned = [proof for proof in found.proofs if proof not in owners]
    for proof in unowned:
        if (proof.mark or proof.uses) and not (proof.follows_other or proof.proves):
            message = "this proof follows no statement, so its marks count for none; add `\\proves{LABEL}`"
            found.problems.append(problem("stray-mark", *proof.place, message))
    found.other_labels.update(label for it in unowned for label in (*it.labels, *it.inner_labels))
    parts: dict[str, list[Block]] = {}
    for block, node in owners.items():
        parts.setdefault(node.id, []).append(block)
    for node in nodes.values():
        _fill(node, parts[node.id])
        _link(node, parts[node.id], ids, found)
        places = (place for block in parts[node.id] for place in block.lean.values())
        if not node.lean and (place := next(places, None)):
            message = (
                f"`{node.id}` has a `\\lean` only in its proof, where it cites;"
                f" if `{node.cites[0]}` states it, move that to the statement"
            )
            found.problems.append(problem("stray-mark", *place, message, f"{PLAN_ID}/{node.id}"))
    return list(nodes.values()), owners


def _group_statements(found: Blocks) -> tuple[dict[Block, list[Block]], dict[str, Block]]:
    """The statements of each node under its first, and that first by label.

    An attribute joins the statement that has its label or, if it gives none, its Lean name.
    """
    leaders: dict[Block, Block] = {}
    by_label: dict[str, Block] = {}
    by_name: dict[str, Block] = {}
    for block in sorted(found.statements, key=lambda it: it.tag is not None):
        leader = block
        if tag := block.tag:
            leader = by_label.get(tag.label) or by_name.get(tag.label) or block
        else:
            for name in block.lean:
                by_name.setdefault(name, block)
        leaders[block] = leader
        for label, place in block.labels.items():
            if (first := by_label.setdefault(label, leader)) is not leader:
                message = f"the label `{label}` is taken by {first.place[0]}:{first.place[1]}; rename one"
                found.problems.append(problem("duplicate-label", *place, message))
    groups: dict[Block, list[Block]] = {}
    for block in found.statements:
        groups.setdefault(leaders[block], []).append(block)
    return groups, by_label


def _unlabelled_id(block: Block, statement: str, taken: Counter[str]) -> str:
    fingerprint = digest(*statement.split())[:8]
    wanted = next(iter(block.lean), fingerprint)
    if taken[wanted] and wanted != fingerprint:
        wanted = f"{wanted}-{fingerprint}"
    chosen = wanted
    while taken[chosen]:
        taken[wanted] += 1
        chosen = f"{wanted}-{taken[wanted]}"
    taken[chosen] += 1
    return chosen


def _own_proofs(
    found: Blocks, owners: dict[Block, BlueprintNode], by_label: dict[str, BlueprintNode]
) -> None:
    for proof in found.proofs:
        label, place = proof.proves or ("", proof.place)
        if label in by_label:
            owners[proof] = by_label[label]
        elif not (label and label in found.other_labels):
            if proof.follows:
                owners[proof] = owners[proof.follows]
            if label:
                owner = f"`{owners[proof].id}`" if proof.follows else "none"
                message = (
                    f"`\\proves{{{label}}}` names no statement, so this proof counts for {owner}; mend it"
                )
                found.problems.append(problem("unknown-proves", *place, message))


def _fill(node: BlueprintNode, blocks: list[Block]) -> None:
    statements = (block for block in blocks if block.environment != "proof")
    names = {name: place for block in statements for name, place in block.lean.items()}
    node.lean, node.lean_place = list(names), next(iter(names.values()), None)
    proofs = [block for block in blocks if block.environment == "proof"]
    cited = [*(it for proof in proofs for it in proof.lean), *(it for block in blocks for it in block.cites)]
    node.cites = tuple(dict.fromkeys(it for it in cited if it not in names))
    node.see = list(node.cites)
    node.proof = "\n\n".join(dict.fromkeys(filter(None, (prose(proof.text) for proof in proofs))))
    for block in blocks:
        node.issue = node.issue or block.issue
        node.marked_not_ready |= block.not_ready
        node.infers_uses |= block.tag is not None
        if block.environment == "proof":
            node.proof_place = node.proof_place or block.place
            node.proof_mark = node.proof_mark or block.mark
        else:
            node.title = node.title or block.title
            node.statement_mark = node.statement_mark or block.mark
        if block.in_mathlib and block.environment != "proof":
            node.proof_mark = node.proof_mark or block.mark
            node.cited = "" if names else "Mathlib"
    node.marked_by_hand = bool(node.statement_mark or node.proof_mark)
    node.marked_stated = node.infers_uses or node.marked_by_hand


def _link(node: BlueprintNode, blocks: list[Block], ids: dict[str, str], found: Blocks) -> None:
    """A label that resolves to nothing stays as it is written, for the mission builder to report."""
    uses: dict[str, None] = {}
    proof_uses: dict[str, None] = {}
    for block in blocks:
        for label, place in block.uses.items():
            target = ids.get(label, label)
            if label not in ids and label in found.other_labels:
                message = f"`{node.id}` uses `{label}`, which labels something that is no node of the graph"
                found.problems.append(
                    problem("use-of-non-node", *place, message, node=f"{PLAN_ID}/{node.id}")
                )
            elif target != node.id or label == node.id:  # its own equation is no edge
                (proof_uses if block.environment == "proof" else uses)[target] = None
                node.use_places.setdefault(target, place)
    node.uses, node.proof_uses = list(uses), list(proof_uses)


def _kind(block: Block, found: Blocks) -> str:
    name = block.environment.lower()
    known = name.startswith(_DEFINITIONS + _THEOREMS)
    return name if known else found.captions.get(block.environment, name).lower()
