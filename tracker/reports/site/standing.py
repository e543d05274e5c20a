"""How far a goal is, in one sentence."""

from tracker.analysis.status.chains import own_axioms
from tracker.graphs import reachable
from tracker.model import Node, Snapshot, Status
from tracker.reports.console import plural
from tracker.reports.graph.edges import Edges
from tracker.reports.looks import SETTLED
from tracker.reports.progress import rested_on

_OWN_STATE = {
    Status.PROVED: "is proved",
    Status.CITED: "is proved elsewhere, and only cited here",
    Status.DISPROVED: "is false as it stands: Lean accepts a proof of its negation",
    Status.BROKEN: "does not compile",
    Status.UNSTATED: "is not stated in Lean yet",
    Status.OPEN: "is stated in Lean, with a hole in its own proof",
}


def holes_beneath(snapshot: Snapshot, node: Node) -> int:
    """Its own among them."""
    return sum(it.status in (Status.OPEN, Status.BROKEN) for it in rested_on(snapshot, [node]))


def standing(snapshot: Snapshot, edges: Edges, goal: Node) -> str:
    """Goes on from the goal's name."""
    beneath = rested_on(snapshot, [goal])
    axioms = {axiom for it in beneath for axiom in own_axioms(it, snapshot.declarations)}
    counted = (holes_beneath(snapshot, goal), "hole"), (len(axioms), "extra axiom")
    causes = " and ".join(plural(count, noun) for count, noun in counted if count)
    if goal.status in _OWN_STATE:
        sentence = _OWN_STATE[goal.status]
    elif goal.status != Status.UNCHECKED:
        sentence = f"has a proof in Lean that still rests on {causes or 'something unfinished'}"
    elif goal.missing:
        sentence = "is not in this project’s sources, and only a build can tell whether a dependency has it"
    else:
        sentence = "rests on no hole that can be seen, but Lean has not confirmed its proof"
    if goal.witness.outcome == "refuted" and goal.status != Status.DISPROVED:
        return f"{sentence}, and a witness has found a counterexample to it."
    used = [snapshot.nodes[key] for key in reachable([goal.full_id], edges.__getitem__)[1:]]
    planned = [node for node in used if node.declared]
    left = [node for node in planned if node.status not in SETTLED]
    if goal.status in SETTLED or goal.status == Status.DISPROVED or not left or goal.mission == "project":
        return f"{sentence}."
    unstated = sum(node.status == Status.UNSTATED for node in left)
    rest = f", {unstated:,} of them not stated" if unstated else ""
    verb = "is" if len(left) == 1 else "are"
    return (
        f"{sentence}; {len(left):,} of the {plural(len(planned), 'node')} beneath it {verb} unfinished{rest}."
    )
