"""All that source evidence knows of a project. Constructing it loads only a summary of each module."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from tracker.lean.source.fingerprint_index import FingerprintIndex
from tracker.lean.source.modules import MANY_MODULES, Modules
from tracker.lean.source.records import (
    DeclarationText,
    ModuleSummary,
    Place,
    SourceDeclaration,
    SourceFile,
)
from tracker.lean.source.reference_index import ReferenceIndex
from tracker.model import Problem
from tracker.problems import problem
from tracker.store.cache import Cache

if TYPE_CHECKING:  # its patterns are slow to compile, and a warm run needs none
    from tracker.lean.source.scan.lexer import Lexed

_WORD_BYTE = re.compile(rb"\w")


def occurrences(word: bytes, content: bytes) -> int:
    """As a whole word. A pattern for each word would take longer to compile than to run."""
    around = pairwise(content.split(word))
    return sum(not _WORD_BYTE.search(before[-1:] + after[:1]) for before, after in around)


class SourceIndex:
    def __init__(self, files: list[SourceFile], cache: Cache) -> None:
        self._modules = Modules(files, cache)
        self.files = self._modules.files
        self.references = ReferenceIndex(self._modules, cache)
        self.fingerprints = FingerprintIndex(self._modules, self.references, cache)
        self._sees_rules: dict[str, bool] = {}

    @property
    def order(self) -> list[str]:
        """Imports first."""
        return self._modules.graph.order

    @property
    def rank(self) -> dict[str, int]:
        """Each module's position in `order`."""
        return self._modules.graph.rank

    @property
    def imports(self) -> dict[str, tuple[str, ...]]:
        """Each module's direct imports within the project."""
        return self._modules.graph.imports

    def summary(self, module: str) -> ModuleSummary:
        return self._modules.summaries[module]

    def deep_digest(self, module: str) -> str:
        """Of its content and that of its project imports, all the way down."""
        return self._modules.deep_digest(module)

    def scan_digest(self, module: str) -> str:
        """Of its content, and of what its imports add to its scan."""
        return self._modules.row(module)[1]

    def closure(self, module: str) -> set[str]:
        """The project's modules that it sees, itself included."""
        return set(self._modules.graph.reach(module, set()))

    def sees_rules(self, module: str) -> bool:
        """Whether it or one of its imports in the project defines a notation or a macro."""
        if module not in self._sees_rules:
            self._sees_rules[module] = any(self._modules.scan(it).rules for it in self.closure(module))
        return self._sees_rules[module]

    def text(self, module: str) -> str:
        return self._modules.text(module)

    def load_all(self) -> None:
        """For a caller that will ask for the declarations of most modules."""
        self._modules.load(self.files)

    def declarations(self, module: str) -> list[SourceDeclaration]:
        return self._modules.scan(module).declarations

    def mentions(self, module: str, words: frozenset[bytes]) -> bool:
        """Whether its text has one of these as a whole word."""
        source = self.files[module]
        return any(word in source.content and occurrences(word, source.content) for word in words)

    def texts(self, module: str, position: int) -> DeclarationText:
        from tracker.lean.source.scan.texts import declaration_text

        written = self.declarations(module)[position]
        return declaration_text(self.lexed(module), written.span, written.kind)

    def lexed(self, module: str) -> "Lexed":
        return self._modules.lexed(module)

    def find(self, name: str) -> list[Place]:
        """The declarations of that full name, in any module."""
        return list(self._places.get(name, ()))

    def names(self) -> Iterable[str]:
        return self._places.keys()

    def free_memory(self) -> None:
        """Drops what resolving needed. Whatever is asked for again is loaded again."""
        self.references.free_memory()
        self.fingerprints.free_memory()
        self._modules.free_memory()

    def forget_small_modules(self) -> None:
        """In a project of very many, drops those with one declaration. They can be loaded again."""
        if len(self.files) > MANY_MODULES:
            self.references.forget_small_modules()
            self._modules.forget_small_scans()

    @cached_property
    def problems(self) -> list[Problem]:
        files, graph = self.files, self._modules.graph
        message = "this comment or string never ends, and hides the rest of the file; close it"
        problems = [
            problem("unclosed-text", files[module].file, line, message, evidence="source")
            for module in files
            if (line := self.summary(module).unclosed)
        ]
        for module, other in graph.cycles:
            message = f"{module} imports {other}, which leads back to it; remove one of the imports"
            before = self.text(module).partition(f"import {other}")
            line = before[0].count("\n") + 1 if before[1] else 1
            problems.append(problem("import-cycle", files[module].file, line, message, evidence="source"))
        return problems

    @cached_property
    def _places(self) -> dict[str, list[Place]]:
        self._modules.load(self.files)
        places: dict[str, list[Place]] = {}
        for module in self.files:
            for position, declaration in enumerate(self.declarations(module)):
                places.setdefault(declaration.name, []).append((module, position))
        return places
