"""The constants that Python computes itself. Every other definition is followed down to these."""

from tracker.witness.derived.evaluate.primitives import containers, integers, limits, polynomials, reals
from tracker.witness.derived.evaluate.primitives.table import PRIMITIVES

__all__ = ["PRIMITIVES", "containers", "integers", "limits", "polynomials", "reals"]
