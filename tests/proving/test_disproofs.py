"""A theorem that is the exact negation of a statement, in the project and as an answer."""

import pytest

from tests.gate.support import CONFIG
from tests.proving.conftest import answered, codes, copy_of, project_of

BIG = "fun h => Nat.lt_irrefl _ (h _)"
# Each statement is named for the status that it must have.
STATEMENTS = f"""\
private def limit : Nat := 5
def unknown : Nat := sorry
axiom assumed : False

theorem disproved_plainly (n : Nat) : n < 2 ^ 70 := sorry
theorem no₁ : ¬ ∀ {{m : Nat}}, m < 2 ^ 70 := fun h => Nat.lt_irrefl _ h
theorem disproved_by_false (n : Nat) : n < 2 ^ 71 := sorry
theorem no₂ (h : ∀ n : Nat, n < 2 ^ 71) : False := Nat.lt_irrefl _ (h _)
theorem disproved_equation : 2 + 2 = 5 := sorry
theorem no₃ : 2 + 2 ≠ 5 := by decide
theorem disproved_negation : ¬ 3 < 4 := sorry
theorem yes : 3 < 4 := by decide
theorem disproved_elsewhere (n : Nat) : n < 2 ^ 72 := sorry
theorem disproved_though_conditional (n : Nat) : n < 2 ^ 73 := by have := disproved_plainly n; omega
theorem no₄ : ¬ type_of% @disproved_though_conditional := {BIG}

theorem open_negation_open : 1 = 2 := sorry
theorem open_itself : ¬ 1 = 2 := sorry
theorem open_negation_from_a_hole : 1 < 2 := sorry
theorem no₅ : ¬ 1 < 2 := absurd open_negation_open open_itself
theorem open_negation_from_an_axiom : 1 < 3 := sorry
theorem no₆ : ¬ 1 < 3 := assumed.elim
theorem open_negation_inside (n : Nat) (h : n < 0) : n = 7 := sorry
theorem no₇ (n : Nat) (h : n < 0) : ¬ n = 7 := by omega
theorem open_other_type : ∀ n : Nat, 0 ≤ n := sorry
theorem no₈ : ¬ ∀ n : Int, 0 ≤ n := fun h => absurd (h (-1)) (by decide)
theorem open_other_instance : Nat.zero < 7 := sorry
section
local instance other : LT Nat := ⟨fun _ _ => False⟩
theorem no₉ : ¬ Nat.zero < 7 := fun h => h
end
theorem open_other_universe : ∀ (α : Sort 0) (a b : α), a = b := sorry
theorem no₁₀ : ¬ ∀ (α : Sort 1) (a b : α), a = b := fun h => absurd (h Bool true false) (by decide)
theorem open_other_definition : limit = 5 := sorry
theorem open_kernel_off : 1 < 4 := sorry
theorem open_other_not : ∀ p : Prop, p → p := sorry
"""
FILES = {
    "P/Statements.lean": STATEMENTS,
    "P/Later.lean": f"""
        import P.Statements
        private def limit : Nat := 6
        theorem no₁₁ : ¬ limit = 5 := by decide
        theorem no₁₂ : ¬ ∀ n : Nat, n < 2 ^ 72 := {BIG}
        """,
    "P/Off.lean": "set_option debug.skipKernelTC true\ntheorem no₁₃ : ¬ 1 < 4 := by decide +kernel\n",
    "P/Bare.lean": """
        prelude
        def Not (p : Prop) : Prop := p
        theorem no₁₄ : Not (∀ p : Prop, p → p) := fun _ h => h
        """,
    "P.lean": "import P.Later\n",
}
OPEN = "theorem t : n < bound := sorry"
SOURCE = f"""\
def bound : Nat := 2 ^ 70

namespace Space
variable (n : Nat)

/-- Every number is small. -/
{OPEN}

theorem later : n ≤ bound := Nat.le_of_lt (t n)
end Space
"""
NEGATION = f"theorem not_t : ¬ ∀ n : Nat, n < bound := {BIG}"
DISPROOFS = {
    "below": f"{OPEN}\n\ntheorem not_t : ¬ type_of% @t := {BIG}\n#print axioms not_t",
    "after-the-namespace": f"{OPEN}\nend Space\n{NEGATION}",
    "in-its-place": NEGATION,
    "under-its-name": NEGATION.replace("not_t", "t"),
}
NO_DISPROOFS = {
    "counterexample": (f"{OPEN}\ntheorem no : ∃ n, ¬ n < bound := ⟨_, Nat.lt_irrefl _⟩", "not-a-disproof"),
    "other-claim": (f"{OPEN}\ntheorem no : ¬ ∀ n : Nat, n < 5 := {BIG}", "not-a-disproof"),
    "from-itself": (
        f"{OPEN}\n{NEGATION.replace(BIG, 'fun _ => Nat.lt_irrefl _ (t bound)')}",
        "hole-not-allowed",
    ),
    "native": (
        f"{OPEN}\n{NEGATION.replace(BIG, 'fun h => absurd (h bound) (by native_decide)')}",
        "new-axiom",
    ),
    "error": (f"{OPEN}\n{NEGATION.replace(BIG, 'by rfl')}", "does-not-compile"),
    "other-order": (
        f"{OPEN}\nlocal instance : LT Nat := ⟨fun _ _ => False⟩\n{NEGATION.replace(BIG, 'fun h => h 0')}",
        "not-a-disproof",
    ),
}


