"""Trying the inputs of a written witness: in floats first, and precisely where they leave a doubt."""

import math
import sys
from collections import Counter
from collections.abc import Container

from tracker.witness.results import Point
from tracker.witness.search.choices import Filler, Trial
from tracker.witness.search.trials import Care, ClaimId, Failure, Kind, Trials, Tried
from tracker.witness.search.values import simplest
from tracker.witness.written.claims import Run
from tracker.witness.written.judge import Judge, Verdict
from tracker.witness.written.measures import FloatDoubt, distances, to_float
from tracker.witness.written.points import point
from tracker.witness.written.roots import Sides, divisor, guard, plan_on_border
from tracker.witness.written.subject import Call, LoadedWitness
from tracker.witness.written.weighing import is_light

_MAX_SITES = 200
_MAX_KEPT = 20_000


def progress(run: Run) -> float:
    """Through the premises: how many of them and their comparisons it reached, less how far it missed."""
    return 2000 * (len(run.premises) + len(run.guards)) - math.log(
        min(sum(distances(run.missed)), 1e300) + 1e-300
    )


class WrittenTrials(Trials):
    """With a `dropped` premise, only inputs that break it count, and exceptions show nothing."""

    def __init__(
        self, subject: LoadedWitness, budget: float, deadline: float, dropped: str | None = None
    ) -> None:
        super().__init__(budget, deadline, dropped)
        self.subject = subject
        domains = subject.floats.domains
        self.literals, self.pins = subject.literals, len(domains.pins)
        self.only_pinned = bool(domains.only_pinned or subject.given)
        self.judge = Judge(subject, () if dropped is None else (dropped,))
        self.steps = sys.maxsize  # the limit for one call
        self.counts = Counter[Kind]()
        self.premises: dict[str, int] = {}  # how many inputs each excluded
        self.tightest: dict[ClaimId, tuple[float, Trial]] = {}  # from precise runs only
        self.samples: dict[Trial, tuple[dict[str, float], float]] = {}
        self.reached: set[tuple[str, int]] = set()  # the files and lines of claims
        self.most_steps = 0
        self._start = subject.work
        self._precise_work = self._float_work = 0.0
        self._calls = 0
        self._leaders: dict[ClaimId, Tried] = {}  # the closest of the listed inputs

    @property
    def work(self) -> float:
        return self.subject.work - self._start

    @property
    def input_cost(self) -> float:
        return self._float_work / self._calls

    @property
    def step_limit(self) -> int:
        """For a call without one of the premises, where a loop may never end."""
        return 20 * self.most_steps + 50_000

    def attempt(self, trial: Trial, care: Care = Care.USUAL, filler: Filler = simplest) -> Tried:
        """Where an equality in a premise excludes the input, tries one beside it that meets the equality."""
        tried, call = self._attempt(trial, care, filler)
        if call and tried.kind == "excluded" and call.run.ended_on_equality and call.run.guards:
            return self._attempt_on(call, guard(len(call.run.guards) - 1)) or tried
        return tried

    def without(self, premise: int, budget: float) -> "WrittenTrials":
        trials = WrittenTrials(self.subject, budget, self.deadline, list(self.premises)[premise])
        trials.steps = self.step_limit
        return trials

    def raise_unless_breaking(self, failure: Failure) -> None:
        if self.dropped not in failure.verdict.call.run.failed:
            raise failure

    def point(self, failure: Failure) -> Point:
        return point(self.subject, failure.verdict, failure.verdict.call.trial, failure.verdict.failure)

    def is_light(self, trial: Trial) -> bool:
        return is_light(lambda: self._call(trial, simplest), self.subject.floats.loader.builtins)

    def attempt_zero_divisors(self, trial: Trial) -> bool:
        """Tells whether the input has any divisor."""
        self._spend()
        call = self._call(trial, simplest)
        for position in range(len(call.run.divisors)):
            self._attempt_on(call, divisor(position))
        return bool(call.run.divisors)

    def approach(self, trial: Trial) -> Tried:
        call = self.survey(trial)
        if not call.run.failed or call.run.failed == [self.dropped]:
            return self.attempt(call.trial, Care.CLIMBING)
        return Tried("excluded", call.trial, call.choices, False, {}, progress(call.run), [], False, None)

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
        self.listed = self.subject.floats.domains.listed
        self._float_work += self.subject.work - before
        self._owed -= call.trial not in self.seen
        verdict = self.judge.first_look(call)
        if self._is_irrelevant(verdict, care):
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

    def _is_irrelevant(self, verdict: Verdict, care: Care) -> bool:
        if self.dropped is None or care == Care.PRECISE:
            return False
        call = verdict.call
        if self.dropped in call.run.failed:
            return not isinstance(call.error, ArithmeticError | None)
        return verdict.failure is None  # else it may be a counterexample that the main search missed

    def _needs_precise_run(self, verdict: Verdict, care: Care) -> bool:
        if (
            care == Care.PRECISE
            or verdict.doubt == FloatDoubt.SERIOUS
            or (verdict.doubt and care >= Care.TIES)
        ):
            return True
        overdrawn = self._precise_work - 0.1 * self.budget
        if verdict.doubt:
            return overdrawn <= 0.5 * self.work
        # Floats can be wrong without any sign of it, so some other inputs are checked precisely too.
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
            cause = type(verdict.call.error), frozenset(run.failed)
            raise Failure(kind, rough.trial, rough.choices, cause, verdict)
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

    def _scores(self, rough: Call, verdict: Verdict) -> dict[ClaimId, tuple[float, float]]:
        """A claim in a loop often ties on its first turn, which would hide how near the others come."""
        scores: dict[ClaimId, tuple[float, float]] = {}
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
