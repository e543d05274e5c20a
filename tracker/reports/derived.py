"""Results of derived witnesses, in the terminal and as JSON."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rich.console import Console
from rich.text import Text

from tracker.model import Declaration, Outcome
from tracker.reports.console import WITNESS_STYLES, place, plain, say
from tracker.witness.results import Result

_WIDTH = len("inconclusive")
_ORDER: tuple[Outcome, ...] = ("supported", "unsupported", "inconclusive", "refuted")
_LISTED = 40  # results of one outcome, beyond which only refutations are listed
_BLOCKERS = 5


def print_derived(
    out: Console, results: Sequence[Result], places: Mapping[str, Declaration], reused: int, *, in_full: bool
) -> None:
    """A line for each, and last the refutations with their details."""
    counts = Counter(it.outcome for it in results)
    for outcome in _ORDER:
        some = [it for it in results if it.outcome == outcome]
        for result in some if outcome == "refuted" else some[:_LISTED]:
            head = Text(outcome.ljust(_WIDTH), style=WITNESS_STYLES.get(outcome, "dim"))
            brief = not (in_full or result.counterexample)
            source = places[result.key]
            tail = (
                plain(f"  {result.message}")
                if brief
                else plain(f"  {place(source.file, source.line) or source.module}", "dim")
            )
            say(out, head, "  ", plain(result.name, "bold"), tail, hang=_WIDTH + 2)
            for line in () if brief else details(result):
                say(out, plain(line), indent=4)
        if outcome != "refuted" and len(some) > _LISTED:
            say(
                out,
                (f"… and {len(some) - _LISTED:,} more that are {outcome}; --json lists them", "dim"),
                indent=_WIDTH + 2,
            )
    if ranked := blockers(results)[:_BLOCKERS]:
        say(
            out,
            plain(
                "Not evaluated: " + ", ".join(f"`{name}` blocks {count:,}" for name, count in ranked) + "."
            ),
        )
    thin = sum(it.is_thin for it in results)
    remarks = {"supported": f" ({thin:,} by only one or two cases)"} if thin else {}
    tally = ", ".join(f"{counts[it]:,} {it}{remarks.get(it, '')}" for it in _ORDER if counts[it])
    confirmed = sum(bool(it.proof) for it in results)
    tally += f", {confirmed:,} confirmed by Lean" if confirmed else ""
    say(out, f"Derived from Lean: {tally}{f' ({reused:,} unchanged since the last run)' if reused else ''}.")
    if any(it.outcome == "refuted" and not (it.proof or it.unconfirmed) for it in results):
        say(out, ("Without --no-confirm, Lean checks each counterexample.", "dim"))


def details(result: Result) -> list[str]:
    if found := result.counterexample:
        lines = [f"at {found.text}"] if found.inputs else []
        lines += result.bounds
        lines += [f"where {found.outputs_text}"] if found.outputs else []
        lines += [found.claim, *([f"fails in {found.conjunct}"] if found.conjunct else [])]
        if found.reads:
            lines.append(f"{'that ' * bool(found.conjunct)}reads {found.reads}, which is false")
        elif not found.conjunct:
            lines.append("is false")
    else:
        lines = [result.message]
        lines += [f"example: {result.example.text}"] if result.example and result.example.text else []
        lines += [f"tightest at {result.tightest.text}"] if result.tightest and result.tightest.text else []
        lines += [f"bounds: {'; '.join(result.bounds)}"] if result.bounds else []
    for premise in result.premises:
        at = f" at {premise.evidence.text}" if premise.evidence and premise.evidence.text else ""
        verdict = (
            f"is needed: without it, the statement is false{at}"
            if premise.needed
            else "is not shown to be needed"
        )
        lines.append(f"premise `{premise.name}` {verdict}")
    return lines + [f"note: {note}" for note in result.all_notes]


def blockers(results: Sequence[Result]) -> list[tuple[str, int]]:
    """The constants that left most statements unsupported, with their counts."""
    return sorted(Counter(it.blocker for it in results if it.blocker).items(), key=lambda it: (-it[1], it[0]))


def derived_json(result: Result) -> dict[str, Any]:
    found = result.counterexample
    return {
        "name": result.name,
        "module": result.module,
        "node": result.node or None,
        "outcome": result.outcome,
        "reason": result.message,
        "cases": result.cases,
        "example": result.example and result.example.inputs,
        "bounds": result.bounds,
        "tightness": result.tightness,
        "counterexample": found and found.inputs,
        "premises": [
            {"name": it.name, "needed": it.needed, "counterexample": it.evidence and it.evidence.inputs}
            for it in result.premises
        ],
        "confirmed": bool(result.proof),
        "proof": result.proof or None,
        "reads": (found and found.reads) or None,
        "conjunct": (found and found.conjunct) or None,
        "outputs": found.outputs if found else {},
        "thin": result.is_thin,
        "blocker": result.blocker or None,
        "notes": result.all_notes,
    }
