"""The types that are real vector spaces of finite dimension, seen through their coordinates."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any

from flint import fmpq

from tracker.witness.derived.evaluate.at_once import Continuum, Predicate, holds_on_line
from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Functions, Table
from tracker.witness.derived.evaluate.showing import argument, real_text
from tracker.witness.derived.evaluate.structures import Inductive
from tracker.witness.derived.evaluate.truth import TRUE, UNKNOWN, decide, every
from tracker.witness.derived.evaluate.types import EVERYWHERE, Range, Type
from tracker.witness.numbers.balls import ONE, ZERO, Number
from tracker.witness.numbers.cells import Anywhere, pieces
from tracker.witness.numbers.meter import NoValue

SPACES = (
    "Real",
    "Complex",
    "WithLp",
    "Prod",
    "Function",
    "ContinuousLinearMap",
)  # the names that such a type may have
MAX_DIMENSION = 12

# After the origin and the axes, each sample repeats one of these.
_PATTERNS = [(-1,), (1, 2, -3), (fmpq(1, 1000),), (100, -100), (-2, fmpq(1, 2), 1), (-100, -100, 7), (10**6,)]


class Space(Continuum):
    dimension: int
    is_euclidean = False  # its norm is the length of its coordinates

    @abstractmethod
    def coordinates(self, value: Any) -> list[Number]: ...

    @abstractmethod
    def vector(self, coordinates: Sequence[Number]) -> Any: ...

    @abstractmethod
    def norm(self, value: Any) -> Number: ...

    @abstractmethod
    def coordinate_texts(self, name: str) -> list[str]:
        """Lean's terms for those of a variable."""

    @abstractmethod
    def vector_text(self, coordinates: Sequence[str]) -> str: ...

    def zero(self) -> Any:
        return self.vector([ZERO] * self.dimension)

    def axis(self, at: int) -> Any:
        return self.vector([ONE if it == at else ZERO for it in range(self.dimension)])

    def add(self, x: Any, y: Any) -> Any:
        return self.vector(list(map(self.context.add, self.coordinates(x), self.coordinates(y))))

    def sub(self, x: Any, y: Any) -> Any:
        return self.vector(list(map(self.context.sub, self.coordinates(x), self.coordinates(y))))

    def scaled(self, factor: Number, x: Any) -> Any:
        return self.vector([self.context.mul(factor, it) for it in self.coordinates(x)])

    def distance(self, x: Any, y: Any) -> Number:
        return self.norm(self.sub(x, y))

    def equal(self, a: Any, b: Any) -> int:
        return every(map(self.context.equal, self.coordinates(a), self.coordinates(b)))

    def show(self, value: Any) -> str:
        return self.vector_text([real_text(it) for it in self.coordinates(value)])

    def elements(self) -> Sequence[Any] | None:
        return None if self.dimension else [self.zero()]

    def samples(self) -> list[Any]:
        axes = range(self.dimension)
        self.context.spend(10 * self.dimension)
        rest = (self.vector([fmpq(row[at % len(row)]) for at in axes]) for row in _PATTERNS)
        return [self.zero(), *map(self.axis, axes), *rest]

    def landmarks(self, members: Predicate) -> Sequence[Any]:
        if self.dimension == 1:
            with suppress(NoValue):
                cells = pieces(
                    self.context, lambda cell: decide(members(self.vector([cell.point]))), None, None
                )
                found = [it for cell, _ in cells for it in (cell.inside, cell.high) if it is not None]
                return [self.vector([it]) for it in found]
        return ()

    def holds_throughout(self, holds: Predicate, span: Range) -> int:
        if self.dimension == 1:
            return holds_on_line(self.context, lambda x: holds(self.vector([x])), EVERYWHERE)
        with Anywhere(self.context, self.dimension) as anywhere:
            return TRUE if holds(self.vector(anywhere.balls)) == TRUE else UNKNOWN


class Line(Space):
    dimension, is_euclidean = 1, True

    def __init__(self, context: Context) -> None:
        super().__init__(context, "Real")

    def coordinates(self, value: Any) -> list[Number]:
        return [value]

    def vector(self, coordinates: Sequence[Number]) -> Any:
        return coordinates[0]

    def norm(self, value: Any) -> Number:
        return self.context.absolute(value)

    def coordinate_texts(self, name: str) -> list[str]:
        return [name]

    def vector_text(self, coordinates: Sequence[str]) -> str:
        return coordinates[0]


