"""Function types, and the kinds of function that are more than a closure."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Code, Context, Environment
from tracker.witness.derived.evaluate.showing import ABOUT
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.syntax import degree
from tracker.witness.derived.evaluate.truth import LIKELY, TRUE, decide, every
from tracker.witness.derived.evaluate.types import EVERYWHERE, MAX_LISTED, Range, Type
from tracker.witness.numbers.meter import NoValue

Function = Callable[[Any], Any]

MAX_TABLE = 40  # a function on a larger domain is not drawn value by value

_MAX_SEQUENCE_KEYS, _MAX_KEYS = 6, 3


class Table:
    """A function with given values at some arguments, and one value everywhere else."""

    def __init__(self, of: "Functions", keys: Sequence[Any], values: Sequence[Any], rest: Any = None) -> None:
        self.of, self.keys, self.values, self.rest = of, keys, values, rest
        self._by_key = dict(zip(keys, values, strict=True)) if of.domain.is_plain else None

    def __call__(self, key: Any) -> Any:
        if self._by_key is not None:
            value = self._by_key.get(key, self.rest)
        else:
            self.of.context.spend(2 * len(self.keys))
            found = (at for at, known in enumerate(self.keys) if decide(self.of.domain.equal(key, known)))
            value = self.rest if (at := next(found, None)) is None else self.values[at]
        if value is None:
            raise NoValue
        return value


class Formula:
    """A function that keeps its expression tree, so that a theory can reason about it and not only call it.

    The argument is the variable that follows those of the environment, and `code` is the compiled body.
    """

    __slots__ = ("body", "code", "environment", "text")

    def __init__(
        self, body: Term, environment: Environment, code: Code, text: Callable[[], str] | None = None
    ) -> None:
        self.body, self.environment, self.code, self.text = body, environment, code, text

    def __call__(self, x: Any) -> Any:
        return self.code((*self.environment, x))

    @property
    def degree(self) -> float:
        """At least its degree as a polynomial, and infinite if it is none."""
        return degree(self.body, len(self.environment), len(self.environment) + 1)


class Printable:
    """Any other function whose Lean term is known."""

    def __init__(self, compute: Callable[[Any], Any], text: Callable[[], str]) -> None:
        self.compute, self.text = compute, text

    def __call__(self, x: Any) -> Any:
        return self.compute(x)


class Functions(Type):
    drawn_ones = "only simple functions"  # the bound of a search that cannot draw them all

    def __init__(self, context: Context, domain: Type, target: Type) -> None:
        super().__init__(context, "Function")
        self.domain, self.target = domain, target

    def equal(self, a: Any, b: Any) -> int:
        if a is b:
            return TRUE
        if (keys := self.domain.elements()) is not None:
            return every(self.target.equal(a(key), b(key)) for key in keys)
        self.context.sampled = True
        return min(LIKELY, every(self.target.equal(a(key), b(key)) for key in self.domain.samples()))

    def elements(self) -> list[Any] | None:
        keys, values = self.domain.elements(), self.target.elements()
        if keys is None or values is None or len(keys) > 16 or len(values) ** len(keys) > MAX_LISTED:
            return None
        self.context.spend(len(values) ** len(keys) * 3)
        return [Table(self, keys, row) for row in product(values, repeat=len(keys))]

    def samples(self) -> list[Any]:
        constants = [Table(self, (), (), value) for value in self.target.samples()[:4]]
        return [*constants[:1], *self.target.sample_functions(self.domain), *constants[1:]]

    def show(self, value: Any) -> str:
        if isinstance(value, Formula | Printable) and value.text:
            return value.text()
        if not isinstance(value, Table):
            keys = self.domain.elements()
            if keys is None or len(keys) > 30:
                return f"{ABOUT}…"
            value = Table(self, keys, [value(key) for key in keys])
        rest = value.values[-1] if value.rest is None and value.values else value.rest
        texts = {self.domain.show(key): self.target.show(value(key)) for key in value.keys}
        usual = None if rest is None else self.target.show(rest)
        return self._table_text({key: text for key, text in texts.items() if text != usual}, usual)

    def _table_text(self, exceptions: dict[str, str], usual: str | None) -> str:
        """There is no `usual` value if the domain is empty."""
        if usual is None:
            return "nofun"
        cases = "".join(f"if x = {key} then {text} else " for key, text in exceptions.items())
        return f"fun {'x' if exceptions else '_'} => {cases}{usual}"

    def _draw(self, source: Source, span: Range, nesting: int) -> Any:
        domain, target = self.domain, self.target
        if (keys := domain.elements()) is not None and len(keys) <= MAX_TABLE >> nesting:
            return Table(self, keys, [target.draw(source, span, nesting + 1) for _ in keys])
        source.bounds.add(self.drawn_ones)
        if (function := self._draw_by_formula(source)) is not None:
            return function
        if domain.is_counting:
            keys = range(source.count(0, _MAX_SEQUENCE_KEYS >> nesting))
        else:
            length = source.count(0, _MAX_KEYS >> nesting)
            keys = domain.distinct([domain.draw(source, EVERYWHERE, nesting + 1) for _ in range(length)])
        rest = target.draw(source, span, nesting + 1)
        return Table(self, keys, [target.draw(source, span, nesting + 1) for _ in keys], rest)

    def _draw_by_formula(self, source: Source) -> Any:
        return self.target.draw_function(self.domain, source)
