"""What the constants of Foundations mean where Lean gives them no value. Derived witnesses read this."""

from tracker.witness import arith, meaning, real_numbers

real_numbers("Foundations.RealField")
meaning("Foundations.RealField.exp")(arith.exp)


@meaning("Foundations.RealField.sqrt")
def sqrt(x: float) -> float | None:
    """The laws say nothing of a negative number, so no statement may be judged by a value there."""
    return arith.sqrt(x) if x >= 0 else None


@meaning("Foundations.RealField.log")
def log(x: float) -> float | None:
    return arith.log(x) if x > 0 else None
