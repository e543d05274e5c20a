"""`Polynomial`: the tuple of its coefficients, the constant one first. It may end in zeros."""

from itertools import zip_longest
from typing import Any

from tracker.witness.derived.evaluate.showing import argument
from tracker.witness.derived.evaluate.truth import TRUE, every
from tracker.witness.derived.evaluate.types.basic import Integers, Type
from tracker.witness.numbers.balls import ZERO, as_real
from tracker.witness.numbers.meter import NoValue

RINGS = ("Nat", "Int", "ZMod", "Rat", "Real", "Complex")

_SAMPLES = [(), (1,), (0, 1), (1, 1), (0, 0, 1), (2,), (1, 0, 1), (0, 2), (1, 2, 1), (0, 1, 0, 1)]


def in_ring(ring: Type, number: Any) -> Any:
    """The cast of a number from a ring that this one contains."""
    if isinstance(ring, Integers):
        if type(number) is not int:
            raise NoValue
        return number % ring.modulus if ring.modulus else number
    number = as_real(number)
    return (0, number, ZERO) if ring.name == "Complex" and type(number) is not tuple else number


class Polynomials(Type):
    def __init__(self, ring: Type) -> None:
        self.name, self.ring, self.zero = "Polynomial", ring, in_ring(ring, 0)

    def equal(self, a: Any, b: Any) -> int:
        return every(self.ring.equal(*pair) for pair in zip_longest(a, b, fillvalue=self.zero))

    def samples(self) -> list[Any]:
        return [tuple(in_ring(self.ring, it) for it in some) for some in _SAMPLES]

    def show(self, value: Any) -> str:
        terms = []
        for power, coefficient in reversed(list(enumerate(value))):
            if self.ring.equal(coefficient, self.zero) != TRUE:
                shown = self.ring.show(coefficient)
                factors = [f"Polynomial.C {argument(shown)}"] * (shown != "1" or not power)
                factors += [f"Polynomial.X{f' ^ {power}' * (power > 1)}"] * bool(power)
                terms.append(" * ".join(factors))
        return " + ".join(terms) or "0"
