"""Ball arithmetic in Lean, with its proofs, by which the kernel decides a comparison of closed real terms.

Each part needs only the module of Mathlib that defines its own functions.
"""

from collections.abc import Collection

from tracker.witness.aids import source

TACTIC = "exact ObligationsEnclosures.settle _ (by decide +kernel)"

# By the keys of the primitives, the files that they need besides the first.
_NEEDS = {
    ("Real.sqrt",): ("Sqrt",),
    ("Real.exp",): ("Exp",),
    ("Real.log",): ("Exp", "Log"),
    ("Real.pi", "Real.sin", "Real.cos", "Real.tan"): ("Trigonometry",),
    ("Real.sinh", "Real.cosh", "Real.tanh"): ("Exp", "Hyperbolic"),
    ("Real.rpow",): ("Exp", "Log", "Trigonometry", "Power"),
}


def commands_for(primitives: Collection[str]) -> list[str]:
    """In an order in which they compile. There are none where `norm_num` can compute all."""
    parts = [part for keys, needs in _NEEDS.items() if any(it in primitives for it in keys) for part in needs]
    files = dict.fromkeys(["Balls", *parts]) if parts else ()
    return list(map(source, files))
