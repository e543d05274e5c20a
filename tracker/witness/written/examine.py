"""From a witness to its result: the search, the counterexample, the tightness and the premises."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from tracker.witness.numbers.real import TOLERANCE
from tracker.witness.results import Claim, Point, Premise, Result, Sample, tightness_text
from tracker.witness.search.choices import Trial
from tracker.witness.search.explore import explore
from tracker.witness.search.premises import MAX_PREMISES, find_needed
from tracker.witness.search.shrink import shrink
from tracker.witness.search.trials import Care, Failure
from tracker.witness.search.values import simplest
from tracker.witness.written.discover import Found
from tracker.witness.written.judge import Verdict
from tracker.witness.written.points import error_text, point
from tracker.witness.written.subject import ASSUME, LoadedWitness, trial_from_token
from tracker.witness.written.trials import WrittenTrials

_BUDGET = 500_000  # of `Subject.work`, for the main search; the premises share as much again
_MAX_SAMPLES = 120
_FEW_CASES = 20
_OUT_OF_TIME = "the search was cut short by the clock; raise --timeout, or make a case cheaper"


def examine(
    root: Path,
    found: Found,
    seconds: float,
    case: str = "",
    on_load: Callable[[LoadedWitness], None] | None = None,
) -> Iterator[Result]:
    """Yields a result after each step, because the witness may hang in the next."""
    result = Result(
        node=found.likely_node, name=found.name, file=found.file, line=found.line, outcome="error"
    )
    started = time.monotonic()
    try:
        trial = trial_from_token(case)
        subject = LoadedWitness(root, found, "" if trial else case)
    except (Exception, SystemExit) as error:
        yield replace(result, message=error_text(error, root))
        return
    with closing(subject):
        if on_load:
            on_load(subject)
        effort = float(subject.floats.domains.effort)
        seconds *= max(effort, 1)
        trials = WrittenTrials(subject, _BUDGET * effort, started + 0.5 * seconds)
        try:
            result.exhaustive = _replay(trials, trial) if trial else explore(trials)
            yield (survived := _survived(result, trials))
            if survived.outcome == "supported" and not case:
                trials.deadline = started + 0.8 * seconds
                yield from _with_needed_premises(survived, trials)
            elif survived.outcome == "vacuous":
                yield _with_strictest_premise(survived, trials)
        except Failure as failure:
            result.exhaustive = False
            yield _failed(result, trials, failure.verdict)
            if not case:
                again = WrittenTrials(subject, trials.budget, started + 0.9 * seconds)
                again.judge = trials.judge
                yield _failed(result, trials, shrink(again, failure).verdict)


def _replay(trials: WrittenTrials, trial: Trial) -> bool:
    if trial.pin is not None and not 0 <= trial.pin < len(trials.subject.floats.domains.pins):
        trial = Trial(trial.plan)
    trials.attempt(trial, Care.PRECISE)
    return False


def _counted(result: Result, trials: WrittenTrials) -> Result:
    premises = [Premise(name=name, excluded=count) for name, count in trials.premises.items()]
    stand_in = trials.subject.floats.domains.stand_in
    notes = [f"a stand-in: in the statement's place, it tests {stand_in}"] if stand_in else []
    if reason := trials.judge.tolerance_reason:
        notes.append(f"decided within a relative tolerance of {TOLERANCE:g}, not exactly: {reason}")
    return replace(
        result,
        cases=trials.counts["passed"],
        excluded=trials.counts["excluded"],
        premises=premises[:MAX_PREMISES],
        tolerance=TOLERANCE if reason else None,
        notes=notes,
        stand_in=stand_in,
    )


def _failed(result: Result, trials: WrittenTrials, verdict: Verdict) -> Result:
    result = _counted(result, trials)
    at = point(trials.subject, verdict, verdict.call.trial, verdict.failure)
    where = f" at {at.text}" if at.text else ""
    if error := verdict.call.error:
        message = f"{error_text(error, trials.subject.root)}{where and ';'}{where}"
        return replace(result, outcome="error", message=message, error_at=at)
    ratio = verdict.failure and verdict.failure.ratio
    message = f"{at.sides} is false{where}" if at.lhs else f"`{at.claim}` is false{where}"
    message = _labelled(result, message)
    return replace(result, outcome="refuted", message=message, counterexample=at, tightness=ratio)


def _survived(result: Result, trials: WrittenTrials) -> Result:
    result, counts, subject = _counted(result, trials), trials.counts, trials.subject
    result.cut_short = trials.out_of_time
    if not result.cases:
        if counts["undecided"]:
            return replace(result, message="no precision decides its claims; narrow the ranges")
        if counts["silent"]:
            return replace(result, message="it claims nothing; call `at_most`, `less`, `equal` or `holds`")
        return _vacuous(result, trials.premises, result.excluded)
    if not _is_repeatable(trials):
        return replace(
            result, message="the same input gives different values; take any random seed as an input"
        )
    result.outcome = "supported"
    result.exhaustive &= not counts["undecided"]
    result.claims = [
        Claim(
            claim=subject.claim_text(site), relation=relation, tightness=trials.tightest.get(site, (None,))[0]
        )
        for site, relation in trials.relations.items()
    ]
    result.message = "1 case" if result.cases == 1 else f"{'all ' * result.exhaustive}{result.cases:,} cases"
    if trials.tightest:
        result.tightness, result.tightest, result.samples = _tightest(trials)
    if result.tightness:  # that of `0 ≤ x` says nothing
        result.message += f", tightness {tightness_text(result.tightness)}"
    result.message = _labelled(result, result.message)
    result.notes += _limits(result, trials)
    return result


def _labelled(result: Result, message: str) -> str:
    """The message is all that most reports show."""
    return f"stand-in: {message}" if result.stand_in else message


def _is_repeatable(trials: WrittenTrials) -> bool:
    """Otherwise a precise run would speak of another input than the one that floats doubted."""
    trial = trials.valid[-1].trial if trials.valid else Trial()
    first, second = (trials.judge.first_look(trials.subject.call("float", trial, simplest)) for _ in range(2))
    return [repr(it.gap) for it in first.measures] == [repr(it.gap) for it in second.measures]


def _tightest(trials: WrittenTrials) -> tuple[float, Point, list[Sample]]:
    site, (ratio, trial) = max(trials.tightest.items(), key=lambda it: it[1][0])
    verdict = trials.judge.decide(trials.judge.first_look(trials.subject.call("float", trial, simplest)))
    there = [it for it in verdict.measures if it.site == site and it.ratio is not None]
    at = point(trials.subject, verdict, trial, max(there, key=lambda it: it.ratio or 0, default=None))
    kept = [sample for other, sample in trials.samples.items() if sample[1] <= ratio and other != trial]
    kept = [*kept[:: len(kept) // _MAX_SAMPLES + 1][: _MAX_SAMPLES - 1], trials.samples[trial]]
    samples = [
        Sample(inputs={name: float(it) for name, it in inputs.items() if abs(it) < 2**1023}, ratio=ratio)
        for inputs, ratio in kept
    ]
    return ratio, at, samples


def _limits(result: Result, trials: WrittenTrials) -> Iterator[str]:
    subject, domains = trials.subject, trials.subject.floats.domains
    if trials.out_of_time:
        yield _OUT_OF_TIME
    if undecided := trials.counts["undecided"]:
        yield f"inputs left out, because no precision decides them: {undecided:,}"
    if domains.only_pinned or subject.given:
        return
    if domains.listed and not (result.exhaustive or undecided) and result.cases > 1:
        yield "there are too many inputs to try them all; `effort=10` tries ten times as many"
    if result.cases < _FEW_CASES < result.excluded and not result.exhaustive:
        yield f"the premises excluded nearly every input ({result.excluded:,}); draw inputs that meet them"
    path = str(subject.floats.loader.path)
    for line, text in subject.floats.loader.compiled[path].claims.items():
        if line in subject.own_lines and (path, line) not in trials.reached and result.cases > 1:
            yield f"no input reached `{text}` on line {line}"


def _vacuous(result: Result, excluded: dict[str, int], tried: int) -> Result:
    message = "there is no input to try: a range is empty, or a filter refuses everything"
    if tried:
        name = max(excluded, key=excluded.__getitem__)
        message = f"no case meets the premises; `{name}` excluded most ({excluded[name]:,} of {tried:,})"
    return replace(result, outcome="vacuous", message=message)


def _with_strictest_premise(result: Result, trials: WrittenTrials) -> Result:
    """A call ends at the first premise that it fails, so later ones are counted by going on regardless."""
    counts, tried = Counter(dict.fromkeys(trials.premises, 0)), 0
    excluded = [it.trial for it in trials.seen.values() if it.kind == "excluded"]
    with trials.phase(1):
        for trial in excluded[:: len(excluded) // 1000 + 1]:
            counts.update(set(trials.survey(trial).run.failed))
            tried += 1
    return _vacuous(result, counts, tried) if counts.total() else result


def _with_needed_premises(result: Result, main: WrittenTrials) -> Iterator[Result]:
    broken = [(at, it) for at, it in enumerate(result.premises) if it.excluded and it.name != ASSUME]
    for trials in find_needed(main, broken, main.budget):
        if trials.out_of_time and not result.cut_short:
            result.cut_short = True
            result.notes.append(_OUT_OF_TIME)
        yield result
