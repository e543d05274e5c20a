"""What the names and the notation in a declaration's text stand for."""

from typing import NamedTuple

from tracker.analysis.status.declarations import Declarations
from tracker.lean.elaborated.signatures import Signatures
from tracker.lean.source.notations import Notation, notation_uses
from tracker.model import Declaration


class Imported(NamedTuple):
    """A constant of a dependency, or of Lean itself."""

    module: str
    name: str

    @property
    def key(self) -> str:
        return f"{self.module}:{self.name}"


class Mention(NamedTuple):
    start: int
    end: int
    target: Declaration | Imported | Notation


class Printed(NamedTuple):
    """What Lean says of a built declaration."""

    mentions: list[Mention]  # in its signature
    imported: list[Imported]  # those too that only the body of a definition has


class Mentions:
    def __init__(self, declarations: Declarations) -> None:
        self._declarations = declarations
        self._sources = declarations.inputs.sources
        self._signatures = Signatures(declarations.inputs.cache)

    def definitions(self, key: str) -> dict[str, Declaration]:
        """By name, the project's definitions that the statement may mention."""
        declarations = self._declarations
        own = declarations.verdict(key)
        is_claim = own and own.kind in ("theorem", "example")
        found: dict[str, Declaration] = {}
        for used in declarations.uses.of_statement(key) if is_claim else declarations.uses.of(key):
            written = self._definition(used)
            if written and written.key != key and written.position is not None:
                members = self._sources.declarations(written.module)[written.position].members
                names = [used.removeprefix(f"{written.module}:"), *(f"{written.name}.{it}" for it in members)]
                found |= dict.fromkeys(names, written)
        return found

    def other_names(self, key: str) -> set[str]:
        """After a build, also those that it takes from dependencies."""
        return self._declarations.statements.mentioned_names(key)

    def printed(self, declaration: Declaration) -> Printed | None:
        """Nothing without a build."""
        module = self._signatures.mentions(declaration)
        if not (declaration.signature and (own := module.declarations.get(declaration.name))):
            return None
        positions = {*(position for _, _, position in own.tokens), *own.in_body}
        targets = {position: self._target(*module.constants[position]) for position in sorted(positions)}
        shift = declaration.signature.index(" ") + 1  # Lean's offsets leave out the keyword
        mentions = [
            Mention(start + shift, end + shift, target)
            for start, end, position in own.tokens
            if (target := targets[position]) and target.key != declaration.key
        ]
        return Printed(mentions, [target for target in targets.values() if isinstance(target, Imported)])

    def notation(self, declaration: Declaration, text: str) -> list[Mention]:
        """The uses of the project's own, as the sources show them."""
        if declaration.position is None:
            return []
        uses = notation_uses(self._sources, (declaration.module, declaration.position), text)
        return [
            Mention(start, end, (self._definition(notation.head) if notation.head else None) or notation)
            for start, end, notation in uses
        ]

    def _target(self, module: str, name: str) -> Declaration | Imported | None:
        is_ours = module in self._sources.files
        return self._definition(f"{module}:{name}") if is_ours else Imported(module, name)

    def _definition(self, key: str) -> Declaration | None:
        """A field or a constructor is shown by its type."""
        declarations = self._declarations
        found = declarations.verdict(key)
        if found and not declarations.is_listed(found):
            found = declarations.verdict(key.rpartition(".")[0])
        return found if found and found.kind != "theorem" and found.position is not None else None
