"""Which declarations are statements, and which are offered as their solutions. None of it is evidence."""

from dataclasses import dataclass, field
from sys import intern

from msgspec import Struct

from tracker.model import Problem

PLAN_ID = "statements"


class PosedStatement(Struct, gc=False):
    """A statement that solutions may prove."""

    module: str
    name: str
    file: str
    line: int

    @property
    def key(self) -> str:
        return intern(f"{self.module}:{self.name}")


class Solution(Struct, kw_only=True, gc=False):
    key: str
    module: str
    targets: tuple[str, ...]  # keys of the statements that it may be meant for, the likeliest first
    imports: tuple[str, ...] = ()  # keys of the statements that its file imports
    permitted_axioms: frozenset[str] | None = None  # where the layout limits them
    fills: frozenset[str] = frozenset()  # names of definitions that the statement leaves to it


@dataclass
class Catalogue:
    statements: dict[str, PosedStatement] = field(default_factory=dict)  # by key
    solutions: list[Solution] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
