"""Drawing a value of any type from the search's choices."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from flint import fmpq

from tracker.witness.derived.evaluate import types
from tracker.witness.derived.evaluate.ranges import EVERYWHERE, Range
from tracker.witness.derived.evaluate.showing import argument
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, at_most, decide
from tracker.witness.derived.evaluate.types import Formula, Table, Type
from tracker.witness.derived.results import SAMPLED_INPUTS
from tracker.witness.numbers import balls
from tracker.witness.numbers.balls import Number
from tracker.witness.numbers.meter import spend
from tracker.witness.search.choices import LARGEST, Chooser, Rejected

_MAX_LENGTH = 6
_MAX_COEFFICIENTS = 5
_MAX_TABLE = 40
_MAX_NESTING = 4
_FAR = 1e7  # larger floats are pulled back, since little can be computed there
_HUGE = 1e300  # the search measures choices in floats, so it draws the distance from an end beyond this
_RINGS = ("Nat", "Int", "Rat", "Real", "NNReal")
_COLLECTIONS = {"List": "lists", "Array": "arrays", "Finset": "finite sets", "Multiset": "multisets"}


class Source:
    """Records what is drawn, so that the same input can be built again with some of its numbers moved."""

    def __init__(self, chooser: Chooser) -> None:
        self.chooser = chooser
        self.drawn: list[Any] = []
        self.numbers: list[tuple[int, int]] = []  # the position in `drawn` and the input of each number
        self.slot = 0  # of the input that is being drawn
        self.bounds: set[str] = set()  # in words, why no draw could have given some of the types' values

    def count(self, low: int, high: int) -> int:
        """A length or a position, which is never moved."""
        self.drawn.append(self.chooser.draw_integer(low, high) if low < high else low)
        return self.drawn[-1]  # type: ignore[no-any-return]

    def integer(self, low: Any, high: Any) -> int:
        """The range is only a wish, and its ends may be infinite."""
        if _HUGE < abs(low) < math.inf or _HUGE < abs(high) < math.inf:
            start, sign = (low, 1) if low > 0 or high == math.inf else (high, -1)
            value = (start if start * sign > 0 else 0) + sign * self.chooser.draw_integer(0)
        else:
            value = self.chooser.draw_integer(low, high if high > low else low)
        self._record(value)
        return value  # type: ignore[no-any-return]

    def real(self, span: Range, *, exact: bool = False) -> Number:
        self._record(value := self._real(span, exact=exact))
        return value

    def _record(self, number: Any) -> None:
        self.numbers.append((len(self.drawn), self.slot))
        self.drawn.append(number)

    def _real(self, span: Range, *, exact: bool) -> Number:
        low = -LARGEST if span.low is None else min(max(balls.to_float(span.low), -LARGEST), 1e300)
        high = LARGEST if span.high is None else min(max(balls.to_float(span.high), -1e300), LARGEST)
        if not low <= high:
            raise Rejected
        value = self.chooser.draw_float(low, high)
        for end, rounded in ((span.low, low), (span.high, high)):
            if end is not None and value == rounded and not (exact and type(end) is not fmpq):
                return end
        if abs(value) > (far := _FAR * max(1, *(abs(it) for it in (low, high, 0) if abs(it) < LARGEST))):
            value = math.copysign(far * math.log10(abs(value) / far * 10), value)
        if not exact and (named := named_constant(value)) is not None:
            return named
        return _simple_fraction(value)


class Replay(Source):
    """Gives recorded values. Whatever it lets through is a draw that could have been made."""

    def __init__(self, values: Sequence[Any]) -> None:
        self._values, self.bounds = iter(values), set()

    def count(self, low: int, high: int) -> int:
        if type(value := next(self._values, None)) is not int or not low <= value <= high:
            raise Rejected
        return value

    def integer(self, low: Any, high: Any) -> int:
        if type(value := next(self._values, None)) is not int:
            raise Rejected
        return value

    def real(self, span: Range, *, exact: bool = False) -> Number:
        value = next(self._values, None)
        if value is None or (type(value) is not fmpq if exact else type(value) is int):
            raise Rejected
        return value


@lru_cache(4096)
def _simple_fraction(value: float) -> fmpq:
    if not value.is_integer() and abs(value * 5040 - (parts := round(value * 5040))) < 1e-11 * abs(value):
        return fmpq(parts, 5040)
    exact = Fraction(f"{value if abs(value) > 1e-40 else 0:.10g}")
    return fmpq(exact.numerator, exact.denominator)


def named_constant(value: float) -> Number | None:
    """The float stands for `e`, or for a multiple of π/12."""
    if value == math.e:
        return balls.exp(balls.ONE)
    parts = value * 12 / math.pi
    if 0.5 < abs(parts) < 100 and abs(parts - round(parts)) < 1e-12:
        return balls.pi() if round(parts) == 12 else balls.mul(fmpq(round(parts), 12), balls.pi())
    return None


def draw(of: Type, source: Source, span: Range = EVERYWHERE, nesting: int = 0) -> Any:
    """The range is for the numbers in the value."""
    spend(4)
    match of:
        case types.Integers():
            return _integer(of, source, span)
        case types.Angles() if twelfths := source.count(-1, 1) * source.count(1, 12):
            return balls.mul(fmpq(twelfths, 12), balls.pi())
        case types.Reals():
            source.bounds.add(SAMPLED_INPUTS)
            if of.low is not None and (span.low is None or balls.order(span.low, of.low) != 1):
                span = Range(of.low, span.high)
            value = source.real(span, exact=of.name == "Rat")
            if of.low is not None and balls.sign(value) < 0:
                raise Rejected
            return value
        case types.Listed():
            return of.elements()[source.count(0, 1)]
        case types.Lists():
            source.bounds.add(f"{_COLLECTIONS[of.name]} of up to {_MAX_LENGTH} entries")
            length = source.count(0, _MAX_LENGTH >> nesting)
            entries = [draw(of.entry, source, span, nesting + 1) for _ in range(length)]
            return tuple(types.distinct(of.entry, entries) if of.name == "Finset" else entries)
        case types.Polynomials():
            source.bounds.add(f"polynomials of degree up to {_MAX_COEFFICIENTS - 1}")
            length = source.count(0, _MAX_COEFFICIENTS >> nesting)
            return tuple(draw(of.ring, source, EVERYWHERE, nesting + 1) for _ in range(length))
        case types.Subtype():
            _require(of.holds(value := draw(of.base, source, span, nesting)), source)
            return value
        case types.Inductive() if of.name == "Complex":
            source.bounds.add(SAMPLED_INPUTS)
            real, imaginary = source.real(EVERYWHERE), source.real(EVERYWHERE)
            # Branch cuts and poles lie on the real axis, which chance would never hit.
            return 0, real, balls.ZERO if source.count(0, 1) else imaginary
        case types.Inductive():
            return _inductive(of, source, nesting)
        case types.Functions():
            return _function(of, source, span, nesting)
        case types.Bijections():
            return _bijection(of, source)
    raise of.refusal()


def _require(known: int, source: Source) -> None:
    """Rejects a value unless it certainly meets a condition of its type."""
    if known not in (TRUE, FALSE):
        source.bounds.add("only values that are certainly of their type")
    if known != TRUE:
        raise Rejected


def _integer(of: types.Integers, source: Source, span: Range) -> int:
    low = of.low if span.low is None else max(of.low, int(balls.midpoint(span.low).ceil()))
    high = of.high if span.high is None else min(of.high, int(balls.midpoint(span.high).floor()))
    if not of.low <= (value := source.integer(low, high)) <= of.high:
        raise Rejected
    return value


def _inductive(of: types.Inductive, source: Source, nesting: int) -> Any:
    if of.recursive:
        source.bounds.add("only shallow values of recursive types")
    if not of.constructors or nesting > 3 * _MAX_NESTING:
        raise Rejected
    if of.recursive and nesting >= _MAX_NESTING:
        index = min(range(len(of.constructors)), key=lambda at: len(of.constructors[at][1]))
    elif of.name in ("ENNReal", "ENat", "WithTop"):
        source.bounds.add(SAMPLED_INPUTS)  # several draws give one value, so their count is not the type's
        index = int(source.count(0, 4) != 1)
    else:
        index = source.count(0, len(of.constructors) - 1)
    values: tuple[Any, ...] = ()
    for is_proof, field in of.constructors[index][1]:
        if not is_proof:
            values += (draw(field(values), source, EVERYWHERE, nesting + of.recursive),)
        else:
            _require(field(values), source)
    return of.pack(index, values)


def _function(of: types.Functions, source: Source, span: Range, nesting: int) -> Any:
    domain, target = of.domain, of.target
    if (keys := domain.elements()) is not None and len(keys) <= _MAX_TABLE >> nesting:
        return Table(of, keys, [draw(target, source, span, nesting + 1) for _ in keys])
    source.bounds.add("only simple sets" if of.name == "Set" else "only simple functions")
    is_numeric = domain.name == target.name or (domain.name, target.name) in (
        ("Nat", "Int"),
        *((it, "Real") for it in _RINGS),
    )
    if is_numeric and target.name in _RINGS and (degree := source.count(0, 3)) in (1, 2):
        return _polynomial(target, [draw(target, source) for _ in range(degree + 1)])
    if of.name == "Set" and domain.name == "Real" and source.count(0, 2) == 1:
        return _interval(domain, draw(domain, source), draw(domain, source))
    length = source.count(0, (_MAX_LENGTH if domain.name == "Nat" else 3) >> nesting)
    if domain.name == "Nat":
        keys = range(length)
    else:
        keys = types.distinct(domain, [draw(domain, source, EVERYWHERE, nesting + 1) for _ in range(length)])
    rest = draw(target, source, span, nesting + 1)
    return Table(of, keys, [draw(target, source, span, nesting + 1) for _ in keys], rest)


def _polynomial(of: Type, coefficients: list[Any]) -> Formula:
    def compute(x: Any) -> Any:
        spend(2 + (type(x) is int and x.bit_length() >> 6))
        if isinstance(of, types.Integers):
            return sum(it * x**power for power, it in enumerate(coefficients))
        total, x = balls.ZERO, fmpq(x) if type(x) is int else x
        for coefficient in reversed(coefficients):
            total = balls.add(balls.mul(total, x), coefficient)
        return total

    def text() -> str:
        terms = [
            f"{argument(shown)}{('', ' * x', ' * x ^ 2')[power]}".removeprefix("1 * ")
            for power, it in enumerate(coefficients)
            if (shown := of.show(it)) != "0"
        ]
        return f"fun x => {' + '.join(reversed(terms)) or 0}"

    return Formula(compute, text, degree=len(coefficients) - 1)


def _interval(of: Type, low: Number, high: Number) -> Formula:
    return Formula(
        lambda x: min(at_most(low, x), at_most(x, high)),
        lambda: f"Set.Icc {argument(of.show(low))} {argument(of.show(high))}",
    )


def _swap(of: Type, a: Any, b: Any) -> Formula:
    return Formula(
        lambda x: b if decide(of.equal(x, a)) else a if decide(of.equal(x, b)) else x,
        lambda: f"Equiv.swap {argument(of.show(a))} {argument(of.show(b))}",
    )


def _bijection(of: types.Bijections, source: Source) -> Any:
    keys, values = of.forth.domain.elements(), of.forth.target.elements()
    if keys is None or values is None:
        source.bounds.add("only simple bijections")
        domain, name = of.forth.domain, of.forth.domain.name
        if name != of.forth.target.name or name not in _RINGS:
            raise of.refusal()
        if name in ("Rat", "Real"):
            offset, slope = draw(domain, source), draw(domain, source)
            if not balls.sign(slope):
                raise Rejected
            back = [balls.neg(balls.div(offset, slope)), balls.inv(slope)]
            return 0, _polynomial(domain, [offset, slope]), _polynomial(domain, back)
        swap = _swap(domain, draw(domain, source), draw(domain, source))
        return 0, swap, swap
    if len(keys) != len(values):
        raise Rejected
    if len(keys) > _MAX_TABLE:
        source.bounds.add(f"bijections of up to {_MAX_TABLE} elements")
        raise Rejected
    rest = list(values)
    return of.of(keys, [rest.pop(source.count(0, len(rest) - 1)) for _ in keys])
