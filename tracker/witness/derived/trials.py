"""A statement as the search sees it."""

import math
from collections import Counter

from tracker.lean.elaborated.records import Premise
from tracker.witness.derived import explain
from tracker.witness.derived.evaluate.truth import FALSE, LIKELY, TRUE, UNLIKELY
from tracker.witness.derived.statement import Case, Statement
from tracker.witness.numbers.balls import to_float
from tracker.witness.results import Point
from tracker.witness.search.choices import Chooser, Filler, Trial
from tracker.witness.search.trials import Care, ClaimId, Failure, Trials, Tried
from tracker.witness.search.values import simplest

_CAREFUL_FUEL = 30  # times as much as a quick evaluation gets
_MOST_CAREFUL_FUEL = 8_000_000  # the clock is read only between cases, so one must fit in the time limit
_ALWAYS_CAREFUL = 4  # so many doubtful cases are looked at again, whatever that costs
_ALWAYS_LISTED = 100
_WORK_FOR_EACH_LISTED = 125  # a small budget lists less
_LEAST_OVERRUN, _OVERRUN_WITHOUT_PREMISE = 60_000, 15_000
_MODERATE = 10
_SMALL = 30
_OVERHEAD = 45  # of one attempt


class DerivedTrials(Trials):
    """A counterexample that rests only on a project's meanings also ends the search.

    The verdict of a `Failure` is the statement from which its input was built, and the case.
    """

    def __init__(self, statement: Statement, budget: float, fuel: int, deadline: float) -> None:
        super().__init__(budget, deadline, None)
        self.statement, self.fuel = statement, fuel
        self.always_listed = min(_ALWAYS_LISTED, int(budget / _WORK_FOR_EACH_LISTED))
        self.overrun = max(budget / 2, _LEAST_OVERRUN)
        self.literals = statement.literals
        self.relations = {str(at): it for at, it in enumerate(statement.relations)}  # type: ignore[misc]
        self.passed: set[object] = set()  # the distinct inputs; the solver leads many trials to one
        self.largest = 0.0  # of their numbers
        self.counts = Counter[str]()
        self.exclusions: dict[int, str] = {}  # by the position of a condition, the text of its premise
        self.blockers = Counter[str]()
        self.meanings: set[str] = set()
        self.bounds: set[str] = set()  # those of drawing the inputs
        self.examples: dict[int, Trial] = {}  # one that met the premises, by how certainly it did
        self._has_telling_example = False
        self.suspect: Trial | None = None
        self.undecided: Trial | None = None  # the first that was so although its fuel sufficed
        self.doubted: Trial | None = None  # the first at which an estimated limit speaks against the claim
        self.tightest: tuple[float, Trial] | None = None
        self._work = self._careful_work = self._calls = self._careful_calls = 0

    @property
    def work(self) -> float:
        return self._work

    @property
    def input_cost(self) -> float:
        return (self._work - self._careful_work) / self._calls

    def attempt(self, trial: Trial, care: Care = Care.USUAL, filler: Filler = simplest) -> Tried:
        self._spend()
        self._owed -= 1
        if known := self.seen.get(trial):
            self._work += 10
            return known
        chooser = Chooser(trial.plan, filler)
        case = self.statement.evaluate(chooser, self.fuel)
        trial = Trial(tuple([choice.value for choice in chooser.choices]))
        self._calls += 1
        self._work += _OVERHEAD + 8 * len(chooser.choices) + case.cost
        if known := self.seen.get(trial):
            return known
        if self._deserves_care(case, care):
            fuel = min(_CAREFUL_FUEL * self.fuel, _MOST_CAREFUL_FUEL)
            second = self.statement.evaluate(Chooser(trial.plan, simplest), fuel, careful=True)
            self._careful_calls += 1
            self._careful_work += 2 * second.cost
            self._work += 2 * second.cost
            case = case if second.out_of_fuel else second
        if case.kind == "failed" or (case.is_suspect and case.meanings and case.premises == TRUE):
            raise Failure("failed", trial, chooser.choices, case.kind, (self.statement, case))
        self._count(case, trial)
        tried = self.seen[trial] = Tried(
            case.kind,
            trial,
            chooser.choices,
            case.kind == "passed",
            _scores(case) if case.kind == "passed" else {},
            _progress(case) if case.kind == "excluded" else -math.inf,
            case.sides if case.kind == "excluded" else [],
            True,
            self._excluding(case).text if case.kind == "excluded" else None,
        )
        return tried

    def without(self, premise: int, budget: float) -> "DerivedTrials":
        trials = DerivedTrials(self.statement.without_premise(premise), budget, self.fuel, self.deadline)
        trials.always_listed, trials.overrun = 0, _OVERRUN_WITHOUT_PREMISE
        return trials

    def raise_unless_breaking(self, failure: Failure) -> None:
        assert self.statement.without is not None
        whole = self.statement.without_premise(self.statement.without, rechecks=True)
        DerivedTrials(whole, self.budget, self.fuel, self.deadline).attempt(failure.trial)

    def point(self, failure: Failure) -> Point:
        return explain.point_at(self.statement, failure.trial, self.fuel)

    def _excluding(self, case: Case) -> Premise:
        return self.statement.variant.premises[self.statement.conditions[case.excluded_by].premise]

    def _deserves_care(self, case: Case, care: Care) -> bool:
        if not (case.tied or case.is_suspect) or case.estimated or case.kind in ("failed", "rejected"):
            return False
        if case.kind == "excluded" or (case.kind == "passed" and case.conclusion != LIKELY):
            return False
        if self._careful_calls < _ALWAYS_CAREFUL or (care >= Care.TIES and case.is_suspect):
            return True
        return self._careful_work < (0.6 if case.kind == "undecided" else 0.1) * self._work

    def _count(self, case: Case, trial: Trial) -> None:
        self.counts[case.kind] += 1
        if case.sampled or case.starved or case.conclusion == UNLIKELY:
            self.counts["sampled"] += case.sampled and case.kind == "passed"
            self.counts["out of fuel"] += case.out_of_fuel
            # A program can be slow on small inputs, and is then worth more fuel. A large number is not.
            self.counts["cramped"] += case.out_of_fuel and all(abs(it) <= _SMALL for it in _drawn(case))
            self.counts["starved"] += case.starved
            self.counts["outgrown"] += case.outgrown and case.conclusion == UNLIKELY
            self.counts["unlikely"] += case.conclusion == UNLIKELY and (case.sampled or not case.estimated)
        if case.kind == "undecided" and not case.out_of_fuel:
            self.undecided = self.undecided or trial
        if case.estimated:
            self._count_estimate(case, trial)
        self.meanings |= case.meanings
        self.bounds |= case.bounds
        if case.premises >= LIKELY:
            self._keep_example(case, trial)
        if case.kind in ("passed", "excluded"):
            is_certain = case.premises == FALSE or case.conclusion == TRUE
            self.counts["uncertain"] += not is_certain or case.guessed
        if case.kind == "passed" and case.built:
            self.passed.add(drawn := _drawn(case))
            sizes = [abs(drawn[at]) for at in case.built.numbers if at < len(drawn)]
            self.largest = min(max([self.largest, *sizes]), 1e300)
            for left, right in case.sides:
                ratio = left / right if right > 0 else right / left if left < 0 and right < 0 else math.nan
                if math.isfinite(ratio) and (self.tightest is None or min(ratio, 1) > self.tightest[0]):
                    self.tightest = min(ratio, 1), trial
        elif case.kind == "excluded":
            self.exclusions[case.excluded_by] = self._excluding(case).text
        elif case.is_suspect:
            self.suspect = self.suspect or trial
        elif case.blocker:
            self.blockers[case.blocker] += 1

    def _keep_example(self, case: Case, trial: Trial) -> None:
        """The first case is all zeros, and shows less than one of small numbers."""
        self.examples.setdefault(case.premises, trial)
        if not self._has_telling_example and (case.kind, case.premises) == ("passed", TRUE) and case.built:
            drawn = _drawn(case)
            numbers = [abs(drawn[at]) for at in case.built.numbers if at < len(drawn)]
            if numbers and all(1 / _MODERATE <= number <= _MODERATE for number in numbers):
                self.examples[TRUE], self._has_telling_example = trial, True

    def _count_estimate(self, case: Case, trial: Trial) -> None:
        """At a large or tiny input, as in `x ^ 1000 / exp x`, a limit may set in too late to be seen."""
        self.counts["estimated"] += case.kind == "passed"
        if all(1 / _MODERATE <= abs(it) <= _MODERATE for it in _drawn(case) if it):
            self.counts["moderate"] += 1
            if case.conclusion == UNLIKELY and not case.sampled:  # else an `∃` may just have been missed
                self.counts["doubted"] += 1
                self.doubted = self.doubted or trial


def _drawn(case: Case) -> tuple[float, ...]:
    return tuple([it if type(it) is int else to_float(it) for it in case.built.drawn]) if case.built else ()


def _progress(case: Case) -> float:
    gap = abs(case.sides[0][0] - case.sides[0][1]) if case.sides else 1
    return 2000 * case.excluded_by - math.log(min(gap if gap == gap else 1, 1e300) + 1e-300)


def _scores(case: Case) -> dict[ClaimId, tuple[float, float]]:
    return {
        str(at): (min(gap, 0) / (abs(left) + abs(right) or 1), min(gap, 0))
        for at, (left, right) in enumerate(case.sides)
        if math.isfinite(gap := left - right)
    }
