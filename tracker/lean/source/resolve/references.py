"""The project's declarations that each declaration likely uses."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial

from tracker.graphs import reachable
from tracker.lean import names
from tracker.lean.source.records import ModuleReferences, Place, SourceDeclaration
from tracker.lean.source.resolve import classes
from tracker.lean.source.resolve.passages import Passage, words_in
from tracker.lean.source.resolve.resolver import NameScope, Referent, Resolver
from tracker.lean.source.resolve.variables import Variable
from tracker.lean.source.resolve.written_types import (
    CORE_DATA,
    Types,
    WrittenType,
    local_types,
    namespaces_of,
)
from tracker.lean.source.scan.instances import is_letter

# Names with `_` or an inner capital, which a library is unlikely to use for a field too.
_DISTINCTIVE = re.compile(r".*_.*|.+[A-Z].*")
_STRUCTURE_INSTANCE = re.compile(r"\bwhere\b|\{\s*+(?:\}|[^\s:{}]++\s*+:=)")

Namespaces = Callable[[], list[str]]


class ReferenceFinder:
    def __init__(self, resolver: Resolver) -> None:
        self._types = Types(resolver)
        self._resolver = resolver
        self._catalog = resolver.catalog
        self._expansions: dict[Place, _Uses] = {}
        self._variables: dict[Variable, _Uses] = {}  # of the module at hand

    def of_module(self, module: str) -> ModuleReferences:
        self._variables = {}
        count = len(self._catalog.modules.scan(module).declarations)
        found = [self._of((module, position)) for position in range(count)]
        guessed = {at: it for at, (_, it) in enumerate(found) if it}
        return ModuleReferences([likely for likely, _ in found], guessed)

    def _of(self, place: Place) -> tuple[list[Place], list[Place]]:
        """All that it likely uses, and those of them that are guesses."""
        scope, passage = self._resolver.at_declaration(place)
        uses = _Uses(scope, self._types)
        uses.read(passage, passage.uses)
        for rule in uses.rules:
            if self._catalog.rule(rule).local:  # it may mention section variables
                uses.variables |= self._expansion(rule).variables
        theorem = self._catalog.declaration(place).kind == "theorem"
        for variable in scope.context.variables.taken(uses.variables, theorem=theorem):
            uses.absorb(self._of_variable(variable, scope))
        for rule in reachable(uses.rules, lambda rule: self._expansion(rule).rules):
            uses.refs |= self._expansion(rule).refs
            uses.certain |= self._expansion(rule).certain
        uses.infer()
        places = {ref.place for ref in uses.refs}
        likely = sorted(
            it for it in places if it != place and _reaches_user(self._catalog.declaration(it), passage)
        )
        certain = {ref.place for ref in uses.certain}
        return likely, [it for it in likely if it not in certain]

    def _of_variable(self, variable: Variable, scope: NameScope) -> "_Uses":
        """Its type is read once, as it would be at its first use."""
        if variable not in self._variables:
            self._variables[variable] = _Uses(scope, self._types)
            self._variables[variable].read(variable.type, variable.type.uses)
        return self._variables[variable]

    def _expansion(self, place: Place) -> "_Uses":
        if place not in self._expansions:
            scope, passage = self._resolver.at_rule(place)
            words = set(passage.uses)
            if not self._catalog.rule(place).notation:  # of a macro, only the quoted syntax counts
                lexed = passage.lexed
                words -= words_in(lexed, lexed.code, passage.start, passage.end).keys()
            uses = self._expansions[place] = _Uses(scope, self._types)
            uses.read(passage, words)
            uses.infer()
        return self._expansions[place]


def _reaches_user(used: SourceDeclaration, user: Passage) -> bool:
    """A hole in a field's default reaches only those who build the structure without that field."""
    if not used.contained:
        return True
    builds = _STRUCTURE_INSTANCE.search(user.code, user.start, user.end)
    return bool(builds) and any(field not in user.uses for field in used.open_defaults)


