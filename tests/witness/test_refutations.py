"""What a refutation shows, and that Lean takes its inputs and confirms it."""

import subprocess

import pytest

from tests.support import LAKEFILE, Folder
from tests.witness.support import derived

DEFINITIONS = """
def insert' (x : Nat) : List Nat → List Nat
  | [] => [x]
  | y :: rest => if x < y then x :: y :: rest else if x = y then y :: rest else y :: insert' x rest
def sort (l : List Nat) : List Nat := l.foldr insert' []
def Correct (l result : List Nat) : Prop := (∀ x ∈ result, x ∈ l) ∧ result.length = l.length
theorem sort_correct (l : List Nat) : Correct l (sort l) := sorry
theorem under_all (n : Nat) : n ≤ n ∧ ∀ i < n, i < n + 1 ∧ i * i < n := sorry
theorem long_sides (n : Nat) : (List.range 300).reverse ++ [n] = (List.range 300).reverse ++ [0] := sorry
theorem any_type {α : Type u} {β : Sort v} (_ : β) (a b : List α) : a ++ b = b ++ a := sorry
"""
# By name: a false statement, and how its function is written.
FUNCTIONS = {
    "one_value": ("(f : Nat → Nat) (h : f 19 = 94) : f 0 = 94", "fun x => if x = 19 then 94 else 0"),
    "formula": ("(f : Nat → Nat) (h : ∀ n, f n = 2 * n + 1) : f 3 = 6", "fun n => 2 * n + 1"),
    "reversed": ("(f : Nat → Nat → Nat) (h : ∀ a b, a + b = f b a) : f 1 2 = 4", "fun b a => a + b"),
    "whole": ("(f : Nat → Nat) (h : f = fun n => n * n) : f 3 = 6", "fun n => n * n"),
    "guarded": (
        "(c : Nat) (f : Nat → Nat) (h : ∀ n > 2, f n = n + c) : f 5 = 5",
        "fun n => if n > 2 then n + c else 0",
    ),
    "recurrence": (
        "(f : Nat → Nat) (h₀ : f 0 = 1) (h : ∀ n, f (n + 1) = 2 * f n) : f 3 = 6",
        "let rec f : Nat → Nat | 0 => 1 | n + 1 => 2 * f n; f",
    ),
    "backwards": (
        "(f : Nat → Nat) (h₀ : f 0 = 1) (h : ∀ n, 0 < n → f n = 2 * f (n - 1)) : f 3 = 6",
        "let rec f : Nat → Nat | n => if 0 < n then 2 * f (n - 1) else if n = 0 then 1 else 0; f",
    ),
}


@pytest.fixture(scope="module")
def built(lean, tmp_path_factory):
    theorems = (f"theorem {name} {text} := sorry\n" for name, (text, _) in FUNCTIONS.items())
    files = {"lakefile.toml": LAKEFILE, "P.lean": DEFINITIONS + "".join(theorems)}
    project = Folder(tmp_path_factory.mktemp("refutations")).write(files)
    project.run("build")
    return project


@pytest.fixture(scope="module")
def results(built):
    return derived(built)


def test_a_refutation_shows_the_output_and_the_conjunct_that_fails(built, results):
    result = results["sort_correct"]
    assert result["counterexample"] == {"l": "[0, 0]"}
    assert (result["outputs"], result["reads"]) == ({"sort l": "[0]"}, "1 = 2")
    assert result["conjunct"] == "(sort l).length = l.length"
    shown = built.run("show", "sort_correct").stdout
    assert "where sort l = [0]" in shown and "fails in (sort l).length = l.length" in shown
    assert results["under_all"]["conjunct"].endswith("i < n → i * i < n")


def test_long_sides_are_cut_around_their_first_difference(results):
    left, right = results["long_sides"]["reads"].split(" = ")
    assert left.endswith("1, 0, 1]") and right.endswith("1, 0, 0]") and len(left) < 100


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_that_premises_define_is_a_lean_term_and_lean_confirms_it(results, name):
    assert results[name]["counterexample"]["f"] == FUNCTIONS[name][1]
    assert results[name]["confirmed"], results[name]["notes"]


def test_lean_confirms_a_statement_with_universe_variables(built, results):
    assert built.statuses()["any_type"] == "disproved"
    proof = results["any_type"]["proof"]
    assert "¬ type_of% @any_type.{0, 1}" in (built.root / proof).read_text("utf-8")
    assert subprocess.run(["lake", "env", "lean", proof], cwd=built.root, check=False).returncode == 0


def test_an_instance_that_does_not_follow_from_the_statement_confirms_nothing(lean, project, monkeypatch):
    from tracker.commands.witness import confirming
    from tracker.commands.witness.derived import DerivedOptions, derive_witnesses
    from tracker.project import find_project
    from tracker.witness.derived.proofs import Proof
    from tracker.workspace import Workspace

    source = """
        theorem other : 1 = 2 := sorry
        theorem claim {α : Type u} (a b : α) : a = b := sorry
    """
    project.write({"P.lean": source}).run("build")
    monkeypatch.setattr(confirming, "proofs_of_negation", lambda *_: [Proof([], ": ¬ 1 = 2 := by decide\n")])
    monkeypatch.setattr(confirming, "proof_from_statement", lambda *_: ": 1 = 2 := other\n")
    workspace = Workspace(find_project(project.root))
    run = derive_witnesses(workspace, lambda *_: None, workspace.declarations.find("claim"), DerivedOptions())
    assert [(it.proof, it.unconfirmed) for it in run.results] == [
        ("", "what Lean proved is not the exact negation")
    ]
