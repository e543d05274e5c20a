"""What `Read.lean` prints, and the facts that are kept of it."""

from enum import IntEnum
from typing import NamedTuple

from msgspec import Struct

UNSAFE = "it is or uses `unsafe` code, which the kernel does not check"
TOOLCHAIN = "toolchain"


class _Line(Struct, array_like=True, gc=False):
    """Modules are numbered in the order of their lines, and constants across modules."""


class ModuleLine(_Line, tag="module"):
    name: str
    stray: bool  # neither vouched for nor the toolchain's, so not read
    imports: list[int]


class IndexLine(_Line, tag="index"):
    constants: int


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
    first_shape: Shape | None  # that of algorithm 1, if it differs
    negated: Shape | None
    type_shape: Shape | None  # of a definition, without its value


class MeaningLine(_Line, tag="meaning"):
    """A constant outside the project that a statement or a definition leads to."""

    number: int
    module: int
    name: str
    kind: str  # `TOOLCHAIN` for any of Lean's own
    shape: Shape | None = None  # None for the toolchain's, and for those whose digest is known
    constructors: list[str] = []


class FoundLine(_Line, tag="found"):
    name: str
    numbers: list[int]


class EndLine(_Line, tag="end"):
    pass


Line = (
    ModuleLine
    | IndexLine
    | HashesLine
    | NamedLine
    | DependencyLine
    | ConstantLine
    | MeaningLine
    | FoundLine
    | EndLine
)


class Reach(Struct, array_like=True, frozen=True, gc=False):
    """What a constant rests on, all the way down."""

    axioms: tuple[str, ...] = ()
    foreign_holes: tuple[str, ...] = ()  # keys of dependencies' constants that have a hole
    doubts: tuple[str, ...] = ()  # why the kernel's word is not enough


class Naming(IntEnum):
    """How the digest of a statement holds a definition that it mentions."""

    BY_NAME = 0
    BY_CONTENT = 1  # an instance, whose name nobody writes
    INLINED = 2  # a macro made up its name, so it counts as part of whatever mentions it
    GENERATED = 3  # the same for Lean's own auxiliaries, and in algorithm 1 too


class Digest(NamedTuple):
    """Of what one constant says."""

    digest: str
    mentions: tuple[str, ...]  # keys of the project's definitions that it leads to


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
    naming: Naming
    label: str  # how digests spell it, where that is not its name
    digest: str  # by algorithm 2, which knows the constants of dependencies by their keys alone
    negates: str
    mentions: tuple[str, ...]  # keys of the project's definitions that its digest leads to
    first: Digest | None  # by algorithm 1, if that differs
    deep_digest: str  # by algorithm 3, which holds what those constants mean
    foreign_mentions: tuple[int, ...]  # positions in `ModuleFacts.foreign_digests`
    sole_use: str = ""  # the key of the one constant that its proof mentions, if it mentions no other
    type_digest: str = ""  # of a definition, by algorithm 2
    has_open_data: bool = False  # what it says has a `sorry`, as opposed to its proofs

    @property
    def first_digest(self) -> Digest:
        return self.first or Digest(self.digest, self.mentions)


class ModuleFacts(Struct, array_like=True):
    constants: list[Constant]
    foreign_names: list[str]
    foreign_digests: list[tuple[str, str]]  # names and digests of what its shapes mention in dependencies
    foreign_axioms: dict[str, str]  # the same for the axioms of dependencies that it rests on


class Uncleared(NamedTuple):
    """Why a module that may have switched the kernel off is unchecked."""

    code: str  # of the problem
    message: str


class ModuleHeader(Struct, array_like=True, gc=False):
    digest: str  # of its facts
    trace: str  # of Lake's record of the compilation
    doubt: Uncleared | None  # why the whole module is unchecked
    withheld: bool  # some of it rests on a module that no replay has cleared


class Foreign(Struct, array_like=True):
    """A constant of a dependency that a plan names."""

    module: str
    kind: str
    reach: Reach
    digest: str = ""  # of what it says
