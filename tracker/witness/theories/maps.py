"""The hash maps and the search trees of `Std`, with their sets.

Their operations are followed like any definitions, so even the order of `toList` is Lean's. This module makes
their inputs, gives the hashes that only Lean's runtime defines, and draws comparisons that obey the laws.
"""

from collections.abc import Callable
from itertools import product
from typing import Any

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Functions, Printable
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.truth import LIKELY, TRUE, decide, every, truth
from tracker.witness.derived.evaluate.types import Range, Type

_KINDS = ("HashMap", "DHashMap", "HashSet", "TreeMap", "DTreeMap", "TreeSet")
_MAPS = [
    *(name for kind in _KINDS for name in (f"Std.{kind}", f"Std.{kind}.Raw", f"Std.Ext{kind}")),
    "Std.DTreeMap.Internal.Impl",
]
_MASK, _MURMUR_FACTOR, _MURMUR_SHIFT, _MURMUR_SEED = 2**64 - 1, 0xC6A4A7935BD1E995, 47, 11
_LESS, _EQUAL, _GREATER = (0,), (1,), (2,)
_MAX_CHECKED = 5  # values at which a law is tried

Comparison = Callable[[Any], Callable[[Any], Any]]

theory = Theory(
    shapes={
        "UInt64 UInt64 → UInt64": "mixHash",
        "String → UInt64": "String.hash",
        "ByteArray → UInt64": "ByteArray.hash",
        "Type Function → Prop": "Std.ReflCmp Std.OrientedCmp Std.TransCmp Std.LawfulEqCmp",
    },
    builders={name: f"{name}.ofList" for name in _MAPS},
)


def _scrambled(word: int) -> int:
    word = word * _MURMUR_FACTOR & _MASK
    return word ^ word >> _MURMUR_SHIFT


def _mix(context: Context, state: int, word: int) -> int:
    context.ran.add("mixHash")
    return (state ^ _scrambled(word) ^ _MURMUR_FACTOR) * _MURMUR_FACTOR & _MASK


def _murmur(context: Context, name: str, data: bytes) -> int:
    """MurmurHash64A."""
    context.ran.add(name)
    context.spend(2 + len(data) // 4)
    state = _MURMUR_SEED ^ len(data) * _MURMUR_FACTOR & _MASK
    for start in range(0, len(data), 8):
        word = int.from_bytes(data[start : start + 8], "little")
        state ^= _scrambled(word) * _MURMUR_FACTOR if start + 8 <= len(data) else word
        state = state * _MURMUR_FACTOR & _MASK
    return _scrambled(state ^ state >> _MURMUR_SHIFT)


theory.define("mixHash", _mix)
theory.define("String.hash", lambda context, text: _murmur(context, "String.hash", text.encode()))
theory.define("ByteArray.hash", lambda context, data: _murmur(context, "ByteArray.hash", bytes(data)))


class ByKey(Printable):
    """Compares integers by a key, and so is a total preorder."""

    def __init__(self, key: Callable[[int], int], text: str, *, tells_all_apart: bool) -> None:
        def compared(a: int, b: int) -> tuple[int]:
            return _LESS if a < b else _EQUAL if a == b else _GREATER

        super().__init__(lambda a: lambda b: compared(key(a), key(b)), lambda: text)
        self.tells_all_apart = tells_all_apart


_BY_KEY = (
    ByKey(lambda n: n, "compare", tells_all_apart=True),
    ByKey(lambda n: -n, "fun a b => compare b a", tells_all_apart=True),
    ByKey(lambda n: n // 2, "fun a b => compare (a / 2 : Int) (b / 2)", tells_all_apart=False),
)


class Comparisons(Functions):
    """`α → α → Ordering` on integers. A table is hardly ever transitive, so most are drawn by a key."""

    def _draw(self, source: Source, span: Range, nesting: int) -> Any:
        if (choice := source.count(0, len(_BY_KEY))) < len(_BY_KEY):
            return _BY_KEY[choice]
        return super()._draw(source, span, nesting)


def function_type(context: Context, domain: Type, target: Type) -> Functions:
    is_comparison = (
        isinstance(target, Functions)
        and target.target.name == "Ordering"
        and target.domain.name == domain.name in ("Nat", "Int", "Fin")
    )
    return (Comparisons if is_comparison else Functions)(context, domain, target)


def _for_all(of: Type, count: int, holds: Callable[..., bool]) -> int:
    values = of.elements()
    is_all = values is not None and len(values) <= _MAX_CHECKED
    tried = values if values is not None and is_all else of.samples()[:_MAX_CHECKED]
    of.context.spend(3 * len(tried) ** count)
    of.context.sampled |= not is_all
    return min(TRUE if is_all else LIKELY, every(truth(holds(*row)) for row in product(tried, repeat=count)))


def _is_reflexive(of: Type, compare: Comparison) -> int:
    return TRUE if type(compare) is ByKey else _for_all(of, 1, lambda a: compare(a)(a) == _EQUAL)


def _is_oriented(of: Type, compare: Comparison) -> int:
    if type(compare) is ByKey:
        return TRUE
    return _for_all(of, 2, lambda a, b: compare(a)(b)[0] + compare(b)(a)[0] == 2)


def _is_transitive(of: Type, compare: Comparison) -> int:
    def holds(a: Any, b: Any, c: Any) -> bool:
        return _GREATER in (compare(a)(b), compare(b)(c)) or compare(a)(c) != _GREATER

    if type(compare) is ByKey:
        return TRUE
    return (known := _is_oriented(of, compare)) and min(known, _for_all(of, 3, holds))


def _is_equality(of: Type, compare: Comparison) -> int:
    if isinstance(compare, ByKey) and compare.tells_all_apart:
        return TRUE
    return _for_all(of, 2, lambda a, b: (compare(a)(b) == _EQUAL) == decide(of.equal(a, b)))


# These pay through the type that they are given.
theory.define_pure("Std.ReflCmp", _is_reflexive, given="types")
theory.define_pure("Std.OrientedCmp", _is_oriented, given="types")
theory.define_pure("Std.TransCmp", _is_transitive, given="types")
theory.define_pure("Std.LawfulEqCmp", _is_equality, given="types")
