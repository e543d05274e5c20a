"""Functions, sets and bijections."""

import math
from collections.abc import Callable, Sequence
from itertools import permutations, product
from typing import Any

from tracker.witness.derived.evaluate.showing import ABOUT
from tracker.witness.derived.evaluate.truth import LIKELY, TRUE, decide, every
from tracker.witness.derived.evaluate.types.basic import MAX_LISTED, Type
from tracker.witness.numbers.meter import NoValue, meter, spend


class Table:
    """A function with given values at some arguments, and one value everywhere else."""

    def __init__(self, of: "Functions", keys: Sequence[Any], values: Sequence[Any], rest: Any = None) -> None:
        self.of, self.keys, self.values, self.rest = of, keys, values, rest
        self._by_key = dict(zip(keys, values, strict=True)) if of.domain.is_plain else None

    def __call__(self, key: Any) -> Any:
        if self._by_key is not None:
            value = self._by_key.get(key, self.rest)
        else:
            spend(2 * len(self.keys))
            found = (at for at, it in enumerate(self.keys) if decide(self.of.domain.equal(key, it)))
            value = self.rest if (at := next(found, None)) is None else self.values[at]
        if value is None:
            raise NoValue
        return value


class Formula:
    """A function with the text of its Lean term. If it has a `degree`, it is a polynomial of at most that."""

    def __init__(
        self, compute: Callable[[Any], Any], text: Callable[[], str], *, degree: int | None = None
    ) -> None:
        self.compute, self.text, self.degree = compute, text, degree

    def __call__(self, x: Any) -> Any:
        return self.compute(x)


class Functions(Type):
    """A set is a function into `Prop`."""

    def __init__(self, name: str, domain: Type, target: Type) -> None:
        self.name, self.domain, self.target = name, domain, target

    def equal(self, a: Any, b: Any) -> int:
        if a is b:
            return TRUE
        if (keys := self.domain.elements()) is not None:
            return every(self.target.equal(a(key), b(key)) for key in keys)
        meter.sampled = True
        return min(LIKELY, every(self.target.equal(a(key), b(key)) for key in self.domain.samples()))

    def elements(self) -> list[Any] | None:
        keys, values = self.domain.elements(), self.target.elements()
        if keys is None or values is None or len(keys) > 16 or len(values) ** len(keys) > MAX_LISTED:
            return None
        spend(len(values) ** len(keys) * 3)
        return [Table(self, keys, it) for it in product(values, repeat=len(keys))]

    def samples(self) -> list[Any]:
        found: list[Any] = [Table(self, (), (), it) for it in self.target.samples()[:4]]
        if self.domain.name == self.target.name and self.domain.name in ("Nat", "Int", "Rat", "Real"):
            found.insert(1, Formula(lambda x: x, lambda: "fun x => x"))
        return found

    def show(self, value: Any) -> str:
        if isinstance(value, Formula):
            return value.text()
        if not isinstance(value, Table):
            keys = self.domain.elements()
            if keys is None or len(keys) > 30:
                return f"{ABOUT}…"
            value = Table(self, keys, [value(key) for key in keys])
        rest = value.values[-1] if value.rest is None and value.values else value.rest
        pairs = [(self.domain.show(key), self.target.show(value(key))) for key in value.keys]
        otherwise = "nofun" if rest is None else self.target.show(rest)
        pairs = [it for it in dict(pairs).items() if it[1] != otherwise]
        if self.name == "Set":
            listed = "{" + ", ".join(key for key, _ in pairs) + "}"
            if rest == TRUE:
                return f"{listed}ᶜ" if pairs else "Set.univ"
            return listed if pairs else "∅"
        if rest is None:
            return otherwise
        cases = "".join(f"if x = {key} then {it} else " for key, it in pairs)
        return f"fun {'x' if pairs else '_'} => {cases}{otherwise}"


class Bijections(Type):
    """`Equiv`: the structure of a function and its inverse."""

    def __init__(self, domain: Type, target: Type) -> None:
        self.name = "Equiv"
        self.forth, self.back = Functions("Function", domain, target), Functions("Function", target, domain)

    def of(self, keys: Sequence[Any], values: Sequence[Any]) -> Any:
        return 0, Table(self.forth, keys, values), Table(self.back, values, keys)

    def equal(self, a: Any, b: Any) -> int:
        return self.forth.equal(a[1], b[1])

    def elements(self) -> list[Any] | None:
        keys, values = self.forth.domain.elements(), self.forth.target.elements()
        if keys is None or values is None or len(keys) > 8:
            return None
        spend(math.factorial(len(keys)) * 6)
        return [self.of(keys, it) for it in permutations(values)] if len(keys) == len(values) else []

    def show(self, value: Any) -> str:
        return f"⟨{self.forth.show(value[1])}, {self.back.show(value[2])}, by decide, by decide⟩"
