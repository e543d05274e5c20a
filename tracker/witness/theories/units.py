"""Which numbers have an inverse in their ring, and `Ring.inverse`, which is 0 for the others."""

import math
from typing import Any

from tracker.witness.derived.evaluate.theory import Theory, typed_keys
from tracker.witness.derived.evaluate.truth import TRUE, decide, truth
from tracker.witness.theories.complex_numbers import Complexes
from tracker.witness.theories.integers import Integers
from tracker.witness.theories.reals import Reals
from tracker.witness.theories.rings import Ring

_RINGS = ("Nat", "Int", "ZMod", "Rat", "Real", "Complex")

theory = Theory(shapes={"Type _ → Prop": "IsUnit", "Type _ → _": "Ring.inverse"})


def is_unit(ring: Ring, a: Any) -> int:
    if isinstance(ring, Integers):
        return truth(math.gcd(a, ring.modulus) == 1)
    return TRUE - ring.equal(a, ring.cast(0))


def _inverse(ring: Integers | Reals | Complexes, a: Any) -> Any:
    if not isinstance(ring, Integers):
        return ring.div(ring.cast(1), a)
    return 0 if not decide(is_unit(ring, a)) else pow(a, -1, ring.modulus) if ring.modulus else a


theory.define_pure(typed_keys("IsUnit", _RINGS), is_unit, given="types")
theory.define_pure(
    typed_keys("Ring.inverse", _RINGS),
    _inverse,
    given="types",
    junk=lambda _, ring, a: not is_unit(ring, a) and f"Ring.inverse ({ring.show(a)}) is 0",
)
