"""Measures with finitely many atoms, on which every integral is a finite sum."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

from flint import fmpq

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Function, Table
from tracker.witness.derived.evaluate.showing import argument, real_text
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.structures import Inductive
from tracker.witness.derived.evaluate.syntax import known_type, subterms
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, decide, every, some
from tracker.witness.derived.evaluate.types import Range, Type
from tracker.witness.search.choices import Rejected
from tracker.witness.theories import extended_numbers as extended
from tracker.witness.theories.extended_numbers import Extended
from tracker.witness.theories.sigma_algebras import SigmaAlgebra

Atom = tuple[Any, Extended]  # a point and its weight

NAME = "MeasureTheory.Measure"

_HOLDERS = (NAME, "ProbabilityTheory.Kernel")
_MOST_ATOMS = 6  # that are drawn
# Weights are drawn in these proportions. They keep a counterexample readable, and often tie or vanish.
_PARTS = (0, 1, 2, 3, 1, 5, 0, 20, 1000)
_TOTALS = (fmpq(2), fmpq(1, 2), fmpq(3), fmpq(1, 100), fmpq(0), fmpq(100))  # besides 1
_FINITE_GROUPS = [
    ("ZMod", 3),
    ("Prod", ("ZMod", 2), ("ZMod", 2)),
    ("ZMod", 4),
    ("Equiv.Perm", ("Fin", 3)),
    ("Multiplicative", ("ZMod", 3)),
]
# Sums over a finite type are exact. On ℕ, there is room for many independent variables.
_SAMPLE_SPACES = ([("Fin", 4)], ["Nat"])

theory = Theory(
    preferred={
        "TopologicalSpace": ([], ["Real"]),
        "MeasureTheory.MeasureSpace": _SAMPLE_SPACES,
        NAME: _SAMPLE_SPACES,
        "MeasurableSpace": ([("Fin", 3), *_FINITE_GROUPS], [("Fin", 2), *_FINITE_GROUPS[1:]]),
    },
    value_classes=["MeasureTheory.MeasureSpace"],
    sealed=[NAME],
    notations={"MeasureTheory.MeasureSpace": lambda of, value: _measure_space_text(of, value)},
)


class Measure:
    """Its atoms lie in different blocks, and none has the weight 0.

    Like Lean's, it gives any other set the measure of the least measurable set around it.
    """

    def __init__(self, algebra: SigmaAlgebra, atoms: Sequence[Atom]) -> None:
        self.algebra, self.context, self._atoms = algebra, algebra.context, atoms

    @property
    def atoms(self) -> Sequence[Atom]:
        self.context.spend(1 + len(self._atoms))
        return self._atoms

    @property
    def total(self) -> Extended:
        return extended.total(self.context, (weight for _, weight in self.atoms))

    @property
    def is_finite(self) -> bool:
        return all(weight[0] for _, weight in self.atoms)

    @property
    def is_sigma_finite(self) -> bool:
        return self.is_finite

    def meets(self, point: Any, members: Function) -> bool:
        """Whether the set has a member in the point's block."""
        if not self.algebra.block_of:
            return decide(members(point))
        return decide(some(map(members, self.algebra.block(point))))

    def of_set(self, members: Function) -> Extended:
        weights = [weight for point, weight in self.atoms if self.meets(point, members)]
        return extended.total(self.context, weights)

    def of_block(self, point: Any) -> Extended:
        """Which is also the measure of the point alone."""
        weights, first = self._by_point, self.algebra.block(point)[0]
        if weights is not None and self.algebra.hashes([first]):
            return weights.get(first, extended.ZERO)
        found = (weight for other, weight in self.atoms if decide(self.algebra.together(point, other)))
        return next(found, extended.ZERO)

    @cached_property
    def _by_point(self) -> dict[Any, Extended] | None:
        """The weight of each block, by its first point."""
        weights = [(self.algebra.block(point)[0], weight) for point, weight in self.atoms]
        return dict(weights) if self.algebra.hashes([point for point, _ in weights]) else None

    def restricted(self, members: Function) -> "Measure":
        return Measure(self.algebra, [atom for atom in self.atoms if self.meets(atom[0], members)])

    def scaled(self, factor: Extended) -> "Measure":
        if extended.is_zero(self.context, factor):
            return Measure(self.algebra, ())
        if factor == extended.ONE:
            return Measure(self.algebra, self.atoms)
        mul, context = extended.mul, self.context
        return Measure(self.algebra, [(point, mul(context, factor, weight)) for point, weight in self.atoms])

    def least_on_block(self, function: Function, point: Any) -> Extended:
        """What a function that is not measurable counts for in a lower integral."""
        return extended.least(self.context, map(function, self.algebra.block(point)))

    def lower_integral(self, function: Function) -> Extended:
        terms = ((weight, self.least_on_block(function, point)) for point, weight in self.atoms)
        return extended.total(self.context, (extended.mul(self.context, *term) for term in terms))

    def almost_everywhere(self, holds: Function) -> int:
        return every(holds(point) for first, _ in self.atoms for point in self.algebra.block(first))

    def is_measurable(self, function: Function, target: SigmaAlgebra) -> int:
        """Almost everywhere."""
        if not self.algebra.block_of:
            return TRUE
        return every(target.is_constant(function, self.algebra.block(point)) for point, _ in self.atoms)

    def show(self) -> str:
        terms = (
            f"({real_text(weight[1]) if weight[0] else '⊤'} : ENNReal) • " * (weight != extended.ONE)
            + f"{NAME}.dirac {argument(self.algebra.of.show(point))}"
            for point, weight in self.atoms
        )
        return " + ".join(terms) or "0"


