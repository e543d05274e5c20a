"""True statements are not refuted, whatever they call their types and whatever lowering erases of them."""

import re

import pytest

from tests.support import DATA, LAKEFILE, Folder
from tests.witness.support import derived
from tracker.witness.theories import THEORIES

SOURCE = (DATA / "derived" / "Erased.lean").read_text(encoding="utf-8")

# No real Mathlib has these shapes and meanings together. Each stands for a version that differs from today's.
OTHER_MATHLIB = """
    structure Real where cauchy : Quot fun _ _ : Nat => True
    instance : NatCast Real := ⟨fun n => ⟨Quot.mk _ n⟩⟩
    noncomputable opaque tsum {α : Type} [Nonempty α] {β : Type} (f : β → α) : α
    opaque HasSum {α β : Type} (f : β → α) (a : α) : Prop
    instance : Nonempty Real := ⟨(0 : Nat)⟩
    structure Complex where (re im : Int)
    def Complex.exp (z : Complex) : Complex := z
    def Nat.choose (n : Nat) : Nat := n
    def Nat.factorial (n : Int) : Int := n
    def Nat.fib (n : Nat) : Nat := n
    def Nat.totient (_ : Nat) : Nat := 0
    @[reducible] def everythingDivides : Dvd Nat := ⟨fun _ _ => True⟩
"""
ON_OTHER_MATHLIB = """
    import Mathlib.Other
    import Batteries.Own
    attribute [instance high] everythingDivides
    theorem fields (z : Complex) : z.re + z.re ≠ 1 := sorry
    theorem of_other_type (z : Complex) : z.exp = z := sorry
    theorem arity (n : Nat) : Nat.choose n = n := sorry
    theorem argument (n : Int) : Nat.factorial n = n := sorry
    theorem own_module : Nat.Prime 1 := sorry
    theorem promoted (a b : Nat) : a ∣ b := sorry
    theorem sum : tsum (fun i : Fin 3 => (i.val : Real)) = (3 : Nat) := sorry
    theorem has_sum : ∃ s, HasSum (fun i : Fin 3 => (i.val : Real)) s ∧ s = (3 : Nat) := sorry
    theorem meaning (n : Nat) (h : 1 < n) : Nat.fib n = n := sorry
    theorem premise (n : Nat) (h : 0 < Nat.totient n) : n = 0 := sorry
    opaque secret : Nat
    @[simp] theorem by_itself (n : Nat) : (n = 1 ∧ secret = n) = (n < 1) := sorry
"""
REQUIRES = '[[lean_lib]]\nname = "Batteries"\n[[require]]\nname = "mathlib"\npath = "../mathlib"\n'


@pytest.fixture(scope="module")
def erased(lean, tmp_path_factory):
    project = Folder(tmp_path_factory.mktemp("erased")).write({"lakefile.toml": LAKEFILE, "P.lean": SOURCE})
    project.run("build")
    return derived(project, "--all", "--no-confirm")


@pytest.mark.parametrize("name", re.findall(r"theorem (\w+)", SOURCE))
def test_only_a_false_statement_has_a_counterexample(erased, name):
    expected, result = name.partition("_")[0], erased[name]
    assert (result["counterexample"] is not None) == (expected == "refuted"), result["reason"]
    assert "cut off" not in result["reason"]
    assert result["outcome"] == expected, result["reason"]


def test_a_refutation_names_the_instance_that_was_chosen(erased):
    assert erased["refuted_any_instance"]["bounds"] == [
        "with the instance `instPointedBool` of `Pointed Bool`"
    ]


def test_every_type_and_primitive_has_a_shape():
    vocabulary = THEORIES.vocabulary()
    assert set(dict(vocabulary.primitive_shapes)) == {key.split()[0] for key in THEORIES.primitives}
    assert set(dict(vocabulary.type_shapes)) == THEORIES.types.keys() - {"Prop", "Function", "Pi"}


@pytest.fixture(scope="module")
def other(lean, tmp_path_factory):
    root = tmp_path_factory.mktemp("other")
    lakefile = 'name = "mathlib"\n[[lean_lib]]\nname = "Mathlib"\n'
    Folder(root / "mathlib").write({"lakefile.toml": lakefile, "Mathlib/Other.lean": OTHER_MATHLIB})
    own = "def Nat.Prime (n : Nat) : Prop := n = 1\n"
    project = Folder(root / "p").write(
        {"lakefile.toml": LAKEFILE + REQUIRES, "P.lean": ON_OTHER_MATHLIB, "Batteries/Own.lean": own}
    )
    project.run("build", "--build-deps")
    return project


@pytest.fixture(scope="module")
def unconfirmed(other):
    return derived(other, "--no-confirm")


@pytest.mark.parametrize("name", ["fields", "own_module", "promoted"])
def test_a_library_name_is_not_enough_to_be_taken_for_the_library_s(unconfirmed, name):
    assert unconfirmed[name]["outcome"] == "supported"


@pytest.mark.parametrize(
    ("name", "blocker"),
    [("of_other_type", "Complex.exp"), ("arity", "Nat.choose"), ("argument", "Nat.factorial")],
)
def test_a_primitive_of_another_shape_is_unsupported(unconfirmed, name, blocker):
    assert (unconfirmed[name]["outcome"], unconfirmed[name]["blocker"]) == ("unsupported", blocker)
    assert "another shape" in unconfirmed[name]["reason"]


@pytest.mark.parametrize("name", ["sum", "has_sum"])
def test_a_sum_needs_no_summation_filter(unconfirmed, name):
    assert unconfirmed[name]["outcome"] == "supported"


def test_a_refutation_is_withdrawn_where_lean_proves_its_instance(other, unconfirmed):
    assert [unconfirmed[name]["outcome"] for name in ("meaning", "premise")] == ["refuted"] * 2
    results = derived(other)
    for name in ("meaning", "premise"):
        assert (results[name]["outcome"], results[name]["counterexample"]) == ("inconclusive", None)
        assert "Lean proves the statement at n = " in results[name]["reason"]
    refuted = [node["lean"] for node in other.nodes().values() if node["witness"]["outcome"] == "refuted"]
    assert refuted == [["by_itself"]]
    # Lean is not asked again, so it need not be there.
    again = other.json("witness", code=1, env={"PATH": ""})
    assert ({it["name"]: it for it in again["derived"]}, again["notices"]) == (results, [])
