"""`problem`, `verify` and `attempt`, in the terminal and as JSON."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rich.console import Console

from tracker.analysis.tasks.attempts import NOT_OPEN, Attempt
from tracker.model import Status
from tracker.proving.records import Verification
from tracker.reports.console import plain, plural, say, status_text
from tracker.reports.tasks.facts import some_of

_NAMES_SHOWN = 6
_VERDICTS = {
    "proof": ("closed", "green"),
    "sketch": ("sketched", "cyan"),
    "disproof": ("disproved", "red"),
    None: ("open", "yellow"),
}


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
    elif result.kind == "sketch" and result.status == Status.OPEN:
        detail = ", with smaller holes"
    written = f" The {result.kind} is in {result.applied_to}." if result.applied_to else ""
    verdict = "Sketch accepted" if result.kind == "sketch" else "Done"
    say(out, (verdict, "bold green"), ": ", status_text(result.status), plain(f"{detail}.{written}"))
    if result.new_tasks:
        say(out, plain(f"New to prove: {', '.join(result.new_tasks)}."))
    _ask_for_review(out, result.filled)


def _ask_for_review(out: Console, definitions: list[str]) -> None:
    if names := ", ".join(f"`{name}`" for name in definitions):
        cause = "Lean cannot tell whether that is the definition that was meant"
        say(out, plain(f"A reviewer must read {names}: {cause}.", "yellow"))


def attempts_document(results: list[Attempt], applied: list[str], runs: int) -> dict[str, Any]:
    listed = [
        {
            "name": result.name,
            "line": result.line,
            "closed": result.closed,
            "proof": result.proof,
            "kind": result.kind,
            "status": result.status,
            "reasons": reasons_json(result.reasons),
            "text": result.text,
            "new_tasks": result.new_tasks,
            "needs_review": result.needs_review,
            "prover": result.prover,
            "runs": result.runs,
        }
        for result in results
    ]
    return {"schema": 1, "results": listed, "applied": applied, "runs": runs}


def print_attempts(
    out: Console, results: list[Attempt], applied: list[str], runs: int, *, asked_to_apply: bool
) -> None:
    for result in results:
        if result.kind or any(code not in ("not-closed", "budget") for code, _ in result.reasons):
            word, style = ("skipped", "dim") if NOT_OPEN in result.reasons else _VERDICTS[result.kind]
            say(
                out,
                (f"{word:9}", style),
                plain(f" {result.name}, line {result.line}: {_detail(result)}"),
                hang=10,
            )
    _ask_for_review(out, [name for result in results for name in result.needs_review])
    kinds, by_provers = (
        Counter(result.kind for result in results),
        any(result.by_prover for result in results),
    )
    others = "".join(
        f", {_VERDICTS[kind][0]} {kinds[kind]:,}" for kind in ("sketch", "disproof") if kinds[kind]
    )
    after = f" Provers ran {plural(runs, 'time')}." * by_provers
    if asked_to_apply:
        after += f" Wrote {plural(len(applied), 'answer' if by_provers else 'proof')}."
    elif any(result.kind for result in results):
        what = "the kept answers" if by_provers else "the proofs of declarations whose holes are all closed"
        after += f" The same command with --apply writes {what}."
    say(out, (f"Closed {kinds['proof']:,} of {plural(len(results), 'hole')}{others}.", "bold"), after)


def _detail(result: Attempt) -> str:
    if not result.kind:
        return "; ".join(message for _, message in result.reasons)
    if result.kind == "sketch":
        return f"it now needs {', '.join(result.new_tasks)}" if result.new_tasks else "its holes are smaller"
    return f"by {result.prover}" if result.by_prover else str(result.proof)
