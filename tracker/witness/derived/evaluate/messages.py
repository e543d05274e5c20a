"""Texts without a value, which block only the cases that read them."""

from typing import Any, NoReturn

from tracker.witness.derived.evaluate.context import Code, Context, Environment
from tracker.witness.numbers.meter import NoValue


class MissingText:
    """It can be passed on and stored. Any other use raises what its computation raised."""

    def __init__(self, context: Context, blocker: str) -> None:
        self._context, self._blocker = context, blocker

    def _read(self, *_: object) -> NoReturn:
        raise self._context.blocked(self._blocker)

    __eq__ = __ne__ = __lt__ = __gt__ = __le__ = __ge__ = __hash__ = _read
    __bool__ = __len__ = __iter__ = __add__ = __radd__ = __getattr__ = _read


def unless_read(context: Context, text: Code) -> Code:
    def code(environment: Environment) -> Any:
        before = context.blocker
        context.blocker = ""
        try:
            return text(environment)
        except NoValue:
            missing, context.blocker = MissingText(context, context.blocker), ""
            return missing
        finally:
            context.blocker = before or context.blocker

    return code
