"""The size and the ends of a set of real numbers or integers, also where it is infinite.

A condition on `x` that only compares polynomials can change its truth only at their roots. On the integers it
may also take remainders, and beyond the last root it then repeats.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, cmp_to_key, partial, reduce
from itertools import chain, pairwise
from typing import Any

from flint import arb, fmpq

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.context import Code, Context, Environment
from tracker.witness.derived.evaluate.functions import Table
from tracker.witness.derived.evaluate.structures import Subtype
from tracker.witness.derived.evaluate.syntax import comparison, degree, number_line, role, variables
from tracker.witness.derived.evaluate.theory import NumberLine, Primitive, Theory
from tracker.witness.derived.evaluate.truth import TRUE, decide
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.numbers import balls
from tracker.witness.numbers.balls import HALF, ONE, ZERO, Number, as_real
from tracker.witness.numbers.meter import NO_VALUE, NoValue
from tracker.witness.numbers.polynomial_roots import interpolated, root_bound, roots
from tracker.witness.theories.sets import Interval

_MAX_DEGREE = 8
_PROBES, _PROBE_RADIUS = 12, 2.0**-60

theory = Theory(shapes={"Type Set → _": "SupSet.sSup InfSet.sInf"})


class _Borders:
    """Where a condition on the variable at `slot` may change its truth. Its atoms must all be understood."""

    def __init__(self, compiler: Compiler, slot: int, of: Term, condition: Term) -> None:
        self._analysis, self._context = compiler.range_analysis(slot, of), compiler.context
        self._slot, self._depth = slot, slot + 1
        self._gaps: list[
            tuple[Code, Code, int, int]
        ] = []  # both sides, the sign of the right one, the degree
        self._sets: list[Code] = []
        self._moduli: list[Code] = []
        self.is_understood = self._read(condition)

    def _read(self, term: Term) -> bool:
        analysis, depth = self._analysis, self._depth
        if self._slot not in variables(term, depth):
            return True
        match term := analysis.unfolder.unfolded(term, depth):
            case ("not" | "and" | "or" | "implies" | "iff", *parts):
                return all(map(self._read, parts))
            case ("apply", members, analysis.variable) if fixed := analysis.fixed(members, depth):
                self._sets.append(fixed)
                return True
        if compared := comparison(term):
            left, right = sorted(compared[1:], key=lambda side: role(side) != "abs")
            left, signs = (left[2], (1, -1)) if role(left) == "abs" else (left, (1,))
            if (highest := max(degree(side, self._slot, depth) for side in (left, right))) <= _MAX_DEGREE:
                first, second = analysis.compile(left, depth), analysis.compile(right, depth)
                self._gaps += [(first, second, sign, int(highest)) for sign in signs]
                return True
        return self._is_periodic(term)

    def _is_periodic(self, term: Term) -> bool:
        if self._slot not in variables(term, self._depth):
            return True
        match role(term), term[2:]:
            case ("mod", (whole, modulus)) | ("dvd", (modulus, whole)):
                return self._is_remainder(whole, modulus)
            case "pow mod", (whole, ("number", _), modulus):
                return self._is_remainder(whole, modulus)
            case "even" | "odd", (whole,):
                return self._is_remainder(whole, ("number", 2))
        parts = term[1:] if term[0] == "equal" else term[2:]
        return term[0] in ("equal", "primitive") and all(map(self._is_periodic, parts))

    def _is_remainder(self, whole: Term, modulus: Term) -> bool:
        fixed = self._analysis.fixed(modulus, self._depth)
        if not fixed or degree(whole, self._slot, self._depth) == math.inf:
            return False
        self._moduli.append(fixed)
        return True

    def period(self, environment: Environment) -> int:
        if not (period := math.lcm(*(modulus(environment) for modulus in self._moduli))):
            raise NoValue
        return period

    def points(self, environment: Environment, line: NumberLine) -> Iterator[Number]:
        """All of them on ℝ. On the integers, numbers of which one is at least as large in size as any."""
        context = self._context
        for code in self._sets:
            members = code(environment)
            if not isinstance(members, Table | Interval):
                raise NoValue
            yield from map(as_real, members.keys if isinstance(members, Table) else members.ends)
        for left, right, sign, highest in self._gaps:
            context.spend(10 * highest)
            at = [(*environment, line.of_integer(n)) for n in range(max(highest, 1) + 1)]
            values = [context.sub(as_real(left(x)), context.mul(fmpq(sign), as_real(right(x)))) for x in at]
            if highest <= 1:
                slope = context.sub(values[1], values[0])
                yield context.neg(context.div(values[0], slope))
            elif (gap := interpolated(context, values)).degree() > 0:
                yield from [root_bound(gap)] if line.is_whole else roots(context, gap, irrational=True)


class SetOfNumbers(Type):
    """The type of its members. It `is_infinite` only where that is certain."""

    def __init__(
        self, members: Subtype, line: NumberLine, borders: _Borders, environment: Environment
    ) -> None:
        super().__init__(members.context, members.name)
        self._members, self._line, self._borders, self._environment = members, line, borders, environment
        self._found: Sequence[Any] | None = None
        with suppress(*NO_VALUE):
            self._found = members.elements()
        if self._found is None:
            with suppress(*NO_VALUE):
                self.is_infinite = (
                    self._has_interval() if not line.is_whole else any(map(self._goes_on, (1, -1)))
                )

    def elements(self) -> Sequence[Any] | None:
        if self._found is None and not self.is_infinite:
            with suppress(*NO_VALUE):
                self._found = list(self._from_end(-1)) if self._is_finite() else None
        return self._found

    def listed(self) -> Sequence[Any]:
        if self.is_infinite:
            raise NoValue
        return self._members.listed() if (found := self.elements()) is None else found

    def end(self, direction: int) -> Any:
        """The supremum, or in the direction -1 the infimum. None if the set is empty or unbounded there."""
        if self._found is not None:
            return _end_among(self.context, self._found, direction)
        if self._goes_on(direction):
            return None
        if self._line.is_whole:
            return next(self._from_end(direction), None)
        inward = zip(self._points[::-direction], self._stretches()[::-direction][1:], strict=True)
        return next((point for point, inside in inward if self._has(inside) or self._has(point)), None)

    def _has(self, x: Any) -> bool:
        self.context.spend(5)
        return decide(self._members.holds(x))

    @cached_property
    def _points(self) -> list[Number]:
        """In order, each once."""
        if not self._borders.is_understood:
            raise NoValue
        compare = self.context.compare
        found = sorted([ZERO, *self._borders.points(self._environment, self._line)], key=cmp_to_key(compare))
        return [found[0], *(x for before, x in pairwise(found) if compare(before, x))]

    def _stretches(self) -> list[Number]:
        """A real number in each of the open intervals that the points leave."""
        context, points = self.context, self._points
        between = [context.mul(HALF, context.add(*pair)) for pair in pairwise(points)]
        return [context.sub(points[0], ONE), *between, context.add(points[-1], ONE)]

    def _periods(self, direction: int) -> range:
        """The integers from 0 to the end of a whole period that lies beyond all the points."""
        if direction < 0 and not self._line.has_negatives:
            return range(0)
        last = max(abs(self.context.floor(x)) for x in (self._points[0], self._points[-1])) + 1
        return range(0, direction * (last + self._borders.period(self._environment) + 1), direction)

    def _goes_on(self, direction: int) -> bool:
        """Whether it is unbounded in that direction."""
        if not self._line.is_whole:
            return self._has(self._stretches()[-1 if direction > 0 else 0])
        return any(map(self._has, self._periods(direction)[-self._borders.period(self._environment) :]))

    def _has_interval(self) -> bool:
        if self._borders.is_understood:
            return any(map(self._has, self._stretches()))
        # What is certain of a ball is true of every number in it.
        probes = (balls.enclosure(x) + arb(0, _PROBE_RADIUS) for x in self._members.base.samples()[:_PROBES])
        return any(self._members.holds(balls.unknown(probe)) == TRUE for probe in probes)

    def _is_finite(self) -> bool:
        if self._line.is_whole:
            return not any(map(self._goes_on, (1, -1)))
        return not any(map(self._has, self._stretches()))

    def _from_end(self, direction: int) -> Iterator[Any]:
        """Where it is bounded in that direction: all its members if they are finitely many, else some."""
        if not self._line.is_whole:
            return filter(self._has, self._points[::-direction])
        outer, inner = self._periods(direction), self._periods(-direction)
        return filter(self._has, chain(reversed(outer), inner[1:] if outer else inner))


def _end_among(context: Context, members: Sequence[Any], direction: int) -> Any:
    if not members:
        return None
    if type(members[0]) is int:
        return max(members) if direction > 0 else min(members)
    return reduce(context.maximum if direction > 0 else context.minimum, members)


def _define_end(name: str, direction: int, zeros: dict[str, Any]) -> None:
    """Mathlib makes it 0 for a set that is empty or unbounded."""

    def end(context: Context, members: Type) -> Any:
        if isinstance(members, SetOfNumbers):
            with suppress(*NO_VALUE):
                return members.end(direction)
        elif (found := members.elements()) is not None:
            return _end_among(context, found, direction)
        raise context.blocked(name.partition(".")[2])

    def junk(context: Context, members: Type) -> object:
        what = "of an unbounded set" if members.is_infinite else "∅"
        return end(context, members) is None and f"{name.partition('.')[2]} {what} is 0"

    def compute(zero: Any, context: Context, members: Type) -> Any:
        return zero if (found := end(context, members)) is None else found

    for of, zero in zeros.items():
        theory.define(f"{name} {of}", partial(compute, zero), "extent", given="members", junk=junk)


_define_end("SupSet.sSup", 1, {"Real": ZERO, "Nat": 0, "Int": 0})
_define_end("InfSet.sInf", -1, {"Real": ZERO, "Int": 0})


def _compiled(line: NumberLine, compiler: Compiler, depth: int, subtype: Term) -> Code:
    members, borders = compiler.compile(subtype, depth), _Borders(compiler, depth, *subtype[1:])
    return lambda environment: SetOfNumbers(members(environment), line, borders, environment)


def _with_borders(term: Term) -> Term | None:
    match term:
        case ("primitive", Primitive(role="extent") as primitive, ("subtype", of, _) as subtype) if (
            line := number_line(of)
        ) and not line.is_rational:
            return "primitive", primitive, ("compiled", partial(_compiled, line), subtype)
    return None


theory.rewrites.append(_with_borders)
