"""Results of derived witnesses, in the terminal and as JSON."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rich.console import Console
from rich.text import Text

from tracker.model import Declaration, Finding, Outcome
from tracker.reports.console import WITNESS_STYLES, place, plain, plural, say
from tracker.witness.results import Result

_WIDTH = len("inconclusive")
_ORDER: tuple[Outcome, ...] = ("supported", "unsupported", "inconclusive", "vacuous", "refuted")
_LISTED = 40  # results of one outcome, beyond which only refutations are listed
_BLOCKERS = 5


def print_derived(
    out: Console, results: Sequence[Result], places: Mapping[str, Declaration], reused: int, *, in_full: bool
) -> None:
    """A line for each, and last those with a finding or a refutation, with their details."""
    counts, notable = Counter(it.outcome for it in results), [it for it in results if _is_notable(it)]
    groups = [[it for it in results if it.outcome == outcome and not _is_notable(it)] for outcome in _ORDER]
    for some in (*groups, sorted(notable, key=lambda it: it.outcome == "refuted")):
        is_cut = len(some) > _LISTED and not _is_notable(some[0])
        for result in some[:_LISTED] if is_cut else some:
            outcome = result.outcome
            head = Text(outcome.ljust(_WIDTH), style=WITNESS_STYLES.get(outcome, "dim"))
            brief = not (in_full or result.counterexample or _is_notable(result))
            source = places[result.key]
            tail = (
                plain(f"  {result.message}")
                if brief
                else plain(f"  {place(source.file, source.line) or source.module}", "dim")
            )
            say(out, head, "  ", plain(result.name, "bold"), tail, hang=_WIDTH + 2)
            for line in () if brief else details(result, in_full=in_full):
                say(out, plain(line), indent=4)
        if is_cut:
            say(
                out,
                (f"… and {len(some) - _LISTED:,} more that are {some[0].outcome}; --json lists them", "dim"),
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
    confirmed = sum(bool(it.proof or it.is_checked) for it in results)
    tally += f", {confirmed:,} confirmed by Lean" if confirmed else ""
    say(out, f"Derived from Lean: {tally}{f' ({reused:,} unchanged since the last run)' if reused else ''}.")
    if findings := sum(not finding.accepted for result in results for finding in result.findings):
        has_node = any(result.node for result in notable)
        advice = ' If one is meant, run `obligations witness NODE --accept "REASON"`.' * has_node
        say(out, plain(f"{plural(findings, 'finding')} to review.{advice}"))
    if any(it.outcome == "refuted" and not (it.proof or it.is_checked or it.unconfirmed) for it in results):
        say(out, ("Without --no-confirm, Lean checks each counterexample.", "dim"))


def _is_notable(result: Result) -> bool:
    return result.outcome == "refuted" or any(not finding.accepted for finding in result.findings)


def finding_line(finding: Finding) -> str:
    place_text = f" at line {finding.line}" if finding.line else ""
    if finding.accepted:
        return f"accepted {finding.code}{place_text}: {finding.accepted}"
    return f"warning {finding.code}{place_text}: it {finding.message}"


def details(result: Result, *, in_full: bool = True) -> list[str]:
    findings = list(map(finding_line, result.findings))
    if not (in_full or result.counterexample):
        return [result.message] * (result.outcome != "vacuous") + findings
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
        if example := result.example:
            lines += [f"example: {example.text}"] if example.text else []
            lines += [f"there it reads {example.reads}"] if example.reads and example.text else []
            lines += [f"its ∃ is met by {example.instance}"] if example.instance else []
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
    steps = (hole for hole in result.holes if hole.message != result.message and hole.outcome != "refuted")
    lines += [f"the goal at line {hole.line} is {hole.outcome}: {hole.message}" for hole in steps]
    return lines + [f"note: {note}" for note in result.all_notes] + findings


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
        "instance": (result.example and result.example.instance) or None,
        "bounds": result.bounds,
        "findings": list(dict.fromkeys(it.code for it in result.findings if not it.accepted)),
        "finding_details": [
            {
                "code": it.code,
                "message": it.text,
                "line": it.line or None,
                "about": it.about,
                "accepted": it.accepted or None,
            }
            for it in result.findings
        ],
        "holes": [
            {
                "line": it.line,
                "goal": it.goal or None,
                "outcome": it.outcome,
                "reason": it.message,
                "counterexample": it.counterexample and it.counterexample.inputs,
            }
            for it in result.holes
        ],
        "tightness": result.tightness,
        "counterexample": found and found.inputs,
        "premises": [
            {"name": it.name, "needed": it.needed, "counterexample": it.evidence and it.evidence.inputs}
            for it in result.premises
        ],
        "confirmed": bool(result.proof or result.is_checked),
        "proof": result.proof or None,
        "reads": (found and found.reads) or None,
        "conjunct": (found and found.conjunct) or None,
        "outputs": found.outputs if found else {},
        "thin": result.is_thin,
        "blocker": result.blocker or None,
        "notes": result.all_notes,
    }
