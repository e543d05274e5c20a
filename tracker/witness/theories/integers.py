"""ℕ, ℤ, ℕ+, `Fin n` and `ZMod n`, as Python's integers."""

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from typing import Any

from flint import fmpq

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.showing import integer_text
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.syntax import role, subterms
from tracker.witness.derived.evaluate.theory import Layout, NumberLine, Primitive, Theory
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, decide
from tracker.witness.derived.evaluate.types import MAX_LISTED, Range
from tracker.witness.numbers import balls
from tracker.witness.numbers.conventions import int_div, int_mod, nat_sub
from tracker.witness.numbers.meter import NoValue, OutOfFuel
from tracker.witness.search.choices import Rejected
from tracker.witness.theories.rings import Ring

_MAX_BITS = 2**20
_MAX_SCAN = 20_000
_SAMPLES = (0, 1, -1, 2, -2, 3, 4, -3, 5, 6, 7, -7, 8, 9, 10, 12, 15, 16, 25, 37, 100)

theory = Theory(
    shapes={
        "Nat → Nat": "Nat.log2 Nat.sqrt",
        "Nat Nat → Nat": "Nat.add Nat.sub Nat.mul Nat.div Nat.mod Nat.pow Nat.land Nat.lor Nat.xor"
        " Nat.shiftLeft Nat.shiftRight",
        "Nat Nat → Prop": "Nat.le Nat.lt",
        "Nat Nat → Bool": "Nat.beq Nat.ble",
        "Nat → Int": "Int.ofNat",
        "Int → Nat": "Int.natAbs Int.toNat",
        "Int → Int": "Int.neg",
        "Int Int → Int": "Int.add Int.sub Int.mul Int.ediv Int.emod Int.tdiv Int.tmod Int.fdiv Int.fmod",
        "Int Nat → Int": "Int.pow",
        "Int Int → Prop": "Int.le Int.lt",
    },
    candidates={
        "Nat": (0, 40),
        "Int": (10, 20),
        ("Fin", 2): (40, None),
        ("Fin", 3): (None, 0),
        ("Fin", 1): (130, None),
        ("Fin", 0): (140, None),
        ("ZMod", 2): (90, None),
        ("ZMod", 3): (None, 90),
        ("Multiplicative", "Int"): (110, 110),
        ("Multiplicative", ("ZMod", 4)): (120, 120),
    },
)


