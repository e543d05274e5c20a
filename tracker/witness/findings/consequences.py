"""Refuting a statement by what follows from it: at an empty type, at one input, or at two at once."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tracker.lean.elaborated.records import Probe
from tracker.model import Finding
from tracker.witness.results import Result


def refutation(own: Result, probes: Sequence[Probe], search: Callable[[Probe], Result]) -> Result | None:
    """It keeps what the search of the statement itself has found."""
    for position, probe in enumerate(probes):
        if probe.kind not in ("empty", "swapped", "answers") or (found := search(probe)).outcome != "refuted":
            continue
        found = replace(
            found,
            depth=own.depth,
            findings=own.findings,
            constant_probes=own.constant_probes,
            stand_ins=own.stand_ins,
        )
        if probe.kind == "empty":  # it is the statement itself, at one more type
            return found
        if probe.kind == "swapped":
            cause = "one input defeats every value of its `∃`"
        else:
            cause = f"no value of `{probe.about}` fits, since two cases demand different answers"
            message = f"is false for every answer, since two cases demand different ones: {found.message}"
            found.findings = [*own.findings, Finding(code="no-answer-fits", message=message)]
        return replace(
            found, probe=position, message=f"{cause}: {found.message}", notes=[cause, *found.notes]
        )
    return None
