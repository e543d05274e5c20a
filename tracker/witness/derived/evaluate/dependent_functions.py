"""Functions whose result type depends on the argument, as in `∀ i, Fin (i + 1)`, or that take a proof."""

import math
from collections.abc import Callable
from itertools import islice, product
from typing import Any

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import MAX_TABLE, Functions, Printable, Table
from tracker.witness.derived.evaluate.showing import ABOUT
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.truth import LIKELY, TRUE, every
from tracker.witness.derived.evaluate.types import MAX_LISTED, Range, Type, Unknown

_MAX_SAMPLES = 40


class DependentFunctions(Functions):
    """Only those on a finite domain are drawn, since elsewhere one of the result types may be empty.

    There is no one `target`, so whatever asks for it is refused. `target_at` gives the type at an argument.
    """

    def __init__(self, context: Context, domain: Type, target_at: Callable[[Any], Type]) -> None:
        super().__init__(context, domain, Unknown(context, "Pi"))
        self.name, self.target_at = "Pi", target_at

    def equal(self, a: Any, b: Any) -> int:
        if a is b:
            return TRUE
        if (keys := self.domain.elements()) is not None:
            return every(self.target_at(key).equal(a(key), b(key)) for key in keys)
        self.context.sampled = True
        return min(LIKELY, every(self.target_at(key).equal(a(key), b(key)) for key in self.domain.samples()))

    def elements(self) -> list[Any] | None:
        if (keys := self.domain.elements()) is None or len(keys) > MAX_TABLE:
            return None
        columns = [column for key in keys if (column := self.target_at(key).elements()) is not None]
        if len(columns) < len(keys) or (count := math.prod(map(len, columns))) > MAX_LISTED:
            return None
        self.context.spend(3 * count)
        return [Table(self, keys, row) for row in product(*columns)]

    def samples(self) -> list[Any]:
        keys = self._keys(MAX_TABLE)
        rows = product(*(self.target_at(key).samples()[:3] for key in keys))
        return [Table(self, keys, row) for row in islice(rows, _MAX_SAMPLES)]

    def show(self, value: Any) -> str:
        """By patterns, since the branches of an `if` would have different types."""
        if (keys := self.domain.elements()) is None or len(keys) > MAX_TABLE:
            return f"{ABOUT}…"
        cases = [f"| {self.domain.show(key)} => ({self.target_at(key).show(value(key))})" for key in keys]
        return " ".join(["fun", *cases]) if cases else "nofun"

    def _draw(self, source: Source, span: Range, nesting: int) -> Table:
        keys = self._keys(MAX_TABLE >> nesting)
        return Table(self, keys, [self.target_at(key).draw(source, span, nesting + 1) for key in keys])

    def _keys(self, most: int) -> list[Any]:
        if (keys := self.domain.elements()) is None or len(keys) > most:
            raise self.refusal()
        return list(keys)


class Conditionals(Type):
    """Functions from a proof to `target`. The proposition is not known, so none are listed or compared."""

    def __init__(self, context: Context, target: Type) -> None:
        super().__init__(context, "Pi")
        self._target = target

    def samples(self) -> list[Any]:
        return list(map(self._constant, self._target.samples()))

    def show(self, value: Any) -> str:
        return value.text() if isinstance(value, Printable) else f"{ABOUT}…"

    def _draw(self, source: Source, span: Range, nesting: int) -> Printable:
        source.bounds.add("only functions whose results exist without their conditions")
        return self._constant(self._target.draw(source, span, nesting))

    def _constant(self, result: Any) -> Printable:
        return Printable(lambda _: result, lambda: f"fun _ => {self._target.show(result)}")
