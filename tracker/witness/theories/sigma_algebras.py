"""σ-algebras in which the least measurable set around each point is finite. That set is its *block*.

On a finite type this is every σ-algebra. On an infinite one it includes the discrete and the Borel one.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import product
from typing import Any

from flint import fmpq

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.dependent_functions import DependentFunctions
from tracker.witness.derived.evaluate.functions import Formula, Function, Table
from tracker.witness.derived.evaluate.showing import ABOUT
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.structures import Inductive, plain_constructor
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.truth import LIKELY, TRUE, UNKNOWN, decide, every, some, truth
from tracker.witness.derived.evaluate.types import Propositions, Range, Type
from tracker.witness.numbers.meter import NoValue
from tracker.witness.theories import logic
from tracker.witness.theories.integers import Integers
from tracker.witness.theories.reals import Reals

Block = Sequence[Any]

_MOST_POINTS = 40  # of a type that is split into blocks
_MOST_LISTED = 5  # with more points, a type has hundreds of σ-algebras
HAUSDORFF = ("Real", "NNReal", "ENNReal", "Complex", "WithLp")  # with their usual topologies

theory = Theory(
    shapes={
        "Type MeasurableSpace Set → Prop": "MeasurableSpace.MeasurableSet'",
        "Type MeasurableSpace → Prop": "MeasurableSingletonClass DiscreteMeasurableSpace StandardBorelSpace"
        " MeasurableSpace.CountablyGenerated",
        "Type Type MeasurableSpace MeasurableSpace Function → Prop": "Measurable",
        "Type Type MeasurableSpace Function → Prop": "MeasureTheory.StronglyMeasurable",
    },
    value_classes=["MeasurableSpace"],
    sealed=["MeasurableSpace"],
)


class SigmaAlgebra:
    """Without `block_of`, each point is a block. Any point of a block gives the block in the same order."""

    def __init__(
        self,
        of: Type,
        block_of: Callable[[Any], Block] | None = None,
        *,
        is_full: bool = False,
        is_borel: bool = False,
        is_hashed: bool = False,
    ) -> None:
        self.of, self.context, self.block_of = of, of.context, block_of
        self.is_full = is_full  # every set is measurable; false also where that is not known
        self.is_borel = is_borel  # it is that of the type's usual topology
        # Points that hold no ball are equal only if Python finds them so.
        self.is_hashed = is_hashed or of.is_plain or isinstance(of, Reals)

    def block(self, point: Any) -> Block:
        return self.block_of(point) if self.block_of else (point,)

    def together(self, a: Any, b: Any) -> int:
        """Whether no measurable set tells the points apart."""
        return self.of.equal(self.block(a)[0], self.block(b)[0])

    def hashes(self, points: Iterable[Any]) -> bool:
        """Whether Python's `==` and `hash` are Lean's equality among these points."""
        return self.of.is_plain or (self.is_hashed and all(map(_is_exact, points)))

    def grouped(self, points: Sequence[Any]) -> list[list[int]]:
        """The positions of the points, with those of one block together."""
        self.context.spend(len(points))
        firsts = [self.block_of(point)[0] for point in points] if self.block_of else points
        groups: dict[Hashable, list[int]] = {}
        if self.hashes(firsts):
            for at, first in enumerate(firsts):
                groups.setdefault(first, []).append(at)
            return list(groups.values())
        for at, first in enumerate(firsts):
            self.context.spend(2 * len(groups))
            same = (own[0] for own in groups.values() if decide(self.of.equal(first, firsts[own[0]])))
            groups.setdefault(next(same, at), []).append(at)
        return list(groups.values())

    def blocks(self) -> list[Block]:
        """Of a finite type."""
        points = self.of.listed()
        return [[points[at] for at in group] for group in self.grouped(points)]

    def on_each_block(self, holds: Callable[[Block], int]) -> int:
        """Of something that is true of a single point."""
        if not self.block_of:
            return TRUE
        if self.of.elements() is not None:
            return every(map(holds, self.blocks()))
        self.context.sampled = True
        return min(LIKELY, every(holds(self.block(point)) for point in self.of.samples()))

    @property
    def is_discrete(self) -> bool:
        """Certainly. On a countable type it is enough that each point is measurable."""
        return self.is_full or (not self.block_of and is_countable(self.of))

    def is_constant(self, function: Function, points: Block) -> int:
        """Whether the function takes the points into one of these blocks."""
        if len(points) < 2:
            return TRUE
        first = function(points[0])
        return every(self.together(first, function(point)) for point in points[1:])


def _is_exact(value: Any) -> bool:
    return all(map(_is_exact, value)) if type(value) is tuple else type(value) in (int, bool, fmpq, str)


def is_countable(of: Type) -> bool:
    """Certainly."""
    if isinstance(of, PairsOfPoints):
        return all(map(is_countable, of.parts))
    return isinstance(of, Integers) or of.elements() is not None


class PairsOfPoints(Inductive):
    def __init__(self, *parts: Type) -> None:
        notation = logic.theory.notations["Prod"]
        super().__init__(parts[0].context, "Prod", [plain_constructor(*parts)], notation=notation)
        self.parts, self.is_plain = parts, all(part.is_plain for part in parts)


def discrete(of: Type) -> SigmaAlgebra:
    return SigmaAlgebra(of, is_full=True)


def partition(of: Type, blocks: Iterable[Block]) -> SigmaAlgebra:
    """Of a finite type."""
    blocks = list(blocks)
    if all(len(block) == 1 for block in blocks):
        return discrete(of)
    by_point = {point: block for block in blocks for point in block} if of.is_plain else {}

    def search(point: Any) -> Block:
        for block in blocks:
            of.context.spend(2 * len(block))
            if decide(some(of.equal(point, other) for other in block)):
                return block
        raise NoValue

    return SigmaAlgebra(of, by_point.__getitem__ if of.is_plain else search)


def draw_coarser(algebra: SigmaAlgebra, source: Source) -> SigmaAlgebra:
    """Any σ-algebra of a finite type that this one contains. The simplest draw is this one."""
    merged: list[list[Any]] = []
    for block in algebra.blocks():
        if at := source.count(0, len(merged)):
            merged[at - 1] += block
        else:
            merged.append(list(block))
    return partition(algebra.of, merged)


def _partitions(points: Sequence[Any]) -> Iterator[list[Block]]:
    if not points:
        yield []
    for blocks in _partitions(points[:-1]) if points else ():
        yield [*blocks, points[-1:]]
        yield from (
            [*blocks[:at], [*block, points[-1]], *blocks[at + 1 :]] for at, block in enumerate(blocks)
        )


class SigmaAlgebras(Type):
    def __init__(self, context: Context, points: Type) -> None:
        super().__init__(context, "MeasurableSpace")
        self.points = points

    def equal(self, a: SigmaAlgebra, b: SigmaAlgebra) -> int:
        return min(is_coarser(a, b), is_coarser(b, a))

    def elements(self) -> list[SigmaAlgebra] | None:
        if (points := self.points.elements()) is None or len(points) > _MOST_LISTED:
            return None
        self.context.spend(4 ** len(points))
        return [partition(self.points, blocks) for blocks in _partitions(list(points))]

    def samples(self) -> list[SigmaAlgebra]:
        return self.elements() or [discrete(self.points)]

    def show(self, value: SigmaAlgebra) -> str:
        if value.is_discrete:
            return "⊤"
        if value.is_borel or self.points.elements() is None:
            return "borel _" if value.is_borel else f"{ABOUT}…"
        sets = [f"{{{', '.join(map(self.points.show, block))}}}" for block in value.blocks()[1:]]
        return f"MeasurableSpace.generateFrom {{{', '.join(sets)}}}" if sets else "⊥"

    def _draw(self, source: Source, span: Range, nesting: int) -> SigmaAlgebra:
        whole, points = discrete(self.points), self.points.elements()
        if points is None or len(points) > _MOST_POINTS:
            source.bounds.add("only the discrete σ-algebra on a large type")
            return whole
        source.bounds.add("σ-algebras sampled")  # several draws give one, so their count is not the type's
        return draw_coarser(whole, source) if source.count(0, 2) == 1 else whole


theory.type("MeasurableSpace", "Function", SigmaAlgebras)


def is_measurable(domain: SigmaAlgebra, target: SigmaAlgebra, function: Function) -> int:
    if domain.is_discrete:
        return TRUE
    if domain.block_of:
        return domain.on_each_block(lambda block: target.is_constant(function, block))
    if isinstance(function, Table) and function.rest is not None:
        return TRUE
    if domain.is_borel and target.is_borel and isinstance(function, Formula) and function.degree < 1000:
        return TRUE
    # What can be evaluated is nearly always a Borel function, and seldom more than that.
    domain.context.sampled = True
    return LIKELY if target.is_borel or is_countable(target.of) else UNKNOWN


def made_measurable(function: Function, algebra: SigmaAlgebra) -> Function:
    """A drawn table, with its value at the first point of each block on all of the block."""
    if not (algebra.block_of and isinstance(function, Table)):
        return function
    values = [function(algebra.block(key)[0]) for key in function.keys]
    return Table(function.of, function.keys, values, function.rest)


def is_coarser(coarse: SigmaAlgebra, fine: SigmaAlgebra) -> int:
    if coarse is fine or (coarse.is_borel and fine.is_borel):
        return TRUE
    return is_measurable(fine, coarse, lambda point: point)


def _is_measurable_set(context: Context, algebra: SigmaAlgebra, members: Function) -> int:
    return is_measurable(algebra, discrete(Propositions(context)), members)


def is_constant_on(target: Type, function: Function, block: Block) -> int:
    """As far as a limit of simple functions must be. In some topologies it need not be constant."""
    known = discrete(target).is_constant(function, block)
    return known if known > UNKNOWN or target.name in HAUSDORFF else UNKNOWN


def is_strongly_measurable(_: Type, target: Type, domain: SigmaAlgebra, function: Function) -> int:
    if domain.block_of:
        return domain.on_each_block(lambda block: is_constant_on(target, function, block))
    if is_countable(domain.of):
        return TRUE
    return (
        is_measurable(domain, SigmaAlgebra(target, is_borel=True), function)
        if target.name in HAUSDORFF
        else UNKNOWN
    )


def product_algebra(first: SigmaAlgebra, second: SigmaAlgebra) -> SigmaAlgebra:
    def block_of(pair: Any) -> Block:
        return [(0, *it) for it in product(first.block(pair[1]), second.block(pair[2]))]

    return SigmaAlgebra(
        PairsOfPoints(first.of, second.of),
        block_of if first.block_of or second.block_of else None,
        is_borel=first.is_borel and second.is_borel,
        is_hashed=first.is_hashed and second.is_hashed,
    )


class _Paths(DependentFunctions):
    """Functions on the integers, which count as equal if they agree at the samples."""

    def equal(self, a: Any, b: Any) -> int:
        return TRUE if (known := super().equal(a, b)) == LIKELY else known


def _algebra_of_paths(times: Type, algebra_at: Callable[[Any], SigmaAlgebra]) -> SigmaAlgebra:
    """That of a whole process. Only some times are looked at, so nothing that uses it is certain."""
    if any(algebra_at(time).block_of for time in times.samples()):
        raise NoValue
    times.context.guessed = times.context.sampled = True
    return SigmaAlgebra(_Paths(times.context, times, lambda time: algebra_at(time).of))


def pi_algebra(index: Type, algebra_at: Callable[[Any], SigmaAlgebra]) -> SigmaAlgebra:
    if isinstance(index, Integers) and index.is_infinite:
        return _algebra_of_paths(index, algebra_at)
    keys = index.listed()
    index.context.spend(3 * len(keys))
    algebras = [algebra_at(key) for key in keys]
    of = DependentFunctions(index.context, index, lambda key: algebra_at(key).of)

    def block_of(function: Function) -> Block:
        rows = product(*(algebra.block(function(key)) for key, algebra in zip(keys, algebras, strict=True)))
        return [Table(of, keys, row) for row in _paid(index.context, rows)]

    is_coarse = any(algebra.block_of for algebra in algebras)
    return SigmaAlgebra(of, block_of if is_coarse else None, is_borel=all(it.is_borel for it in algebras))


def _paid(context: Context, rows: Iterable[Any]) -> Iterator[Any]:
    for row in rows:
        context.spend(5)
        yield row


def _has_measurable_points(algebra: SigmaAlgebra) -> int:
    return algebra.on_each_block(lambda block: truth(len(block) == 1))


def _is_discrete(algebra: SigmaAlgebra) -> int:
    return TRUE if algebra.is_discrete else min(_has_measurable_points(algebra), UNKNOWN)


def _is_standard(algebra: SigmaAlgebra) -> int:
    if algebra.is_borel:
        return TRUE
    return min(_has_measurable_points(algebra), TRUE if is_countable(algebra.of) else UNKNOWN)


theory.define_pure(
    "MeasureTheory.StronglyMeasurable _ _", is_strongly_measurable, "strongly measurable", given="types"
)
theory.define_pure("LE.le MeasurableSpace", is_coarser)
theory.define_pure("Measurable", is_measurable)
theory.define("MeasurableSpace.MeasurableSet'", _is_measurable_set)
theory.define_pure("MeasurableSingletonClass", _has_measurable_points)
theory.define_pure("DiscreteMeasurableSpace", _is_discrete)
theory.define_pure("StandardBorelSpace", _is_standard)
theory.define_pure(
    "MeasurableSpace.CountablyGenerated",
    lambda algebra: TRUE if algebra.is_borel or is_countable(algebra.of) else UNKNOWN,
)
