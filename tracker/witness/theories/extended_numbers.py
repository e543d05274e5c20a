"""ℝ≥0∞, ℕ∞ and `WithTop`. ⊤ is held as `(0,)`, and any other value as `(1, x)`."""

from collections.abc import Callable, Iterable
from functools import partial, reduce
from typing import Any

from flint import fmpq

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.source import SAMPLED_INPUTS, Source
from tracker.witness.derived.evaluate.structures import Inductive, plain_constructor
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, truth
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.numbers import balls
from tracker.witness.numbers.balls import Number
from tracker.witness.theories.integers import Integers
from tracker.witness.theories.reals import Reals

Extended = tuple[Any, ...]
Relation = Callable[[Context, Extended, Extended], int]

TOP: Extended = (0,)
ZERO: Extended = (1, balls.ZERO)
ONE: Extended = (1, balls.ONE)

theory = Theory(
    shapes={
        "Type → ENat": "ENat.card",
        "ENNReal → Real": "ENNReal.toReal",
        "Real → ENNReal": "ENNReal.ofReal",
        "ENNReal Real → ENNReal": "ENNReal.rpow",
        "Type _ → ENNReal": "ENorm.enorm",
    },
    candidates={"ENNReal": (65, 65)},
)


class WithTop(Inductive):
    def __init__(self, name: str, base: Type) -> None:
        super().__init__(base.context, name, [plain_constructor(), plain_constructor(base)])

    def show(self, value: Any) -> str:
        return self.field_texts(value)[0] if value[0] else "⊤"

    def _draw_constructor(self, source: Source, nesting: int) -> int:
        source.bounds.add(SAMPLED_INPUTS)  # several draws give one value, so their count is not the type's
        return int(source.count(0, 4) != 1)


def _with_top(relation: Callable[[Context, Any, Any], int], at_top: int) -> Relation:
    def related(context: Context, x: Extended, y: Extended) -> int:
        if x[0] and y[0]:
            return relation(context, x[1], y[1])
        return at_top if x[0] == y[0] else truth(x[0])

    return related


at_most = _with_top(Context.at_most, TRUE)


def equal(context: Context, x: Extended, y: Extended) -> int:
    return context.equal(x[1], y[1]) if x[0] and y[0] else truth(x[0] == y[0])


def is_zero(context: Context, x: Extended) -> bool:
    return bool(x[0]) and not (x[1] if type(x[1]) is fmpq else context.sign(x[1]))


def add(context: Context, x: Extended, y: Extended) -> Extended:
    return (1, context.add(x[1], y[1])) if x[0] and y[0] else TOP


def mul(context: Context, x: Extended, y: Extended) -> Extended:
    if x[0] and y[0]:
        return 1, context.mul(x[1], y[1])
    return ZERO if is_zero(context, x) or is_zero(context, y) else TOP


def inv(context: Context, x: Extended) -> Extended:
    return ZERO if not x[0] else (1, context.inv(x[1])) if context.sign(x[1]) else TOP


def div(context: Context, x: Extended, y: Extended) -> Extended:
    return mul(context, x, inv(context, y))


def of_real(context: Context, x: Number) -> Extended:
    return 1, context.maximum(x, balls.ZERO)


def _sub(context: Context, x: Extended, y: Extended) -> Extended:
    return ZERO if not y[0] else of_real(context, context.sub(x[1], y[1])) if x[0] else TOP


def _maximum(context: Context, x: Extended, y: Extended) -> Extended:
    return (1, context.maximum(x[1], y[1])) if x[0] and y[0] else TOP


def _minimum(context: Context, x: Extended, y: Extended) -> Extended:
    return (1, context.minimum(x[1], y[1])) if x[0] and y[0] else x if x[0] else y


def total(context: Context, terms: Iterable[Extended]) -> Extended:
    rest = iter(terms)
    return reduce(partial(add, context), rest, next(rest, ZERO))


def product(context: Context, factors: Iterable[Extended]) -> Extended:
    return reduce(partial(mul, context), factors, ONE)


def least(context: Context, values: Iterable[Extended]) -> Extended:
    return reduce(partial(_minimum, context), values, TOP)


def greatest(context: Context, values: Iterable[Extended]) -> Extended:
    return reduce(partial(_maximum, context), values, ZERO)


def _rpow(context: Context, x: Extended, y: Number) -> Extended:
    if x[0] and not (context.sign(y) < 0 and is_zero(context, x)):
        return 1, context.rpow(x[1], y)
    return TOP if x[0] else (ONE, TOP, ZERO)[context.sign(y)]


def _listed(of: Type, constant: str) -> Iterable[Any]:
    if (found := of.elements()) is None:
        raise of.context.blocked(constant)
    of.context.spend(len(found))
    return found


theory.type("ENNReal", "() | NNReal", lambda context: WithTop("ENNReal", Reals(context, "NNReal")))
theory.type("ENat", "() | Nat", lambda context: WithTop("ENat", Integers(context, "Nat", 0)))
theory.type("WithTop", "() | _", lambda _, base: WithTop("WithTop", base))

theory.define("LE.le ENNReal", at_most)
theory.define("LT.lt ENNReal", _with_top(Context.less, FALSE))
theory.define("LE.le ENat", _with_top(lambda _, a, b: truth(a <= b), TRUE))
theory.define("LT.lt ENat", _with_top(lambda _, a, b: truth(a < b), FALSE))
theory.define_pure("Zero.zero ENNReal, Bot.bot ENNReal", lambda: ZERO)
theory.define_pure("One.one ENNReal", lambda: ONE)
theory.define_pure("Top.top ENNReal", lambda: TOP)
theory.define_pure("NatCast.natCast ENNReal", lambda n: (1, fmpq(n)))
theory.define("Add.add ENNReal", add)
theory.define("Sub.sub ENNReal", _sub)
theory.define("Mul.mul ENNReal, SMul.smul ENNReal ENNReal", mul)
theory.define("Div.div ENNReal", div)
theory.define("Inv.inv ENNReal", inv)
theory.define("Max.max ENNReal", _maximum)
theory.define("Min.min ENNReal", _minimum)
theory.define("ENNReal.rpow", _rpow)
theory.define("Pow.pow ENNReal Nat", lambda context, x, n: _rpow(context, x, fmpq(n)))
theory.define("ENNReal.ofReal", of_real)
theory.define_pure(
    "ENNReal.toReal",
    lambda x: x[1] if x[0] else balls.ZERO,
    junk=lambda _, x: not x[0] and "(⊤ : ℝ≥0∞).toReal is 0",
)
theory.define("ENorm.enorm Real", lambda context, x: (1, context.absolute(x)))
theory.define(
    "SupSet.sSup ENNReal",
    lambda context, members: greatest(context, _listed(members, "sSup")),
    given="members",
)
theory.define(
    "InfSet.sInf ENNReal", lambda context, members: least(context, _listed(members, "sInf")), given="members"
)
theory.define(
    "tsum ENNReal _",
    lambda context, _, index, terms, *__: total(context, map(terms, _listed(index, "tsum"))),
    given="types",
)
theory.define_pure(
    "ENat.card", lambda of: TOP if of.is_infinite else (1, len(of.listed())), "extent", given="types"
)
