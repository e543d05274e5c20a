"""The records that readers produce, analysis fills in and reports show.

Every `file` is a POSIX path from the project root, and lines count from 1.
A declaration's *key* is `Module:name`; a node's *full id* is `mission/node`.
"""

from collections.abc import Iterable, Mapping
from enum import IntEnum, StrEnum, auto
from sys import intern
from typing import Literal, get_args

from msgspec import Struct

Evidence = Literal["source", "log", "kernel"]
Role = Literal["goal", "companion", "milestone", "infrastructure", "definition"]
Severity = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)  # the worst first
Action = Literal["state", "prove", "fix", "witness", "review"]
Outcome = Literal["supported", "refuted", "vacuous", "error", "stale", "none", "inconclusive", "unsupported"]
# How a node counts among the witnesses: by its outcome, or by the reason why it has none.
Coverage = Literal[
    "supported",
    "refuted",
    "thin",  # supported, but by one or two cases only
    "vacuous",
    "error",
    "stale",
    "inconclusive",
    "unsupported",
    "not run",
    "not built",
    "not stated",
]
Origin = Literal["written", "derived"]
PlanKind = Literal["mission", "blueprint", "statements", "project"]

UNDECIDED: tuple[Outcome, ...] = ("inconclusive", "unsupported")  # a derived witness ran, and says nothing


class Status(StrEnum):
    """Worst first: where several apply, the first wins."""

    DISPROVED = "disproved"
    BROKEN = "broken"
    UNSTATED = "unstated"
    OPEN = "open"
    CONDITIONAL = "conditional"
    AXIOMATIC = "axiomatic"
    UNCHECKED = "unchecked"
    CITED = "cited"
    PROVED = "proved"


_RANK = {status: rank for rank, status in enumerate(Status)}


def worst(statuses: Iterable[Status]) -> Status:
    return min(statuses, key=_RANK.__getitem__)


def worst_first(counts: Mapping[Status, int]) -> dict[Status, int]:
    """Without zeros."""
    return {status: counts[status] for status in Status if counts.get(status)}


def weakest(evidence: Iterable[Evidence]) -> Evidence:
    return min(evidence, key=("source", "log", "kernel").index, default="source")


class Problem(Struct, frozen=True):
    """A fault in readable input. Reports go on and show it."""

    code: str
    severity: Severity
    file: str
    line: int
    message: str
    node: str = ""  # full id, where the problem is about one node
    evidence: Evidence | None = None  # what a finding about Lean rests on


class Doubt(IntEnum):
    """Why Lean has not confirmed a declaration. Its `reason` says the same in words."""

    NONE = 0
    NOT_BUILT = auto()
    STALE = auto()
    AFTER_EXIT = auto()
    NOT_PRODUCED = auto()
    UNSAFE = auto()
    OTHER = auto()


Span = tuple[int, int, int]  # offsets into a file's text: of the docstring, of the keyword, and of the end


class HoleGoal(Struct, frozen=True):
    line: int
    column: int | None = None  # from 0; this and the goal are known only after a build
    goal: str | None = None  # with its hypotheses, as Lean prints it


class Declaration(Struct, kw_only=True, array_like=True, gc=False):
    name: str
    module: str
    file: str  # empty for a declaration of a dependency
    line: int  # of the name
    end_line: int
    kind: str  # theorem, def, instance, axiom, opaque, structure, inductive or example
    status: Status
    evidence: Evidence
    axioms: tuple[str, ...] = ()  # all that it reaches, as far as the evidence shows
    extra_axioms: tuple[str, ...] = ()  # those of them that are not allowed, `sorryAx` apart
    holes: tuple[int, ...] = ()  # lines, where the source or the log shows them
    rests_on: tuple[str, ...] = ()  # keys of the direct uses that lead to a hole or an extra axiom
    may_rest_on: tuple[str, ...] = ()  # in a snapshot, without a build: further uses that likely lead to one
    reason: str = ""  # Lean's error, or why it is unchecked (also where a worse status wins)
    doubt: Doubt = Doubt.NONE
    private: bool = False
    test: bool = False  # in the `testDriver` library
    position: int | None = None  # among the declarations that the scanner finds in its module
    span: Span | None = None
    doc: str = (
        ""  # this and the next four take lexing the file, so `Declarations` says where it fills them in
    )
    statement: str = ""  # source text from the keyword up to the proof or body
    variables: str = ""  # the section variables that may apply, where there is no signature
    signature: str = ""  # as Lean prints it, after a build
    goals: tuple[HoleGoal, ...] = ()  # one for each hole
    solutions: tuple[str, ...] | None = None  # of a statement kept apart from its proofs: keys, best first
    comments: tuple[str, ...] = ()  # those above a hole, filled in with `doc`
    disproved_by: str = ""  # the key of the project's theorem that is its negation

    @property
    def key(self) -> str:
        return intern(f"{self.module}:{self.name}")  # a million edges share a few keys

    @property
    def shown(self) -> str:
        """The statement with all that it assumes."""
        written = f"variable {self.variables}\n{self.statement}" if self.variables else self.statement
        return self.signature or written