def test_only_the_exact_and_proved_negation_disproves(lean, project):
    project.write(FILES).run("build", "--all", code=1)  # the replay refuses one module
    rows = {row["name"]: row for row in project.decls() if row["name"].startswith(("disproved_", "open_"))}
    assert len(rows) == STATEMENTS.count("theorem disproved_") + STATEMENTS.count("theorem open_")
    assert {name: row["status"] for name, row in rows.items()} == {name: name.split("_")[0] for name in rows}
    assert project.statuses()["no₁₄"] == "proved"
    assert (
        "`no₁₂` proves its negation, at P/Later.lean:4" in project.run("show", "disproved_elsewhere").stdout
    )
    tasks = {task["node"]: task["action"] for task in project.json("tasks")["tasks"]}
    assert tasks["project/disproved_plainly"] == "review"
    project.write({"P/Later.lean": "import P.Statements\n"})
    assert project.statuses()["disproved_elsewhere"] == "open"


def test_a_proof_and_a_disproof_are_a_contradiction(lean, project):
    source = "axiom bad : False\ntheorem yes : 1 < 2 := by decide\ntheorem no : ¬ 1 < 2 := bad.elim\n"
    project.write({"P.lean": source, CONFIG: 'allowed_axioms = ["bad"]\n'}).run("build")
    assert len(project.problems("contradiction")) == 1


@pytest.fixture(scope="module")
def posed(lean, tmp_path_factory):
    return project_of(tmp_path_factory.mktemp("disproofs"), {"P.lean": SOURCE})


@pytest.mark.parametrize("form", DISPROOFS)
def test_an_answer_may_be_a_disproof(posed, tmp_path, form):
    project = copy_of(posed, tmp_path)
    result = answered(project, "Space.t", tmp_path, OPEN, DISPROOFS[form], "--apply", code=0)
    assert (result["status"], result["kind"]) == ("disproved", "disproof")
    assert project.statuses()["Space.t"] == "disproved"
    text = project.text("P.lean")
    assert f"/-- Every number is small. -/\n{OPEN}\n" in text and text.count("end Space") == 1
    assert all(line in text for line in SOURCE.splitlines()) and "#print" not in text


@pytest.mark.parametrize("case", NO_DISPROOFS)
def test_what_is_no_disproof_is_refused(posed, tmp_path, case):
    text, reason = NO_DISPROOFS[case]
    result = answered(posed, "Space.t", tmp_path, OPEN, text, "--apply", code=1)
    assert reason in codes(result) and result["status"] != "disproved", result
    assert posed.git("status", "--porcelain") == ""


def test_a_disproof_may_not_change_what_the_statement_means(posed, tmp_path):
    text = posed.json("problem", "Space.t")["text"].replace("2 ^ 70", "2 ^ 70 * 0") + NEGATION
    (file := tmp_path / "Answer.lean").write_text(text, encoding="utf-8")
    assert "statement-changed" in codes(posed.json("verify", "Space.t", file, code=1))
