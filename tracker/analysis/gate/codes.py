"""The codes of findings."""

from tracker.model import Problem, Severity

# Those that `check` adds to the problems that `status` shows, with their default severities.
GATE_CODES: dict[str, Severity] = {
    "statement-changed": "error",
    "statement-vanished": "error",
    "statement-unverified": "error",
    "proof-regressed": "error",
    "evidence-missing": "error",
    "new-axiom": "error",
    "newly-cited": "error",
    "relock-needed": "error",
    "witness-removed": "error",
    "witness-refuted": "error",
    "witness-vacuous": "error",
    "witness-error": "error",
    "witness-stale": "error",
    "setting-loosened": "error",
    "lock-loosened": "error",
    "base-unreadable": "error",
    "no-lock": "warning",
    "unlocked-axiom": "warning",
    "kernel-differs": "warning",
    "environment-changed": "warning",
    "source-only": "warning",
    "lock-outdated": "warning",
    "unused-exemption": "warning",
    "witness-changed": "info",
}
# No setting turns these into a pass.
ALWAYS_ERRORS = ("evidence-missing", "relock-needed")
# Changes that `obligations lock` records when they are meant.
CHANGES = ("statement-changed", "statement-vanished", "newly-cited", "witness-removed")
RELOCKABLE = (*CHANGES, "statement-unverified", "proof-regressed", "new-axiom")


def finding(code: str, file: str, line: int, message: str, node: str = "") -> Problem:
    return Problem(code, GATE_CODES[code], file, line, message, node)
