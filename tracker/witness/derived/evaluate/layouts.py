"""Building values of inductive types and taking them apart, for each way in which Python holds them."""

from collections.abc import Callable, Sequence
from typing import Any

from flint import fmpq

from tracker.witness.derived.evaluate.ranges import Code, Environment
from tracker.witness.numbers.balls import exact
from tracker.witness.numbers.meter import OutOfFuel, meter, spend


def _cons(head: Any, tail: tuple[Any, ...]) -> tuple[Any, ...]:
    spend(len(tail) >> 6)
    return head, *tail


def _uncons(entries: tuple[Any, ...]) -> tuple[Any, ...]:
    spend(len(entries) >> 6)
    return (1, entries[0], entries[1:]) if entries else (0,)


_CONSTRUCTORS: dict[str, Sequence[Callable[..., Any]]] = {
    "Int": [lambda n: n, lambda n: -n - 1],
    "Rat": [fmpq],
    "Bool": [lambda: False, lambda: True],
    "List": [lambda: (), _cons],
}
# Each gives `(constructor, *fields)`.
_VIEWS: dict[str, Callable[[Any], Any]] = {
    "tagged": lambda x: x,
    "wrapper": lambda x: (0, x),
    "Nat": lambda n: (1, n - 1) if n else (0,),
    "Int": lambda n: (0, n) if n >= 0 else (1, -n - 1),
    "Rat": lambda x: (0, int(exact(x).p), int(x.q)),
    "Bool": lambda x: (int(x),),
    "List": _uncons,
}


def construct(layout: str, index: int, fields: list[Code]) -> Code:
    if layout == "wrapper":
        return fields[0]
    if layout == "tagged":
        return lambda it: (index, *[field(it) for field in fields])
    make = _CONSTRUCTORS[layout][index]
    return lambda it: make(*[field(it) for field in fields])


def field(layout: str, index: int, whole: Code) -> Code:
    view = _VIEWS[layout]
    return whole if layout == "wrapper" else lambda it: view(whole(it))[index + 1]


def cases(layout: str, whole: Code, branches: list[tuple[Sequence[bool], Code]]) -> Code:
    """A branch is given its fields, and then the result for each field that it marks as recursive."""
    view = _VIEWS[layout]

    def branch(environment: Environment, value: Any) -> Any:
        parts = view(value)
        recursive, body = branches[parts[0]]
        if not recursive:
            return body(environment + parts[1:])
        spend(3)
        results = [branch(environment, it) for it, wanted in zip(parts[1:], recursive, strict=True) if wanted]
        return body((*environment, *parts[1:], *results))

    def counted(environment: Environment) -> Any:
        """Recursion on `n` takes `n` steps, so one that cannot end is refused at once."""
        if 3 * (n := whole(environment)) > meter.fuel:
            raise OutOfFuel
        return branch(environment, n)

    return counted if layout == "Nat" and any(branches[1][0]) else lambda it: branch(it, whole(it))
