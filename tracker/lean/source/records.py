"""What the source index takes and gives."""

from typing import NamedTuple

from msgspec import Struct


class SourceFile(Struct, gc=False):
    module: str  # as Lean prints it, with «» where a part needs them
    file: str
    content: bytes
    digest: str
    test: bool = False


class SourceDeclaration(Struct, array_like=True, gc=False):
    name: str  # full, as Lean prints it, private names unmangled; unique within the module
    kind: str  # theorem, def, instance, axiom, opaque, structure, inductive or example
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
