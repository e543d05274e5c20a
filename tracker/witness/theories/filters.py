"""Where a filter on numbers leads, so that a limit along it can be read off a function's formula."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Formula, Function, Table
from tracker.witness.derived.evaluate.syntax import cost, subterms
from tracker.witness.derived.evaluate.theory import Primitive
from tracker.witness.derived.evaluate.truth import FALSE, decide, every, truth
from tracker.witness.numbers.balls import Number, as_real
from tracker.witness.numbers.germs import Limit, Side, is_infinite
from tracker.witness.numbers.meter import NoValue
from tracker.witness.theories.differentiation import is_same, sides_within
from tracker.witness.theories.spaces import Space

_REAL_CASTS = ("NatCast.natCast Real", "IntCast.intCast Real", "cast Real")


class Approach(NamedTuple):
    """One way along a filter. Without a side it is one point, and the functions are constant on it."""

    side: Side | None
    values: list[Any]  # of the functions

    def limit(self, x: Number) -> Limit:
        return self.side.limit(x) if self.side else x


def parts(number: Any) -> list[Number]:
    """Of an integer, a real or a complex number."""
    return list(number[1:]) if type(number) is tuple else [as_real(number)]


class Near(NamedTuple):
    space: Space
    point: Any
    within: Function | None

    def approaches(self, context: Context, *functions: Function) -> Iterator[Approach]:
        if not self.within or decide(self.within(self.point)):
            yield Approach(None, [it(self.point) for it in functions])
        for side in sides_within(self.space, self.within, self.point) if self.space.dimension else ():
            with side:
                values = [it(self.space.vector([side.point])) for it in functions]
            yield Approach(side, values)

    def is_reached(self, context: Context, way: Approach) -> int:
        limits = map(way.limit, during(way, self.space.coordinates))
        pairs = zip(limits, self.space.coordinates(self.point), strict=True)
        known = every(FALSE if is_infinite(limit) else is_same(context, limit, x) for limit, x in pairs)
        return min(known, during(way, self.within)) if known and self.within else known


class Far(NamedTuple):
    direction: int
    is_whole: bool = False

    def approaches(self, context: Context, *functions: Function) -> Iterator[Approach]:
        """What holds of all large real numbers holds of the whole ones."""
        with Side(context, None, self.direction) as side:
            values = [(_on_reals(context, it) if self.is_whole else it)(side.point) for it in functions]
        yield Approach(side, values)

    def is_reached(self, context: Context, way: Approach) -> int:
        limit = way.limit(as_real(way.values[0]))
        return truth(is_infinite(limit) and limit * self.direction > 0)


def during(way: Approach, compute: Callable[..., Any]) -> Any:
    """Computes with its values, which may compare them."""
    if way.side is None:
        return compute(*way.values)
    with way.side:
        return compute(*way.values)


def _on_reals(context: Context, sequence: Function) -> Function:
    """A function of real numbers that agrees with it far out."""
    if not _takes_reals(context, sequence):
        raise NoValue
    return sequence


def _takes_reals(context: Context, sequence: Function) -> bool:
    """A table on integers gives any ball its usual value. A formula may cast its index, or pass it on."""
    if type(sequence) is Table:
        return sequence.rest is not None and sequence.of.domain.is_plain
    if type(sequence) is not Formula:
        return False
    context.spend(5 + 8 * cost(sequence.body))
    index, terms = ("variable", len(sequence.environment)), list(subterms(sequence.body))

    def is_harmless(term: Term) -> bool:
        match term:
            case ("primitive", Primitive(key), argument):
                return key in _REAL_CASTS and argument == index
            case ("apply", ("variable", slot), argument) if argument == index and slot < index[1]:
                return _takes_reals(context, sequence.environment[slot])
        return False

    return sum(map(is_harmless, terms)) == terms.count(index)
