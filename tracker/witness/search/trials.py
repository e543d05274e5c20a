"""Trying inputs within a budget, and keeping the books of one search."""

import math
import sys
import time
from collections import Counter
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from typing import NamedTuple

from tracker.witness.claims import Run, Site
from tracker.witness.results import Relation
from tracker.witness.search.judge import Judge, Kind, Verdict
from tracker.witness.search.measures import Doubt, distances, to_float
from tracker.witness.search.roots import Sides, divisor, guard, plan_on_border
from tracker.witness.search.strategies import Choice, Filler
from tracker.witness.search.subject import Call, Subject, Trial
from tracker.witness.search.values import simplest

_MAX_SITES = 200
_MAX_KEPT = 20_000


class Care(IntEnum):
    """When an input is run precisely. A violation always is."""

    CLIMBING = 0  # for a tie, while the budget allows
    USUAL = 1  # also now and then, and for a new record
    TIES = 2  # for every tie
    LISTING = 3  # the same, for one of a whole domain, of which little is kept
    EDGE = 4  # unless it is very dear
    PRECISE = 5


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
    progress: float
    guards: list[tuple[float, float]]  # the sides of the last comparisons in premises
    decided: bool  # precisely
    excluded_by: str | None


def progress(run: Run) -> float:
    """Through the premises: how many of them and their comparisons it reached, less how far it missed."""
    return 2000 * (len(run.premises) + len(run.guards)) - math.log(
        min(sum(distances(run.missed)), 1e300) + 1e-300
    )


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
        self._leaders: dict[Site, Tried] = {}  # the closest of the listed inputs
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
    def step_limit(self) -> int:
        """For a call without one of the premises, where a loop may never end."""
        return 20 * self.most_steps + 50_000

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

    def attempt(self, trial: Trial, care: Care = Care.USUAL, filler: Filler = simplest) -> Tried:
        """Where an equality in a premise excludes the input, tries one beside it that meets the equality."""
        tried, call = self._attempt(trial, care, filler)
        if call and tried.kind == "excluded" and call.run.ended_on_equality and call.run.guards:
            return self._attempt_on(call, guard(len(call.run.guards) - 1)) or tried
        return tried

    def attempt_zero_divisors(self, trial: Trial) -> bool:
        """Tells whether the input has any divisor."""
        self._spend()
        call = self._call(trial, simplest)
        for position in range(len(call.run.divisors)):
            self._attempt_on(call, divisor(position))
        return bool(call.run.divisors)

    def survey(self, trial: Trial) -> Call:
        """Goes on through all the premises, though it fails some."""
        self._spend()
        last = next(reversed(self.premises), None)
        return self.subject.call(
            "float", trial, simplest, dropped=self.premises, last=last, steps=self.step_limit
        )

    def _attempt_on(self, call: Call, sides: Sides) -> Tried | None:
        pin = call.trial.pin
        plan = plan_on_border(call, sides, lambda plan: self._call(Trial(tuple(plan), pin), simplest))
        return self._attempt(Trial(tuple(plan), pin), Care.EDGE, simplest)[0] if plan else None

    def _spend(self) -> None:
        if self._owed <= 0 and self._limit < math.inf:
            self.out_of_time |= time.monotonic() > self.deadline
            if self.work > self._limit or self.out_of_time:
                raise _Spent

    def _attempt(self, trial: Trial, care: Care, filler: Filler) -> tuple[Tried, Call | None]:
        self._spend()
        known = self.seen.get(trial)
        if known and (known.decided or care < (Care.TIES if known.kind == "unchecked" else Care.EDGE)):
            self.subject.work += 10
            return known, None
        before = self.subject.work
        call = self._call(trial, filler, self.seen if care < Care.TIES else (), retries=care != Care.LISTING)
        if call.repeated:
            return self.seen[call.trial], None
        self._calls += 1
        self._float_work += self.subject.work - before
        self._owed -= call.trial not in self.seen
        verdict = self.judge.first_look(call)
        if self._is_beside_the_point(verdict, care):
            pass
        elif self._needs_precise_run(verdict, care):
            before = self.subject.work
            verdict = self.judge.decide(verdict)
            self._precise_work += self.subject.work - before
        elif verdict.doubt:
            verdict.kind = "unchecked"
        return self._record(call, verdict, listing=care == Care.LISTING), call

    def _call(self, trial: Trial, filler: Filler, known: Container[Trial] = (), retries: bool = True) -> Call:
        dropped = self.judge.dropped
        return self.subject.call(
            "float", trial, filler, dropped=dropped, known=known, steps=self.steps, retries=retries
        )

    def _is_beside_the_point(self, verdict: Verdict, care: Care) -> bool:
        if self.dropped is None or care == Care.PRECISE:
            return False
        call = verdict.call
        if self.dropped in call.run.failed:
            return not isinstance(call.error, ArithmeticError | None)
        return verdict.failure is None  # else it may be a counterexample that the main search missed

    def _needs_precise_run(self, verdict: Verdict, care: Care) -> bool:
        if care == Care.PRECISE or verdict.doubt == Doubt.SERIOUS or (verdict.doubt and care >= Care.TIES):
            return True
        overdrawn = self._precise_work - 0.1 * self.budget
        if verdict.doubt:
            return overdrawn <= 0.5 * self.work
        # Floats can also be wrong with no sign of it, so some inputs are checked for no reason.
        if care == Care.CLIMBING or verdict.call.steps * 20 > self.budget:
            return False
        if care == Care.EDGE or overdrawn <= 0:
            return True
        allowance = 0.3 if self._is_record(verdict) else 0.1
        return verdict.kind == "passed" and overdrawn <= allowance * self.work

    def _is_record(self, verdict: Verdict) -> bool:
        return self.dropped is None and any(
            it.ratio is not None and it.ratio > self.tightest.get(it.site, (-math.inf,))[0] + 1e-3
            for it in verdict.measures
        )

    def _record(self, rough: Call, verdict: Verdict, *, listing: bool) -> Tried:
        run, kind = verdict.call.run, verdict.kind
        relevant = self.dropped is None or self.dropped in run.failed
        if kind == "failed" or (kind == "error" and self.dropped is None):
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
        tried = Tried(
            kind,
            rough.trial,
            rough.choices,
            valid,
            self._scores(rough, verdict) if valid else {},
            -math.inf if kind == "rejected" else progress(rough.run),
            [(to_float(lhs), to_float(rhs)) for lhs, rhs in guards],
            verdict.mode != "float",
            run.failed[-1] if kind == "excluded" else None,
        )
        if not listing or earlier or (kind == "excluded" and len(self.seen) < _MAX_KEPT):
            self.seen[rough.trial] = tried
        else:
            self._keep_if_closest(tried)
        return tried

    def _keep_if_closest(self, tried: Tried) -> None:
        for site, scores in tried.scores.items():
            leader = self._leaders.get(site)
            if leader is None or scores > leader.scores[site]:
                self._leaders[site] = self.seen[tried.trial] = tried
                if leader and not any(leader is other for other in self._leaders.values()):
                    del self.seen[leader.trial]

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
        if largest > -math.inf and (len(self.samples) < _MAX_KEPT or verdict.mode != "float"):
            numbers = {name: it for name, it in rough.inputs.items() if type(it) in (int, float)}
            self.samples[rough.trial] = numbers, largest
        return ties | scores