class Integers(Ring):
    """Those from `low` to `high`. If they are finitely many, their arithmetic wraps around."""

    is_plain = True

    def __init__(self, context: Context, name: str, low: Any = -math.inf, high: Any = math.inf) -> None:
        super().__init__(context, name)
        self.low, self.high = low, high
        self.is_infinite, self.is_counting = high == math.inf, (low, high) == (0, math.inf)
        self.modulus = 0 if self.is_infinite else high + 1

    @property
    def polynomial_domains(self) -> Sequence[str]:
        return {"Nat": ("Nat",), "Int": ("Nat", "Int")}.get(self.name, ())

    def cast(self, number: Any) -> int:
        if type(number) is not int:
            raise NoValue
        return number % self.modulus if self.modulus else number

    def add(self, a: int, b: int) -> int:
        return self.cast(a + b)

    def sub(self, a: int, b: int) -> int:
        return self.cast(a - b)

    def mul(self, a: int, b: int) -> int:
        return self.cast(_mul(self.context, a, b))

    def show(self, value: int) -> str:
        return integer_text(value)

    def elements(self) -> Sequence[int] | None:
        if self.is_infinite or self.high - self.low > MAX_LISTED:
            return None
        self.context.spend((self.high - self.low) // 4)
        return range(self.low, self.high + 1)

    def elements_between(self, span: Range) -> Sequence[int] | None:
        low, high = self._ends(span)
        if low == -math.inf or high == math.inf:
            return None
        if high - low > self.context.fuel // 6:
            self.context.starved = True
            return None
        return range(low, high + 1)

    def guessed_members(self, holds: Callable[[Any], int]) -> list[int]:
        """They must all lie in the nearer half of those that are tried."""
        context = self.context
        if (reach := min(context.fuel // 100, _MAX_SCAN)) < 1000:
            raise OutOfFuel
        found = [n for n in range(max(self.low, -reach), min(self.high + 1, reach)) if decide(holds(n))]
        if not found or max(map(abs, found)) > reach // 2:
            context.starved = True
            raise NoValue
        context.guessed = context.sampled = True
        return found

    def samples(self) -> list[int]:
        return [n for n in _SAMPLES if self.low <= n <= self.high]

    def samples_between(
        self, span: Range, nearby: list[Any], literals: list[int], count: int
    ) -> Iterable[int]:
        low, high = self._ends(span)
        near = [n + step for n in (*nearby, *literals) if type(n) is int for step in (0, 1, -1)]
        origin = low if low > 0 else high if high < 0 else 0
        scan = max(count, min(self.context.fuel // (50 if self.context.nesting == 1 else 2000), _MAX_SCAN))
        outward = (origin + sign * step for step in range(scan) for sign in (1, -1)[: 1 + (step > 0)])
        inside = (n for n in outward if low <= n <= high)
        special = [n for n in dict.fromkeys([*near, origin + 100, origin + 1000]) if low <= n <= high]
        return chain(islice(inside, count // 2), special[: count // 2 + 1], islice(inside, scan - count // 2))

    def _ends(self, span: Range) -> tuple[Any, Any]:
        low = self.low if span.low is None else max(self.low, _rounded_outward(span.low, upper=False))
        return low, self.high if span.high is None else min(
            self.high, _rounded_outward(span.high, upper=True)
        )

    def _draw(self, source: Source, span: Range, nesting: int) -> int:
        low = self.low if span.low is None else max(self.low, int(balls.midpoint(span.low).ceil()))
        high = self.high if span.high is None else min(self.high, int(balls.midpoint(span.high).floor()))
        if not self.low <= (value := source.integer(low, high)) <= self.high:
            raise Rejected
        return value


def _rounded_outward(end: balls.Number, *, upper: bool) -> Any:
    """The last integer inside a range with that end, or one beyond it where a ball leaves a doubt."""
    if type(end) is fmpq:
        return int(end.floor() if upper else end.ceil())
    ball = balls.enclosure(end)
    if not abs(ball) < 10**30:
        return math.inf if upper else -math.inf
    return int(balls.midpoint(balls.unknown(ball.upper() if upper else ball.lower())).floor()) + upper


theory.type(
    "Nat",
    "Nat",
    lambda context: Integers(context, "Nat", 0),
    layout=Layout((), lambda _, n: (1, n - 1) if n else (0,), is_unary=True),
    line=NumberLine(is_whole=True, has_negatives=False),
    coordinates=[fmpq],
    python="range(100)",
)
theory.type(
    "Int",
    "Nat | Nat",
    lambda context: Integers(context, "Int"),
    layout=Layout([lambda _, n: n, lambda _, n: -n - 1], lambda _, n: (0, n) if n >= 0 else (1, -n - 1)),
    line=NumberLine(is_whole=True),
    coordinates=[fmpq],
    python="range(-100, 101)",
)
theory.type(
    "PNat", "Nat", lambda context: Integers(context, "PNat", 1), coordinates=[fmpq], python="range(1, 100)"
)
theory.type("Fin", "Nat", lambda context, size: Integers(context, "Fin", 0, size - 1))
theory.type(
    "ZMod",
    "Fin",
    lambda context, size: Integers(context, "ZMod", 0, size - 1) if size else Integers(context, "ZMod"),
)


def pay_for(context: Context, bits: int) -> None:
    """For computing an integer of that length."""
    if bits > _MAX_BITS:
        raise NoValue
    context.spend((bits >> 8) + (bits >> 11) ** 2)


def _mul(context: Context, a: int, b: int) -> int:
    if (bits := a.bit_length() + b.bit_length()) > 512:
        pay_for(context, bits)
    return a * b


def _pow(context: Context, a: int, n: int) -> int:
    if -1 <= a <= 1:
        return a if n & 1 else a * a if n else 1
    pay_for(context, (abs(a) - 1).bit_length() * n)
    return a**n  # type: ignore[no-any-return]


def _power_mod(context: Context, a: int, n: int, modulus: int) -> int:
    if not modulus:
        return _pow(context, a, n)
    context.spend(n.bit_length() * (1 + (modulus.bit_length() >> 7) ** 2) >> 2)
    return pow(a, n, abs(modulus))


def _shift_left(context: Context, a: int, n: int) -> int:
    pay_for(context, a.bit_length() + n)
    return a << n


def _tdiv(a: int, b: int) -> int:
    return 0 if not b else abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def _rounded(symbol: str) -> Callable[[Context, int, int], object]:
    def junk(_: Context, a: int, b: int) -> object:
        if not b:
            return f"{integer_text(a)} / 0 is 0"
        return a % b and f"{integer_text(a)} / {integer_text(b)} is {integer_text(int_div(a, b))} in {symbol}"

    return junk


theory.define_pure("Nat.add, Int.add", operator.add, "add")
theory.define("Nat.mul, Int.mul", _mul, "mul")
theory.define_pure("Int.sub", operator.sub, "sub")
theory.define_pure("Int.neg", operator.neg, "neg")
theory.define_pure(
    "Nat.sub",
    nat_sub,
    "truncated sub",
    junk=lambda _, a, b: a < b and f"{integer_text(a)} - {integer_text(b)} is 0 in ℕ",
    python="nat_sub({0}, {1})",
)
theory.define_pure("Nat.div", int_div, "rounded div", junk=_rounded("ℕ"), python="int_div({0}, {1})")
theory.define_pure("Int.ediv", int_div, junk=_rounded("ℤ"), python="int_div({0}, {1})")
theory.define_pure(
    "Nat.mod, Int.emod",
    int_mod,
    "mod",
    junk=lambda _, a, b: not b and f"{integer_text(a)} % 0 is {integer_text(a)}",
    python="int_mod({0}, {1})",
)
theory.define_pure("Int.tdiv", _tdiv)
theory.define_pure("Int.tmod", lambda a, b: a - b * _tdiv(a, b))
theory.define_pure("Int.fdiv", lambda a, b: a // b if b else 0)
theory.define_pure("Int.fmod", lambda a, b: a % b if b else a)
theory.define("Nat.pow, Int.pow", _pow, "pow")
theory.define(
    "Pow.pow ZMod Nat", lambda context, ring, _, a, n: _power_mod(context, a, n, ring.modulus), given="types"
)
theory.define_pure("Add.add ZMod", Integers.add, given="types")
theory.define_pure("Sub.sub ZMod", Integers.sub, given="types")
theory.define_pure("Mul.mul ZMod", Integers.mul, given="types")
theory.define_pure("Neg.neg ZMod", lambda ring, a: ring.cast(-a), given="types")
theory.define_pure("Nat.le, Int.le", lambda a, b: TRUE if a <= b else FALSE, "le")
theory.define_pure("Nat.lt, Int.lt", lambda a, b: TRUE if a < b else FALSE, "lt")
theory.define_pure("Nat.beq", operator.eq)
theory.define_pure("Nat.ble", operator.le)
theory.define_pure("Int.ofNat", lambda a: a, "cast")
theory.define_pure("Int.natAbs, abs Int", abs, "abs", python="abs({0})")
theory.define_pure(
    "Int.toNat",
    lambda a: max(a, 0),
    junk=lambda _, a: a < 0 and f"Int.toNat ({integer_text(a)}) is 0",
    python="max({0}, 0)",
)
theory.define_pure("Nat.land", operator.and_)
theory.define_pure("Nat.lor", operator.or_)
theory.define_pure("Nat.xor", operator.xor)
theory.define("Nat.shiftLeft", _shift_left)
theory.define_pure("Nat.shiftRight", lambda a, n: a >> min(n, a.bit_length()))
theory.define_pure("Nat.log2", lambda a: max(a.bit_length() - 1, 0))
theory.define_pure("Nat.sqrt", math.isqrt, python="math.isqrt({0})")

_POWER_MOD = Primitive(
    "a power's remainder", _power_mod, "pow mod", python="int_mod({0.atom} ** {1.atom}, {2})"
)


def _one_spelling(term: Term) -> Term | None:
    match term:
        case ("construct", "Nat", 0):
            return "number", 0
        case ("construct", "Nat", 1, n):
            return "primitive", theory.primitives["Nat.add"], n, ("number", 1)
        case ("construct", "Int", 0, n):
            return "primitive", theory.primitives["Int.ofNat"], n
        case ("primitive", Primitive(role="mod") as mod, whole, modulus):
            return _remainder(mod, whole, modulus)
    return None


def _remainder(mod: Primitive, whole: Term, modulus: Term) -> Term:
    """Taken early, so that `(2 ^ k + 1) % 10` has a value for any `k`."""
    if role(whole) == "pow":
        return "primitive", _POWER_MOD, *whole[2:], modulus
    if role(whole) in ("add", "sub", "mul") and any(
        role(part) == "pow" and (part[3][0] != "number" or part[3][1] > 100) for part in subterms(whole)
    ):
        whole = (*whole[:2], *(_remainder(mod, part, modulus) for part in whole[2:]))
    return "primitive", mod, whole, modulus


theory.rewrites.append(_one_spelling)