def with_atoms(algebra: SigmaAlgebra, atoms: Iterable[Atom]) -> Measure:
    """They may share a block, or weigh nothing."""
    context = algebra.context
    kept = [atom for atom in atoms if not extended.is_zero(context, atom[1])]
    if len(groups := algebra.grouped([point for point, _ in kept])) == len(kept):
        return Measure(algebra, kept)
    return Measure(
        algebra,
        [(kept[group[0]][0], extended.total(context, (kept[at][1] for at in group))) for group in groups],
    )


def can_change(of: Term) -> bool:
    """Whether the type holds measures, and nothing that a change to one of them could make false.

    That is a proof, a field of an indexed type, or that the members of a finite set are distinct.
    """
    parts = list(subterms(of))
    known = [known for part in parts if (known := known_type(part))]
    has_claims = any(
        part[0] in ("proof", "subtype") or (part[0] == "value" and part[1][0] == "call") for part in parts
    )
    return any(it.name in _HOLDERS for it in known) and not (
        has_claims or any(it.is_finite_set for it in known)
    )


def changed(value: Any, change: Callable[[Measure], Measure]) -> Any:
    """With that change to each measure in it."""
    if isinstance(value, Table):
        values = [changed(it, change) for it in value.values]
        return Table(value.of, value.keys, values, changed(value.rest, change))
    if type(value) is tuple:
        return tuple(changed(part, change) for part in value)
    return change(value) if isinstance(value, Measure) else value


def draw_shares(source: Source, count: int) -> list[fmpq]:
    """They add up to 1, and some may be 0. The simplest draw makes them equal."""
    parts = [_PARTS[source.count(0, len(_PARTS) - 1)] for _ in range(count)]
    return [fmpq(part, sum(parts)) if any(parts) else fmpq(1, count) for part in parts]


def on_blocks(first: Measure, second: Measure, holds: Callable[[Context, Extended, Extended], int]) -> int:
    """Whether it holds of their weights wherever the first has an atom."""
    return every(holds(first.context, weight, second.of_block(point)) for point, weight in first.atoms)


class Measures(Type):
    def __init__(self, context: Context, points: Type, algebra: SigmaAlgebra) -> None:
        super().__init__(context, NAME)
        self.points, self.algebra = points, algebra

    def equal(self, a: Measure, b: Measure) -> int:
        return on_blocks(a, b, extended.equal) if len(a.atoms) == len(b.atoms) else FALSE

    def show(self, value: Measure) -> str:
        return value.show()

    def samples(self) -> list[Measure]:
        points = self.points.samples()[:4]
        rows = [[1], [1, 1], [1, 1, 1, 1], [0, 1], [1, 2], [3, 1, 2], [0, 1, 1], [1, 5, 0, 2], [1, 0, 1]]
        rows = [row[: len(points)] for row in rows if any(row[: len(points)])]
        found = [self._weighted(points, [fmpq(part, sum(row)) for part in row]) for row in rows]
        return [
            *found[:2],
            Measure(self.algebra, ()),
            *found[2:],
            *(it.scaled((1, fmpq(2))) for it in found[:2]),
        ]

    def draw_probability(self, source: Source, nesting: int = 0) -> Measure:
        if not (points := self._draw_points(source, nesting)):
            raise Rejected
        return self._weighted(points, draw_shares(source, len(points)))

    def _weighted(self, points: Sequence[Any], weights: Sequence[fmpq]) -> Measure:
        return with_atoms(
            self.algebra, ((point, (1, it)) for point, it in zip(points, weights, strict=False))
        )

    def _draw_points(self, source: Source, nesting: int) -> Sequence[Any]:
        source.bounds.add(f"measures with up to {_MOST_ATOMS} atoms")
        if (points := self.points.elements()) is not None and len(points) <= _MOST_ATOMS:
            return points
        count = source.count(1, max(_MOST_ATOMS >> nesting, 2))
        if self.points.is_counting:
            return range(count)
        return [self.points.draw(source, nesting=nesting + 1) for _ in range(count)]

    def _draw(self, source: Source, span: Range, nesting: int) -> Measure:
        """Most are probabilities, since a premise often asks for that inside a definition."""
        if self.points.elements() is not None and not self.points.elements():
            return Measure(self.algebra, ())
        measure, kind = self.draw_probability(source, nesting), source.count(0, 6)
        if kind in (2, 4):
            return measure.scaled((1, _TOTALS[source.count(0, len(_TOTALS) - 1)]))
        if kind == 5:
            return Measure(self.algebra, [(measure.atoms[0][0], extended.TOP), *measure.atoms[1:]])
        return measure


def _measure_space_text(of: Inductive, value: Any) -> str:
    algebra, measure = of.field_texts(value)
    return f"⟨{measure}⟩" if algebra == "⊤" else f"@MeasureTheory.MeasureSpace.mk _ ({algebra}) ({measure})"


theory.type(NAME, "Function", Measures)
