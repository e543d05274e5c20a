"""Statements that junk values decide: a term is junk in every case, or is truncated and then cast."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.model import Finding
from tracker.witness.derived import explain
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.context import Code
from tracker.witness.derived.evaluate.syntax import comparison, role
from tracker.witness.derived.evaluate.theory import Primitive
from tracker.witness.derived.statement import Statement
from tracker.witness.derived.trials import DerivedTrials
from tracker.witness.numbers.meter import NO_VALUE, OutOfFuel
from tracker.witness.search.choices import Chooser, Trial
from tracker.witness.search.values import simplest

CODE = "decided-by-junk"

_TRUNCATING = ("truncated sub", "rounded div")
_LEAST_CASES = 8  # a few cases may all be degenerate ones, such as zeros
_MOST_CASES = 60
_CASES_FOR_CASTS = 20


@dataclass
class _Site:
    """One term whose primitive has junk values."""

    is_cast: bool
    is_ever_proper: bool = False
    note: str = ""  # of its first junk value
    trial: Trial | None = None  # at which it had that
    cases: int = 0  # in which it had one
    last: Trial | None = None


class _Watcher(Compiler):
    """Compiles a statement so that its sites record their values."""

    def __init__(self, statement: Statement) -> None:
        super().__init__(statement.context, statement.compiler.definitions, statement.compiler.meanings)
        self.sites: dict[Term, _Site] = {}
        self.trial: Trial | None = None
        self._cast: set[Term] = set()

    def compile(self, term: Term, depth: int) -> Code:
        is_own = self._definition is None or not self.definitions.is_library(self._definition)
        if term[0] != "primitive" or not is_own:
            return super().compile(term, depth)
        if role(term) == "cast" and role(term[2]) in _TRUNCATING:
            self._cast.add(term[2])
        if term[1].junk:
            site = self.sites.setdefault(term, _Site(is_cast=term in self._cast))
            term = "primitive", self._watched(term[1], site), *term[2:]
        return super().compile(term, depth)

    def _watched(self, primitive: Primitive, site: _Site) -> Primitive:
        compute = primitive.bound_to(self.context)

        def watched(context: Any, *arguments: Any) -> Any:
            value, note = compute(*arguments), None
            with suppress(*NO_VALUE):
                note = primitive.junk and primitive.junk(context, *arguments)
            # A quotient is often meant to be rounded, but not to be 0 throughout.
            is_rounded = type(value) is int and value != 0 and not site.is_cast and " / " in str(note)
            if not note or is_rounded:
                site.is_ever_proper = True
            elif site.last != self.trial:
                site.note, site.trial = site.note or note, site.trial or self.trial
                site.cases, site.last = site.cases + 1, self.trial
            return value

        return replace(primitive, compute=watched, is_pure=False, role="")


def finding(trials: DerivedTrials) -> Finding | None:
    """Of a statement that is supported."""
    statement = trials.statement
    if not any(primitive.junk for primitive in statement.primitives):
        return None
    passed = [trial for trial, tried in trials.seen.items() if tried.kind == "passed"]
    sites = _sites(statement, _spread(passed), trials.fuel)
    least = _LEAST_CASES if statement.size else 1
    for term, site in sites.items():
        if not site.trial or term in _sides(statement.conclusion):  # as in `x / 0 = 0`, which is about junk
            continue
        at = explain.point_at(statement, site.trial, trials.fuel).text
        evidence = f"at {at}, {site.note}" if at else site.note
        if site.is_cast and not any(side[2:] == (term,) for side in _sides(statement.conclusion)):
            return Finding(code=CODE, message=f"casts a number after it was truncated: {evidence}")
        if not site.is_ever_proper and min(site.cases, len(trials.passed)) >= least:
            return Finding(code=CODE, message=f"has a term that was junk in every case tried: {evidence}")
    return None


def _sites(statement: Statement, cases: Sequence[Trial], fuel: int) -> dict[Term, _Site]:
    watcher = _Watcher(statement)
    parts = [
        watcher.proposition(term, statement.size) for term in (*statement.premises, statement.conclusion)
    ]
    for count, trial in enumerate(cases, 1):
        watcher.trial = trial
        if built := statement.evaluate(Chooser(trial.plan, simplest), fuel).built:
            for part in parts:
                statement.context.fuel = fuel
                with suppress(OutOfFuel):
                    part(tuple(built.values))
        sites = watcher.sites.values()
        wants_more = count < _CASES_FOR_CASTS and any(site.is_cast and not site.note for site in sites)
        if not wants_more and all(site.is_ever_proper or not site.note for site in sites):
            break
    return watcher.sites


def _spread(cases: list[Trial]) -> list[Trial]:
    """The search begins with the simplest cases, so the first and the last ones take turns."""
    chosen = cases[:: len(cases) // _MOST_CASES + 1]
    return list(dict.fromkeys(case for pair in zip(chosen, reversed(chosen), strict=True) for case in pair))


def _sides(conclusion: Term) -> Sequence[Term]:
    return conclusion[2:] if conclusion[0] == "equal" else (comparison(conclusion) or ("",))[1:]
