"""Lean proofs that a statement is false at its counterexample, or true there, to be tried in turn.

Each is the text after a theorem's name.
"""

from collections.abc import Iterator, Sequence

from tracker.witness.results import ProofHints

_STEPS = {
    "left": "And.left at_input",
    "right": "And.right at_input",
    "premise": "at_input (by {ladder})",
    "all": "@at_input {value}",
    "none": "not_exists.1 at_input {value}",
}


def at_universes(statement: str, hints: ProofHints) -> str:
    """The statement as a term, at the levels at which it was tried."""
    levels = ", ".join(map(str, hints.universes))
    return f"@{statement}.{{{levels}}}" if levels else f"@{statement}"


def proof_from_statement(statement: str, hints: ProofHints) -> str:
    """That the statement gives what is negated, where that is the statement at some universes."""
    return f": type_of% {at_universes(statement, hints)} := {at_universes(statement, hints)}\n"


def proofs_of_negation(statement: str, hints: ProofHints, definitions: Sequence[str]) -> Iterator[str]:
    for ladder, facts in _ladders(hints, definitions):
        yield _negation(statement, hints, ladder, facts)


def proofs_of_instance(statement: str, hints: ProofHints, definitions: Sequence[str]) -> Iterator[str]:
    """That the premises imply the conclusion at this input, which is then no counterexample."""
    arguments = [argument or f"premise_{at}" for at, argument in enumerate(hints.arguments)]
    premises = " ".join(name for name, given in zip(arguments, hints.arguments, strict=True) if not given)
    instance = f"fun {premises} => " * bool(premises) + " ".join([at_universes(statement, hints), *arguments])
    for ladder, facts in _ladders(hints, definitions):
        yield _theorem(f"type_of% ({instance})", [*facts, ladder])


def _ladders(hints: ProofHints, definitions: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Tactics, each with the lines that give it facts. All but the first need Mathlib."""
    own, simple = ", ".join(definitions), "decide +kernel | omega"
    yield f"first | {simple} | (simp [{own}] <;> first | {simple} | grind) | grind [{own}]", []
    # A tactic fails if the module does not import one of its lemmas, so each theory's are also tried alone.
    every_lemma = [lemma for group in hints.lemmas for lemma in group]
    lists = dict.fromkeys(", ".join([*definitions, *group]) for group in ([], *hints.lemmas, every_lemma))
    numeric = " | ".join(f"(norm_num [{lemmas}] <;> first | {simple})" for lemmas in lists)
    yield f"first | {simple} | {numeric} | (simp [{own}] <;> norm_num <;> done)", []
    if hints.facts:
        tidy = f"(try norm_num [{', '.join([*definitions, *hints.lemmas_of_facts])}] at *)"
        bound = "(try constructor) <;> first | linarith | nlinarith | (intro _; nlinarith)"
        yield (
            f"first | {numeric} | ({tidy} <;> intros <;> {bound})",
            [f"try have := {fact}" for fact in hints.facts],
        )


def _negation(statement: str, hints: ProofHints, ladder: str, facts: list[str]) -> str:
    lines = ["intro claim", *facts]
    arguments = [f"\n    {argument or f'(by {ladder})'}" for argument in hints.arguments]
    lines += [f"have at_input := @claim{''.join(arguments)}", "clear claim"]
    lines += [
        f"replace at_input := {_STEPS[kind].format(value=value, ladder=ladder)}"
        for kind, value in hints.steps
    ]
    lines += ["revert at_input", "refine (?_ : ¬ _)"]
    return _theorem(f"¬ type_of% {at_universes(statement, hints)}", [*lines, ladder])


def _theorem(claim: str, lines: list[str]) -> str:
    return f": {claim} := by\n" + "".join(f"  {line}\n" for line in lines)
