"""What a theory tells the evaluator and Lean of its types and constants. The theories are in `theories/`.

A name alone does not identify a type or a constant, since the libraries change. So each has a *shape*, which
Lean checks. A primitive with another shape has no value, and such a type is taken as any other type is.

The shape of a type lists the fields of each constructor, as `() | Nat` does. That of a constant has `Type`
for each type that it takes, then its values, then its result, as `Type Nat List → List` does. `_` is a type
variable and `Function` is any function type. Instances and proofs are left out, and Lean looks through every
type that the shape does not name.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from graphlib import TopologicalSorter
from itertools import product
from types import MethodType
from typing import TYPE_CHECKING, Any, Literal

from flint import fmpq

from tracker.lean.elaborated.records import Term, Vocabulary
from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.truth import LIKELY, UNLIKELY

if TYPE_CHECKING:
    from tracker.witness.derived.evaluate.ranges import Finder, RangeAnalysis
    from tracker.witness.derived.evaluate.structures import Inductive
    from tracker.witness.derived.evaluate.types import Type

# From an atom that must be true, or false, in an environment of that depth: where the variable must lie.
RangeRule = Callable[["RangeAnalysis", Term, bool, int], "Finder | None"]


@dataclass(frozen=True, eq=False)
class Primitive:
    """A constant that Python computes itself. Every other definition is followed down to these."""

    key: str
    compute: Callable[..., Any]
    role: str = ""  # what the analysis of ranges and equations may assume of it, such as "add" or "le"
    is_pure: bool = False  # otherwise `compute` takes the context first
    # With "types" it gets its types before its values. With "members" it gets only its last argument,
    # a set, as the type of the members.
    given: Literal["values", "types", "members"] = "values"
    junk: Callable[..., Any] | None = None  # from the context and the arguments, words for a junk value
    python: str = ""  # for `witness --new`: `{0}` is an argument, `{0.atom}` the same in brackets if need be
    landmarks: Sequence[float] = ()  # inputs at which a statement about it tends to fail, the likeliest first
    lemmas: Sequence[str] = ()  # with which `norm_num` can compute it
    facts: Sequence[str] = ()  # proofs about its value at a rational `{0}`; one that fails is passed over

    def bound_to(self, context: Context) -> Callable[..., Any]:
        return self.compute if self.is_pure else MethodType(self.compute, context)


def _at_one_choice(context: Context, known: int, *, exists: bool) -> int:
    context.sampled = True
    return max(known, UNLIKELY) if exists else min(known, LIKELY)


_AT_ONE_CHOICE = {
    quantifier: Primitive("a choice of a type", partial(_at_one_choice, exists=quantifier == "exists"))
    for quantifier in ("all", "exists")
}


@dataclass(frozen=True)
class NumberLine:
    """A type of real numbers with the usual sums and products, so that its equations can be solved."""

    is_whole: bool = False
    is_rational: bool = False
    has_negatives: bool = True

    @property
    def is_counting(self) -> bool:
        return self.is_whole and not self.has_negatives

    def of_integer(self, n: int) -> Any:
        return n if self.is_whole else fmpq(n)

    def members(self, context: Context, number: Any) -> tuple[Any, ...]:
        """The real number as a value of the type, or nothing if it is none."""
        if not self.is_whole:
            return (context.exact(number) if self.is_rational else number,)
        whole = context.floor(number)
        return (whole,) if context.equals(number, whole) and (whole >= 0 or self.has_negatives) else ()


@dataclass(frozen=True)
class Layout:
    """How Python holds the values of an inductive type. Each function takes the context first."""

    constructors: Sequence[Callable[..., Any]]
    view: Callable[[Context, Any], tuple[Any, ...]]  # gives the number of the constructor, and the fields
    is_unary: bool = False  # a value is the number of steps that a recursion on it takes


@dataclass(frozen=True, eq=False)
class KnownType:
    """What is known of a type before its arguments have values."""

    name: str
    shape: str  # empty for what Lean's logic itself has
    make: Callable[..., Type]  # from the context and the arguments
    layout: Layout | None = None
    line: NumberLine | None = None
    # Each gives a real number of a value, and two values are equal if all of these are.
    coordinates: Sequence[Callable[[Any], Any]] = ()
    is_function: bool = False
    is_finite_set: bool = False  # a value is the tuple of its members
    has_instances: bool = False  # among its arguments; it is known only with the standard ones
    python: str = ""  # for `witness --new`, the values of an input


@dataclass
class Theory:
    shapes: dict[str, str] = field(default_factory=dict)  # by shape, the constants that have it
    # Types to try for a type variable, each with its place in the first and in the second of two orders.
    # A type is a name, or a tuple of a name and its arguments. The name "→" makes a function type.
    candidates: dict[Any, tuple[int | None, int | None]] = field(default_factory=dict)
    # By a constant that the statement applies to the variable: the types to try before those, in each of the
    # two orders. Those of an earlier constant come first.
    preferred: dict[str, tuple[Sequence[Any], Sequence[Any]]] = field(default_factory=dict)
    value_classes: Sequence[str] = ()  # classes whose instances are values, and are drawn as inputs
    sealed: Sequence[str] = ()  # types whose fields say nothing that Python could compute with
    unreachable: Sequence[str] = ()  # namespaces whose definitions would only lead to the axiom of choice
    followed: Sequence[str] = ()  # definitions in such namespaces that only rephrase primitives
    # By constant, a library's theorem that says what it is, to be followed in place of its definition.
    rephrasings: dict[str, str] = field(default_factory=dict)
    premise_classes: dict[str, str] = field(default_factory=dict)  # by class, what having an instance means
    builders: dict[str, str] = field(default_factory=dict)  # by type, the function that makes its inputs
    folds: dict[str, str] = field(default_factory=dict)  # by definition, Python's name for it, such as `sum`
    lemmas_of_facts: Sequence[str] = ()  # with which `norm_num` makes its primitives' facts usable
    notations: dict[str, Callable[[Inductive, Any], str]] = field(default_factory=dict)  # by inductive type
    types: dict[str, KnownType] = field(default_factory=dict, init=False)
    primitives: dict[str, Primitive] = field(default_factory=dict, init=False)
    rewrites: list[Callable[[Term], Term | None]] = field(default_factory=list, init=False)
    range_rules: list[RangeRule] = field(default_factory=list, init=False)
    recipe_rules: list[Callable[..., Any]] = field(
        default_factory=list, init=False
    )  # see `inputs/recipes.py`

    def type(self, name: str, shape: str, make: Callable[..., Type], **traits: Any) -> None:
        self.types[name] = KnownType(name, shape, make, **traits)

    def define(self, keys: str, compute: Callable[..., Any], role: str = "", **traits: Any) -> None:
        """Commas separate the keys, and `compute` takes the context first.

        A key is a library's constant, alone or followed by its types: `Nat.gcd`, `Div.div Real`. One with
        types applies only to their standard instances. One without must not depend on any instance.
        `_` stands for any type, as in `tsum Real _`, and `Function` for any function type.
        `Matrix(Real)` also fixes the last type that `Matrix` is applied to.
        """
        for key in keys.split(", "):
            self.primitives[key] = Primitive(key, compute, role, **traits)

    def define_pure(self, keys: str, compute: Callable[..., Any], role: str = "", **traits: Any) -> None:
        """The same for a function that is too quick to need fuel."""
        self.define(keys, compute, role, is_pure=True, **traits)


def typed_keys(name: str, *choices: Iterable[str]) -> str:
    """With each choice of a type for each argument."""
    return ", ".join(" ".join((name, *types)) for types in product(*choices))


class Theories:
    """All of them together. `reals` is the type that a project's class of real numbers stands for."""

    def __init__(self, theories: Sequence[Theory], reals: str) -> None:
        self.each, self._reals = theories, reals
        self.types = {name: known for theory in theories for name, known in theory.types.items()}
        self.primitives = {key: known for theory in theories for key, known in theory.primitives.items()}
        self.folds = {name: fold for theory in theories for name, fold in theory.folds.items()}
        self.notations = {name: show for theory in theories for name, show in theory.notations.items()}
        self.range_rules = [rule for theory in theories for rule in theory.range_rules]
        self.recipe_rules = [rule for theory in theories for rule in theory.recipe_rules]
        self._rewrites = [rewrite for theory in theories for rewrite in theory.rewrites]

    def resolved(self, term: Term) -> Term:
        """A term from Lean as nested tuples, with each primitive and known type in place of its name."""
        if not isinstance(term, list):
            return term
        match term := tuple(map(self.resolved, term)):
            case ("number", str(digits)):
                return "number", int(digits, 16)
            case ("type", "unknown", name):
                return "unknown", name
            case ("type", name, *arguments):
                return "type", self.types[name], *arguments
            case ("all" | "exists" as quantifier, ("subtype", base, condition), body):
                return quantifier, base, ("implies" if quantifier == "all" else "and", condition, body)
            case ("chosen", quantifier, body):
                return "primitive", _AT_ONE_CHOICE[quantifier], body
            case ("primitive", key, *arguments):
                term = "primitive", self.primitives[key], *arguments
        return next(filter(None, (rewrite(term) for rewrite in self._rewrites)), term)

    def vocabulary(self, meanings: Iterable[str] = (), real_classes: Iterable[str] = ()) -> Vocabulary:
        shapes: dict[str, list[str]] = {}
        for theory in self.each:
            for shape, names in theory.shapes.items():
                for name in names.split():
                    shapes.setdefault(name, []).append(shape)
        types = {name: known for name, known in self.types.items() if known.shape}
        named = {name: (types.keys() & known.shape.split()) - {name} for name, known in types.items()}
        order = TopologicalSorter({name: sorted(others) for name, others in named.items()}).static_order()
        return Vocabulary(
            primitives=[(key, primitive.given) for key, primitive in self.primitives.items()],
            primitive_shapes=list(shapes.items()),
            type_shapes=[(name, [types[name].shape]) for name in order],
            layouts=[name for name, known in types.items() if known.layout],
            types_with_instances=[name for name, known in types.items() if known.has_instances],
            function_types=[name for name, known in types.items() if known.is_function],
            sealed=[name for theory in self.each for name in theory.sealed],
            unreachable=[name for theory in self.each for name in theory.unreachable],
            followed=[name for theory in self.each for name in theory.followed],
            rephrasings=[pair for theory in self.each for pair in theory.rephrasings.items()],
            premise_classes=[pair for theory in self.each for pair in theory.premise_classes.items()],
            value_classes=[name for theory in self.each for name in theory.value_classes],
            builders=[pair for theory in self.each for pair in theory.builders.items()],
            candidates=[self._candidates(0), self._candidates(1)],
            preferred=[
                (head, list(map(list, orders)))
                for theory in self.each
                for head, orders in theory.preferred.items()
            ],
            reals=self._reals,
            meanings=sorted(meanings),
            real_classes=sorted(real_classes),
        )

    def _candidates(self, order: int) -> list[Any]:
        places = {of: both[order] for theory in self.each for of, both in theory.candidates.items()}
        ranked = {of: place for of, place in places.items() if place is not None}
        return sorted(ranked, key=ranked.__getitem__)
