"""`EuclideanSpace` and the other types `WithLp p V`. A value is held as one of `V`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import chain, islice
from typing import Any

from flint import fmpq

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Functions
from tracker.witness.derived.evaluate.showing import argument, real_text
from tracker.witness.derived.evaluate.source import SAMPLED_INPUTS, Source
from tracker.witness.derived.evaluate.syntax import subterms
from tracker.witness.derived.evaluate.theory import KnownType, Theory
from tracker.witness.derived.evaluate.types import Range, Type, Unknown
from tracker.witness.derived.inputs.conditions import Condition
from tracker.witness.derived.inputs.recipes import Drawing, Recipe
from tracker.witness.numbers.balls import ONE, ZERO, Number
from tracker.witness.numbers.meter import NoValue
from tracker.witness.search.choices import Rejected
from tracker.witness.theories import families
from tracker.witness.theories.reals import Reals
from tracker.witness.theories.spaces import Product, Space, dot, find_space, length, on_spaces

_MAX_DRAWN_DIMENSION = 4
_DIMENSIONS = (1, 2, 0, 3)  # the simplest first: in dimension 0 nearly every statement holds
_STEPS = (fmpq(1, 1000), fmpq(-1, 1700), fmpq(1, 3100))
_PLANE = ("EuclideanSpace", "Real", ("Fin", 2))

theory = Theory(
    shapes={"Type Type _ _ → _": "Inner.inner"},
    preferred={
        "NontriviallyNormedField": (["Real"], ["Real"]),
        **dict.fromkeys(("InnerProductSpace", "NormedSpace"), ([_PLANE], ["Real"])),
    },
)


class WithLp(Space):
    def __init__(self, exponent: Number | None, base: Product) -> None:
        """There is no exponent for ∞."""
        super().__init__(base.context, "WithLp")
        self.exponent, self.base, self.dimension = exponent, base, base.dimension
        self.is_infinite, self._is_square = bool(self.dimension), type(exponent) is fmpq and exponent == 2
        self.is_euclidean = self._is_square and all(it.is_euclidean for it in base.parts)

    def coordinates(self, value: Any) -> list[Number]:
        return self.base.coordinates(value)

    def vector(self, coordinates: Sequence[Number]) -> Any:
        return self.base.vector(coordinates)

    def norm(self, value: Any) -> Number:
        context, base, exponent = self.context, self.base, self.exponent
        if exponent is None:
            return base.norm(value)
        if self._is_square:
            return length(context, base.coordinates(value) if self.is_euclidean else base.norms(value))
        if not context.sign(exponent):
            return fmpq(sum(map(context.sign, base.norms(value))))
        powers = [context.rpow(it, exponent) for it in base.norms(value)]
        return context.rpow(reduce(context.add, powers, ZERO), context.inv(exponent))

    def coordinate_texts(self, name: str) -> list[str]:
        return self.base.coordinate_texts(name if self.base.name == "Function" else f"{argument(name)}.ofLp")

    def vector_text(self, coordinates: Sequence[str]) -> str:
        text = self.base.vector_text(coordinates)
        if self._is_square and text.startswith("!["):
            return f"!₂{text[1:]}"
        exponent = "⊤" if self.exponent is None else real_text(self.exponent)
        return f"WithLp.toLp {argument(exponent)} {argument(text)}"

    def _draw(self, source: Source, span: Range, nesting: int) -> Any:
        _keep_small(self, source)
        vector = self.vector([Reals(self.context).draw(source, span) for _ in range(self.dimension)])
        self._drawn().append(self.coordinates(vector))
        return vector

    def _drawn(self) -> list[list[Number]]:
        """The points of this dimension that the case has drawn."""
        return self.context.calls.setdefault((WithLp, self.dimension), [])  # type: ignore[return-value]

    def samples_between(
        self, span: Range, nearby: list[Any], literals: list[int], count: int
    ) -> Iterable[Any]:
        """A point that is said to be best is seldom beaten from afar, so those beside inputs come early."""
        usual, add = self.samples(), self.context.add
        beside = (
            self.vector([add(x, side * _STEPS[at % len(_STEPS)]) for at, x in enumerate(point)])
            for point in self._drawn()[::-1]
            for side in (1, -1, 0)
        )
        return islice(chain(usual[: self.dimension + 1], beside, usual[self.dimension + 1 :]), count)

    def draw_function(self, domain: Type, source: Source) -> Any:
        _keep_small(self, source)
        space = find_space(domain)
        if space is None or (domain.name != "WithLp" and source.count(0, 3) == 3):
            return None
        return families.vector_function(space, self, source)


class _TooLarge(Type):
    """A space that has no value only because of its dimension, so that no constant is blamed."""

    def refusal(self) -> NoValue:
        return NoValue()

    def _draw(self, source: Source, span: Range, nesting: int) -> Any:
        raise Rejected


def _keep_small(space: Space, source: Source) -> None:
    source.bounds.add(f"spaces of dimension up to {_MAX_DRAWN_DIMENSION}")
    if space.dimension > _MAX_DRAWN_DIMENSION:
        raise Rejected


def _with_exponent(context: Context, exponent: Any, base: Type) -> Type:
    space = find_space(base)
    if isinstance(space, Product) and space.name in ("Function", "Prod"):
        return WithLp(exponent[1] if exponent[0] else None, space)
    is_large = isinstance(base, Functions) and base.domain.name == "Fin" and find_space(base.target)
    return _TooLarge(context, "") if is_large else Unknown(context, "WithLp")


@cache
def _by_dimension(fin: KnownType) -> KnownType:
    """`EuclideanSpace ℝ (Fin n)` is asked for at each operation, so a case makes it only once."""

    def make(context: Context, exponent: Any, n: int) -> Any:
        if (key := (WithLp, exponent, n)) not in context.calls:
            functions = Functions(context, fin.make(context, n), Reals(context))
            context.calls[key] = _with_exponent(context, exponent, functions)
        return context.calls[key]

    return KnownType("WithLp", "", make)


def _as_dimension(term: Term) -> Term | None:
    match term:
        case (
            "type",
            KnownType("WithLp"),
            exponent,
            (
                "type",
                KnownType("Function"),
                ("type", KnownType("Fin") as fin, n),
                ("type", KnownType("Real")),
            ),
        ):
            return "type", _by_dimension(fin), exponent, n
    return None


def _dimensions(_: Sequence[Condition], types: Sequence[Term], compiler: Compiler) -> Iterator[Recipe]:
    slots = set()
    for term in (part for of in types for part in subterms(of)):
        match term:
            case ("type", KnownType("WithLp"), _, ("variable", slot)):
                slots.add(slot)
            case ("type", _, ("type", KnownType("Fin"), ("variable", slot)), ("type", KnownType("Real"))):
                slots.update([slot] * ("local" in compiler.context.roles))
    return (Recipe(slot, _draw_dimension) for slot in sorted(slots) if slot < len(types))


def _draw_dimension(drawing: Drawing) -> Any:
    """The usual drawing comes last, for premises that ask for more."""
    at = drawing.source.count(0, len(_DIMENSIONS))
    drawing.source.bounds.add(SAMPLED_INPUTS)
    return _DIMENSIONS[at] if at < len(_DIMENSIONS) else drawing.usual()


def _define(key: str, compute: Callable[..., Any], role: str = "") -> None:
    """`compute` takes a space for each type of the key."""
    theory.define_pure(key, on_spaces("WithLp", key.count(" "), compute), role, given="types")


def _inner(_: Space, space: Space, x: Any, y: Any) -> Number:
    return dot(space.context, space.coordinates(x), space.coordinates(y))


theory.type("WithLp", "_", _with_exponent)
_define("Zero.zero WithLp", Space.zero)
_define("Add.add WithLp", Space.add)
_define("Sub.sub WithLp", Space.sub)
_define("Neg.neg WithLp", lambda space, x: space.scaled(-ONE, x))
_define("SMul.smul Real WithLp", lambda _, space, factor, x: space.scaled(factor, x))
_define("Norm.norm WithLp", lambda space, x: space.norm(x), "norm")
_define("Dist.dist WithLp", Space.distance)
_define("Inner.inner Real WithLp", _inner)
theory.define("Inner.inner Real Real", Context.mul, "mul")
theory.recipe_rules.append(_dimensions)
theory.rewrites.append(_as_dimension)
