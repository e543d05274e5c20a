"""The size, supremum and infimum of a set of real numbers or of integers, also where it is infinite."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial, reduce
from itertools import chain
from typing import Any

from flint import arb

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.context import Code, Context, Environment
from tracker.witness.derived.evaluate.structures import Subtype
from tracker.witness.derived.evaluate.syntax import number_line
from tracker.witness.derived.evaluate.theory import NumberLine, Primitive, Theory
from tracker.witness.derived.evaluate.truth import TRUE, decide
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.numbers import balls
from tracker.witness.numbers.meter import NO_VALUE, NoValue
from tracker.witness.theories.periodic_conditions import PeriodicCondition
from tracker.witness.theories.spaces import Line
from tracker.witness.theories.topology import Interval, components

_PROBES, _PROBE_RADIUS = 12, 2.0**-60

theory = Theory(shapes={"Type Set → _": "SupSet.sSup InfSet.sInf"})


class SetOfNumbers(Type, ABC):
    """The type of its members. A direction is 1 for upward and -1 for downward."""

    def __init__(self, members: Subtype) -> None:
        super().__init__(members.context, members.name)
        self._members = members
        self._found: Sequence[Any] | None = None
        with suppress(*NO_VALUE):
            self._found = members.elements()

    @cached_property
    def is_infinite(self) -> bool:  # type: ignore[override]
        with suppress(*NO_VALUE):
            return self._found is None and self._is_infinite()
        return False

    def listed(self) -> Sequence[Any]:
        if self._found is not None:
            return self._found
        if self.is_infinite:
            raise NoValue
        with suppress(*NO_VALUE):
            return self._finitely_many()
        return self._members.listed()

    def end(self, direction: int) -> Any:
        """None if the set is empty, or unbounded there."""
        if self._found is None:
            return self._end(direction)
        if not self._found:
            return None
        if type(self._found[0]) is int:
            return max(self._found) if direction > 0 else min(self._found)
        return reduce(self.context.maximum if direction > 0 else self.context.minimum, self._found)

    @abstractmethod
    def _is_infinite(self) -> bool:
        """True only where that is certain."""

    @abstractmethod
    def _finitely_many(self) -> Sequence[Any]: ...

    @abstractmethod
    def _end(self, direction: int) -> Any: ...


class SetOfReals(SetOfNumbers):
    @cached_property
    def _components(self) -> list[Interval]:
        return components(Line(self.context), self._members.holds)

    def _is_infinite(self) -> bool:
        with suppress(*NO_VALUE):
            return not all(map(_is_point, self._components))
        # What is certain of a ball is true of every number in it.
        probes = (arb(x) + arb(0, _PROBE_RADIUS) for x in self._members.base.samples()[:_PROBES])
        return any(self._members.holds(balls.unknown(probe)) == TRUE for probe in probes)

    def _finitely_many(self) -> Sequence[Any]:
        if not all(map(_is_point, self._components)):
            raise NoValue
        return [part.low for part in self._components]

    def _end(self, direction: int) -> Any:
        if not (parts := self._components):
            return None
        return parts[-1].high if direction > 0 else parts[0].low


def _is_point(interval: Interval) -> bool:
    return interval.low is not None and interval.low is interval.high


class SetOfIntegers(SetOfNumbers):
    def __init__(
        self, members: Subtype, line: NumberLine, condition: PeriodicCondition, environment: Environment
    ) -> None:
        self._line, self._condition, self._environment = line, condition, environment
        super().__init__(members)

    def _has(self, n: int) -> bool:
        self.context.spend(5)
        return decide(self._members.holds(n))

    @cached_property
    def _period_and_start(self) -> tuple[int, int]:
        return self._condition.period(self._environment), self._condition.start(self._environment)

    def _outward(self, direction: int) -> range:
        """From 0 to the end of the first whole period in which the set repeats."""
        if direction < 0 and not self._line.has_negatives:
            return range(0)
        return range(0, direction * (sum(self._period_and_start) + 1), direction)

    def _is_unbounded(self, direction: int) -> bool:
        return any(map(self._has, self._outward(direction)[-self._period_and_start[0] :]))

    def _inward(self, direction: int) -> Iterator[int]:
        """The members from that end on, as far as the first period on the other side."""
        outer, inner = self._outward(direction), self._outward(-direction)
        return filter(self._has, chain(reversed(outer), inner[1:] if outer else inner))

    def _is_infinite(self) -> bool:
        return self._is_unbounded(1) or self._is_unbounded(-1)

    def _finitely_many(self) -> Sequence[Any]:
        if self._is_infinite():
            raise NoValue
        return list(self._inward(-1))

    def _end(self, direction: int) -> Any:
        return None if self._is_unbounded(direction) else next(self._inward(direction), None)


def _define_end(constant: str, direction: int, zeros: dict[str, Any]) -> None:
    """Mathlib makes it 0 for a set that is empty or unbounded."""
    name = constant.partition(".")[2]

    def compute(zero: Any, context: Context, members: Type) -> Any:
        if isinstance(members, SetOfNumbers):
            with suppress(*NO_VALUE):
                return zero if (end := members.end(direction)) is None else end
        raise context.blocked(name)

    def junk(_: Context, members: SetOfNumbers) -> object:
        what = "of an unbounded set" if members.is_infinite else "∅"
        return members.end(direction) is None and f"{name} {what} is 0"

    for of, zero in zeros.items():
        theory.define(f"{constant} {of}", partial(compute, zero), "extent", given="members", junk=junk)


_define_end("SupSet.sSup", 1, {"Real": balls.ZERO, "Nat": 0, "Int": 0})
_define_end("InfSet.sInf", -1, {"Real": balls.ZERO, "Int": 0})


def _compiled(line: NumberLine, compiler: Compiler, depth: int, subtype: Term) -> Code:
    members = compiler.compile(subtype, depth)
    if not line.is_whole:
        return lambda environment: SetOfReals(members(environment))
    condition = PeriodicCondition(compiler.range_analysis(depth, subtype[1]), subtype[2])
    return lambda environment: SetOfIntegers(members(environment), line, condition, environment)


def _measured(term: Term) -> Term | None:
    """A primitive has the role `extent` if it only asks its type how far that reaches."""
    match term:
        case ("primitive", Primitive(role="extent") as primitive, ("subtype", of, _) as subtype):
            if (line := number_line(of)) and not line.is_rational:
                return "primitive", primitive, ("compiled", partial(_compiled, line), subtype)
    return None


theory.rewrites.append(_measured)
