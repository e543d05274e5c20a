"""Turning the description of a type into a closure that gives its `Type`."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Code, Context, Environment
from tracker.witness.derived.evaluate.dependent_functions import Conditionals
from tracker.witness.derived.evaluate.families import Family, Only
from tracker.witness.derived.evaluate.quantifiers import Quantifier
from tracker.witness.derived.evaluate.structures import BuilderResults, Field, Inductive, Subtype
from tracker.witness.derived.evaluate.syntax import subterms, variables
from tracker.witness.derived.evaluate.theory import Theories
from tracker.witness.derived.evaluate.types import Type, Unknown

TYPE_TAGS = ("type", "unknown", "subtype", "inductive", "enclosing", "built", "family", "only", "conditional")

CompiledField = tuple[bool, Code]  # the flag is true for a proof


class TermCompiler(Protocol):
    """What is needed of the compiler, since a type may mention values."""

    context: Context
    theories: Theories
    constants: dict[Code, Any]

    def compile(self, term: Term, depth: int) -> Code: ...

    def constant(self, value: Any) -> Code: ...

    def quantifier(self, of: Term, body: Term, depth: int, *, exists: bool) -> Quantifier: ...


class Descriptions:
    """A type without variables is made once, so that two inputs of that type have the same `Type`."""

    def __init__(self, compiler: TermCompiler) -> None:
        self._compiler, self._context = compiler, compiler.context
        self._closed: dict[tuple[Term, int], Code] = {}
        self._enclosing: list[tuple[Code, int]] = []  # the inductive types around, with their depths

    def compile(self, term: Term, depth: int) -> Code:
        if variables(term, depth) or (self._enclosing and is_recursive(term)):
            return self._compile(term, depth)
        has_binders = any(part[0] == "variable" for part in subterms(term))
        if (key := (term, depth if has_binders else 0)) not in self._closed:
            code = self._compile(term, depth)
            if term[0] in ("inductive", "subtype"):
                code = self._compiler.constant(code((None,) * depth))
            self._closed[key] = code
        return self._closed[key]

    def _compile(self, term: Term, depth: int) -> Code:
        compiler = self._compiler
        match term:
            case ("unknown", name):
                return compiler.constant(Unknown(self._context, name))
            case ("type", known, *parts):
                return self._made(partial(known.make, self._context), parts, depth)
            case ("built", base, text, seed, function):
                return self._made(partial(BuilderResults, text), [base, seed, function], depth)
            case ("conditional", target):
                return self._made(partial(Conditionals, self._context), [target], depth)
            case ("only", *parts):
                return self._made(Only, parts, depth)
            case ("family", recursive, layout, constructors):
                compiled = [(label, self._fields(fields, depth)) for label, fields, _ in constructors]
                written = [flags for _, _, flags in constructors]
                family = partial(Family, self._context, wrapper=layout == "wrapper", recursive=recursive)
                return lambda scope: family(_in_scope(compiled, scope), written)
            case ("subtype", base, condition):
                search = compiler.quantifier(base, condition, depth, exists=True)
                return lambda scope: Subtype(
                    search.of(scope), lambda x: search.body((*scope, x)), lambda: search.members(scope)
                )
            case ("enclosing", distance):
                build, own_depth = self._enclosing[-1 - distance]
                return lambda scope: build(scope[:own_depth])
        return self._inductive(term, depth)

    def _made(self, make: Callable[..., Type], parts: list[Term], depth: int) -> Code:
        constants = self._compiler.constants
        arguments = [self._compiler.compile(part, depth) for part in parts]
        if all(argument in constants for argument in arguments):
            return self._compiler.constant(make(*(constants[argument] for argument in arguments)))
        return lambda scope: make(*[argument(scope) for argument in arguments])

    def _inductive(self, term: Term, depth: int) -> Code:
        _, name, layout, constructors = term
        recursive, notation = is_recursive(term), self._compiler.theories.notations.get(name)

        def build(environment: Environment) -> Type:
            self._context.fuel -= 3
            found = _in_scope(compiled, environment)
            made = Inductive(
                self._context,
                name,
                found,
                wrapper=layout == "wrapper",
                recursive=recursive,
                notation=notation,
            )
            made.is_plain = is_plain
            return made

        self._enclosing.append((build, depth))
        compiled = [(label, self._fields(fields, depth)) for label, fields in constructors]
        self._enclosing.pop()
        constants = self._compiler.constants
        is_plain = all(
            is_proof or (code in constants and constants[code].is_plain)
            for _, codes in compiled
            for is_proof, code in codes
        )
        return build

    def _fields(self, fields: Term, depth: int) -> list[CompiledField]:
        codes: list[CompiledField] = []
        for kind, inner in fields:
            earlier = sum(not is_proof for is_proof, _ in codes)
            codes.append((kind == "proof", self._compiler.compile(inner, depth + earlier)))
        return codes


def _in_scope(
    constructors: list[tuple[str, list[CompiledField]]], environment: Environment
) -> list[tuple[str, list[Field]]]:
    def field(is_proof: bool, code: Code) -> Field:
        return is_proof, lambda earlier: code(environment + earlier)

    return [(label, [field(*each) for each in fields]) for label, fields in constructors]


def is_recursive(inductive: Term) -> bool:
    return any(part[0] == "enclosing" for part in subterms(inductive))
