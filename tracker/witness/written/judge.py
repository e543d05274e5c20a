"""What one input shows. Floats only steer: whatever they leave in doubt is run again precisely."""

import math
import sys
from collections.abc import Container
from dataclasses import dataclass, field

from tracker.witness.errors import WitnessError
from tracker.witness.numbers.real import (
    FIRST_DIGITS,
    MOST_DIGITS,
    DomainError,
    Real,
    Undecided,
    precision,
    state,
)
from tracker.witness.search.choices import Choice, Rejected
from tracker.witness.search.trials import Kind
from tracker.witness.written import measures
from tracker.witness.written.measures import FloatDoubt, Measure
from tracker.witness.written.precise.loader import TooManySteps
from tracker.witness.written.roots import closed_forms, exact_border
from tracker.witness.written.subject import Call, LoadedWitness, Mode

Instead = dict[int, Real] | None  # by position, the exact values of real choices

_MPMATH_DIGITS = (FIRST_DIGITS, 150, MOST_DIGITS)
_OBSTACLES: dict[type[BaseException], str] = {
    Rejected: "one of its strategies draws only floats",
    TooManySteps: "one of its loops ends only in floats",
}


@dataclass(slots=True)
class Verdict:
    kind: Kind
    call: Call
    mode: Mode = "float"
    measures: list[Measure] = field(default_factory=list)
    tolerant: bool = False  # floats had a say
    tied: bool = False  # a comparison before the claims was too close to call
    doubt: FloatDoubt = FloatDoubt.NONE

    @property
    def failure(self) -> Measure | None:
        """The first claim that is false, by a gap if any is."""
        return min((it for it in self.measures if not it.true), key=lambda it: it.tied, default=None)


