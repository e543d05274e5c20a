"""The codes of findings."""

from tracker.model import Problem, Severity

# Those that `check` adds to the problems that `status` shows, with their default severities, gravest first.
GATE_CODES: dict[str, Severity] = {
    "statement-changed": "error",
    "statement-vanished": "error",
    "statement-unverified": "error",
    "setting-loosened": "error",
    "lock-loosened": "error",
    "base-unreadable": "error",
    "proof-regressed": "error",
    "new-axiom": "error",
    "newly-cited": "error",
    "relock-needed": "error",
    "witness-removed": "error",
    "witness-refuted": "error",
    "witness-vacuous": "error",
    "witness-error": "error",
    "evidence-missing": "error",
    "witness-stale": "error",
    "no-lock": "warning",
    "unlocked-axiom": "warning",
    "kernel-differs": "warning",
    "environment-changed": "warning",
    "source-only": "warning",
    "lock-outdated": "warning",
    "unused-exemption": "warning",
    "witness-changed": "info",
}
# Those of `status`, so that a setting with a mistyped code can be told from one that is not needed today.
PROBLEM_CODES = (
    *("build-failed", "lean-error", "log-outdated", "edited-during-build", "kernel-unreadable"),
    *("replay-failed", "replay-unavailable", "unverified-module", "import-cycle", "unclosed-text"),
    *("missing-name", "ambiguous-name", "unknown-node", "cycle", "missing-edge", "unused-edge"),
    *("leanok-contradicted", "leanok-incomplete", "leanok-missing", "leanok-unnamed", "names-a-claim"),
    *("duplicate-label", "unknown-proves", "use-of-non-node", "unknown-lean-node", "macro-limit"),
    *("missing-input", "unreadable-input", "input-loop", "input-outside"),
    *("unclosed-brace", "unclosed-environment", "bad-challenge", "no-solution", "no-statement"),
    *("solution-cites-target", "solution-mismatch", "solution-untrusted", "statement-has-hole"),
    *("sketch-circle", "sketch-refuted", "disproof-unconfirmed", "contradiction"),
    *("witness-unknown-node", "witness-unreadable", "proved-but-refuted", "rests-on-refuted"),
)
# No setting turns these into a pass.
ALWAYS_ERRORS = ("evidence-missing", "relock-needed")
# Changes that `obligations lock` records when they are meant.
CHANGES = ("statement-changed", "statement-vanished", "newly-cited", "witness-removed")
RELOCKABLE = (*CHANGES, "statement-unverified", "proof-regressed", "new-axiom")


def finding(code: str, file: str, line: int, message: str, node: str = "") -> Problem:
    return Problem(code, GATE_CODES[code], file, line, message, node)
