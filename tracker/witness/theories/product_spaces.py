"""Drawing variables that are independent, or have equal laws, as the digits of a point of a product space.

The premises are still checked, so a recipe here can only make a search better or worse, and never wrong.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, count, product
from math import prod
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.functions import MAX_TABLE, Functions, Table
from tracker.witness.derived.evaluate.syntax import is_plain_function, role, subterms, variables
from tracker.witness.derived.evaluate.theory import Primitive, Theory
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.derived.inputs.conditions import Condition
from tracker.witness.derived.inputs.recipes import Drawing, Recipe
from tracker.witness.theories.measures import Measure, can_change, changed, draw_shares, with_atoms

_MOST_POINTS = 16
_FAMILY_DIGITS = 3  # the later members of an independent family are constant

theory = Theory()


class _Digits:
    """A product space for one case. Its points are numbers, whose digits are independent."""

    def __init__(self, drawing: Drawing, wanted: int, *, are_alike: bool) -> None:
        self._source = source = drawing.source
        source.bounds.add(f"independent variables on up to {_MOST_POINTS} points")
        self.wanted = wanted
        self._radix = source.count(2, max(2, min(4, int(_MOST_POINTS ** (1 / wanted)))))
        self._are_alike = are_alike
        self._laws: dict[tuple[int, int], Sequence[Any]] = {}
        self._values: dict[int, list[Any]] = {}

    def _shape(self, of: Type) -> tuple[Sequence[Any], int, int]:
        """The points, the radix and the number of digits for which the type has room."""
        points = range(_MOST_POINTS) if of.is_counting else of.elements() or ()
        room = min(len(points), _MOST_POINTS)
        radix = self._radix if self._radix**self.wanted <= room else 2
        return points, radix, min(self.wanted, next(n for n in count() if radix ** (n + 1) > room))

    def measure(self, drawn: Measure) -> Measure:
        points, radix, length = self._shape(drawn.algebra.of)
        if not length:
            return drawn
        laws = [self._law(0 if self._are_alike else digit, radix) for digit in reversed(range(length))]
        return with_atoms(
            drawn.algebra, ((at, (1, prod(row))) for at, row in zip(points, product(*laws), strict=False))
        )

    def _law(self, digit: int, radix: int) -> Sequence[Any]:
        if (digit, radix) not in self._laws:
            self._laws[digit, radix] = draw_shares(self._source, radix)
        return self._laws[digit, radix]

    def variable(self, of: Type, digit: int, law: int | None = None) -> Table | None:
        """A function of that digit alone. Those with the same `law` take the same values."""
        if not isinstance(of, Functions):
            return None
        points, radix, length = self._shape(of.domain)
        if not 0 < len(points) <= MAX_TABLE:
            return None
        values = [] if law is None else self._values.setdefault(law, [])
        values += [of.target.draw(self._source, nesting=1) for _ in range(len(values), radix)]
        keys = range(radix**length) if of.domain.is_counting else points
        column = [values[at // radix**digit % radix if digit < length else 0] for at in range(len(keys))]
        return Table(of, keys, column, values[0] if of.domain.is_counting else None)

    def family(self, of: Type, slot: int) -> Table | None:
        if not isinstance(of, Functions):
            return None
        keys = range(_FAMILY_DIGITS + 1) if of.domain.is_counting else of.domain.elements()
        if keys is None or len(keys) > MAX_TABLE:
            return None
        law = ~slot if self._are_alike else None  # its own, since another family may have other values
        members = [self.variable(of.target, digit, law) for digit in range(len(keys))]
        return (
            None
            if None in members
            else Table(of, keys, members, members[-1] if of.domain.is_counting else None)
        )


class _ProductModel:
    """What the premises say of independence and of equal laws."""

    def __init__(self, conditions: Sequence[Condition], types: Sequence[Term]) -> None:
        self._types = types
        self.apart: dict[int, set[int]] = defaultdict(set)  # by variable, those that it is independent of
        self.laws: dict[int, int] = {}  # by variable, the first one with the same law
        self.families: set[int] = set()
        self.measures: set[int] = set()
        for condition in conditions:
            self._read(condition.core)
        self.digits: dict[int, int] = {}
        for slot in sorted({*self.apart, *self.laws}):
            taken = {self.digits.get(other) for other in self.apart[slot]}
            self.digits[slot] = next(digit for digit in count() if digit not in taken)

    def _read(self, core: Term) -> None:
        match core:
            case ("primitive", Primitive(role="independent pair"), *_, first, second, measure):
                self._set_apart(product(self._functions(first), self._functions(second)))
            case ("primitive", Primitive(role="independent family"), *_, ("variable", slot), measure):
                self.families |= {slot} if slot < len(self._types) else set()
            case ("primitive", Primitive(role="independent family"), *_, family, measure):
                self._set_apart(combinations(self._functions(family), 2))
            case ("equal", _, left, right) if role(left) == role(right) == "image":
                for first, second in zip(self._functions(left[-2]), self._functions(right[-2]), strict=False):
                    if self._types[first] == self._types[second]:
                        self._share_law(first, second)
                measure = ("both", left[-1], right[-1])
            case _:
                return
        self.measures.update(
            slot for slot in variables(measure, len(self._types)) if can_change(self._types[slot])
        )

    def _set_apart(self, pairs: Iterable[tuple[int, int]]) -> None:
        for first, second in pairs:
            self.apart[first].add(second)
            self.apart[second].add(first)

    def _share_law(self, first: int, second: int) -> None:
        kept, merged = self.laws.setdefault(first, first), self.laws.setdefault(second, second)
        self.laws = {slot: kept if law == merged else law for slot, law in self.laws.items()}

    def _functions(self, term: Term) -> list[int]:
        """The inputs in it that are plain functions, in the order in which they are written."""
        slots = (part[1] for part in subterms(term) if part[0] == "variable" and part[1] < len(self._types))
        return [
            slot
            for slot in dict.fromkeys(slots)
            if is_plain_function(self._types[slot]) and not can_change(self._types[slot])
        ]

    def _space(self, drawing: Drawing) -> _Digits:
        if self not in drawing.shared:
            wanted = max(
                [_FAMILY_DIGITS * bool(self.families), 1, *(digit + 1 for digit in self.digits.values())]
            )
            drawing.shared[self] = _Digits(drawing, wanted, are_alike=bool(self.laws))
        return drawing.shared[self]  # type: ignore[no-any-return]

    def draw_measure(self, drawing: Drawing) -> Any:
        return changed(drawing.usual(), self._space(drawing).measure)

    def draw_variable(self, slot: int, drawing: Drawing) -> Any:
        return (
            self._space(drawing).variable(drawing.of, self.digits[slot], self.laws.get(slot))
            or drawing.usual()
        )

    def draw_family(self, slot: int, drawing: Drawing) -> Any:
        return self._space(drawing).family(drawing.of, slot) or drawing.usual()


def _independent_variables(
    conditions: Sequence[Condition], types: Sequence[Term], _: Compiler
) -> Iterator[Recipe]:
    model = _ProductModel(conditions, types)
    if model.measures and (model.digits or model.families):
        yield from (Recipe(slot, model.draw_measure) for slot in sorted(model.measures))
        yield from (Recipe(slot, partial(model.draw_family, slot)) for slot in sorted(model.families))
        yield from (
            Recipe(slot, partial(model.draw_variable, slot)) for slot in model.digits.keys() - model.families
        )


theory.recipe_rules.append(_independent_variables)