class Meaning(Struct, frozen=True):
    """Digests of what a declaration says. Only those of the same evidence can be compared.

    Proofs, comments and layout do not count. A definition's own body is part of `statement`.
    """

    statement: str
    parts: dict[str, str]  # by name, each project definition (from source also variable, notation) reached
    negates: str = ""  # kernel only: when the type is `¬ T`, the `statement` digest of a theorem of type T


class Finding(Struct, kw_only=True, frozen=True, omit_defaults=True):
    """A sign that a statement says nothing, or not what was meant, or that a step of its proof is false."""

    code: str
    message: str  # one sentence with the evidence, which reads on from the declaration's name
    name: str = ""  # of the declaration
    line: int = 0  # of the hole, where it is about one
    about: tuple[str, ...] = ()  # the project's definitions that cause it, so that it can be accepted once
    accepted: str = ""  # the maintainer's reason

    @property
    def text(self) -> str:
        return f"`{self.name}` {self.message}"


class Witness(Struct, kw_only=True, frozen=True):
    """What a node shows of its witnesses. Full results are in `tracker.witness.results`."""

    outcome: Outcome = "none"
    detail: str = ""  # one line: the counterexample, the error, the tightness or what went stale
    file: str = ""
    line: int = 0
    digest: str = ""  # of the written witnesses and the helpers that they import
    origin: Origin | None = None  # of the outcome; a derived witness has the place of its Lean statement
    stand_in: str = ""  # what it tests in the statement's place, if not the statement
    is_thin: bool = False  # it is supported, but by one or two cases only
    blocker: str = ""  # the constant that made it unsupported
    findings: tuple[Finding, ...] = ()  # of all its declarations, the accepted ones too
    holes: tuple[tuple[str, int, Outcome], ...] = ()  # for each goal: the declaration, the line, its outcome

    @property
    def open_findings(self) -> list[Finding]:
        return [finding for finding in self.findings if not finding.accepted]

    @property
    def needs_review(self) -> bool:
        """A derived witness that is vacuous has a finding, which a maintainer may have accepted."""
        is_vacuous = (self.outcome, self.origin) == ("vacuous", "written")
        return self.outcome == "refuted" or is_vacuous or any(not it.accepted for it in self.findings)

    @property
    def is_undecided(self) -> bool:
        return self.outcome in UNDECIDED

    @property
    def origin_json(self) -> dict[str, str | bool]:
        """Where the outcome comes from, and what limits it."""
        keys: dict[str, str | bool | None] = {
            "origin": self.origin,
            "stand_in": self.stand_in,
            "thin": self.is_thin,
            "blocker": self.blocker,
        }
        return {key: value for key, value in keys.items() if value}


class PlannedNode(Struct, kw_only=True, omit_defaults=True, gc=False):
    """A node as a plan writes it."""

    id: str
    role: Role
    file: str
    line: int
    title: str = ""
    statement: str = ""  # LaTeX in a blueprint, else Markdown with `$` maths
    proof: str = ""  # the prose proof, in the same language
    lean: list[str] = []  # `name` or `Module:name`
    uses: list[str] = []  # an id of the same mission, else a full id
    proof_uses: list[str] = []  # like `uses`, where the plan tells the proof's edges apart
    use_places: dict[str, tuple[str, int]] = {}  # file and line of each written use
    lean_place: tuple[str, int] | None = None  # the same for the Lean names
    infers_uses: bool = False  # the plan takes its edges from Lean, so they cannot drift
    group: str = ""
    locator: str = ""
    note: str = ""
    see: list[str] = []
    cited: str = ""
    issue: int | None = None
    difficulty: str = ""
    priority: int | float = 0  # higher first
    tags: list[str] = []
    assignee: str = ""
    hold: str = ""  # why it is offered to nobody
    goal_rank: int = 0  # from 1, where the plan's reader chose the goals and so knows the main one
    wants_witness: bool = False
    marked_stated: bool = False  # the plan says that the statement is in Lean
    marked_by_hand: bool = False  # and says so with a mark, such as `\leanok`, not just by naming it
    marked_not_ready: bool = False
    claimed_status: str = ""  # a `-- status` header: shown, never believed


