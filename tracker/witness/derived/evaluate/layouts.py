"""Building values of inductive types and taking them apart, for each way in which Python holds them."""

from collections.abc import Sequence
from typing import Any

from tracker.witness.derived.evaluate.context import Code, Context, Environment
from tracker.witness.derived.evaluate.theory import Layout, Theories
from tracker.witness.numbers.meter import OutOfFuel

# Unless a theory has a way of its own, a value is `(constructor, *fields)`, or else its only field.
_GENERAL = {"tagged": Layout((), lambda _, value: value), "wrapper": Layout((), lambda _, value: (0, value))}


class Layouts:
    def __init__(self, theories: Theories, context: Context) -> None:
        self._context = context
        self._layouts = _GENERAL | {name: it.layout for name, it in theories.types.items() if it.layout}

    def view(self, layout: str, value: Any) -> tuple[Any, ...]:
        """The number of its constructor, and its fields."""
        return self._layouts[layout].view(self._context, value)

    def construct(self, layout: str, index: int, fields: list[Code]) -> Code:
        if layout == "wrapper":
            return fields[0]
        if layout == "tagged":
            return lambda environment: (index, *[field(environment) for field in fields])
        make, context = self._layouts[layout].constructors[index], self._context
        return lambda environment: make(context, *[field(environment) for field in fields])

    def field(self, layout: str, index: int, whole: Code) -> Code:
        view, context = self._layouts[layout].view, self._context
        if layout == "wrapper":
            return whole
        if layout == "tagged":
            return lambda environment: whole(environment)[index + 1]
        return lambda environment: view(context, whole(environment))[index + 1]

    def cases(self, layout: str, whole: Code, branches: list[tuple[Sequence[bool], Code]]) -> Code:
        """A branch is given its fields, and then the result for each field that it marks as recursive."""
        view, context = self._layouts[layout].view, self._context

        if not any(recursive for recursive, _ in branches):
            bodies = [body for _, body in branches]

            def plain(environment: Environment) -> Any:
                parts = whole(environment) if layout == "tagged" else view(context, whole(environment))
                return bodies[parts[0]](environment + parts[1:])

            return plain

        def branch(environment: Environment, value: Any) -> Any:
            parts = view(context, value)
            recursive, body = branches[parts[0]]
            if not recursive:
                return body(environment + parts[1:])
            context.spend(3)
            fields = zip(parts[1:], recursive, strict=True)
            results = [branch(environment, field) for field, is_recursive in fields if is_recursive]
            return body((*environment, *parts[1:], *results))

        def counted(environment: Environment) -> Any:
            """Recursion on `n` takes `n` steps, so one that cannot end is refused at once."""
            if 3 * (n := whole(environment)) > context.fuel:
                raise OutOfFuel
            return branch(environment, n)

        if self._layouts[layout].is_unary and any(branches[1][0]):
            return counted
        return lambda environment: branch(environment, whole(environment))