class Product(Space):
    """Of other spaces, with the greatest of their norms."""

    def __init__(self, context: Context, name: str, parts: Sequence[Space]) -> None:
        super().__init__(context, name)
        self.parts, self.dimension = parts, sum(it.dimension for it in parts)

    @abstractmethod
    def split(self, value: Any) -> Sequence[Any]: ...

    @abstractmethod
    def joined(self, values: Sequence[Any]) -> Any: ...

    def grouped(self, coordinates: Sequence[Any], each: Callable[[Space, Sequence[Any]], Any]) -> list[Any]:
        rest = iter(coordinates)
        return [each(part, [next(rest) for _ in range(part.dimension)]) for part in self.parts]

    def coordinates(self, value: Any) -> list[Number]:
        self.context.spend(2 + self.dimension)
        return [
            x for part, it in zip(self.parts, self.split(value), strict=True) for x in part.coordinates(it)
        ]

    def vector(self, coordinates: Sequence[Number]) -> Any:
        self.context.spend(3 + self.dimension)
        return self.joined(self.grouped(coordinates, lambda part, some: part.vector(some)))

    def norms(self, value: Any) -> list[Number]:
        return [part.norm(it) for part, it in zip(self.parts, self.split(value), strict=True)]

    def norm(self, value: Any) -> Number:
        return reduce(self.context.maximum, self.norms(value) or [ZERO])


class Pairs(Product):
    def split(self, value: Any) -> Sequence[Any]:
        return value[1:]  # type: ignore[no-any-return]

    def joined(self, values: Sequence[Any]) -> Any:
        return 0, *values

    def coordinate_texts(self, name: str) -> list[str]:
        return [
            it
            for at, part in enumerate(self.parts)
            for it in part.coordinate_texts(f"{argument(name)}.{at + 1}")
        ]

    def vector_text(self, coordinates: Sequence[str]) -> str:
        return f"({', '.join(self.grouped(coordinates, lambda part, some: part.vector_text(some)))})"


class Plane(Pairs):
    is_euclidean = True

    def __init__(self, context: Context) -> None:
        super().__init__(context, "Complex", [Line(context)] * 2)

    def norm(self, value: Any) -> Number:
        return length(self.context, value[1:])

    def vector_text(self, coordinates: Sequence[str]) -> str:
        return f"⟨{', '.join(coordinates)}⟩"


class Tuples(Product):
    """Functions on a finite type."""

    def __init__(self, functions: Functions, keys: Sequence[Any], entry: Space) -> None:
        super().__init__(functions.context, "Function", [entry] * len(keys))
        self.functions, self.keys, self._is_flat = functions, keys, isinstance(entry, Line)

    def coordinates(self, value: Any) -> list[Number]:
        if not self._is_flat:
            return super().coordinates(value)
        self.context.spend(1 + self.dimension)
        return list(map(value, self.keys))

    def vector(self, coordinates: Sequence[Number]) -> Any:
        if not self._is_flat:
            return super().vector(coordinates)
        self.context.spend(3 + self.dimension)
        return self.joined(coordinates)

    def split(self, value: Any) -> Sequence[Any]:
        return [value(key) for key in self.keys]

    def joined(self, values: Sequence[Any]) -> Any:
        return Table(self.functions, self.keys, values)

    def coordinate_texts(self, name: str) -> list[str]:
        entries = (f"{name} {argument(self.functions.domain.show(key))}" for key in self.keys)
        return [
            it for part, entry in zip(self.parts, entries, strict=True) for it in part.coordinate_texts(entry)
        ]

    def vector_text(self, coordinates: Sequence[str]) -> str:
        entries, domain = (
            self.grouped(coordinates, lambda part, some: part.vector_text(some)),
            self.functions.domain,
        )
        if domain.name == "Fin":
            return f"![{', '.join(entries)}]"
        cases = "".join(
            f"if i = {domain.show(key)} then {it} else " for key, it in zip(self.keys, entries, strict=True)
        )
        return f"fun i => {cases}0"


def dot(context: Context, x: Sequence[Number], y: Sequence[Number]) -> Number:
    context.spend(len(x))
    return reduce(context.add, map(context.mul, x, y)) if x else ZERO


def length(context: Context, coordinates: Sequence[Number]) -> Number:
    if len(coordinates) == 1:
        return context.absolute(coordinates[0])
    context.spend(5 + len(coordinates))
    return context.length(reduce(context.add, [context.power(it, 2) for it in coordinates] or [ZERO]))


def find_space(of: Type) -> Space | None:
    context = of.context
    if isinstance(of, Space):
        return of
    if of.name in ("Real", "Complex"):
        return Line(context) if of.name == "Real" else Plane(context)
    context.spend(4)
    if isinstance(of, Functions) and of.name == "Function" and (entry := find_space(of.target)):
        keys = of.domain.elements()
        return Tuples(of, keys, entry) if keys is not None and len(keys) <= MAX_DIMENSION else None
    if isinstance(of, Inductive) and of.name == "Prod":
        (_, first), (_, second) = of.constructors[0][1]
        parts = [it for it in (find_space(first(())), find_space(second((None,)))) if it]
        return Pairs(context, "Prod", parts) if len(parts) == 2 else None
    return None


def on_spaces(constant: str, count: int, compute: Callable[..., Any]) -> Callable[..., Any]:
    """For a primitive that is given so many types. `compute` gets them as spaces."""

    def with_spaces(*arguments: Any) -> Any:
        spaces = [find_space(it) for it in arguments[:count]]
        if None in spaces:
            other = arguments[spaces.index(None)]
            raise other.context.blocked(constant) if other.name else other.refusal()
        return compute(*spaces, *arguments[count:])

    return with_spaces
