"""Lean's types at run time: how their values are compared, listed, sampled and shown."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, permutations, product
from typing import Any

from flint import fmpq

from tracker.witness.derived.evaluate import truth
from tracker.witness.derived.evaluate.showing import ABOUT, argument, integer_text, real_text
from tracker.witness.derived.evaluate.truth import FALSE, LIKELY, TRUE, UNKNOWN, decide, every
from tracker.witness.numbers import balls
from tracker.witness.numbers.meter import NoValue, OutOfFuel, meter, spend

MAX_LISTED = 100_000

_REALS = [(0, 1), (1, 1), (-1, 1), (2, 1), (1, 2), (-2, 1), (1, 1000), (3, 1), (-1, 2), (100, 1), (7, 5)]
_REALS += [(1, 10**15), (-100, 1), (10, 1), (1, 10), (10**6, 1), (-3, 1), (5, 1), (2, 3), (-37, 10)]


def blocked(name: str) -> NoValue:
    meter.blocker = meter.blocker or name
    return NoValue()


class Type:
    """One of which nothing is known but its name."""

    is_plain = False  # Python's `==` and `hash` are Lean's equality
    is_infinite = False  # false also where that is not known

    def __init__(self, name: str) -> None:
        self.name = name

    def equal(self, a: Any, b: Any) -> int:
        if not self.is_plain:
            raise blocked(self.name)
        return TRUE if a == b else FALSE

    def elements(self) -> Sequence[Any] | None:
        """All of them, each once, if they are few enough."""
        return None

    def listed(self) -> Sequence[Any]:
        if (found := self.elements()) is None:
            raise NoValue
        return found

    def samples(self) -> Sequence[Any]:
        """Some of them, the simplest first."""
        if (found := self.elements()) is None:
            raise blocked(self.name)
        return found

    def show(self, value: Any) -> str:
        return f"{ABOUT}…"


class Integers(Type):
    """ℕ, ℤ, ℕ+, `Fin n` and `ZMod n`."""

    is_plain = True

    def __init__(self, name: str, low: Any = -math.inf, high: Any = math.inf) -> None:
        self.name, self.low, self.high = name, low, high
        self.is_infinite = high == math.inf
        self.modulus = 0 if self.is_infinite else high + 1

    def elements(self) -> Sequence[int] | None:
        if self.is_infinite or self.high - self.low > MAX_LISTED:
            return None
        spend((self.high - self.low) // 4)
        return range(self.low, self.high + 1)

    def samples(self) -> list[int]:
        some = (0, 1, -1, 2, -2, 3, 4, -3, 5, 6, 7, -7, 8, 9, 10, 12, 15, 16, 25, 37, 100)
        return [it for it in some if self.low <= it <= self.high]

    def show(self, value: int) -> str:
        return integer_text(value)


class Reals(Type):
    """ℚ, ℝ and ℝ≥0."""

    is_infinite = True

    def __init__(self, name: str) -> None:
        self.name = name
        self.low = balls.ZERO if name == "NNReal" else None

    def equal(self, a: Any, b: Any) -> int:
        return truth.equal(a, b)

    def samples(self) -> list[Any]:
        return [fmpq(*it) for it in _REALS if self.low is None or it[0] >= 0]

    def show(self, value: Any) -> str:
        return real_text(value)


class Angles(Reals):
    def equal(self, a: Any, b: Any) -> int:
        turns = balls.div(balls.sub(a, b), balls.mul(fmpq(2), balls.pi()))
        known = truth.equal(turns, fmpq((balls.midpoint(turns) + balls.HALF).floor()))
        return known if known or balls.enclosure(turns).rad() < 0.1 else UNKNOWN

    def show(self, value: Any) -> str:
        return f"(({real_text(value)} : ℝ) : Real.Angle)"


class Listed(Type):
    """`Bool` and `Prop`."""

    def __init__(self, name: str, texts: dict[Any, str]) -> None:
        self.name, self.texts, self.is_plain = name, texts, name == "Bool"

    def equal(self, a: Any, b: Any) -> int:
        return truth.truth(a == b) if self.is_plain else truth.equivalent(a, b)

    def elements(self) -> list[Any]:
        return list(self.texts)

    def show(self, value: Any) -> str:
        return self.texts.get(value, f"{ABOUT}…")


class Lists(Type):
    """`List`, `Array`, `Multiset` and `Finset`."""

    def __init__(self, name: str, entry: Type) -> None:
        self.name, self.entry = name, entry
        self.is_ordered = name in ("List", "Array")
        self.is_plain = self.is_ordered and entry.is_plain

    def equal(self, a: Any, b: Any) -> int:
        if not self.is_ordered:
            return same_entries(self.entry, a, b)
        spend(len(a) >> 2)
        return every(map(self.entry.equal, a, b)) if len(a) == len(b) else FALSE

    def elements(self) -> list[Any] | None:
        entries = self.entry.elements() if self.name == "Finset" else None
        if entries is None or len(entries) > 16:
            return None
        spend(2 ** len(entries) * 2)
        return [tuple(it for at, it in enumerate(entries) if n >> at & 1) for n in range(2 ** len(entries))]

    def samples(self) -> list[Any]:
        some = self.entry.samples()[:3]
        return [it for length in range(4) for it in permutations(some, length)]

    def show(self, value: Any) -> str:
        entries = ", ".join(map(self.entry.show, value))
        if self.is_ordered:
            return f"{'#' * (self.name == 'Array')}[{entries}]"
        return f"{{{entries}}}" if value else "∅"


def same_entries(of: Type, left: Sequence[Any], right: Sequence[Any]) -> int:
    """In any order."""
    if len(left) != len(right):
        return FALSE
    spend(len(left) ** 2 >> 3)
    rest, known = list(right), TRUE
    for entry in left:
        matches = [of.equal(entry, it) for it in rest]
        if (best := max(matches)) < LIKELY:
            return FALSE if best == FALSE and known == TRUE else UNKNOWN
        known = min(known, best)
        del rest[matches.index(best)]
    return known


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
    """A function with the text of its Lean term."""

    def __init__(
        self, compute: Callable[[Any], Any], text: Callable[[], str], *, is_line: bool = False
    ) -> None:
        self.compute, self.text, self.is_line = compute, text, is_line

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


class Subtype(Type):
    def __init__(
        self, base: Type, holds: Callable[[Any], int], members: Callable[[], Sequence[Any] | None]
    ) -> None:
        self.name, self.base, self.holds, self._members = "Subtype", base, holds, members
        self.is_plain = base.is_plain

    def equal(self, a: Any, b: Any) -> int:
        return self.base.equal(a, b)

    def elements(self) -> Sequence[Any] | None:
        return self._members()

    def listed(self) -> Sequence[Any]:
        """Where no bound is known, a guess from the first integers."""
        if (found := self.elements()) is not None:
            return found
        if not isinstance(self.base, Integers):
            raise NoValue
        if (reach := min(meter.fuel // 100, 20_000)) < 1000:
            raise OutOfFuel
        found = [it for it in range(max(self.base.low, -reach), reach) if decide(self.holds(it))]
        if not found or max(map(abs, found)) > reach // 2:
            meter.starved = True
            raise NoValue
        meter.guessed = meter.sampled = True
        return found

    def samples(self) -> list[Any]:
        return [it for it in self.base.samples() if self.holds(it) == TRUE]

    def show(self, value: Any) -> str:
        return f"⟨{self.base.show(value)}, by decide⟩"


# Gives the type of a field, or the truth of a proof's statement, from the fields before it.
Field = tuple[bool, Callable[[tuple[Any, ...]], Any]]  # the flag is true for a proof

_NUMERALS = {
    "BitVec",
    "USize",
    "ISize",
    *(f"{sign}Int{bits}" for sign in ("", "U") for bits in (8, 16, 32, 64)),
}
_TEXTS = {"Option.none": "none", "Option.some": "some", "PUnit.unit": "()"}


class Inductive(Type):
    """A value is `(constructor, *fields)`, or the field itself where that is the only one."""

    def __init__(
        self, name: str, constructors: list[tuple[str, list[Field]]], *, wrapper: bool, recursive: bool
    ) -> None:
        self.name, self.constructors, self.wrapper, self.recursive = name, constructors, wrapper, recursive

    def pack(self, index: int, fields: tuple[Any, ...]) -> Any:
        return fields[0] if self.wrapper else (index, *fields)

    def _typed_fields(self, value: Any) -> Iterator[tuple[Type, Any]]:
        index, fields = (0, (value,)) if self.wrapper else (value[0], value[1:])
        types = (of for is_proof, of in self.constructors[index][1] if not is_proof)
        return ((of(fields[:at]), fields[at]) for at, of in enumerate(types))

    def equal(self, a: Any, b: Any) -> int:
        if not self.wrapper and a[0] != b[0]:
            return FALSE
        spend(3)
        others = (b,) if self.wrapper else b[1:]
        return every(
            of.equal(it, other) for (of, it), other in zip(self._typed_fields(a), others, strict=True)
        )

    def _built(self, values: Callable[[Type], Sequence[Any] | None], most: int) -> list[Any] | None:
        found = []
        for index, (_, fields) in enumerate(self.constructors):
            rows: list[tuple[Any, ...]] = [()]
            for is_proof, field in fields:
                if is_proof:
                    rows = [row for row in rows if decide(field(row))]
                    continue
                columns = [values(field(row)) for row in rows]
                if (
                    any(it is None for it in columns)
                    or (count := sum(len(it or ()) for it in columns)) > most
                ):
                    return None
                spend(count)
                rows = [(*row, it) for row, column in zip(rows, columns, strict=True) for it in column or ()]
            found += [self.pack(index, row) for row in rows]
        return found

    def elements(self) -> list[Any] | None:
        return None if self.recursive else self._built(lambda of: of.elements(), MAX_LISTED)

    def samples(self) -> list[Any]:
        def few(of: Type) -> Sequence[Any]:
            return (
                ()
                if isinstance(of, Inductive) and of.recursive
                else of.samples()[: 20 if self.wrapper else 4]
            )

        return list(islice(self._built(few, MAX_LISTED) or (), 40))

    def show(self, value: Any) -> str:
        if self.name in _NUMERALS and type(value) is int:
            return str(value)
        texts = [of.show(it) for of, it in self._typed_fields(value)]
        if self.name in ("ENNReal", "ENat", "WithTop"):
            return texts[0] if texts else "⊤"
        if self.name == "Prod":
            return f"({', '.join(texts)})"
        name, fields = self.constructors[0 if self.wrapper else value[0]]
        rest = iter(texts)
        texts = ["by decide" if is_proof else next(rest) for is_proof, _ in fields]
        if len(self.constructors) == 1 and fields:
            return f"⟨{', '.join(texts)}⟩"
        return " ".join([_TEXTS.get(name, f".{name.rpartition('.')[2]}"), *map(argument, texts)])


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


NATURALS, REALS = Integers("Nat", 0), Reals("Real")
PROPOSITIONS = Listed("Prop", {FALSE: "False", TRUE: "True"})


def _structure(name: str, *constructors: list[Type]) -> Inductive:
    def field(of: Type) -> Field:
        return False, lambda _: of

    return Inductive(
        name, [(name, list(map(field, it))) for it in constructors], wrapper=False, recursive=False
    )


# By name, what makes a type from its arguments.
KNOWN: dict[str, Callable[..., Type]] = {
    "Nat": lambda: NATURALS,
    "Int": lambda: Integers("Int"),
    "PNat": lambda: Integers("PNat", 1),
    "Fin": lambda size: Integers("Fin", 0, size - 1),
    "ZMod": lambda size: Integers("ZMod", 0, size - 1) if size else Integers("ZMod"),
    "Rat": lambda: Reals("Rat"),
    "Real": lambda: REALS,
    "NNReal": lambda: Reals("NNReal"),
    "Real.Angle": lambda: Angles("Real.Angle"),
    "Complex": lambda: _structure("Complex", [REALS, REALS]),
    "ENNReal": lambda: _structure("ENNReal", [], [Reals("NNReal")]),
    "ENat": lambda: _structure("ENat", [], [NATURALS]),
    "WithTop": lambda base: _structure("WithTop", [], [base]),
    "Bool": lambda: Listed("Bool", {False: "false", True: "true"}),
    "Prop": lambda: PROPOSITIONS,
    "List": lambda entry: Lists("List", entry),
    "Array": lambda entry: Lists("Array", entry),
    "Multiset": lambda entry: Lists("Multiset", entry),
    "Finset": lambda entry: Lists("Finset", entry),
    "Function": lambda domain, target: Functions("Function", domain, target),
    "Set": lambda domain: Functions("Set", domain, PROPOSITIONS),
    "Equiv": Bijections,
    "Polynomial": lambda _: Type("Polynomial"),
}
