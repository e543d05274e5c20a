"""Trying inputs within a budget, and keeping the books of one search."""

import math
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from tracker.witness.claims import Site
from tracker.witness.results import Relation
from tracker.witness.search.judge import Judge, Kind, Verdict
from tracker.witness.search.measures import Doubt, distances, to_float
from tracker.witness.search.roots import plan_on_equality
from tracker.witness.search.strategies import Choice, Filler
from tracker.witness.search.subject import Call, Subject, Trial
from tracker.witness.search.values import simplest

_MAX_SITES = 200


class Failure(Exception):
    """Ends a search: an input broke a claim, or raised."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


class _Spent(Exception):
    pass


class Tried(NamedTuple):
    """What is kept of an input."""

    kind: Kind
    trial: Trial
    choices: list[Choice]
    valid: bool  # it meets the premises, apart from the dropped one, which it must break
    scores: dict[Site, tuple[float, float]]  # by inequality: closeness and gap; 0 is a tie
    progress: float  # through the premises: how many it met, and how near it came to the next
    guards: list[tuple[float, float]]  # the sides of the last comparisons in premises
    decided: bool  # precisely
    excluded_by: str | None


class Trials:
    """With a `dropped` premise, only inputs that break it count, and exceptions show nothing."""

    def __init__(self, subject: Subject, budget: float, deadline: float, dropped: str | None = None) -> None:
        self.subject = subject
        self.budget = budget
        self.deadline = deadline  # of `time.monotonic`, for a witness that is slower than its counted work
        self.dropped = dropped
        self.judge = Judge(subject, () if dropped is None else (dropped,))
        self.steps = sys.maxsize  # the limit for one call
        self.seen: dict[Trial, Tried] = {}
        self.counts = Counter[Kind]()
        self.premises: dict[str, int] = {}  # how many inputs each excluded
        self.relations: dict[Site, Relation] = {}
        self.tightest: dict[Site, tuple[float, Trial]] = {}  # from precise runs only
        self.samples: dict[Trial, tuple[dict[str, float], float]] = {}
        self.reached: set[tuple[str, int]] = set()  # the files and lines of claims
        self.most_steps = 0
        self.out_of_time = False
        self._start = subject.work
        self._precise_work = self._float_work = 0.0
        self._calls = 0
        self._limit = math.inf
        self._owed = 0

    @property
    def work(self) -> float:
        return self.subject.work - self._start

    @property
    def float_cost(self) -> float:
        """Of one input, without its precise runs."""
        return self._float_work / self._calls

    @property
    def valid(self) -> list[Tried]:
        return [tried for tried in self.seen.values() if tried.valid]

    @contextmanager
    def phase(self, share: float, *, at_least: int = 0) -> Iterator[None]:
        """Cuts its body short after that share of the budget, but not before so many inputs."""
        before = self._limit
        self._limit, self._owed = min(before, self.work + share * self.budget), at_least
        try:
            with suppress(_Spent):
                yield
        finally:
            self._limit = before

    def attempt(
        self,
        plan: Sequence[Any],
        pin: int | None = None,
        filler: Filler = simplest,
        *,
        thorough: bool = False,
        climbing: bool = False,
        listing: bool = False,
        precisely: bool = False,
        solving: bool = True,
    ) -> Tried:
        """`thorough` decides every tie. While `climbing`, a new record is not yet worth a precise run.
        While `listing` a whole domain, little is kept."""
        if self._owed <= 0 and self._limit < math.inf:
            self.out_of_time |= time.monotonic() > self.deadline
            if self.work > self._limit or self.out_of_time:
                raise _Spent
        trial = Trial(tuple(plan), pin)
        known = self.seen.get(trial)
        if known and not (precisely and not known.decided) and not (thorough and known.kind == "unchecked"):
            self.subject.work += 10
            return known
        before = self.subject.work
        call = self.subject.call(
            "float",
            trial,
            filler,
            dropped=self.judge.dropped,
            known=() if known or precisely or thorough else self.seen,
            steps=self.steps,
            retries=not listing,
        )
        if call.repeated:
            return self.seen[call.trial]
        self._calls += 1
        self._float_work += self.subject.work - before
        self._owed -= call.trial not in self.seen
        verdict = self.judge.first_look(call)
        if precisely or self._needs_precise_run(verdict, thorough, climbing):
            before = self.subject.work
            verdict = self.judge.decide(verdict)
            self._precise_work += self.subject.work - before
        elif verdict.doubt:
            verdict.kind = "unchecked"
        tried = self._record(call, verdict, keep=not listing)
        if solving and tried.kind == "excluded" and (solved := plan_on_equality(call, self._runner(pin))):
            return self.attempt(solved, pin, thorough=True, solving=False)
        return tried

    def _runner(self, pin: int | None) -> Callable[[list[Any]], Call]:
        return lambda plan: self.subject.call(
            "float", Trial(tuple(plan), pin), simplest, dropped=self.judge.dropped, steps=self.steps
        )

    def _needs_precise_run(self, verdict: Verdict, thorough: bool, climbing: bool) -> bool:
        if self.dropped is not None:
            arithmetic = isinstance(verdict.call.error, ArithmeticError | None)
            if not (arithmetic and self.dropped in verdict.call.run.failed):
                verdict.doubt = Doubt.NONE
                return False
        if verdict.doubt == Doubt.SERIOUS or (verdict.doubt and thorough):
            return True
        overdrawn = self._precise_work - 0.1 * self.budget
        if verdict.doubt:
            return overdrawn <= 0.5 * self.work
        if climbing or verdict.kind != "passed":
            return not climbing and self.dropped is None and overdrawn <= 0
        # Floats can also be wrong with no sign of it, so some inputs are checked for no reason.
        affordable = verdict.call.steps * 20 < self.budget
        return affordable and (
            overdrawn <= 0.1 * self.work or (overdrawn <= 0.3 * self.work and self._is_record(verdict))
        )

    def _is_record(self, verdict: Verdict) -> bool:
        return self.dropped is None and any(
            it.ratio is not None and it.ratio > self.tightest.get(it.site, (-math.inf,))[0] + 1e-3
            for it in verdict.measures
        )

    def _record(self, rough: Call, verdict: Verdict, *, keep: bool) -> Tried:
        run, kind = verdict.call.run, verdict.kind
        relevant = self.dropped is None or self.dropped in run.failed
        if relevant and (kind == "failed" or (kind == "error" and self.dropped is None)):
            if self.dropped is None and kind == "failed":
                self.counts["passed"] += rough.trial not in self.seen
                self.premises = dict.fromkeys(run.premises, 0) | self.premises
            verdict.call.trial, verdict.call.choices = rough.trial, rough.choices
            raise Failure(verdict)
        valid = relevant and not verdict.call.excluded and kind in ("passed", "silent", "unchecked")
        earlier = self.seen.get(rough.trial)
        if earlier:
            self.counts[earlier.kind] -= 1
        self.counts[kind] += 1
        for name in run.premises:
            self.premises.setdefault(name, 0)
        if kind == "excluded" and not (earlier and earlier.kind == kind):
            self.premises[run.failed[-1]] += 1
        if valid:
            self.reached |= run.places
        self.most_steps = max(self.most_steps, rough.steps)
        guards = rough.run.guards[-4:]
        near = min(distances(guards[-1:]), default=math.inf)
        tried = Tried(
            kind,
            rough.trial,
            rough.choices,
            valid,
            self._scores(rough, verdict) if valid else {},
            -math.inf if kind == "rejected" else 1e4 * len(run.premises) - math.log(near + 1e-300),
            [(to_float(lhs), to_float(rhs)) for lhs, rhs in guards],
            verdict.mode != "float",
            run.failed[-1] if kind == "excluded" else None,
        )
        if keep or earlier or (kind == "excluded" and len(self.seen) < 20_000):
            self.seen[rough.trial] = tried
        return tried

    def _scores(self, rough: Call, verdict: Verdict) -> dict[Site, tuple[float, float]]:
        """A claim in a loop often ties on its first turn, which would hide how near the others come."""
        scores: dict[Site, tuple[float, float]] = {}
        ties, largest = {}, -math.inf
        for measure in verdict.measures:
            site = measure.site
            if site not in self.relations:
                if len(self.relations) >= _MAX_SITES:
                    continue
                self.relations[site] = measure.relation
            if measure.tied:
                ties[site] = 0.0, 0.0
            elif measure.gap == measure.gap:
                scores[site] = max(scores.get(site, (-2, 0)), (measure.closeness, measure.gap))
            if measure.ratio is not None and verdict.kind == "passed":
                largest = max(largest, measure.ratio)
                if verdict.mode != "float" and measure.ratio > self.tightest.get(site, (-math.inf,))[0]:
                    self.tightest[site] = measure.ratio, rough.trial
        if largest > -math.inf and (len(self.samples) < 20_000 or verdict.mode != "float"):
            numbers = {name: it for name, it in rough.inputs.items() if type(it) in (int, float)}
            self.samples[rough.trial] = numbers, largest
        return ties | scores