class Judge:
    def __init__(self, subject: LoadedWitness, dropped: Container[str] = ()) -> None:
        self.subject = subject
        self.dropped = dropped
        self.tolerance_reason = ""  # why floats had a say, if they ever did
        self._digits = FIRST_DIGITS  # what the last input needed, which the next is likely to need too

    def first_look(self, call: Call) -> Verdict:
        """From a call in floats."""
        verdict = Verdict(_kind(call), call)
        try:
            verdict.doubt = measures.doubt_of_conditions(call.run)
            if verdict.kind == "passed":
                verdict.measures, doubt = measures.in_floats(call.run)
                verdict.doubt = max(verdict.doubt, doubt)
        except (WitnessError, TypeError) as error:
            verdict.kind, call.error = "error", error
        if verdict.kind in ("error", "undecided"):
            verdict.doubt = FloatDoubt.SERIOUS
        return verdict

    def decide(self, rough: Verdict) -> Verdict:
        verdict = self._closer_look(rough)
        failure = verdict.failure
        # Where a function nears its limit, floats round both sides of a strict inequality to a tie.
        if verdict.tolerant and failure and failure.tied and not all(map(self._is_plain, rough.call.choices)):
            verdict.kind = "undecided"
        return verdict

    def _is_plain(self, choice: Choice) -> bool:
        size = abs(choice.value)
        if choice.kind != "float" or size == 0:
            return True
        given = choice.value in (choice.low, choice.high) or size in self.subject.literals
        return bool(1e-3 <= size <= 1e6 and (given or float(f"{size:.3g}") == size))

    def _closer_look(self, rough: Verdict) -> Verdict:
        if rough.kind == "rejected" or isinstance(rough.call.error, TooManySteps):
            return rough
        verdict = self._precisely(rough.call)
        if verdict.kind in ("passed", "excluded", "silent") and not verdict.tolerant:
            verdict = self._on_border(rough.call, verdict)
        if verdict.kind == "undecided":
            return rough if rough.doubt == FloatDoubt.NONE else verdict
        if verdict.kind == "rejected" or (verdict.kind == "error" and not self._is_real_error(verdict)):
            return self._tolerantly(rough, verdict.call.error)
        if verdict.kind == "error" and isinstance(rough.call.error, ValueError):
            verdict.call.error = rough.call.error  # in Python's own words
        if verdict.tolerant:
            self.tolerance_reason = self.tolerance_reason or "some of its numbers come from code in floats"
            if verdict.kind == "failed" and (second := self._tolerantly(rough, None)).kind != "failed":
                return second
        return verdict

    def _on_border(self, rough: Call, verdict: Verdict) -> Verdict:
        if any(name in self.dropped for name in verdict.call.run.failed):
            return verdict
        border = exact_border(verdict.call, lambda instead: self._again(MOST_DIGITS, rough, instead))
        if border is None and any(it.relation == "<" and measures.is_close(it) for it in verdict.measures):
            self.subject.work += 150
            border = closed_forms(verdict.call)
        if border is None:
            return verdict
        self._digits = MOST_DIGITS
        on_it = self._precisely(rough, border)
        says_more = on_it.kind == "failed" or (on_it.kind, verdict.kind) == ("passed", "excluded")
        return on_it if says_more else verdict

    def _is_real_error(self, verdict: Verdict) -> bool:
        """As opposed to one that comes of handing a `Real` to code that wants a float."""
        of_arithmetic = isinstance(verdict.call.error, ZeroDivisionError | DomainError)
        return of_arithmetic and not verdict.tolerant and "numpy" not in self.subject.floats.loader.libraries

    def _precisely(self, rough: Call, instead: Instead = None) -> Verdict:
        verdict = self._at(self._digits, rough, instead)
        if state.unenclosed:
            self._digits = FIRST_DIGITS
            return self._until_steady(verdict, rough, instead)
        if verdict.mode == FIRST_DIGITS and (
            verdict.kind == "undecided" or (state.tied and not state.leaked)
        ):
            verdict = self._at(MOST_DIGITS, rough, instead)
        self._digits = MOST_DIGITS if state.tied and not state.leaked else FIRST_DIGITS
        failure = verdict.failure
        rests_on_tie = verdict.tied or (failure and failure.tied and not _is_exact(failure))
        if verdict.kind in ("failed", "error") and rests_on_tie and not verdict.tolerant:
            # `tanh x < 1` is true at x = 10⁶, though no precision shows it.
            state.watching = True
            self._at(MOST_DIGITS, rough, instead)
            state.watching = False
            if state.extreme:
                verdict.kind = "undecided"
        return verdict

    def _until_steady(self, verdict: Verdict, rough: Call, instead: Instead) -> Verdict:
        """mpmath's numbers carry no bound on their error: a gap counts only if it keeps its sign and size."""
        for digits in _MPMATH_DIGITS[1:]:
            before, verdict = verdict, self._at(digits, rough, instead)
            if len(before.measures) != len(verdict.measures) or not verdict.measures:
                continue
            pairs = list(zip(before.measures, verdict.measures, strict=True))
            verdict.measures = [measures.as_tie(now) if _vanishes(old, now) else now for old, now in pairs]
            verdict.kind = "failed" if verdict.failure else "passed"
            if not verdict.failure or any(not now.true and _is_steady(old, now) for old, now in pairs):
                break
        return verdict

    def _at(self, digits: int, rough: Call, instead: Instead = None) -> Verdict:
        call = self._again(digits, rough, instead)
        verdict = Verdict(_kind(call), call, digits, tied=state.tied)
        if verdict.kind == "passed":
            try:
                with precision(digits):
                    verdict.measures = measures.precisely(call.run)
            except Undecided:
                verdict.kind = "undecided"
            except (WitnessError, TypeError) as error:
                verdict.kind, call.error = "error", error
        self.subject.work += 60 + 25 * len(verdict.measures)
        verdict.tolerant = state.leaked
        if verdict.failure:
            verdict.kind = "failed"
        return verdict

    def _tolerantly(self, rough: Verdict, cause: BaseException | None) -> Verdict:
        call = self._again("tolerant", rough.call)
        if call.error or (rough.call.error and isinstance(cause, type(rough.call.error))):
            call = rough.call
        verdict = Verdict(_kind(call), call, "tolerant", tolerant=True)
        if verdict.kind == "passed":
            try:
                verdict.measures = measures.within_tolerance(call.run)
            except (WitnessError, TypeError) as error:
                verdict.kind, call.error = "error", error
        if verdict.failure:
            verdict.kind = "failed"
        if cause and verdict.kind != "error" and not self.tolerance_reason:
            self.tolerance_reason = _OBSTACLES.get(type(cause)) or f"a precise run raised {cause!r}"
        return verdict

    def _again(self, mode: Mode, rough: Call, instead: Instead = None) -> Call:
        # A loop that ends only because floats underflow would never end in precise arithmetic.
        steps = sys.maxsize if rough.error else 1000 * rough.steps + 100_000
        return self.subject.call(
            mode,
            rough.trial,
            _no_more_choices,
            dropped=self.dropped,
            steps=min(steps, rough.steps + 5_000_000),
            seed=rough.seed,
            instead=instead,
            keep_inputs=True,
        )


def _no_more_choices(*_: object) -> None:
    raise Rejected


def _kind(call: Call) -> Kind:
    if isinstance(call.error, Rejected):
        return "rejected"
    if isinstance(call.error, Undecided):
        return "undecided"
    if call.error:
        return "error"
    return "excluded" if call.excluded else "passed" if call.run.claims else "silent"


def _is_exact(measure: Measure) -> bool:
    return all(not isinstance(side, Real) or side.is_exact for side in (measure.lhs, measure.rhs))


def _vanishes(before: Measure, now: Measure) -> bool:
    return now.relation != "holds" and abs(now.gap) < 1e-20 * abs(before.gap) < math.inf


def _is_steady(before: Measure, now: Measure) -> bool:
    if now.relation == "holds":
        return not before.true
    return bool(now.gap) and math.isclose(before.gap, now.gap, rel_tol=0.01)
