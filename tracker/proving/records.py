"""What is judged, and what comes of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tracker.lean.names import split_key
from tracker.model import Action, Outcome, Status, worst


class Reason(NamedTuple):
    """Why a task is not done."""

    code: str
    message: str


class Refused(Exception):
    """An answer cannot be judged any further."""

    def __init__(self, code: str, *messages: str) -> None:
        self.reasons = [Reason(code, message) for message in messages]
        statuses = {"does-not-compile": Status.BROKEN, "not-declared": Status.UNSTATED}
        self.status = statuses.get(code, Status.UNCHECKED)


@dataclass(frozen=True)
class Leeway:
    """What the user lets pass, beyond a whole proof of the same statement."""

    sketch: bool = False
    fills: tuple[str, ...] = ()  # keys of the definitions whose holes for data may be filled


@dataclass(frozen=True)
class Answer:
    """A change to a module: from the text that a prover was given, to the text that it returned."""

    module: str
    names: tuple[str, ...]  # of the declarations that it proves, as the scanner names them in `given`
    given: str
    returned: str
    is_given_known: bool = True  # else `given` is only a guess: the problem as it would be posed today
    written: str = ""  # the prover's whole file, where `returned` was cut from that


class Examined(NamedTuple):
    """What `witness` made of a statement, or of the goal at one of its holes."""

    name: str
    hole: int | None  # which of its holes, from 1
    outcome: Outcome
    detail: str
    goal: str = ""  # at the hole, without its hypotheses

    @property
    def subject(self) -> str:
        return f"hole {self.hole} of `{self.name}`, `{self.goal}`," if self.hole else f"`{self.name}`"


@dataclass
class Verification:
    status: Status
    reasons: list[Reason]
    rests_on: list[str] = field(default_factory=list)  # names of open declarations
    applied_to: str = ""  # the file that now has the proof
    kind: Literal["proof", "sketch", "disproof"] | Action = "proof"  # an action, for a task that is no proof
    lemmas: list[str] = field(default_factory=list)  # keys of a sketch's new open lemmas
    examined: list[Examined] = field(default_factory=list)
    filled: list[str] = field(default_factory=list)  # names of the definitions that a reviewer must read
    disproof: str = ""  # the name of the theorem that proves the negation

    @property
    def passed(self) -> bool:
        return not self.reasons

    @property
    def new_tasks(self) -> list[str]:
        return [split_key(key)[1] for key in self.lemmas]

    @classmethod
    def together(cls, results: Iterable["Verification"]) -> "Verification":
        results = list(results)
        return cls(
            worst([Status.PROVED, *(result.status for result in results)]),
            list(dict.fromkeys(reason for result in results for reason in result.reasons)),
            sorted({hole for result in results for hole in result.rests_on}),
            kind="sketch" if any(result.kind == "sketch" for result in results) else "proof",
            lemmas=list(dict.fromkeys(key for result in results for key in result.lemmas)),
            examined=list(dict.fromkeys(row for result in results for row in result.examined)),
            filled=list(dict.fromkeys(name for result in results for name in result.filled)),
        )
