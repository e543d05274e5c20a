"""Numerical integrals: FLINT's rigorous one of a formula, and an estimate from the values of any function."""

import math
from collections.abc import Callable
from functools import partial

from flint import acb, arb, ctx, fmpq

from tracker.witness.numbers.balls import Arithmetic, Number, enclosure
from tracker.witness.numbers.cells import Cell
from tracker.witness.numbers.meter import NoValue
from tracker.witness.numbers.normal_form import Ball

_QUICK_BITS, _CAREFUL_BITS = 32, 100  # of accuracy that FLINT aims for
_MAX_EVALUATIONS = 4000
_LEVELS = 5  # each halves the step of the estimate
_LAST_NODE = 4  # lies within 1e-37 of an end
_ROUGHEST = 1e-5  # the relative error that an estimate may have

# Each takes whether it must be analytic on its balls, and is then not finite on one that meets a branch cut.
_OPERATIONS: dict[str, Callable[..., acb]] = {
    "add": lambda _, x, y: x + y,
    "mul": lambda _, x, y: x * y,
    "exp": lambda _, x: x.exp(),
    "sin": lambda _, x: x.sin(),
    "cos": lambda _, x: x.cos(),
    "gamma": lambda _, x: x.gamma(),
    "log": lambda analytic, x: x.log(analytic=analytic),
    "atan": lambda analytic, x: (
        acb("nan") if analytic and x.real.contains(0) and not abs(x) < 1 else x.atan()
    ),
    "asin": lambda analytic, x: (
        acb("nan") if analytic and x.imag.contains(0) and not abs(x) < 1 else x.asin()
    ),
    "max": lambda analytic, x, y: x.real_max(y, analytic=analytic),
    "sqrt": lambda analytic, x: x.real_sqrt(analytic=analytic),
    "length": lambda analytic, x: x.real_sqrt(analytic=analytic),
}


def _power(exponent: fmpq, analytic: bool, x: acb, _: acb) -> acb:
    if exponent.q == 1:
        return x ** int(exponent.p)
    if exponent > 0 and not analytic and x.real.contains(0) and x.imag.is_zero():
        return acb(arb(0).union(x.real.abs_upper() ** arb(exponent)))
    return x.pow(acb(exponent), analytic=analytic)


def enclosed_integral(cell: Cell, formula: Number) -> arb:
    """Over a bounded cell. It is finite only if the formula is bounded there."""
    numbers = cell.numbers
    values: list[acb] = [acb(0)]
    places, steps = {cell.point: 0}, list[tuple[int, Callable[..., acb], list[int]]]()

    def place(x: Ball) -> int:
        if x not in places:
            if cell.moves(x):
                compute = (
                    partial(_power, x.arguments[1])
                    if x.operation == "power"
                    else _OPERATIONS.get(x.operation)
                )
                if compute is None:
                    raise NoValue
                arguments = [place(it) for it in x.arguments]
                steps.append((len(values), compute, arguments))
            places[x] = len(values)
            values.append(acb(enclosure(x)))
        return places[x]

    result, cost = place(formula), 3 + 2 * len(steps)

    def integrand(x: acb, analytic: bool) -> acb:
        numbers.fuel -= cost
        values[0] = x
        for at, compute, arguments in steps:
            values[at] = compute(analytic, *[values[it] for it in arguments])
        return values[result]

    numbers.spend(20 * cost)
    bits, affordable = _CAREFUL_BITS if numbers.careful else _QUICK_BITS, numbers.fuel // (2 * cost)
    with ctx.workprec(bits + 40):
        ends, tolerance = (acb(enclosure(it)) for it in (cell.low, cell.high)), arb(2) ** -bits
        limit = max(min(affordable, _MAX_EVALUATIONS), 1)
        return acb.integral(
            integrand, *ends, rel_tol=tolerance, abs_tol=tolerance, eval_limit=limit, use_heap=True
        ).real


def estimated_integral(
    numbers: Arithmetic, function: Callable[[Number], list[Number]], low: Number | None, high: Number | None
) -> list[arb]:
    """Of each of its values, by the double exponential rule, which copes with singular and missing ends."""
    sums, before = list[arb](), list[arb]()
    sizes = edges = arb(0)
    for level in range(1, _LEVELS + 1):
        step = 2.0**-level
        for k in range(-_LAST_NODE * 2**level, _LAST_NODE * 2**level + 1):
            if level == 1 or k % 2:
                numbers.spend(15)
                x, weight = _node(numbers, k * step, low, high)
                terms = [enclosure(it).mid() * weight for it in function(x)]
                sums = [a + b for a, b in zip(sums, terms, strict=True)] if sums else terms
                sizes += (size := sum(map(abs, terms), arb(0)))
                # What lies beyond the outermost nodes must be too small to count.
                edges += size if abs(k * step) == _LAST_NODE else 0
                if not sizes.is_finite():
                    raise NoValue
        now = [it * step for it in sums]
        if level > 2:
            error = sum((abs(a - b) for a, b in zip(now, before, strict=True)), edges)
            if error <= _ROUGHEST * sizes * step:
                return [arb(it.mid(), (10 * error + 1e-10 * sizes * step).upper()) for it in now]
        before = now
    raise NoValue


def _node(numbers: Arithmetic, t: float, low: Number | None, high: Number | None) -> tuple[Number, float]:
    """A point and its weight. A point near an end is made from its distance, which a float would lose."""
    u, rate = math.pi / 2 * math.sinh(t), math.pi / 2 * math.cosh(t)
    if low is None and high is None:
        return _exact(math.sinh(u)), rate * math.cosh(u)
    if low is None or high is None:
        distance = _exact(math.exp(u))
        return numbers.sub(high, distance) if low is None else numbers.add(low, distance), rate * math.exp(u)
    width = numbers.sub(high, low)
    distance = numbers.mul(width, _exact(1 / (1 + math.exp(2 * abs(u)))))
    weight = float(enclosure(width)) * rate / 2 / math.cosh(u) ** 2
    return numbers.add(low, distance) if t < 0 else numbers.sub(high, distance), weight


def _exact(x: float) -> fmpq:
    return fmpq(*x.as_integer_ratio())
