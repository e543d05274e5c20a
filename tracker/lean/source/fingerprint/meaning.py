"""What a statement says, as digests: of itself, and of all in the project that could change its meaning.

The source has no types, so a field or an instance counts wherever it could be the one that Lean picks.
"""

from collections.abc import Callable, Iterator

from tracker.files import digest
from tracker.lean import names
from tracker.lean.source.fingerprint.own_text import Item, OwnText, OwnTexts
from tracker.lean.source.records import Place
from tracker.lean.source.resolve import classes
from tracker.lean.source.resolve.resolver import Referent, Resolver
from tracker.lean.source.resolve.written_types import Types
from tracker.model import Meaning

ALGORITHM = 1  # raise it with any change to the digests, and users are asked to lock again

# A numeral or an operator can have one of these types although the text never names it.
_IMPLICIT_TYPES = frozenset(("Nat", "Int", "Rat", "Real", "Complex", "Bool", "Prop", "Forall"))


class Meanings:
    def __init__(self, resolver: Resolver) -> None:
        self._types = Types(resolver)
        self._own_texts = OwnTexts(resolver, self._types)

    def of(self, place: Place) -> Meaning:
        own, *others = _Dependencies(self._own_texts, self._types, Item(place)).reached.values()
        parts: dict[str, set[str]] = {name: {part} for name, part in own.context.items()}
        for own_text in others:
            parts.setdefault(own_text.name, set()).add(digest(own_text.name, own_text.digest))
            for name, part in own_text.context.items():
                parts.setdefault(f"{name} (for {own_text.name})", set()).add(digest(own_text.name, part))
        return Meaning(own.digest, {name: digest(*sorted(parts[name])) for name in sorted(parts)})


class _Dependencies:
    """All that one statement leads to, itself first."""

    def __init__(self, own_texts: OwnTexts, types: Types, start: Item) -> None:
        self._own_texts = own_texts
        self._types = types
        self._scope = own_texts[start].scope
        self._catalog = self._scope.catalog
        self.reached: dict[Item, OwnText] = {}
        self._type_words: set[str] = set()
        self._fields: set[Referent] = set()  # candidates
        self._instances: set[Place] = set()
        self._mention(_IMPLICIT_TYPES)
        pending = [start]
        while pending:
            while pending:
                if (item := pending.pop()) not in self.reached:
                    pending += self._add(item)
            pending = [item for item in map(Item, self._fitting()) if item not in self.reached]

    def _add(self, item: Item) -> set[Item]:
        own_text = self.reached[item] = self._own_texts[item]
        self._mention(own_text.type_words - self._type_words)
        for field in own_text.fields:
            self._fields.update(own_text.scope.fields(field))
        return own_text.links

    def _mention(self, words: set[str] | frozenset[str]) -> None:
        self._type_words |= words
        by_head = self._catalog.instances_by_head
        for word in by_head.keys() & words:
            self._instances.update(self._scope.view.visible.among(by_head[word]))

    def _fitting(self) -> Iterator[Place]:
        self._fields = {ref for ref in self._fields if Item(ref.place) not in self.reached}
        self._instances = {place for place in self._instances if Item(place) not in self.reached}
        yield from (ref.place for ref in self._fields if self._field_fits(ref))
        yield from filter(self._instance_fits, self._instances)

    def _field_fits(self, ref: Referent) -> bool:
        declaration = self._catalog.declaration(ref.place)
        *_, owner, _ = names.split(ref.name)
        if owner in self._type_words or declaration.kind == "theorem":
            return owner in self._type_words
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
        if needed and not enough([argument in self._type_words for argument in needed]):
            return False
        subjects = self._types.subjects(place)
        return not subjects or enough([Item(subject.place) in self.reached for subject in subjects])

    def _is_in_force(self, place: Place) -> bool:
        instance = self._catalog.declaration(place)
        if instance.local or instance.scoped:
            return any(own_text.scope.has_instance(place) for own_text in self.reached.values())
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
        if name in self._type_words:
            return True
        if ours := self._scope.named(name):
            parents = (parent for ref in ours for parent in self._catalog.declaration(ref.place).parents)
            return any(parent in self._type_words or not self._in_project(parent) for parent in parents)
        # A library's class, such as `Group` or `TopologicalSpace`, may stand behind any operation.
        return name not in classes.SPELLED_OUT and any(
            it[0].isupper() or self._in_project(it) for it in arguments
        )

    def _in_project(self, last: str) -> bool:
        return bool(self._scope.named(last))
