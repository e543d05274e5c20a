"""Every problem code, with its usual severity and its remedy. Make problems with `problem`."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.model import SEVERITIES, Evidence, Problem, Severity


class Code(NamedTuple):
    severity: Severity
    remedy: str


# What `check` adds to the problems that `status` shows, gravest first.
GATE = {
    "statement-changed": Code("error", "undo the change, or lock again if it is meant"),
    "kernel-differs": Code("error", "review what the new toolchain or manifest changed, then lock again"),
    "statement-vanished": Code("error", "restore the node, or lock again if it is meant"),
    "statement-unverified": Code("error", "build, then lock again"),
    "setting-loosened": Code("error", "undo the change, or have a maintainer approve it"),
    "lock-loosened": Code("error", "undo the change, or have a maintainer approve it"),
    "base-unreadable": Code("error", "fetch the base revision"),
    "proof-regressed": Code("error", "finish the proof again"),
    "new-axiom": Code("error", "prove it, or add it to `allowed_axioms`"),
    "newly-cited": Code("error", "remove `cited`, or lock again if it is meant"),
    "relock-needed": Code("error", "run `obligations lock`"),
    "witness-removed": Code("error", "restore the witness, or lock again if it is meant"),
    "witness-rewritten": Code("error", "undo the change, or have a maintainer approve it"),
    "witness-refuted": Code("error", "correct the statement or the witness"),
    "witness-vacuous": Code("error", "generate inputs that meet the hypotheses"),
    "witness-error": Code("error", "mend the witness"),
    "evidence-missing": Code("error", "run `obligations build`"),
    "nothing-read": Code("error", "correct the lakefile's libraries, `lean_root` or `exclude`, then build"),
    "witness-stale": Code("error", "run `obligations witness`"),
    "allowed-axiom-used": Code("warning", "review the proof"),
    "proof-removed": Code("warning", "restore the theorem, if it is still wanted"),
    "no-lock": Code("warning", "run `obligations lock`"),
    "unlocked-axiom": Code("warning", "run `obligations lock`, or add it to `allowed_axioms`"),
    "environment-changed": Code("warning", "build, then lock again"),
    "source-only": Code("warning", "run `obligations build`"),
    "lock-outdated": Code("warning", "run `obligations lock`"),
    "unused-exemption": Code("warning", "remove the setting"),
    "compiled-differently": Code("info", "review the statement, then lock again"),
    "old-lock": Code("info", "build, then lock again"),
    "witness-changed": Code("info", "review the witness, then lock again"),
}
_LEAN = {
    "build-failed": Code("error", "mend what Lake reports, and build again"),
    "lean-error": Code("error", "mend what Lean reports, and build again"),
    "log-outdated": Code("warning", "build again, or pass a newer log"),
    "edited-during-build": Code("warning", "build again"),
    "kernel-unreadable": Code("warning", "use a toolchain that can run the reading script"),
    "replay-failed": Code("error", "find the code in the module that bypasses the kernel"),
    "replay-unavailable": Code("warning", "build again, with more free memory"),
    "unverified-module": Code("error", "run `lake clean`, then build again"),
    "no-evidence": Code("error", "see the other problems of the build, or pass --all"),
    "trace-not-compared": Code("info", "run `lake clean` first, if compiled files may have been replaced"),
    "toolchain-mismatch": Code("warning", "use elan's `lake`, or correct `lean-toolchain`"),
    "lakefile-guessed": Code("warning", "run `obligations build`"),
    "import-cycle": Code("error", "remove one of the imports"),
    "own-command": Code("warning", "build, or state it with `theorem`"),
    "nested-package": Code("warning", "set `lean_root`, or exclude the folder"),
    "unclosed-text": Code("warning", "close the comment or string"),
}
_PLANS = {
    "missing-name": Code("error", "declare the name, or correct it in the plan"),
    "invalid-name": Code("warning", "write each name in full, with commas between them"),
    "ambiguous-name": Code("error", "write `Module:name`"),
    "unknown-node": Code("error", "correct the id, or add the node"),
    "cycle": Code("error", "remove one use"),
    "missing-edge": Code("warning", "add the use to the plan"),
    "unused-edge": Code("info", "remove the use from the plan"),
    "unused-rule": Code("warning", "correct the rule's globs, or remove it"),
    "names-a-claim": Code("warning", "name a theorem of that type"),
}
_BLUEPRINTS = {
    "leanok-contradicted": Code("error", "finish the proof, or remove `\\leanok`"),
    "leanok-incomplete": Code("warning", "finish what it rests on, or give that a node"),
    "leanok-missing": Code("warning", "add `\\leanok`"),
    "leanok-unnamed": Code("info", "add `\\lean`"),
    "likely-stated": Code("info", "add `\\lean`, if the declaration states it"),
    "unlisted-environment": Code("warning", "add the environment to `thms=`"),
    "stray-mark": Code("warning", "move the mark into a statement"),
    "unread-blueprint": Code("warning", "keep one blueprint, in the project's root"),
    "duplicate-label": Code("warning", "rename one label"),
    "unknown-proves": Code("warning", "correct the label"),
    "use-of-non-node": Code("info", "remove the use, or make its target a node"),
    "unknown-lean-node": Code("warning", "correct the name, or add the attribute"),
    "macro-limit": Code("error", "remove the macro's recursion"),
    "missing-input": Code("error", "add the file, or correct its name"),
    "unreadable-input": Code("error", "save the file as readable UTF-8"),
    "input-loop": Code("error", "remove the input"),
    "input-outside": Code("error", "copy the file into the project"),
    "input-not-latex": Code("warning", "remove the input, or give a LaTeX file the ending .tex"),
    "unclosed-brace": Code("error", "add the `}`"),
    "unclosed-environment": Code("error", "add the `\\end`"),
}
_STATEMENT_FILES = {
    "bad-challenge": Code("error", "correct the configuration"),
    "no-solution": Code("warning", "add the theorem `solution`"),
    "no-statement": Code("warning", "add the statement, or rename the file"),
    "solution-cites-target": Code("error", "prove it without the statement's own file"),
    "solution-mismatch": Code("error", "copy the statement exactly"),
    "solution-untrusted": Code("error", "do not import a `prelude` file"),
    "statement-has-hole": Code("warning", "finish the statement's helper"),
    "sketch-circle": Code("error", "prove one of them another way"),
    "sketch-refuted": Code("warning", "find a sketch that does not cite the disproved statement"),
    "disproof-unconfirmed": Code("info", "finish the disproof, and build"),
    "contradiction": Code("error", "check `allowed_axioms`"),
}
_WITNESSES = {
    "witness-unknown-node": Code("error", "correct the node's id"),
    "witness-unreadable": Code("error", "mend the witness file"),
    "proved-but-refuted": Code("error", "compare the witness with the Lean statement"),
    "rests-on-refuted": Code("warning", "correct the refuted node first"),
}
# What `witness` finds in statements that say nothing, or not what was meant.
FINDINGS = {
    "vacuous-premises": Code("warning", "correct the premises"),
    "trivial-statement": Code("warning", "state what was meant"),
    "decided-by-junk": Code("warning", "give the number its type, or add the premise that is missing"),
    "misread-notion": Code("warning", "use the notion that was meant"),
    "stray-variable": Code("warning", "use the variable that was meant, or remove it"),
    "constant-definition": Code("warning", "correct the definition"),
    "weak-specification": Code("warning", "state what else the function must do"),
    "no-answer-fits": Code("warning", "add the premise that is missing, or move the variable inside"),
    "false-step": Code("warning", "correct the step"),
}
STATUS = _LEAN | _PLANS | _BLUEPRINTS | _STATEMENT_FILES | _WITNESSES | FINDINGS
# Only one command shows these, so no setting of the gate can name them.
_OF_ONE_COMMAND = {
    "figure": Code("info", "add the picture, as .svg or .png"),
    "unknown-reference": Code("info", "correct the label"),
    "unknown-citation": Code("info", "correct the key, or add the entry"),
    "unknown-command": Code("info", "define the macro"),
    "formula": Code("info", "correct the formula, or define its macro"),
    "meaning-contradicted": Code("error", "correct the meaning"),
    "no-signatures": Code("info", "none is needed, since no status depends on it"),
    "action": Code("error", "see the step's log"),
}
CODES = GATE | STATUS | _OF_ONE_COMMAND
SECTIONS = {  # of the manual's table
    "Lean and Lake": _LEAN,
    "Plans": _PLANS,
    "Blueprints": _BLUEPRINTS,
    "Statement files": _STATEMENT_FILES,
    "Witnesses": _WITNESSES,
    "Findings": FINDINGS,
    "Only in `check`": GATE,
    "Only in `site`, `witness` or the Action": _OF_ONE_COMMAND,
}


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    """Each once, worst first."""
    return sorted(dict.fromkeys(problems), key=lambda it: (SEVERITIES.index(it.severity), it.file, it.line))


def problem(
    code: str,
    file: str,
    line: int,
    message: str,
    node: str = "",
    evidence: Evidence | None = None,
    *,
    severity: Severity | None = None,
) -> Problem:
    """A problem of a registered code. Pass `severity` only where it differs from the usual one."""
    usual = CODES[code].severity
    return Problem(code, severity or usual, file, line, message, node, evidence)
