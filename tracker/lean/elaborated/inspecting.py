"""Asking the worker about statements that may say nothing. `Inspect.lean` is the other side."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.lean.elaborated.lowering import Lowering, Reply
from tracker.lean.elaborated.records import Inspection, Lowered, Probe, ProbeKind
from tracker.lean.elaborated.worker import Request
from tracker.model import Finding

CLAIM, PROOF = "obligations_claim", "obligations_proof"  # the names in a text for `checks`

_SECONDS_EACH = 60


class Target(Struct, rename="camel", frozen=True):
    module: str
    name: str
    steps: bool = False  # the goals at its holes, and not its statement
    as_open: bool = False  # although it is proved, so that it tests the checks


class Inspect(Request, tag="inspect", rename="camel"):
    target: Target
    empty_type: Any


class Inspected(Struct):
    findings: tuple[Finding, ...]
    variables: tuple[tuple[str, bool], ...]
    definitions: tuple[tuple[str, bool], ...]
    probes: list[tuple[ProbeKind, str, str, int, Reply]]


class _Settle(Request, tag="settle", rename="camel"):
    target: Target
    probe: int | None
    is_likely: bool


class _Check(Request, tag="check"):
    target: Target
    probe: int | None
    text: str
    claim: str = CLAIM
    proof: str = PROOF


def inspected(lowering: Lowering, target: Target, empty_type: Any) -> Lowered:
    """It has no inspection if that was too much for Lean. Steps have no statement beside their probes."""
    module, name = target.module, target.name
    lowered = Lowered(module, name) if target.steps else lowering.statement(module, name)
    if not (seen := lowering.ask(Inspect(target, empty_type), Inspected)):
        return lowered
    probes = tuple(
        Probe(kind, about, label, line, lowering.received(module, name, reply))
        for kind, about, label, line, reply in seen.probes
    )
    return replace(lowered, inspection=Inspection(seen.findings, seen.variables, seen.definitions, probes))


def settled(
    lowering: Lowering, target: Target, probe: int | None, *, is_likely: bool = True
) -> Finding | None:
    """If Lean proves the probe that calls a definition constant or, without one, that the premises clash."""
    answer: Finding | None = lowering.ask(_Settle(target, probe, is_likely), Finding | None, _SECONDS_EACH)  # type: ignore[arg-type]
    return answer


def checks(lowering: Lowering, target: Target, probe: int | None, text: str) -> bool:
    """Whether the text proves `PROOF` from Lean's own axioms. `CLAIM` is the probe or the statement."""
    return bool(lowering.ask(_Check(target, probe, text), bool, _SECONDS_EACH))
