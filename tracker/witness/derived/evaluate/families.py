"""Inductive types with indices, at given values of those indices."""

from collections.abc import Sequence
from typing import Any

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.showing import argument
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.structures import Field, Inductive
from tracker.witness.derived.evaluate.truth import FALSE
from tracker.witness.derived.evaluate.types import Range, Type


class Only(Type):
    """A field whose value the indices fix."""

    def __init__(self, base: Type, value: Any) -> None:
        super().__init__(base.context, "")
        self._base, self._value = base, value

    def equal(self, a: Any, b: Any) -> int:
        return self._base.equal(a, b)

    def elements(self) -> list[Any]:
        return [self._value]

    def show(self, value: Any) -> str:
        return self._base.show(value)

    def _draw(self, source: Source, span: Range, nesting: int) -> Any:
        return self._value


class Family(Inductive):
    """The first field of each constructor is the proof that it fits the indices.

    `written` says for each field whether Lean wants it written, as it does not an implicit one.
    """

    def __init__(
        self,
        context: Context,
        constructors: list[tuple[str, list[Field]]],
        written: Sequence[Sequence[bool]],
        *,
        wrapper: bool,
        recursive: bool,
    ) -> None:
        super().__init__(context, "", constructors, wrapper=wrapper, recursive=recursive)
        self._written = written

    def show(self, value: Any) -> str:
        index, rest = 0 if self.wrapper else value[0], iter(self.field_texts(value))
        name, fields = self.constructors[index]
        texts = ["by decide" if is_proof else next(rest) for is_proof, _ in fields]
        shown = (text for text, is_written in zip(texts, self._written[index], strict=True) if is_written)
        return " ".join([f".{name.rpartition('.')[2]}", *map(argument, shown)])

    def _usable_constructors(self) -> Sequence[int]:
        return [at for at, (_, fields) in enumerate(self.constructors) if fields[0][1](()) != FALSE]
