"""Lean's types at run time: how their values are compared, listed, sampled and shown."""

from collections.abc import Callable

from tracker.witness.derived.evaluate.truth import FALSE, TRUE
from tracker.witness.derived.evaluate.types.basic import (
    Angles,
    Integers,
    Listed,
    Lists,
    Reals,
    Type,
    Unknown,
    blocked,
    distinct,
    same_entries,
)
from tracker.witness.derived.evaluate.types.functions import Bijections, Formula, Functions, Table
from tracker.witness.derived.evaluate.types.polynomials import RINGS, Polynomials
from tracker.witness.derived.evaluate.types.structures import Field, Inductive, Subtype

__all__ = [
    "KNOWN",
    "REALS",
    "Angles",
    "Bijections",
    "Field",
    "Formula",
    "Functions",
    "Inductive",
    "Integers",
    "Listed",
    "Lists",
    "Polynomials",
    "Reals",
    "Subtype",
    "Table",
    "Type",
    "Unknown",
    "blocked",
    "distinct",
    "same_entries",
]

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
    "Polynomial": lambda ring: Polynomials(ring) if ring.name in RINGS else Unknown("Polynomial"),
}
