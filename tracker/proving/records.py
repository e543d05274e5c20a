"""What is judged, and what comes of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tracker.model import Status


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
class Answer:
    """A change to a module: from the text that a prover was given, to the text that it returned."""

    module: str
    names: tuple[str, ...]  # of the declarations that it proves, as the scanner names them in `given`
    given: str
    returned: str
    is_given_known: bool = True  # else `given` is only a guess: the problem as it would be posed today


@dataclass
class Verification:
    status: Status
    reasons: list[Reason]
    rests_on: list[str] = field(default_factory=list)  # names of open declarations
    applied_to: str = ""  # the file that now has the proof

    @property
    def passed(self) -> bool:
        return not self.reasons
