"""What the source index takes and gives."""

from typing import Literal, NamedTuple

from msgspec import Struct

from tracker.errors import FileChanged
from tracker.files import digest, read_bytes
from tracker.model import Span

Kind = Literal["theorem", "def", "instance", "axiom", "opaque", "structure", "inductive", "example"]


class SourceFile(Struct, gc=False):
    module: str  # as Lean prints it, with «» where a part needs them
    file: str
    loaded: bytes | None  # None until the file is read
    digest: str  # of its content
    test: bool = False
    size: int = 0  # needed only while it is not loaded
    root: str = ""  # the folder that `file` counts from, likewise
    late: bool = False  # it may be read again, at the risk of finding it changed

    def __post_init__(self) -> None:
        self.size = self.size if self.loaded is None else len(self.loaded)

    @property
    def content(self) -> bytes:
        if self.loaded is None:
            content = read_bytes(f"{self.root}/{self.file}", self.file)  # its digest is on record already
            if digest(content) != self.digest:
                raise FileChanged(f"{self.file}: changed while it was being read; run the command again")
            self.loaded = content
        return self.loaded


class SourceDeclaration(Struct, array_like=True, gc=False):
    name: str  # full, as Lean prints it, private names unmangled; unique within the module
    kind: Kind
    line: int  # of the name; of the keyword where there is none
    column: int  # of the same, in code points from 0
    start_line: int  # with docstring, attributes and modifiers
    start_column: int
    end_line: int
    holes: tuple[int, ...] = ()  # lines
    private: bool = False
    anonymous: bool = False  # an example, or an instance whose name is our guess
    wanted: bool = False  # `proof_wanted` and its kin: a hole that nothing can refer to
    unsafe: bool = False
    native: bool = False  # uses `native_decide` or `decide +native`
    after_exit: bool = False
    mutual: int = 0  # the first line of its `mutual` block
    protected: bool = False
    start: int = 0  # offsets into the module's text: of the docstring, attributes and modifiers,
    keyword: int = 0  # of the keyword,
    end: int = 0  # and past the last token
    members: tuple[str, ...] = ()  # fields, constructors and `where` helpers, without its own name
    heads: tuple[str, ...] = ()  # of an instance: the class, then the names that it is applied to
    parents: tuple[str, ...] = ()  # last components: what a structure extends, or an instance takes
    local: bool = False  # an instance that ends with its section
    scoped: str = ""  # the namespace that must be open for an instance to apply
    contained: bool = False  # its holes are all in a `partial` body or in defaults, so a mention is safe
    open_defaults: tuple[str, ...] = ()  # the fields whose default is a hole
    hole_count: int = 0  # a line may have several

    @property
    def span(self) -> Span:
        return self.start, self.keyword, self.end


class Rule(Struct, array_like=True, gc=False, frozen=True):
    """A notation, a macro, a piece of syntax, or one alternative of `macro_rules`."""

    atoms: tuple[str, ...]  # what every use of it spells out
    start: int  # offsets of the definition,
    body: int  # of its right side,
    end: int
    namespace: str = ""  # that must be open, when it is scoped
    local: bool = False
    category: str = ""  # `tactic`, `command` and so on; empty for a term
    hole: bool = False  # it expands to `sorry`
    notation: bool = False  # its right side is a plain term, not a program that makes one


class DeclarationText(NamedTuple):
    doc: str
    attributes: str  # what stands between `@[` and `]`
    statement: str  # from the keyword up to the proof or body
    whole: str


class ModuleSummary(Struct, array_like=True, gc=False):
    """What is known of a module without loading its declarations."""

    imports: tuple[str, ...]
    declarations: int  # examples left out
    suspect: bool  # some declaration has a hole, is an axiom, is native, or follows `#exit`
    spreads: bool = False  # and it is one that others can refer to: no example, no `proof_wanted`
    hole_rules: tuple[Rule, ...] = ()  # its spellings of `sorry` that importers get
    unclosed: int = 0  # the line of a comment or string that never ends
    comment: str = ""  # the `--` lines that open the file
    prelude: bool = False
    has_negation: bool = False  # `¬` or `Not` occurs in the text
    own_commands: tuple[str, ...] = ()  # the first words of the commands that it defines, if they declare
    unknown_commands: tuple[tuple[str, int, int], ...] = ()  # by first word: the first line, and how many
    examples: int = 0


class Scan(Struct, array_like=True, gc=False):
    declarations: list[SourceDeclaration]
    rules: tuple[Rule, ...]
    exports: tuple[tuple[str, str, str], ...]  # current namespace, namespace as written, name


Place = tuple[str, int]  # a module, and a position among its declarations


class ModuleReferences(NamedTuple):
    likely: list[list[Place]]  # for each declaration, what it uses
    guessed: dict[int, list[Place]]  # by position, which of that is only a guess


class Item(NamedTuple):
    """A declaration, or a notation by its position among the module's rules."""

    place: Place
    is_rule: bool = False


class StatementText(NamedTuple):
    """Digests of a declaration, as the start of a fingerprint."""

    digest: str
    context: dict[str, str]
    uses: list[Item]  # what it names, and the fields and instances that may apply in all that it reaches
    leads_back: bool


class PartText(NamedTuple):
    """Digests of an item, as a part of other declarations' fingerprints."""

    name: str
    digest: str
    context: dict[str, str]
    uses: list[Item]
