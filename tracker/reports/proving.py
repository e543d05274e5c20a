"""`problem`, `verify` and `attempt`, in the terminal and as JSON."""

from collections.abc import Sequence
from typing import Any

from rich.console import Console

from tracker.analysis.tasks.attempts import Attempt
from tracker.model import Status
from tracker.reports.console import plain, plural, say, status_text
from tracker.reports.tasks.facts import some_of

_NAMES_SHOWN = 6

Reasons = Sequence[tuple[str, str]]  # codes and messages


def verification_document(status: Status, reasons: Reasons) -> dict[str, Any]:
    listed = [{"code": code, "message": message} for code, message in reasons]
    return {"schema": 1, "passed": not reasons, "status": status, "reasons": listed}


def print_verification(
    out: Console, status: Status, reasons: Reasons, rests_on: list[str], applied_to: str
) -> None:
    for code, message in reasons:
        say(out, (f"{code}: ", "red"), plain(message))
    if reasons:
        say(out, ("Not done.", "bold red"))
        return
    resting = f" on {some_of(rests_on, _NAMES_SHOWN)}" if rests_on else ""
    written = f" The proof is in {applied_to}." if applied_to else ""
    say(out, ("Done", "bold green"), ": ", status_text(status), plain(f"{resting}.{written}"))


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
