"""Building the inputs of a statement: which are defined by premises, which are drawn, and in what order."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from tracker.graphs import reachable
from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.context import Environment
from tracker.witness.derived.evaluate.source import Replay, Source
from tracker.witness.derived.evaluate.syntax import (
    comparison,
    instantiated,
    is_counting,
    is_whole,
    known_type,
    number_line,
    primitives,
    spine,
    subterms,
    variables,
)
from tracker.witness.derived.evaluate.theory import Primitive
from tracker.witness.derived.evaluate.truth import TRUE
from tracker.witness.derived.evaluate.types import EVERYWHERE, Range
from tracker.witness.derived.evaluate.unfolding import InputFunction
from tracker.witness.derived.inputs import rules
from tracker.witness.derived.inputs.conditions import Condition
from tracker.witness.derived.inputs.consistency import always_hold
from tracker.witness.derived.inputs.recipes import Drawing, Recipe
from tracker.witness.derived.inputs.rules import CompiledRule, Defined, InputRule
from tracker.witness.numbers import balls
from tracker.witness.numbers.balls import Number
from tracker.witness.numbers.meter import NO_VALUE
from tracker.witness.search.solving import Solver

# Values of the bound variables at which an equation under `∀` is handed to the solver.
_POINTS = ((1, 2, 3), (2, 1, 1), (3, 5, 2), (4, 1, 7), (0, 0, 0))
_ARITHMETIC = ("add", "sub", "mul", "neg", "pow", "cast", "truncated sub", "rounded div", "div")


@dataclass
class Built:
    values: list[Any]
    met: set[Condition]  # by construction, so that they need no checking
    defined: dict[int, Defined] = field(default_factory=dict)
    drawn: list[Any] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)  # the positions in `drawn` that are no length or index
    shared: dict[object, Any] = field(default_factory=dict)  # by the recipes


Step = Callable[[Built, Source], Any]  # gives the value of one input


class Construction:
    def __init__(self, types: list[Term], conditions: list[Condition], compiler: Compiler) -> None:
        self.types, self.conditions, self.compiler, self.size = types, conditions, compiler, len(types)
        self.definers: dict[int, Condition] = {}  # by input, the condition that gives its whole value
        self.rules: dict[int, list[InputRule]] = defaultdict(list)
        self._needs = [variables(it, self.size) for it in types]
        self._type_needs = [set(it) for it in self._needs]
        self._steps: dict[int, Step] = {}
        self._read_rules(general=True)
        for condition in conditions:
            self._read_definition(condition)
        self._read_rules(general=False)
        self.met = set(self.definers.values()) | self._met_by_rules()
        self._recipes: dict[int, list[Recipe]] = defaultdict(list)
        self._read_recipes()
        compiler.input_functions = dict(self._outright())
        self._order: list[tuple[int, Step]] = []
        placed: set[int] = set()
        for slot in range(self.size):
            self._place(slot, placed)
        self._equations = [(it, gaps) for it in conditions if it not in self.met and (gaps := self._gaps(it))]
        self._unknowns = self._reach(
            it for own, _ in self._equations for it in variables(own.term, self.size)
        )

    def build(self, source: Source) -> Built:
        built = self._assemble(source)
        built.numbers = numbers = [at for at, _ in source.numbers]
        positions = [at for at, slot in source.numbers if slot in self._unknowns]
        if not positions:
            return built

        def gaps(drawn: list[Any]) -> list[Number]:
            environment = tuple((built if drawn is source.drawn else self._assemble(Replay(drawn))).values)
            return [gap for _, some in self._equations for gap in some(environment)]

        solution = Solver(self.compiler.context, gaps).solve(source.drawn, positions)
        if solution.values is not source.drawn:
            built = self._assemble(Replay(solution.values))
            built.drawn, built.numbers = solution.values, numbers
        if solution.is_root and not self._equations[0][0].prefix:
            built.met = built.met | {self._equations[0][0]}
        return built

    def _assemble(self, source: Source) -> Built:
        built = Built([None] * self.size, self.met, drawn=getattr(source, "drawn", []))
        for slot, step in self._order:
            source.slot = slot
            built.values[slot] = step(built, source)
        return built

    def _reach(self, slots: Iterable[int]) -> set[int]:
        return set(reachable(list(slots), self._needs.__getitem__))

    def _depend(self, slot: int, terms: Iterable[Term], *, lazily: bool = False) -> bool:
        """Unless that makes a cycle. Functions may call each other, since they are computed on demand."""
        before = self._needs[slot]
        self._needs[slot] = before.union(*(variables(it, self.size) for it in terms))
        for other in range(self.size):
            is_lazy = other in self.rules or (lazily and other == slot)
            if other in self._reach((self._type_needs if is_lazy else self._needs)[other]):
                self._needs[slot] = before
                return False
        return True

    def _read_rules(self, *, general: bool) -> None:
        for condition in self.conditions:
            if condition in self.definers.values():
                continue
            for rule in rules.read_rules(condition):
                slot = rule.function
                own = self.rules.get(slot, [])
                if rule.is_general != general or slot in self.definers or not self._is_useful(rule, own):
                    continue
                if not self._rests_on_functions(rule) and self._depend(slot, rule.terms, lazily=True):
                    self.rules[slot].append(rule)
                    break

    def _read_recipes(self) -> None:
        unmet = [it for it in self.conditions if it not in self.met]
        for rule in self.compiler.theories.recipe_rules:
            for recipe in rule(unmet, self.types, self.compiler):
                slot = recipe.slot
                is_settled = (
                    slot in self.definers or slot in self.rules or any(it.meets for it in self._recipes[slot])
                )
                if not is_settled and self._depend(slot, recipe.needs):
                    self._recipes[slot].append(recipe)
                    self.met.update(recipe.meets)

    def _rests_on_functions(self, rule: InputRule) -> bool:
        """Functions may define each other, but not through a proof that puts a value in its type."""
        given = (part for part in subterms(rule.value) if part[0] == "given")
        slots = {slot for part in given for _, slot in part[2:] if slot < self.size}
        return any((known := known_type(self.types[slot])) and known.is_function for slot in slots)

    def _is_useful(self, rule: InputRule, earlier: list[InputRule]) -> bool:
        """A law such as `f (-x) = -f x` defines nothing, and is better met by drawing a formula."""
        if any(it.is_total or len(it.patterns) != len(rule.patterns) for it in earlier):
            return False
        if rule.is_general:
            is_recursive = any(rule.function in variables(it, self.size) for it in rule.terms)
            is_discrete = all(map(is_counting, rule.condition.bound))
            return not is_recursive or (is_discrete and not (rule.is_total and rule.value[0] != "if"))
        laws = (it for it in self.conditions if it.bound and rule.function in variables(it.term, self.size))
        return any(it.is_general for it in earlier) or not any(it.core[0] == "equal" for it in laws)

    def _read_definition(self, condition: Condition) -> None:
        """`x = e`, or `∀ x, x ∈ s ↔ p x` for a finite set."""
        core = condition.core
        if core[0] not in ("equal", "iff"):
            return
        sides = sorted([core[-2:], core[:-3:-1]], key=lambda it: -it[0][1] if it[0][0] == "variable" else 0)
        for side, other in sides:
            if not condition.prefix and core[0] == "equal" and side[0] == "variable":
                slot, make = side[1], self._value_step
            elif (
                len(condition.prefix) == len(condition.bound) == 1
                and (found := self._finite_set(side)) is not None
            ):
                slot, make = found, self._set_step
            else:
                continue
            if slot not in self.definers and slot not in self.rules and self._depend(slot, [other]):
                self.definers[slot], self._steps[slot] = condition, make(condition, other)
                return

    def _finite_set(self, term: Term) -> int | None:
        match term:
            case (
                "primitive",
                Primitive(role="contains"),
                _,
                ("field", "wrapper", 0, ("variable", slot)),
                ("variable", self.size),
            ):
                known = known_type(self.types[slot]) if slot < self.size else None
                return int(slot) if known and known.is_finite_set else None
        return None

    def _value_step(self, condition: Condition, term: Term) -> Step:
        code = self.compiler.compile(term, self.size)
        return lambda built, _: code(tuple(built.values))

    def _set_step(self, condition: Condition, term: Term) -> Step:
        members = self.compiler.compile(("subtype", condition.bound[0], term), self.size)
        return lambda built, _: tuple(members(tuple(built.values)).listed())

    def _met_by_rules(self) -> set[Condition]:
        general = {slot: [it for it in own if it.is_general] for slot, own in self.rules.items()}
        context = self.compiler.context
        context.start(10_000)

        def hold(slot: int) -> bool:
            cycle = [it for it in self._reach(self._needs[slot]) if slot in self._reach(self._needs[it])]
            try:
                holds = all(always_hold(general[it], cycle, self.compiler) for it in {slot, *cycle})
            except NO_VALUE:
                return False
            return holds and not (context.guessed or context.estimated)

        return {it.condition for slot, own in general.items() if hold(slot) for it in own}

    def _outright(self) -> Iterator[tuple[int, InputFunction]]:
        """The functions that one equation defines everywhere, without recursion."""
        for slot, condition in self.definers.items():
            if not condition.prefix:
                left, right = condition.core[2:]
                yield slot, InputFunction(right if left == ("variable", slot) else left, self.size)
        for slot, (rule, *others) in self.rules.items():
            if rule.is_total and not others and slot not in self._reach(self._needs[slot]):
                bound = range(self.size, rule.condition.depth)
                parameters = [("variable", self.size + rule.unknowns.index(it)) for it in bound]
                term = instantiated(rule.value, self.size, parameters, rule.condition.depth)
                for _ in parameters:
                    term = "lambda", term
                yield slot, InputFunction(term, self.size)

    def _place(self, slot: int, placed: set[int]) -> None:
        if slot in placed:
            return
        placed.add(slot)
        for needed in sorted(self._needs[slot]):
            self._place(needed, placed)
        ready = {it for it, _ in self._order}
        step = self._steps.get(slot) or (self._rules_step if slot in self.rules else self._drawing_step)(
            slot, ready
        )
        for recipe in self._recipes[slot]:
            step = self._recipe_step(recipe, step)
        self._order.append((slot, step))

    def _recipe_step(self, recipe: Recipe, usual: Step) -> Step:
        of = self.compiler.compile(self.types[recipe.slot], self.size)

        def step(built: Built, source: Source) -> Any:
            inputs = tuple(built.values)
            return recipe.draw(
                Drawing(of(inputs), source, inputs, built.shared, lambda: usual(built, source))
            )

        return step

    def _rules_step(self, slot: int, ready: set[int]) -> Step:
        compiled = [CompiledRule(it, self.compiler) for it in self.rules[slot]]
        of = self.compiler.compile(self.types[slot], self.size)
        otherwise = None if any(it.is_total for it in self.rules[slot]) else self._drawing_step(slot, ready)

        def step(built: Built, source: Source) -> Any:
            defined = Defined(
                compiled, of(tuple(built.values)), built.values, otherwise and otherwise(built, source)
            )
            built.defined[slot] = defined
            return defined.function()

        return step

    def _drawing_step(self, slot: int, ready: set[int]) -> Step:
        of = self.compiler.compile(self.types[slot], self.size)
        ready = {it for it in ready if self._reach([it]) <= ready}
        usable = [it for it in self.conditions if variables(it.term, self.size) - ready == {slot}]
        everything: Term = ("true",)
        for condition in reversed(usable):
            everything = everything if condition.prefix else ("and", condition.core, everything)
        # Among several equations, the solver must be free to move a real number off an exact root.
        equations = sum(it.core[0] == "equal" and it not in self.met for it in self.conditions)
        uses_roots = equations < 2 or is_whole(self.types[slot])
        analysis = self.compiler.range_analysis(slot, self.types[slot], uses_roots=uses_roots)
        finder = analysis.finder(everything, True, self.size)
        entries, is_implied = self._entry_range(slot, usable)

        def step(built: Built, source: Source) -> Any:
            environment = tuple(built.values)
            span = finder(environment[:slot]) if finder else entries(environment)
            if not (finder or is_implied):
                source.bounds.add("all values of a function kept to the range that a premise gives some")
            if span.points:
                return span.points[source.count(0, len(span.points) - 1)]
            return of(environment).draw(source, span)

        return step

    def _entry_range(
        self, slot: int, conditions: list[Condition]
    ) -> tuple[Callable[[Environment], Range], bool]:
        """From `∀ i, 0 ≤ x i`, and whether the premises imply it. `0 ≤ x 1` only suggests it."""
        ends: list[Any] = [None, None]
        is_implied = True
        for condition in conditions:
            relation, *sides = comparison(condition.core) or ("=",)
            for at, side in enumerate(sides if relation != "=" else ()):
                other = variables(sides[1 - at], condition.depth)
                if (
                    side[0] == "apply"
                    and spine(side)[0] == ("variable", slot)
                    and all(slot != it < self.size for it in other)
                ):
                    ends[1 - at] = (
                        self.compiler.compile(sides[1 - at], condition.depth),
                        (None,) * len(condition.bound),
                    )
                    bound = [("variable", it) for it in range(self.size, condition.depth)]
                    is_implied &= spine(side)[1] == bound and not any(condition.guards)
        if not any(ends):
            return (lambda _: EVERYWHERE), True

        def span(environment: Environment) -> Range:
            return Range(*(end and balls.as_real(end[0](environment + end[1])) for end in ends))

        return span, is_implied

    def _gaps(self, condition: Condition) -> Callable[[Environment], list[Number]] | None:
        core, context = condition.core, self.compiler.context
        lines = [line for of in condition.bound if (line := number_line(of))]
        known = known_type(core[1]) if core[0] == "equal" else None
        if not (known and known.coordinates and len(lines) == len(condition.bound) <= 3):
            return None
        if is_whole(core[1]) and any(primitive.role not in _ARITHMETIC for primitive in primitives(core)):
            return None
        left, right = (self.compiler.compile(it, condition.depth) for it in core[2:])
        guards = [(self.compiler.proposition(guard, depth), depth) for guard, depth in condition.guards]
        points = [tuple(line.of_integer(n) for n, line in zip(row, lines, strict=False)) for row in _POINTS]
        cost = 10 + sum(1 for _ in subterms(core)) // 2

        def gaps(inputs: Environment) -> list[Number]:
            found = []
            for environment in (inputs + it for it in dict.fromkeys(points)):
                context.spend(cost)
                if all(guard(environment[:depth]) == TRUE for guard, depth in guards):
                    sides = left(environment), right(environment)
                    found += [context.sub(*map(coordinate, sides)) for coordinate in known.coordinates]
                else:
                    found += [balls.ZERO] * len(known.coordinates)
            return found

        return gaps