class CitedName(Struct, frozen=True):
    """A Lean name in a plan's proof or running text. It must exist, and gives no status."""

    name: str
    file: str
    line: int
    node: str = ""  # the id of the one whose text has it


class Plan(Struct, kw_only=True):
    id: str
    kind: PlanKind
    file: str
    title: str = ""
    source: str = ""
    readme: str = ""  # Markdown with maths
    macros: str = ""  # LaTeX definitions that the statements use
    nodes: list[PlannedNode] = []
    cited_names: list[CitedName] = []
    build_modules: list[str] = []  # needed for its statuses, beyond those that its nodes name
    problems: list[Problem] = []


class Node(Struct, kw_only=True, omit_defaults=True, gc=False):
    """A planned or discovered node, with what Lean says of it."""

    id: str
    mission: str
    plan: PlannedNode  # made up from the declaration for a discovered node
    declared: bool
    status: Status
    evidence: Evidence
    declarations: list[str] = []  # keys of those that were found
    missing: list[str] = []  # names that were not
    planned_uses: list[str] = []  # full ids
    actual_uses: list[str] = []  # full ids
    witness: Witness = Witness()
    coverage: Coverage | None = None  # none for a node that is not counted, such as a definition
    outside_plan: bool = False  # it has a hole, and no planned node rests on it
    former_doubt: str = ""  # what a build that is now outdated showed against this same statement

    @property
    def full_id(self) -> str:
        return intern(f"{self.mission}/{self.id}")


class RestsOn(Struct, kw_only=True):
    """The names of the holes and extra axioms beneath a node."""

    holes: list[str]
    axioms: list[str]
    likely_holes: list[str]  # those that only a guess from the source reaches
    likely_axioms: list[str]
    complete: bool  # the kernel says that there is no other


class Goal(Struct):
    """A goal as `status` shows it."""

    id: str
    status: Status
    rests_on: RestsOn


class Mission(Struct, kw_only=True):
    id: str
    title: str
    plan: Plan
    nodes: list[Node]  # declared ones in the plan's order, then discovered ones
    counts: dict[Status, int]  # of declared nodes, without zeros
    progress: dict[Status, int]  # what a bar shows: `counts`, but all declarations for `project`
    goals: int = 0
    outside_plan: int = 0  # how many of its nodes are
    leading_goals: list[Goal] = []  # the few that `status` shows
    witnesses: dict[Coverage, int] = {}  # how many of its nodes have each, without zeros
    blockers: dict[str, int] = {}  # how many nodes each constant leaves unsupported, the worst first


class Task(Struct, kw_only=True, gc=False):
    node: str  # full id
    action: Action
    ready: bool
    unlocks: int  # other nodes that finish when this one does
    waiting: int  # unfinished goals and milestones that use it, directly or not
    blocked_by: list[str] = []  # full ids of what it uses that is not stated
    claimed_by: list[str] = []  # GitHub logins, and the name given to `claim`
    claimed_until: float | None = None  # when a claim made with `claim` ends, in seconds since 1970
    claims_read: float | None = None  # when `sync` last read GitHub's claims, if it ever did
    issue: int | None = None
    declarations: list[str] = []  # keys of those to work on, where that is not all that the node names
    mends_plan: bool = False  # the plan calls the node unstated, yet shows that it is done
    closes_with: list[str] = []  # what `attempt` found for each hole, as Markdown


class Freshness(Struct, kw_only=True):
    """How many of the project's modules have which evidence."""

    modules: int
    current: int  # with current kernel evidence
    stale: int  # built once, but changed since, or resting on a change
    failed: int  # Lean reported an error


class Built(Struct, frozen=True):
    """What came of a build."""

    problems: list[Problem]
    freshness: Freshness
    unbuilt: list[str]  # files that no target reached
    failed: bool  # Lake did, or a replay


class Snapshot(Struct, kw_only=True):
    name: str
    missions: list[Mission]
    nodes: dict[str, Node]  # by full id
    declarations: dict[str, Declaration]  # by key: those that nodes name, and all that they rest on
    totals: dict[Status, int]  # of all the project's declarations outside tests
    tasks: list[Task]  # best first
    held: list[str] = []  # full ids of the nodes that would have a task, but for a `hold`
    problems: list[Problem]  # worst first
    freshness: Freshness


def percent(done: int, total: int) -> int:
    """Never 0 or 100 unless that is exact."""
    if done in (0, total):
        return 100 if done else 0
    return min(99, max(1, round(100 * done / total)))
