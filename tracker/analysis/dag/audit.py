"""Compares the marks that a blueprint sets by hand with what Lean says.

As in leanblueprint, `\\leanok` on a proof speaks of that proof alone: it may rest on other nodes that are
unfinished. The source can show a `sorry`. Only the kernel can show what a proof rests on, or that it is done.
"""

import re
from collections import Counter
from collections.abc import Iterator
from shlex import quote

from tracker.analysis.dag.candidates import Candidates
from tracker.analysis.status.declarations import Declarations
from tracker.graphs import reachable
from tracker.latex.source import Place
from tracker.model import Declaration, Evidence, Mission, Node, Problem, Severity, Status
from tracker.plans.blueprint.records import BlueprintNode
from tracker.problems import problem

Marks = tuple[
    bool | None, bool | None
]  # whether the statement and the proof should have one; None to leave it

_PROPOSITION = re.compile(r":\s*Prop\s*(?::=)?\s*$")
_UNFINISHED = "the unfinished"
_FAULTS = {
    Status.DISPROVED: "is disproved",
    Status.BROKEN: "has an error",
    Status.OPEN: "has a `sorry`",
}


def audit(missions: list[Mission], declarations: Declarations) -> list[Problem]:
    problems: list[Problem] = []
    for mission in missions:
        if mission.plan.kind == "mission":
            claims = (node for node in mission.nodes if node.declared and node.plan.role != "definition")
            problems += filter(None, (_names_a_claim(node, declarations) for node in claims))
        for node_audit in _audits(mission, declarations):
            problems += node_audit.findings()
    return problems


def wanted_marks(mission: Mission, declarations: Declarations) -> Iterator[tuple[Node, Marks]]:
    """The nodes whose marks the kernel shows to be wrong, and the right ones."""
    for node_audit in _audits(mission, declarations):
        if (marks := node_audit.wanted_marks()) != (None, None):
            yield node_audit.node, marks


def _audits(mission: Mission, declarations: Declarations) -> Iterator["_NodeAudit"]:
    if mission.plan.kind == "blueprint":
        named = {key for node in mission.nodes if node.declared for key in node.declarations}
        candidates = Candidates(declarations, named)
        for node in mission.nodes:
            if isinstance(node.plan, BlueprintNode):
                yield _NodeAudit(node, node.plan, named, declarations, candidates)


