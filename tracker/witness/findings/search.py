"""The search of a statement, followed by the searches of its probes."""

import math
import time
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from tracker.lean.elaborated.records import Lowered, Probe
from tracker.witness.derived import examine as derived
from tracker.witness.derived.evaluate.compiler import Meaning
from tracker.witness.derived.evaluate.theory import Theories
from tracker.witness.derived.trials import DerivedTrials
from tracker.witness.findings import consequences, junk, stand_ins
from tracker.witness.results import Result

_PROBE_EFFORT = 0.25  # of the statement's


def examine(
    lowered: Lowered,
    theories: Theories,
    meanings: Mapping[str, Meaning],
    *,
    seconds: float = math.inf,
    effort: float = 1,
    premises: bool = True,
    persists: bool = True,
    on_finding: Callable[[Result], None] = lambda _: None,
) -> Result:
    """As `derived.examine`, with the findings of a statement that Lean has inspected."""
    deadline, inspection = time.monotonic() + seconds, lowered.inspection
    findings = list(inspection.findings) if inspection else []
    junk_by_variant = []

    def watch(trials: DerivedTrials) -> None:
        if inspection and not any(finding.code == junk.CODE for finding in findings):
            junk_by_variant.append(junk.finding(trials))

    result = derived.examine(
        lowered,
        theories,
        meanings,
        seconds=seconds,
        effort=effort,
        premises=premises and inspection is not None,  # nobody asks which hypotheses a step needs
        persists=persists,
        on_finding=lambda found: on_finding(replace(found, findings=findings)),
        on_support=watch,
    )
    if not inspection:
        return result
    if result.outcome == "supported" and all(junk_by_variant):
        findings += filter(None, junk_by_variant[:1])
    result = replace(result, findings=findings, suspects_vacuity=not result.example)
    on_finding(result)

    def search(probe: Probe) -> Result:
        # A statement that the search could not decide has all the more need of its consequences.
        is_last_hope = result.is_undecided and probe.kind in ("swapped", "answers")
        return derived.examine(
            probe.lowered,
            theories,
            meanings,
            seconds=deadline - time.monotonic(),
            effort=effort if is_last_hope else effort * _PROBE_EFFORT,
            premises=False,
            persists=is_last_hope and persists and probe.kind == "answers",
        )

    probes = inspection.probes
    result.constant_probes = [
        position
        for position, probe in enumerate(probes)
        if probe.kind == "constant" and search(probe).outcome == "supported"
    ]
    result.stand_ins = stand_ins.that_meet(probes, search)
    if not result.counterexample:
        result = consequences.refutation(result, probes, search) or result
    return replace(result, cut_short=result.cut_short or time.monotonic() > deadline)
