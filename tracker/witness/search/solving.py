"""Moving the numbers of an input until equations hold, which chance never makes them do.

The premises are checked afterwards like any others, so nothing here needs to be right, except `is_root`.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from flint import arb, ctx, fmpq

from tracker.witness.numbers import balls
from tracker.witness.numbers.balls import HALF, ONE, TIE, ZERO, Arithmetic, Number
from tracker.witness.numbers.meter import NO_VALUE
from tracker.witness.search.choices import Rejected

Values = list[Any]  # integers and real numbers

_MAX_UNKNOWNS = 10
_MAX_STEPS = 30
_FIRST_ACCURACY = 40  # in bits, of the slopes with which Newton's method starts
_FAILURES = (*NO_VALUE, Rejected)


class Solution(NamedTuple):
    values: Values
    is_root: bool = False  # there is one equation, and a ball among the values certainly holds a root of it


@dataclass
class Solver:
    numbers: Arithmetic
    gaps: Callable[[Values], list[Number]]  # the left side less the right, of each equation
    bits: int = 120  # to which a root without a closed form is enclosed

    def solve(self, values: Values, positions: list[int]) -> Solution:
        """Moves those at some of the positions. It gives `values` back if it finds nothing."""
        try:
            start = self.gaps(values)
        except _FAILURES:
            return Solution(values)
        if self._vanish(start):
            return Solution(values)
        reals = [at for at in positions if type(values[at]) is not int]
        positions = (reals or positions)[::-1][:_MAX_UNKNOWNS]
        # Which number is solved for varies between inputs. A hash chooses it, so that runs are repeatable.
        variety = hash(tuple(x if type(x) is int else balls.to_float(x) % 997 // 0.001 for x in values)) // 7
        turn = variety % len(positions)
        positions = positions[turn:] + positions[:turn]
        if len(start) == 1 and len(reals) > 1 and variety % 3:
            with suppress(*_FAILURES):
                if self._vanish(self.gaps(scaled := self._scaled(values, reals, start[0]))):
                    return Solution(scaled)
        orders = [[at] for at in positions[:3]] if len(start) == 1 else [positions, positions[::-1]]
        return self._by_slopes(values, start, orders, positions, ONE)

    def refine(self, values: Values, position: int) -> Solution:
        """The same for a fraction that is very near a root already. Nothing far from it is tried."""
        start = values[position]
        reach = (abs(start) + fmpq(1, 1000)) / 10**11

        def nearby_gaps(moved: Values) -> list[Number]:
            if not abs(balls.enclosure(moved[position]) - start) < reach:
                raise Rejected
            return self.gaps(moved)

        nearby = replace(self, gaps=nearby_gaps)
        return nearby._by_slopes(values, self.gaps(values), [[position]], [position], abs(start) / 2**60)

    def _by_slopes(
        self, values: Values, start: list[Number], orders: list[list[int]], positions: list[int], probe: fmpq
    ) -> Solution:
        """One exact step solves linear equations, and Newton's method is for the others."""
        for order in orders:
            with suppress(*_FAILURES):
                if self._vanish(self.gaps(moved := self._linear_step(values, start, order, probe))):
                    return Solution(moved)
        with suppress(*_FAILURES):
            return self._newton(values, start, positions) or Solution(values)
        return Solution(values)

    def _vanish(self, gaps: list[Number]) -> bool:
        return all(self.numbers.order(gap, ZERO) in (0, TIE) for gap in gaps)

    def _moved(self, values: Values, steps: dict[int, Number]) -> Values:
        def plus(value: Any, step: Number) -> Any:
            if type(value) is int:
                return value + int((balls.midpoint(step) + HALF).floor())
            return self.numbers.add(value, step)

        return _with(values, {at: plus(values[at], step) for at, step in steps.items()})

    def _scaled(self, values: Values, positions: list[int], gap: Number) -> Values:
        """Meets `∑ p = 1` and keeps every sign."""
        numbers = self.numbers

        def times(factor: Number) -> Values:
            return _with(values, {at: numbers.mul(values[at], factor) for at in positions})

        factor = numbers.sub(ONE, numbers.div(gap, numbers.sub(self.gaps(times(fmpq(2)))[0], gap)))
        return times(factor) if numbers.sign(factor) > 0 else values

    def _linear_step(self, values: Values, start: list[Number], positions: list[int], probe: fmpq) -> Values:
        numbers = self.numbers
        changes = (
            list(map(numbers.sub, self.gaps(self._moved(values, {at: probe})), start)) for at in positions
        )
        steps = self._eliminate(changes, start, lambda entry: numbers.order(entry, ZERO) in (1, -1))
        return self._moved(values, {positions[at]: numbers.mul(step, probe) for at, step in steps.items()})

    def _eliminate(
        self, columns: Iterator[list[Number]], gaps: list[Number], is_pivot: Callable[[Number], bool]
    ) -> dict[int, Number]:
        """By column, the steps that cancel the gaps. It takes only as many columns as it needs."""
        numbers = self.numbers
        pivots: dict[int, tuple[int, list[Number]]] = {}  # by row: the column's number, and the column

        def reduced(column: list[Number]) -> list[Number]:
            for row, (_, pivot) in pivots.items():
                factor = numbers.div(column[row], pivot[row])
                column = [
                    factor if at == row else numbers.sub(entry, numbers.mul(factor, pivot[at]))
                    for at, entry in enumerate(column)
                ]
            return column

        for number, column in enumerate(map(reduced, columns)):
            rows = [at for at, entry in enumerate(column) if at not in pivots and is_pivot(entry)]
            if rows:
                pivots[max(rows, key=lambda at: abs(balls.to_float(column[at])))] = number, column
            if len(pivots) == len(gaps):
                break
        solved = reduced(gaps)
        return {number: numbers.neg(solved[row]) for row, (number, _) in pivots.items()}

    def _newton(self, values: Values, current: list[Number], positions: list[int]) -> Solution | None:
        is_whole = type(values[positions[0]]) is int
        moved, slow, accuracy = set[int](), 0, _FIRST_ACCURACY
        secants: dict[int, list[Number]] = {}  # by position, the slopes that the last step has shown

        def rounded(number: Number) -> fmpq:
            with ctx.workprec(accuracy + 13):
                return balls.midpoint(balls.unknown(+balls.enclosure(number)))

        def slopes(at: int) -> list[Number]:
            if at in secants:
                return secants[at]
            step = (
                ONE
                if is_whole
                else rounded((abs(rounded(values[at])) + fmpq(1, 1000)) / 2 ** min(accuracy, self.bits // 2))
            )
            after = self.gaps(self._moved(values, {at: step}))
            return [rounded(change) / step for change in map(self.numbers.sub, after, current)]

        def stepped(steps: dict[int, Number], share: fmpq) -> Values:
            return self._moved(values, {at: rounded(step * share) for at, step in steps.items()})

        for _ in range(_MAX_STEPS):
            found = self._eliminate(
                map(slopes, positions), list(map(rounded, current)), lambda slope: abs(slope) > fmpq(1, 10**9)
            )
            if not (steps := {positions[at]: balls.midpoint(step) for at, step in found.items()}):
                return None
            values = _with(values, {at: balls.midpoint(values[at]) for at in steps if not is_whole})
            moved |= set(steps)
            change = max(abs(step) / (abs(values[at]) + fmpq(1, 10**6)) for at, step in steps.items())
            settled = change.q.bit_length() - change.p.bit_length() if change else math.inf  # in bits
            if settled >= 30 and is_whole:
                return None
            if settled >= 30 and (exact := self._recognised(stepped(steps, ONE), moved)):
                return Solution(exact)
            if settled >= self.bits + 10:
                return self._enclosed(values, list(steps))
            for share in (ONE, fmpq(1, 3), fmpq(1, 20)):
                with suppress(*_FAILURES):
                    if _size(after := self.gaps(candidate := stepped(steps, share))) < _size(current):
                        break
            else:
                return None
            if is_whole and self._vanish(after):
                return Solution(candidate)
            if (slow := slow + (_size(after) > 0.7 * _size(current))) > 4:
                return None
            accuracy = int(max(accuracy, min(2 * settled, self.bits)))
            # A short step in one unknown shows the slopes as well as another evaluation would.
            changes = list(map(self.numbers.sub, after, current))
            secants = {
                at: [
                    rounded(change) / rounded(self.numbers.sub(candidate[at], values[at]))
                    for change in changes
                ]
                for at in steps
                if len(steps) == 1 and settled >= 30
            }
            values, current = candidate, after
        exact = self._recognised(values, moved)  # at a double root the steps only halve
        return Solution(exact) if exact else None

    def _recognised(self, values: Values, positions: set[int]) -> Values | None:
        forms = {at: closed_form(self.numbers, balls.to_float(values[at]), 1e-9) for at in positions}
        if any(form is None for form in forms.values()):
            return None
        with suppress(*_FAILURES):
            return exact if self._vanish(self.gaps(exact := _with(values, forms))) else None
        return None

    def _enclosed(self, values: Values, positions: Sequence[int]) -> Solution:
        """A gap that has a value on the whole ball is continuous there, so a change of sign shows a root."""
        radii = {at: fmpq(1 + abs(values[at]).floor(), 2**self.bits) for at in positions}
        ends = [_with(values, {at: values[at] + sign * radii[at] for at in positions}) for sign in (-1, 1)]
        enclosing = _with(
            values, {at: balls.unknown(arb(ends[0][at]).union(arb(ends[1][at]))) for at in positions}
        )
        inside = self.gaps(enclosing)
        if len(inside) > 1 or len(positions) > 1 or not balls.enclosure(inside[0]).is_finite():
            return Solution(enclosing)
        if not balls.enclosure(inside[0]).contains(0):  # a recipe has built the input otherwise from the ball
            return Solution(enclosing)
        return Solution(enclosing, {self.numbers.order(self.gaps(end)[0], ZERO) for end in ends} == {-1, 1})


def closed_form(numbers: Arithmetic, value: float, tolerance: float) -> Number | None:
    """A short fraction, or its root, logarithm, exponential or multiple of π, that is so near the float."""
    longest = round(tolerance ** (-1 / 3))  # with longer denominators, some fraction would be near by chance

    def fraction(number: float) -> fmpq | None:
        near = Fraction(number).limit_denominator(longest)
        return fmpq(near.numerator, near.denominator) if abs(near - number) < tolerance else None

    if (near := fraction(value)) is not None:
        return near
    forms: list[tuple[float, Callable[[fmpq], Number]]] = [
        (value * value, lambda q: numbers.sqrt(q) if value > 0 else numbers.neg(numbers.sqrt(q))),
        (value / math.pi, numbers.half_turns),
        (math.exp(value) if abs(value) < 9 else 0, numbers.log),
        (math.log(value) if value > 0 else 0, numbers.exp),
    ]
    return next((back(near) for number, back in forms if (near := fraction(number))), None)


def _with(values: Values, others: dict[int, Any]) -> Values:
    return [others.get(at, value) for at, value in enumerate(values)]


def _size(gaps: list[Number]) -> arb:
    """Not a float, since a gap may be far smaller than any."""
    return sum((balls.enclosure(gap).mid() ** 2 for gap in gaps), arb(0)).sqrt()
