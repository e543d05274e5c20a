"""Open, closed, compact and connected sets of a space, with their interiors and closures."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from tracker.witness.derived.evaluate.at_once import everywhere, everywhere_on
from tracker.witness.derived.evaluate.functions import Function, Table
from tracker.witness.derived.evaluate.theory import Theory, typed_keys
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, decide, truth
from tracker.witness.numbers.balls import Number
from tracker.witness.numbers.cells import pieces
from tracker.witness.numbers.meter import NoValue
from tracker.witness.theories.convex_shapes import Shape
from tracker.witness.theories.differentiation import is_approached
from tracker.witness.theories.spaces import SPACES, Space, on_spaces

theory = Theory(
    shapes={
        "Type Set → Prop": "IsOpen IsClosed IsCompact IsPreconnected Bornology.IsBounded",
        "Type Set → Set": "interior closure",
    },
    unreachable=["interior", "closure", "IsPreconnected"],
)


class Interval(NamedTuple):
    """A missing end is infinite."""

    low: Number | None
    high: Number | None


def components(space: Space, members: Function) -> list[Interval]:
    """Of a set on a line, from left to right."""
    if space.dimension != 1:
        raise NoValue

    def holds(x: Number) -> bool:
        return decide(members(space.vector([x])))

    def parts() -> Iterator[tuple[bool, Interval]]:
        for cell, is_inside in pieces(space.context, lambda cell: holds(cell.point), None, None):
            yield is_inside, Interval(cell.low, cell.high)
            if cell.high is not None:
                yield holds(cell.high), Interval(cell.high, cell.high)

    runs = (list(run) for is_inside, run in groupby(parts(), key=lambda it: it[0]) if is_inside)
    return [Interval(run[0][1].low, run[-1][1].high) for run in runs]


def _is_finite(members: Function) -> bool:
    return type(members) is Table and members.rest == FALSE


def _in_closure(space: Space, members: Function, x: Any) -> int:
    if (known := members(x)) == TRUE or _is_finite(members) or isinstance(members, Shape):
        return known  # type: ignore[no-any-return]
    return max(known, is_approached(space, members, x))


def _in_interior(space: Space, members: Function, x: Any) -> int:
    if space.dimension and _is_finite(members):
        return FALSE
    return TRUE - _in_closure(space, lambda y: TRUE - members(y), x)


def _is_open(space: Space, members: Function) -> int:
    if isinstance(members, Shape) and space.dimension > 1:
        return truth(members.is_everything)
    return everywhere_on(space, members, partial(_in_interior, space, members))


def _is_closed(space: Space, members: Function) -> int:
    if _is_finite(members) or isinstance(members, Shape):
        return TRUE
    return everywhere(space, lambda x: max(members(x), TRUE - _in_closure(space, members, x)), members)


def _is_bounded(space: Space, members: Function) -> int:
    if _is_finite(members) or not space.dimension:
        return TRUE
    if isinstance(members, Shape):
        return truth(members.is_bounded)
    return truth(all(end is not None for it in components(space, members) for end in it))


def _is_compact(space: Space, members: Function) -> int:
    return _is_bounded(space, members) and _is_closed(space, members)


def _is_preconnected(space: Space, members: Function) -> int:
    return TRUE if isinstance(members, Shape) else truth(len(components(space, members)) <= 1)


for _name, _compute in {
    "IsOpen": _is_open,
    "IsClosed": _is_closed,
    "IsCompact": _is_compact,
    "Bornology.IsBounded": _is_bounded,
    "IsPreconnected": _is_preconnected,
    "interior": lambda space, members: partial(_in_interior, space, members),
    "closure": lambda space, members: partial(_in_closure, space, members),
}.items():
    theory.define_pure(typed_keys(_name, SPACES), on_spaces(_name, 1, _compute), "local", given="types")
