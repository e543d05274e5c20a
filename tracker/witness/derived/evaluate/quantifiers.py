"""Deciding `∀` and `∃` over a finite range, and sampling them over any other."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from flint import fmpq

from tracker.witness.derived.evaluate.at_once import AtOnce
from tracker.witness.derived.evaluate.attacks import Attack, is_number
from tracker.witness.derived.evaluate.context import Code, Context, Environment
from tracker.witness.derived.evaluate.functions import Table
from tracker.witness.derived.evaluate.ranges import Finder
from tracker.witness.derived.evaluate.representatives import Representatives
from tracker.witness.derived.evaluate.truth import FALSE, LIKELY, TRUE, UNKNOWN, UNLIKELY, decide
from tracker.witness.derived.evaluate.types import EVERYWHERE, Range, Type
from tracker.witness.numbers.meter import NO_VALUE, HalfTheFuel, NoValue, OutOfFuel
from tracker.witness.numbers.normal_form import Ball

_SAMPLES = (40, 14, 6, 3)  # by how many sampled quantifiers are around this one


class Quantifier:
    """Both are read as `∀`, an `∃` over the negation of its body."""

    def __init__(
        self,
        context: Context,
        of: Code,
        body: Code,
        finder: Finder | None,
        *,
        exists: bool,
        cost: int,
        hints: list[int],
        representatives: Representatives | None,
        at_once: AtOnce,
    ) -> None:
        self.context = context
        self.of, self.body, self.finder, self.exists = of, body, finder, exists
        self.cost = cost  # of trying one value
        self.hints = hints  # the numbers in the body
        self.representatives, self.at_once = representatives, at_once
        self.decisive: Any = None  # the last value that settled it
        self.likely: Any = None  # of an `∃`: the first value that seemed to, in the last evaluation

    def evaluate(self, environment: Environment) -> int:
        of, span = self.of(environment), self.finder(environment) if self.finder else EVERYWHERE
        values = self._all_values(of, span, environment)
        if values is None:
            if (known := self.at_once(of, span, partial(self._at, environment))) == UNKNOWN:
                known = self._sampled(of, span, environment)
        else:
            known = TRUE
            for value in values:
                if not (known := min(known, self._at(environment, value))):
                    break
        return TRUE - known if self.exists else known

    def members(self, environment: Environment) -> list[Any] | None:
        """Of an `∃`: every value at which its body is true."""
        of: Type = self.of(environment)
        span = self.finder(environment) if self.finder else EVERYWHERE
        if (values := _finite(of, span)) is None:
            return None
        self.context.fuel -= len(values) * (self.cost - 3)
        found = [it for it in values if decide(self.body((*environment, it)))]
        if span.points is None:
            return found
        if of.is_plain:
            return list(dict.fromkeys(found))
        self.context.spend(len(found) ** 2 >> 2)
        return of.distinct(found)

    def _at(self, environment: Environment, value: Any) -> int:
        self.context.spend(self.cost)
        try:
            known: int = self.body((*environment, value))
        except NO_VALUE:
            return UNKNOWN
        if (known := TRUE - known if self.exists else known) == FALSE:
            self.decisive = value
        return known

    def _all_values(self, of: Type, span: Range, environment: Environment) -> Sequence[Any] | None:
        try:
            found = self.representatives and self.representatives(environment)
            if found is not None and span.points is None:
                return found
            return _finite(of, span)
        except (*NO_VALUE, OutOfFuel):
            return None

    def _sampled(self, of: Type, span: Range, environment: Environment) -> int:
        count = _SAMPLES[min(self.context.nesting, len(_SAMPLES) - 1)]
        nesting = self.context.nesting
        self.context.nesting, self.context.sampled = nesting + 1, True
        seen, around = [], self.context.attack
        values = self._samples(of, span, environment, count)
        attack = Attack(self.context, around) if self.exists else None
        self.likely = None
        try:
            with HalfTheFuel(self.context):
                for value in values:
                    seen.append(self._tried(of, environment, value, attack))
                    if seen[-1] == FALSE:
                        if around and not self.exists:
                            around.defeated_by(value)
                        return FALSE
                    if attack and attack.is_hopeless:
                        break
        except OutOfFuel:
            pass
        finally:
            self.context.nesting, self.context.attack = nesting, around
        if seen and min(seen) < UNKNOWN:
            return min(seen)
        if attack and attack.has_outgrown:
            self.context.outgrown = True
            return LIKELY
        if around and not self.exists and around.defeats(of, span, partial(self._at, environment)):
            return FALSE
        return LIKELY if len(seen) > 2 * seen.count(UNKNOWN) and len(seen) >= 3 * (not nesting) else UNKNOWN

    def _tried(self, of: Type, environment: Environment, value: Any, attack: Attack | None) -> int:
        """The number that an `∃` chooses is attacked, until one has withstood that."""
        if not attack or self.likely is not None:
            return self._at(environment, value)
        found: list[int] = []

        def seems_to_fit(constant: Any) -> bool:
            found.append(self._at(environment, constant))
            return found[-1] == UNLIKELY

        if attack.tried(of, value, seems_to_fit) if is_number(value) else seems_to_fit(value):
            self.likely = value
        elif found[0] == UNLIKELY:
            return FALSE if FALSE in found else LIKELY
        return found[0]

    def _samples(self, of: Type, span: Range, environment: Environment, count: int) -> Iterable[Any]:
        nearby = [it for it in reversed(environment) if type(it) in (int, fmpq, Ball)][:4]
        tables = (it for it in environment if type(it) is Table and it.of.domain.name == of.name)
        nearby += [key for table in tables for key in table.keys[-3:] if type(key) in (int, fmpq, Ball)][:6]
        return of.samples_between(span, nearby, self.hints, count)


def pairs(context: Context, first: tuple[Code, Finder | None], second: tuple[Code, Finder | None]) -> Finder:
    """From the type and the range of each component. The second has the first in its environment."""

    def values(of: Code, finder: Finder | None, environment: Environment) -> Sequence[Any]:
        if (found := _finite(of(environment), finder(environment) if finder else EVERYWHERE)) is None:
            raise NoValue
        context.spend(3 + len(found))
        return found

    def find(environment: Environment) -> Range:
        # The other half is for sampling, should the pairs be too many.
        with HalfTheFuel(context), suppress(*NO_VALUE, OutOfFuel):
            found = ((a, b) for a in values(*first, environment) for b in values(*second, (*environment, a)))
            return Range(points=tuple((0, *pair) for pair in found))
        return EVERYWHERE

    return find


def _finite(of: Type, span: Range) -> Sequence[Any] | None:
    return of.elements_between(span) if span.points is None else span.points
