"""How many nodes have a witness that decides something, and why the others have none."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import get_args

from tracker.analysis.dag.derived import STATING_KINDS
from tracker.model import Coverage, Declaration, Node, Status

_FINISHED = (Status.PROVED, Status.CITED, Status.UNCHECKED)


def coverage_of(node: Node, declarations: Mapping[str, Declaration]) -> Coverage | None:
    """A definition counts only if it has a written witness, and a lemma outside the plan while unfinished."""
    witness = node.witness
    if not node.declared and node.status in _FINISHED:
        return None
    if witness.outcome != "none":
        return "thin" if witness.is_thin else witness.outcome
    if witness.file:
        return "not run"
    if not node.declarations:
        return None if node.plan.role == "definition" else "not stated"
    own = filter(None, map(declarations.get, node.declarations))
    if not (statements := [it for it in own if it.kind in STATING_KINDS]):
        return None
    return "not run" if all(it.evidence == "kernel" for it in statements) else "not built"


def count_coverage(nodes: Iterable[Node]) -> dict[Coverage, int]:
    return in_order(Counter(node.coverage for node in nodes if node.coverage))


def in_order(counts: Mapping[Coverage, int]) -> dict[Coverage, int]:
    """The decided ones first, and without zeros."""
    return {coverage: counts[coverage] for coverage in get_args(Coverage) if counts.get(coverage)}


def count_blockers(nodes: Iterable[Node]) -> dict[str, int]:
    blockers = (node.witness.blocker for node in nodes if node.coverage == "unsupported")
    return dict(Counter(sorted(filter(None, blockers))).most_common())
