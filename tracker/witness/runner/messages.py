"""What the runner and its workers say to each other: JSON, one message a line."""

from msgspec import Raw, Struct

from tracker.lean.elaborated.records import Vocabulary
from tracker.witness.results import Depth, Result
from tracker.witness.written.discover import Found

LAST_INPUT_BYTES = 2**18  # of the file that tells, after a crash, which input a worker was trying


class Job(Struct, kw_only=True, tag=True):
    root: str
    found: Found
    seconds: float
    case: str = ""


class DerivedJob(Struct, kw_only=True, tag=True):
    """Without a statement, it asks at which constants lowering should stop."""

    root: str
    seconds: float
    name: str = ""
    module: str = ""
    depth: Depth = Depth.FULL
    lowered: Raw = Raw(b"null")


class Report(Struct, kw_only=True):
    effort: float | None = None  # sent once the witness is loaded; it stretches the time limit
    result: Result | None = None  # the best so far
    vocabulary: Vocabulary | None = None
    read: dict[str, str] = {}  # digests of the project's files that it has opened
    fault: str = ""  # what ended the job outside any call of the witness; the worker is not used again
    is_internal: bool = False  # the fault is an exception that no code of the project explains
    done: bool = False
