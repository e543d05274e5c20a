"""What a name or a notation means at some point of a module, by Lean's own order of preference."""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property
from typing import NamedTuple

from tracker.lean import names
from tracker.lean.source.records import Place, SourceDeclaration
from tracker.lean.source.resolve.catalog import Catalog, Visibility, in_module
from tracker.lean.source.resolve.contexts import Contexts
from tracker.lean.source.resolve.passages import Passage
from tracker.lean.source.scan.rules import is_used
from tracker.lean.source.scan.scopes import Opening, PastLimit

_IMPORT_ALL = re.compile(rf"import\s++all\s++({names.NAME})")
_OPEN_IN = re.compile(r"open(?<=[\s(]open)\s([^\n]{1,200}?)\sin\s")
_MAX_OPENS_IN_TERM = 32
_MAX_PARTS = 32
_VIEWS_KEPT = 512


class Referent(NamedTuple):
    name: str  # the full name; for a field or constructor, `place` is that of its type
    place: Place


class ModuleView:
    """The project as one module sees it."""

    def __init__(self, catalog: Catalog, module: str) -> None:
        self.catalog = catalog
        self.module = module
        self.lexed = catalog.modules.lexed(module)
        self.visible = Visibility(catalog.modules.graph, module)
        try:
            self.contexts = Contexts(self.lexed, catalog.namespaces)
        except PastLimit as limit:
            raise limit.in_file(catalog.modules.files[module].file, self.lexed.text) from None

    @cached_property
    def private_visible(self) -> set[str]:
        """The modules whose private names it sees."""
        return {self.module, *_IMPORT_ALL.findall(self.lexed.code)}


class Resolver:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._views: dict[str, ModuleView] = {}

    def at_declaration(self, place: Place) -> tuple["NameScope", Passage]:
        view, declaration = self._view(place[0]), self.catalog.declaration(place)
        passage = Passage.of(view.lexed, declaration)
        return NameScope(view, passage, declaration), passage

    def at_rule(self, place: Place) -> tuple["NameScope", Passage]:
        """With its right side."""
        view, rule = self._view(place[0]), self.catalog.rule(place)
        passage = Passage(view.lexed, view.lexed.quoted, rule.body, rule.end)
        return NameScope(view, passage, None), passage

    def _view(self, module: str) -> ModuleView:
        if module not in self._views:
            if len(self._views) >= _VIEWS_KEPT:
                self._views = {}
            self._views[module] = ModuleView(self.catalog, module)
        return self._views[module]


