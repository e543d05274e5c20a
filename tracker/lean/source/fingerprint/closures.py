"""What declarations lead to through the names that they write, as sets of bits.

A union of such sets costs almost nothing, so many statements over the same definitions share the work.
"""

from collections.abc import Hashable, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from tracker.graphs import components
from tracker.lean.source.fingerprint.own_text import OwnTexts
from tracker.lean.source.records import Item
from tracker.lean.source.resolve.resolver import Referent

T = TypeVar("T", bound=Hashable)


class Numbering(Generic[T]):
    """Gives each value a bit."""

    def __init__(self) -> None:
        self._positions: dict[T, int] = {}
        self._values: list[T] = []

    def bits(self, values: Iterable[T]) -> int:
        bits = 0
        for value in values:
            if value not in self._positions:
                self._positions[value] = len(self._values)
                self._values.append(value)
            bits |= 1 << self._positions[value]
        return bits

    def has(self, bits: int, value: T) -> bool:
        return value in self._positions and bool(bits >> self._positions[value] & 1)

    def values(self, bits: int) -> Iterator[T]:
        digits = f"{bits:b}"[::-1]
        position = -1
        while (position := digits.find("1", position + 1)) >= 0:
            yield self._values[position]


class Closure(NamedTuple):
    items: int = 0
    type_words: int = 0
    heads: int = 0  # those of the words that some instance is about
    fields: int = 0  # all that a `.name` in it could mean

    def joined(self, other: "Closure") -> "Closure":
        return Closure(*(ours | theirs for ours, theirs in zip(self, other, strict=True)))


class Closures:
    def __init__(self, own_texts: OwnTexts, heads: Iterable[str]) -> None:
        self._own_texts = own_texts
        self._head_words = frozenset(heads)
        self._known: dict[Item, Closure] = {}
        self.items: Numbering[Item] = Numbering()
        self.type_words: Numbering[str] = Numbering()
        self.heads: Numbering[str] = Numbering()
        self.fields: Numbering[Referent] = Numbering()

    def of(self, start: Item) -> Closure:
        known = self._known

        def new_links(item: Item) -> list[Item]:
            return [link for link in self._own_texts[item].links if link not in known]

        for cycle in components([start], new_links) if start not in known else ():
            closure = Closure(items=self.items.bits(cycle))
            for item in cycle:
                closure = closure.joined(self.words_of(item))
                for link in self._own_texts[item].links:
                    closure = closure.joined(known.get(link, Closure()))
            known.update(dict.fromkeys(cycle, closure))
        return known[start]

    def words_of(self, item: Item) -> Closure:
        """What its own text adds."""
        text = self._own_texts[item]
        fields = self.fields.bits(ref for field in text.fields for ref in text.scope.fields(field))
        return self.mentioning(text.type_words)._replace(fields=fields)

    def mentioning(self, words: set[str] | frozenset[str]) -> Closure:
        return Closure(0, self.type_words.bits(words), self.heads.bits(words & self._head_words))
