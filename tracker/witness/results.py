"""What running a witness found, written or derived, and how a written one's result is kept in the cache."""

import json
import re
import shlex
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, Literal

import msgspec
from msgspec import Struct

from tracker.model import UNDECIDED, Finding, Origin, Outcome
from tracker.store.cache import Cache

Relation = Literal["≤", "<", "=", "holds"]
# A step towards the false part of a conclusion: a side of `∧`, a premise, or a `∀` or `¬ ∃` with its value.
Step = tuple[Literal["left", "right", "premise", "all", "none"], str]

THIN_CASES = 2  # so few cannot stand for a search

_KIND = "witness"
_FORMAT = "1"


class Depth(IntEnum):
    """How hard a statement is searched. A stored result serves wherever no deeper one is wanted."""

    BRIEF = 0  # a proved theorem that only tests a meaning, or whose node has a written witness
    UNTIL_DECIDED = 1  # a proved node: briefly, and in earnest only if that gives too few cases
    FULL = 2  # with the search for needed premises


class Point(Struct, kw_only=True):
    """One claim at one input."""

    # Written: as JSON, where a fraction, an infinity or an object is text.
    # Derived: in Lean's syntax, types too, where `≈` marks what is only described.
    inputs: dict[str, Any]
    text: str  # the inputs in one line; of a written witness, as the arguments of `case`
    claim: str = ""  # its name, else its source text; empty where the witness raised
    relation: Relation = "holds"
    lhs: str = ""  # in decimal, with enough digits to differ from `rhs`; empty for a bare `holds`
    rhs: str = ""
    reads: str = ""  # the whole comparison, where `lhs` and `rhs` are not given
    conjunct: str = ""  # derived: the part of the claim that is false, where it has several
    outputs: dict[str, str] = {}  # derived: by its text, the value of each call of the project's functions
    outputs_text: str = ""  # those in one line
    instance: str = ""  # derived: the values at which an `∃` in the claim holds
    case: str = ""  # what `--case` takes to run this input again
    replay: str = ""  # the whole command

    @property
    def sides(self) -> str:
        """The claim as it reads here: `2 < 2`."""
        return f"{self.lhs} {self.relation} {self.rhs}" if self.lhs else self.reads or "false"


class Premise(Struct, kw_only=True):
    name: str
    needed: bool = False  # false means only "not shown to be needed"
    excluded: int = 0  # cases of the main search
    evidence: Point | None = None  # breaks this premise alone, and a claim


class Claim(Struct, kw_only=True):
    claim: str
    relation: Relation
    tightness: float | None = None


class Sample(Struct, kw_only=True):
    inputs: dict[str, float]  # those inputs that are plain numbers; may be empty
    ratio: float  # the largest lhs/rhs among the claims there


class ProofHints(Struct, kw_only=True):
    """What Lean needs to prove a statement false at its counterexample."""

    arguments: list[str] = []  # for each binder a Lean term, or nothing for a premise
    definitions: dict[str, str] = {}  # by name, the command for each constant that the arguments need
    steps: list[Step] = []
    lemmas: list[list[str]] = []  # a list for each theory that the statement uses
    facts: list[str] = []  # proofs about the irrational values that were met
    lemmas_of_facts: list[str] = []
    primitives: list[str] = []  # the keys of those that the statement reaches
    universes: list[int] = []  # the levels at which the statement was tried
    has_huge_power: bool = False  # which Lean's tactics would multiply out until memory ends


class Hole(Struct, kw_only=True):
    """The witness of the goal at one `sorry`, in its context."""

    line: int
    goal: str  # without its hypotheses
    outcome: Outcome = "none"  # until it is that of the statement, where the goal is all of that
    message: str = ""
    counterexample: Point | None = None
    cut_short: bool = False  # by the clock or a fault, so that another run may find more


