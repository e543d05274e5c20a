"""Lean proofs that a statement is false at its counterexample, or true there, to be tried in turn.

Each is the text after a theorem's name.
"""

from collections.abc import Iterator, Sequence

from tracker.witness.derived.results import Counterexample

_UNFOLDED = (
    "Finset.sum_range_succ",
    "Finset.prod_range_succ",
    "Finset.sum_Icc_succ_top",
    "Finset.prod_Icc_succ_top",
    "Fin.sum_univ_succ",
    "Fin.prod_univ_succ",
    "Nat.factorial",
)
_OF_ANALYSIS = ("Real.logb", "Real.sqrt_eq_zero'", "Real.sqrt_le_left", "Real.sqrt_eq_zero_of_nonpos")
_OF_BOUNDS = ("Finset.sum_range_succ", "Nat.factorial", "abs_le", "abs_lt")
# By primitive, what is known of its value at a rational `{0}`. A fact that does not apply is passed over.
_FACTS = {
    "Real.exp": (
        "Real.exp_pos {0}",
        "Real.add_one_lt_exp (x := {0}) (by norm_num)",
        "Real.quadratic_le_exp_of_nonneg (x := {0}) (by norm_num)",
        "Real.exp_lt_one_iff.2 (show {0} < 0 by norm_num)",
        "Real.exp_bound_div_one_sub_of_interval' (x := {0}) (by norm_num) (by norm_num)",
        "abs_le.1 (Real.exp_bound (x := {0}) (by norm_num [abs_le]) (n := 8) (by norm_num))",
    ),
    "Real.log": (
        "Real.log_lt_sub_one_of_pos (x := {0}) (by norm_num) (by norm_num)",
        "Real.one_sub_inv_le_log_of_pos (x := {0}) (by norm_num)",
    ),
    "Real.sqrt": ("Real.sqrt_nonneg {0}", "Real.sq_sqrt (x := {0}) (by norm_num)"),
    "Real.sin": ("Real.sin_le_one {0}", "Real.neg_one_le_sin {0}"),
    "Real.cos": ("Real.cos_le_one {0}", "Real.neg_one_le_cos {0}"),
    "Real.pi": ("Real.two_le_pi", "Real.pi_le_four", "Real.pi_gt_d2", "Real.pi_lt_d2"),
}
_STEPS = {
    "left": "And.left at_input",
    "right": "And.right at_input",
    "premise": "at_input (by {ladder})",
    "all": "@at_input {value}",
    "none": "not_exists.1 at_input {value}",
}
WITH_FACTS = frozenset(_FACTS)


def proofs_of_negation(statement: str, found: Counterexample, definitions: Sequence[str]) -> Iterator[str]:
    for ladder, facts in _ladders(found, definitions):
        yield _negation(statement, found, ladder, facts)


def proofs_of_instance(statement: str, found: Counterexample, definitions: Sequence[str]) -> Iterator[str]:
    """That the premises imply the conclusion at this input, which is then no counterexample."""
    arguments = [argument or f"premise_{at}" for at, argument in enumerate(found.arguments)]
    premises = " ".join(name for name, given in zip(arguments, found.arguments, strict=True) if not given)
    instance = f"fun {premises} => " * bool(premises) + " ".join([f"@{statement}", *arguments])
    for ladder, facts in _ladders(found, definitions):
        yield _theorem(f"type_of% ({instance})", [*facts, ladder])


def _ladders(found: Counterexample, definitions: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Tactics, each with the lines that give it facts. All but the first need Mathlib."""
    own, simple = ", ".join(definitions), "decide +kernel | omega"
    yield f"first | {simple} | (simp [{own}] <;> first | {simple} | grind) | grind [{own}]", []
    lemmas = [
        ", ".join([*definitions, *it]) for it in ((), _UNFOLDED, _OF_ANALYSIS, _UNFOLDED + _OF_ANALYSIS)
    ]
    numeric = " | ".join(f"(norm_num [{it}] <;> first | {simple})" for it in lemmas)
    yield f"first | {simple} | {numeric} | (simp [{own}] <;> norm_num <;> done)", []
    if found.calls:
        facts = [fact.format(f"({at} : ℝ)") for name, at in found.calls for fact in _FACTS[name]]
        tidy = f"(try norm_num [{', '.join([*definitions, *_OF_BOUNDS])}] at *)"
        bound = "(try constructor) <;> first | linarith | nlinarith | (intro _; nlinarith)"
        yield (
            f"first | {numeric} | ({tidy} <;> intros <;> {bound})",
            [f"try have := {fact}" for fact in facts],
        )


def _negation(statement: str, found: Counterexample, ladder: str, facts: list[str]) -> str:
    lines = ["intro claim", *facts]
    arguments = [f"\n    {it}" if it else f"\n    (by {ladder})" for it in found.arguments]
    lines += [f"have at_input := @claim{''.join(arguments)}", "clear claim"]
    lines += [
        f"replace at_input := {_STEPS[kind].format(value=value, ladder=ladder)}"
        for kind, value in found.steps
    ]
    lines += ["revert at_input", "refine (?_ : ¬ _)"]
    return _theorem(f"¬ type_of% @{statement}", [*lines, ladder])


def _theorem(claim: str, lines: list[str]) -> str:
    return f": {claim} := by\n" + "".join(f"  {line}\n" for line in lines)
