"""Reading the text of a premise that defines an input."""

import pytest

from tracker.witness.derived.clauses import Clause, read_clause


@pytest.mark.parametrize(
    ("text", "clause"),
    [
        ("∀ (x : ℝ), f x = if x = 0 then 1 else x", Clause([], ["x"], "if x = 0 then 1 else x", False)),
        ("∀ n ≥ 2, n ≠ 5 → f (n + 1) = f n", Clause(["n ≥ 2", "n ≠ 5"], ["(n + 1)"], "f n", False)),
        ("∀ (x : ℕ), x ∈ f ↔ 0 < x → x = 3", Clause([], ["x"], "0 < x → x = 3", True)),
        ("∀ (a b : ℤ), a - b = f a b", Clause([], ["a", "b"], "a - b", False)),
        ("f = {x | x = 1}", Clause([], [], "{x | x = 1}", False)),
        ("∀ (x : ℝ), f x + 1 = x", None),
        ("∀ (x : ℝ), g x = x", None),
        ("∀ (x : ℕ), f x = ⟨x, ⋯⟩", None),
    ],
)
def test_a_premise_is_split_into_its_guards_arguments_and_value(text, clause):
    assert read_clause(text, "f") == clause
