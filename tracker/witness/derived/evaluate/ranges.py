"""Where a quantifier's variable must lie for a proposition to be true, or false: `n < 10`, `x ∈ s`, `d ∣ 36`.

A range is a necessary condition. One that is finite turns a sample into a decision.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Code, Context, Environment
from tracker.witness.derived.evaluate.functions import Table
from tracker.witness.derived.evaluate.syntax import variables
from tracker.witness.derived.evaluate.theory import NumberLine, RangeRule
from tracker.witness.derived.evaluate.truth import FALSE, TRUE
from tracker.witness.derived.evaluate.types import EVERYWHERE, NOWHERE, Range
from tracker.witness.derived.evaluate.unfolding import Unfolder
from tracker.witness.numbers.balls import Number
from tracker.witness.numbers.meter import NO_VALUE, NoValue

Finder = Callable[[Environment], Range]


def slope_and_offset(
    context: Context, function: Callable[[Any], Number], line: NumberLine
) -> tuple[Number, Number]:
    """Of an affine function on that type of numbers."""
    at_zero, at_one = (function(line.of_integer(n)) for n in (0, 1))
    return context.sub(at_one, at_zero), at_zero


@dataclass
class RangeAnalysis:
    """For the variable at `slot`. A finder takes the environment before it.

    It goes through connectives and quantifiers, and asks the theories' rules about the atoms under them.
    """

    context: Context
    compile: Callable[[Term, int], Code]
    unfolder: Unfolder
    rules: Sequence[RangeRule]
    slot: int
    line: NumberLine | None  # of the variable's type
    uses_roots: bool = True  # whether the roots of a polynomial may be its range
    of: Term = ()  # the variable's type

    @property
    def variable(self) -> Term:
        return "variable", self.slot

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
                return (meet if holds == (connective == "and") else _join)(self.context, *sides)
            case ("iff", left, right) if not holds:
                return self.finder(("or", left, right), True, depth)
            case ("all" | "exists" as quantifier, _, body) if holds == (quantifier == "exists"):
                return meet(
                    self.context,
                    self.finder(body, holds, depth + 1),
                    self._of_image(term, depth) if holds else None,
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

    def fixed(self, term: Term, depth: int) -> Code | None:
        """Its code, if it has a value before the variable does."""
        if any(it >= self.slot for it in variables(term, depth)):
            return None
        code, padding = self.compile(term, depth), (None,) * (depth - self.slot)
        return lambda environment: code(environment + padding)

    def _of_atom(self, term: Term, holds: bool, depth: int) -> Finder | None:
        if holds and term[0] == "equal":
            for side, other in (term[2:], term[:1:-1]):
                if side == self.variable and (only := self.fixed(other, depth)):
                    return single(only)
        if term[0] == "apply" and term[2] == self.variable and (members := self.fixed(term[1], depth)):
            return lambda environment: _exceptions(members(environment), FALSE if holds else TRUE)
        return next(filter(None, (rule(self, term, holds, depth) for rule in self.rules)), None)


def _exceptions(predicate: Any, usual: int) -> Range:
    return (
        Range(points=tuple(predicate.keys))
        if type(predicate) is Table and predicate.rest == usual
        else EVERYWHERE
    )


def single(value: Code) -> Finder:
    return lambda environment: Range(points=(value(environment),))


def _or_everywhere(finder: Finder) -> Finder:
    def find(environment: Environment) -> Range:
        try:
            return finder(environment)
        except NO_VALUE:
            return EVERYWHERE

    return find


def meet(context: Context, first: Finder | None, second: Finder | None) -> Finder | None:
    if not (first and second):
        return first or second

    def both(environment: Environment) -> Range:
        if (a := first(environment)).points is not None:
            return a
        if (b := second(environment)).points is not None:
            return b
        low = b.low if a.low is None else a.low if b.low is None else context.maximum(a.low, b.low)
        high = b.high if a.high is None else a.high if b.high is None else context.minimum(a.high, b.high)
        return Range(low, high)

    return both


def _join(context: Context, first: Finder | None, second: Finder | None) -> Finder | None:
    if not (first and second):
        return None

    def either(environment: Environment) -> Range:
        a, b = first(environment), second(environment)
        if a.points is not None and b.points is not None:
            return Range(points=a.points + b.points)
        if NOWHERE.points in (a.points, b.points):
            return a if a.points is None else b
        low = None if a.low is None or b.low is None else context.minimum(a.low, b.low)
        high = None if a.high is None or b.high is None else context.maximum(a.high, b.high)
        return Range(low, high)

    return either
