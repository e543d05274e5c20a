"""Multisets and finite sets, as tuples in any order, and sets, as functions into `Prop`."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Functions, Printable
from tracker.witness.derived.evaluate.showing import argument
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.truth import FALSE, TRUE
from tracker.witness.derived.evaluate.types import Propositions, Type
from tracker.witness.numbers.balls import ZERO
from tracker.witness.theories.lists import Collections, List, contains, integers_between, same_entries

theory = Theory(
    shapes={
        "Nat → Finset": "Finset.range",
        "Type _ _ → Finset": "Finset.Icc Finset.Ico Finset.Ioc Finset.Ioo",
        "Type Multiset _ → Prop": "Multiset.Mem",
        "Type → Finset": "Finset.univ",
        "Type → Nat": "Fintype.card Nat.card",
        "Type → Prop": "Finite",
        "Type Set → _": "SupSet.sSup InfSet.sInf",
    },
    premise_classes={"Fintype": "Finite"},
    folds={"Finset.sum": "sum", "Finset.prod": "math.prod"},
)


class Multisets(Collections):
    def equal(self, a: List, b: List) -> int:
        return same_entries(self.entry, a, b)

    def show(self, value: List) -> str:
        return f"{{{', '.join(map(self.entry.show, value))}}}" if value else "∅"


class FiniteSets(Multisets):
    def of_entries(self, entries: Sequence[Any]) -> List:
        return tuple(self.entry.distinct(entries))

    def elements(self) -> list[Any] | None:
        if (entries := self.entry.elements()) is None or len(entries) > 16:
            return None
        self.context.spend(2 ** len(entries) * 2)
        return [tuple(x for at, x in enumerate(entries) if n >> at & 1) for n in range(2 ** len(entries))]


class Sets(Functions):
    drawn_ones = "only simple sets"

    def __init__(self, context: Context, domain: Type) -> None:
        super().__init__(context, domain, Propositions(context))
        self.name = "Set"

    def _table_text(self, exceptions: dict[str, str], usual: str | None) -> str:
        listed = f"{{{', '.join(exceptions)}}}"
        if usual == self.target.show(TRUE):
            return f"{listed}ᶜ" if exceptions else "Set.univ"
        return listed if exceptions else "∅"

    def _draw_by_formula(self, source: Source) -> Printable | None:
        if self.domain.name != "Real" or source.count(0, 2) != 1:
            return None
        low, high, at_most = self.domain.draw(source), self.domain.draw(source), self.context.at_most
        return Printable(
            lambda x: min(at_most(low, x), at_most(x, high)),
            lambda: f"Set.Icc {argument(self.domain.show(low))} {argument(self.domain.show(high))}",
        )


theory.type("Multiset", "Quot", lambda _, entry: Multisets("Multiset", "multisets", entry))
theory.type(
    "Finset", "Multiset", lambda _, entry: FiniteSets("Finset", "finite sets", entry), is_finite_set=True
)
theory.type("Set", "Function", Sets, is_function=True)


def _interval(name: str, first: int, last: int, **traits: Any) -> None:
    """It runs from its lower end plus `first` to its upper end plus `last`."""
    theory.define(
        f"Finset.{name} Nat, Finset.{name} Int",
        lambda context, low, high: integers_between(context, low + first, high + last + 1),
        "below" if last else "up to",
        **traits,
    )


theory.define(
    "Finset.range",
    lambda context, stop: integers_between(context, 0, stop),
    "below",
    python="range({0})",
    lemmas=["Finset.sum_range_succ", "Finset.prod_range_succ"],
)
_interval(
    "Icc", 0, 0, python="range({0}, {1} + 1)", lemmas=["Finset.sum_Icc_succ_top", "Finset.prod_Icc_succ_top"]
)
_interval("Ico", 0, -1, python="range({0}, {1})")
_interval("Ioc", 1, 0)
_interval("Ioo", 1, -1)
theory.define_pure("Multiset.Mem", contains, "contains", given="types")
# Any two `Fintype` instances of a type are equal, so these need not look at the instance.
theory.define_pure(
    "Finset.univ",
    lambda of: tuple(of.listed()),
    given="types",
    lemmas=["Fin.sum_univ_succ", "Fin.prod_univ_succ"],
)
theory.define_pure("Fintype.card, Nat.card", lambda of: len(of.listed()), given="types")
theory.define_pure(
    "Finite", lambda of: FALSE if of.is_infinite else of.listed() is not None and TRUE, given="types"
)


def _extreme(keys: str, choose: Callable[[Context, Any, Any], Any], zero: Any) -> None:
    """The supremum or the infimum of a set that is finite."""
    name = keys.split()[0].partition(".")[2]

    def compute(context: Context, members: Type) -> Any:
        if (found := members.elements()) is None:
            raise context.blocked(name)
        return reduce(lambda a, b: choose(context, a, b), found) if found else zero

    theory.define(
        keys, compute, given="members", junk=lambda _, members: not members.elements() and f"{name} ∅ is 0"
    )


_extreme("SupSet.sSup Real", Context.maximum, ZERO)
_extreme("InfSet.sInf Real", Context.minimum, ZERO)
_extreme("SupSet.sSup Nat, SupSet.sSup Int", lambda _, a, b: max(a, b), 0)
_extreme("InfSet.sInf Int", lambda _, a, b: min(a, b), 0)
