"""A statement that is ready to be evaluated, and what one input shows of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any

from tracker.lean.elaborated.records import Term, Variant
from tracker.witness.derived.evaluate.compiler import Compiler, Meaning, Observer
from tracker.witness.derived.evaluate.context import Code, Context, Environment
from tracker.witness.derived.evaluate.definitions import Definitions
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.syntax import comparison, literals, primitives, subterms
from tracker.witness.derived.evaluate.theory import Primitive
from tracker.witness.derived.evaluate.truth import FALSE, LIKELY, TRUE, UNKNOWN, UNLIKELY
from tracker.witness.derived.inputs.conditions import Condition, split
from tracker.witness.derived.inputs.construction import Built, Construction
from tracker.witness.numbers import balls
from tracker.witness.numbers.meter import NO_VALUE, OutOfFuel
from tracker.witness.search.choices import Chooser, Rejected
from tracker.witness.search.trials import Kind

_MAX_MEASURED = 4
_MAX_LITERAL_OF_CODE = 10**5  # larger ones are masks and multipliers, and would stretch the search


@dataclass(slots=True)
class Case:
    kind: Kind = "undecided"
    built: Built | None = None
    premises: int = UNKNOWN
    conclusion: int = UNKNOWN
    excluded_by: int = -1  # the position of a condition
    sides: list[tuple[float, float]] = field(default_factory=list)  # of that condition, or of the conclusion
    out_of_fuel: bool = False
    starved: bool = False  # more fuel might have made it certain
    tied: bool = False
    sampled: bool = False
    guessed: bool = False  # it rests on a value that was taken from samples
    estimated: bool = False  # it rests on the estimate of a limit
    outgrown: bool = False  # no constant that an `∃` chose was large enough
    blocker: str = ""
    meanings: frozenset[str] = frozenset()
    bounds: set[str] = field(default_factory=set)  # those of drawing its inputs
    cost: int = 0

    @property
    def is_suspect(self) -> bool:
        """It would be a counterexample, but for a sample, a tie or a meaning."""
        return self.kind == "undecided" and self.premises >= LIKELY and self.conclusion == FALSE


class Statement:
    """Inputs are built `without` the premise at that position, which counts only if it `rechecks`."""

    def __init__(
        self,
        variant: Variant,
        context: Context,
        definitions: Definitions,
        meanings: Mapping[str, Meaning],
        without: int | None = None,
        *,
        rechecks: bool = False,
        observer: Observer | None = None,
    ) -> None:
        self.variant, self.without, self.size = variant, without, len(variant.inputs)
        self.context, self.compiler = context, Compiler(context, definitions, meanings, observer)
        resolved = definitions.theories.resolved
        self.types = [resolved(it.type) for it in variant.inputs]
        self.premises = [resolved(it.term) for it in variant.premises]
        self.conclusion = resolved(variant.conclusion)
        written = (*self.types, *self.premises, self.conclusion, *definitions.own_bodies())
        values = (part[1] for term in written for part in subterms(term) if part[0] in ("number", "text"))
        context.literals = list(dict.fromkeys(values))
        context.roles = {primitive.role for term in written for primitive in primitives(term)}
        self.conditions: list[Condition] = [
            it for at, term in enumerate(self.premises) for it in split(at, term, self.size)
        ]
        kept = [it for it in self.conditions if it.premise != without]
        self.construction = Construction(self.types, kept, self.compiler)
        self.rechecks, self.conditions = rechecks, self.conditions if rechecks else kept
        self._checks = [
            (it, self.compiler.proposition(it.term, self.size), _cost(it.term), self._sides(it.term))
            for it in self.conditions
        ]
        self._claim = self.compiler.proposition(self.conclusion, self.size)
        parts = (it for it in split(0, self.conclusion, self.size) if not it.prefix)
        compared = [(it.core, found[0]) for it in parts if (found := comparison(it.core)) and found[0] != "="]
        self.relations = [relation for _, relation in compared[:_MAX_MEASURED]]
        self._measured = [self._sides(term) for term, _ in compared[:_MAX_MEASURED]]
        self._claim_cost = _cost(self.conclusion) * (1 + bool(compared))

    def without_premise(self, position: int, *, rechecks: bool = False) -> "Statement":
        return Statement(
            self.variant,
            self.context,
            self.compiler.definitions,
            self.compiler.meanings,
            position,
            rechecks=rechecks,
        )

    def observed(self, observer: Observer) -> "Statement":
        return Statement(
            self.variant,
            self.context,
            self.compiler.definitions,
            self.compiler.meanings,
            self.without,
            rechecks=self.rechecks,
            observer=observer,
        )

    @cached_property
    def primitives(self) -> list[Primitive]:
        """All that it reaches."""
        terms = chain(self.premises, [self.conclusion], self.compiler.definitions.bodies())
        return list(dict.fromkeys(chain.from_iterable(map(primitives, terms))))

    @property
    def literals(self) -> list[float]:
        """The numbers that are worth trying as inputs, the likeliest first."""
        written = [n for term in (*self.premises, self.conclusion) for n in literals(term) if n < 1e15]
        landmarks = [x for primitive in self.primitives for x in primitive.landmarks]
        in_code = [n for n in self.context.literals if type(n) is int and n < _MAX_LITERAL_OF_CODE]
        return list(dict.fromkeys([*landmarks[:2], *written, *landmarks, *in_code]))[:20]

    @property
    def blocker(self) -> str:
        """A constant that leaves nothing to search for."""
        terms = (self.conclusion, *(it.core for it in self.conditions if not it.prefix))
        return next((it[1] for it in terms if it[0] == "blocked"), "")

    def evaluate(self, chooser: Chooser, fuel: int, *, careful: bool = False) -> Case:
        context = self.context
        context.start(fuel, careful=careful)
        source = Source(chooser, context)
        case = Case(bounds=source.bounds)
        try:
            case.built = self.construction.build(source)
            self._judge(case, case.built)
        except Rejected:
            case.kind = "rejected"
        except OutOfFuel:
            case.out_of_fuel = True
        except NO_VALUE:
            pass
        case.tied, case.sampled, case.blocker = context.tied, context.sampled, context.blocker
        case.guessed, case.estimated, case.outgrown = context.guessed, context.estimated, context.outgrown
        case.starved = case.out_of_fuel or (context.starved and case.conclusion != TRUE)
        case.meanings, case.cost = frozenset(context.meanings), fuel - context.fuel
        return case

    def _judge(self, case: Case, built: Built) -> None:
        environment, known, context = tuple(built.values), TRUE, self.context
        for position, (condition, check, cost, sides) in enumerate(self._checks):
            if condition in built.met:
                continue
            context.fuel -= cost
            if (holds := check(environment)) < UNKNOWN:
                case.kind, case.excluded_by, case.premises = "excluded", position, holds
                case.sides = _measure([sides] if sides else [], environment)
                return
            known = min(known, holds)
        case.premises = known
        if known < LIKELY:
            return
        context.fuel -= self._claim_cost
        case.conclusion = self._claim(environment)
        if context.estimated:
            case.conclusion = max(case.conclusion, UNLIKELY)
        if case.conclusion >= LIKELY:
            case.kind = "passed"
            case.sides = _measure(self._measured, environment)
        elif case.conclusion == FALSE and known == TRUE and not (context.guessed or context.meanings):
            case.kind = "failed"

    def _sides(self, term: Term) -> Any:
        found = comparison(term)
        return found and [self.compiler.compile(side, self.size) for side in found[1:]]


def _cost(term: Term) -> int:
    return sum(1 for _ in subterms(term)) // 3


def _measure(pairs: list[list[Code]], environment: Environment) -> list[tuple[float, float]]:
    """In floats, which only steer the search."""
    try:
        return [
            (
                balls.to_float(balls.as_real(left(environment))),
                balls.to_float(balls.as_real(right(environment))),
            )
            for left, right in pairs
        ]
    except (*NO_VALUE, OutOfFuel):
        return []
