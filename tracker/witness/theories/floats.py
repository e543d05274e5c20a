"""`Float` and `Float32`, as the numbers that their bits spell, so that equality is Lean's.

Lean has a model of their arithmetic, which would be slow to follow. The functions of C's library have none.
"""

import math
import operator
import struct
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.theory import Layout, Theory
from tracker.witness.derived.evaluate.types import Range, Type
from tracker.witness.numbers.balls import to_float

_SPECIAL = (-0.0, math.inf, -math.inf, math.nan, 1e30, 1e-30, 1e308, 5e-324)
_ORDINARY_DRAWS = 40  # against one for each special value

theory = Theory()


@dataclass(frozen=True)
class Format:
    name: str
    bits: str  # the type of those
    codes: str  # `struct`'s, for the number and for its bits
    nan: int  # the only one that Lean has

    def number(self, bits: int) -> float:
        return float(struct.unpack(self.codes[0], struct.pack(self.codes[1], bits))[0])

    def rounded(self, number: float) -> int:
        if math.isnan(number):
            return self.nan
        try:
            return int(struct.unpack(self.codes[1], struct.pack(self.codes[0], number))[0])
        except OverflowError:
            return self.rounded(math.copysign(math.inf, number))


class Floats(Type):
    is_plain = True

    def __init__(self, form: Format, context: Context) -> None:
        super().__init__(context, form.name)
        self._form = form

    def samples(self) -> list[int]:
        return list(dict.fromkeys(map(self._form.rounded, (0.0, 1.0, -1.0, 0.5, 0.1, 3.0, *_SPECIAL))))

    def show(self, value: int) -> str:
        if not math.isfinite(number := self._form.number(value)):
            return "0 / 0" if math.isnan(number) else f"{'-' * (number < 0)}1 / 0"
        texts = (repr(float(f"{number:.{digits}g}")) for digits in range(1, 18))
        return next(text for text in texts if self._form.rounded(float(text)) == value).replace("e+", "e")

    def _draw(self, source: Source, span: Range, nesting: int) -> int:
        special = source.count(0, _ORDINARY_DRAWS + len(_SPECIAL)) - _ORDINARY_DRAWS - 1
        number = to_float(source.real(exact=True))
        return self._form.rounded(number if special < 0 else _SPECIAL[special])


def _divided(a: float, b: float) -> float:
    return a / b if b else a * math.copysign(math.inf, b)


def _whole(rounding: Callable[[float], float], x: float) -> float:
    return math.copysign(rounding(x), x) if math.isfinite(x) else x


def _nearest(x: float) -> float:
    """Halves go away from 0."""
    return math.trunc(x) + math.copysign(abs(x - math.trunc(x)) >= 0.5, x)


# A sum, a product, a quotient or a root of `Float32` is the same if it is first rounded to a `Float`.
_MODELLED: dict[str, Callable[..., float]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": _divided,
}
_COMPARISONS = {"lt": operator.lt, "le": operator.le, "beq": operator.eq}
_ROUNDINGS: dict[str, Callable[[float], float]] = {"floor": math.floor, "ceil": math.ceil, "round": _nearest}
_OF_LIBRARY = "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp log log2 log10"


def _declare(form: Format) -> None:
    name, unary = form.name, f"{form.name} → {form.name}"

    def define(operation: str, shape: str, compute: Callable[..., Any], *, is_opaque: bool = False) -> None:
        def on_bits(context: Context, *arguments: int) -> Any:
            context.spend(2)
            if is_opaque:
                context.ran.add(f"{name}.{operation}")
            result = compute(*map(form.number, arguments))
            return form.rounded(result) if type(result) is float else result

        theory.shapes[shape] = f"{theory.shapes.get(shape, '')} {name}.{operation}"
        theory.define(f"{name}.{operation}", on_bits)

    layout = Layout([lambda _, bits: bits], lambda _, bits: (0, bits))
    theory.type(name, form.bits, partial(Floats, form), layout=layout)
    for operation, compute in _MODELLED.items():
        define(operation, f"{name} {unary}", compute)
    for operation, compute in _COMPARISONS.items():
        define(operation, f"{name} {name} → Bool", compute)
    for operation, rounding in _ROUNDINGS.items():
        define(operation, unary, partial(_whole, rounding), is_opaque=True)
    define("neg", unary, operator.neg)
    define("abs", unary, abs)
    define("sqrt", unary, lambda x: math.sqrt(x) if x >= 0 else math.nan)
    define("isNaN", f"{name} → Bool", math.isnan)
    define("toString", f"{name} → String", lambda x: "NaN" if math.isnan(x) else f"{x:f}", is_opaque=True)
    if name == "Float":  # Python has C's library for no other. Outside a function's domain it gives no value.
        for operation in _OF_LIBRARY.split():
            define(operation, unary, getattr(math, operation), is_opaque=True)
        for operation in ("pow", "atan2"):
            define(operation, f"{name} {unary}", getattr(math, operation), is_opaque=True)


_declare(Format("Float", "UInt64", "dQ", 0x7FF8_0000_0000_0000))
_declare(Format("Float32", "UInt32", "fI", 0x7FC0_0000))
