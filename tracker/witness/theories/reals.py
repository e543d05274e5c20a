"""ℚ, ℝ and ℝ≥0, with their arithmetic and their order."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice, zip_longest
from typing import Any

from flint import fmpq

from tracker.witness.derived.evaluate.at_once import Continuum, Predicate, holds_on_line
from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.showing import real_text
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.theory import Layout, NumberLine, Theory
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, UNKNOWN
from tracker.witness.derived.evaluate.types import Range, Type
from tracker.witness.numbers.balls import HALF, ONE, ZERO, Number, as_real
from tracker.witness.numbers.normal_form import Algebra
from tracker.witness.search.choices import Rejected
from tracker.witness.theories import families
from tracker.witness.theories.rings import Ring
from tracker.witness.theories.spaces import find_space

_SAMPLES = [(0, 1), (1, 1), (-1, 1), (2, 1), (1, 2), (-2, 1), (1, 1000), (3, 1), (-1, 2), (100, 1), (7, 5)]
_SAMPLES += [(1, 10**15), (-100, 1), (10, 1), (1, 10), (10**6, 1), (-3, 1), (5, 1), (2, 3), (-37, 10)]
_SHARES = [HALF, ZERO, ONE, fmpq(1, 1000), fmpq(999, 1000), fmpq(1, 3), fmpq(4, 5)]  # of an interval

theory = Theory(
    shapes={
        "Int → Rat": "Rat.ofInt",
        "Rat → Int": "Rat.floor Rat.ceil",
        "Rat → Rat": "Rat.neg Rat.inv",
        "Rat Rat → Rat": "Rat.add Rat.sub Rat.mul Rat.div",
        "Rat Nat → Rat": "Rat.pow",
        "Nat Bool Nat → Rat": "Rat.ofScientific",
        "Real → Prop": "Irrational",
        "Type Type Type _ _ → _": "HPow.hPow",
        "Type Nat → _": "OfNat.ofNat",
        "Type Rat → _": "RatCast.ratCast",
        "Type Subtype → _": "NNRatCast.nnratCast",
        "Type Nat Bool Nat → _": "OfScientific.ofScientific",
        "Type _ → Nat": "Nat.floor Nat.ceil",
        "Type _ → Int": "Int.floor Int.ceil",
        "Type _ _ → Real": "Dist.dist",
    },
    candidates={
        "Rat": (20, 30),
        "Real": (30, 10),
        "NNReal": (60, 60),
        ("EuclideanSpace", "Real", ("Fin", 2)): (80, 80),
        ("→", ("Fin", 2), "Real"): (85, 85),
    },
    sealed=["Real"],
    unreachable=["CauSeq"],
)


class Reals(Ring, Continuum):
    is_infinite, is_sampled_well = True, True

    def __init__(self, context: Context, name: str = "Real") -> None:
        super().__init__(context, name)
        self.low = ZERO if name == "NNReal" else None
        self.is_rational = name == "Rat"

    @property
    def polynomial_domains(self) -> Sequence[str]:
        return ("Nat", "Int", "Rat", "Real", "NNReal") if self.name == "Real" else (self.name,)

    def cast(self, number: Any) -> Number:
        return as_real(number)

    def add(self, a: Number, b: Number) -> Number:
        return self.context.add(a, b)

    def sub(self, a: Number, b: Number) -> Number:
        return self.context.sub(a, b)

    def mul(self, a: Number, b: Number) -> Number:
        return self.context.mul(a, b)

    def div(self, a: Number, b: Number) -> Number:
        return self.context.div(a, b)

    def equal(self, a: Number, b: Number) -> int:
        return self.context.equal(a, b)

    def show(self, value: Number) -> str:
        return real_text(value)

    def elements_between(self, span: Range) -> Sequence[Number] | None:
        if span.low is None or span.high is None:
            return None
        side = self.context.order(span.low, span.high)
        return () if side == 1 else (span.low,) if side == 0 and self.name == "Real" else None

    def holds_throughout(self, holds: Predicate, span: Range) -> int:
        if self.is_rational:
            return UNKNOWN
        if self.low is not None:
            span = Range(
                self.low if span.low is None else self.context.maximum(self.low, span.low), span.high
            )
        return holds_on_line(self.context, holds, span)

    def draw_function(self, domain: Type, source: Source) -> Any:
        is_calculus = self.name == "Real" and families.is_calculus(self.context)
        if is_calculus and domain.name == "Real" and source.count(0, 2) != 1:
            return families.function_on_line(self.context, source)
        has_formulas = domain.name == "WithLp" or (is_calculus and domain.name in ("Prod", "Function"))
        if self.name == "Real" and has_formulas and (space := find_space(domain)):
            return families.real_function(space, source)
        return super().draw_function(domain, source)

    def samples(self) -> list[Number]:
        return [fmpq(top, bottom) for top, bottom in _SAMPLES if self.low is None or top >= 0]

    def samples_between(
        self, span: Range, nearby: list[Any], literals: list[int], count: int
    ) -> Iterable[Number]:
        context, usual = self.context, self.samples()
        low, high = self._low_end(span), span.high
        if low is not None and high is not None:
            spread = [context.add(low, context.mul(share, context.sub(high, low))) for share in _SHARES]
        elif low is not None:
            spread = [context.add(low, step) for step in usual if step >= 0]
        else:
            spread = [context.sub(high, step) for step in usual if step >= 0 and high is not None]
        changes: tuple[Callable[[Number], Number], ...] = (
            lambda x: x,
            context.neg,
            lambda x: context.mul(x, HALF),
            lambda x: context.add(x, ONE),
            context.sqrt,
        )
        related = (change(as_real(x)) for change in changes for x in (*nearby, *literals[:4]))
        mixed = (x for turn in zip_longest(spread, related, usual) for x in turn if x is not None)
        inside = (
            x
            for x in mixed
            if (type(x) is fmpq or not self.is_rational)
            and (self.low is None or context.order(self.low, x) <= 0)
            and (low is None or context.order(low, x) != 1)
            and (high is None or context.order(x, high) != 1)
        )
        return islice(inside, count)

    def _low_end(self, span: Range) -> Number | None:
        is_own = self.low is not None and (span.low is None or self.context.order(span.low, self.low) != 1)
        return self.low if is_own else span.low

    def _draw(self, source: Source, span: Range, nesting: int) -> Number:
        low = self._low_end(span)
        if not self.is_rational and families.is_calculus(self.context):
            value = families.draw_number(self.context, source, Range(low, span.high))
        else:
            value = source.real(low, span.high, exact=self.is_rational)
        if self.low is not None and self.context.sign(value) < 0:
            raise Rejected
        return value


theory.type(
    "Rat",
    "Int Nat",
    lambda context: Reals(context, "Rat"),
    layout=Layout(
        [lambda _, *parts: fmpq(*parts)], lambda context, x: (0, int(context.exact(x).p), int(x.q))
    ),
    line=NumberLine(is_rational=True),
    coordinates=[as_real],
    python="st.floats(-100, 100)",
)
theory.type("Real", "Quot", Reals, line=NumberLine(), coordinates=[as_real], python="st.floats(-100, 100)")
theory.type(
    "NNReal",
    "Real",
    lambda context: Reals(context, "NNReal"),
    coordinates=[as_real],
    python="st.floats(0, 100)",
)


def is_negative(context: Context, x: Number) -> bool:
    """Certainly."""
    return context.order(x, ZERO) == -1


def is_zero(context: Context, x: Number) -> bool:
    """Certainly."""
    return context.order(x, ZERO) == 0


def multiple(context: Context, n: int, x: Number) -> Number:
    return context.mul(fmpq(n), x)


def at_most(context: Context, x: Number, y: Number) -> int:
    """On a variable's range, `≤` can be certain although neither `<` nor `=` is."""
    known = context.at_most(x, y)
    if (
        context.variables
        and known not in (TRUE, FALSE)
        and Algebra(context).is_nonnegative(context.sub(y, x))
    ):
        return TRUE
    return known


