"""Putting an input, and what the statement says there, into words."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from tracker.lean.elaborated.records import ChosenType, Input
from tracker.witness.derived import hints, readings
from tracker.witness.derived.evaluate.context import Environment
from tracker.witness.derived.evaluate.showing import ABOUT
from tracker.witness.derived.evaluate.truth import FALSE, LIKELY, TRUE
from tracker.witness.derived.input_terms import InputText, input_texts
from tracker.witness.derived.statement import Case, Statement
from tracker.witness.numbers.meter import NO_VALUE, OutOfFuel
from tracker.witness.results import Point, ProofHints
from tracker.witness.search.choices import Chooser, Trial
from tracker.witness.search.values import simplest

_MAX_TEXT = 400  # of one value in a line
_MAX_JUNK = 3
# The wording evaluates parts of the statement again and again, but must not take much longer than the search.
_REPEATS, _LEAST_FUEL, _AMPLE_FUEL = 20, 500_000, 3_000_000


@dataclass
class Counterexample:
    point: Point
    hints: ProofHints = field(default_factory=ProofHints)
    junk: list[str] = field(default_factory=list)  # the values that Lean gave only by convention on the way
    ran: list[str] = field(default_factory=list)  # the constants whose compiled code it rests on

    @property
    def notes(self) -> list[str]:
        notes = [f"in Lean, {junk}" for junk in self.junk]
        if names := ", ".join(f"`{name}`" for name in self.ran):
            notes.append(f"it comes from running the code of {names}, which Lean's kernel cannot unfold")
        return notes

    @property
    def reason(self) -> str:
        """All of it in one line."""
        at = self.point
        text = f"`{at.conjunct}`" if at.conjunct else at.reads or f"`{at.claim}`"
        text += f" is false{' at ' * bool(at.inputs)}{at.text}"
        text += f", where {at.outputs_text}" if at.outputs else ""
        text += f", and reads {at.reads}" if at.conjunct and at.reads else ""
        return text + (f" ({'; '.join(self.junk)})" if self.junk else "")


def point_at(statement: Statement, trial: Trial, fuel: int) -> Point:
    built = statement.evaluate(Chooser(trial.plan, simplest), fuel).built
    return _point(statement, input_texts(statement, built)) if built else Point(inputs={}, text="")


def example_at(statement: Statement, trial: Trial, fuel: int) -> Point:
    """A case that met the premises, with the sides of the conclusion or the instance of its `∃`."""
    case = statement.evaluate(Chooser(trial.plan, simplest), fuel)
    if not case.built:
        return Point(inputs={}, text="")
    point = _point(statement, input_texts(statement, case.built))
    point.claim, statement.context.fuel = statement.variant.text, fuel
    if case.conclusion >= LIKELY:
        with suppress(*NO_VALUE, OutOfFuel):
            point.reads = readings.sides(statement, tuple(case.built.values))
            point.instance = _line(readings.instances(statement, tuple(case.built.values)))
    return point


def undecided_part(statement: Statement, trial: Trial, fuel: int) -> str:
    """What kept a case from being decided."""
    case = statement.evaluate(Chooser(trial.plan, simplest), fuel)
    if not case.built:
        return "an input could not be built"
    if case.premises >= LIKELY:
        return "the conclusion was neither shown true nor false"
    statement.context.fuel = fuel
    with suppress(OutOfFuel):
        for condition in statement.conditions:
            check = statement.compiler.proposition(condition.term, statement.size)
            if condition not in case.built.met and check(tuple(case.built.values)) < LIKELY:
                premise = statement.variant.premises[condition.premise].text
                return f"the premise `{premise}` was neither shown true nor false"
    return "a premise was neither shown true nor false"


def bare_counterexample(statement: Statement, case: Case) -> Counterexample:
    """Only the inputs, which takes next to no evaluation. The context must be as that case has left it."""
    assert case.built
    ran = sorted(statement.context.ran)
    point = _point(statement, texts := input_texts(statement, case.built))
    point.claim = statement.variant.text
    return Counterexample(point, hints.proof_hints(statement, texts), ran=ran)


def counterexample(statement: Statement, trial: Trial, cost: int) -> Counterexample | None:
    """From the cost of the case that was found. There is nothing if it cannot be evaluated again."""
    context = statement.context
    fuel = max(min(_LEAST_FUEL + _REPEATS * cost, _AMPLE_FUEL), 3 * cost)
    observed = statement.observed(seen := hints.Observations(context))
    case = observed.evaluate(Chooser(trial.plan, simplest), fuel)
    if case.conclusion != FALSE or case.premises != TRUE:
        case = observed.evaluate(Chooser(trial.plan, simplest), fuel, careful=True)
    if not case.built or case.conclusion != FALSE:
        return None
    ran = sorted(context.ran)
    # The solver has tried other values on its way, so the notes start afresh from the final ones.
    seen.clear()
    context.calls.clear()
    environment, context.fuel, reads = tuple(case.built.values), fuel, ""
    with suppress(*NO_VALUE, OutOfFuel):
        for defined in case.built.defined.values():
            defined.values.clear()
        reads = readings.reading(observed, observed.conclusion, environment, FALSE)
        for condition in observed.conditions:
            if not condition.prefix or condition not in case.built.met:
                observed.compiler.proposition(condition.term, observed.size)(environment)
    junk, calls, has_huge_power = list(seen.junk)[:_MAX_JUNK], list(seen.calls), seen.has_huge_power
    texts = input_texts(observed, case.built)
    point, needed = _point(statement, texts), hints.proof_hints(statement, texts, calls)
    point.claim, point.reads, needed.has_huge_power = statement.variant.text, reads, has_huge_power
    context.fuel = fuel
    with suppress(*NO_VALUE, OutOfFuel):
        needed.steps = hints.steps(statement, statement.conclusion, environment)
        _add_parts(point, statement, environment)
    return Counterexample(point, needed, junk, ran)


def _add_parts(point: Point, statement: Statement, environment: Environment) -> None:
    if failing := readings.failing_conjunct(statement, environment):
        point.conjunct, point.reads = failing[0], readings.reading(statement, failing[1], environment, FALSE)
    claim = point.conjunct or point.claim
    outputs = readings.outputs(statement, environment, claim, has_sides=bool(point.reads))
    point.outputs, point.outputs_text = outputs, _line(outputs)


def _point(statement: Statement, texts: list[InputText]) -> Point:
    named: dict[str, str] = {}
    values = iter(texts)
    for binder in statement.variant.binders:
        if isinstance(binder, Input | ChosenType):
            names = (_name(binder) + "'" * primes for primes in count())
            name = next(it for it in names if it not in named)
            named[name] = next(values).text if isinstance(binder, Input) else binder.text
    return Point(inputs=named, text=_line(named))


def _name(binder: Input | ChosenType) -> str:
    """One that has none, such as an instance, is known by its type, as in Lean."""
    return binder.name or (f"‹{binder.type_text}›" if isinstance(binder, Input) else "_")


def _line(values: dict[str, str]) -> str:
    def equation(name: str, text: str) -> str:
        if len(text) > _MAX_TEXT:
            text = f"{ABOUT}{text[:_MAX_TEXT].lstrip(ABOUT)}…"
        return f"{name} {text}" if text.startswith(ABOUT) else f"{name} = {text}"

    return ", ".join(equation(name, text) for name, text in values.items())
