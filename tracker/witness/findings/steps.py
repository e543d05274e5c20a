"""False steps: the goal at a hole is refuted in its own context, although the theorem may be true."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.model import Finding
from tracker.witness.results import Hole, Result


def with_holes(result: Result, holes: Sequence[Hole]) -> Result:
    """A hole that stands for the whole proof has the result of the statement."""
    whole = {"outcome": result.outcome, "message": result.message, "counterexample": result.counterexample}
    false = [
        Finding(code="false-step", line=hole.line, message=f"has a false step, `{hole.goal}`: {hole.message}")
        for hole in holes
        # A false theorem must have a false step, so that would say nothing new.
        if hole.outcome == "refuted" and result.outcome != "refuted"
    ]
    return replace(
        result,
        holes=[replace(hole, **whole) if hole.outcome == "none" else hole for hole in holes],
        findings=[*result.findings, *false],
    )
