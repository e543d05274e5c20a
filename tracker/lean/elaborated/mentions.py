"""The constants that Lean's printed signatures show, as `ObligationsWorker/Mentions.lean` gives them."""

from msgspec import Struct


class DeclarationMentions(Struct, gc=False):
    """A constant is known by its position in `ModuleMentions.constants`."""

    tokens: list[tuple[int, int, int]]  # the start and the end in the signature, and the constant
    in_body: list[int]  # of a definition


class ModuleMentions(Struct, gc=False):
    constants: list[tuple[str, str]] = []  # the module and the name of each
    declarations: dict[str, DeclarationMentions] = {}  # by name
