"""Putting an input, and what the statement says there, into words."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from flint import fmpq

from tracker.lean.elaborated.records import ChosenType, Input, Premise, Term
from tracker.witness.derived.evaluate.context import Context, Environment
from tracker.witness.derived.evaluate.showing import ABOUT, argument, real_text, value_text
from tracker.witness.derived.evaluate.syntax import comparison, role
from tracker.witness.derived.evaluate.theory import Primitive
from tracker.witness.derived.evaluate.truth import FALSE, TRUE
from tracker.witness.derived.inputs.construction import Built
from tracker.witness.derived.inputs.rules import Defined
from tracker.witness.derived.statement import Statement
from tracker.witness.numbers.balls import Arithmetic, as_real
from tracker.witness.numbers.meter import NO_VALUE, OutOfFuel
from tracker.witness.results import Point, ProofHints, Step
from tracker.witness.search.choices import Chooser, Trial
from tracker.witness.search.values import simplest

_MAX_TEXT = 400
_MAX_JUNK = 3
_MAX_CALLS = 6
_MAX_EXPONENT = 10**5
_FUEL = 50_000_000
_NEGATED = {"=": "≠", "≤": ">", "<": "≥", "∣": "∤"}


@dataclass
class Counterexample:
    point: Point
    hints: ProofHints = field(default_factory=ProofHints)
    junk: list[str] = field(default_factory=list)  # the values that Lean gave only by convention on the way


class _Observations:
    """Of the primitives that were computed."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.clear()

    def clear(self) -> None:
        self.junk: dict[str, None] = {}
        self.calls: dict[tuple[Primitive, str], None] = {}  # of those with facts, at short fractions
        self.has_huge_power = False

    def __call__(self, primitive: Primitive, arguments: tuple[Any, ...]) -> None:
        if len(self.junk) < 100 and primitive.junk and (note := primitive.junk(self._context, *arguments)):
            self.junk[note] = None
        if primitive.role in ("pow", "pow mod"):
            self.has_huge_power |= abs(arguments[1]) > _MAX_EXPONENT
        if primitive.facts and all(type(x) is fmpq and x.height_bits() < 60 for x in arguments):
            self.calls[primitive, "".join(map(real_text, arguments))] = None


def point_at(statement: Statement, trial: Trial, fuel: int) -> Point:
    built = statement.evaluate(Chooser(trial.plan, simplest), fuel).built
    return _point(_named(statement, _input_texts(statement, built)) if built else {})


def counterexample(statement: Statement, trial: Trial, fuel: int) -> Counterexample:
    context, claim, reads = statement.context, statement.variant.text, ""
    observed = statement.observed(seen := _Observations(context))
    case = observed.evaluate(Chooser(trial.plan, simplest), 20 * fuel)
    if case.conclusion != FALSE or case.premises != TRUE:
        case = observed.evaluate(Chooser(trial.plan, simplest), _FUEL, careful=True)
    if not case.built:
        return Counterexample(_point({}, claim=claim))
    # The solver has tried other values on its way, so the notes start afresh from the final ones.
    seen.clear()
    context.calls.clear()
    environment, context.fuel = tuple(case.built.values), _FUEL
    with suppress(*NO_VALUE, OutOfFuel):
        for defined in case.built.defined.values():
            defined.values.clear()
        reads = _reading(observed, observed.conclusion, environment, FALSE)
        for condition in observed.conditions:
            if not condition.prefix or condition not in case.built.met:
                observed.compiler.proposition(condition.term, observed.size)(environment)
    junk, hints = list(seen.junk)[:_MAX_JUNK], _hints(statement, seen)
    with suppress(*NO_VALUE, OutOfFuel):
        hints.steps = _steps(statement, statement.conclusion, environment)
    texts = _input_texts(observed, case.built)
    hints.arguments = list(_arguments(observed, texts))
    return Counterexample(_point(_named(observed, texts), claim=claim, reads=reads), hints, junk)


