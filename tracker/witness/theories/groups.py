"""Small finite groups, rings and vector spaces for type variables, and the orders of their elements.

Their operations are followed like any definition. `lawful_functions.py` has subgroups and homomorphisms.
"""

from collections.abc import Callable
from typing import Any

from flint import fmpz

from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.truth import decide
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.theories.integers import Integers

_BIT = "ZMod", 2
KLEIN = "Prod", _BIT, _BIT
CUBE = "Prod", _BIT, KLEIN

_MAX_PERIOD = 2_000

theory = Theory(
    shapes={"Type Function _ → Nat": "Function.minimalPeriod", "Type Type → Nat": "Module.finrank"},
    candidates={KLEIN: (88, None), CUBE: (None, 95)},
)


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