class _NodeAudit:
    def __init__(
        self,
        node: Node,
        plan: BlueprintNode,
        named: set[str],
        declarations: Declarations,
        candidates: Candidates,
    ) -> None:
        self._candidates = candidates
        self.node = node
        self._plan = plan
        self._named = named
        self._declarations = declarations
        found = list(filter(None, map(declarations.verdict, node.declarations)))
        repeats = Counter(declaration.name for declaration in found)
        self._found = [it for it in found if repeats[it.name] == 1]  # an ambiguous name proves nothing
        self._is_whole = bool(found) and self._found == found and not node.missing
        self._is_definition = plan.defines and not plan.proof_place

    def findings(self) -> Iterator[Problem]:
        plan = self._plan
        finished_mark = plan.statement_mark if self._is_definition else plan.proof_mark
        if not plan.lean and not plan.cited:
            yield from self._unnamed()
        finding = None if plan.defines else _names_a_claim(self.node, self._declarations)
        if finished_mark and not finding:
            finding = self._contradiction(finished_mark) or self._unplanned_gap(finished_mark)
        if finding:
            yield finding
        elif self._can_be_marked():
            yield from self._unmarked()

    def wanted_marks(self) -> Marks:
        """An axiom that a proof rests on may be meant, so it costs no mark."""
        plan = self._plan
        mark = plan.statement_mark if self._is_definition else plan.proof_mark
        if not plan.defines and _names_a_claim(self.node, self._declarations):
            return None, None
        stated = True if self._can_be_marked() and not plan.statement_mark else None
        if not mark:
            finished = True if self._can_be_marked() and not self._gap() else None
            return (finished, None) if self._is_definition else (stated, finished)
        contradiction = self._contradiction(mark)
        has_hole = self.node.evidence == "kernel" and self._gap().startswith(_UNFINISHED)
        if has_hole or (contradiction and contradiction.evidence == "kernel"):
            return (False, None) if self._is_definition else (stated, False)
        return stated, None

    def _can_be_marked(self) -> bool:
        plan = self._plan
        is_trusted = (
            self._is_whole and self.node.evidence == "kernel" and not any(it.reason for it in self._found)
        )
        return is_trusted and plan.has_marks and not (plan.infers_uses or plan.marked_not_ready)

    def _unnamed(self) -> Iterator[Problem]:
        plan = self._plan
        name = next((label for label in plan.labels if self._declarations.find(label)), "")
        likely = " or ".join(f"`{it.name}`" for it in self._candidates.of(self.node))
        which = "the first" if " or " in likely else "it"
        how = f"if so, `obligations fix {quote(self.node.id)} --apply` names {which}"
        if mark := plan.statement_mark or plan.proof_mark:
            remedy = f"it may be {likely}; {how}" if likely else "add `\\lean{…}`"
            remedy = f"its label `{name}` is a Lean name, so add `\\lean{{{name}}}`" if name else remedy
            message = f"is marked `\\leanok`, but names no declaration that could confirm it; {remedy}"
            yield self._finding("leanok-unnamed", "info", mark, message, None)
        elif likely:
            message = f"names no declaration, but may be {likely}; {how}"
            yield self._finding("likely-stated", "info", (plan.file, plan.line), message, "source")

    def _contradiction(self, mark: Place) -> Problem | None:
        for declaration in self._found:
            fault = (
                "is an axiom"
                if declaration.name in declaration.extra_axioms
                else _FAULTS.get(declaration.status)
            )
            if fault:
                # A `sorry` that Lean never reaches is no hole, and a definition's may be a side condition.
                certain = declaration.evidence != "source" and not self._is_definition
                message = f"is marked `\\leanok`, but `{declaration.name}` {fault}{_at(declaration)}"
                severity: Severity = "error" if certain else "warning"
                return self._finding("leanok-contradicted", severity, mark, message, declaration.evidence)
        return None

    def _unplanned_gap(self, mark: Place) -> Problem | None:
        if self.node.evidence != "kernel" or not (gap := self._gap()):
            return None
        message = f"is marked `\\leanok`, but rests on {gap}, which no node accounts for"
        return self._finding("leanok-incomplete", "warning", mark, message, "kernel")

    def _gap(self) -> str:
        """The nearest hole or axiom that it reaches other than through another node."""

        def below(key: str) -> list[str]:
            return [it.key for it in self._beneath(key) if it.key not in self._named]

        keys = reachable((declaration.key for declaration in self._found), below)
        for declaration in filter(None, map(self._declarations.verdict, keys)):
            if declaration.status in _FAULTS:
                return f"{_UNFINISHED} `{declaration.name}`{_at(declaration)}"
            inherited = {axiom for it in self._beneath(declaration.key) for axiom in it.extra_axioms}
            if axiom := next((it for it in declaration.extra_axioms if it not in inherited), None):
                return f"the axiom `{axiom}`{_at(declaration)}"
        return ""

    def _beneath(self, key: str) -> list[Declaration]:
        declaration = self._declarations.verdict(key)
        return (
            list(filter(None, map(self._declarations.verdict, declaration.rests_on))) if declaration else []
        )

    def _unmarked(self) -> Iterator[Problem]:
        plan, status = self._plan, self.node.status
        place = plan.file, plan.line
        if not self._gap() and not (plan.statement_mark if self._is_definition else plan.proof_mark):
            state = "is finished" if status == Status.PROVED else "is finished, given the nodes that it uses,"
            if self._is_definition:
                remedy = "add `\\leanok`"
            elif plan.proof_place:
                remedy = f"add `\\leanok` to its {'' if plan.statement_mark else 'statement and its '}proof"
            else:
                remedy = "add a proof with `\\leanok`"
            severity: Severity = "warning" if self._is_definition or plan.proof_place else "info"
            message = f"{state} in Lean but not marked so; {remedy}"
            yield self._finding("leanok-missing", severity, plan.proof_place or place, message, "kernel")
        elif not (plan.statement_mark or self._is_definition):
            message = "is stated in Lean but not marked so; add `\\leanok` to its statement"
            yield self._finding("leanok-missing", "info", place, message, "kernel")

    def _finding(
        self, code: str, severity: Severity, place: Place, message: str, evidence: Evidence | None
    ) -> Problem:
        return problem(
            code, *place, f"`{self.node.id}` {message}", self.node.full_id, evidence, severity=severity
        )


def _names_a_claim(node: Node, declarations: Declarations) -> Problem | None:
    """`def Conjecture : Prop` compiles, and so counts as proved, whether or not it is true."""
    found = list(filter(None, map(declarations.verdict, node.declarations)))
    if node.missing or not found or any(it.kind != "def" for it in found):
        return None
    if not all(_PROPOSITION.search((declarations.get(it.key) or it).statement) for it in found):
        return None
    what = f"`{node.id}` names `{found[0].name}`, which defines its claim and does not prove it"
    place = node.plan.lean_place or (node.plan.file, node.plan.line)
    return problem("names-a-claim", *place, f"{what}; name a theorem of that type", node.full_id, "source")


def _at(declaration: Declaration) -> str:
    line = next(iter(declaration.holes), declaration.line)
    return f" at {declaration.file}:{line}" if declaration.file else ""
