"""From a lowered statement to its result: the search, the counterexample, the tightness and the premises."""

import math
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from tracker.lean.elaborated.records import Lowered
from tracker.witness.derived import blockers, explain, extent
from tracker.witness.derived.evaluate.compiler import Meaning
from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.definitions import Definitions
from tracker.witness.derived.evaluate.theory import Theories
from tracker.witness.derived.statement import Case, Statement
from tracker.witness.derived.trials import DerivedTrials
from tracker.witness.numbers.real import precision
from tracker.witness.results import Premise, Result, undecided
from tracker.witness.search.choices import Trial
from tracker.witness.search.explore import among_simplest, count_up, explore
from tracker.witness.search.premises import MAX_PREMISES, find_needed
from tracker.witness.search.shrink import shrink
from tracker.witness.search.trials import Failure

# The work of a search and the fuel of one case, in about microseconds. The second round is for a statement
# of which the first decides next to nothing.
_ROUNDS = ((50_000, 2_500), (600_000, 150_000))
_EFFORT_FOR_SECOND_ROUND = 0.05  # with less, it would do little but repeat the first
_FUEL_OF_ONE_CASE = 4_000_000  # where the premises leave no choice
_PREMISE_BUDGET = 8_000  # for each
_MISJUDGED_LIMITS = 0.1  # a true limit can be too slow to see, even at this share of moderate inputs
# A derivative or the like costs many values of a function, so with the usual fuel only trivial cases pass.
_LOCAL_BUDGETS, _LOCAL_FUELS = 3, 8
_SHRINKING_CASES, _MOST_SHRINKING = 4000, 2_000_000  # a costly case needs more work to become readable
_MANY_CHOICES = 4
_FEW_INPUTS, _COSTLY_BUDGETS = 300, 4  # a search that could afford so few goes on for longer
_STACK_BYTES = 400 * 2**20
_RECURSION = 100_000


def examine(
    lowered: Lowered,
    theories: Theories,
    meanings: Mapping[str, Meaning],
    *,
    seconds: float = math.inf,
    effort: float = 1,
    premises: bool = True,
    persists: bool = True,
    on_finding: Callable[[Result], None] = lambda _: None,
    on_support: Callable[[DerivedTrials], None] = lambda _: None,
) -> Result:
    """In a thread of its own, because Lean's definitions recurse where Python's would loop.

    Unless it `persists`, a search that decides little is not repeated with more fuel.
    `on_finding` gets what is known before a step that only adds to it, in case that step never ends.
    `on_support` gets the cases of each variant that is supported.
    """
    deadline = time.monotonic() + seconds
    rounds = _ROUNDS if persists and effort >= _EFFORT_FOR_SECOND_ROUND else _ROUNDS[:1]
    search = _Examination(lowered, theories, meanings, deadline, effort, rounds, premises)
    search.on_finding, search.on_support = on_finding, on_support
    before = threading.stack_size(_STACK_BYTES), sys.getrecursionlimit()
    sys.setrecursionlimit(_RECURSION)
    try:
        with precision(None), ThreadPoolExecutor(1) as thread:
            return thread.submit(search.run).result()
    finally:
        threading.stack_size(before[0])
        sys.setrecursionlimit(before[1])