class Result(Struct, kw_only=True):
    name: str  # of the function, or of the Lean declaration
    origin: Origin = "written"
    outcome: Outcome
    message: str = ""  # one line: the counterexample, the error, the tightness or what went stale
    node: str = ""  # full id
    file: str = ""
    line: int = 0
    cases: int = 0  # that met the premises and made a claim
    tightness: float | None = None  # the largest lhs/rhs of an inequality; rhs/lhs where both are negative
    tightest: Point | None = None
    counterexample: Point | None = None  # also of an inconclusive result that only a meaning refutes
    premises: list[Premise] = []
    notes: list[str] = []  # what a reader should know: limits of this run, and junk values that it met
    cut_short: bool = False  # by the clock or a fault, so that another run may find more

    # Of a written witness
    excluded: int = 0  # by a premise
    exhaustive: bool = False  # every input of a finite domain was tried
    error_at: Point | None = None
    claims: list[Claim] = []
    samples: list[Sample] = []  # at most 120, in a fixed order, the tightest among them
    tolerance: float | None = None  # relative; set where floats had to decide
    stand_in: str = ""  # what it tests in the statement's place, if not the statement
    printed: list[str] = []  # only when one case is replayed

    # Of a derived witness
    module: str = ""
    example: Point | None = None  # an input that met the premises
    bounds: list[str] = []  # what limited the search; of a refutation, only the chosen instances
    blocker: str = ""  # the constant that made it unsupported
    meanings: list[str] = []  # those of the project that it used
    depth: Depth = Depth.FULL
    hints: ProofHints = msgspec.field(default_factory=ProofHints)
    proof: str = ""  # the file in which Lean has confirmed the refutation
    unconfirmed: str = ""  # why Lean did not confirm it, if it was asked to
    unconfirmed_stamp: str = ""  # of all that Lean had then, so that it is not asked the same again
    findings: list[Finding] = []
    is_only_a_check: bool = False  # of a meaning, so that no finding was looked for
    suspects_vacuity: bool = False  # no case met the premises, and Lean has not yet tried to see why
    constant_probes: list[int] = []  # the positions of those that held, and that Lean has not yet tried
    probe: int | None = None  # the position of the consequence that was refuted, if not the statement itself
    is_checked: bool = False  # Lean has proved the negation, where it can give no status and keep no file
    stand_ins: dict[str, list[str]] = {}  # by definition, the trivial functions that meet it in its place
    holes: list[Hole] = []

    @property
    def key(self) -> str:
        """Of the declaration that it is derived from."""
        return f"{self.module}:{self.name}"

    @property
    def all_notes(self) -> list[str]:
        """With what Lean has said of it."""
        if self.proof:
            return [*self.notes, f"Lean confirms it: {self.proof}"]
        meanings = ", ".join(f"`{name}`" for name in self.meanings)
        if self.is_checked:
            return [*self.notes, "Lean confirms it"]
        notes = self.notes + [f"it rests on the meaning given to {meanings}"] * bool(meanings)
        return notes + [f"Lean did not confirm it: {self.unconfirmed}"] * bool(self.unconfirmed)

    @property
    def is_thin(self) -> bool:
        """It is supported by one or two cases, which are not known to be all that there are."""
        is_complete = self.exhaustive if self.origin == "written" else not self.bounds
        return self.outcome == "supported" and self.cases <= THIN_CASES and not is_complete

    @property
    def is_undecided(self) -> bool:
        return self.outcome in UNDECIDED

    @property
    def failed(self) -> bool:
        return self.outcome in ("refuted", "vacuous", "error")

    @property
    def points(self) -> list[Point]:
        evidence = (premise.evidence for premise in self.premises)
        return [it for it in (self.tightest, self.counterexample, self.error_at, *evidence) if it]

    def set_replays(self, target: str) -> None:
        for point in self.points:
            # A case has no quote, dollar or backslash, and double quotes serve in every shell.
            point.replay = f'obligations witness {shell_word(target)} --case "{point.case}"'


def undecided(module: str, name: str, reason: str, outcome: Outcome = "inconclusive") -> Result:
    """The result of a Lean statement that no search has decided."""
    return Result(module=module, name=name, origin="derived", outcome=outcome, message=reason)


def shell_word(text: str) -> str:
    """Lean's primed names read better between double quotes."""
    return f'"{text}"' if re.fullmatch(r"[\w./:-]*'[\w./:'-]*", text) else shlex.quote(text)


def case_token(plan: Sequence[Any], pin: int | None) -> str:
    """What `--case` takes for an input that cannot be written out: the choices that build it."""
    return json.dumps([pin, *plan], separators=(",", ":"))


def tightness_text(ratio: float) -> str:
    """Reads 1 only for a ratio that floats cannot tell from 1."""
    texts = (f"{ratio:.{digits}g}" for digits in (4, 8))
    return next((text for text in texts if text != "1"), f"1 - {1 - ratio:.1e}" if ratio < 1 else "1")


class StatementDigests(Struct, frozen=True):
    """Fingerprints of what a node says."""

    source: str
    kernel: str = ""  # empty without current kernel evidence
    environment: str = ""


class Stored(Struct, kw_only=True):
    """A result, with all that it depends on."""

    result: Result
    code: dict[str, str]  # digests, by file: the witness, its helpers, and what else it read
    statement: StatementDigests
    engine: str


def load(cache: Cache, keys: list[str]) -> dict[str, Stored]:
    stored = {}
    for key, content in cache.get_many(_KIND, dict.fromkeys(keys, _FORMAT), bytes).items():
        try:
            stored[key] = msgspec.json.decode(content, type=Stored)
        except msgspec.DecodeError:
            continue
    return stored


def store(cache: Cache, key: str, stored: Stored) -> None:
    # JSON, because MessagePack has no integers beyond 64 bits.
    cache.put(_KIND, key, _FORMAT, msgspec.json.encode(stored))
