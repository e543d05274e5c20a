"""`Polynomial`, held as the tuple of its coefficients, the constant one first. It may end in zeros.

The degree, composition and the like are followed down to the primitives here.
"""

from collections.abc import Callable, Iterator
from functools import reduce
from itertools import zip_longest
from typing import Any

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.showing import argument
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.theory import Theory, typed_keys
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, decide, every, truth
from tracker.witness.derived.evaluate.types import EVERYWHERE, Range, Type, Unknown
from tracker.witness.numbers.meter import NoValue
from tracker.witness.theories.complex_numbers import Complexes
from tracker.witness.theories.reals import Reals
from tracker.witness.theories.rings import Ring

Polynomial = tuple[Any, ...]

_RINGS = ("Nat", "Int", "ZMod", "Rat", "Real", "Complex")
_SAMPLES = [(), (1,), (0, 1), (1, 1), (0, 0, 1), (2,), (1, 0, 1), (0, 2), (1, 2, 1), (0, 1, 0, 1)]
_MAX_COEFFICIENTS = 5

theory = Theory(
    shapes={
        "Type → Polynomial": "Polynomial.X",
        "Type Nat → LinearMap": "Polynomial.monomial",
        "Type Polynomial Nat → _": "Polynomial.coeff",
        "Type Polynomial → Finset": "Polynomial.support",
        "Type Polynomial → Nat": "Polynomial.natDegree",
        "Type _ Polynomial → _": "Polynomial.eval",
        "Type Option Option → Prop": "WithBot.LE WithBot.LT",
    },
    sealed=["Polynomial"],
)


class Polynomials(Type):
    def __init__(self, ring: Ring) -> None:
        super().__init__(ring.context, "Polynomial")
        self.ring, self.zero = ring, ring.cast(0)

    def equal(self, a: Polynomial, b: Polynomial) -> int:
        return every(self.ring.equal(*pair) for pair in zip_longest(a, b, fillvalue=self.zero))

    def samples(self) -> list[Polynomial]:
        return [tuple(map(self.ring.cast, coefficients)) for coefficients in _SAMPLES]

    def show(self, value: Polynomial) -> str:
        terms = []
        for power, coefficient in reversed(list(enumerate(value))):
            if self.ring.equal(coefficient, self.zero) != TRUE:
                shown = self.ring.show(coefficient)
                factors = [f"Polynomial.C {argument(shown)}"] * (shown != "1" or not power)
                factors += [f"Polynomial.X{f' ^ {power}' * (power > 1)}"] * bool(power)
                terms.append(" * ".join(factors))
        return " + ".join(terms) or "0"

    def _draw(self, source: Source, span: Range, nesting: int) -> Polynomial:
        source.bounds.add(f"polynomials of degree up to {_MAX_COEFFICIENTS - 1}")
        length = source.count(0, _MAX_COEFFICIENTS >> nesting)
        return tuple(self.ring.draw(source, EVERYWHERE, nesting + 1) for _ in range(length))


def _polynomials_over(context: Context, ring: Type) -> Type:
    return (
        Polynomials(ring)
        if isinstance(ring, Ring) and ring.name in _RINGS
        else Unknown(context, "Polynomial")
    )


theory.type("Polynomial", "Finset Function", _polynomials_over, has_instances=True)


def _entrywise(ring: Ring, combine: Callable[[Any, Any], Any], p: Polynomial, q: Polynomial) -> Polynomial:
    ring.context.spend(2 + len(p) + len(q))
    return tuple([combine(a, b) for a, b in zip_longest(p, q, fillvalue=ring.cast(0))])


