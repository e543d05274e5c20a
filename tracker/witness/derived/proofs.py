"""Lean proofs that a statement is false at its counterexample, or true there, to be tried in turn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.witness.aids import enclosures, measures
from tracker.witness.results import ProofHints

_SIMPLE = "decide +kernel | omega"
_STEPS = {
    "left": "And.left at_input",
    "right": "And.right at_input",
    "premise": "at_input (by {tactic})",
    "all": "@at_input {value}",
    "none": "not_exists.1 at_input {value}",
}


class Proof(NamedTuple):
    commands: list[str]  # that must come before it; proofs of one file share those that are the same
    text: str  # after the theorem's name


class _Method(NamedTuple):
    """A way to prove closed propositions."""

    tactic: str
    facts: Sequence[str] = ()  # the lines that add what it needs to the context
    commands: Sequence[str] = ()


def proofs_of_negation(statement: str, hints: ProofHints, definitions: Sequence[str]) -> Iterator[Proof]:
    for method in _methods(hints, definitions):
        arguments = [f"\n    {argument or f'(by {method.tactic})'}" for argument in hints.arguments]
        steps = (_STEPS[kind].format(value=value, tactic=method.tactic) for kind, value in hints.steps)
        lines = [
            f"have at_input := @claim{''.join(arguments)}",
            "clear claim",
            *(f"replace at_input := {step}" for step in steps),
            "revert at_input",
            "refine (?_ : ¬ _)",
        ]
        claim = f"¬ type_of% {_at_universes(statement, hints)}"
        yield _proof(claim, ["intro claim", *method.facts, *lines, method.tactic], method, hints)


def proofs_of_instance(statement: str, hints: ProofHints, definitions: Sequence[str]) -> Iterator[Proof]:
    """That the premises imply the conclusion at this input, which is then no counterexample."""
    arguments = [argument or f"premise_{at}" for at, argument in enumerate(hints.arguments)]
    premises = " ".join(name for name, given in zip(arguments, hints.arguments, strict=True) if not given)
    instance = f"fun {premises} => " * bool(premises) + " ".join(
        [_at_universes(statement, hints), *arguments]
    )
    for method in _methods(hints, definitions):
        yield _proof(f"type_of% ({instance})", [*method.facts, method.tactic], method, hints)


def proof_from_statement(statement: str, hints: ProofHints) -> str:
    """That the statement gives what is negated, where that is the statement at some universes."""
    return f": type_of% {_at_universes(statement, hints)} := {_at_universes(statement, hints)}\n"


def _at_universes(statement: str, hints: ProofHints) -> str:
    levels = ", ".join(map(str, hints.universes))
    return f"@{statement}.{{{levels}}}" if levels else f"@{statement}"


def _methods(hints: ProofHints, definitions: Sequence[str]) -> Iterator[_Method]:
    """The cheapest first. All but the first need Mathlib."""
    definitions = [*definitions, *hints.definitions]
    own = ", ".join(definitions)
    yield _Method(f"first | {_SIMPLE} | (simp [{own}] <;> first | {_SIMPLE} | grind) | grind [{own}]")
    balls = enclosures.commands_for(hints.primitives)
    if commands := measures.commands_for(hints.primitives):
        last = f"first | {_SIMPLE} | infer_instance" + f" | {enclosures.TACTIC}" * bool(balls)
        tactic = f"first | {_SIMPLE} | ({measures.TACTIC.format(own)} <;> {last})"
        yield _Method(tactic, commands=[*balls, *commands])
    # A tactic fails if the module does not import one of its lemmas, so each theory's are also tried alone.
    every_lemma = [lemma for group in hints.lemmas for lemma in group]
    lists = dict.fromkeys(", ".join([*definitions, *group]) for group in ([], *hints.lemmas, every_lemma))
    numeric = " | ".join(f"(norm_num [{lemmas}] <;> first | {_SIMPLE})" for lemmas in lists)
    yield _Method(f"first | {_SIMPLE} | {numeric} | (simp [{own}] <;> norm_num <;> done)")
    if hints.facts:
        tidy = f"(try norm_num [{', '.join([*definitions, *hints.lemmas_of_facts])}] at *)"
        bound = "(try constructor) <;> first | linarith | nlinarith | (intro _; nlinarith)"
        facts = [f"try have := {fact}" for fact in hints.facts]
        yield _Method(f"first | {numeric} | ({tidy} <;> intros <;> {bound})", facts)
    if balls:
        tidy = f"(first | {' | '.join(f'norm_num [{lemmas}]' for lemmas in reversed(lists))} | skip)"
        yield _Method(f"first | {_SIMPLE} | ({tidy} <;> {enclosures.TACTIC})", commands=balls)


def _proof(claim: str, lines: list[str], method: _Method, hints: ProofHints) -> Proof:
    text = f": {claim} := by\n" + "".join(f"  {line}\n" for line in lines)
    return Proof([*method.commands, *hints.definitions.values()], text)
