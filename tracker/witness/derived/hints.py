"""Gathering what Lean needs to prove a statement false at its counterexample."""

from collections.abc import Sequence
from typing import Any

from flint import fmpq

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Context, Environment
from tracker.witness.derived.evaluate.showing import ABOUT, argument, real_text
from tracker.witness.derived.evaluate.theory import Primitive
from tracker.witness.derived.evaluate.truth import FALSE
from tracker.witness.derived.input_terms import InputText
from tracker.witness.derived.instantiation import Instantiation
from tracker.witness.derived.statement import Statement
from tracker.witness.results import ProofHints, Step

Call = tuple[Primitive, str]  # with the text of its argument

_MAX_CALLS = 6
_MAX_EXPONENT = 10**5


class Observations:
    """Of the primitives that were computed."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.clear()

    def clear(self) -> None:
        self.junk: dict[str, None] = {}
        self.calls: dict[Call, None] = {}  # of those with facts, at short fractions
        self.has_huge_power = False

    def __call__(self, primitive: Primitive, arguments: tuple[Any, ...]) -> None:
        if len(self.junk) < 100 and primitive.junk and (note := primitive.junk(self._context, *arguments)):
            self.junk[note] = None
        if primitive.role in ("pow", "pow mod"):
            self.has_huge_power |= abs(arguments[1]) > _MAX_EXPONENT
        if primitive.facts and all(type(x) is fmpq and x.height_bits() < 60 for x in arguments):
            self.calls[primitive, "".join(map(real_text, arguments))] = None


def proof_hints(statement: Statement, texts: list[InputText], calls: Sequence[Call] = ()) -> ProofHints:
    """From the texts of the inputs, and the calls that were observed."""
    calls, instantiation = calls[:_MAX_CALLS], Instantiation(statement, texts)
    hints = ProofHints(
        arguments=instantiation.arguments(),
        definitions=instantiation.definitions(),
        facts=[fact.format(at) for primitive, at in calls for fact in primitive.facts],
        primitives=[primitive.key for primitive in statement.primitives],
        universes=statement.variant.universes,
    )
    for theory in statement.compiler.theories.each:
        reached = [it for it in statement.primitives if theory.primitives.get(it.key) is it]
        if lemmas := list(dict.fromkeys(lemma for primitive in reached for lemma in primitive.lemmas)):
            hints.lemmas.append(lemmas)
        if any(primitive in reached for primitive, _ in calls):
            hints.lemmas_of_facts += theory.lemmas_of_facts
    return hints


def steps(statement: Statement, term: Term, environment: Environment) -> list[Step]:
    """The way into a false proposition, as far as the last quantifier at which a value makes it so."""
    compiler, depth = statement.compiler, len(environment)
    match term:
        case ("and", left, right):
            is_left = compiler.proposition(left, depth)(environment) == FALSE
            rest = steps(statement, left if is_left else right, environment)
            return rest and [("left" if is_left else "right", ""), *rest]
        case ("implies", _, inner):
            rest = steps(statement, inner, environment)
            return rest and [("premise", ""), *rest]
        case ("all", of, body) | ("not", ("exists", of, body)):
            search = compiler.quantifier(of, body, depth, exists=term[0] == "not")
            search.evaluate(environment)
            if search.decisive is None or ABOUT in (text := search.of(environment).show(search.decisive)):
                return []
            rest = steps(
                statement, body if term[0] == "all" else ("not", body), (*environment, search.decisive)
            )
            return [("all" if term[0] == "all" else "none", argument(text)), *rest]
    return []
