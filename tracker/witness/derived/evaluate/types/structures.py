"""Subtypes, structures and inductive types."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from tracker.witness.derived.evaluate.showing import argument
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, decide, every
from tracker.witness.derived.evaluate.types.basic import MAX_LISTED, Integers, Type
from tracker.witness.numbers.meter import NoValue, OutOfFuel, meter, spend


class Subtype(Type):
    def __init__(
        self, base: Type, holds: Callable[[Any], int], members: Callable[[], Sequence[Any] | None]
    ) -> None:
        self.name, self.base, self.holds, self._members = "Subtype", base, holds, members
        self.is_plain = base.is_plain

    def equal(self, a: Any, b: Any) -> int:
        return self.base.equal(a, b)

    def elements(self) -> Sequence[Any] | None:
        return self._members()

    def listed(self) -> Sequence[Any]:
        """Where no bound is known, a guess from the first integers."""
        if (found := self.elements()) is not None:
            return found
        if not isinstance(self.base, Integers):
            raise NoValue
        if (reach := min(meter.fuel // 100, 20_000)) < 1000:
            raise OutOfFuel
        found = [it for it in range(max(self.base.low, -reach), reach) if decide(self.holds(it))]
        if not found or max(map(abs, found)) > reach // 2:
            meter.starved = True
            raise NoValue
        meter.guessed = meter.sampled = True
        return found

    def samples(self) -> list[Any]:
        return [it for it in self.base.samples() if self.holds(it) == TRUE]

    def show(self, value: Any) -> str:
        return f"⟨{self.base.show(value)}, by decide⟩"


# Gives the type of a field, or the truth of a proof's statement, from the fields before it.
Field = tuple[bool, Callable[[tuple[Any, ...]], Any]]  # the flag is true for a proof

_NUMERALS = {
    "BitVec",
    "USize",
    "ISize",
    *(f"{sign}Int{bits}" for sign in ("", "U") for bits in (8, 16, 32, 64)),
}
_TEXTS = {"Option.none": "none", "Option.some": "some", "PUnit.unit": "()"}


class Inductive(Type):
    """A value is `(constructor, *fields)`, or the field itself where that is the only one."""

    def __init__(
        self, name: str, constructors: list[tuple[str, list[Field]]], *, wrapper: bool, recursive: bool
    ) -> None:
        self.name, self.constructors, self.wrapper, self.recursive = name, constructors, wrapper, recursive

    def pack(self, index: int, fields: tuple[Any, ...]) -> Any:
        return fields[0] if self.wrapper else (index, *fields)

    def _typed_fields(self, value: Any) -> Iterator[tuple[Type, Any]]:
        index, fields = (0, (value,)) if self.wrapper else (value[0], value[1:])
        types = (of for is_proof, of in self.constructors[index][1] if not is_proof)
        return ((of(fields[:at]), fields[at]) for at, of in enumerate(types))

    def equal(self, a: Any, b: Any) -> int:
        if not self.wrapper and a[0] != b[0]:
            return FALSE
        spend(3)
        others = (b,) if self.wrapper else b[1:]
        return every(
            of.equal(it, other) for (of, it), other in zip(self._typed_fields(a), others, strict=True)
        )

    def _built(self, values: Callable[[Type], Sequence[Any] | None], most: int) -> list[Any] | None:
        found = []
        for index, (_, fields) in enumerate(self.constructors):
            rows: list[tuple[Any, ...]] = [()]
            for is_proof, field in fields:
                if is_proof:
                    rows = [row for row in rows if decide(field(row))]
                    continue
                columns = [values(field(row)) for row in rows]
                if (
                    any(it is None for it in columns)
                    or (count := sum(len(it or ()) for it in columns)) > most
                ):
                    return None
                spend(count)
                rows = [(*row, it) for row, column in zip(rows, columns, strict=True) for it in column or ()]
            found += [self.pack(index, row) for row in rows]
        return found

    def elements(self) -> list[Any] | None:
        return None if self.recursive else self._built(lambda of: of.elements(), MAX_LISTED)

    def samples(self) -> list[Any]:
        def few(of: Type) -> Sequence[Any]:
            return (
                ()
                if isinstance(of, Inductive) and of.recursive
                else of.samples()[: 20 if self.wrapper else 4]
            )

        return list(islice(self._built(few, MAX_LISTED) or (), 40))

    def show(self, value: Any) -> str:
        if self.name in _NUMERALS and type(value) is int:
            return str(value)
        texts = [of.show(it) for of, it in self._typed_fields(value)]
        if self.name in ("ENNReal", "ENat", "WithTop"):
            return texts[0] if texts else "⊤"
        if self.name == "Prod":
            return f"({', '.join(texts)})"
        name, fields = self.constructors[0 if self.wrapper else value[0]]
        rest = iter(texts)
        texts = ["by decide" if is_proof else next(rest) for is_proof, _ in fields]
        if len(self.constructors) == 1 and fields:
            return f"⟨{', '.join(texts)}⟩"
        return " ".join([_TEXTS.get(name, f".{name.rpartition('.')[2]}"), *map(argument, texts)])
