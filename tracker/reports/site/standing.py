"""How far a goal is, in one sentence. From the source alone a count is a lower bound, and says so."""

from tracker.analysis.dag.guesses import beneath_node, is_fully_known
from tracker.graphs import reachable
from tracker.model import Node, RestsOn, Snapshot, Status
from tracker.reports.console import plural
from tracker.reports.graph.edges import Edges
from tracker.reports.looks import SETTLED

_OWN_STATE = {
    Status.PROVED: "is proved",
    Status.CITED: "is proved elsewhere, and only cited here",
    Status.DISPROVED: "is false as it stands: Lean accepts a proof of its negation",
    Status.BROKEN: "does not compile",
    Status.UNSTATED: "is not stated in Lean yet",
    Status.OPEN: "is stated in Lean, with a hole in its own proof",
}


def is_all_known(snapshot: Snapshot) -> bool:
    """Whether the kernel has said what every node rests on. Without a plan, any declaration may be a node."""
    has_plan = all(mission.plan.kind != "project" for mission in snapshot.missions)
    is_compiled = snapshot.freshness.current == snapshot.freshness.modules
    planned = (node for node in snapshot.nodes.values() if node.declared)
    return (has_plan or is_compiled) and all(map(is_fully_known, planned))


def standing(snapshot: Snapshot, edges: Edges, goal: Node) -> str:
    """Goes on from the goal's name."""
    sentence = _OWN_STATE.get(goal.status) or _resting(goal, beneath_node(goal, snapshot.declarations))
    if goal.witness.outcome == "refuted" and goal.status != Status.DISPROVED:
        return f"{sentence}, and a witness has found a counterexample to it."
    used = [snapshot.nodes[key] for key in reachable([goal.full_id], edges.__getitem__)[1:]]
    planned = [node for node in used if node.declared]
    left = [node for node in planned if node.status not in SETTLED]
    if goal.status in SETTLED or goal.status == Status.DISPROVED or not left or goal.mission == "project":
        return f"{sentence}."
    unstated = sum(node.status == Status.UNSTATED for node in left)
    rest = f", {unstated:,} of them not stated" if unstated else ""
    nodes, verb = plural(len(planned), "node"), "is" if len(left) == 1 else "are"
    if all(map(is_fully_known, [goal, *used])):
        return f"{sentence}; {len(left):,} of the {nodes} beneath it {verb} unfinished{rest}."
    return f"{sentence}. Of the {nodes} seen beneath it, at least {len(left):,} {verb} unfinished{rest}."


def _resting(goal: Node, beneath: RestsOn) -> str:
    certain = _counted(beneath.holes, beneath.axioms, "")
    if goal.status != Status.UNCHECKED:
        likely = _counted(beneath.likely_holes, beneath.likely_axioms, "more " * bool(beneath.holes))
        causes = f"{'' if beneath.complete else 'at least '}{certain}" if certain else "something unfinished"
        return f"has a proof in Lean that still rests on {causes}" + f", and likely on {likely}" * bool(
            likely
        )
    if goal.missing:
        return "is not in this project’s sources, and only a build can tell whether a dependency has it"
    if likely := _counted(beneath.likely_holes, beneath.likely_axioms, ""):
        return f"has a proof that Lean has not confirmed, and that likely rests on {likely}"
    return "rests on no hole that can be seen, but Lean has not confirmed its proof"


def _counted(holes: list[str], axioms: list[str], adjective: str) -> str:
    kinds = (holes, f"{adjective}hole"), (axioms, "extra axiom")
    return " and ".join(plural(len(names), noun) for names, noun in kinds if names)
