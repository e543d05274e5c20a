"""Sorting solutions into proofs, disproofs, and those that show nothing."""

import re
from functools import cached_property

from tracker.analysis.solutions.match import Constants, Match, compare
from tracker.analysis.solutions.needs import Needs
from tracker.analysis.solutions.search import Basis, Proof, joined
from tracker.analysis.status.declarations import Declarations
from tracker.graphs import dependents
from tracker.lean.source.index import SourceIndex
from tracker.model import Declaration, Doubt, Evidence, Problem, Status
from tracker.plans.statements.records import Solution
from tracker.problems import problem

_NEGATION = re.compile(r"¬|\bNot\b")
_NEGATED = re.compile(rf"\S+\s+[^\s:]+\s*:[\s(]*(?:{_NEGATION.pattern})")
_NONE = frozenset[str]()


class Offers:
    def __init__(
        self,
        statements: dict[str, Declaration],
        sources: SourceIndex,
        declarations: Declarations,
        constants: Constants,
        needs: Needs,
    ) -> None:
        self.proofs: list[Proof] = []
        self.disproofs: list[Proof] = []
        self.offered: dict[str, list[str]] = {}  # by statement, the keys of all its solutions
        self.problems: list[Problem] = []
        self._statements = statements
        self._sources = sources
        self._declarations = declarations
        self._constants = constants
        self._needs = needs
        for key, statement in statements.items():
            if statement.status not in (Status.OPEN, Status.BROKEN):
                self.proofs.append(Proof(key, key, *needs.split(statement)))

    def add(self, solution: Solution) -> None:
        declaration = self._declarations.verdict(solution.key)
        targets = [self._statements[key] for key in solution.targets if key in self._statements]
        if not (declaration and targets):
            return
        matches = [(target, self._match(target, declaration, solution)) for target in targets]
        target, match = next((it for it in matches if not it[1].difference), matches[0])
        self.offered.setdefault(target.key, []).append(solution.key)
        if Status.BROKEN in (declaration.status, target.status):
            return
        own, cited = self._needs.split(declaration)
        if match.difference:
            remedy = f"state it as in {target.file}"
            if target.kind != "theorem":
                remedy = "only a theorem can be solved, so list a definition under `definition_names`"
            message = f"this does not solve `{target.name}`: {match.difference}; {remedy}"
            self.report("solution-mismatch", declaration, message, "kernel")
        elif target.key in cited or target.key in solution.imports:
            message = f"this cites its own target, `{target.name}`, and proves nothing; remove the import"
            self.report("solution-cites-target", declaration, message, declaration.evidence)
        elif solution.module in self._without_prelude:
            message = "this rests on a `prelude` file, which can redefine what the kernel trusts; remove it"
            self.report("solution-untrusted", declaration, message, "source")
        elif declaration.status != Status.OPEN:
            own = joined(own, _caveats(target, match))
            proof = Proof(solution.key, target.key, own, cited, solution.permitted_axioms)
            (self.disproofs if match.refutes else self.proofs).append(proof)

    def report(self, code: str, at: Declaration, message: str, evidence: Evidence) -> None:
        self.problems.append(problem(code, at.file, at.line, message, evidence=evidence))

    def _match(self, target: Declaration, declaration: Declaration, solution: Solution) -> Match:
        if self._constants.is_compiled(target.module) and self._constants.is_compiled(solution.module):
            return compare(target.key, solution.key, solution.fills, self._constants)
        if not self._sources.summary(solution.module).has_negation:  # spares lexing most files
            return Match()
        offered, stated = (self._declarations.get(it.key) or it for it in (declaration, target))
        return Match(refutes=_seems_to_refute(offered.statement, stated.statement))

    @cached_property
    def _without_prelude(self) -> set[str]:
        sources = self._sources
        found = [module for module in sources.files if sources.summary(module).prelude]
        return dependents(found, sources.files, sources.imports.__getitem__)


def _caveats(target: Declaration, match: Match) -> Basis:
    """An uncompiled statement was compared with nothing, and its evidence says so."""
    reason, doubt = target.reason, target.doubt
    if match.filled:
        reason = f"its solution chooses the definition `{match.filled}`, which only a person can judge"
        doubt = Doubt.OTHER
    return Basis(_NONE, _NONE, reason, target.evidence, doubt=doubt)


def _seems_to_refute(solution: str, statement: str) -> bool:
    """A guess from the source: its whole type is a negation, and it has more of them than the statement."""
    return bool(_NEGATED.match(solution)) and len(_NEGATION.findall(solution)) > len(
        _NEGATION.findall(statement)
    )
