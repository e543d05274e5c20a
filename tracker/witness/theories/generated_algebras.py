"""The σ-algebras that are made from others: the lattice, images, products and the standard instances."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain
from typing import Any

from tracker.witness.derived.evaluate.functions import Function
from tracker.witness.derived.evaluate.structures import Subtype
from tracker.witness.derived.evaluate.theory import Theory, typed_keys
from tracker.witness.derived.evaluate.truth import decide
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.theories import euclidean
from tracker.witness.theories.reals import Reals
from tracker.witness.theories.sets import Sets
from tracker.witness.theories.sigma_algebras import (
    HAUSDORFF,
    Block,
    SigmaAlgebra,
    SigmaAlgebras,
    discrete,
    partition,
    pi_algebra,
    product_algebra,
)

theory = Theory(
    shapes={
        "Type → _": "Top.top Bot.bot",
        "Type ENNReal MeasurableSpace → MeasurableSpace": "WithLp.measurableSpace",
        "Type → MeasurableSpace": "borel",
        "→ MeasurableSpace": "NNReal.measurableSpace",
        "Type Set → MeasurableSpace": "MeasurableSpace.generateFrom",
        "Type Type Function MeasurableSpace → MeasurableSpace": "MeasurableSpace.comap MeasurableSpace.map",
        "Type Type MeasurableSpace MeasurableSpace → MeasurableSpace": "MeasurableSpace.prod",
        "Type Function → MeasurableSpace": "MeasurableSpace.pi",
        "Type Function MeasurableSpace → MeasurableSpace": "Subtype.instMeasurableSpace",
    }
)


def _by_labels(of: Type, labels: Sequence[Hashable]) -> SigmaAlgebra:
    """The points of a finite type share a block if they share a label."""
    blocks: dict[Hashable, list[Any]] = {}
    for point, label in zip(of.listed(), labels, strict=True):
        blocks.setdefault(label, []).append(point)
    return partition(of, blocks.values())


def _labels(algebra: SigmaAlgebra, points: Sequence[Any]) -> list[int]:
    found = {at: label for label, group in enumerate(algebra.grouped(points)) for at in group}
    return [found[at] for at in range(len(points))]


def _on_subtype(holds: Function, whole: SigmaAlgebra) -> SigmaAlgebra:
    def members(points: Sequence[Any] | None) -> list[Any] | None:
        return None if points is None else [point for point in points if decide(holds(point))]

    of = Subtype(whole.of, holds, lambda: members(whole.of.elements()))
    block_of = whole.block_of and (lambda point: members(whole.block(point)) or ())
    return SigmaAlgebra(of, block_of, is_full=whole.is_discrete, is_hashed=whole.is_hashed)


def _with_exponent(base: Type, exponent: Any, algebra: SigmaAlgebra) -> SigmaAlgebra:
    """`WithLp` holds its points as the type under it does."""
    of = euclidean.theory.types["WithLp"].make(base.context, exponent, base)
    return SigmaAlgebra(of, algebra.block_of, is_full=algebra.is_full, is_borel=algebra.is_borel)


def _comap(of: Type, _: Type, function: Function, target: SigmaAlgebra) -> SigmaAlgebra:
    return _by_labels(of, _labels(target, [function(point) for point in of.listed()]))


def _finest_with(of: Type, groups: Iterable[Block]) -> SigmaAlgebra:
    """The largest σ-algebra of a finite type that splits none of the groups."""
    points, whole = list(of.listed()), discrete(of)
    labels = list(range(len(points)))
    for group in groups:
        joined = {labels[at] for at in _labels(whole, [*points, *group])[len(points) :]}
        labels = [min(joined) if label in joined else label for label in labels]
    return _by_labels(of, labels)


def _join(of: SigmaAlgebras, algebras: Sequence[SigmaAlgebra]) -> SigmaAlgebra:
    if any(algebra.is_discrete for algebra in algebras):
        return discrete(of.points)
    points = of.points.listed()
    columns = [_labels(algebra, points) for algebra in algebras]
    return _by_labels(of.points, [tuple(column[at] for column in columns) for at in range(len(points))])


def _meet(of: SigmaAlgebras, algebras: Sequence[SigmaAlgebra]) -> SigmaAlgebra:
    return _finest_with(of.points, chain.from_iterable(algebra.blocks() for algebra in algebras))


def _generated(of: Type, family: Function) -> SigmaAlgebra:
    sets = [members for members in Sets(of.context, of).listed() if decide(family(members))]
    return _by_labels(of, [tuple(members(point) for members in sets) for point in of.listed()])


def _base(members: Type) -> SigmaAlgebras:
    assert isinstance(members, Subtype) and isinstance(members.base, SigmaAlgebras)
    return members.base


def _define(keys: str, compute: Callable[..., Any], given: str = "types") -> None:
    theory.define_pure(keys, compute, given=given)


_define("Top.top MeasurableSpace", lambda of: discrete(of.points))
_define("Bot.bot MeasurableSpace", lambda of: _join(of, []))
_define("Max.max MeasurableSpace", lambda of, *both: _join(of, both))
_define("Min.min MeasurableSpace", lambda of, *both: _meet(of, both))
_define("SupSet.sSup MeasurableSpace", lambda members: _join(_base(members), members.listed()), "members")
_define("InfSet.sInf MeasurableSpace", lambda members: _meet(_base(members), members.listed()), "members")
_define(typed_keys("borel", HAUSDORFF), lambda of: SigmaAlgebra(of, is_borel=True))
_define("MeasurableSpace.generateFrom", _generated)
_define("MeasurableSpace.comap", _comap)
_define("WithLp.measurableSpace", _with_exponent)
_define(
    "MeasurableSpace.map",
    lambda _, of, function, domain: _finest_with(of, (list(map(function, it)) for it in domain.blocks())),
)
_define("MeasurableSpace.pi", pi_algebra)
theory.define("NNReal.measurableSpace", lambda context: SigmaAlgebra(Reals(context, "NNReal"), is_borel=True))
theory.define_pure("MeasurableSpace.prod", product_algebra)
theory.define_pure("Subtype.instMeasurableSpace", _on_subtype)
