"""Continuous linear maps between spaces. A value is held as the function."""

from collections.abc import Sequence
from typing import Any

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.showing import ABOUT
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.types import Range, Type, Unknown
from tracker.witness.numbers.balls import Number
from tracker.witness.theories.reals import Reals
from tracker.witness.theories.spaces import Product, Space, dot, find_space, length, on_spaces

theory = Theory()


class LinearMaps(Product):
    """Over ℝ. The parts are the images of the axes."""

    def __init__(self, domain: Space, target: Space) -> None:
        super().__init__(domain.context, "ContinuousLinearMap", [target] * domain.dimension)
        self.domain, self.target = domain, target

    def split(self, value: Any) -> Sequence[Any]:
        return [value(self.domain.axis(at)) for at in range(self.domain.dimension)]

    def joined(self, values: Sequence[Any]) -> Any:
        columns = [self.target.coordinates(it) for it in values]
        rows = [[it[at] for it in columns] for at in range(self.target.dimension)]
        return lambda x: self.target.vector(
            [dot(self.context, row, self.domain.coordinates(x)) for row in rows]
        )

    def norm(self, value: Any) -> Number:
        """The operator norm, where no eigenvalue is needed."""
        domain = self.domain
        if domain.dimension <= 1:
            return super().norm(value)
        if domain.is_euclidean and self.target.dimension <= 1:
            return length(self.context, self.coordinates(value))
        raise self.context.blocked("ContinuousLinearMap.opNorm")

    def coordinate_texts(self, name: str) -> list[str]:
        axes = (self.domain.show(self.domain.axis(at)) for at in range(self.domain.dimension))
        return [it for axis in axes for it in self.target.coordinate_texts(f"{name} {axis}")]

    def vector_text(self, coordinates: Sequence[str]) -> str:
        if self.domain.name == "Real":
            image = self.target.vector_text(coordinates)
            return f"ContinuousLinearMap.smulRight (1 : ℝ →L[ℝ] ℝ) ({image})"
        names, height = self.domain.coordinate_texts("x"), self.target.dimension
        rows = (zip(coordinates[at::height], names, strict=True) for at in range(height))
        sums = [" + ".join(f"({factor}) * {name}" for factor, name in row) or "0" for row in rows]
        return f"{ABOUT}fun x => {self.target.vector_text(sums)}"

    def _draw(self, source: Source, span: Range, nesting: int) -> Any:
        return self.vector([Reals(self.context).draw(source) for _ in range(self.dimension)])


def linear_maps(context: Context, scalars: Type, domain: Type, target: Type) -> Type:
    spaces = find_space(domain), find_space(target)
    if scalars.name == "Real" and spaces[0] and spaces[1]:
        return LinearMaps(spaces[0], spaces[1])
    return Unknown(context, "ContinuousLinearMap")


def _semilinear_maps(
    context: Context, scalars: Type, others: Type, _: Any, domain: Type, target: Type
) -> Type:
    """The only ring homomorphism from ℝ to ℝ is the identity."""
    return (
        linear_maps(context, scalars, domain, target)
        if others.name == scalars.name
        else Unknown(context, "ContinuousLinearMap")
    )


theory.type("ContinuousLinearMap", "Function", _semilinear_maps, has_instances=True)
theory.define_pure(
    "Norm.norm ContinuousLinearMap",
    on_spaces("ContinuousLinearMap.opNorm", 1, lambda space, x: space.norm(x)),
    given="types",
)
