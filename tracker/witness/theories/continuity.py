"""Continuous and Lipschitz functions between spaces."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flint import fmpq

from tracker.witness.derived.evaluate.at_once import everywhere, everywhere_on, known_at
from tracker.witness.derived.evaluate.functions import Function
from tracker.witness.derived.evaluate.theory import Theory, typed_keys
from tracker.witness.derived.evaluate.truth import LIKELY, TRUE, UNKNOWN, UNLIKELY
from tracker.witness.numbers.balls import Number
from tracker.witness.theories.differentiation import Local
from tracker.witness.theories.estimates import size
from tracker.witness.theories.reals import at_most
from tracker.witness.theories.spaces import SPACES, Space, on_spaces

_TINY_STEP, _SMALL_JUMP = fmpq(1, 2**60), 1e-4

theory = Theory(
    shapes={
        "Type Type Function → Prop": "Continuous",
        "Type Type Function _ → Prop": "ContinuousAt",
        "Type Type Function Set → Prop": "ContinuousOn",
        "Type Type Function Set _ → Prop": "ContinuousWithinAt",
        "Type Type NNReal Function → Prop": "LipschitzWith",
        "Type Type NNReal Function Set → Prop": "LipschitzOnWith",
    },
    unreachable=["Continuous", "ContinuousOn", "ContinuousAt", "ContinuousWithinAt"],
)


def _is_continuous_at(
    domain: Space, target: Space, function: Function, within: Function | None, x: Any
) -> int:
    context = domain.context
    known = known_at(Local.is_continuous, Local(domain, target, function, x, within))
    if known != UNKNOWN or context.variables:
        return known
    context.estimated = True
    context.spend(30 * domain.dimension)
    axes = map(domain.axis, range(domain.dimension))
    nearby = [domain.add(x, domain.scaled(step, axis)) for axis in axes for step in (_TINY_STEP, -_TINY_STEP)]
    value = function(x)
    jumps = (target.distance(function(y), value) for y in nearby if not within or within(y) == TRUE)
    return (
        LIKELY if all(size(it) < _SMALL_JUMP * (1 + size(target.norm(value))) for it in jumps) else UNLIKELY
    )


def _is_continuous(domain: Space, target: Space, function: Function) -> int:
    return everywhere(domain, partial(_is_continuous_at, domain, target, function, None), function)


def _is_continuous_on(domain: Space, target: Space, function: Function, members: Function) -> int:
    return everywhere_on(
        domain, members, partial(_is_continuous_at, domain, target, function, members), function
    )


def _is_lipschitz(
    domain: Space, target: Space, constant: Number, function: Function, members: Function = lambda _: TRUE
) -> int:
    context = domain.context

    def holds(x: Any, y: Any) -> int:
        moved = target.distance(function(x), function(y))
        return at_most(context, moved, context.mul(constant, domain.distance(x, y)))

    return everywhere_on(
        domain, members, lambda x: everywhere_on(domain, members, partial(holds, x), function), function
    )


_MEANINGS: dict[str, Callable[..., int]] = {
    "Continuous": _is_continuous,
    "ContinuousOn": _is_continuous_on,
    "ContinuousAt": lambda domain, target, function, x: _is_continuous_at(domain, target, function, None, x),
    "ContinuousWithinAt": _is_continuous_at,
    "LipschitzWith": _is_lipschitz,
    "LipschitzOnWith": _is_lipschitz,
}
for _name, _compute in _MEANINGS.items():
    theory.define_pure(
        typed_keys(_name, SPACES, SPACES), on_spaces(_name, 2, _compute), "local", given="types"
    )
