"""ℝ≥0∞, ℕ∞ and `WithTop`. ⊤ is held as `(0,)`, and any other value as `(1, x)`."""

from collections.abc import Callable
from typing import Any

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.source import SAMPLED_INPUTS, Source
from tracker.witness.derived.evaluate.structures import Inductive, plain_constructor
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, truth
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.numbers.balls import ZERO
from tracker.witness.theories.integers import Integers
from tracker.witness.theories.reals import Reals

Relation = Callable[[Context, Any, Any], int]

_TOP = (0,)

theory = Theory(shapes={"Type → ENat": "ENat.card"})


class WithTop(Inductive):
    def __init__(self, name: str, base: Type) -> None:
        super().__init__(base.context, name, [plain_constructor(), plain_constructor(base)])

    def show(self, value: Any) -> str:
        return self.field_texts(value)[0] if value[0] else "⊤"

    def _draw_constructor(self, source: Source, nesting: int) -> int:
        source.bounds.add(SAMPLED_INPUTS)  # several draws give one value, so their count is not the type's
        return int(source.count(0, 4) != 1)


def _with_top(relation: Relation, at_top: int) -> Relation:
    def related(context: Context, x: Any, y: Any) -> int:
        if x[0] and y[0]:
            return relation(context, x[1], y[1])
        return at_top if x[0] == y[0] else truth(x[0])

    return related


def _maximum(context: Context, x: Any, y: Any) -> Any:
    return (1, context.maximum(x[1], y[1])) if x[0] and y[0] else _TOP


def _minimum(context: Context, x: Any, y: Any) -> Any:
    return (1, context.minimum(x[1], y[1])) if x[0] and y[0] else x if x[0] else y


def _inv(context: Context, x: Any) -> Any:
    return (1, ZERO) if not x[0] else (1, context.inv(x[1])) if context.sign(x[1]) else _TOP


theory.type("ENNReal", "() | NNReal", lambda context: WithTop("ENNReal", Reals(context, "NNReal")))
theory.type("ENat", "() | Nat", lambda context: WithTop("ENat", Integers(context, "Nat", 0)))
theory.type("WithTop", "() | _", lambda _, base: WithTop("WithTop", base))

theory.define("LE.le ENNReal", _with_top(Context.at_most, TRUE))
theory.define("LT.lt ENNReal", _with_top(Context.less, FALSE))
theory.define("LE.le ENat", _with_top(lambda _, a, b: truth(a <= b), TRUE))
theory.define("LT.lt ENat", _with_top(lambda _, a, b: truth(a < b), FALSE))
theory.define("Max.max ENNReal", _maximum)
theory.define("Min.min ENNReal", _minimum)
theory.define("Inv.inv ENNReal", _inv)
theory.define_pure(
    "ENat.card", lambda of: _TOP if of.is_infinite else (1, len(of.listed())), "extent", given="types"
)