def _point(inputs: dict[str, str], **reading: Any) -> Point:
    texts = (
        f"{name} {text}" if text.startswith((ABOUT, "as in")) else f"{name} = {text}"
        for name, text in inputs.items()
    )
    return Point(inputs=inputs, text=", ".join(texts), **reading)


def _hints(statement: Statement, seen: _Observations) -> ProofHints:
    calls = list(seen.calls)[:_MAX_CALLS]
    hints = ProofHints(
        facts=[fact.format(at) for primitive, at in calls for fact in primitive.facts],
        has_huge_power=seen.has_huge_power,
    )
    for theory in statement.compiler.theories.each:
        reached = [it for it in statement.primitives if theory.primitives.get(it.key) is it]
        if lemmas := list(dict.fromkeys(lemma for primitive in reached for lemma in primitive.lemmas)):
            hints.lemmas.append(lemmas)
        if any(primitive in reached for primitive, _ in calls):
            hints.lemmas_of_facts += theory.lemmas_of_facts
    return hints


def _steps(statement: Statement, term: Term, environment: Environment) -> list[Step]:
    """The way into a false proposition, as far as the last quantifier at which a value makes it so."""
    compiler, depth = statement.compiler, len(environment)
    match term:
        case ("and", left, right):
            is_left = compiler.proposition(left, depth)(environment) == FALSE
            rest = _steps(statement, left if is_left else right, environment)
            return rest and [("left" if is_left else "right", ""), *rest]
        case ("implies", _, inner):
            rest = _steps(statement, inner, environment)
            return rest and [("premise", ""), *rest]
        case ("all", of, body) | ("not", ("exists", of, body)):
            search = compiler.quantifier(of, body, depth, exists=term[0] == "not")
            search.evaluate(environment)
            if search.decisive is None or ABOUT in (text := search.of(environment).show(search.decisive)):
                return []
            rest = _steps(
                statement, body if term[0] == "all" else ("not", body), (*environment, search.decisive)
            )
            return [("all" if term[0] == "all" else "none", argument(text)), *rest]
    return []


def _input_texts(statement: Statement, built: Built) -> list[str]:
    texts = []
    for slot, (of, value) in enumerate(zip(statement.types, built.values, strict=True)):
        statement.context.fuel = _FUEL
        try:
            if slot in built.defined:
                text = _defined_text(statement, slot, built.defined[slot])
            else:
                text = statement.compiler.compile(of, statement.size)(tuple(built.values)).show(value)
        except (*NO_VALUE, OutOfFuel):
            text = f"{ABOUT}…"
        if text == f"{ABOUT}…" and (definer := statement.construction.definers.get(slot)):
            text = f"{ABOUT}as in `{statement.variant.premises[definer.premise].text}`"
        texts.append(text)
    return texts


def _defined_text(statement: Statement, slot: int, defined: Defined) -> str:
    premises = dict.fromkeys(it.condition.premise for it in statement.construction.rules[slot])
    rules = ", ".join(f"`{statement.variant.premises[it].text}`" for it in premises)
    free = [
        " ".join(argument(of.show(it)) for of, it in zip(defined.domains, at, strict=True))
        + f" ↦ {defined.target.show(defined.values[at])}"
        for at in list(dict.fromkeys(defined.free))[:6]
        if at in defined.values
    ]
    return f"{ABOUT}as in {rules}{', with ' * bool(free)}{', '.join(free)}"


def _named(statement: Statement, texts: list[str]) -> dict[str, str]:
    named: dict[str, str] = {}
    values = iter(texts)
    for binder in statement.variant.binders:
        if isinstance(binder, Input | ChosenType):
            text = next(values) if isinstance(binder, Input) else binder.text
            names = ((binder.name or "x✝") + "'" * primes for primes in count())
            text = text if len(text) <= _MAX_TEXT else f"{ABOUT}{text[:_MAX_TEXT].lstrip(ABOUT)}…"
            named[next(it for it in names if it not in named)] = (
                text.removeprefix(ABOUT) if text.startswith(f"{ABOUT}as in") else text
            )
    return named


