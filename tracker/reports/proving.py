"""`problem`, `verify` and `attempt`, in the terminal and as JSON."""

from collections.abc import Sequence
from typing import Any

from rich.console import Console

from tracker.analysis.tasks.attempts import Attempt
from tracker.model import Status
from tracker.proving.records import Verification
from tracker.reports.console import plain, plural, say, status_text
from tracker.reports.tasks.facts import some_of

_NAMES_SHOWN = 6


def reasons_json(reasons: Sequence[tuple[str, str]]) -> list[dict[str, str]]:
    return [{"code": code, "message": message} for code, message in reasons]


def verification_document(result: Verification) -> dict[str, Any]:
    return {
        "schema": 1,
        "passed": result.passed,
        "status": result.status,
        "kind": result.kind,
        "reasons": reasons_json(result.reasons),
        "new_tasks": result.new_tasks if result.passed else [],
        "examined": [row._asdict() for row in result.examined],
        "needs_review": result.filled if result.passed else [],
    }


def print_verification(out: Console, result: Verification) -> None:
    for code, message in result.reasons:
        say(out, (f"{code}: ", "red"), plain(message))
    if result.reasons:
        say(out, ("Not done.", "bold red"))
        return
    for row in result.examined:
        say(out, plain(f"{row.subject} is {row.outcome}: {row.detail}"), hang=2)
    detail = f" on {some_of(result.rests_on, _NAMES_SHOWN)}" if result.rests_on else ""
    if result.disproof:
        detail = f" by `{result.disproof}`"
    elif result.status == Status.OPEN:
        detail = ", with smaller holes"
    written = f" The {result.kind} is in {result.applied_to}." if result.applied_to else ""
    verdict = "Sketch accepted" if result.kind == "sketch" else "Done"
    say(out, (verdict, "bold green"), ": ", status_text(result.status), plain(f"{detail}.{written}"))
    if result.new_tasks:
        say(out, plain(f"New to prove: {', '.join(result.new_tasks)}."))
    if result.filled:
        names = ", ".join(f"`{name}`" for name in result.filled)
        review = (
            f"A reviewer must read {names}: Lean cannot tell whether that is the definition that was meant."
        )
        say(out, (review, "yellow"))


def attempts_document(results: list[Attempt]) -> dict[str, Any]:
    listed = [{"name": it.name, "line": it.line, "closed": it.closed, "proof": it.proof} for it in results]
    return {"schema": 1, "results": listed}


def print_attempts(out: Console, results: list[Attempt], applied: list[str], *, asked_to_apply: bool) -> None:
    for it in results:
        if it.closed or it.note:
            verdict = ("closed ", "green") if it.closed else ("open   ", "yellow")
            detail = "by the prover" if it.by_prover and it.closed else it.proof or it.note
            say(out, verdict, plain(f" {it.name}, line {it.line}: {detail}"), hang=8)
    closed = sum(it.closed for it in results)
    after = " --apply writes the proofs of declarations whose holes are all closed." * bool(
        closed and not asked_to_apply
    )
    after += f" Wrote {plural(len(applied), 'proof')}." * asked_to_apply
    say(out, (f"Closed {closed:,} of {plural(len(results), 'hole')}.", "bold"), after)
