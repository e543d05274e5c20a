"""Theorems of the project that are the exact negation of one of its statements, on kernel evidence.

One of the two has the type `¬ T`, `T → False` or `a ≠ b`, and the other has `T` or `a = b`. Nothing is
unfolded.
"""

from collections.abc import Callable, Collection, Iterator

from msgspec.structs import replace

from tracker.analysis.solutions.match import Constants
from tracker.graphs import reachable
from tracker.lean.kernel.records import Constant, Naming
from tracker.lean.kernel.store import KernelStore
from tracker.lean.source.index import SourceIndex
from tracker.model import Declaration, Problem, Status
from tracker.problems import problem


class Negations:
    def __init__(self, sources: SourceIndex, kernel: KernelStore) -> None:
        self._sources = sources
        self._kernel = kernel
        self._constants = Constants(kernel)

    def of(self, statement: Constant) -> list[str]:
        """The keys of its negations, proved or not. The statement may be that of a draft."""
        return [
            key
            for module, other in self._statements()
            if (other.negates == statement.digest or other.digest == statement.negates)
            and self._is_exact(key := f"{module}:{other.name}", statement)
        ]

    def pairs(self) -> Iterator[tuple[str, str]]:
        """The keys of each statement and its negation, in both orders."""
        denials: dict[str, list[tuple[str, Constant]]] = {}
        for module, constant in self._statements():
            if constant.negates:
                denials.setdefault(constant.negates, []).append((f"{module}:{constant.name}", constant))
        for module, claim in self._statements() if denials else ():
            for denial_key, denial in denials.get(claim.digest, ()):
                claim_key = f"{module}:{claim.name}"
                if self._is_exact(claim_key, denial) and self._is_exact(denial_key, claim):
                    yield from ((claim_key, denial_key), (denial_key, claim_key))

    def _statements(self) -> Iterator[tuple[str, Constant]]:
        for module in self._kernel.headers:
            facts = self._kernel.facts(module)
            for constant in facts.constants if facts else ():
                if constant.kind in ("theorem", "axiom") and not constant.owner:
                    yield module, constant

    def _is_exact(self, key: str, other: Constant) -> bool:
        """Given that their digests fit. Those hold the project's definitions by name, and `¬` too."""
        constant = self._constants.get(key)
        if constant is None or constant.mentions != other.mentions:
            return False

        def held_by_content(mention: str) -> tuple[str, ...]:
            found = self._constants.get(mention)
            return found.mentions if found and found.naming != Naming.BY_NAME else ()

        mentioned = list(map(self._constants.get, reachable(constant.mentions, held_by_content)))
        names = {found.label or found.name for found in mentioned if found}
        imported = self._sources.closure(key.partition(":")[0])
        return len(names) == len(mentioned) and not any(self._sources.summary(it).prelude for it in imported)


def disproved_by_theorems(
    negations: Negations, verdict: Callable[[str], Declaration | None], solutions: Collection[str]
) -> tuple[dict[str, Declaration], list[Problem]]:
    """The new verdicts, by key. What is offered as a solution has been judged by stricter rules."""
    disproved: dict[str, Declaration] = {}
    problems: dict[frozenset[str], Problem] = {}
    for key, negation_key in sorted(negations.pairs()):
        statement, negation = verdict(key), verdict(negation_key)
        if not (statement and negation and is_disproof(negation)) or negation_key in solutions:
            continue
        if statement.status == Status.PROVED:
            message = f"`{statement.name}` is proved, and so is its negation, `{negation.name}`"
            problems[frozenset((key, negation_key))] = problem(
                "contradiction",
                statement.file,
                statement.line,
                f"{message}; check `allowed_axioms`",
                "",
                "kernel",
            )
        elif key not in disproved and key not in solutions:
            disproved[key] = replace(
                statement,
                status=Status.DISPROVED,
                axioms=negation.axioms,
                extra_axioms=(),
                rests_on=(),
                disproved_by=negation_key,
                reason=f"`{negation.name}` proves its negation, at {negation.file}:{negation.line}",
            )
    return disproved, list(problems.values())


def is_disproof(negation: Declaration) -> bool:
    """An axiom that the project allows counts as proved, yet it is no proof."""
    return negation.status == Status.PROVED and negation.kind != "axiom"
