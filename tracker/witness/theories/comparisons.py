"""The range that an equation or an inequality of numbers gives a variable in it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from flint import fmpq, fmpz

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Environment
from tracker.witness.derived.evaluate.ranges import Finder, RangeAnalysis, slope_and_offset
from tracker.witness.derived.evaluate.syntax import comparison, degree, is_affine, role
from tracker.witness.derived.evaluate.theory import NumberLine, Primitive, Theory
from tracker.witness.derived.evaluate.types import EVERYWHERE, NOWHERE, Range
from tracker.witness.numbers.balls import Number, as_real
from tracker.witness.numbers.meter import NoValue
from tracker.witness.numbers.polynomial_roots import interpolated, root_bound, roots

_MAX_DEGREE = 8


def _of_comparison(analysis: RangeAnalysis, atom: Term, holds: bool, depth: int) -> Finder | None:
    if not (analysis.line and (compared := comparison(atom))):
        return None
    relation, left, right = compared
    if holds:
        return _Comparison(analysis, analysis.line, left, right, depth).finder(is_equation=relation == "=")
    if relation == "=":
        return None
    return _Comparison(analysis, analysis.line, right, left, depth).finder(is_equation=False)


theory = Theory()
theory.range_rules.append(_of_comparison)


@dataclass
class _Comparison:
    """`left = right` or `left ≤ right`. A range is only a necessary condition, so `<` counts as `≤`."""

    analysis: RangeAnalysis
    line: NumberLine
    left: Term
    right: Term
    depth: int

    def finder(self, *, is_equation: bool) -> Finder | None:
        highest = max(degree(side, self.analysis.slot, self.depth) for side in (self.left, self.right))
        if highest <= 1:
            return self._affine(is_equation=is_equation)
        is_polynomial = self.analysis.uses_roots and highest <= _MAX_DEGREE
        if is_polynomial and is_equation:
            return self._roots(int(highest))
        found = self._of_growth(self.left, self.right, is_equation=is_equation)
        if is_equation:
            return found or self._of_growth(self.right, self.left, is_equation=True)
        if not found and is_polynomial and self.line.is_whole:
            return self._not_positive(int(highest))
        return found

    def _gap(self, left: Term, right: Term) -> Callable[[Environment, Any], Number]:
        """The left side less the right, at a value of the variable."""
        first, second = (self.analysis.compile(side, self.depth) for side in (left, right))
        padding, context = (None,) * (self.depth - self.analysis.slot - 1), self.analysis.context

        def gap(environment: Environment, x: Any) -> Number:
            environment = (*environment, x, *padding)
            return context.sub(as_real(first(environment)), as_real(second(environment)))

        return gap

    def _slope_and_offset(self, left: Term, right: Term) -> Callable[[Environment], tuple[Number, Number]]:
        gap, context = self._gap(left, right), self.analysis.context
        return lambda environment: slope_and_offset(context, lambda x: gap(environment, x), self.line)

    def _polynomial(self, highest: int) -> Callable[[Environment], Any]:
        gap, context = self._gap(self.left, self.right), self.analysis.context
        points = [self.line.of_integer(n) for n in range(highest + 1)]
        return lambda environment: interpolated(context, [gap(environment, x) for x in points])

    def _affine(self, *, is_equation: bool) -> Finder:
        gap, context = self._slope_and_offset(self.left, self.right), self.analysis.context

        def find(environment: Environment) -> Range:
            context.spend(12)
            slope, offset = gap(environment)
            if not (direction := context.sign(slope)):
                side = context.sign(offset)
                return NOWHERE if side > 0 or (is_equation and side) else EVERYWHERE
            root = context.neg(context.div(offset, slope))
            if is_equation:
                return Range(points=self.line.members(context, root))
            return Range(high=root) if direction > 0 else Range(low=root)

        return find

    def _roots(self, highest: int) -> Finder:
        polynomial, context, line = self._polynomial(highest), self.analysis.context, self.line

        def find(environment: Environment) -> Range:
            found = roots(
                context, polynomial(environment), irrational=not (line.is_whole or line.is_rational)
            )
            return Range(points=tuple(x for root in found for x in line.members(context, root)))

        return find

    def _not_positive(self, highest: int) -> Finder:
        polynomial = self._polynomial(highest)

        def find(environment: Environment) -> Range:
            found = polynomial(environment)
            if (power := found.degree()) < 1:
                return EVERYWHERE
            reach, rises = root_bound(found), found[power] > 0
            return Range(-reach if rises == (power % 2 == 0) else None, reach if rises else None)

        return find

    def _of_growth(self, side: Term, other: Term, *, is_equation: bool) -> Finder | None:
        """From `x ^ 2 + y ^ 2 ≤ n` or `|x - a| ≤ n`; and, if it is an equation, from `x * y = n`."""
        if not (limit := self.analysis.fixed(other, self.depth)):
            return None
        if role(side) == "abs" and is_affine(side[2], self.analysis.slot, self.depth):
            inside, context = self._slope_and_offset(side[2], ("number", 0)), self.analysis.context

            def around(environment: Environment) -> Range:
                slope, offset = inside(environment)
                if not context.sign(slope):
                    raise NoValue
                centre = context.neg(context.div(offset, slope))
                reach = context.div(as_real(limit(environment)), context.absolute(slope))
                return Range(context.sub(centre, reach), context.add(centre, reach))

            return around
        if not (self.line.is_whole and (power := self._growth(side, or_zero=is_equation))):
            return None
        needs_nonzero = not self._growth(side, or_zero=False)

        def within(environment: Environment) -> Range:
            most = abs(limit(environment))
            if needs_nonzero and not most:
                return EVERYWHERE
            reach = fmpq(most.bit_length() if power == math.inf else fmpz(most).root(int(power)))
            return Range(-reach, reach)

        return within

    def _growth(self, term: Term, *, or_zero: bool) -> float:
        """A `k` such that the term is at least `|x| ^ k` (or is 0, if `or_zero`); infinite for `2 ^ x`."""
        match term:
            case self.analysis.variable:
                return 1 if self.line.is_counting else 0
            case ("primitive", Primitive("Int.pow"), self.analysis.variable, ("number", power)) if (
                power % 2 == 0
            ):
                return int(power)
            case ("primitive", Primitive("Int.add"), left, right) if _is_square(left) and _is_square(right):
                return max(self._growth(part, or_zero=False) for part in (left, right))
            case ("primitive", Primitive("Nat.add"), left, right):
                return max(self._growth(part, or_zero=False) for part in (left, right))
            case ("primitive", Primitive("Nat.pow"), ("number", base), power) if base > 1:
                return math.inf if self._growth(power, or_zero=False) else 0
            case ("primitive", Primitive("Nat.pow"), base, ("number", power)) if power:
                return self._growth(base, or_zero=or_zero) * int(power)
            case ("primitive", Primitive("Nat.mul"), left, right):
                powers = [self._growth(part, or_zero=or_zero) for part in (left, right)]
                is_positive = any(part[0] == "number" and part[1] for part in (left, right))
                return sum(powers) if or_zero or is_positive or all(powers) else 0
        return 0


def _is_square(term: Term) -> bool:
    """Or a sum of squares."""
    match term:
        case ("primitive", Primitive("Int.pow"), _, ("number", power)):
            return bool(power % 2 == 0)
        case ("primitive", Primitive("Int.add"), left, right):
            return _is_square(left) and _is_square(right)
    return False
