"""`Equiv`, held as the structure of a function and its inverse."""

import math
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import MAX_TABLE, Functions, Printable, Table
from tracker.witness.derived.evaluate.showing import argument
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.truth import decide, truth
from tracker.witness.derived.evaluate.types import Range, Type
from tracker.witness.search.choices import Rejected
from tracker.witness.theories.reals import Reals
from tracker.witness.theories.rings import Ring

theory = Theory(candidates={("Equiv.Perm", ("Fin", 3)): (None, 100)})


class _Listed(tuple[Any, ...]):
    """A permutation of `Fin n`, with the `images` of 0, 1, 2 and so on."""

    images: tuple[int, ...]


class Bijections(Type):
    def __init__(self, context: Context, domain: Type, target: Type) -> None:
        super().__init__(context, "Equiv")
        self.domain, self.target = domain, target
        self.forth, self.back = Functions(context, domain, target), Functions(context, target, domain)
        self._is_of_numbers = domain.name == target.name == "Fin"
        self._made: dict[tuple[int, ...], Any] = {}

    def equal(self, a: Any, b: Any) -> int:
        if type(a) is type(b) is _Listed:
            return truth(a.images == b.images)
        return self.forth.equal(a[1], b[1])

    def product(self, a: Any, b: Any) -> Any:
        """Of two permutations. A chain of closures would make a group of them slow."""
        self.context.spend(2)
        if type(a) is type(b) is _Listed:
            return self._listed(tuple([a.images[at] for at in b.images]))
        return 0, lambda x: a[1](b[1](x)), lambda x: b[2](a[2](x))

    def identity(self) -> Any:
        if self._is_of_numbers and (keys := self.domain.elements()) is not None and len(keys) <= MAX_TABLE:
            return self._listed(tuple(keys))
        return 0, lambda x: x, lambda x: x

    def inverse(self, a: Any) -> Any:
        self.context.spend(2)
        if type(a) is _Listed:
            return self._listed(tuple(map(a.images.index, range(len(a.images)))))
        return 0, a[2], a[1]

    def _listed(self, images: tuple[int, ...]) -> Any:
        if (found := self._made.get(images)) is None:
            found = self._made[images] = _Listed(self._of_table(range(len(images)), images))
            found.images = images
        return found

    def show(self, value: Any) -> str:
        if self._is_of_numbers and (keys := self.domain.elements()) is not None:
            return " * ".join(_swaps([value[1](key) for key in keys])) or "Equiv.refl _"
        return f"⟨{self.forth.show(value[1])}, {self.back.show(value[2])}, by decide, by decide⟩"

    def elements(self) -> list[Any] | None:
        keys, values = self.domain.elements(), self.target.elements()
        if keys is None or values is None or len(keys) > 8:
            return None
        self.context.spend(math.factorial(len(keys)) * 6)
        return (
            [self._of_values(keys, row) for row in permutations(values)] if len(keys) == len(values) else []
        )

    def _of_values(self, keys: Sequence[Any], values: Sequence[Any]) -> Any:
        return self._listed(tuple(values)) if self._is_of_numbers else self._of_table(keys, values)

    def _of_table(self, keys: Sequence[Any], values: Sequence[Any]) -> Any:
        return 0, Table(self.forth, keys, values), Table(self.back, values, keys)

    def _draw(self, source: Source, span: Range, nesting: int) -> Any:
        keys, values = self.domain.elements(), self.target.elements()
        if keys is None or values is None:
            return self._draw_on_numbers(source)
        if len(keys) != len(values):
            raise Rejected
        if len(keys) > MAX_TABLE:
            source.bounds.add(f"bijections of up to {MAX_TABLE} elements")
            raise Rejected
        rest = list(values)
        return self._of_values(keys, [rest.pop(source.count(0, len(rest) - 1)) for _ in keys])

    def _draw_on_numbers(self, source: Source) -> Any:
        """A line on ℚ or ℝ, and else a swap of two numbers."""
        source.bounds.add("only simple bijections")
        of, context = self.domain, self.context
        if not (isinstance(of, Ring) and of.name == self.target.name and of.name in of.polynomial_domains):
            raise self.refusal()
        a, b = of.draw(source), of.draw(source)
        if isinstance(of, Reals) and of.low is None:
            if not context.sign(b):
                raise Rejected
            return 0, of.polynomial([a, b]), of.polynomial([context.neg(context.div(a, b)), context.inv(b)])
        swap = Printable(
            lambda x: b if decide(of.equal(x, a)) else a if decide(of.equal(x, b)) else x,
            lambda: f"Equiv.swap {argument(of.show(a))} {argument(of.show(b))}",
        )
        return 0, swap, swap


def _swaps(images: list[int]) -> Iterator[str]:
    """Whose product is the permutation of 0, 1, 2 and so on with these images."""
    for at in range(len(images)):
        if (image := images[at]) != at:
            yield f"Equiv.swap {at} {image}"
            images[images.index(at)], images[at] = image, at


theory.type("Equiv", "Function Function", Bijections)
theory.define_pure("Mul.mul Equiv", Bijections.product, given="types")
theory.define_pure("Inv.inv Equiv", Bijections.inverse, given="types")
theory.define_pure("One.one Equiv", Bijections.identity, given="types")
