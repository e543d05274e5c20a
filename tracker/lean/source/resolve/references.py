"""The project's declarations that each declaration likely uses."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial

from tracker.graphs import reachable
from tracker.lean.source import names
from tracker.lean.source.records import Place, SourceDeclaration
from tracker.lean.source.resolve import classes
from tracker.lean.source.resolve.passages import Passage, words_in
from tracker.lean.source.resolve.resolver import Meant, Resolver, Site
from tracker.lean.source.resolve.variables import Variable
from tracker.lean.source.resolve.written_types import CORE_DATA, Types, local_types, namespaces_of

# A field of such a name is unlikely to be a library's as well.
_DISTINCTIVE = re.compile(r".*_.*|.+[A-Z].*")
_STRUCTURE_INSTANCE = re.compile(r"\bwhere\b|\{\s*+(?:\}|[^\s:{}]++\s*+:=)")


class References:
    def __init__(self, resolver: Resolver) -> None:
        self._types = Types(resolver)
        self._resolver = resolver
        self._catalog = resolver.catalog
        self._expansions: dict[Place, _Uses] = {}
        self._variables: dict[Variable, _Uses] = {}  # of the module at hand

    def of_module(self, module: str) -> list[list[Place]]:
        self._variables = {}
        count = len(self._catalog.modules.scan(module).declarations)
        return [self._of((module, position)) for position in range(count)]

    def _of(self, place: Place) -> list[Place]:
        site, passage = self._resolver.at_declaration(place)
        uses = _Uses(site, self._types)
        uses.read(passage, passage.uses)
        for rule in uses.rules:
            if self._catalog.rule(rule).local:  # it may mention section variables
                uses.variables |= self._expansion(rule).variables
        theorem = self._catalog.declaration(place).kind == "theorem"
        for variable in site.context.variables.taken(uses.variables, theorem=theorem):
            uses.absorb(self._of_variable(variable, site))
        for rule in reachable(uses.rules, lambda rule: self._expansion(rule).rules):
            uses.meant |= self._expansion(rule).meant
        uses.infer()
        places = {meant.place for meant in uses.meant}
        return sorted(
            it for it in places if it != place and _passes_on(self._catalog.declaration(it), passage)
        )

    def _of_variable(self, variable: Variable, site: Site) -> "_Uses":
        """Its type is read once, as it would be at its first use."""
        if variable not in self._variables:
            self._variables[variable] = _Uses(site, self._types)
            self._variables[variable].read(variable.type, variable.type.uses)
        return self._variables[variable]

    def _expansion(self, place: Place) -> "_Uses":
        if place not in self._expansions:
            site, passage = self._resolver.at_rule(place)
            words = set(passage.uses)
            if not self._catalog.rule(place).notation:  # the program that makes the term is no part of it
                lexed = passage.lexed
                words -= words_in(lexed, lexed.code, passage.start, passage.end).keys()
            uses = self._expansions[place] = _Uses(site, self._types)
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
    """Names resolve as in Lean. Fields follow written types, or else are guessed from what is near."""

    def __init__(self, site: Site, types: Types) -> None:
        self._site = site
        self._catalog = site.catalog
        self._types = types
        self.meant: set[Meant] = set()
        self.rules: set[Place] = set()
        self.variables: set[str] = set()
        self._fields: set[str] = set()  # of values whose type is not known
        self._tokens: set[str] = set()

    def read(self, passage: Passage, words: Collection[str]) -> None:
        site, tokens = self._site, passage.tokens
        self._tokens |= tokens
        self.rules.update(site.rules_in(tokens, passage.code, passage.start, passage.end))
        known = site.known(tokens) | (site.context.variables.by_name.keys() & tokens)
        for word in words if known else ():
            if word not in known and ("." not in word or known.isdisjoint(names.split(word))):
                continue
            if word[0] != ".":
                self._read_name(passage, word)
                continue
            for function in {passage.function_before(at) for at in passage.uses[word]}:
                namespaces = self._read_name(passage, function)() if function in words else []
                self._follow(namespaces, names.split(word[1:]))

    def absorb(self, other: "_Uses") -> None:
        self.meant |= other.meant
        self.rules |= other.rules
        self._fields |= other._fields
        self._tokens |= other._tokens

    def _read_name(self, passage: Passage, word: str) -> Callable[[], list[str]]:
        """Gives the means to work out the namespaces of its value, which is seldom needed."""
        head, _, rest = word.partition(".")
        if head in self._site.context.variables.by_name:
            if head not in passage.parameters:
                self.variables.add(head)
        else:
            found, fields = self._site.resolve(word)
            if found and passage.is_free(word):
                self.meant.update(found)
                return self._chain(partial(self._results, found), fields)
        fields = names.split(rest) if rest else []
        if fields and len(head) > 2 and head[0].isupper() and passage.is_free(word):
            return self._chain(list, fields[1:])  # a library's name
        return self._chain(partial(self._local_types, passage, head), fields)

    def _chain(self, namespaces: Callable[[], list[str]], fields: list[str]) -> Callable[[], list[str]]:
        if not fields:
            return namespaces
        if self._catalog.homes.keys().isdisjoint(fields):
            return list
        return partial(self._results, self._follow(namespaces(), fields))

    def infer(self) -> None:
        """Adds the fields and instances that fit the types which the text mentions."""
        catalog, site = self._catalog, self._site
        near = classes.evoked(self._tokens).union(names.split(site.context.namespace))
        near.update(self._namespaces_around(self.meant))
        if fields := self._fields & catalog.homes.keys():
            for _ in range(2):  # one field may give the type for another
                types = {*site.enclosing, *(meant.name for meant in self.meant), *self._results(self.meant)}
                words = near.union(map(names.last, types))
                self.meant.update([meant for field in fields for meant in self._guess(field, types, words)])
            near.update(self._namespaces_around(self.meant))
        for head in catalog.instances_by_rarest_head.keys() & near:
            for place in site.view.sight.among(catalog.instances_by_rarest_head[head]):
                instance = catalog.declaration(place)
                if instance.heads[0] in near and self._fits(place, near) and site.has_instance(place):
                    self.meant.add(Meant(instance.name, place))

    def _fits(self, place: Place, near: set[str]) -> bool:
        """One for every type needs the classes that it takes, or else a class of the project's own."""
        instance = self._catalog.declaration(place)
        if needed := self._types.arguments(place) or instance.parents:
            return near.issuperset(needed) and all(map(self._is_about, self._types.subjects(place)))
        return bool(self._site.named(instance.heads[0]))

    def _is_about(self, subject: Meant) -> bool:
        inside = (f"{meant.name}.".startswith(f"{subject.name}.") for meant in self.meant)
        return subject.name in self._site.enclosing or any(inside)

    def _follow(self, namespaces: list[str], fields: list[str]) -> list[Meant]:
        """What the last field means, if each can be told from the type of the one before."""
        found: list[Meant] = []
        for position, field in enumerate(fields):
            namespaces = self._results(found) if found else namespaces
            found = [meant for namespace in namespaces for meant in self._site.declared(namespace, field)]
            if not found:
                # What the project does not add to such a type is a library's.
                settled = bool(namespaces) and all(
                    it in CORE_DATA or it in ("Eq", "Iff") for it in namespaces
                )
                self._fields.update(fields[position + settled :])
                break
            self.meant.update(found)
        return found

    def _results(self, found: Iterable[Meant]) -> list[str]:
        return [namespace for meant in found for namespace in self._types.result(meant)]

    def _local_types(self, passage: Passage, name: str) -> list[str]:
        return [it for written in local_types(self._site, passage, name) for it in namespaces_of(written)]

    def _guess(self, field: str, types: set[str], near: set[str]) -> list[Meant]:
        """The field of one of the `types`, else of a namespace that ends in a word that is `near`."""
        site, homes, owners = self._site, self._catalog.homes[field], self._catalog.owners(field)
        similar = (namespace for owner in owners.keys() & near for namespace in owners[owner])
        for namespaces in (homes.keys() & types, similar):
            if found := [meant for namespace in namespaces for meant in site.declared(namespace, field)]:
                return found
        found = site.fields(field) if _DISTINCTIVE.fullmatch(field) else []
        return found if len(found) == 1 else []

    def _namespaces_around(self, found: Iterable[Meant]) -> Iterator[str]:
        for meant in found:
            yield from names.split(meant.name)
            yield from self._catalog.declaration(meant.place).parents
