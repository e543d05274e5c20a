"""What a statement says, as digests: of itself, and of all in the project that could change its meaning.

The source has no types, so a field or an instance counts wherever it could be the one that Lean picks.
"""

from collections.abc import Callable, Iterator

from tracker.files import digest
from tracker.lean.source import names
from tracker.lean.source.fingerprint.own_text import Item, Piece, Pieces
from tracker.lean.source.records import Place
from tracker.lean.source.resolve import classes
from tracker.lean.source.resolve.resolver import Meant, Resolver
from tracker.lean.source.resolve.written_types import Types
from tracker.model import Meaning

ALGORITHM = 1  # raise it with any change to the digests, and users are asked to lock again

# A numeral or a sign can have one of these types without a word about it.
_UNSPOKEN_TYPES = frozenset(("Nat", "Int", "Rat", "Real", "Complex", "Bool", "Prop", "Forall"))


class Meanings:
    def __init__(self, resolver: Resolver) -> None:
        self._types = Types(resolver)
        self._pieces = Pieces(resolver, self._types)

    def of(self, place: Place) -> Meaning:
        own, *others = _Reach(self._pieces, self._types, Item(place)).reached.values()
        parts: dict[str, set[str]] = {name: {part} for name, part in own.context.items()}
        for piece in others:
            parts.setdefault(piece.name, set()).add(digest(piece.name, piece.digest))
            for name, part in piece.context.items():
                parts.setdefault(f"{name} (for {piece.name})", set()).add(digest(piece.name, part))
        return Meaning(own.digest, {name: digest(*sorted(parts[name])) for name in sorted(parts)})


class _Reach:
    """All that one statement leads to, itself first."""

    def __init__(self, pieces: Pieces, types: Types, start: Item) -> None:
        self._pieces = pieces
        self._types = types
        self._site = pieces[start].site
        self._catalog = self._site.catalog
        self.reached: dict[Item, Piece] = {}
        self._near: set[str] = set()
        self._fields: set[Meant] = set()  # candidates
        self._instances: set[Place] = set()
        self._mention(_UNSPOKEN_TYPES)
        pending = [start]
        while pending:
            while pending:
                if (item := pending.pop()) not in self.reached:
                    pending += self._add(item)
            pending = [item for item in map(Item, self._fitting()) if item not in self.reached]

    def _add(self, item: Item) -> set[Item]:
        piece = self.reached[item] = self._pieces[item]
        self._mention(piece.near - self._near)
        for field in piece.fields:
            self._fields.update(piece.site.fields(field))
        return piece.links

    def _mention(self, words: set[str] | frozenset[str]) -> None:
        self._near |= words
        by_head = self._catalog.instances_by_head
        for word in by_head.keys() & words:
            self._instances.update(self._site.view.sight.among(by_head[word]))

    def _fitting(self) -> Iterator[Place]:
        self._fields = {meant for meant in self._fields if Item(meant.place) not in self.reached}
        self._instances = {place for place in self._instances if Item(place) not in self.reached}
        yield from (meant.place for meant in self._fields if self._field_fits(meant))
        yield from filter(self._instance_fits, self._instances)

    def _field_fits(self, meant: Meant) -> bool:
        declaration = self._catalog.declaration(meant.place)
        *_, owner, _ = names.split(meant.name)
        if owner in self._near or declaration.kind == "theorem":
            return owner in self._near
        # A value of a library's type can come from anywhere, but a field takes an argument of that type.
        return not self._is_ours(owner) and owner in self._pieces[Item(meant.place)].near

    def _instance_fits(self, place: Place) -> bool:
        instance = self._catalog.declaration(place)
        name, arguments = instance.heads[0], self._types.arguments(place)
        if not (arguments or self._is_ours(name)):  # it makes a library's structure from the project's
            arguments = list(filter(self._is_ours, instance.parents))
        return (
            self._class_fits(name, arguments)
            and self._arguments_fit(place, arguments, any if name.startswith("Coe") else all)
            and self._is_in_force(place)
            and self._has_data(place, name)
        )

    def _arguments_fit(
        self, place: Place, arguments: list[str], enough: Callable[[list[bool]], bool]
    ) -> bool:
        needed = list(filter(self._is_ours, arguments)) or [it for it in arguments if it[0].isupper()]
        if needed and not enough([argument in self._near for argument in needed]):
            return False
        subjects = self._types.subjects(place)
        return not subjects or enough([Item(subject.place) in self.reached for subject in subjects])

    def _is_in_force(self, place: Place) -> bool:
        instance = self._catalog.declaration(place)
        if instance.local or instance.scoped:
            return any(piece.site.has_instance(place) for piece in self.reached.values())
        return self._site.has_instance(place)

    def _has_data(self, place: Place, name: str) -> bool:
        if classes.is_idle(name) or self._types.is_proposition(self._types.written(place)[""]):
            return False
        return name in classes.SPELLED_OUT or self._is_ours(name) or not self._pieces[Item(place)].only_proofs

    def _class_fits(self, name: str, arguments: list[str]) -> bool:
        if name in self._near:
            return True
        if ours := self._site.named(name):
            parents = (parent for meant in ours for parent in self._catalog.declaration(meant.place).parents)
            return any(parent in self._near or not self._is_ours(parent) for parent in parents)
        # A library's class, such as `Group` or `TopologicalSpace`, may stand behind any operation.
        return name not in classes.SPELLED_OUT and any(
            it[0].isupper() or self._is_ours(it) for it in arguments
        )

    def _is_ours(self, last: str) -> bool:
        return bool(self._site.named(last))
