"""What a blueprint says, before and after its labels are resolved."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tracker.latex.source import Passage, Place
from tracker.model import PlannedNode

PLAN_ID = "blueprint"


class BlueprintNode(PlannedNode, kw_only=True, gc=False):
    """With the places of its hand-set marks, for the audit."""

    defines: bool = False  # by its environment, whatever role a `mission.toml` gives it
    labels: tuple[str, ...] = ()
    statement_mark: Place | None = None
    proof_mark: Place | None = None
    proof_place: Place | None = None
    has_marks: bool = True  # its language has `\leanok`; Verso does not
    cites: tuple[str, ...] = ()  # the Lean names in its proof, and of claims inside it
    is_theorem: bool = False  # by its environment, as opposed to a lemma or a corollary
    in_introduction: bool = False


class Span(NamedTuple):
    """A command and its arguments, by offsets into a file's text."""

    command: str
    file: str  # empty if a macro or a Lean file holds it, so that it cannot be edited in place
    start: int
    end: int


@dataclass(kw_only=True)
class Tag:
    """One `@[blueprint]` attribute."""

    label: str
    name: str
    place: Place
    environment: str = ""
    has_proof: bool = False
    title: str = ""
    statement: Passage
    proof: Passage
    uses: dict[str, Place] = field(default_factory=dict)  # labels
    proof_uses: dict[str, Place] = field(default_factory=dict)
    not_ready: bool = False
    issue: int | None = None
    reaches: list[str] = field(default_factory=list)  # labels of the tags that the source shows it to use


@dataclass(kw_only=True, eq=False)
class Block:
    """A statement or a proof."""

    environment: str
    place: Place
    title: str = ""
    chapter: str = ""
    section: str = ""
    text: list[str] = field(default_factory=list)
    labels: dict[str, Place] = field(default_factory=dict)
    inner_labels: list[str] = field(default_factory=list)  # of its equations and items
    lean: dict[str, Place] = field(default_factory=dict)
    cites: list[str] = field(default_factory=list)  # the Lean names of claims inside it
    uses: dict[str, Place] = field(default_factory=dict)
    mark: Place | None = None
    in_mathlib: bool = False
    not_ready: bool = False
    issue: int | None = None
    tag: Tag | None = None
    follows: "Block | None" = None  # for a proof: the nearest earlier statement
    proves: tuple[str, Place] | None = None
    follows_other: bool = False  # the nearest earlier statement is no node
    in_introduction: bool = False
    spans: list[Span] = field(default_factory=list)  # its `\begin`, its marks and its `\end`
