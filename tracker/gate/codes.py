"""The codes of findings."""

from tracker import problems
from tracker.model import Problem, Severity

GATE_CODES: dict[str, Severity] = {code: it.severity for code, it in problems.GATE.items()}
PROBLEM_CODES = tuple(problems.STATUS)
# No setting turns these into a pass.
ALWAYS_ERRORS = ("evidence-missing", "relock-needed", "nothing-read")
# Changes that `obligations lock` records when they are meant.
CHANGES = ("statement-changed", "kernel-differs", "statement-vanished", "newly-cited", "witness-removed")
RELOCKABLE = (*CHANGES, "statement-unverified", "proof-regressed", "new-axiom")


def finding(code: str, file: str, line: int, message: str, node: str = "") -> Problem:
    return problems.problem(code, file, line, message, node)
