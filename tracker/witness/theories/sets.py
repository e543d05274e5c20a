"""Multisets and finite sets, as tuples in any order, and sets, as functions into `Prop`."""

from collections.abc import Sequence
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Functions, Printable, Table
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.syntax import known_type, role
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.truth import FALSE, TRUE
from tracker.witness.derived.evaluate.types import Propositions, Type
from tracker.witness.theories.convex_shapes import draw_convex_set
from tracker.witness.theories.lists import Collections, List, contains, integers_between, same_entries

theory = Theory(
    shapes={
        "Nat → Finset": "Finset.range",
        "Type _ _ → Finset": "Finset.Icc Finset.Ico Finset.Ioc Finset.Ioo",
        "Type Multiset _ → Prop": "Multiset.Mem",
        "Type → Finset": "Finset.univ",
        "Type → Nat": "Fintype.card Nat.card",
        "Type → Prop": "Finite",
    },
    # By their definitions, these would range over all sets.
    rephrasings={"Set.iUnion": "Set.mem_iUnion", "Set.iInter": "Set.mem_iInter"},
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

    def samples(self) -> list[Any]:
        points = self.domain.samples()[:2]
        lone = (Table(self, [x], [inside], TRUE - inside) for inside in (TRUE, FALSE) for x in points)
        return [*super().samples(), *lone]

    def show(self, value: Any) -> str:
        if isinstance(value, Table) and value.rest is None:  # on a finite type
            return self._table_text({self.domain.show(x): "" for x in value.keys if value(x) == TRUE}, None)
        return super().show(value)

    def _table_text(self, exceptions: dict[str, str], usual: str | None) -> str:
        listed = f"{{{', '.join(exceptions)}}}"
        if usual == self.target.show(TRUE):
            return f"{listed}ᶜ" if exceptions else "Set.univ"
        return listed if exceptions else "∅"

    def _draw_by_formula(self, source: Source) -> Printable | None:
        return draw_convex_set(self.domain, source)


def set_of(sets: Type, members: Sequence[Any]) -> Any:
    """The set or the finite set with these members, which must be distinct."""
    return (
        Table(sets, members, [TRUE] * len(members), FALSE) if isinstance(sets, Functions) else tuple(members)
    )


def is_membership(term: Term, slot: int, of: Term, member: int) -> bool:
    """Whether it says that the variable at `member` is in the one at `slot`, which is of that type."""
    if (known := known_type(of)) and known.is_finite_set:
        entries = "field", "wrapper", 0, ("variable", slot)
        return role(term) == "contains" and term[-2:] == (entries, ("variable", member))
    return bool(known and known.is_function and term == ("apply", ("variable", slot), ("variable", member)))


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
theory.define_pure("Fintype.card", lambda of: len(of.listed()), "extent", given="types")
theory.define_pure(
    "Nat.card",
    lambda of: 0 if of.is_infinite else len(of.listed()),
    "extent",
    given="types",
    junk=lambda _, of: of.is_infinite and "Nat.card of an infinite type is 0",
)
theory.define_pure(
    "Finite",
    lambda of: FALSE if of.is_infinite else of.listed() is not None and TRUE,
    "extent",
    given="types",
)
