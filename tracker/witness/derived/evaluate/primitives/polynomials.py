"""The arithmetic of polynomials. Their degree, composition and the like are followed down to these."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from itertools import zip_longest
from typing import Any

from tracker.witness.derived.evaluate.primitives.table import PRIMITIVES, define, typed_keys
from tracker.witness.derived.evaluate.truth import FALSE, decide, every, truth
from tracker.witness.derived.evaluate.types import REALS, Integers, Polynomials, Type, blocked
from tracker.witness.derived.evaluate.types.polynomials import RINGS, in_ring
from tracker.witness.numbers import balls
from tracker.witness.numbers.meter import NoValue, spend

Polynomial = tuple[Any, ...]


def _operation(ring: Type, method: str) -> Callable[[Any, Any], Any]:
    if not isinstance(ring, Integers):
        return PRIMITIVES[f"{method.capitalize()}.{method} {ring.name}"].compute
    compute = PRIMITIVES[f"Int.{method}"].compute
    return (lambda a, b: compute(a, b) % ring.modulus) if ring.modulus else compute


def _ring(of: Type) -> Type:
    if not isinstance(of, Polynomials):
        raise blocked("Polynomial")
    return of.ring


def _entrywise(method: str, ring: Type, p: Polynomial, q: Polynomial) -> Polynomial:
    spend(2 + len(p) + len(q))
    compute = _operation(ring, method)
    return tuple([compute(a, b) for a, b in zip_longest(p, q, fillvalue=in_ring(ring, 0))])


def _mul(ring: Type, p: Polynomial, q: Polynomial) -> Polynomial:
    add, mul, zero = _operation(ring, "add"), _operation(ring, "mul"), in_ring(ring, 0)
    left, right = ([(at, it) for at, it in enumerate(some) if it != zero] for some in (p, q))
    spend(2 + (len(p) + len(q)) // 2 + 2 * len(left) * len(right))
    product = [zero] * (left[-1][0] + right[-1][0] + 1) if left and right else []
    for i, a in left:
        for j, b in right:
            product[i + j] = add(product[i + j], mul(a, b))
    return tuple(product)


def _power(ring: Type, p: Polynomial, n: int) -> Polynomial:
    result: Polynomial = (in_ring(ring, 1),)
    for bit in f"{n:b}":
        result = _mul(ring, result, result)
        result = _mul(ring, result, p) if bit == "1" else result
    return result


def _monomial(ring: Type, n: int) -> Callable[[Any], Polynomial]:
    spend(n // 2)
    return lambda coefficient: (*[in_ring(ring, 0)] * n, coefficient)


def _powers(ring: Type, p: Polynomial) -> Iterator[int]:
    """Those with a coefficient other than 0, the highest first."""
    zero = in_ring(ring, 0)
    return (at for at in reversed(range(len(p))) if not decide(ring.equal(p[at], zero)))


def _support(ring: Type, p: Polynomial) -> tuple[int, ...]:
    spend(len(p))
    return tuple(_powers(ring, p))[::-1]


def _degree(ring: Type, p: Polynomial) -> int:
    """-1 for the zero polynomial."""
    return next(_powers(ring, p), -1)


def _value(ring: Type, x: Any, p: Polynomial) -> Any:
    spend(2 + 2 * len(p))
    add, mul = _operation(ring, "add"), _operation(ring, "mul")
    return reduce(lambda total, it: add(mul(total, x), it), reversed(p), in_ring(ring, 0))


def _divides(ring: Type, divisor: Polynomial, p: Polynomial) -> int:
    """By long division, which over ℤ is done in fractions."""
    if ring.name in ("Nat", "ZMod"):
        raise NoValue
    field = REALS if ring.name == "Int" else ring
    divisor, p = (tuple(in_ring(field, it) for it in some) for some in (divisor, p))
    if (degree := _degree(field, divisor)) < 0:
        return truth(_degree(field, p) < 0)
    divisor = divisor[: degree + 1]
    while len(p) > degree:
        factor = _operation(field, "div")(p[-1], divisor[-1])
        if ring.name == "Int" and balls.exact(factor).q != 1:
            return FALSE
        multiple = _mul(field, _monomial(field, len(p) - degree - 1)(factor), divisor)
        p = _entrywise("sub", field, p, multiple)[:-1]
    return every(field.equal(it, in_ring(field, 0)) for it in p)


def _on_ring(name: str, compute: Callable[..., Any]) -> None:
    """For a constant of Mathlib that takes the ring of the coefficients."""
    define(typed_keys(f"Polynomial.{name}", RINGS), compute, typed=True)


def _on_polynomials(keys: str, compute: Callable[..., Any]) -> None:
    """For an operation that takes the type of the polynomials. `compute` gets their ring."""
    define(keys, lambda of, *values: compute(_ring(of), *values), typed=True)


_on_ring("X", lambda ring: _monomial(ring, 1)(in_ring(ring, 1)))
_on_ring("monomial", _monomial)
_on_ring("coeff", lambda ring, p, n: p[n] if n < len(p) else in_ring(ring, 0))
_on_ring("support", _support)
_on_ring("natDegree", lambda ring, p: max(_degree(ring, p), 0))
_on_ring("eval", _value)
# A degree is `(0,)` for ⊥ or else `(1, n)`, which Python orders as Mathlib does.
define("WithBot.LE Nat", lambda a, b: truth(a <= b))
define("WithBot.LT Nat", lambda a, b: truth(a < b))
_on_polynomials("Zero.zero Polynomial", lambda _: ())
_on_polynomials("One.one Polynomial", lambda ring: (in_ring(ring, 1),))
_on_polynomials("NatCast.natCast Polynomial, IntCast.intCast Polynomial", lambda ring, n: (in_ring(ring, n),))
_on_polynomials("Add.add Polynomial", partial(_entrywise, "add"))
_on_polynomials("Sub.sub Polynomial", partial(_entrywise, "sub"))
_on_polynomials("Neg.neg Polynomial", lambda ring, p: _entrywise("sub", ring, (), p))
_on_polynomials("Mul.mul Polynomial", _mul)
_on_polynomials("Pow.pow Polynomial Nat", lambda ring, _, p, n: _power(ring, p, n))
_on_polynomials("Dvd.dvd Polynomial", _divides)
define(
    typed_keys("SMul.smul", (it for it in RINGS if it != "ZMod"), ["Polynomial"]),
    lambda _, of, scalar, p: _mul(ring := _ring(of), (in_ring(ring, scalar),), p),
    typed=True,
)
