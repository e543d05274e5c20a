"""What the types of numbers share, for the theories that work over any of them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Environment
from tracker.witness.derived.evaluate.functions import Formula
from tracker.witness.derived.evaluate.showing import argument
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.theory import Primitive
from tracker.witness.derived.evaluate.types import Type


class Ring(Type, ABC):
    """Or a semiring, in which nothing is subtracted."""

    @property
    def polynomial_domains(self) -> Sequence[str]:
        """The names of the types from which a function into this one may be drawn as a polynomial."""
        return ()

    @abstractmethod
    def cast(self, number: Any) -> Any:
        """Of a number from a ring that this one contains."""

    @abstractmethod
    def add(self, a: Any, b: Any) -> Any: ...

    @abstractmethod
    def sub(self, a: Any, b: Any) -> Any: ...

    @abstractmethod
    def mul(self, a: Any, b: Any) -> Any: ...

    def sample_functions(self, domain: Type) -> list[Any]:
        if not (domain.name == self.name and self.name in self.polynomial_domains):
            return []
        return [self.polynomial([self.cast(0), self.cast(1)])]

    def draw_function(self, domain: Type, source: Source) -> Any:
        if domain.name in self.polynomial_domains and (degree := source.count(0, 3)) in (1, 2):
            return self.polynomial([self.draw(source) for _ in range(degree + 1)])
        return None

    def polynomial(self, coefficients: list[Any]) -> Formula:
        """The function with these coefficients, the constant one first."""
        add, mul, cast = (
            Primitive(f"{role} {self.name}", compute, role, is_pure=True)
            for role, compute in (("add", self.add), ("mul", self.mul), ("cast", self.cast))
        )
        x = "primitive", cast, ("variable", len(coefficients))
        body: Term = "variable", len(coefficients) - 1
        for slot in reversed(range(len(coefficients) - 1)):
            body = "primitive", add, ("primitive", mul, body, x), ("variable", slot)

        def code(environment: Environment) -> Any:
            self.context.spend(2)
            return _value(body, environment)

        return Formula(body, tuple(coefficients), code, partial(self._polynomial_text, coefficients))

    def _polynomial_text(self, coefficients: list[Any]) -> str:
        terms = [
            f"{argument(shown)}{('', ' * x', ' * x ^ 2')[power]}".removeprefix("1 * ")
            for power, coefficient in enumerate(coefficients)
            if (shown := self.show(coefficient)) != "0"
        ]
        return f"fun x => {' + '.join(reversed(terms)) or 0}"


def _value(term: Term, environment: Environment) -> Any:
    if term[0] == "variable":
        return environment[term[1]]
    return term[1].compute(*[_value(part, environment) for part in term[2:]])
