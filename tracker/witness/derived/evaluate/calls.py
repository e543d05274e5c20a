"""What is kept between the calls of a definition."""

from typing import Any

from tracker.witness.derived.evaluate.context import Code, Context, Environment
from tracker.witness.derived.evaluate.truth import FALSE
from tracker.witness.numbers.meter import OutOfFuel

_FUEL_OF_A_CONSTANT = 300_000


def remembered(context: Context, number: int, body: Code) -> Code:
    """Otherwise `a (n + 2) = a (n + 1) + a n` takes exponentially many steps."""

    def code(arguments: Environment) -> Any:
        for argument in arguments:
            if type(argument) is not int:
                return body(arguments)
        if (key := (number, arguments)) not in context.calls:
            context.calls[key] = body(arguments)
        return context.calls[key]

    return code


def without_cycles(body: Code) -> Code:
    """Of an inductive predicate. The shortest derivation of a claim does not use that claim."""
    pending: set[Environment] = set()

    def code(arguments: Environment) -> Any:
        try:
            if arguments in pending:
                return FALSE
        except TypeError:  # some theory's values have no hash, and a cycle through them only uses up the fuel
            return body(arguments)
        pending.add(arguments)
        try:
            return body(arguments)
        finally:
            pending.discard(arguments)

    return code


class Constant:
    """A definition without arguments, such as a table of checksums, which may cost more than a case has.

    Its first computation has fuel of its own. The value is kept for all cases if it is exact and certain.
    """

    def __init__(self, context: Context, body: Code) -> None:
        self._context, self._body = context, body
        self._was_tried = False
        self._kept: tuple[Any, set[str]] | None = None  # with the constants whose code it ran

    def __call__(self, _: Environment) -> Any:
        if not self._was_tried and self._is_certain():
            self._was_tried = True
            self._try_to_keep()
        if self._kept is None:
            return self._body(())
        self._context.ran |= self._kept[1]
        return self._kept[0]

    def _try_to_keep(self) -> None:
        context = self._context
        before = context.fuel, context.ran, context.calls
        context.fuel, context.ran, context.calls = _FUEL_OF_A_CONSTANT, set(), {}
        try:
            if _is_data(value := self._body(())) and self._is_certain():
                self._kept = value, context.ran
        except OutOfFuel:
            pass
        finally:
            context.fuel, context.ran, context.calls = before

    def _is_certain(self) -> bool:
        context = self._context
        doubts = context.guessed, context.estimated, context.sampled, context.starved, context.tied
        return not (any(doubts) or context.meanings or context.blocker)


def _is_data(value: Any) -> bool:
    """A ball depends on the precision, and a function may hold one."""
    return all(map(_is_data, value)) if type(value) is tuple else type(value) in (int, bool, str)
