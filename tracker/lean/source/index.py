"""All that source evidence knows of a project. Constructing it loads only a summary of each module."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from tracker.lean.source.modules import Modules
from tracker.lean.source.records import DeclarationText, ModuleSummary, Place, SourceDeclaration, SourceFile
from tracker.model import Meaning, Problem
from tracker.store.cache import Cache

if TYPE_CHECKING:  # their patterns are slow to compile, and a warm run needs none
    from tracker.lean.source.fingerprint.meaning import Meanings
    from tracker.lean.source.resolve.references import References
    from tracker.lean.source.resolve.resolver import Resolver


class SourceIndex:
    def __init__(self, files: list[SourceFile], cache: Cache) -> None:
        self._modules = Modules(files, cache)
        self.files = self._modules.files
        self._cache = cache
        self._references: dict[str, list[list[Place]]] = {}

    @property
    def order(self) -> list[str]:
        """Imports first."""
        return self._modules.graph.order

    def summary(self, module: str) -> ModuleSummary:
        return self._modules.summaries[module]

    def deep_digest(self, module: str) -> str:
        """Of its content and that of its project imports, all the way down."""
        return self._modules.deep_digest(module)

    def closure(self, module: str) -> set[str]:
        """The project's modules that it sees, itself included."""
        return set(self._modules.graph.reach(module, set()))

    def text(self, module: str) -> str:
        return self._modules.text(module)

    def declarations(self, module: str) -> list[SourceDeclaration]:
        return self._modules.scan(module).declarations

    def texts(self, module: str, position: int) -> DeclarationText:
        from tracker.lean.source.scan.texts import declaration_text

        return declaration_text(self._modules.lexed(module), self.declarations(module)[position])

    def variables(self, module: str, position: int) -> list[str]:
        """The section variables that it takes, as binders in the order written."""
        if b"variable" not in self.files[module].content:
            return []
        scope, passage = self._resolver.at_declaration((module, position))
        theorem = self.declarations(module)[position].kind == "theorem"
        return scope.context.variables.binders(passage, theorem=theorem)

    def find(self, name: str) -> list[Place]:
        """The declarations of that full name, in any module."""
        return list(self._places.get(name, ()))

    def names(self) -> Iterable[str]:
        return self._places.keys()

    def references(self, module: str) -> list[list[Place]]:
        """For each declaration, those of the project that it likely uses."""
        if module not in self._references:
            if len(self.declarations(module)) == 1 and not self._modules.graph.imports[module]:
                return [[]]  # a lone statement, of which some projects have a hundred thousand
            stamp = self._stamp(module)
            found = self._cache.get("references", module, stamp, list[list[Place]])
            if found is None:
                found = self._referrer.of_module(module)
                self._cache.put("references", module, stamp, found)
            self._references[module] = found
        return self._references[module]

    def meaning(self, module: str, position: int) -> Meaning:
        """It is the same for two declarations that differ only in their names."""
        expected, stamp = f"{module}:{position}", self._stamp(module)
        found = self._cache.get("meaning", expected, stamp, Meaning)
        if found is None:
            found = self._meanings.of((module, position))
            self._cache.put("meaning", expected, stamp, found)
        return found

    @cached_property
    def problems(self) -> list[Problem]:
        files, graph = self.files, self._modules.graph
        message = "this comment or string never ends, and hides the rest of the file; close it"
        problems = [
            Problem("unclosed-text", "warning", files[module].file, line, message, evidence="source")
            for module in files
            if (line := self.summary(module).unclosed)
        ]
        for module, other in graph.cycles:
            message = f"{module} imports {other}, which leads back to it; remove one of the imports"
            before = self.text(module).partition(f"import {other}")
            line = before[0].count("\n") + 1 if before[1] else 1
            problems.append(
                Problem("import-cycle", "error", files[module].file, line, message, evidence="source")
            )
        return problems

    def _stamp(self, module: str) -> str:
        return self._modules.version + self.deep_digest(module)

    @cached_property
    def _resolver(self) -> "Resolver":
        from tracker.lean.source.resolve.catalog import Catalog
        from tracker.lean.source.resolve.resolver import Resolver

        return Resolver(Catalog(self._modules))

    @cached_property
    def _referrer(self) -> "References":
        from tracker.lean.source.resolve.references import References

        return References(self._resolver)

    @cached_property
    def _meanings(self) -> "Meanings":
        from tracker.lean.source.fingerprint.meaning import Meanings

        return Meanings(self._resolver)

    @cached_property
    def _places(self) -> dict[str, list[Place]]:
        self._modules.load(self.files)
        places: dict[str, list[Place]] = {}
        for module in self.files:
            for position, declaration in enumerate(self.declarations(module)):
                places.setdefault(declaration.name, []).append((module, position))
        return places
