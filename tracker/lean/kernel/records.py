"""What `Read.lean` prints, and the facts that are kept of it."""

from typing import NamedTuple

from msgspec import Struct

UNSAFE = "it is or uses `unsafe` code, which the kernel does not check"
REJECTED = "leanchecker rejects"


class _Line(Struct, array_like=True, gc=False):
    """Modules are numbered in the order of their lines, and constants across modules."""


class ModuleLine(_Line, tag="module"):
    name: str
    olean: str
    imports: list[int]


class HashesLine(_Line, tag="hashes"):
    module: int
    hashes: list[int]  # of the source, the `.ilean`, then each part of the `.olean`


class Shape(NamedTuple):
    text: str
    mentions: list[int]


class Range(NamedTuple):
    start_line: int
    start_column: int
    end_line: int
    end_column: int
    line: int  # this and the rest: of the name
    column: int
    name_end_line: int
    name_end_column: int


class NamedLine(_Line, tag="known"):
    """A constant that an earlier run has read."""

    number: int
    module: int
    name: str


class DependencyLine(NamedLine, tag="dependency"):
    kind: str
    uses: list[int]
    unsafe: bool


class ConstantLine(NamedLine, tag="constant"):
    kind: str
    type_uses: list[int]
    body_uses: list[int]
    user_name: str
    unsafe: bool
    range: Range | None
    shape: Shape
    negated: Shape | None


class FoundLine(_Line, tag="found"):
    name: str
    numbers: list[int]


class EndLine(_Line, tag="end"):
    pass


Line = ModuleLine | HashesLine | NamedLine | DependencyLine | ConstantLine | FoundLine | EndLine


class Reach(Struct, array_like=True, frozen=True, gc=False):
    """What a constant rests on, all the way down."""

    axioms: tuple[str, ...] = ()
    foreign_holes: tuple[str, ...] = ()  # keys of dependencies' constants that have a hole
    doubts: tuple[str, ...] = ()  # why the kernel's word is not enough


class Constant(Struct, array_like=True, gc=False):
    """A constant of a project module. All keys hold user names."""

    name: str  # as a user writes it
    raw_name: str  # empty unless it is private
    kind: str
    written: bool  # its name stands in the source
    owner: str  # for an auxiliary, the declaration that it is part of
    range: Range | None
    hole: bool  # in it or its auxiliaries
    reach: Reach
    uses: tuple[str, ...]  # declarations of the project, auxiliaries looked through
    statement_uses: tuple[str, ...]
    leads: tuple[str, ...]  # those uses through which it reaches something unsound
    foreign_uses: tuple[int, ...]  # positions in `ModuleFacts.foreign_names`
    transparent: bool  # shared or made on demand: to use it is to use its `uses`
    by_content: bool  # its name is an accident, so meanings hold its digest instead
    digest: str
    negates: str
    mentions: tuple[str, ...]  # project definitions that its meaning holds by name


class ModuleFacts(Struct, array_like=True):
    constants: list[Constant]
    foreign_names: list[str]


class ModuleHeader(Struct, array_like=True, gc=False):
    digest: str  # of its facts
    trace: str  # of Lake's record of the compilation
    doubt: str  # why the whole module is unchecked


class Foreign(Struct, array_like=True):
    """A constant of a dependency that a plan names."""

    module: str
    kind: str
    reach: Reach
