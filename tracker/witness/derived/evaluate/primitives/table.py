"""The table of primitives.

A key is a library constant, alone or followed by its type arguments: `Nat.gcd`, `Div.div Real`. One with
types applies only to their standard instances. One without must not depend on any instance.
Each constant also needs its entry in `shapes.py`.
"""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any, NamedTuple


class Primitive(NamedTuple):
    compute: Callable[..., Any]
    role: str  # what the analysis of ranges and equations may assume of it, such as "add" or "le"
    typed: bool  # it is given its types before its values
    junk: Callable[..., Any] | None  # words for a value that Lean gives only by convention, if this is one


PRIMITIVES: dict[str, Primitive] = {}
ESTIMATED_LIMIT = "(limit)"  # no Lean constant prints like this


def typed_keys(name: str, *choices: Iterable[str]) -> str:
    """With each choice of a type for each argument."""
    return ", ".join(" ".join((name, *types)) for types in product(*choices))


def define(
    keys: str,
    compute: Callable[..., Any],
    role: str = "",
    *,
    typed: bool = False,
    junk: Callable[..., Any] | None = None,
) -> None:
    """Commas separate the keys."""
    for key in keys.split(", "):
        PRIMITIVES[key] = Primitive(compute, role, typed, junk)
