"""Deciding a proposition for every value of a continuum at once, where samples could only suggest it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Table
from tracker.witness.derived.evaluate.syntax import primitives, subterms
from tracker.witness.derived.evaluate.truth import FALSE, LIKELY, TRUE, UNKNOWN, UNLIKELY, decide, every
from tracker.witness.derived.evaluate.types import EVERYWHERE, Range, Type
from tracker.witness.numbers.cells import pieces
from tracker.witness.numbers.meter import NO_VALUE, HalfTheFuel, OutOfFuel

Predicate = Callable[[Any], int]
AtOnce = Callable[[Type, Range, Predicate], int]

_SAMPLES = 10
_HALVINGS = 3


class Continuum(Type, ABC):
    """A type whose values are made of real numbers."""

    is_sampled_well = False  # its samples are cheap, and seldom miss

    @abstractmethod
    def holds_throughout(self, holds: Predicate, span: Range) -> int:
        """Of a predicate that is true outside the range. It may give up by raising, or with `UNKNOWN`."""

    def landmarks(self, members: Predicate) -> Sequence[Any]:
        """Values at the edges of a set and inside its parts, where those can be found."""
        return ()


def at_once(body: Term, *, exists: bool) -> AtOnce:
    """For a quantifier with that body. Where it gives `UNKNOWN`, the quantifier is sampled.

    A quick evaluation tries it only where samples do badly: they are slow for what is said of a
    neighbourhood, and seldom solve an equation.
    """
    is_urgent = any(it.role == "local" for it in primitives(body)) or (
        exists and any(it[0] == "equal" for it in subterms(body))
    )

    def decided(of: Type, span: Range, holds: Predicate) -> int:
        context = of.context
        if not isinstance(of, Continuum):
            return UNKNOWN
        if (
            context.careful
            or context.variables
            or (not context.nesting and (is_urgent or not of.is_sampled_well))
        ):
            return _throughout(of, span, holds)
        return UNKNOWN

    return decided


def everywhere(of: Type, holds: Predicate, *functions: Any) -> int:
    """For a primitive that stands for a `∀`. If it is sampled, the keys of drawn functions are tried too."""
    return everywhere_on(of, lambda _: TRUE, holds, *functions)


def everywhere_on(of: Type, members: Predicate, holds: Predicate, *functions: Any) -> int:
    def at(x: Any) -> int:
        is_member = members(x)
        return max(TRUE - is_member, holds(x)) if is_member else TRUE

    is_finite = type(members) is Table and members.rest == FALSE
    if (values := members.keys if isinstance(members, Table) and is_finite else of.elements()) is not None:
        return every(known_at(at, it) for it in values)
    if (known := _throughout(of, EVERYWHERE, at)) != UNKNOWN:
        return known
    of.context.sampled = True
    seen, keys = [], [key for it in (members, *functions) if type(it) is Table for key in it.keys]
    with HalfTheFuel(of.context), suppress(OutOfFuel):
        candidates = chain(keys, of.landmarks(members) if isinstance(of, Continuum) else (), of.samples())
        for value in islice((it for it in candidates if known_at(members, it) != FALSE), _SAMPLES):
            seen.append(known_at(at, value))
            if seen[-1] == FALSE:
                break
    if seen and min(seen) < UNKNOWN:
        return min(seen)
    return LIKELY if len(seen) > 2 * seen.count(UNKNOWN) else UNKNOWN


def known_at(holds: Predicate, value: Any) -> int:
    try:
        return holds(value)
    except NO_VALUE:
        return UNKNOWN


def _throughout(of: Type, span: Range, holds: Predicate) -> int:
    context = of.context
    if isinstance(of, Continuum):
        context.nesting += 1
        try:
            with HalfTheFuel(context):
                known = of.holds_throughout(holds, span)
                # A sample may find a certain instance where this found only a tie.
                return UNKNOWN if known == UNLIKELY and context.careful else known
        except (*NO_VALUE, OutOfFuel):
            pass
        finally:
            context.nesting -= 1
    return UNKNOWN


def holds_on_line(context: Context, holds: Predicate, span: Range) -> int:
    """For every real number in the range, which is cut wherever a comparison changes."""
    if span.low is not None and span.high is not None and context.compare(span.low, span.high) >= 0:
        return UNKNOWN

    def truths() -> Iterator[int]:
        if span.low is not None:
            yield known_at(holds, span.low)
        halvings = _HALVINGS if context.careful and not context.variables else 0
        for cell, is_true in pieces(
            context, lambda cell: decide(holds(cell.point)), span.low, span.high, halvings
        ):
            if not is_true:
                # Evaluating one number of the cell lets a quantifier name its instance.
                yield FALSE if holds(cell.inside) == FALSE else UNKNOWN
            if cell.high is not None:
                yield known_at(holds, cell.high)

    least = TRUE
    for known in truths():
        if known < UNKNOWN:
            return known
        least = min(least, known)
    return least
