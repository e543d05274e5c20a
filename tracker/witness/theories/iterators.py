"""What it takes to follow Lean's iterators, on which `for` over a range and much of `String` are built."""

from typing import Any, NoReturn

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.theory import Theory

theory = Theory(
    shapes={
        "Type _ → Std.Shrink": "Std.Shrink.deflate",
        "Type Std.Shrink → _": "Std.Shrink.inflate",
        "Type Type Std.IterM Std.IterStep → Prop": "Std.IterM.IsPlausibleStep",
    }
)


def _only_for_proofs(context: Context, *_: Any) -> NoReturn:
    """Every step carries this predicate, which no program reads. Written out, it dwarfs the program."""
    raise context.blocked("Std.IterM.IsPlausibleStep")


# Each step is wrapped in this copy of its type, which an opaque identity hides from the kernel.
theory.type("Std.Shrink", "[anonymous]", lambda _, original: original)
theory.define_pure("Std.Shrink.deflate, Std.Shrink.inflate", lambda value: value)
theory.define("Std.IterM.IsPlausibleStep", _only_for_proofs)
