"""Looking into definitions, so that the range of `x` can be read off `f x = 0` or `x ∈ s`."""

from collections.abc import Mapping
from typing import NamedTuple

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.definitions import Definitions
from tracker.witness.derived.evaluate.syntax import instantiated, spine, subterms

_MAX_STEPS = 40


class InputFunction(NamedTuple):
    """An input that a premise defines outright."""

    term: Term
    depth: int  # of the environment that the term was written in


class Unfolder:
    """For one quantifier. It stops after some steps, as each may double the size of the term."""

    def __init__(self, definitions: Definitions, inputs: Mapping[int, InputFunction]) -> None:
        self._definitions, self._inputs = definitions, inputs
        self._steps = 0

    def unfolded(self, term: Term, depth: int) -> Term:
        """An equal term. Nothing under a binder is unfolded."""
        match term:
            case ("primitive" | "equal" as tag, head, *arguments):
                return tag, head, *(self.unfolded(it, depth) for it in arguments)
        if self._steps == _MAX_STEPS or (step := self._step(term, depth)) is None:
            return term
        self._steps += 1
        return self.unfolded(step, depth)

    def _step(self, term: Term, depth: int) -> Term | None:
        head, arguments = spine(term)
        match head:
            case ("variable", slot) if arguments and (known := self._inputs.get(slot)):
                head = instantiated(known.term, known.depth, (), depth)
            case ("lambda", body) if arguments and _can_move(arguments[:1], depth):
                head = instantiated(body, depth, [arguments.pop(0)], depth)
            case ("call", number, *values) if not self._definitions.is_library(number) and _can_move(
                values, depth
            ):
                head = instantiated(self._definitions.body(number), 0, values, depth)
            case ("cases", "tagged", ("construct", "tagged", at, *fields), branches) if not branches[at][
                0
            ] and _can_move(fields, depth):
                head = instantiated(branches[at][2], depth, fields, depth)
            case _:
                return None
        for argument in arguments:
            head = "apply", head, argument
        return head


def _can_move(terms: list[Term], depth: int) -> bool:
    """Also that they are short, since each is copied to wherever it is used."""
    parts = [it for term in terms for it in subterms(term)]
    return len(parts) < 50 and not any(it[0] == "variable" and it[1] >= depth for it in parts)
