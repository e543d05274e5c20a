"""What one evaluation has to spend, and the record of what it has met."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from flint import ctx

from tracker.witness.derived.evaluate.truth import FALSE, LIKELY, TRUE, UNKNOWN
from tracker.witness.numbers.balls import TIE, Arithmetic, Number
from tracker.witness.numbers.meter import NoValue

if TYPE_CHECKING:
    from tracker.witness.derived.evaluate.attacks import Attack

Environment = tuple[Any, ...]  # the values of the variables, by slot
Code = Callable[[Environment], Any]  # a compiled term

_QUICK_BITS = 160
_CAREFUL_BITS = 3340  # 1,000 digits
_ESTIMATED_TIE_WIDTH = 1e-3


class Context(Arithmetic):
    """A statement's code is compiled for one context, which `start` makes ready for each case."""

    def __init__(self) -> None:
        super().__init__()
        self.literals: list[int | str] = []  # the numbers and texts in the statement and the project's code
        self.roles: set[str] = set()  # of the primitives there, by which a type can draw what suits them
        self.start(0)

    def start(self, fuel: int, *, careful: bool = False) -> None:
        self.fuel, self.careful, self.tied = fuel, careful, False
        self.guessed = False  # a value was taken from samples, so nothing is certain
        self.estimated = False  # the same for a limit, which may also be a little off
        self.sampled = False  # a quantifier was tried at some values only
        self.starved = False  # with more fuel, a finite range would have been tried in full
        self.blocker = ""  # the first constant without a value that was reached
        self.meanings: set[str] = set()  # those of the project that were used
        self.roughness = 0.0  # the width of ties after a quadrature
        self.ran: set[str] = (
            set()
        )  # the constants whose values came from their code, and not from a definition
        self.attack: Attack | None = None  # on the constant that an `∃` around this term has chosen
        self.outgrown = False  # each constant that an `∃` chose was too small for some larger input
        self.nesting = 0  # of sampled quantifiers
        self.calls: dict[object, object] = {}  # the results of recursive definitions
        ctx.prec = _CAREFUL_BITS if careful else _QUICK_BITS

    @property
    def tie_width(self) -> Any:
        return _ESTIMATED_TIE_WIDTH if self.estimated else super().tie_width

    def blocked(self, constant: str) -> NoValue:
        """To be raised where that constant has no value."""
        self.blocker = self.blocker or constant
        return NoValue()

    def at_most(self, x: Number, y: Number) -> int:
        side = self.order(x, y)
        return TRUE if side <= 0 else FALSE if side == 1 else LIKELY if side == TIE else UNKNOWN

    def less(self, x: Number, y: Number) -> int:
        side = self.order(x, y)
        return TRUE if side < 0 else FALSE if side <= 1 else UNKNOWN

    def equal(self, x: Number, y: Number) -> int:
        side = self.order(x, y)
        return TRUE if not side else FALSE if side <= 1 else LIKELY if side == TIE else UNKNOWN
