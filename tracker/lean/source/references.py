"""The project's declarations that each declaration likely uses."""

import re
from collections.abc import Iterable, Iterator

from tracker.graphs import reachable
from tracker.lean.source import classes, names
from tracker.lean.source.passages import Passage, type_head, words_in
from tracker.lean.source.records import Place, SourceDeclaration
from tracker.lean.source.resolver import Resolver, Site
from tracker.lean.source.rules import tokens_of

# A field of such a name is unlikely to be a library's as well.
_DISTINCTIVE = re.compile(r".*_.*|.+[A-Z].*")
_STRUCTURE_INSTANCE = re.compile(r"\bwhere\b|\{\s*+(?:\}|[^\s:{}]++\s*+:=)")


class References:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._catalog = resolver.catalog
        self._expansions: dict[Place, _Uses] = {}

    def of_module(self, module: str) -> list[list[Place]]:
        count = len(self._catalog.modules.scan(module).declarations)
        return [self._of((module, position)) for position in range(count)]

    def _of(self, place: Place) -> list[Place]:
        site, passage = self._resolver.at_declaration(place)
        uses = _Uses(site)
        uses.read(passage, passage.uses)
        for rule in uses.rules:
            if self._catalog.rule(rule).local:  # it may mention section variables
                uses.variables |= self._expansion(rule).variables
        theorem = self._catalog.declaration(place).kind == "theorem"
        for variable in site.context.variables.taken(uses.variables, theorem=theorem):
            uses.read(variable.type, variable.type.uses)
        for rule in reachable(uses.rules, lambda rule: self._expansion(rule).rules):
            uses.places |= self._expansion(rule).places
        uses.infer()
        return sorted(
            it for it in uses.places if it != place and _passes_on(self._catalog.declaration(it), passage)
        )

    def _expansion(self, place: Place) -> "_Uses":
        if place not in self._expansions:
            site, passage = self._resolver.at_rule(place)
            words = set(passage.uses)
            if not self._catalog.rule(place).notation:  # the program that makes the term is no part of it
                lexed = passage.lexed
                words -= {word for word, _ in words_in(lexed, lexed.code, passage.start, passage.end)}
            uses = self._expansions[place] = _Uses(site)
            uses.read(passage, words)
            uses.infer()
        return self._expansions[place]


def _passes_on(used: SourceDeclaration, user: Passage) -> bool:
    """A hole in a field's default reaches only those who build the structure without that field."""
    if not used.contained:
        return True
    builds = _STRUCTURE_INSTANCE.search(user.code, user.start, user.end)
    return bool(builds) and any(field not in user.uses for field in used.open_defaults)


class _Uses:
    """Names resolve as in Lean. Fields and instances need types, so they are guessed from what is near."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self.places: set[Place] = set()
        self.rules: set[Place] = set()
        self.variables: set[str] = set()
        self._fields: set[str] = set()
        self._tokens: set[str] = set()

    def read(self, passage: Passage, words: Iterable[str]) -> None:
        site = self._site
        self._tokens |= tokens_of(passage.code, passage.start, passage.end)
        self.rules.update(site.rules_in(passage.code, passage.start, passage.end))
        for word in words:
            head, _, rest = word.partition(".")
            if not head:
                self._fields.update(names.split(rest))
                continue
            if head in site.context.variables.by_name:
                if passage.is_free(word):
                    self.variables.add(head)
            else:
                found, fields = site.resolve(word)
                if found and passage.is_free(word):
                    self.places.update(meant.place for meant in found)
                    self._fields.update(fields)
                    continue
            if rest:
                self._read_fields(passage, head, names.split(rest))

    def infer(self) -> None:
        catalog, site = self._site.catalog, self._site
        near = classes.evoked(self._tokens).union(names.split(site.context.namespace))
        near.update(self._types_around(self.places))
        found = {place for field in self._fields for place in self._field(field, near)}
        near.update(self._types_around(found))
        self.places |= found
        for head in catalog.instances_by_rarest_head.keys() & near:
            for place in site.view.sight.among(catalog.instances_by_rarest_head[head]):
                if near.issuperset(catalog.declaration(place).heads) and site.has_instance(place):
                    self.places.add(place)

    def _read_fields(self, passage: Passage, head: str, fields: list[str]) -> None:
        """`head` is a local, or else something that the project does not declare."""
        site = self._site
        if not any(field in site.catalog.homes for field in fields):
            return
        types = {type_head(passage.code, *span) for span in passage.types_of(head)[:8]}
        if variable := site.context.variables.by_name.get(head):
            types.add(type_head(variable.type.code, variable.type.start, variable.type.end))
        elif head[0].isupper() and len(head) > 2 and passage.is_free(".".join([head, *fields])):
            fields = fields[1:]  # a library's namespace
        owners = [it for written in types - {""} for it in self._full_names(written)]
        if (
            exact := [meant.place for owner in owners for meant in site.declared(owner, fields[0])]
            if fields
            else []
        ):
            self.places.update(exact)
            fields = fields[1:]
        self._fields.update(fields)

    def _full_names(self, written: str) -> list[str]:
        found, fields = self._site.resolve(written)
        return [meant.name for meant in found] if found and not fields else [written]

    def _field(self, field: str, near: set[str]) -> list[Place]:
        site, owners = self._site, self._site.catalog.owners(field)
        namespaces = [namespace for owner in owners.keys() & near for namespace in owners[owner]]
        if found := [meant.place for namespace in namespaces for meant in site.declared(namespace, field)]:
            return found
        if not (owners and _DISTINCTIVE.fullmatch(field)):
            return []
        found = site.view.sight.among(site.catalog.fields(field))
        return (
            [
                meant.place
                for meant in site.declared(_namespace_of(site.catalog.declaration(found[0]), field), field)
            ]
            if len(found) == 1
            else []
        )

    def _types_around(self, places: Iterable[Place]) -> Iterator[str]:
        for declaration in map(self._site.catalog.declaration, places):
            yield from names.split(declaration.name)
            yield from declaration.parents


def _namespace_of(declaration: SourceDeclaration, field: str) -> str:
    return declaration.name if field in declaration.members else declaration.name[: -len(field) - 1]
