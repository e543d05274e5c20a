"""What the statements of declarations say: their texts and meanings, and the definitions they reach."""

from typing import TYPE_CHECKING

from tracker.files import digest
from tracker.graphs import reachable
from tracker.lean.kernel.records import Constant
from tracker.lean.names import split_key
from tracker.model import Evidence, Meaning

if TYPE_CHECKING:
    from tracker.analysis.status.declarations import Declarations


class Statements:
    """Every method takes the key of a declaration."""

    def __init__(self, declarations: "Declarations") -> None:
        self._declarations, self._constant = declarations, declarations.constant
        self._sources = declarations.inputs.sources

    def text(self, key: str) -> str:
        """Much quicker than `Declarations.get`, which also finds its section variables."""
        position = self._declarations.position(key)
        return "" if position is None else self._sources.texts(split_key(key)[0], position).statement

    def with_proof(self, key: str) -> str:
        """The source of the whole declaration."""
        module, position = split_key(key)[0], self._declarations.position(key)
        if position is not None:
            return self._sources.texts(module, position).whole
        declaration, constant = self._declarations.verdict(key), self._constant(key)
        if not (declaration and constant and constant.range):
            return ""
        return "\n".join(
            self._sources.text(module).split("\n")[constant.range.start_line - 1 : declaration.end_line]
        )

    def meaning(self, key: str, evidence: Evidence) -> Meaning | None:
        module = split_key(key)[0]
        if module not in self._sources.files:
            return None
        if evidence != "kernel":
            position = self._declarations.position(key)
            return None if position is None else self._sources.fingerprints.meaning(module, position)
        constant, declaration = self._constant(key), self._declarations.verdict(key)
        if not (constant and declaration and declaration.evidence == "kernel"):
            return None
        parts: dict[str, str] = {}
        for part in filter(None, map(self._constant, sorted(self._mentioned(constant)))):
            # Private definitions of two modules can share a name.
            parts[part.name] = digest(parts[part.name], part.digest) if part.name in parts else part.digest
        return Meaning(constant.digest, parts, constant.negates)

    def definitions(self, key: str) -> list[str]:
        """Keys of the project's definitions that the statement reaches, on kernel evidence."""
        constant = self._constant(key)
        parts = ((part, self._constant(part)) for part in (self._mentioned(constant) if constant else ()))
        return sorted({f"{split_key(part)[0]}:{it.owner or it.name}" for part, it in parts if it} - {key})

    def mentioned_names(self, key: str) -> set[str]:
        """On kernel evidence: the definitions that its statement reaches, and its uses of dependencies."""
        facts, constant = self._declarations.kernel.facts(split_key(key)[0]), self._constant(key)
        foreign = (facts.foreign_names[at] for at in constant.foreign_uses) if facts and constant else ()
        return {*foreign, *(split_key(definition)[1] for definition in self.definitions(key))}

    def _mentioned(self, constant: Constant) -> list[str]:
        return reachable(
            constant.mentions, lambda key: found.mentions if (found := self._constant(key)) else ()
        )
