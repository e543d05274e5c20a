"""Declarations in Lean's own words, as the last build kept them: signatures, and the goals at holes."""

from msgspec import Struct, field

from tracker.files import code_digest
from tracker.lean.elaborated.mentions import ModuleMentions
from tracker.model import Declaration, HoleGoal
from tracker.store.cache import Cache

KIND = "kernel-signatures"


class ModuleWords(Struct):
    module: str
    signatures: list[tuple[str, str]] = []
    holes: list[HoleGoal] = []
    mentions: ModuleMentions = field(default_factory=ModuleMentions)


class Signatures:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._module = ""
        self._signatures: dict[str, str] = {}
        self._holes: list[HoleGoal] = []
        self._mentions = ModuleMentions()

    def signature(self, declaration: Declaration) -> str:
        """Empty without kernel evidence."""
        found = self._load(declaration) and self._signatures.get(declaration.name)
        keyword = "def" if declaration.kind == "example" else declaration.kind
        return f"{keyword} {found}" if found else ""

    def mentions(self, declaration: Declaration) -> ModuleMentions:
        """Those of its whole module."""
        return self._mentions if self._load(declaration) else ModuleMentions()

    def goals(self, declaration: Declaration) -> tuple[HoleGoal, ...]:
        """One for each hole. Where Lean has not shown it, only its line is known."""
        compiled = self._holes if self._load(declaration) else ()
        inside = [it for it in compiled if declaration.line <= it.line <= declaration.end_line]
        unseen = [HoleGoal(line) for line in declaration.holes if all(it.line != line for it in inside)]
        return tuple(sorted(inside + unseen, key=lambda it: (it.line, it.column or 0)))

    def _load(self, declaration: Declaration) -> bool:
        if declaration.evidence != "kernel" or not declaration.file:
            return False
        if declaration.module != self._module:
            self._module = declaration.module
            words = self._cache.get(KIND, self._module, code_digest(), ModuleWords) or ModuleWords("")
            self._signatures, self._holes = dict(words.signatures), words.holes
            self._mentions = words.mentions
        return True