def _arguments(statement: Statement, texts: list[str]) -> Iterator[str]:
    """Lean is left to find an input that a premise defines, from a proof of that premise by `rfl`."""
    construction, slots, positions = statement.construction, count(), count()
    unwritten = [slot for slot, text in enumerate(texts) if ABOUT in text]
    definers = [construction.definers.get(slot) for slot in unwritten]
    definers += [it.condition for slot in unwritten for it in construction.rules.get(slot, ()) if it.is_total]
    by_premise = {it.premise: it for it in definers if it}
    for binder in statement.variant.binders:
        if isinstance(binder, Premise):
            definer = by_premise.get(next(positions))
            proof = "rfl" if definer and definer.core[0] == "equal" else "Iff.rfl"
            yield (
                ""
                if not definer
                else f"(fun {'_ ' * len(definer.prefix)}=> {proof})"
                if definer.prefix
                else proof
            )
        elif isinstance(binder, Input):
            yield "_" if (slot := next(slots)) in unwritten else argument(texts[slot])
        else:
            yield argument(binder.text) if isinstance(binder, ChosenType) else "_"


def _reading(statement: Statement, term: Term, environment: Environment, known: int) -> str:
    """The comparison that makes the term as true or false as `known` says, worded as a falsehood."""
    compiler, depth = statement.compiler, len(environment)

    def value(part: Term) -> Any:
        return compiler.compile(part, depth)(environment)

    match term:
        case ("not", inner):
            return _reading(statement, inner, environment, TRUE - known)
        case ("and" | "or" | "implies" as connective, left, right):
            if (connective, known) == ("or", FALSE):
                both = [_reading(statement, it, environment, known) or "False" for it in (left, right)]
                return " ∨ ".join(both)
            if connective != "implies" and compiler.proposition(left, depth)(environment) == known:
                return _reading(statement, left, environment, known)
            return _reading(statement, right, environment, known) if value(right) == known else ""
        case ("iff", left, right) if known == FALSE:
            return f"{value(left) == TRUE} ↔ {value(right) == TRUE}"
        case ("all" | "exists" as kind, of, body) if (kind == "all") == (known == FALSE):
            search = compiler.quantifier(of, body, depth, exists=kind == "exists")
            if search.evaluate(environment) != known:
                return ""
            inner = _reading(statement, body, (*environment, search.decisive), known) or "False"
            at = value(of).show(search.decisive)
            if inner.count(" (at ") == 1 and " ∨ " not in inner:
                return inner.replace(" (at ", f" (at {at}, ")
            return f"{inner} (at {at})"
    compared = comparison(term) or (("∣", *term[2:]) if role(term) == "dvd" else None)
    if compared:
        relation, (first, second) = (
            compared[0],
            _side_texts(statement.context, *(as_real(value(it)) for it in compared[1:])),
        )
    elif term[0] == "equal":
        relation, (first, second) = "=", (value(term[1]).show(value(it)) for it in term[2:])
    else:
        value(term)  # for its notes
        return ""
    if f"{ABOUT}…" in (first, second):
        return ""
    return f"{first[:_MAX_TEXT]} {relation if known == FALSE else _NEGATED[relation]} {second[:_MAX_TEXT]}"


def _side_texts(numbers: Arithmetic, left: Any, right: Any) -> tuple[str, str]:
    """With enough digits to differ."""
    for digits in (8, 16, 40):
        texts = value_text(left, digits), value_text(right, digits)
        if texts[0].lstrip(ABOUT) != texts[1].lstrip(ABOUT) or numbers.order(left, right) not in (1, -1):
            return texts
    return f"{value_text(right)} + {value_text(numbers.sub(left, right), 3)}", value_text(right)
