"""A result says what bounded its search, and says "all" only where nothing did."""

import re

import pytest

from tests.support import LAKEFILE, Folder
from tests.witness.support import derived

# By name: a statement that is false only beyond the search, or true, and one of its bounds.
BOUNDED = {
    "list": ("(l : List Bool) : l.length < 10 ^ 9", "lists of up to 24 entries"),
    "array": ("(a : Array Unit) : a.size < 10 ^ 9", "arrays of up to 24 entries"),
    "inside": (
        "(p : Bool × Option (List Unit)) : (p.2.getD []).length < 10 ^ 9",
        "lists of up to 24 entries",
    ),
    "function": ("(f : Nat → Bool) : f 100 = f 101", "only simple functions"),
    "large_domain": ("(f : Fin 50 → Unit) (b : Bool) : b = b", "only simple functions"),
    "recursive": ("(n : Unary) : n.value < 50", "only shallow values of recursive types"),
    "entries": (
        "(x : Fin 2 → Nat) (h : x 0 ≤ 1) : (x 1 + 1) % 10 ^ 9 ≠ 0",
        "all values of a function kept to the range that a premise gives some",
    ),
    "condition": (
        "(b : { b : Fin 3 // b ≠ 2 ∨ ∀ n : Nat, n % 7 < 7 }) : b.1 ≠ 2",
        "only values that are certainly of their type",
    ),
    "premise": (
        "(i : Fin 3) (h : i ≠ 2 ∨ ∃ n : Nat, (n + 1) % 10 ^ 9 = 0) : i ≠ 2",
        "1 decided only by a sample or a tie",
    ),
    "inner": ("(b : Bool) : b = b ∧ ∀ n : Nat, (n + 1) % 10 ^ 9 ≠ 0", "inner quantifiers sampled"),
    "type": ("{α : Type} [Small α] (a b c : α) : a = b ∨ b = c ∨ a = c", "at α = Bool"),
    "chosen": (
        "[Small Bool] (b : Bool) : (b || Small.point) = true",
        "with the instance `small` of `Small Bool`",
    ),
    "number": ("(n : Nat) (h : 2 < n) : n ≠ 0", "inputs sampled"),
}
EXHAUSTED = {
    "booleans": ("(a b : Bool) : (a && b) = (b && a)", 4),
    "below": ("(n : Nat) (h : n < 5) : n * n < 17", 5),
    "table": ("(f : Fin 3 → Bool) : f 0 = f 3", 8),
    "bounded_table": ("(x : Fin 2 → Nat) (h : ∀ i, x i ≤ 2) : x 0 + x 1 ≤ 4", 9),
}
DEFINITIONS = """
inductive Unary | zero | next (n : Unary)
def Unary.value : Unary → Nat | zero => 0 | next n => n.value + 1
class Small (α : Type) where point : α
instance small : Small Bool := ⟨true⟩
"""


@pytest.fixture(scope="module")
def results(lean, tmp_path_factory):
    theorems = (f"theorem {name} {text} := sorry\n" for name, (text, _) in (BOUNDED | EXHAUSTED).items())
    files = {"lakefile.toml": LAKEFILE, "P.lean": DEFINITIONS + "".join(theorems)}
    project = Folder(tmp_path_factory.mktemp("bounds")).write(files)
    project.run("build")
    return derived(project, code=0)


@pytest.mark.parametrize("name", BOUNDED)
def test_a_bounded_search_says_what_bounded_it(results, name):
    assert results[name]["outcome"] == "supported"
    assert BOUNDED[name][1] in results[name]["bounds"]
    assert not re.search(r"all \d", results[name]["reason"])


@pytest.mark.parametrize("name", EXHAUSTED)
def test_an_exhausted_search_has_no_bounds(results, name):
    assert results[name]["reason"].startswith(f"all {EXHAUSTED[name][1]} cases")
    assert results[name]["bounds"] == []


def test_the_example_meets_the_premises_and_names_the_chosen_type(results):
    assert int(results["number"]["example"]["n"]) > 2
    assert results["type"]["example"]["α"] == "Bool"