class NameScope:
    """What names mean at one declaration or rule."""

    def __init__(self, view: ModuleView, passage: Passage, declaration: SourceDeclaration | None) -> None:
        self.view = view
        self.catalog = view.catalog
        self.offset = declaration.keyword if declaration else passage.start - 1
        self._mutual = declaration.mutual if declaration else 0
        context = view.contexts.at(self.offset)
        for found in list(_OPEN_IN.finditer(passage.code, passage.start, passage.end))[:_MAX_OPENS_IN_TERM]:
            context = context.opened(Opening(view.lexed, *found.span(1)), self.catalog.namespaces)
        # Inside `theorem A.b`, the namespace `A` is entered.
        if declaration and "_root_." not in passage.code[declaration.keyword : passage.start]:
            inner = declaration.name[: -len(names.last(declaration.name)) - 1]
            context = context._replace(namespace=inner) if len(inner) > len(context.namespace) else context
        self.context = context
        self.enclosing = names.enclosing(context.namespace)

    def just_before(self) -> "NameScope":
        """Where the declaration's own name is not yet in scope, as in its type."""
        scope = copy(self)
        scope.offset -= 1
        return scope

    def known(self, tokens: set[str]) -> set[str]:
        """The tokens that end a name of the project. A word with none of them cannot resolve."""
        tables = self.catalog.by_last_part, self.catalog.exports, self.context.aliases
        return {token for table in tables for token in table.keys() & tokens}

    def resolve(self, word: str) -> tuple[list[Referent], list[str]]:
        """All that the longest known prefix of the word may mean, and the fields that follow it."""
        parts = names.split(word)
        by_last_part, exports, aliases = self.catalog.by_last_part, self.catalog.exports, self.context.aliases
        for count in range(min(len(parts), _MAX_PARTS), 0, -1):
            last = parts[count - 1]
            if (last in by_last_part or last in exports or last in aliases) and (
                found := self._meanings(".".join(parts[: count - 1]), last)
            ):
                return found, parts[count:]
        return [], parts[1:]

    def declared(self, namespace: str, last: str, *, private: bool = False) -> list[Referent]:
        """The declarations or members of that full name that exist here."""
        places = self.catalog.by_last_part.get(last, {}).get(namespace)
        if not places:
            return []
        view = self.view
        if len(places) == 1 and (module := places[0][0]) != view.module:  # the usual case, made quick
            seen = module in view.visible.imported and self._may_see(places[0], private)
            return [Referent(names.qualified(namespace, last), places[0])] if seen else []
        found = [place for place in in_module(places, view.module) if self._precedes(place)] or [
            place
            for place in view.visible.among(places)
            if place[0] != view.module and self._may_see(place, private)
        ]
        return [Referent(names.qualified(namespace, last), place) for place in found]

    def named(self, last: str) -> list[Referent]:
        """All that exists here under that last component, in whatever namespace."""
        namespaces = set()
        for declaration in map(self.catalog.declaration, self.view.visible.among(self.catalog.named(last))):
            namespaces.add(
                declaration.name if last in declaration.members else declaration.name[: -len(last) - 1]
            )
        return [ref for namespace in sorted(namespaces) for ref in self.declared(namespace, last)]

    def fields(self, last: str) -> list[Referent]:
        """All that `x.last` could mean."""
        return [ref for ref in self.named(last) if ref.name != last]

    def rules_in(self, tokens: set[str], code: str, start: int, end: int) -> Iterator[Place]:
        """The project's notations and macros that the code seems to use."""
        catalog = self.catalog
        for token in catalog.rules.keys() & tokens:
            for place in self.view.visible.among(catalog.rules[token]):
                rule = catalog.rule(place)
                if self._applies(place[0], rule.start, rule.local, rule.namespace) and is_used(
                    rule, code, start, end
                ):
                    yield place

    def has_instance(self, place: Place) -> bool:
        """Whether an instance of this module or of an import is in force."""
        instance = self.catalog.declaration(place)
        return self._applies(place[0], instance.keyword, instance.local, instance.scoped)

    def _applies(self, module: str, offset: int, local: bool, scoped: str) -> bool:
        if scoped and not self.context.has_open(scoped):
            return False
        if module != self.view.module:
            return not local
        return offset < self.offset and (not local or self.view.contexts.lasts(offset, self.offset))

    def _may_see(self, place: Place, private: bool) -> bool:
        return private or not self.catalog.declaration(place).private or place[0] in self.view.private_visible

    def _precedes(self, place: Place) -> bool:
        declaration = self.catalog.declaration(place)
        return declaration.keyword <= self.offset or 0 < declaration.mutual == self._mutual

    def _meanings(self, qualifier: str, last: str) -> list[Referent]:
        if qualifier.partition(".")[0] == "_root_":
            return self.declared(qualifier[7:], last)
        for namespace in self.enclosing:
            if found := self._within(namespace, qualifier, last):
                return found
        found = self.declared(qualifier, last) + self._exported(qualifier, last)
        if found and qualifier:
            return found
        word = names.qualified(qualifier, last)
        for namespace, hidden in self.context.opens.items():
            if word not in hidden:
                found += self._within(namespace, qualifier, last)
        for name in self.context.aliases.get(word, ()):
            own = names.last(name)
            found += self.declared(name[: -len(own) - 1], own, private=True)
        return sorted(set(found))

    def _within(self, namespace: str, qualifier: str, last: str) -> list[Referent]:
        namespace = f"{namespace}.{qualifier}" if qualifier else namespace
        found = self.declared(namespace, last) + self._exported(namespace, last)
        return found if qualifier or not found else list(self._unprotected(found))

    def _unprotected(self, found: Iterable[Referent]) -> Iterator[Referent]:
        for ref in found:
            declaration = self.catalog.declaration(ref.place)
            if not declaration.protected or declaration.name != ref.name:
                yield ref

    def _exported(self, namespace: str, last: str) -> list[Referent]:
        if last not in self.catalog.exports:
            return []
        found: list[Referent] = []
        for module, position in self.view.visible.among(self.catalog.exports[last].get(namespace, [])):
            written = self.catalog.modules.scan(module).exports[position][1]
            for outer in (*names.enclosing(namespace), ""):
                found += self.declared(names.qualified(outer, written), last)
        return found
