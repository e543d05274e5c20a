"""What the audit is sure of, as changes to the plans."""

from collections import defaultdict
from collections.abc import Iterator

from tracker.analysis.dag.audit import wanted_marks
from tracker.analysis.dag.candidates import Candidates
from tracker.analysis.dag.drift import missing_edges
from tracker.analysis.dag.planned_edges import short_id
from tracker.analysis.status.declarations import Declarations
from tracker.errors import InputError
from tracker.graphs import reachable
from tracker.lean.names import split_key
from tracker.model import Node, Snapshot, Status
from tracker.plans.editing.records import Correction

_CLEAR_LEAD = 0.05  # in likeness, of the best candidate over the next


def corrections(
    snapshot: Snapshot, declarations: Declarations
) -> tuple[list[Correction], list[tuple[Node, str]]]:
    """With the nodes where something is wrong for sure, but the remedy is not, and why."""
    found = _Corrections(snapshot, declarations)
    for mission in snapshot.missions:
        for node, marks in wanted_marks(mission, declarations):
            found.of(node).statement_mark, found.of(node).proof_mark = marks
    found.replace_lean_names()
    found.add_uses()
    return list(found.by_node.values()), found.left


def link(node: Node, snapshot: Snapshot, declarations: Declarations) -> Correction:
    """Gives an unstated node the likeliest declarations. Nothing confirms that they state it."""
    named = {key for it in snapshot.nodes.values() if it.declared for key in it.declarations}
    candidates, correction = Candidates(declarations, named), Correction(node.mission, node.plan)
    absent = [name for name in node.missing if declarations.is_absent(name)]
    for name in absent if node.plan.lean else [""]:
        best = candidates.of(node, split_key(name)[1])
        if len(best) > 1 and best[0].likeness - best[1].likeness < _CLEAR_LEAD:
            choices = ", ".join(f"`{it.name}`" for it in best)
            raise InputError(f"`{node.id}` could mean any of {choices}; write the right one at {_at(node)}")
        if best:
            correction.names[name] = best[0].name
    return correction


def _at(node: Node) -> str:
    return f"{node.plan.file}:{node.plan.line}"


class _Corrections:
    def __init__(self, snapshot: Snapshot, declarations: Declarations) -> None:
        self.by_node: dict[str, Correction] = {}
        self.left: list[tuple[Node, str]] = []
        self._nodes = snapshot.nodes
        self._declarations = declarations
        written = (mission for mission in snapshot.missions if mission.plan.kind in ("mission", "blueprint"))
        self._planned = [node for mission in written for node in mission.nodes if node.declared]
        self._uses = {full_id: list(node.planned_uses) for full_id, node in self._nodes.items()}

    def of(self, node: Node) -> Correction:
        return self.by_node.setdefault(node.full_id, Correction(node.mission, node.plan))

    def replace_lean_names(self) -> None:
        naming: dict[str, list[Node]] = defaultdict(list)
        for node in self._planned:
            for name in {split_key(it)[1] for it in node.plan.lean}:
                naming[name].append(node)
        for node in self._planned:
            for written in self._unknown_uses(node):
                targets = naming.get(written.replace(r"\_", "_"), [])
                targets = [it for it in targets if it.mission == node.mission] or targets
                if len(targets) > 1:
                    self.left.append((node, f"{len(targets)} nodes name `{written}`; use the label of one"))
                elif targets and self._may_use(node, targets[0]):
                    self.of(node).renamed_uses[written] = short_id(targets[0].full_id, node)

    def add_uses(self) -> None:
        on_kernel = [it for it in self._planned if it.evidence == "kernel" and not it.plan.infers_uses]
        for node, target in missing_edges(self._nodes, on_kernel):
            if target.full_id not in self._uses[node.full_id] and self._may_use(node, target):
                stated = {it for key in node.declarations for it in self._declarations.uses.of_statement(key)}
                in_proof = stated.isdisjoint(target.declarations) and node.status != Status.UNSTATED
                self.of(node).new_uses[short_id(target.full_id, node)] = in_proof

    def _unknown_uses(self, node: Node) -> Iterator[str]:
        written = dict.fromkeys(node.plan.uses + node.plan.proof_uses)
        return (it for it in written if f"{node.mission}/{it}" not in self._nodes and it not in self._nodes)

    def _may_use(self, node: Node, target: Node) -> bool:
        """Notes the edge, unless it would close a cycle."""
        if node.full_id in reachable([target.full_id], self._uses.__getitem__):
            other = short_id(target.full_id, node)
            self.left.append(
                (node, f"a use of `{other}` would make a cycle; first remove the use that is wrong")
            )
            return False
        self._uses[node.full_id].append(target.full_id)
        return True