class _Examination:
    on_finding: Callable[[Result], None]
    on_support: Callable[[DerivedTrials], None]

    def __init__(
        self,
        lowered: Lowered,
        theories: Theories,
        meanings: Mapping[str, Meaning],
        deadline: float,
        effort: float,
        rounds: Sequence[tuple[int, int]],
        premises: bool,
    ) -> None:
        self.lowered, self.meanings, self.deadline = lowered, meanings, deadline
        self.definitions = Definitions(lowered.definitions, theories)
        self.effort = effort / max(len(lowered.variants), 1)
        self.rounds = rounds
        self.wants_premises = premises
        self.blank = undecided(lowered.module, lowered.name, "")

    def run(self) -> Result:
        if not self.lowered.variants:
            reason = blockers.without_variants(self.lowered)
            return replace(self.blank, outcome="unsupported", message=reason, blocker=self.lowered.blocker)
        found: list[Result] = []
        for variant in self.lowered.variants:
            if found:
                self.on_finding(_combined(found))
            found.append(self._examine(Statement(variant, Context(), self.definitions, self.meanings)))
            if found[-1].counterexample:
                return found[-1]
            if found[-1].cut_short:
                break
            self.wants_premises &= found[-1].outcome != "supported"
        return _combined(found)

    def _examine(self, statement: Statement) -> Result:
        if statement.blocker:
            return self._unsupported(statement.blocker)
        for number, (budget, fuel) in enumerate(self.rounds):
            fuel = max(int(fuel * min(self.effort, 1)), _ROUNDS[0][1])
            if not number and any(primitive.role == "local" for primitive in statement.primitives):
                budget, fuel = budget * _LOCAL_BUDGETS, fuel * _LOCAL_FUELS
            trials = DerivedTrials(statement, budget * self.effort, fuel, self.deadline)
            try:
                exhaustive = self._search(trials, again=number > 0)
                if (
                    not (number or exhaustive)
                    and trials.passed
                    and len(trials.seen) < _FEW_INPUTS * self.effort
                ):
                    trials.budget *= _COSTLY_BUDGETS
                    self._search(trials, again=False)
            except Failure as failure:
                return self._refuted(trials, failure)
            if trials.out_of_time or not _deserves_more(trials, exhaustive):
                break
        result = self._survived(trials, exhaustive)
        if result.outcome != "supported" or trials.out_of_time:
            return result
        self.on_finding(result)
        self.on_support(trials)
        if self.wants_premises:
            try:
                result.premises = self._premises(trials)
            except Failure as missed:
                return self._refuted(trials, missed)
        return result

    def _search(self, trials: DerivedTrials, *, again: bool) -> bool:
        """Tells whether every input that can be drawn was tried."""
        first = trials.attempt(Trial())
        if not first.choices:
            if again and trials.counts["starved"]:
                trials.fuel = int(_FUEL_OF_ONE_CASE * min(self.effort, 1))
                trials.seen.clear()
                trials.counts.clear()
                trials.attempt(Trial())
            return True
        if again and all(choice.kind == "integer" for choice in first.choices):
            with trials.phase(0.7):
                count_up(trials, first.choices[:6])
        if len(first.choices) >= _MANY_CHOICES:
            with trials.phase(0.15):
                among_simplest(trials)
        exhaustive = explore(trials)
        # The first trial's lists and polynomials are empty, so it understates the number of choices.
        most = max(len(it.choices) for it in trials.seen.values())
        if not exhaustive and len(first.choices) < _MANY_CHOICES <= most:
            with trials.phase(0.15):
                among_simplest(trials)
        return exhaustive

    def _unsupported(self, blocker: str) -> Result:
        reason = blockers.without_value(blocker, self.lowered)
        return replace(self.blank, outcome="unsupported", message=reason, blocker=blocker)

    def _refuted(self, trials: DerivedTrials, failure: Failure) -> Result:
        statement, case = failure.verdict
        self.on_finding(bare := self._refutation(trials, case, explain.bare_counterexample(statement, case)))
        budget = max(
            trials.budget / 2, min(_SHRINKING_CASES * case.cost, _MOST_SHRINKING) * min(self.effort, 1)
        )
        failure = shrink(DerivedTrials(statement, budget, trials.fuel, self.deadline), failure)
        case = failure.verdict[1]
        found = explain.counterexample(statement, failure.trial, case.cost)
        return self._refutation(trials, case, found) if found else bare

    def _refutation(self, trials: DerivedTrials, case: Case, found: explain.Counterexample) -> Result:
        at, reason = found.point, found.reason
        result = replace(
            self.blank,
            counterexample=at,
            example=at,
            hints=found.hints,
            notes=found.notes,
            bounds=extent.instances(trials.statement.variant),
            cases=len(trials.passed),
            message=reason,
        )
        if meanings := sorted(case.meanings):
            names = ", ".join(f"`{name}`" for name in meanings)
            return replace(result, message=f"{reason}, if the meaning of {names} is right", meanings=meanings)
        return replace(result, outcome="refuted")

    def _survived(self, trials: DerivedTrials, exhaustive: bool) -> Result:
        counts, statement = trials.counts, trials.statement
        result = replace(
            self.blank,
            cases=len(trials.passed),
            bounds=extent.bounds(trials, exhaustive=exhaustive),
            meanings=sorted(trials.meanings),
            cut_short=trials.out_of_time,
        )
        if trials.blockers.total() > counts["passed"]:
            return self._unsupported(trials.blockers.most_common(1)[0][0])
        if trials.examples:
            result.example = explain.example_at(statement, trials.examples[max(trials.examples)], trials.fuel)
        is_doubtful = counts["doubted"] > _MISJUDGED_LIMITS * counts["moderate"]
        if suspect := trials.suspect or (trials.doubted if is_doubtful else None):
            at = explain.point_at(statement, suspect, trials.fuel).text
            ground = "a sample or on a tie" if trials.suspect else "the estimate of a limit"
            result.message = f"it looks false{' at ' * bool(at)}{at}, but that rests on {ground}"
        elif counts["outgrown"] > counts["passed"]:
            result.message = "it looks false: the constant that its `∃` needs keeps growing with the inputs"
        elif counts["unlikely"] > counts["passed"]:
            result.message = "the samples held no instance that would make the conclusion true"
        elif counts["passed"]:
            result.outcome = "supported"
            if trials.tightest and trials.tightest[0] > 0:
                result.tightness = trials.tightest[0]
                result.tightest = explain.point_at(statement, trials.tightest[1], trials.fuel)
            result.message = extent.summary(trials, result.tightness, exhaustive=exhaustive)
        elif counts["out of fuel"] > counts["undecided"] / 2:
            result.message = "its cases are too large to compute"
        elif trials.undecided:
            obstacle = explain.undecided_part(statement, trials.undecided, trials.fuel)
            result.message = f"no case could be decided; in the first, {obstacle}"
        elif trials.exclusions:
            result.message = (
                f"no case met the premises; none got past `{trials.exclusions[max(trials.exclusions)]}`"
            )
        else:
            result.message = "no value of its inputs' types was found"
        return result

    def _premises(self, main: DerivedTrials) -> list[Premise]:
        stated = main.statement.variant.premises[:MAX_PREMISES]
        premises = [Premise(name=premise.text) for premise in stated]
        droppable = [(at, premises[at]) for at, premise in enumerate(stated) if not premise.mentioned]
        for _ in find_needed(main, droppable, _PREMISE_BUDGET * self.effort * len(droppable)):
            pass
        return premises


def _combined(found: list[Result]) -> Result:
    """Of the variants, of which none is refuted. One that was evaluated says more than one that was not."""
    cut_short = any(it.cut_short for it in found)
    if not (supported := [it for it in found if it.outcome == "supported"]):
        return replace(min(found, key=lambda it: it.outcome == "unsupported"), cut_short=cut_short)
    return replace(
        supported[0],
        cases=sum(it.cases for it in supported),
        message="; ".join(it.message for it in supported),
        bounds=list(dict.fromkeys(bound for result in supported for bound in result.bounds)),
        cut_short=cut_short,
    )


def _deserves_more(trials: DerivedTrials, exhaustive: bool) -> bool:
    """Whether the second round may decide what the first did not."""
    counts = trials.counts
    if counts["cramped"] >= extent.FEW_CASES or counts["outgrown"] > counts["passed"]:
        return True
    if len(trials.passed) < extent.FEW_CASES and (
        counts["starved"] or counts["sampled"] or counts["unlikely"]
    ):
        return True
    return not (exhaustive or trials.blockers or (trials.passed and not trials.suspect))
