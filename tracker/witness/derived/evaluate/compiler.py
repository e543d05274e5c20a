"""Turning a resolved term into a Python closure of its environment. No text from Lean is ever executed."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from operator import itemgetter
from typing import Any

from flint import fmpq

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.at_once import at_once
from tracker.witness.derived.evaluate.calls import Constant, remembered, without_cycles
from tracker.witness.derived.evaluate.context import Code, Context, Environment
from tracker.witness.derived.evaluate.definitions import Definitions
from tracker.witness.derived.evaluate.descriptions import TYPE_TAGS, Descriptions, is_recursive
from tracker.witness.derived.evaluate.functions import Formula
from tracker.witness.derived.evaluate.layouts import Layouts
from tracker.witness.derived.evaluate.messages import unless_read
from tracker.witness.derived.evaluate.quantifiers import Quantifier, pairs
from tracker.witness.derived.evaluate.ranges import Finder, RangeAnalysis, meet
from tracker.witness.derived.evaluate.representatives import representatives
from tracker.witness.derived.evaluate.reuse import Reuse
from tracker.witness.derived.evaluate.syntax import cost, instantiated, literals, number_line, subterms
from tracker.witness.derived.evaluate.theory import Primitive
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, UNKNOWN, decide, equivalent
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.derived.evaluate.unfolding import InputFunction, Unfolder
from tracker.witness.numbers.meter import NO_VALUE, OutOfFuel

Meaning = Callable[[Type, list[Any]], Any]  # from the type of the result and the arguments

Observer = Callable[[Primitive, tuple[Any, ...]], None]  # takes a primitive and its arguments

_FOLDED_ROLES = ("cast", "add", "sub", "neg")


class Compiler:
    """An `observer` is told of each primitive that the project's own terms compute."""

    def __init__(
        self,
        context: Context,
        definitions: Definitions,
        meanings: Mapping[str, Meaning],
        observer: Observer | None = None,
    ) -> None:
        self.context, self.definitions, self.meanings, self.observer = (
            context,
            definitions,
            meanings,
            observer,
        )
        self.theories = definitions.theories
        self._layouts = Layouts(self.theories, context)
        self._bodies: dict[int, tuple[Code, int]] = {}
        self.constants: dict[Code, Any] = {}  # the values of the closures that ignore their environment
        self._definition: int | None = None  # the number of the one that is being compiled
        self.input_functions: dict[int, InputFunction] = {}  # by slot
        self._types = Descriptions(self)
        self._reuse = Reuse(context, self.constants, joins_copies=observer is None)

    def compile(self, term: Term, depth: int) -> Code:
        """For an environment of `depth` entries."""
        if self.definitions.has_predicates:  # what one gives inside a cycle is not its value
            return self._compile(term, depth)
        return self._reuse.compile(term, depth, self._compile)

    def _compile(self, term: Term, depth: int) -> Code:
        match term:
            case ("variable", slot):
                return itemgetter(slot)
            case ("number" | "text", value):
                return self.constant(value)
            case ("primitive", primitive, *arguments):
                return self._primitive(primitive, self._each(arguments, depth))
            case ("call", number, *arguments):
                return self._call(number, self._each(arguments, depth))
            case ("apply", ("lambda", inner), value):
                return self.compile(("let", value, inner), depth)
            case ("apply", function, argument):
                first, second = self.compile(function, depth), self.compile(argument, depth)
                return lambda it: first(it)(second(it))
            case ("lambda", inner):
                return self._function(inner, depth)
            case ("let", value, inner):
                first, body = self.compile(value, depth), self.compile(inner, depth + 1)
                return lambda it: body((*it, first(it)))
            case ("if", condition, then, otherwise):
                holds, first, second = self._each((condition, then, otherwise), depth)
                return lambda it: first(it) if decide(holds(it)) else second(it)
            case ("decide", condition):
                holds = self.compile(condition, depth)
                return lambda it: decide(holds(it))
            case ("construct", layout, index, *fields):
                return self._layouts.construct(layout, index, self._each(fields, depth))
            case ("class" | "given", inner, *_):
                return self.compile(inner, depth)
            case ("field", layout, index, whole):
                return self._layouts.field(layout, index, self.compile(whole, depth))
            case ("cases", layout, whole, branches):
                codes = [
                    (recursive, self.compile(body, depth + count + sum(recursive)))
                    for recursive, count, body in branches
                ]
                return self._layouts.cases(layout, self.compile(whole, depth), codes)
            case ("meaning", name, *parts):
                of, *values = self._each(parts, depth)
                return lambda it: self.meanings[name](of(it), [value(it) for value in values])
            case ("erased",):
                return self.constant(())
            case ("blocked", name):

                def refuse(_: Environment) -> Any:
                    raise self.context.blocked(name)

                return refuse
            case ("message", inner):
                return unless_read(self.context, self.compile(inner, depth))
            case ("run", name, inner):
                return self._running(name, self.compile(inner, depth))
            case ("compiled", build, *parts):  # a theory's rewrite makes these, where it must read the terms
                return build(self, depth, *parts)  # type: ignore[no-any-return]
            case ("least", inner):
                return without_cycles(self.compile(inner, depth))
            case (tag, *_) if tag in TYPE_TAGS:
                return self._types.compile(term, depth)
        return self._proposition(term, depth)

    def proposition(self, term: Term, depth: int) -> Code:
        """Gives `UNKNOWN` where `compile` would raise."""
        code = self.compile(term, depth)

        def known(environment: Environment) -> Any:
            try:
                return code(environment)
            except NO_VALUE:
                return UNKNOWN

        return known

    def quantifier(self, of: Term, body: Term, depth: int, *, exists: bool) -> Quantifier:
        with self._reuse.inside(depth):
            holds = self.compile(body, depth + 1)
        return Quantifier(
            self.context,
            self.compile(of, depth),
            holds,
            self._finder(of, body, depth, depth + 1, holds=exists),
            exists=exists,
            cost=3 + cost(body),
            hints=list(dict.fromkeys(literals(body)))[:8],
            representatives=representatives(body, depth, of, self.compile, self.context),
            at_once=at_once(body, exists=exists),
        )

    def range_analysis(self, slot: int, of: Term, *, uses_roots: bool = True) -> RangeAnalysis:
        unfolder = Unfolder(self.definitions, self.input_functions if self._definition is None else {})
        return RangeAnalysis(
            self.context,
            self.compile,
            unfolder,
            self.theories.range_rules,
            slot,
            number_line(of),
            uses_roots,
            of,
        )

    def _finder(self, of: Term, body: Term, slot: int, depth: int, *, holds: bool) -> Finder | None:
        whole = self.range_analysis(slot, of).finder(body, holds, depth)
        match of:
            case ("inductive", _, "tagged", ((_, (("value", left), ("value", right))),)) if not is_recursive(
                of
            ):
                pair = "construct", "tagged", 0, ("variable", slot), ("variable", slot + 1)
                body = instantiated(body, slot, [pair], slot + 2)
                first, second = (
                    (self.compile(it, at), self._finder(it, body, at, depth + 1, holds=holds))
                    for at, it in ((slot, left), (slot + 1, right))
                )
                return (
                    meet(self.context, whole, pairs(self.context, first, second))
                    if first[1] or second[1]
                    else whole
                )
        return whole

    def _each(self, terms: Any, depth: int) -> list[Code]:
        return [self.compile(term, depth) for term in terms]

    def constant(self, value: Any) -> Code:
        def code(_: Environment) -> Any:
            return value

        self.constants[code] = value
        return code

    def _running(self, name: str, code: Code) -> Code:
        def run(environment: Environment) -> Any:
            self.context.ran.add(name)
            return code(environment)

        return run

    def _proposition(self, term: Term, depth: int) -> Code:
        match term:
            case ("true" | "false" as value,):
                return self.constant(TRUE if value == "true" else FALSE)
            case ("not", inner):
                code = self.compile(inner, depth)
                return lambda it: TRUE - code(it)
            case ("equal", of, left, right):
                kind, first, second = self._each((of, left, right), depth)
                if kind in self.constants and self.constants[kind].is_plain:
                    return lambda it: TRUE if first(it) == second(it) else FALSE
                return lambda it: kind(it).equal(first(it), second(it))
            case ("all" | "exists" as quantifier, of, body):
                return self.quantifier(of, body, depth, exists=quantifier == "exists").evaluate
        first, second = self.proposition(term[1], depth), self.proposition(term[2], depth)
        connectives: dict[str, Code] = {
            "and": lambda it: (known := first(it)) and min(known, second(it)),
            "or": lambda it: TRUE if (known := first(it)) == TRUE else max(known, second(it)),
            "implies": lambda it: max(TRUE - known, second(it)) if (known := first(it)) else TRUE,
            "iff": lambda it: equivalent(first(it), second(it)),
        }
        return connectives[term[0]]

    def _function(self, body: Term, depth: int) -> Code:
        if body[0] == "apply" and body[1][0] == "variable" and body[1] != body[2] == ("variable", depth):
            return itemgetter(body[1][1])  # `fun x => f x` is `f`, of which a theory may know more
        with self._reuse.inside(depth):
            code, fuel, context = self.compile(body, depth + 1), cost(body), self.context

        def paid(environment: Environment) -> Any:
            context.fuel -= fuel
            if context.fuel < 0:
                raise OutOfFuel
            return code(environment)

        run = paid if fuel else code
        # A closure is quicker, and no theory can read anything off a body that is not one of its operations.
        if body[0] == "primitive":
            return lambda environment: Formula(body, environment, run)
        return lambda environment: lambda x: run((*environment, x))

    def _primitive(self, primitive: Primitive, arguments: list[Code]) -> Code:
        compute = primitive.bound_to(self.context)
        if self.observer and (self._definition is None or not self.definitions.is_library(self._definition)):
            compute = _observed(primitive, compute, self.observer)
        elif _can_fold(primitive, arguments) and all(it in self.constants for it in arguments):
            with suppress(*NO_VALUE):
                value = compute(*(self.constants[it] for it in arguments))
                if type(value) in (int, fmpq):  # a ball depends on the precision
                    return self.constant(value)
        match arguments:
            case [only]:
                return lambda it: compute(only(it))
            case [first, second] if second in self.constants:
                value = self.constants[second]
                return lambda it: compute(first(it), value)
            case [first, second]:
                return lambda it: compute(first(it), second(it))
        values = _all_of(arguments)
        return lambda it: compute(*values(it))

    def _call(self, number: int, arguments: list[Code]) -> Code:
        bodies, context, values = self._bodies, self.context, _all_of(arguments)

        def call(environment: Environment) -> Any:
            body, fuel = bodies.get(number) or self._compile_definition(number, len(arguments))
            context.fuel -= fuel
            if context.fuel < 0:
                raise OutOfFuel
            return body(values(environment))

        return call

    def _compile_definition(self, number: int, arity: int) -> tuple[Code, int]:
        self._definition = number
        try:
            with self._reuse.inside(0):
                code = self.compile(body := self.definitions.body(number), arity)
        finally:
            self._definition = None
        if not arity and not self.observer:
            code = Constant(self.context, code)
        # What a predicate gives inside a cycle is not its value, so it is not remembered.
        elif body[0] != "least" and any(it[:2] == ("call", number) for it in subterms(body)):
            code = remembered(self.context, number, code)
        self._bodies[number] = code, 1 + cost(body) * bool(arity)
        return self._bodies[number]


def _all_of(codes: list[Code]) -> Callable[[Environment], tuple[Any, ...]]:
    """Most calls have few arguments, and a comprehension would take as long as the rest of the call."""
    match codes:
        case [a]:
            return lambda it: (a(it),)
        case [a, b]:
            return lambda it: (a(it), b(it))
        case [a, b, c]:
            return lambda it: (a(it), b(it), c(it))
        case [a, b, c, d]:
            return lambda it: (a(it), b(it), c(it), d(it))
    return lambda it: tuple([code(it) for code in codes])


def _can_fold(primitive: Primitive, arguments: list[Code]) -> bool:
    """Whether it can be computed before any case, when there is no fuel."""
    is_free = primitive.is_pure and primitive.given == "values"
    return is_free or primitive.role in _FOLDED_ROLES or not arguments


def _observed(primitive: Primitive, compute: Callable[..., Any], observer: Observer) -> Callable[..., Any]:
    def observed(*arguments: Any) -> Any:
        value = compute(*arguments)
        observer(primitive, arguments)
        return value

    return observed
