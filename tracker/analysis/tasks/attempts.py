"""What `attempt` found, for as long as the module and its imports are unchanged."""

from collections.abc import Mapping

from msgspec import Struct

from tracker.lean.inputs import Inputs
from tracker.lean.names import split_key
from tracker.model import Declaration, Node, Status, Task

_KIND = "attempts"
NOT_OPEN = ("not-open", "it is no longer open")


class Attempt(Struct):
    """At one hole, or by a prover at a whole declaration."""

    name: str
    line: int
    closed: bool
    proof: str | None  # a tactic, or the declaration as a prover wrote it
    by_prover: bool = False
    reasons: list[tuple[str, str]] = []  # codes and messages: why nothing was accepted
    text: str | None = None  # a prover's whole file, or the declaration with all that tactics found for it
    kind: str | None = None  # of the answer that was accepted: proof, sketch or disproof
    status: Status | None = None  # that a prover's accepted answer gives it
    new_tasks: list[str] = []
    needs_review: list[str] = []  # the definitions that were filled
    prover: str | None = None  # the command that gave the text
    runs: int = 0  # of provers, kept answers apart


def store_attempts(inputs: Inputs, key: str, attempts: list[Attempt]) -> None:
    """A failure does not replace an earlier success."""
    if all(it.closed for it in attempts):
        inputs.cache.put(_KIND, key, inputs.stamp(split_key(key)[0]), attempts)


def attach_attempts(
    inputs: Inputs, tasks: list[Task], nodes: dict[str, Node], known: Mapping[str, Declaration]
) -> None:
    """Sets `closes_with` where every hole of a task is closed."""
    keys = (key for key in inputs.cache.stamps(_KIND) if key in known and known[key].status == Status.OPEN)
    stored = inputs.cache.get_many(
        _KIND, {key: inputs.stamp(known[key].module) for key in keys}, list[Attempt]
    )
    for task in tasks if stored else ():
        holes = [
            key
            for key in task.declarations or nodes[task.node].declarations
            if known[key].status == Status.OPEN
        ]
        if task.action == "prove" and all(key in stored for key in holes):
            proofs = ("a prover" if it.by_prover else f"`{it.proof}`" for key in holes for it in stored[key])
            task.closes_with = list(dict.fromkeys(proofs))
