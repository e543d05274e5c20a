"""A statement as data.

A term is a list whose first entry is its tag. A variable is a position in the environment, which starts with
the statement's inputs; `lambda`, `let`, `all`, `exists`, `subtype` and each field of a case add to it.

    number HEX | variable N | lambda BODY | apply F X | let VALUE BODY | erased | blocked NAME
    primitive KEY ARGS… | call DEFINITION ARGS… | meaning NAME TYPE ARGS…
    construct LAYOUT INDEX FIELDS… | field LAYOUT INDEX X | cases LAYOUT X [RECURSIVE_FIELDS, COUNT, BODY]…
    class X | given X VARIABLES… | text STRING | message X | run NAME X | least P
    true | false | not P | and P Q | or P Q | implies P Q | iff P Q | equal TYPE X Y | if P X Y | decide P
    all TYPE P | exists TYPE P | chosen QUANTIFIER P
    type NAME ARGS… | subtype TYPE P | inductive NAME LAYOUT [CONSTRUCTOR, FIELDS]… | enclosing DISTANCE
    built TYPE BUILDER ARGUMENT_TYPE FUNCTION
    family RECURSIVE LAYOUT [CONSTRUCTOR, FIELDS, WRITTEN]… | only TYPE X | conditional TYPE

`chosen` is a quantifier over types or instances, and `P` is its body at one of them.
`class X` is the class of `X` in a quotient. It is held as `X`, yet equal classes need not hold equal values.
`given X …` is `X`, which is of its type only by proofs about those variables, so it cannot stand before them.
`message X` is the text `X`, whose lack of a value matters only if it is read.
`run NAME X` is `X`, which is the compiled code of that constant and not its definition.
`least P` is the body of an inductive predicate, which holds only by a finite derivation.
`built` is the type `TYPE`, whose values are drawn as results of the function, which Lean calls `BUILDER`.
A type with indices is a `call` of a definition whose body is a `family`.
`only` is a field that the indices fix, and `conditional` is a function from a proof.
The name of an `inductive` is empty unless the type is a library's, so that no namesake is taken for one.
"""

from typing import Any, Literal

from msgspec import Struct

from tracker.model import Finding

Term = Any


class Input(Struct, tag="input", tag_field="tag", array_like=True):
    name: str  # empty where the statement gives none
    type_text: str
    type: Term


class Premise(Struct, tag="premise", tag_field="tag", array_like=True):
    name: str
    text: str
    term: Term
    mentioned: bool  # the rest of the statement uses its proof, and means nothing without it


class ChosenType(Struct, tag="type", tag_field="tag", array_like=True):
    name: str
    text: str


class ChosenInstance(Struct, tag="instance", tag_field="tag", array_like=True):
    type_text: str
    text: str


class Inferred(Struct, tag="inferred", tag_field="tag", array_like=True):
    pass


class Conjunct(Struct, array_like=True):
    text: str
    term: Term


class Call(Struct, array_like=True):
    """An application of one of the project's functions."""

    text: str
    type: Term
    term: Term


class Parts(Struct, array_like=True, frozen=True):
    """Of a conclusion. They only explain a counterexample."""

    conjuncts: tuple[Conjunct, ...] = ()  # none unless there are several
    calls: tuple[Call, ...] = ()

    @property
    def terms(self) -> list[Term]:
        return [it.term for it in self.conjuncts] + [term for it in self.calls for term in (it.type, it.term)]


class Variant(Struct, array_like=True):
    """A statement at one choice of types."""

    binders: list[Input | Premise | ChosenType | ChosenInstance | Inferred]
    text: str  # of the conclusion
    conclusion: Term
    parts: Parts = Parts()
    universes: list[int] = []  # the level at which each universe variable is taken

    @property
    def inputs(self) -> list[Input]:
        return [it for it in self.binders if isinstance(it, Input)]

    @property
    def premises(self) -> list[Premise]:
        return [it for it in self.binders if isinstance(it, Premise)]

    @property
    def terms(self) -> list[Term]:
        binders = [*(it.type for it in self.inputs), *(it.term for it in self.premises)]
        return [*binders, self.conclusion, *self.parts.terms]


class Definition(Struct, tag="definition", tag_field="tag", array_like=True):
    number: int
    name: str
    library: bool
    body: Term


ProbeKind = Literal["constant", "stand-in", "same", "swapped", "answers", "empty", "step", "whole"]


class Probe(Struct, array_like=True):
    """A statement whose truth tells something of another. `ObligationsWorker/Inspect/` explains the kinds."""

    kind: ProbeKind
    about: str  # the definition
    label: str  # the value or the function that is tried, or the goal at the hole
    line: int  # of the hole
    lowered: "Lowered"


class Inspection(Struct, array_like=True, frozen=True):
    """What Lean sees in a statement besides its meaning."""

    findings: tuple[Finding, ...] = ()
    variables: tuple[tuple[str, bool], ...] = ()  # each name, and whether it is implicit
    definitions: tuple[
        tuple[str, bool], ...
    ] = ()  # the project's that it reaches, and whether each is private
    probes: tuple[Probe, ...] = ()


class Lowered(Struct, array_like=True):
    module: str
    name: str
    variants: list[Variant] = []
    blocker: str = ""  # without variants: the constant that stood in the way
    reason: str = ""  # or else what went wrong
    misshapen: list[str] = []  # the libraries' constants that do not have the shapes of the vocabulary
    definitions: dict[int, Definition] = {}  # all that it reaches
    inspection: Inspection | None = None


class Vocabulary(Struct, rename="camel", kw_only=True):
    """All that Lean is told of the theories. `witness/derived/evaluate/theory.py` explains the fields."""

    primitives: list[tuple[str, str]]  # each key, and what it is given
    primitive_shapes: list[tuple[str, list[str]]]  # each name, with the shapes that it may have
    type_shapes: list[tuple[str, list[str]]]  # a type comes after those that its shape names
    layouts: list[str]
    types_with_instances: list[str]
    function_types: list[str]
    sealed: list[str]
    unreachable: list[str]
    followed: list[str]
    premise_classes: list[tuple[str, str]]
    rephrasings: list[tuple[str, str]]
    value_classes: list[str]
    builders: list[tuple[str, str]]
    candidates: list[list[Any]]
    preferred: list[tuple[str, list[list[Any]]]]
    reals: str
    meanings: list[str]  # the project's constants to which it has given a meaning
    real_classes: list[str]  # the project's classes whose types stand for `reals`
