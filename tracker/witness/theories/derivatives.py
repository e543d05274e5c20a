"""`deriv`, `fderiv`, `gradient` and what is said of them, from `HasDerivAt` to `ContDiff`.

That a function has some derivative is rewritten as an equation, so that such a premise defines it.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from flint import fmpq

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.at_once import everywhere, everywhere_on
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Function
from tracker.witness.derived.evaluate.theory import KnownType, Primitive, Theory, typed_keys
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, UNKNOWN
from tracker.witness.derived.inputs.conditions import Condition
from tracker.witness.derived.inputs.recipes import Drawing, Recipe
from tracker.witness.numbers.meter import NoValue
from tracker.witness.theories.differentiation import ComplexLocal, Local, is_approached
from tracker.witness.theories.linear_maps import LinearMaps, linear_maps
from tracker.witness.theories.spaces import SPACES, Space, on_spaces

_MAX_NESTED = 4  # derivatives that are taken one by one

theory = Theory(
    shapes={
        "Type Type Function _ → _": "deriv gradient",
        "Type Type Function Set _ → _": "derivWithin gradientWithin",
        "Type Type Nat Function _ → _": "iteratedDeriv",
        "Type Type Nat Function Set _ → _": "iteratedDerivWithin",
        "Type Type Function _ _ → Prop": "HasDerivAt HasStrictDerivAt HasGradientAt",
        "Type Type Function _ Set _ → Prop": "HasDerivWithinAt HasGradientWithinAt",
        "Type Type Type Function _ → ContinuousLinearMap": "fderiv",
        "Type Type Type Function Set _ → ContinuousLinearMap": "fderivWithin",
        "Type Type Type Function ContinuousLinearMap _ → Prop": "HasFDerivAt HasStrictFDerivAt",
        "Type Type Type Function ContinuousLinearMap Set _ → Prop": "HasFDerivWithinAt",
        "Type Type Type Function → Prop": "Differentiable",
        "Type Type Type Function _ → Prop": "DifferentiableAt AnalyticAt",
        "Type Type Type Function Set → Prop": "DifferentiableOn",
        "Type Type Type Function Set _ → Prop": "DifferentiableWithinAt",
        "Type Type Type WithTop Function → Prop": "ContDiff",
        "Type Type Type WithTop Function _ → Prop": "ContDiffAt",
        "Type Type Type WithTop Function Set → Prop": "ContDiffOn",
        "Type Type Type WithTop Function Set _ → Prop": "ContDiffWithinAt",
        "Type Type Set _ → Prop": "UniqueDiffWithinAt",
    },
    unreachable=[
        *("deriv", "derivWithin", "iteratedDeriv", "iteratedDerivWithin", "gradient", "gradientWithin"),
        *("fderiv", "fderivWithin", "iteratedFDeriv", "iteratedFDerivWithin", "UniqueDiffWithinAt"),
        *("HasDerivAt", "HasDerivWithinAt", "HasStrictDerivAt", "HasDerivAtFilter"),
        *("HasFDerivAt", "HasFDerivWithinAt", "HasStrictFDerivAt", "HasFDerivAtFilter"),
        *("Differentiable", "DifferentiableAt", "DifferentiableOn", "DifferentiableWithinAt"),
        *("ContDiff", "ContDiffAt", "ContDiffOn", "ContDiffWithinAt", "AnalyticAt"),
    ],
)


def _local(scalars: Space, domain: Space, target: Space, function: Function, *rest: Any) -> Local:
    """The last argument is the point, and one before it is the set."""
    kind = ComplexLocal if scalars.name == "Complex" else Local
    return kind(domain, target, function, rest[-1], *rest[:-1])


def _deriv(scalars: Space, target: Space, *values: Any) -> Any:
    columns = _local(scalars, scalars, target, *values).derivative()
    return target.vector(columns[0]) if columns else target.zero()


def _fderiv(scalars: Space, domain: Space, target: Space, *values: Any) -> Any:
    maps, columns = LinearMaps(domain, target), _local(scalars, domain, target, *values).derivative()
    return maps.vector([it for column in columns for it in column]) if columns else maps.zero()


def _gradient(scalars: Space, domain: Space, *values: Any) -> Any:
    if not domain.is_euclidean:
        raise NoValue
    columns = _local(scalars, domain, scalars, *values).derivative()
    return domain.vector([it for (it,) in columns]) if columns else domain.zero()


def _iterated(scalars: Space, target: Space, n: int, function: Function, *rest: Any) -> Any:
    if not n:
        return function(rest[-1])
    context, local = scalars.context, _local(scalars, scalars, target, function, *rest)
    context.spend(n * n)
    if scalars.name == "Real" and local.is_interior and (rows := local.taylor(n + 1)) is not None:
        return target.vector([context.mul(fmpq(math.factorial(n)), it[n]) for it in rows])
    if n > _MAX_NESTED:
        raise NoValue
    return _deriv(scalars, target, partial(_iterated, scalars, target, n - 1, function, *rest[:-1]), *rest)


def _is_differentiable(*arguments: Any) -> int:
    return _local(*arguments).is_differentiable()


def _is_strictly_differentiable(*arguments: Any) -> int:
    local = _local(*arguments)
    return TRUE if local.is_smooth(1) == TRUE else min(local.is_differentiable(), UNKNOWN)


def _is_smooth(scalars: Space, domain: Space, target: Space, order: Any, *values: Any) -> int:
    """The order is a `WithTop ℕ∞`."""
    finite = order[1][1] if order[0] and order[1][0] else None
    return _local(scalars, domain, target, *values).is_smooth(finite)


def _everywhere(holds: Callable[..., int]) -> Callable[..., int]:
    """From what is said at a point, which comes last."""
    return lambda *arguments: everywhere(arguments[1], partial(holds, *arguments), arguments[-1])


def _on_set(holds: Callable[..., int]) -> Callable[..., int]:
    return lambda *arguments: everywhere_on(
        arguments[1], arguments[-1], partial(holds, *arguments), arguments[-2]
    )


def _primitive(name: str, count: int, compute: Callable[..., Any]) -> Primitive:
    """One that takes so many types, and that only a rewriting makes."""
    return Primitive(name, on_spaces(name, count, compute), "local", is_pure=True)


def _define(name: str, kinds: Sequence[Sequence[str]], compute: Callable[..., Any], **traits: Any) -> None:
    """Over ℝ for those kinds of space, and over ℂ for ℂ alone."""
    keys = typed_keys(name, ["Real"], *kinds)
    if "gradient" not in name.lower():  # a complex one is the conjugate of the derivative
        keys += f", {name}{' Complex' * (len(kinds) + 1)}"
    theory.define_pure(keys, on_spaces(name, len(kinds) + 1, compute), "local", given="types", **traits)


def _junk(name: str, local: Callable[..., Local], count: int) -> Callable[..., object]:
    def words(_: Context, *arguments: Any) -> object:
        has_none = on_spaces(name, count, local)(*arguments).is_differentiable() == FALSE
        return has_none and f"`{name}` is 0 where there is no derivative"

    return words


for _within in ("", "Within"):
    _define(
        f"deriv{_within}",
        [SPACES],
        _deriv,
        junk=_junk(f"deriv{_within}", lambda k, *rest: _local(k, k, *rest), 2),
    )
    _define(f"fderiv{_within}", [SPACES, SPACES], _fderiv, junk=_junk(f"fderiv{_within}", _local, 3))
    _define(
        f"gradient{_within}",
        [SPACES],
        _gradient,
        junk=_junk(f"gradient{_within}", lambda k, e, *rest: _local(k, e, k, *rest), 2),
    )
    _define(f"iteratedDeriv{_within}", [SPACES], _iterated)
    _define(f"Differentiable{_within}At", [SPACES, SPACES], _is_differentiable)
    _define(f"ContDiff{_within}At", [SPACES, SPACES], _is_smooth)
_define("Differentiable", [SPACES, SPACES], _everywhere(_is_differentiable))
_define("DifferentiableOn", [SPACES, SPACES], _on_set(_is_differentiable))
_define("ContDiff", [SPACES, SPACES], _everywhere(_is_smooth))
_define("ContDiffOn", [SPACES, SPACES], _on_set(_is_smooth))
_define("AnalyticAt", [SPACES, SPACES], lambda *arguments: _local(*arguments).is_smooth(None))


def _has_unique_derivatives(_: Space, space: Space, members: Function, x: Any) -> int:
    return is_approached(space, members, x) if space.dimension else members(x)


_define("UniqueDiffWithinAt", [SPACES], _has_unique_derivatives)

_DIFFERENTIABLE = _primitive("DifferentiableAt", 3, _is_differentiable)
_STRICTLY = _primitive("HasStrictFDerivAt", 3, _is_strictly_differentiable)
_APPROACHED = _primitive("AccPt", 1, is_approached)
_LINEAR_MAPS = KnownType("ContinuousLinearMap", "", linear_maps)
_DERIVATIVES = {
    "Deriv": _primitive("deriv", 2, _deriv),
    "FDeriv": _primitive("fderiv", 3, _fderiv),
    "Gradient": _primitive("gradient", 2, _gradient),
}
# By constant, its kind of derivative and the condition under which there is one.
_CLAIMS = {
    name: (kind, _STRICTLY if "Strict" in name else _DIFFERENTIABLE)
    for kind in _DERIVATIVES
    for name in (f"Has{kind}At", f"Has{kind}WithinAt", f"HasStrict{kind}At")
    if name != "HasStrictGradientAt"
}
for _name, (_kind, _) in _CLAIMS.items():
    _define(_name, [SPACES] * (1 + (_kind == "FDeriv")), NotImplemented)  # each is rewritten


def _as_equation(term: Term) -> Term | None:
    if term[:1] != ("primitive",) or not (claim := _CLAIMS.get(term[1].key.partition(" ")[0])):
        return None
    (kind, condition), count = claim, term[1].key.count(" ")
    types, (function, derivative, *place) = term[2 : 2 + count], term[2 + count :]
    spaces, of = {
        "Deriv": ((types[0], *types), types[-1]),
        "FDeriv": (types, ("type", _LINEAR_MAPS, *types)),
        "Gradient": ((*types, types[0]), types[-1]),
    }[kind]
    equation: Term = "equal", of, derivative, ("primitive", _DERIVATIVES[kind], *types, function, *place)
    if len(place) == 2:
        equation = "implies", ("primitive", _APPROACHED, spaces[1], *place), equation
    return "and", ("primitive", condition, *spaces, function, *place), equation


def _derivatives_within(
    conditions: Sequence[Condition], types: Sequence[Term], compiler: Compiler
) -> Iterator[Recipe]:
    """Computes an input that is a derivative within a set. At an isolated point, any value will do."""
    for condition in conditions:
        match condition.prefix, condition.core:
            case (("implies", ("primitive", Primitive("AccPt"), *_) as guard),), (
                "equal",
                _,
                ("variable", slot),
                value,
            ):
                is_bound, code = compiler.proposition(guard, len(types)), compiler.compile(value, len(types))

                def draw(drawing: Drawing, is_bound: Any = is_bound, code: Any = code) -> Any:
                    return drawing.usual() if is_bound(drawing.inputs) == FALSE else code(drawing.inputs)

                yield Recipe(slot, draw, [guard, value], [condition])


theory.rewrites.append(_as_equation)
theory.recipe_rules.append(_derivatives_within)
