"""What a statement says, as digests: of itself, and of all in the project that could change its meaning.

The source has no types, so a field or an instance counts wherever it could be the one that Lean picks.
"""

from collections.abc import Callable, Iterator
from itertools import chain

from tracker.files import digest
from tracker.lean import names
from tracker.lean.source.fingerprint.closures import Closures
from tracker.lean.source.fingerprint.own_text import OwnTexts
from tracker.lean.source.records import Item, PartText, Place, StatementText
from tracker.lean.source.resolve import classes
from tracker.lean.source.resolve.resolver import Referent, Resolver
from tracker.lean.source.resolve.written_types import Types

ALGORITHM = 1  # raise it with any change to the digests, and users are asked to lock again

# A numeral or an operator can have one of these types although the text never names it.
_IMPLICIT_TYPES = frozenset(("Nat", "Int", "Rat", "Real", "Complex", "Bool", "Prop", "Forall"))


class Meanings:
    def __init__(self, resolver: Resolver) -> None:
        self._types = Types(resolver)
        self._own_texts = OwnTexts(resolver, self._types)
        self._closures = Closures(self._own_texts, resolver.catalog.instances_by_head)

    def statement(self, place: Place) -> StatementText:
        text = self._own_texts[Item(place)]
        reach = _Dependencies(self._own_texts, self._closures, self._types, Item(place))
        context = {name: digest(value) for name, value in text.context.items()}
        return StatementText(text.digest, context, sorted(reach.roots), reach.leads_back)

    def part(self, item: Item) -> PartText:
        text = self._own_texts[item]
        context = {name: digest(text.name, value) for name, value in text.context.items()}
        return PartText(text.name, digest(text.name, text.digest), context, sorted(text.links))


class _Dependencies:
    """All that one statement leads to: the `roots`, and what those name."""

    def __init__(self, own_texts: OwnTexts, closures: Closures, types: Types, start: Item) -> None:
        self._own_texts = own_texts
        self._closures = closures
        self._types = types
        self._start = start
        self._scope = own_texts[start].scope
        self._catalog = self._scope.catalog
        self._closure = closures.mentioning(_IMPLICIT_TYPES).joined(closures.words_of(start))
        self._heads = 0  # those whose instances are candidates already
        self._instances: set[Place] = set()
        self.roots: set[Item] = set()
        self._add(own_texts[start].links - {start})
        while fitting := set(map(Item, self._fitting())):
            self._add(fitting)
        self.leads_back = closures.items.has(self._closure.items, start)

    def _add(self, items: set[Item]) -> None:
        self.roots |= items
        for item in items:
            self._closure = self._closure.joined(self._closures.of(item))

    def _reaches(self, place: Place) -> bool:
        return Item(place) == self._start or self._closures.items.has(self._closure.items, Item(place))

    def _mentions(self, word: str) -> bool:
        return self._closures.type_words.has(self._closure.type_words, word)

    def _fitting(self) -> Iterator[Place]:
        closures, closure = self._closures, self._closure
        for word in closures.heads.values(closure.heads & ~self._heads):
            self._instances.update(self._scope.view.visible.among(self._catalog.instances_by_head[word]))
        self._heads = closure.heads
        self._instances = {place for place in self._instances if not self._reaches(place)}
        fields = (ref for ref in closures.fields.values(closure.fields) if not self._reaches(ref.place))
        yield from (ref.place for ref in fields if self._field_fits(ref))
        yield from filter(self._instance_fits, self._instances)

    def _field_fits(self, ref: Referent) -> bool:
        declaration = self._catalog.declaration(ref.place)
        *_, owner, _ = names.split(ref.name)
        if self._mentions(owner) or declaration.kind == "theorem":
            return self._mentions(owner)
        # A function added to a library's namespace works as a field if it mentions that library's type.
        return not self._in_project(owner) and owner in self._own_texts[Item(ref.place)].type_words

    def _instance_fits(self, place: Place) -> bool:
        instance = self._catalog.declaration(place)
        name, arguments = instance.heads[0], self._types.arguments(place)
        if not (arguments or self._in_project(name)):  # a library's class, derived from one of the project's
            arguments = list(filter(self._in_project, instance.parents))
        return (
            self._class_fits(name, arguments)
            and self._arguments_fit(place, arguments, any if name.startswith("Coe") else all)
            and self._is_in_force(place)
            and self._has_data(place, name)
        )

    def _arguments_fit(
        self, place: Place, arguments: list[str], enough: Callable[[list[bool]], bool]
    ) -> bool:
        needed = list(filter(self._in_project, arguments)) or [it for it in arguments if it[0].isupper()]
        if needed and not enough([self._mentions(argument) for argument in needed]):
            return False
        subjects = self._types.subjects(place)
        return not subjects or enough([self._reaches(subject.place) for subject in subjects])

    def _is_in_force(self, place: Place) -> bool:
        instance = self._catalog.declaration(place)
        if instance.local or instance.scoped:
            reached = chain([self._start], self._closures.items.values(self._closure.items))
            return any(self._own_texts[item].scope.has_instance(place) for item in reached)
        return self._scope.has_instance(place)

    def _has_data(self, place: Place, name: str) -> bool:
        if classes.is_irrelevant(name) or self._types.is_proposition(self._types.written(place)[""]):
            return False
        return (
            name in classes.SPELLED_OUT
            or self._in_project(name)
            or not self._own_texts[Item(place)].only_proofs
        )

    def _class_fits(self, name: str, arguments: list[str]) -> bool:
        if self._mentions(name):
            return True
        if ours := self._scope.named(name):
            parents = (parent for ref in ours for parent in self._catalog.declaration(ref.place).parents)
            return any(self._mentions(parent) or not self._in_project(parent) for parent in parents)
        # A library's class, such as `Group` or `TopologicalSpace`, may stand behind any operation.
        return name not in classes.SPELLED_OUT and any(
            it[0].isupper() or self._in_project(it) for it in arguments
        )

    def _in_project(self, last: str) -> bool:
        return bool(self._scope.named(last))