def _mul(ring: Ring, p: Polynomial, q: Polynomial) -> Polynomial:
    zero = ring.cast(0)
    left, right = ([(at, a) for at, a in enumerate(factor) if a != zero] for factor in (p, q))
    ring.context.spend(2 + (len(p) + len(q)) // 2 + 2 * len(left) * len(right))
    product = [zero] * (left[-1][0] + right[-1][0] + 1) if left and right else []
    for i, a in left:
        for j, b in right:
            product[i + j] = ring.add(product[i + j], ring.mul(a, b))
    return tuple(product)


def _power(ring: Ring, p: Polynomial, n: int) -> Polynomial:
    result: Polynomial = (ring.cast(1),)
    for bit in f"{n:b}":
        result = _mul(ring, result, result)
        result = _mul(ring, result, p) if bit == "1" else result
    return result


def _monomial(ring: Ring, n: int) -> Callable[[Any], Polynomial]:
    ring.context.spend(n // 2)
    return lambda coefficient: (*[ring.cast(0)] * n, coefficient)


def _powers(ring: Ring, p: Polynomial) -> Iterator[int]:
    """Those with a coefficient other than 0, the highest first."""
    zero = ring.cast(0)
    return (at for at in reversed(range(len(p))) if not decide(ring.equal(p[at], zero)))


def _support(ring: Ring, p: Polynomial) -> tuple[int, ...]:
    ring.context.spend(len(p))
    return tuple(_powers(ring, p))[::-1]


def _degree(ring: Ring, p: Polynomial) -> int:
    """-1 for the zero polynomial."""
    return next(_powers(ring, p), -1)


def _value(ring: Ring, x: Any, p: Polynomial) -> Any:
    ring.context.spend(2 + 2 * len(p))
    return reduce(lambda total, a: ring.add(ring.mul(total, x), a), reversed(p), ring.cast(0))


def _divides(ring: Ring, divisor: Polynomial, p: Polynomial) -> int:
    """By long division, which over ℤ is done in fractions."""
    field = Reals(ring.context) if ring.name == "Int" else ring
    if not isinstance(field, Reals | Complexes):
        raise NoValue
    divisor, p = (tuple(map(field.cast, coefficients)) for coefficients in (divisor, p))
    if (degree := _degree(field, divisor)) < 0:
        return truth(_degree(field, p) < 0)
    divisor = divisor[: degree + 1]
    while len(p) > degree:
        factor = field.div(p[-1], divisor[-1])
        if field is not ring and ring.context.exact(factor).q != 1:
            return FALSE
        multiple = _mul(field, _monomial(field, len(p) - degree - 1)(factor), divisor)
        p = _entrywise(field, field.sub, p, multiple)[:-1]
    return every(field.equal(a, field.cast(0)) for a in p)


def _ring(of: Type) -> Ring:
    if not isinstance(of, Polynomials):
        raise of.context.blocked("Polynomial")
    return of.ring


def _on_ring(name: str, compute: Callable[..., Any]) -> None:
    """For a constant of Mathlib that takes the ring of the coefficients."""
    theory.define_pure(typed_keys(f"Polynomial.{name}", _RINGS), compute, given="types")


def _on_polynomials(keys: str, compute: Callable[..., Any]) -> None:
    """For an operation that takes the type of the polynomials. `compute` gets their ring."""
    theory.define_pure(keys, lambda of, *values: compute(_ring(of), *values), given="types")


_on_ring("X", lambda ring: _monomial(ring, 1)(ring.cast(1)))
_on_ring("monomial", _monomial)
_on_ring("coeff", lambda ring, p, n: p[n] if n < len(p) else ring.cast(0))
_on_ring("support", _support)
_on_ring("natDegree", lambda ring, p: max(_degree(ring, p), 0))
_on_ring("eval", _value)
_on_polynomials("Zero.zero Polynomial", lambda _: ())
_on_polynomials("One.one Polynomial", lambda ring: (ring.cast(1),))
_on_polynomials("NatCast.natCast Polynomial, IntCast.intCast Polynomial", lambda ring, n: (ring.cast(n),))
_on_polynomials("Add.add Polynomial", lambda ring, p, q: _entrywise(ring, ring.add, p, q))
_on_polynomials("Sub.sub Polynomial", lambda ring, p, q: _entrywise(ring, ring.sub, p, q))
_on_polynomials("Neg.neg Polynomial", lambda ring, p: _entrywise(ring, ring.sub, (), p))
_on_polynomials("Mul.mul Polynomial", _mul)
_on_polynomials("Pow.pow Polynomial Nat", lambda ring, _, p, n: _power(ring, p, n))
_on_polynomials("Dvd.dvd Polynomial", _divides)
theory.define_pure(
    typed_keys("SMul.smul", (name for name in _RINGS if name != "ZMod"), ["Polynomial"]),
    lambda _, of, scalar, p: _mul(ring := _ring(of), (ring.cast(scalar),), p),
    given="types",
)
# A degree is `(0,)` for ⊥ or else `(1, n)`, which Python orders as Mathlib does.
theory.define_pure("WithBot.LE Nat", lambda a, b: truth(a <= b))
theory.define_pure("WithBot.LT Nat", lambda a, b: truth(a < b))
