"""Subtypes, structures and inductive types."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.showing import ABOUT, argument
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, decide, every
from tracker.witness.derived.evaluate.types import EVERYWHERE, MAX_LISTED, Range, Type
from tracker.witness.search.choices import Rejected

_MAX_NESTING = 4


class Subtype(Type):
    def __init__(
        self, base: Type, holds: Callable[[Any], int], members: Callable[[], Sequence[Any] | None]
    ) -> None:
        super().__init__(base.context, "Subtype")
        self.base, self.holds, self._members, self.is_plain = base, holds, members, base.is_plain

    def equal(self, a: Any, b: Any) -> int:
        return self.base.equal(a, b)

    def elements(self) -> Sequence[Any] | None:
        return self._members()

    def listed(self) -> Sequence[Any]:
        return self.base.guessed_members(self.holds) if (found := self.elements()) is None else found

    def samples(self) -> list[Any]:
        return [it for it in self.base.samples() if self.holds(it) == TRUE]

    def show(self, value: Any) -> str:
        return f"⟨{self.base.show(value)}, by decide⟩"

    def _draw(self, source: Source, span: Range, nesting: int) -> Any:
        source.require(self.holds(value := self.base.draw(source, span, nesting)))
        return value


# Gives the type of a field, or the truth of a proof's statement, from the fields before it.
Field = tuple[bool, Callable[[tuple[Any, ...]], Any]]  # the flag is true for a proof


def plain_constructor(*types: Type) -> tuple[str, list[Field]]:
    """One without a name or a proof, whose fields do not depend on each other."""
    return "", [(False, partial(lambda of, _: of, of)) for of in types]


class Inductive(Type):
    """A value is `(constructor, *fields)`, or the field itself where the type is a `wrapper` of that one."""

    def __init__(
        self,
        context: Context,
        name: str,
        constructors: list[tuple[str, list[Field]]],
        *,
        wrapper: bool = False,
        recursive: bool = False,
        notation: Callable[["Inductive", Any], str] | None = None,
    ) -> None:
        super().__init__(context, name)
        self.constructors, self.wrapper, self.recursive = constructors, wrapper, recursive
        self._notation = notation

    def pack(self, index: int, fields: tuple[Any, ...]) -> Any:
        return fields[0] if self.wrapper else (index, *fields)

    def _typed_fields(self, value: Any) -> Iterator[tuple[Type, Any]]:
        index, fields = (0, (value,)) if self.wrapper else (value[0], value[1:])
        types = (of for is_proof, of in self.constructors[index][1] if not is_proof)
        return ((of(fields[:at]), fields[at]) for at, of in enumerate(types))

    def equal(self, a: Any, b: Any) -> int:
        if self.is_plain:
            return super().equal(a, b)
        if not self.wrapper and a[0] != b[0]:
            return FALSE
        self.context.spend(3)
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
                self.context.spend(count)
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
        if self._notation:
            return self._notation(self, value)
        name, fields = self.constructors[0 if self.wrapper else value[0]]
        rest = iter(self.field_texts(value))
        texts = ["by decide" if is_proof else next(rest) for is_proof, _ in fields]
        if len(self.constructors) == 1 and fields:
            return f"⟨{', '.join(texts)}⟩"
        return " ".join([f".{name.rpartition('.')[2]}", *map(argument, texts)])

    def field_texts(self, value: Any) -> list[str]:
        return [of.show(field) for of, field in self._typed_fields(value)]

    def _draw(self, source: Source, span: Range, nesting: int) -> Any:
        if self.recursive:
            source.bounds.add("only shallow values of recursive types")
        if nesting > 3 * _MAX_NESTING:
            raise Rejected
        index = self._draw_constructor(source, nesting)
        values: tuple[Any, ...] = ()
        for is_proof, field in self.constructors[index][1]:
            if is_proof:
                source.require(field(values))
            else:
                values += (field(values).draw(source, EVERYWHERE, nesting + self.recursive),)
        return self.pack(index, values)

    def _draw_constructor(self, source: Source, nesting: int) -> int:
        if not (usable := self._usable_constructors()):
            raise Rejected
        if self.recursive and nesting >= _MAX_NESTING:
            return min(usable, key=lambda at: len(self.constructors[at][1]))
        return usable[source.count(0, len(usable) - 1)]

    def _usable_constructors(self) -> Sequence[int]:
        return range(len(self.constructors))


class _Result(tuple[Any, ...]):
    """A value that a builder made, with what it was made of."""

    seed: Any


class BuilderResults(Type):
    """A type whose invariant chance would not meet, so that its values are drawn as results of a function.

    `text` is that function's call in Lean, with `{}` for the argument, which is of the type `seeds`.
    """

    def __init__(self, text: str, base: Type, seeds: Type, build: Callable[[Any], Any]) -> None:
        super().__init__(base.context, base.name)
        self._text, self._base, self._seeds, self._build = text, base, seeds, build

    def equal(self, a: Any, b: Any) -> int:
        return self._base.equal(a, b)

    def samples(self) -> list[Any]:
        return [self._from(seed) for seed in self._seeds.samples()[:6]]

    def show(self, value: Any) -> str:
        if type(value) is not _Result:
            return f"{ABOUT}…"
        return self._text.replace("{}", argument(self._seeds.show(value.seed)))

    def _draw(self, source: Source, span: Range, nesting: int) -> Any:
        source.bounds.add(f"only results of `{self._text.split()[0]}`")
        return self._from(self._seeds.draw(source, EVERYWHERE, nesting))

    def _from(self, seed: Any) -> Any:
        if not isinstance(value := self._build(seed), tuple):
            return value
        result = _Result(value)
        result.seed = seed
        return result
