"""Where a quantifier's variable must lie for a proposition to be true, or false: `n < 10`, `x ∈ s`, `d ∣ 36`.

A range is a necessary condition. One that is finite turns a sample into a decision.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from flint import fmpq, fmpz

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.primitives.integers import divisors
from tracker.witness.derived.evaluate.primitives.table import ESTIMATED_LIMIT
from tracker.witness.derived.evaluate.roots import interpolated, root_bound, roots
from tracker.witness.derived.evaluate.syntax import (
    NUMBER_TYPES,
    comparison,
    degree,
    is_affine,
    role,
    variables,
)
from tracker.witness.derived.evaluate.truth import FALSE, NO_VALUE, TRUE
from tracker.witness.derived.evaluate.types import Table
from tracker.witness.derived.evaluate.unfolding import Unfolder
from tracker.witness.numbers import balls
from tracker.witness.numbers.balls import ONE, ZERO, Number, as_real
from tracker.witness.numbers.meter import NoValue, spend

_MAX_DEGREE = 8

Environment = tuple[Any, ...]
Code = Callable[[Environment], Any]


class Range(NamedTuple):
    low: Number | None = None  # both ends count as inside
    high: Number | None = None
    points: tuple[Any, ...] | None = None  # perhaps with repeats


EVERYWHERE, NOWHERE = Range(), Range(points=())

Finder = Callable[[Environment], Range]


def line(function: Callable[[Any], Number], of: str) -> tuple[Number, Number]:
    """The slope and the value at 0 of an affine function on the type."""
    at_zero, at_one = (function(it) for it in ((0, 1) if of in ("Nat", "Int") else (ZERO, ONE)))
    return balls.sub(at_one, at_zero), at_zero


def as_member(number: Number, of: str) -> tuple[Any, ...]:
    """The number as a value of the type, or nothing if it is none."""
    if of == "Real":
        return (number,)
    if of == "Rat":
        return (balls.exact(number),)
    whole = balls.floor(number)
    return (whole,) if not balls.compare(number, fmpq(whole)) and (whole >= 0 or of == "Int") else ()


class RangeAnalysis:
    """For the variable at `slot`, whose type is called `of`. A finder takes the environment before it."""

    def __init__(
        self,
        compile_term: Callable[[Term, int], Code],
        unfolder: Unfolder,
        slot: int,
        of: str,
        *,
        uses_roots: bool = True,
    ) -> None:
        self.unfolder = unfolder
        self.compile, self.slot, self.of, self.uses_roots = compile_term, slot, of, uses_roots
        self.variable = "variable", slot

    def finder(self, term: Term, holds: bool, depth: int) -> Finder | None:
        if self.slot not in variables(term, depth) and term[0] not in ("true", "false"):
            return None
        match term := self.unfolder.unfolded(term, depth):
            case ("true" | "false" as value,):
                return None if holds == (value == "true") else lambda _: NOWHERE
            case ("not", inner):
                return self.finder(inner, not holds, depth)
            case ("and" | "or" | "implies" as connective, left, right):
                sides = (
                    self.finder(left, holds != (connective == "implies"), depth),
                    self.finder(right, holds, depth),
                )
                return meet(*sides) if holds == (connective == "and") else _join(*sides)
            case ("iff", left, right) if not holds:
                return self.finder(("or", left, right), True, depth)
            case ("all" | "exists" as quantifier, _, body) if holds == (quantifier == "exists"):
                return meet(
                    self.finder(body, holds, depth + 1), self._of_image(term, depth) if holds else None
                )
        found = self._of_atom(term, holds, depth)
        return found and _or_everywhere(found)

    def _of_image(self, term: Term, depth: int) -> Finder | None:
        """From `∃ i < n, x = f i`."""
        if not variables(term, depth).isdisjoint(range(self.slot + 1, depth)):
            return None
        values, padding = self._image(term, depth), (None,) * (depth - self.slot)
        return _or_everywhere(lambda it: Range(points=tuple(values(it + padding)))) if values else None

    def _image(self, term: Term, depth: int) -> Callable[[Environment], list[Any]] | None:
        """At least all the values that equations in a true proposition give the variable."""
        match term:
            case ("equal", _, self.variable, other) | ("equal", _, other, self.variable) if (
                self.slot not in variables(other, depth)
            ):
                value = self.compile(other, depth)
                return lambda it: [value(it)]
            case ("and", left, right):
                return self._image(left, depth) or self._image(right, depth)
            case ("exists", of, body) if self.slot not in variables(of, depth) and (
                inner := self._image(body, depth + 1)
            ):
                indices = self.compile(("subtype", of, self._weakened(body, depth + 1)), depth)

                def values(environment: Environment) -> list[Any]:
                    if (found := indices(environment).elements()) is None:
                        raise NoValue
                    return [it for index in found for it in inner((*environment, index))]

                return values
        return None

    def _weakened(self, term: Term, depth: int) -> Term:
        """A consequence that does not mention the variable."""
        match term:
            case ("and", left, right):
                return "and", self._weakened(left, depth), self._weakened(right, depth)
            case ("exists", of, body) if self.slot not in variables(of, depth):
                return "exists", of, self._weakened(body, depth + 1)
        return ("true",) if self.slot in variables(term, depth) else term

    def _fixed(self, term: Term, depth: int) -> Code | None:
        """Its code, if it has a value before the variable does."""
        if any(it >= self.slot for it in variables(term, depth)):
            return None
        code, padding = self.compile(term, depth), (None,) * (depth - self.slot)
        return lambda environment: code(environment + padding)

    def _of_atom(self, term: Term, holds: bool, depth: int) -> Finder | None:
        if holds and term[0] == "equal":
            for side, other in (term[2:], term[:1:-1]):
                if side == self.variable and (only := self._fixed(other, depth)):
                    return _single(only)
        if holds and (target := self._limit(term)) and (only := self._fixed(target, depth)):
            return _single(only)
        if term[0] == "apply" and term[2] == self.variable and (members := self._fixed(term[1], depth)):
            return lambda environment: _exceptions(members(environment), FALSE if holds else TRUE)
        if holds and (kind := role(term)) in ("in list", "contains", "dvd"):
            entry, whole = term[:-3:-1] if kind == "contains" else term[-2:]
            if entry == self.variable and (value := self._fixed(whole, depth)):
                if kind != "dvd":
                    return lambda environment: Range(points=value(environment))
                if self.of in ("Nat", "Int"):
                    return lambda environment: self._divisors(value(environment))
        if self.of not in NUMBER_TYPES or not (compared := comparison(term)):
            return None
        relation, left, right = compared
        if not holds:
            if relation == "=":
                return None
            relation, left, right = "<" if relation == "≤" else "≤", right, left
        highest = max(degree(it, self.slot, depth) for it in (left, right))
        if highest <= 1:
            return self._affine(relation, left, right, depth)
        is_polynomial = self.uses_roots and highest <= _MAX_DEGREE
        if is_polynomial and relation == "=":
            return self._roots(self._polynomial(left, right, int(highest), depth))
        found = self._of_growth(left, right, depth, exact=relation == "=")
        if relation == "=":
            return found or self._of_growth(right, left, depth, exact=True)
        if not found and is_polynomial and self.of in ("Nat", "Int"):
            return _not_positive(self._polynomial(left, right, int(highest), depth))
        return found

    def _limit(self, term: Term) -> Term | None:
        """The limit or the infinite sum that the proposition says the variable is."""
        match term:
            case ("primitive", "Filter.Tendsto", function, along, ("primitive", "nhds Real", self.variable)):
                return "primitive", ESTIMATED_LIMIT, function, along
            case ("primitive", str(key), field, index, terms, self.variable, *_) if key.startswith("HasSum "):
                return "primitive", key.replace("HasSum", "tsum"), field, index, terms
        return None

    def _divisors(self, whole: int) -> Range:
        positive = divisors(abs(whole))
        return (
            Range(points=positive + tuple(-it for it in positive if self.of == "Int"))
            if whole
            else EVERYWHERE
        )

    def _gap(self, left: Term, right: Term, depth: int) -> Callable[[Environment, Any], Number]:
        """The left side less the right, at a value of the variable."""
        first, second = self.compile(left, depth), self.compile(right, depth)
        padding = (None,) * (depth - self.slot - 1)

        def gap(environment: Environment, x: Any) -> Number:
            environment = (*environment, x, *padding)
            return balls.sub(as_real(first(environment)), as_real(second(environment)))

        return gap

    def _line(self, left: Term, right: Term, depth: int) -> Callable[[Environment], tuple[Number, Number]]:
        gap = self._gap(left, right, depth)
        return lambda environment: line(lambda x: gap(environment, x), self.of)

    def _polynomial(self, left: Term, right: Term, highest: int, depth: int) -> Code:
        gap = self._gap(left, right, depth)
        points = [it if self.of in ("Nat", "Int") else fmpq(it) for it in range(highest + 1)]
        return lambda environment: interpolated([gap(environment, it) for it in points])

    def _roots(self, polynomial: Code) -> Finder:
        def find(environment: Environment) -> Range:
            found = roots(polynomial(environment), irrational=self.of == "Real")
            return Range(points=tuple(it for root in found for it in as_member(root, self.of)))

        return find

    def _affine(self, relation: str, left: Term, right: Term, depth: int) -> Finder:
        gap = self._line(left, right, depth)

        def find(environment: Environment) -> Range:
            spend(12)
            slope, offset = gap(environment)
            if not (direction := balls.sign(slope)):
                return NOWHERE if relation == "=" and balls.sign(offset) else EVERYWHERE
            root = balls.neg(balls.div(offset, slope))
            if relation == "=":
                return Range(points=as_member(root, self.of))
            return Range(high=root) if direction > 0 else Range(low=root)

        return find

    def _of_growth(self, side: Term, other: Term, depth: int, *, exact: bool) -> Finder | None:
        """From `x ^ 2 + y ^ 2 ≤ n` or `|x - a| ≤ n`; and, if it is an equation, from `x * y = n`."""
        if not (limit := self._fixed(other, depth)):
            return None
        if role(side) == "abs" and is_affine(side[2], self.slot, depth):
            inside = self._line(side[2], ("number", 0), depth)

            def around(environment: Environment) -> Range:
                (slope, offset), reach = inside(environment), as_real(limit(environment))
                if not balls.sign(slope):
                    raise NoValue
                centre, reach = balls.neg(balls.div(offset, slope)), balls.div(reach, balls.absolute(slope))
                return Range(balls.sub(centre, reach), balls.add(centre, reach))

            return around
        if self.of not in ("Nat", "Int") or not (power := self._degree(side, or_zero=exact)):
            return None
        needs_nonzero = not self._degree(side, or_zero=False)

        def within(environment: Environment) -> Range:
            most = abs(limit(environment))
            if needs_nonzero and not most:
                return EVERYWHERE
            reach = fmpq(most.bit_length() if power == math.inf else fmpz(most).root(int(power)))
            return Range(-reach, reach)

        return within

    def _degree(self, term: Term, *, or_zero: bool) -> float:
        """A `k` such that the term is at least `|x| ^ k` (or is 0, if `or_zero`); infinite for `2 ^ x`."""
        match term:
            case ("variable", self.slot):
                return 1 if self.of == "Nat" else 0
            case ("primitive", "Int.pow", self.variable, ("number", power)) if power % 2 == 0:
                return int(power)
            case ("primitive", "Int.add", left, right) if _is_square(left) and _is_square(right):
                return max(self._degree(it, or_zero=False) for it in (left, right))
            case ("primitive", "Nat.add", left, right):
                return max(self._degree(it, or_zero=False) for it in (left, right))
            case ("primitive", "Nat.pow", ("number", base), power) if base > 1:
                return math.inf if self._degree(power, or_zero=False) else 0
            case ("primitive", "Nat.pow", base, ("number", power)) if power:
                return self._degree(base, or_zero=or_zero) * int(power)
            case ("primitive", "Nat.mul", left, right):
                degrees = [self._degree(it, or_zero=or_zero) for it in (left, right)]
                is_positive = any(it[0] == "number" and it[1] for it in (left, right))
                return sum(degrees) if or_zero or is_positive or all(degrees) else 0
        return 0


def _not_positive(polynomial: Code) -> Finder:
    def find(environment: Environment) -> Range:
        found = polynomial(environment)
        if (highest := found.degree()) < 1:
            return EVERYWHERE
        reach, rises = root_bound(found), found[highest] > 0
        return Range(-reach if rises == (highest % 2 == 0) else None, reach if rises else None)

    return find


def _exceptions(predicate: Any, usual: int) -> Range:
    return (
        Range(points=tuple(predicate.keys))
        if type(predicate) is Table and predicate.rest == usual
        else EVERYWHERE
    )


def _single(value: Code) -> Finder:
    return lambda environment: Range(points=(value(environment),))


def _or_everywhere(finder: Finder) -> Finder:
    def find(environment: Environment) -> Range:
        try:
            return finder(environment)
        except NO_VALUE:
            return EVERYWHERE

    return find


def _is_square(term: Term) -> bool:
    """Or a sum of squares."""
    match term:
        case ("primitive", "Int.pow", _, ("number", power)):
            return bool(power % 2 == 0)
        case ("primitive", "Int.add", left, right):
            return _is_square(left) and _is_square(right)
    return False


def meet(first: Finder | None, second: Finder | None) -> Finder | None:
    if not (first and second):
        return first or second

    def both(environment: Environment) -> Range:
        if (a := first(environment)).points is not None:
            return a
        if (b := second(environment)).points is not None:
            return b
        low = b.low if a.low is None else a.low if b.low is None else balls.maximum(a.low, b.low)
        high = b.high if a.high is None else a.high if b.high is None else balls.minimum(a.high, b.high)
        return Range(low, high)

    return both


def _join(first: Finder | None, second: Finder | None) -> Finder | None:
    if not (first and second):
        return None

    def either(environment: Environment) -> Range:
        a, b = first(environment), second(environment)
        if a.points is not None and b.points is not None:
            return Range(points=a.points + b.points)
        if NOWHERE.points in (a.points, b.points):
            return a if a.points is None else b
        low = None if a.low is None or b.low is None else balls.minimum(a.low, b.low)
        high = None if a.high is None or b.high is None else balls.maximum(a.high, b.high)
        return Range(low, high)

    return either
