"""What the search needs of whatever it tests, and the budget of one search."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import IntEnum
from typing import Any, Literal, NamedTuple

from tracker.witness.results import Point, Relation
from tracker.witness.search.choices import Choice, Filler, Trial
from tracker.witness.search.values import simplest

ClaimId = str | tuple[str, int]  # a claim's name, else its file and line

Kind = Literal[
    "passed",
    "failed",
    "error",
    "excluded",  # by a premise
    "silent",  # it made no claim
    "rejected",  # its choices lead to no input
    "undecided",
    "unchecked",  # floats saw a tie, and there was no time to look closer; it counts for nothing
]


class Care(IntEnum):
    """When an input is run precisely. A violation always is."""

    CLIMBING = 0  # for a tie, while the budget allows
    USUAL = 1  # also now and then, and for a new record
    TIES = 2  # for every tie
    LISTING = 3  # the same, for one of a whole domain, of which little is kept
    EDGE = 4  # unless that costs very much
    PRECISE = 5


class Failure(Exception):
    """Ends a search: an input broke a claim, or raised."""

    def __init__(self, kind: Kind, trial: Trial, choices: list[Choice], cause: object, verdict: Any) -> None:
        self.kind = kind
        self.trial = trial
        self.choices = choices
        self.cause = cause  # shrinking keeps it the same
        self.verdict = verdict  # the details, which mean nothing to the search


class _Spent(Exception):
    pass


class Tried(NamedTuple):
    """What is kept of an input."""

    kind: Kind
    trial: Trial
    choices: list[Choice]
    valid: bool  # it meets the premises, apart from the dropped one, which it must break
    scores: dict[ClaimId, tuple[float, float]]  # by inequality: closeness and gap; 0 is a tie
    progress: float  # toward meeting the premises; higher is nearer
    guards: list[tuple[float, float]]  # the sides of the last comparisons in premises
    decided: bool  # precisely
    excluded_by: str | None


class Trials(ABC):
    """One search of one statement. With a `dropped` premise, only inputs that break it count."""

    literals: Sequence[float] = ()  # the numbers that the statement mentions
    pins = 0  # how many cases are always tried
    only_pinned = False
    listed = False  # whether every input so far came from a range or a list
    always_listed = 1000  # a domain of this size is tried in full, whatever that costs
    overrun = math.inf  # the work beyond its share that a phase may spend on the inputs that it owes

    def __init__(self, budget: float, deadline: float, dropped: str | None) -> None:
        self.budget = budget
        self.deadline = deadline  # of `time.monotonic`, for inputs that are slower than their counted work
        self.dropped = dropped
        self.seen: dict[Trial, Tried] = {}
        self.relations: dict[ClaimId, Relation] = {}
        self.out_of_time = False
        self._limit = math.inf
        self._owed = 0  # inputs that this phase tries even if its budget is spent
        self._overrun = math.inf  # of this phase

    @property
    @abstractmethod
    def work(self) -> float:
        """In about microseconds. It is counted, not timed, so that a search is repeatable."""

    @property
    @abstractmethod
    def input_cost(self) -> float:
        """The work of one input, without its precise runs."""

    @abstractmethod
    def attempt(self, trial: Trial, care: Care = Care.USUAL, filler: Filler = simplest) -> Tried:
        """Tries one input, and raises `Failure` if it is a counterexample."""

    @abstractmethod
    def without(self, premise: int, budget: float) -> "Trials":
        """A search of the same statement without the premise at that position."""

    @abstractmethod
    def raise_unless_breaking(self, failure: Failure) -> None:
        """Of a search without a premise: raises `Failure` if its counterexample meets that premise too."""

    @abstractmethod
    def point(self, failure: Failure) -> Point:
        """A counterexample in words."""

    def is_light(self, trial: Trial) -> bool:
        """Whether trying the input takes no more work than is counted."""
        return True

    def approach(self, trial: Trial) -> Tried:
        """Like `attempt`, but `progress` may count all premises, so that none is lost for another."""
        return self.attempt(trial, Care.CLIMBING)

    def attempt_zero_divisors(self, trial: Trial) -> bool:
        """Tries nearby inputs at which a divisor is 0. Tells whether the input has any divisor."""
        return False

    @property
    def valid(self) -> list[Tried]:
        return [tried for tried in self.seen.values() if tried.valid]

    @contextmanager
    def phase(self, share: float, *, at_least: int = 0) -> Iterator[None]:
        """Cuts its body short after that share of the budget, but not before so many inputs.

        Those may overrun it only so far, unless the share is more than the whole, as for listing a domain.
        """
        before = self._limit
        self._limit, self._owed = min(before, self.work + share * self.budget), at_least
        self._overrun = self.overrun if share <= 1 else math.inf
        try:
            with suppress(_Spent):
                yield
        finally:
            self._limit = before

    def _spend(self) -> None:
        is_owed = self._owed > 0 and self.work <= self._limit + self._overrun
        if not is_owed and self._limit < math.inf:
            self.out_of_time |= time.monotonic() > self.deadline
            if self.work > self._limit or self.out_of_time:
                raise _Spent
