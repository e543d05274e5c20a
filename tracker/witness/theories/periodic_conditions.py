"""Conditions on an integer that repeat far from 0: comparisons of polynomials, remainders and tables."""

import math
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Code, Environment
from tracker.witness.derived.evaluate.functions import Table
from tracker.witness.derived.evaluate.ranges import RangeAnalysis
from tracker.witness.derived.evaluate.syntax import comparison, degree, role, variables
from tracker.witness.numbers.balls import as_real
from tracker.witness.numbers.meter import NoValue
from tracker.witness.numbers.polynomial_roots import interpolated, root_bound

_MAX_DEGREE = 8


class PeriodicCondition:
    """On the variable of the analysis. Its methods have no value unless all its atoms are of those kinds."""

    def __init__(self, analysis: RangeAnalysis, condition: Term) -> None:
        self._analysis, self._slot, self._depth = analysis, analysis.slot, analysis.slot + 1
        self._comparisons: list[tuple[Code, Code, int]] = []  # both sides, and their degree
        self._sets: list[Code] = []
        self._moduli: list[Code] = []
        self._is_understood = self._read(condition)

    def period(self, environment: Environment) -> int:
        if not (self._is_understood and (period := math.lcm(*(code(environment) for code in self._moduli)))):
            raise NoValue
        return period

    def start(self, environment: Environment) -> int:
        """It repeats above this number, and below its negative."""
        context, sizes = self._analysis.context, [0]
        for members in (code(environment) for code in self._sets):
            if type(members) is not Table:
                raise NoValue
            sizes += map(abs, members.keys)
        for left, right, highest in self._comparisons:
            points: list[Any] = [(*environment, n) for n in range(highest + 1)]
            gap = interpolated(context, [context.sub(as_real(left(x)), as_real(right(x))) for x in points])
            sizes.append(int(root_bound(gap).ceil()))
        return max(sizes)

    def _read(self, term: Term) -> bool:
        analysis, depth = self._analysis, self._depth
        match term := analysis.unfolder.unfolded(term, depth):
            case ("not" | "and" | "or" | "implies" | "iff", *parts):
                return all(map(self._read, parts))
            case ("apply", members, analysis.variable) if fixed := analysis.fixed(members, depth):
                self._sets.append(fixed)
                return True
        if self._slot in variables(term, depth) and (compared := comparison(term)):
            left, right = compared[1:]
            if (highest := max(degree(side, self._slot, depth) for side in (left, right))) <= _MAX_DEGREE:
                sides = analysis.compile(left, depth), analysis.compile(right, depth)
                self._comparisons.append((*sides, int(highest)))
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
