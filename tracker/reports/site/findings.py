"""Problems and witnesses as the pages list them: worst first, under titles in words, each with its place."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from tracker.model import SEVERITIES, Coverage, Finding, Node, Problem, Severity, Snapshot, Status
from tracker.problems import CODES, FINDINGS

# A code that is not here is shown with spaces for its dashes.
TITLES = {
    "build-failed": "The build failed",
    "lean-error": "Lean reports an error",
    "log-outdated": "The build log is older than the sources",
    "edited-during-build": "A file was edited during the build",
    "kernel-unreadable": "The compiled files could not be read",
    "replay-failed": "The kernel rejects a compiled module",
    "replay-unavailable": "The kernel could not check a module again",
    "unverified-module": "A compiled module does not match its source",
    "no-evidence": "The build confirmed nothing",
    "trace-not-compared": "Compiled files were not compared with Lake’s record",
    "toolchain-mismatch": "Lean is not the project’s version",
    "lakefile-guessed": "The lakefile was read without Lake",
    "import-cycle": "Modules import each other",
    "own-command": "The project’s own command may declare something",
    "nested-package": "A folder holds another Lake package",
    "unclosed-text": "A comment or string never ends",
    "missing-name": "The plan gives a Lean name that is not declared",
    "invalid-name": "The plan gives something that is no Lean name",
    "ambiguous-name": "A Lean name is declared more than once",
    "unknown-node": "A node uses one that does not exist",
    "cycle": "Nodes use each other in a circle",
    "missing-edge": "Lean has a use that the plan lacks",
    "unused-edge": "The plan has a use that Lean lacks",
    "unused-rule": "A rule for tasks matches no node",
    "names-a-claim": "A node names a definition of its claim, not a proof",
    "leanok-contradicted": "Marked as finished, but unfinished in Lean",
    "leanok-incomplete": "Marked as finished, but rests on unplanned work",
    "leanok-missing": "Done in Lean, but not marked so",
    "leanok-unnamed": "Marked as done, but names no declaration",
    "likely-stated": "May be stated in Lean already",
    "unlisted-environment": "A statement’s environment is not counted as a node",
    "stray-mark": "A mark stands outside any statement",
    "unread-blueprint": "A second blueprint is not read",
    "duplicate-label": "A label is used twice",
    "unknown-proves": "A proof is of a statement that does not exist",
    "use-of-non-node": "A node uses something that is no node",
    "unknown-lean-node": "The text includes a node that Lean does not define",
    "macro-limit": "A macro never finishes expanding",
    "missing-input": "An input file is missing",
    "unreadable-input": "An input file cannot be read",
    "input-loop": "A file inputs itself",
    "input-outside": "An input file is outside the project",
    "input-not-latex": "An input file is not LaTeX",
    "unclosed-brace": "A brace is never closed",
    "unclosed-environment": "An environment never ends",
    "bad-challenge": "A challenge’s configuration is faulty",
    "no-solution": "A solution file has no solution",
    "no-statement": "A solution has no statement",
    "solution-cites-target": "A solution uses the statement that it is to prove",
    "solution-mismatch": "A solution proves another statement",
    "solution-untrusted": "A solution cannot be trusted",
    "statement-has-hole": "A statement itself rests on a hole",
    "sketch-circle": "Sketches rest on each other",
    "sketch-refuted": "A sketch rests on a disproved statement",
    "disproof-unconfirmed": "Lean has not confirmed a disproof",
    "contradiction": "A statement is both proved and disproved",
    "witness-unknown-node": "A witness is for a node that does not exist",
    "witness-unreadable": "A witness file cannot be read",
    "proved-but-refuted": "Proved in Lean, but refuted by its witness",
    "rests-on-refuted": "Rests on a refuted statement",
    "vacuous-premises": "The premises cannot be met",
    "trivial-statement": "The statement says nothing",
    "decided-by-junk": "A junk value decides the statement",
    "misread-notion": "A notion does not mean what it reads as",
    "stray-variable": "A variable plays no part",
    "constant-definition": "A definition ignores its input",
    "weak-specification": "A trivial function meets the specification too",
    "no-answer-fits": "No answer makes the statement true",
    "false-step": "A step of the proof is false",
    "figure": "A figure is not shown",
    "unknown-reference": "A reference leads to no label",
    "unknown-citation": "A citation is not in the bibliography",
    "unknown-command": "A LaTeX command is not known",
    "formula": "A formula is shown as source",
}
_WORST_FIRST: tuple[Coverage, ...] = (
    *("refuted", "vacuous", "error", "stale", "thin", "inconclusive", "unsupported", "supported"),
    *("not run", "not built", "not stated"),
)


class ProblemGroup(NamedTuple):
    code: str
    severity: Severity
    problems: list[Problem]

    @property
    def is_about_meaning(self) -> bool:
        return self.code in FINDINGS

    @property
    def remedy(self) -> str:
        return CODES[self.code].remedy if self.code in CODES else ""


def problem_title(code: str) -> str:
    return TITLES.get(code) or code.replace("-", " ").capitalize()


def grouped_problems(problems: Iterable[Problem]) -> list[ProblemGroup]:
    """Errors, then doubts about what a statement says, then other warnings, then notes."""
    groups = defaultdict(list)
    for problem in problems:
        groups[problem.code, problem.severity].append(problem)
    return sorted(
        (ProblemGroup(code, severity, own) for (code, severity), own in groups.items()),
        key=lambda group: (SEVERITIES.index(group.severity), not group.is_about_meaning, group.code),
    )


def worst_coverage_first(counts: Mapping[Coverage, int]) -> dict[Coverage, int]:
    return {coverage: counts[coverage] for coverage in _WORST_FIRST if coverage in counts}


class Findings:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    @cached_property
    def false_nodes(self) -> list[Node]:
        """Those that Lean has disproved, then those that only a witness refutes."""
        nodes = self._snapshot.nodes.values()
        found = [it for it in nodes if it.status == Status.DISPROVED or it.witness.outcome == "refuted"]
        return sorted(found, key=lambda node: (node.status != Status.DISPROVED, node.plan.role != "goal"))

    @cached_property
    def accepted(self) -> list[tuple[Node, Finding]]:
        nodes = self._snapshot.nodes.values()
        return [(node, finding) for node in nodes for finding in node.witness.findings if finding.accepted]

    def nearest(self, problem: Problem) -> Node | None:
        """The last node that begins at or before the problem's line, else the first of its file."""
        if not (placed := self._by_file.get(problem.file)) or not problem.line:
            return None
        return placed[max(0, bisect_right(placed, problem.line, key=lambda node: node.plan.line) - 1)]

    @cached_property
    def _by_file(self) -> dict[str, list[Node]]:
        by_file = defaultdict(list)
        for node in sorted(self._snapshot.nodes.values(), key=lambda node: node.plan.line):
            by_file[node.plan.file].append(node)
        return by_file
