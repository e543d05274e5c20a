"""What the runner and its workers say to each other: JSON, one message a line."""

from msgspec import Struct

from tracker.witness.results import Result
from tracker.witness.written.discover import Found

LAST_INPUT_BYTES = 2**18  # of the file that tells, after a crash, which input a worker was trying


class Job(Struct, kw_only=True):
    root: str
    found: Found
    seconds: float
    case: str = ""


class Report(Struct, kw_only=True):
    effort: float | None = None  # sent once the witness is loaded; it stretches the time limit
    result: Result | None = None  # the best so far
    read: dict[str, str] = {}  # digests of the project's files that it has opened
    fault: str = ""  # what was raised outside any call of the witness; the worker is then not used again
    done: bool = False
