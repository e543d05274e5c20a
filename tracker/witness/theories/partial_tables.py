"""The search for the functions between finite types that obey some laws, one value at a time."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Formula, Functions, Table
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.syntax import variables
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, decide, truth
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.numbers.meter import NoValue, OutOfFuel
from tracker.witness.search.choices import Rejected

# For each argument, the position of its value among those of the target, or None while it is not chosen.
Cells = tuple[int | None, ...]

_MAX_CELLS = _MAX_VALUES = 64
_SHARED_FUEL = 600_000  # for what all the cases of a statement need of one type
_SAMPLES = 12


class Numbering:
    """The values of a finite type, each with its position."""

    def __init__(self, of: Type, values: Sequence[Any]) -> None:
        self.of, self.values = of, values
        self._positions = {value: at for at, value in enumerate(values)}

    def position(self, value: Any) -> int:
        if (known := self._positions.get(value)) is not None:
            return known
        for at, other in enumerate(self.values):
            self.of.context.spend(2)
            if decide(self.of.equal(value, other)):
                return at
        raise NoValue


class PartialFunction:
    """It has no value where none is chosen yet. `start` numbers the arguments that it already has."""

    def __init__(
        self, domains: Sequence[Numbering], target: Numbering, cells: list[int | None], start: int = 0
    ) -> None:
        self._domains, self._target, self._cells, self._start = domains, target, cells, start
        self.takes_last_argument = len(domains) == 1

    def __call__(self, x: Any) -> Any:
        if not self.takes_last_argument:
            return PartialFunction(self._domains[1:], self._target, self._cells, self._cell(x))
        if (chosen := self._cells[self._cell(x)]) is None:
            raise NoValue
        return self._target.values[chosen]

    def require(self, x: Any, value: Any) -> int:
        """Whether it has that value, which it gets if it has none yet."""
        cell, position = self._cell(x), self._target.position(value)
        if self._cells[cell] is None:
            self._cells[cell] = position
        return truth(self._cells[cell] == position)

    def _cell(self, x: Any) -> int:
        return self._start * len(self._domains[0].values) + self._domains[0].position(x)


class Searches:
    """Those of one type in a statement, for each value of the variables that the type depends on.

    What they find serves every later case, so they have some fuel of their own.
    """

    def __init__(self, context: Context, laws: Formula) -> None:
        self.context, self.fuel = context, _SHARED_FUEL
        self._slots = sorted(variables(laws.body, len(laws.environment)))
        self._kept: dict[tuple[Any, ...], tuple[Formula, TableSearch | None]] = {}

    @property
    def may_keep(self) -> bool:
        """A later case would not know that a result rests on a guess, a meaning or compiled code."""
        context = self.context
        doubts = context.guessed, context.estimated, context.meanings, context.ran, context.variables
        return self.fuel > 0 and not any(doubts)

    def of(self, functions: Type, laws: Formula) -> "TableSearch | None":
        """None unless the functions are between small finite types."""
        values = (laws.environment[slot] for slot in self._slots)
        key = tuple((value,) if type(value) is int else id(value) for value in values)
        if key in self._kept:
            return self._kept[key][1]
        search = self._new_search(functions, laws)
        if self.may_keep:
            self._kept[key] = laws, search  # the laws keep the values alive, so that no other gets their `id`
        return search

    @contextmanager
    def paying(self) -> Iterator[None]:
        """The case pays only when the shared fuel is gone."""
        if not self.may_keep:
            yield
            return
        own, self.context.fuel = self.context.fuel, self.fuel
        try:
            yield
            self.fuel = max(self.context.fuel, 0)
        except OutOfFuel:
            self.fuel = 0
            raise
        finally:
            self.context.fuel = own

    def _new_search(self, functions: Type, laws: Formula) -> "TableSearch | None":
        levels, numberings, target = [], [], functions
        while isinstance(target, Functions):
            levels.append(target)
            target = target.target
        for of in (*(level.domain for level in levels), target):
            if (values := of.elements()) is None or len(values) > _MAX_VALUES:
                return None
            numberings.append(Numbering(of, values))
        search = TableSearch(self, laws, levels, numberings)
        return search if levels and len(search.blank) <= _MAX_CELLS else None


class TableSearch:
    """`levels` are the function type and those that remain after each argument."""

    def __init__(
        self,
        searches: Searches,
        laws: Callable[[Any], int],
        levels: Sequence[Functions],
        numberings: Sequence[Numbering],
    ) -> None:
        self._searches, self._context, self._laws, self._levels = searches, searches.context, laws, levels
        *self._domains, self._target = numberings
        self.blank: Cells = (None,) * math.prod(len(domain.values) for domain in self._domains)
        self._extensions: dict[Cells | None, list[tuple[Cells, int]]] = {}
        self._tables: dict[Cells, Any] = {}
        self._every: list[Any] | None = None

    def every_function(self) -> list[Any] | None:
        if self._every is not None or not self._searches.fuel:
            return self._every
        found, pending = [], list(self._extended(None))
        with suppress(OutOfFuel):
            while pending and self._searches.fuel:
                cells, known = pending.pop()
                if None in cells:
                    pending += reversed(self._extended(cells))
                elif decide(known):
                    found.append(self._table(cells))
            if not pending:
                self._every = found if self._searches.may_keep else None
                return found
        return None

    def some_functions(self) -> list[Any]:
        if (every := self.every_function()) is not None:
            return every
        found = []
        choosers: list[Callable[[int, int], int]] = [min, max, *[random.Random(0).randint] * _SAMPLES]
        for choose in choosers:
            with suppress(Rejected):
                cells, known = self._chosen(choose)
                found += [self._table(cells)] * (known == TRUE)
        return found

    def draw(self, source: Source) -> Any:
        cells, known = self._chosen(source.count)
        source.require(known)
        return self._table(cells)

    def _chosen(self, choose: Callable[[int, int], int]) -> tuple[Cells, int]:
        cells: Cells | None = None
        while cells is None or None in cells:
            if not (options := self._extended(cells)):
                raise Rejected
            cells, known = options[choose(0, len(options) - 1)]
        return cells, known

    def _extended(self, cells: Cells | None) -> list[tuple[Cells, int]]:
        """The ways to choose one more value, each with all that follows. The search starts at None."""
        if (found := self._extensions.get(cells)) is not None:
            return found
        if cells is None:
            options = [self.blank]
        else:
            at = cells.index(None)
            options = [(*cells[:at], value, *cells[at + 1 :]) for value in range(len(self._target.values))]
        with self._searches.paying():
            found = [filled for filled in map(self._filled, options) if filled[1] != FALSE]
        if self._searches.may_keep:
            self._extensions[cells] = found
        return found

    def _filled(self, cells: Cells) -> tuple[Cells, int]:
        """With the values that the laws require, and how far the laws are then known to hold."""
        chosen = list(cells)
        while True:
            self._context.spend(10 + len(chosen))
            # A new object each time, so that nothing is reused that was computed from fewer values.
            known = self._laws(PartialFunction(self._domains, self._target, chosen))
            if known in (TRUE, FALSE) or tuple(chosen) == cells:
                return tuple(chosen), known
            cells = tuple(chosen)

    def _table(self, cells: Cells) -> Any:
        """The same object for the same values, so that a type that depends on it finds its search again."""
        if (table := self._tables.get(cells)) is None:
            values = (self._target.values[cell] for cell in cells if cell is not None)
            table = self._tables[cells] = self._nested_table(0, values)
        return table

    def _nested_table(self, level: int, values: Iterator[Any]) -> Any:
        if level == len(self._levels):
            return next(values)
        keys = self._domains[level].values
        return Table(self._levels[level], keys, [self._nested_table(level + 1, values) for _ in keys])
