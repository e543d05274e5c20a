"""The statements that are known to be false, on which no proof may rest."""

from collections.abc import Collection

from tracker.analysis.dag.derived import current_results
from tracker.analysis.tasks.doubts import formerly_disproved
from tracker.model import Status
from tracker.proving.views import View
from tracker.workspace import Workspace


def refuted_among(workspace: Workspace, view: View, keys: Collection[str]) -> set[str]:
    """Takes and gives keys. The view has the compiled statements, also where their module has an error."""
    verdicts = filter(None, map(view.declarations.verdict, keys))
    assumed = {
        it.key for it in verdicts if it.status in (Status.OPEN, Status.DISPROVED) or it.kind == "axiom"
    }
    results = current_results(workspace.cache, assumed, view.declarations)
    refuted = {key for key, result in results.items() if result.outcome == "refuted"}
    verdicts = filter(None, map(workspace.declarations.verdict, assumed))
    refuted.update(it.key for it in verdicts if it.status == Status.DISPROVED)
    for node in workspace.snapshot_without_texts.nodes.values():
        if node.witness.outcome == "refuted" and node.witness.origin == "written":
            refuted.update(assumed.intersection(node.declarations))
    return refuted | formerly_disproved(workspace.cache, assumed, view.declarations)
