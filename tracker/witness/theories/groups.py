"""Small finite groups, rings and vector spaces for type variables, and the orders of their elements.

Their operations are followed like any definition. `lawful_functions.py` has subgroups and homomorphisms.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from flint import fmpz

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.showing import argument
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.truth import decide
from tracker.witness.derived.evaluate.types import Range, Type
from tracker.witness.theories.integers import Integers

_Z2, _Z3, _Z4, _Z6 = (("ZMod", n) for n in (2, 3, 4, 6))
_KLEIN = "Prod", _Z2, _Z2
_CUBE = "Prod", _Z2, _KLEIN
_SYMMETRIES = "Equiv.Perm", ("Fin", 3)

# Only on a finite type can a subgroup or a homomorphism be drawn.
_PREFERRED: dict[str, tuple[Sequence[Any], Sequence[Any]]] = {
    "Submodule LinearMap Module.finrank": ([_KLEIN, _Z2], [_Z4, ("Prod", _Z3, _Z3), _Z3]),
    "Ideal Subring Subsemiring RingHom RingEquiv": ([_Z4, _Z2], [_Z6, _Z3]),
    "Subgroup Submonoid MonoidHom MulEquiv orderOf": (
        [("Multiplicative", _Z4)],
        [_SYMMETRIES, ("Multiplicative", _Z6)],
    ),
    "AddSubgroup AddSubmonoid AddMonoidHom AddEquiv addOrderOf": ([_Z4], [("Additive", _SYMMETRIES), _Z6]),
    # The usual types are all commutative, and have no zero divisors.
    "Ring Semiring Monoid Semigroup": ([], [("Matrix", ("Fin", 2), ("Fin", 2), _Z2)]),
}
_MAX_PERIOD = 2_000

theory = Theory(
    shapes={"Type Function _ → Nat": "Function.minimalPeriod", "Type Type → Nat": "Module.finrank"},
    candidates={_KLEIN: (88, None), _CUBE: (None, 95), ("ZMod", 1): (200, None)},
    preferred={name: orders for names, orders in _PREFERRED.items() for name in names.split()},
)


class Renamed(Type):
    """The values of `base` with other operations, so that `1` or `0` would be another value there."""

    def __init__(self, name: str, cast: str, context: Context, base: Type) -> None:
        super().__init__(context, name)
        self._cast, self._base = f"{name}.{cast}", base
        self.is_plain, self.is_infinite = base.is_plain, base.is_infinite

    def equal(self, a: Any, b: Any) -> int:
        return self._base.equal(a, b)

    def show(self, value: Any) -> str:
        return f"{self._cast} {argument(self._base.show(value))}"

    def elements(self) -> Sequence[Any] | None:
        return self._base.elements()

    def samples(self) -> Sequence[Any]:
        return self._base.samples()

    def _draw(self, source: Source, span: Range, nesting: int) -> Any:
        return self._base.draw(source, span, nesting)


theory.type("Multiplicative", "_", partial(Renamed, "Multiplicative", "ofAdd"))
theory.type("Additive", "_", partial(Renamed, "Additive", "ofMul"))


def _minimal_period(of: Type, step: Callable[[Any], Any], start: Any) -> int:
    """0 if the point never comes back, which is certain once another has."""
    value = landmark = start
    for steps in range(1, _MAX_PERIOD + 1):
        of.context.spend(3)
        if decide(of.equal(value := step(value), start)):
            return steps
        if decide(of.equal(value, landmark)):
            return 0
        if steps.bit_count() == 1:
            landmark = value
    raise of.context.blocked("Function.minimalPeriod")


def _dimension(field: Integers, space: Type) -> int:
    """Over the field with `p` elements, a space of dimension `n` has `p ^ n`."""
    if not fmpz(field.modulus).is_prime() or (vectors := space.elements()) is None:
        raise field.context.blocked("Module.finrank")
    return next(n for n in range(len(vectors)) if field.modulus**n >= len(vectors))


theory.define_pure("Function.minimalPeriod", _minimal_period, given="types")
theory.define_pure("Module.finrank ZMod _", _dimension, given="types")
