"""What a blueprint says, before and after its labels are resolved."""

from dataclasses import dataclass, field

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


@dataclass(kw_only=True)
class Tag:
    """One `@[blueprint]` attribute."""

    label: str
    name: str
    place: Place
    environment: str
    title: str = ""
    statement: Passage
    proof: Passage
    uses: dict[str, Place] = field(default_factory=dict)  # labels
    proof_uses: dict[str, Place] = field(default_factory=dict)
    not_ready: bool = False
    issue: int | None = None
    used: bool = False  # by another tagged declaration, as far as the source shows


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
    uses: dict[str, Place] = field(default_factory=dict)
    mark: Place | None = None
    in_mathlib: bool = False
    not_ready: bool = False
    issue: int | None = None
    tag: Tag | None = None
    follows: "Block | None" = None  # for a proof: the nearest earlier statement
    proves: tuple[str, Place] | None = None
    depth: int = 0  # while it is read: the environments that are open inside it
