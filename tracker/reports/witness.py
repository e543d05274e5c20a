"""Results of witnesses, in the terminal and as JSON."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rich.console import Console
from rich.text import Text

from tracker.model import Problem
from tracker.reports.console import place, plain, problem_text, say, witness_text
from tracker.reports.derived import derived_json, details
from tracker.witness.results import Point, Result, tightness_text

_REPLAY = "replay: "
_OUTCOME_WIDTH = len("supported")


def result_lines(result: Result) -> list[Text]:
    """The outcome, then all that is known, indented."""
    name = f"derived from {result.name}" if result.origin == "derived" else result.name
    head = Text.assemble(
        witness_text(result.outcome), plain(f"  {name}  {place(result.file, result.line)}", "dim")
    )
    lines = map(plain, details(result)) if result.origin == "derived" else _details(result, in_full=True)
    return [head, *(Text("  ") + line for line in lines)]


def print_results(
    out: Console, results: Sequence[Result], problems: Sequence[Problem], reused: int, *, in_full: bool
) -> None:
    """A line for each supported witness, unless `in_full`. The others come last, with their details."""
    shared = Counter(result.node for result in results)
    for result in sorted(results, key=lambda it: it.failed):
        outcome = witness_text(result.outcome)
        outcome.pad_right(_OUTCOME_WIDTH - len(outcome))
        name = plain(f"{result.node} ({result.name})" if shared[result.node] > 1 else result.node, "bold")
        brief = not (in_full or result.failed)
        tail = plain(f"  {result.message}") if brief else plain(f"  {place(result.file, result.line)}", "dim")
        say(out, outcome, "  ", name, tail, hang=_OUTCOME_WIDTH + 2)
        for line in _notes(result) if brief else _details(result, in_full=in_full):
            if line.plain.lstrip().startswith(_REPLAY):
                out.print(Text("    ") + line, soft_wrap=True)  # unbroken, to be pasted
            else:
                say(out, line, indent=4)
    for problem in problems:
        say(out, problem_text(problem))
    if not results:
        return
    counts = ", ".join(
        f"{count:,} {outcome}" for outcome, count in Counter(it.outcome for it in results).items()
    )
    unchanged = f" ({reused:,} unchanged since the last run)" if reused else ""
    say(out, f"{counts}{unchanged}. A witness is evidence, not a proof.")


def witness_document(
    results: Sequence[Result], problems: Sequence[Problem], derived: Sequence[Result], notices: Sequence[str]
) -> dict[str, Any]:
    keys = ("code", "severity", "file", "line", "message")
    return {
        "schema": 1,
        "results": [_result_json(result) for result in results],
        "derived": list(map(derived_json, derived)),
        "notices": notices,
        "problems": [{key: getattr(problem, key) for key in keys} for problem in problems],
    }


def _details(result: Result, *, in_full: bool) -> list[Text]:
    lines = [plain(f"printed: {line}", "dim") for line in result.printed]
    if at := result.counterexample:
        lines += [plain(f"at {at.text}")] if at.text else []
        lines += [
            plain(at.claim),
            *([plain(f"reads {at.sides}, which is false")] if at.lhs or at.reads else []),
        ]
    else:
        lines.append(plain(result.message))
    if (at := result.counterexample or result.error_at) and at.replay:
        lines.append(plain(f"{_REPLAY}{at.replay}", "dim"))
    if in_full and result.outcome == "supported":
        if result.tightest and result.tightness:
            lines.append(plain(f"tightest: {_reading(result.tightest)}"))
        measured = [it for it in result.claims if it.tightness is not None]
        lines += [
            plain(f"  {tightness_text(it.tightness or 0)}  {it.claim}")
            for it in measured
            if len(measured) > 1
        ]
        for premise in result.premises:
            evidence = premise.evidence
            verdict = (
                f"is needed: without it, {'' if evidence.claim else 'it fails '}{_reading(evidence)}"
                if evidence
                else "is not shown to be needed"
            )
            unbroken = "" if premise.excluded else " (no input broke it)"
            lines.append(plain(f"premise `{premise.name}` {verdict}{unbroken}"))
    return lines + _notes(result)


def _notes(result: Result) -> list[Text]:
    return [plain(f"note: {note}", "yellow") for note in result.all_notes]


def _reading(point: Point) -> str:
    if not point.claim:
        return f"at {point.text}"
    claim = point.sides if point.lhs else f"`{point.claim}` is false"
    return f"{claim} at {point.text}" if point.text else claim


def _result_json(result: Result) -> dict[str, Any]:
    failure = result.counterexample or result.error_at
    return {
        "node": result.node,
        "witness": result.name,
        "file": result.file,
        "line": result.line,
        "outcome": result.outcome,
        "message": result.message,
        "cases": result.cases,
        "exhaustive": result.exhaustive,
        "thin": result.is_thin,
        "tightness": result.tightness,
        "tightest": result.tightest and result.tightest.inputs,
        "counterexample": result.counterexample and result.counterexample.inputs,
        "replay": failure and failure.replay,
        "premises": [
            {"name": it.name, "needed": it.needed, "counterexample": it.evidence and it.evidence.inputs}
            for it in result.premises
        ],
        "tolerance": result.tolerance,
        "notes": result.notes,
        "stand_in": result.stand_in or None,
    }