class _Uses:
    """Names resolve as in Lean. Fields follow written types, or else are guessed from what is near."""

    def __init__(self, scope: NameScope, types: Types) -> None:
        self._scope = scope
        self._catalog = scope.catalog
        self._types = types
        self.refs: set[Referent] = set()
        self.certain: set[Referent] = set()  # those that are named, or follow from a written type
        self.rules: set[Place] = set()
        self.variables: set[str] = set()
        self._fields: set[str] = set()  # of values whose type is not known
        self._tokens: set[str] = set()

    def read(self, passage: Passage, words: Collection[str]) -> None:
        scope, tokens = self._scope, passage.tokens
        self._tokens |= tokens
        self.rules.update(scope.rules_in(tokens, passage.code, passage.start, passage.end))
        known = scope.known(tokens) | (scope.context.variables.by_name.keys() & tokens)
        for word in words if known else ():
            if word not in known and ("." not in word or known.isdisjoint(names.split(word))):
                continue
            if word[0] != ".":
                self._read_name(passage, word)
                continue
            for function in {passage.function_before(at) for at in passage.uses[word]}:
                namespaces = self._read_name(passage, function)() if function in words else []
                is_global = bool(namespaces) and passage.is_free(function)
                self._follow(namespaces, names.split(word[1:]), namespaces if is_global else [])

    def absorb(self, other: "_Uses") -> None:
        self.refs |= other.refs
        self.certain |= other.certain
        self.rules |= other.rules
        self._fields |= other._fields
        self._tokens |= other._tokens

    def _read_name(self, passage: Passage, word: str) -> Namespaces:
        """Returns a function for the namespaces of the word's type, since few callers need them."""
        head, _, rest = word.partition(".")
        if head in self._scope.context.variables.by_name:
            if head not in passage.parameters:
                self.variables.add(head)
        else:
            found, fields = self._scope.resolve(word)
            if found and passage.is_free(word):
                self.refs.update(found)
                self.certain.update(found)
                return self._chain(partial(self._results, found), fields)
        fields = names.split(rest) if rest else []
        if fields and len(head) > 2 and head[0].isupper() and passage.is_free(word):
            return self._chain(list, fields[1:])  # a library's name
        return self._chain(
            partial(self._local_types, passage, head), fields, partial(self._types_in_force, passage, word)
        )

    def _chain(
        self, namespaces: Namespaces, fields: list[str], certain: Namespaces | None = None
    ) -> Namespaces:
        """`certain` gives those of the namespaces that are no guess, where some may be."""
        if not fields:
            return namespaces
        if self._catalog.by_last_part.keys().isdisjoint(fields):
            return list
        return partial(self._results, self._follow(namespaces(), fields, (certain or namespaces)()))

    def infer(self) -> None:
        """Adds the fields and instances that fit the types which the text mentions."""
        catalog, scope = self._catalog, self._scope
        if not (self._fields or catalog.instances_by_rarest_head):
            return
        type_words = classes.with_implied(self._tokens).union(names.split(scope.context.namespace))
        type_words.update(self._namespaces_around(self.refs))
        if fields := self._fields & catalog.by_last_part.keys():
            guessed: list[Referent] = []
            for _ in range(2):  # one field may give the type for another: its result's, or its owner's
                types = {*scope.enclosing, *(ref.name for ref in self.refs), *self._results(self.refs)}
                words = type_words.union(map(names.last, types))
                types.update(ref.name.rpartition(".")[0] for ref in guessed)
                guessed = [ref for field in fields for ref in self._guess(field, types, words)]
                self.refs.update(guessed)
            type_words.update(self._namespaces_around(self.refs))
        for head in catalog.instances_by_rarest_head.keys() & type_words:
            for place in scope.view.visible.among(catalog.instances_by_rarest_head[head]):
                instance = catalog.declaration(place)
                if (
                    instance.heads[0] in type_words
                    and self._fits(place, type_words)
                    and scope.has_instance(place)
                ):
                    self.refs.add(Referent(instance.name, place))

    def _fits(self, place: Place, type_words: set[str]) -> bool:
        """A generic instance fits if the classes it takes are mentioned, or its class is the project's."""
        instance = self._catalog.declaration(place)
        if not all(head in type_words or is_letter(head) for head in instance.heads):
            return False  # told without lexing the instance's file
        if needed := self._types.arguments(place) or instance.parents:
            return type_words.issuperset(needed) and all(map(self._is_about, self._types.subjects(place)))
        return bool(self._scope.named(instance.heads[0]))

    def _is_about(self, subject: Referent) -> bool:
        inside = (f"{ref.name}.".startswith(f"{subject.name}.") for ref in self.refs)
        return subject.name in self._scope.enclosing or any(inside)

    def _follow(self, namespaces: list[str], fields: list[str], certain: list[str]) -> list[Referent]:
        """What the last field means, if each can be told from the type of the one before."""
        found: list[Referent] = []
        for position, field in enumerate(fields):
            namespaces = self._results(found) if found else namespaces
            found = [ref for namespace in namespaces for ref in self._scope.declared(namespace, field)]
            if not found:
                # A field of a core type that the project does not declare must come from a library.
                settled = bool(namespaces) and all(
                    it in CORE_DATA or it in ("Eq", "Iff") for it in namespaces
                )
                self._fields.update(fields[position + settled :])
                break
            self.refs.update(found)
            sure = [ref for namespace in certain for ref in self._scope.declared(namespace, field)]
            self.certain.update(sure)
            certain = self._results(sure) if position + 1 < len(fields) else []
        return found

    def _results(self, found: Iterable[Referent]) -> list[str]:
        return [namespace for ref in found for namespace in self._types.result(ref)]

    def _local_types(self, passage: Passage, name: str) -> list[str]:
        return [it for written in local_types(self._scope, passage, name) for it in namespaces_of(written)]

    def _types_in_force(self, passage: Passage, word: str) -> list[str]:
        name = word.partition(".")[0]
        variable = self._scope.context.variables.by_name.get(name)
        outer = (variable.type.start, variable.type.end) if variable else None
        spans = filter(None, (it or outer for it in passage.types_in_force(name, word)))
        return [it for span in spans for it in namespaces_of(WrittenType(self._scope, *span))]

    def _guess(self, field: str, types: set[str], type_words: set[str]) -> list[Referent]:
        """The field of one of the `types`, else of a namespace that ends in one of `type_words`."""
        scope, by_last_part, owners = (
            self._scope,
            self._catalog.by_last_part[field],
            self._catalog.owners(field),
        )
        similar = (namespace for owner in owners.keys() & type_words for namespace in owners[owner])
        for namespaces in (by_last_part.keys() & types, similar):
            if found := [ref for namespace in namespaces for ref in scope.declared(namespace, field)]:
                return found
        found = scope.fields(field) if _DISTINCTIVE.fullmatch(field) else []
        return found if len(found) == 1 else []

    def _namespaces_around(self, found: Iterable[Referent]) -> Iterator[str]:
        for ref in found:
            yield from names.split(ref.name)
            yield from self._catalog.declaration(ref.place).parents
