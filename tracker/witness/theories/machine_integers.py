"""`UInt8` to `UInt64` and their signed kin, as the numbers that their bits spell, and arrays of bytes.

The primitives are only for speed: each is what following its definition through `BitVec` would give.
"""

import operator
import struct
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.theory import Primitive, Theory
from tracker.witness.derived.evaluate.types import EVERYWHERE, Range, Type
from tracker.witness.numbers.conventions import int_div, int_mod
from tracker.witness.search.choices import Rejected
from tracker.witness.theories.integers import Integers
from tracker.witness.theories.lists import List, Lists

_WIDTHS = (8, 16, 32, 64)
_POINTER_BITS = 8 * struct.calcsize("P")

theory = Theory(
    shapes={"PUnit → Subtype": "System.Platform.getNumBits"},
    notations=dict.fromkeys(("BitVec", "USize", "ISize"), lambda of, value: str(value)),
)


class Signed(Type):
    is_plain = True

    def __init__(self, context: Context, name: str, size: int) -> None:
        super().__init__(context, name)
        self._size, self._unsigned = size, Integers(context, name, 0, size - 1)

    def elements(self) -> Sequence[int] | None:
        return self._unsigned.elements()

    def elements_between(self, span: Range) -> Sequence[int] | None:
        return self._unsigned.elements_between(EVERYWHERE)

    def samples(self) -> list[int]:
        return [n % self._size for n in (0, 1, -1, 2, -2, 7, self._size // 2 - 1, self._size // 2)]

    def show(self, value: int) -> str:
        return str(value if 2 * value < self._size else value - self._size)

    def _draw(self, source: Source, span: Range, nesting: int) -> int:
        half = self._size // 2
        if not -half <= (value := source.integer(-half, half - 1)) < half:
            raise Rejected
        return value % self._size


class ByteArrays(Lists):
    def show(self, value: List) -> str:
        return f"⟨{super().show(value)}⟩"


def _operations(name: str, bits: int) -> dict[str, dict[str, Callable[..., int]]]:
    """By shape and by name."""
    mask = 2**bits - 1
    return {
        f"{name} {name} → {name}": {
            "add": lambda a, b: a + b & mask,
            "sub": lambda a, b: a - b & mask,
            "mul": lambda a, b: a * b & mask,
            "div": int_div,
            "mod": int_mod,
            "land": operator.and_,
            "lor": operator.or_,
            "xor": operator.xor,
            "shiftLeft": lambda a, b: a << b % bits & mask,
            "shiftRight": lambda a, b: a >> b % bits,
        },
        f"{name} → {name}": {"complement": lambda a: a ^ mask, "neg": lambda a: -a & mask},
        f"{name} Nat → {name}": {"pow": lambda a, n: pow(a, n, mask + 1)},
        f"Nat → {name}": {"ofNat": lambda n: n & mask},
        f"{name} → Nat": {"toNat": lambda a: a},
        **{
            f"{name} → UInt{other}": {f"toUInt{other}": partial(operator.and_, 2**other - 1)}
            for other in _WIDTHS
            if other != bits
        },
    }


def _declare(bits: int) -> None:
    name = f"UInt{bits}"
    theory.type(name, "Fin", lambda context: Integers(context, name, 0, 2**bits - 1))
    theory.type(f"Int{bits}", name, lambda context: Signed(context, f"Int{bits}", 2**bits))
    for shape, operations in _operations(name, bits).items():
        theory.shapes[shape] = " ".join(f"{name}.{operation}" for operation in operations)
        for operation, compute in operations.items():
            theory.define_pure(f"{name}.{operation}", compute)


def _pointer_bits(context: Context, _: Any) -> int:
    context.ran.add("System.Platform.numBits")
    return _POINTER_BITS


for _bits in _WIDTHS:
    _declare(_bits)
theory.type(
    "ByteArray",
    "Array",
    lambda context: ByteArrays("Array", "byte arrays", Integers(context, "UInt8", 0, 255)),
)
theory.define("System.Platform.getNumBits", _pointer_bits)

_WRAPPED = Primitive("a number as a byte", operator.mod, is_pure=True, python="{0.atom} % {1}")


def _with_its_modulus(term: Term) -> Term | None:
    """A program that counts in a byte goes wrong at 256, so it is taken to mention that size."""
    match term:
        case ("primitive", Primitive(key="UInt8.ofNat"), number):
            return "primitive", _WRAPPED, number, ("number", 256)
    return None


theory.rewrites.append(_with_its_modulus)