def _both(method: str, more: str = "") -> str:
    return f"{method} Real{more}, {method} Rat{more}"


def _decimal(context: Context, mantissa: int, is_fraction: bool, exponent: int) -> Number:
    return multiple(context, mantissa, context.power(fmpq(10), -exponent if is_fraction else exponent))


def _is_irrational(context: Context, x: Number) -> int:
    return FALSE if type(x) is fmpq else TRUE if Algebra(context).is_irrational(x) else UNKNOWN


theory.define(f"{_both('Add.add')}, Rat.add", Context.add, "add")
theory.define(f"{_both('Sub.sub')}, Rat.sub", Context.sub, "sub")
theory.define(f"{_both('Mul.mul')}, Rat.mul, SMul.smul Real Real", Context.mul, "mul")
theory.define("SMul.smul Nat Real, SMul.smul Int Real", multiple, "mul")
theory.define(f"{_both('Neg.neg')}, Rat.neg", Context.neg, "neg")
theory.define(
    f"{_both('Div.div')}, Rat.div",
    Context.div,
    "div",
    junk=lambda context, x, y: is_zero(context, y) and f"{real_text(x)} / 0 is 0",
    python="div({0}, {1})",
)
theory.define(
    f"{_both('Inv.inv')}, Rat.inv",
    Context.inv,
    junk=lambda context, x: is_zero(context, x) and "0⁻¹ is 0",
    python="inv({0})",
)
theory.define(f"{_both('Pow.pow', ' Nat')}, Rat.pow, HPow.hPow Real Nat Real", Context.power, "pow")
theory.define(
    f"{_both('Pow.pow', ' Int')}, HPow.hPow Real Int Real", Context.power, "pow", python="rpow({0}, {1})"
)
theory.define("Pow.pow NNReal Nat, Pow.pow NNReal Int", Context.power)
theory.define(_both("LE.le"), at_most, "le")
theory.define(_both("LT.lt"), Context.less, "lt")
theory.define_pure(_both("Zero.zero"), lambda: ZERO, python="0")
theory.define_pure(_both("One.one"), lambda: ONE, python="1")
theory.define_pure("NatCast.natCast Rat, IntCast.intCast Rat, OfNat.ofNat Real, Rat.ofInt", fmpq, "cast")
# The limit of a sequence that only casts its index is found by giving it a real one.
theory.define_pure(
    "NatCast.natCast Real, IntCast.intCast Real, RatCast.ratCast Real, NNRatCast.nnratCast Real",
    as_real,
    "cast",
)
theory.define(f"{_both('OfScientific.ofScientific')}, Rat.ofScientific", _decimal, "decimal")
theory.define(_both("Max.max"), Context.maximum, python="max({0}, {1})")
theory.define(_both("Min.min"), Context.minimum, python="min({0}, {1})")
theory.define(f"{_both('abs')}, Norm.norm Real", Context.absolute, "abs", python="abs({0})")
theory.define("Dist.dist Real", lambda context, x, y: context.absolute(context.sub(x, y)))
theory.define(f"{_both('Int.floor')}, Rat.floor, Nat.floor NNReal", Context.floor, python="floor({0})")
theory.define(f"{_both('Int.ceil')}, Rat.ceil, Nat.ceil NNReal", Context.ceil, python="ceil({0})")
theory.define(
    _both("Nat.floor"),
    Context.nat_floor,
    junk=lambda context, x: is_negative(context, x) and f"⌊{real_text(x)}⌋₊ is 0",
    python="nat_floor({0})",
)
theory.define(_both("Nat.ceil"), Context.nat_ceil, python="nat_ceil({0})")
theory.define("Irrational", _is_irrational)
